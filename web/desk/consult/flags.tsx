import { type ReactNode, useId, useState } from "react";
import type { Decision } from "../../../src/procedures/consult/changes.ts";
import type { Flagged } from "../../../src/rooms/shapes/consultations.ts";
import { call } from "../../shared/api.ts";
import { t } from "../../shared/language.ts";
import { Tick } from "../fields.tsx";
import { reasonName } from "./names.ts";
import { Pages, Turning } from "./paged.tsx";
import type { Reviewing } from "./saver.ts";
import { Passage, Source } from "./source.tsx";

function FlagCard({ saver, overview, flag }: Reviewing & { flag: Flagged }): ReactNode {
  const [decision, setDecision] = useState(flag.decision);
  const group = useId();
  const choices: [Decision, string, string?][] = [
    ["publish", t("Publish it as it is")],
    ["mask", t("Publish it masked"), flag.masked],
    ["withhold", t("Withhold it")],
  ];
  const decide = (one: Decision): void => {
    saver.queue({ kind: "flag", flag: flag.id, decision: one, was: decision });
    setDecision(one);
  };
  return (
    <li className="card sides">
      <div>
        <Source
          overview={overview}
          of={flag}
          badges={[
            flag.isWanted && [t("The report would quote it"), decision ? "finished" : "waiting"],
            ...flag.reasons.map((reason) => [reasonName(reason)] as const),
          ]}
        />
        <Passage {...flag} />
      </div>
      <fieldset>
        <legend className="unseen">{t("Response {id}", { id: flag.response })}</legend>
        {choices.map(([one, label, hint]) => (
          <Tick
            key={one}
            group={group}
            label={label}
            hint={hint}
            value={decision === one}
            onChange={() => decide(one)}
          />
        ))}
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
