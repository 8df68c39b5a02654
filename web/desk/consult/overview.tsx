import type { ReactNode } from "react";
import { numeral, t, worded } from "../../shared/language.ts";
import { Link, pathTo } from "../address.tsx";
import { Text, useKept } from "../fields.tsx";
import { NAME_KEY, type Reviewing } from "./saver.ts";

/** The server's own sentences, which may be in English whatever the page is in. */
export function Sentences({ items, className }: { items: string[]; className?: string }): ReactNode {
  if (items.length === 0) return null;
  return (
    <ul className={className}>
      {[...new Set(items)].map((item) => (
        <li key={item}>
          <bdi>{worded(item)}</bdi>
        </li>
      ))}
    </ul>
  );
}

export function Start({ saver, overview }: Reviewing): ReactNode {
  const { rows, respondents, themes, answers, accuracy, waiting, notes } = overview;
  const [name, setName] = useKept(NAME_KEY, "");
  const steps = [
    ["themes", t("Settle the themes"), t("Themes: {n}", { n: themes.length })],
    ["recode", t("Correct the coding"), t("Reviewed: {n} of {m}", { n: answers.reviewed, m: answers.all })],
    ["check", t("Measure its accuracy"), t("Checked: {n}", { n: accuracy?.checked ?? 0 })],
    ["themes", t("Reply to each theme"), t("Without a reply: {n}", { n: waiting.themes })],
    ["points", t("Read the one-off points"), t("Pressing, and without a reply: {n}", { n: waiting.points })],
    ["flags", t("Decide on flagged quotations"), t("Waiting to be quoted: {n}", { n: waiting.flags })],
    ["sign", t("Read the report and sign it"), overview.signed ? t("Signed") : t("Draft")],
  ] as const;
  const counts: [string, number][] = [
    [t("Used"), rows.used],
    [t("Empty"), rows.empty],
    [t("Duplicate"), rows.duplicate],
    [t("Excluded"), rows.excluded],
    [t("Used, without campaigns"), respondents.withoutCampaigns],
  ];
  return (
    <div className="columns">
      <section>
        <h3>{t("From the model's coding to a signed report")}</h3>
        <ol className="review-steps">
          {steps.map(([tab, title, standing]) => (
            <li key={title}>
              <Link to={pathTo("consultations", saver.id, tab)}>{title}</Link> <span className="small">{standing}</span>
            </li>
          ))}
        </ol>
        {notes.length > 0 && (
          <details>
            <summary>{t("How the table was read and coded")}</summary>
            <Sentences className="small" items={notes} />
          </details>
        )}
      </section>
      <div className="side">
        <section>
          <Text
            label={t("Your name")}
            hint={t("The report's history gives it beside your changes.")}
            optional
            maxLength={200}
            value={name}
            onChange={setName}
          />
        </section>
        <section>
          <h3>{t("The table's rows")}</h3>
          <dl className="amounts small">
            {counts.map(([label, count]) => (
              <div key={label}>
                <dt>{label}</dt>
                <dd>{numeral(count)}</dd>
              </div>
            ))}
          </dl>
        </section>
      </div>
    </div>
  );
}
