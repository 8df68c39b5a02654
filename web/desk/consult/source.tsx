import type { ReactNode } from "react";
import type { AnswerId } from "../../../src/opinion/themes/shape.ts";
import type { Overview } from "../../../src/rooms/shapes/consultations.ts";
import { t } from "../../shared/language.ts";
import { questionText } from "./names.ts";

interface SourceProps {
  overview: Overview;
  of: AnswerId;
  /** Whether the server would not take a change to it. */
  isRefused: boolean;
  /** Each with its look. Those that are false are left out. */
  badges?: (false | readonly [text: string, look?: string])[];
}

/** The line above a passage: whose it is, and what it answers. */
export function Source({ overview, of, isRefused, badges = [] }: SourceProps): ReactNode {
  const question = questionText(overview, of.question);
  return (
    <>
      <p className="byline">
        <strong>{t("Response {id}", { id: of.response })}</strong>
        {isRefused && <span className="badge bad">{t("Not saved")}</span>}
        {badges.map(
          (badge) =>
            badge && (
              <span key={badge[0]} className={`badge ${badge[1] ?? "finished"}`}>
                {badge[0]}
              </span>
            ),
        )}
      </p>
      {question && (
        <p className="small prompt">
          <bdi>{question}</bdi>
        </p>
      )}
    </>
  );
}

/** A passage, and the answer that it is from where that says more. */
export function Passage({ text, answer }: { text: string; answer: string }): ReactNode {
  return (
    <>
      <p className="words" dir="auto">
        {text}
      </p>
      {answer.trim().length > text.length && (
        <details className="whole small">
          <summary>{t("The whole answer")}</summary>
          <p dir="auto">{answer}</p>
        </details>
      )}
    </>
  );
}
