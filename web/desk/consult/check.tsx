import { type ReactNode, useState } from "react";
import type { Interval } from "../../../src/maths/statistics.ts";
import { answerKey } from "../../../src/opinion/themes/shape.ts";
import type { Drawn, Overview } from "../../../src/rooms/shapes/consultations.ts";
import { call } from "../../shared/api.ts";
import { numeral, percent, t } from "../../shared/language.ts";
import { announce } from "../page.tsx";
import { Coder, Keys } from "./coder.tsx";
import { offeredFor } from "./names.ts";
import { type Leaf, Pages, Turning } from "./paged.tsx";
import type { Reviewing } from "./saver.ts";
import { Source } from "./source.tsx";

function Figure({ label, share }: { label: string; share: Interval | null | undefined }): ReactNode {
  return (
    <div>
      <dt>{label}</dt>
      <dd>
        <strong>{share ? percent(share.value) : t("Not measured")}</strong>{" "}
        {share && (
          <span className="small">
            {t("likely {low} to {high}", { low: percent(share.low), high: percent(share.high) })}
          </span>
        )}
      </dd>
    </div>
  );
}

function Accuracy({ accuracy }: Overview): ReactNode {
  return (
    <dl className="figures">
      <div>
        <dt>{t("Answers checked")}</dt>
        <dd>
          <strong>{numeral(accuracy?.checked ?? 0)}</strong>{" "}
          {!!accuracy?.skipped && <span className="small">{t("Skipped: {n}", { n: accuracy.skipped })}</span>}
        </dd>
      </div>
      <Figure label={t("Of the model's codes, you agree with")} share={accuracy?.precision} />
      <Figure label={t("Of your codes, the model found")} share={accuracy?.recall} />
      <Figure label={t("Answers coded just as you did")} share={accuracy?.exact} />
    </dl>
  );
}

function Sample({ leaf, ...reviewing }: Reviewing & { leaf: Leaf<Drawn> }): ReactNode {
  const { items, offset, total, turnTo } = leaf;
  const [open, setOpen] = useState(items.findIndex(({ themes }) => themes === null));
  const [saved, setSaved] = useState(new Map<string, string[]>());
  const moveTo = (at: number): void => {
    setOpen(Math.max(0, at));
    if (at < items.length) return;
    if (offset + items.length < total) turnTo(offset + items.length);
    else announce(t("That was the last one."));
  };
  return (
    <>
      <ul className="plain passages-in-review">
        {items.map((answer, at) => {
          const { response, question } = answer;
          const themes = saved.get(answerKey(answer)) ?? answer.themes;
          const isRefused = reviewing.saver.isRefused({ kind: "check", response, question });
          const was = themes && Object.fromEntries(themes.map((theme) => [theme, "unclear" as const]));
          return (
            <li key={answerKey(answer)} className={at === open ? "open" : undefined}>
              <Source
                overview={reviewing.overview}
                of={answer}
                isRefused={isRefused}
                badges={[themes !== null && !isRefused && [t("Checked"), "open"]]}
              />
              <Coder
                {...reviewing}
                answer={answer}
                coded={was ?? {}}
                isOpen={at === open}
                onOpen={() => setOpen(at)}
                onMove={(by) => moveTo(at + by)}
                onSave={(coded) => {
                  const among = offeredFor(reviewing.overview, question);
                  reviewing.saver.queue({ kind: "check", response, question, themes: Object.keys(coded), among, was });
                  setSaved(new Map(saved).set(answerKey(answer), Object.keys(coded)));
                  moveTo(at + 1);
                }}
              />
            </li>
          );
        })}
      </ul>
      <Turning leaf={leaf} />
    </>
  );
}

export function Check(reviewing: Reviewing): ReactNode {
  const { saver, overview } = reviewing;
  return (
    <>
      <p className="narrow">
        {t(
          "Code these random answers yourself, in order. The model's codes are hidden, and it does not learn from yours.",
        )}{" "}
        {t("Settle the themes first. The ranges narrow as you go on.")} {t("Thirty answers give a rough figure.")}
      </p>
      <Accuracy {...overview} />
      <Keys hasStances={false} />
      <Pages
        saver={saver}
        none={t("There are no written answers.")}
        load={(query) => call("GET /api/consultations/{consultation}/sample", { params: saver.params, query })}
      >
        {(leaf) => <Sample key={leaf.turn} {...reviewing} leaf={leaf} />}
      </Pages>
    </>
  );
}
