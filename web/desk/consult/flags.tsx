import { type ReactNode, useId, useState } from "react";
import type { Decision } from "../../../src/procedures/consult/changes.ts";
import type { Flagged } from "../../../src/rooms/shapes/consultations.ts";
import { call } from "../../shared/api.ts";
import { t } from "../../shared/language.ts";
import { reasonName } from "./names.ts";
import { Pages, Turning } from "./paged.tsx";
import type { Reviewing } from "./saver.ts";
import { Passage, Source } from "./source.tsx";

function FlagCard({ saver, overview, flag }: Reviewing & { flag: Flagged }): ReactNode {
  const [decision, setDecision] = useState(flag.decision);
  const isRefused = saver.isRefused({ kind: "flag", flag: flag.id });
  // A passage that masking leaves no word of is never printed.
  const mayMask = /[\p{L}\p{N}]/u.test(flag.masked);
  const shown = isRefused ? null : decision === "mask" && !mayMask ? "withhold" : decision;
  const maskedId = useId();
  const decide = (one: Decision): void => {
    if (one === decision && !isRefused) return;
    saver.queue({ kind: "flag", flag: flag.id, decision: one, was: decision });
    setDecision(one);
  };
  // Not radio buttons, which the arrow keys would choose in passing.
  const choice = (one: Decision, label: string, describedBy?: string): ReactNode => (
    <button type="button" aria-pressed={shown === one} aria-describedby={describedBy} onClick={() => decide(one)}>
      {label}
    </button>
  );
  return (
    <li className="card sides">
      <div>
        <Source
          overview={overview}
          of={flag}
          isRefused={isRefused}
          badges={[
            flag.isWanted && [t("The report would quote it"), shown ? "finished" : "waiting"],
            ...flag.reasons.map((reason) => [reasonName(reason)] as const),
          ]}
        />
        <Passage {...flag} />
      </div>
      <fieldset className="decisions">
        <legend className="unseen">{t("Response {id}", { id: flag.response })}</legend>
        <div className="actions">
          {choice("publish", t("Publish it as it is"))}
          {mayMask && choice("mask", t("Publish it masked"), maskedId)}
          {choice("withhold", t("Withhold it"))}
        </div>
        {mayMask && (
          <p id={maskedId} className="small">
            {t("Masked, it reads:")} <bdi>{flag.masked}</bdi>
          </p>
        )}
      </fieldset>
    </li>
  );
}

export function Flags(reviewing: Reviewing): ReactNode {
  const { saver } = reviewing;
  return (
    <>
      <p className="narrow">
        {t("These passages could identify someone. Each is held back until you decide, and is counted either way.")}{" "}
        {t("Some may have been missed, so read the report's quotations too.")}
      </p>
      <Pages
        saver={saver}
        none={t("No passage was flagged.")}
        load={(query) => call("GET /api/consultations/{consultation}/flags", { params: saver.params, query })}
      >
        {(leaf) => (
          <>
            <ul key={leaf.turn} className="plain">
              {leaf.items.map((flag) => (
                <FlagCard key={flag.id} {...reviewing} flag={flag} />
              ))}
            </ul>
            <Turning leaf={leaf} />
          </>
        )}
      </Pages>
    </>
  );
}
