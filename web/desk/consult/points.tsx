import { type ReactNode, useEffect, useState } from "react";
import type { Point } from "../../../src/rooms/shapes/consultations.ts";
import { call } from "../../shared/api.ts";
import { t } from "../../shared/language.ts";
import { announce } from "../page.tsx";
import { Asking } from "../sending.tsx";
import { draftsUnder, useDraft } from "./drafts.ts";
import { reasonName } from "./names.ts";
import { type Leaf, Pages, Turning } from "./paged.tsx";
import { Reply } from "./reply.tsx";
import type { Reviewing } from "./saver.ts";
import { Passage, Source } from "./source.tsx";
import { Naming, UNNAMED } from "./themes.tsx";

function PointCard({ saver, overview, point, leaf }: Reviewing & { point: Point; leaf: Leaf<Point> }): ReactNode {
  const { id, response, text, concern, heldBack } = point;
  const [wish, setWish] = useState<boolean>();
  const isRefused = saver.isRefused({ kind: "dismiss", point: id });
  const isDismissed = (isRefused ? undefined : wish) ?? point.isDismissed;
  const theme = overview.themes.find((one) => one.id === point.theme);
  // The field of a dismissed point is put away, unless that would hide what was typed in it.
  const [keepsField, setKeepsField] = useState(false);
  if (isDismissed && !keepsField && draftsUnder(saver.id, "reply/").includes(id)) setKeepsField(true);
  const named = useDraft(saver.id, `promote/${id}`, UNNAMED);
  const about = t("Response {id}", { id: response });
  const dismiss = (): void => {
    saver.queue({ kind: "dismiss", point: id, isDismissed: !isDismissed });
    setWish(!isDismissed);
  };
  const onPromoted = (): void => {
    named.drop();
    announce(t("The theme is added."));
  };
  return (
    <li className="card sides">
      <div>
        <Source
          overview={overview}
          of={point}
          isRefused={isRefused}
          badges={[
            concern !== null && [reasonName(concern), "bad"],
            theme ? [t("Now a theme"), "open"] : isDismissed && [t("Dismissed")],
            heldBack === "do-not-publish" && [t("Never quoted")],
            heldBack === "flagged" && [t("Could identify someone"), "waiting"],
          ]}
        />
        <Passage {...point} />
        {!theme && (
          <div className="actions">
            {!isDismissed && (
              <Asking
                label={t("Make a theme of it")}
                about={about}
                opener="link small"
                title={t("Make a theme of it")}
                submit={t("Add it")}
                body={{ changes: [{ kind: "promote" as const, point: id, ...named.value }] }}
                sender={(body) => saver.save(body).finally(leaf.refresh)}
                onDone={onPromoted}
              >
                <blockquote dir="auto">{text}</blockquote>
                <Naming draft={named} />
              </Asking>
            )}
            <button type="button" className="link small" onClick={dismiss}>
              {isDismissed ? t("Restore") : t("Dismiss")}
              <span className="unseen">: {about}</span>
            </button>
          </div>
        )}
      </div>
      {theme ? (
        <Reply
          saver={saver}
          to={theme.id}
          beside={id}
          about={about}
          saved={theme.reply}
          hint={t("It is the reply to “{theme}”.", { theme: theme.name })}
        />
      ) : (
        (!isDismissed || keepsField) && (
          <Reply
            saver={saver}
            to={id}
            about={about}
            saved={point.reply}
            refresh={leaf.refresh}
            hint={isDismissed ? t("The report leaves it out while the point is dismissed.") : undefined}
          />
        )
      )}
    </li>
  );
}

function Cards({ leaf, ...reviewing }: Reviewing & { leaf: Leaf<Point> }): ReactNode {
  const { revision } = reviewing.overview;
  const [first] = useState(revision);
  // Their replies are not in the overview, so they are loaded again whenever that moves.
  useEffect(() => void (revision !== first && leaf.refresh()), [revision, first, leaf.refresh]);
  return (
    <ul className="plain">
      {leaf.items.map((point) => (
        <PointCard key={point.id} {...reviewing} point={point} leaf={leaf} />
      ))}
    </ul>
  );
}

export function Points(reviewing: Reviewing): ReactNode {
  const { saver } = reviewing;
  return (
    <>
      <p className="narrow">
        {t("Points that no theme covers, the most pressing first. The report lists each one unless you dismiss it.")}{" "}
        {t("A model judged which are pressing, and may be wrong.")}
      </p>
      <Pages
        saver={saver}
        none={t("There are no one-off points.")}
        load={(query) => call("GET /api/consultations/{consultation}/points", { params: saver.params, query })}
      >
        {(leaf) => (
          <>
            <Cards key={leaf.turn} {...reviewing} leaf={leaf} />
            <Turning leaf={leaf} />
          </>
        )}
      </Pages>
    </>
  );
}
