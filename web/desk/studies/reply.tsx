import type { ReactNode } from "react";
import type { Answer, Citation, Objections, Reply } from "../../../src/rehearsal/ask/shape.ts";
import { numeral, t, worded } from "../../shared/language.ts";
import { numbered } from "../../shared/parts.tsx";
import { Pending, useLoaded } from "../loading.tsx";
import { resultOf } from "./result.ts";

function Passages({ title, citations }: { title: string; citations: Citation[] }): ReactNode {
  if (citations.length === 0) return null;
  return (
    <>
      <h3>{title}</h3>
      <ol className="passages">
        {numbered(citations).map(([index, { quote, speaker, place, voice }]) => (
          <li key={index}>
            <blockquote dir="auto">{quote}</blockquote>
            <p className="small">
              {(voice === "simulated" || voice === "proxy") && <span className="tag">{t("Not a person's words")}</span>}{" "}
              <bdi>{[speaker, place].filter(Boolean).join(" · ")}</bdi>
            </p>
          </li>
        ))}
      </ol>
    </>
  );
}

function Answered({ question, answered, sentences, citations, nearest }: Answer): ReactNode {
  return (
    <>
      <h2>{t("The answer")}</h2>
      {[...question].length > 100 && (
        <p className="aside lines" dir="auto">
          {question}
        </p>
      )}
      {!answered && <p className="notice">{t("The record and its documents hold no answer to this.")}</p>}
      {numbered(sentences).map(([index, { text, isWritten, caveat, citations }]) => (
        <p key={index} className="words" dir="auto">
          {isWritten ? text : `“${text}”`}{" "}
          <span className="small">[{citations.map((one) => numeral(one + 1)).join(", ")}]</span>{" "}
          {isWritten && <span className="tag">{t("A model's wording")}</span>}{" "}
          {caveat && <span className="tag">{worded(caveat)}</span>}
        </p>
      ))}
      <Passages title={t("Sources")} citations={citations} />
      <Passages title={t("The passages that came nearest")} citations={nearest} />
    </>
  );
}

function Objected({ draft, objections, failed }: Objections): ReactNode {
  return (
    <>
      <h2>{t("What the simulated stakeholders say")}</h2>
      <p className="notice">{t("A model wrote these. They are no person's views, and no evidence of support.")}</p>
      <details>
        <summary>{t("The draft")}</summary>
        <p className="lines" dir="auto">
          {draft}
        </p>
      </details>
      <ul className="plain">
        {objections.map(({ seat, name, stance, objection, remedy }) => (
          <li key={seat} className="post agent">
            <p className="byline">
              <bdi className="lead">{name}</bdi> <span className="tag">{t("Simulated")}</span> {worded(stance)}
            </p>
            <p className="words" dir="auto">
              {objection ?? t("No objection.")}
            </p>
            {remedy && (
              <p>
                <span className="aside">{t("What would meet it")}:</span> <bdi>{remedy}</bdi>
              </p>
            )}
          </li>
        ))}
        {failed.map(({ seat, name, reason }) => (
          <li key={seat} className="post agent">
            <bdi className="lead">{name}</bdi> {t("It gave no answer.")} <bdi className="small">{reason}</bdi>
          </li>
        ))}
      </ul>
    </>
  );
}

export function ReplyView({ study }: { study: string }): ReactNode {
  const loaded = useLoaded(() => resultOf<Reply>(study));
  const reply = loaded.data;
  if (!reply) return <Pending {...loaded} />;
  return (
    <section className="narrow">
      {reply.kind === "answer" ? <Answered {...reply} /> : <Objected {...reply} />}
      <ul className="small">
        <li>{t("Only what is public was read.")}</li>
        {numbered(reply.notes).map(([index, note]) => (
          <li key={index}>
            <bdi>{note}</bdi>
          </li>
        ))}
      </ul>
    </section>
  );
}
