import { type ReactNode, useState } from "react";
import type { Point } from "../../../src/rooms/shapes/consultations.ts";
import { call } from "../../shared/api.ts";
import { t } from "../../shared/language.ts";
import { announce } from "../page.tsx";
import { Asking } from "../sending.tsx";
import { useDraft } from "./drafts.ts";
import { reasonName } from "./names.ts";
import { type Leaf, Pages, Turning } from "./paged.tsx";
import { Reply } from "./reply.tsx";
import type { Reviewing } from "./saver.ts";
import { Passage, Source } from "./source.tsx";
import { Naming, UNNAMED } from "./themes.tsx";

function PointCard({ saver, overview, point, leaf }: Reviewing & { point: Point; leaf: Leaf<Point> }): ReactNode {
  const { id, response, text, concern, heldBack } = point;
  const [isDismissed, setDismissed] = useState(point.isDismissed);
  const named = useDraft(saver.id, `promote/${id}`, UNNAMED);
  const about = t("Response {id}", { id: response });
  const dismiss = (): void => {
    saver.queue({ kind: "dismiss", point: id, isDismissed: !isDismissed });
    setDismissed(!isDismissed);
  };
  const promote = (body: typeof UNNAMED & { request: string }): Promise<unknown> =>
    saver.after((by) =>
      call("POST /api/consultations/{consultation}/themes", { params: saver.params, body: { ...body, by, point: id } }),
    );
  const onPromoted = (): void => {
    named.drop();
    announce(t("The theme is added."));
    leaf.turnTo(leaf.offset);
  };
  return (
    <li className="card sides">
      <div>
        <Source
          overview={overview}
          of={point}
          badges={[
            concern !== null && [reasonName(concern), "bad"],
            isDismissed && [t("Dismissed")],
            heldBack === "do-not-publish" && [t("Never quoted")],
            heldBack === "flagged" && [t("Could identify someone"), "waiting"],
          ]}
        />
        <Passage {...point} />
        <div className="actions">
          {!isDismissed && (
            <Asking
              label={t("Make a theme of it")}
              about={about}
              opener="link small"
              title={t("Make a theme of it")}
              submit={t("Add it")}
              body={named.value}
              sender={promote}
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
      </div>
      {!isDismissed && <Reply saver={saver} to={id} about={about} saved={point.reply} refresh={leaf.refresh} />}
    </li>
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
            <ul key={leaf.turn} className="plain">
              {leaf.items.map((point) => (
                <PointCard key={point.id} {...reviewing} point={point} leaf={leaf} />
              ))}
            </ul>
            <Turning leaf={leaf} />
          </>
        )}
      </Pages>
    </>
  );
}
