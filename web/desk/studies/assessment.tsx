import { type ReactNode, useState } from "react";
import { QUESTIONS, TOPICS, type Topic, UNSURE } from "../../../src/report/fitness/questions.ts";
import type { Answers } from "../../../src/report/fitness/shape.ts";
import type { Home } from "../../../src/rooms/shapes/desk.ts";
import { keep, keyIn } from "../../shared/kept.ts";
import { dateOf, numeral, t, worded } from "../../shared/language.ts";
import { Select, Text, useKept } from "../fields.tsx";
import { isAudit } from "./names.tsx";
import { Ordering } from "./ordering.tsx";

type ByTopic = Partial<Record<Topic, string>>;

const BLANK = { decision: "", by: "", chosen: {} as ByTopic, notes: {} as ByTopic };

interface QuestionProps {
  topic: Topic;
  chosen: string | undefined;
  note: string;
  onChoose(answer: string): void;
  onNote(note: string): void;
}

function Question({ topic, chosen, note, onChoose, onNote }: QuestionProps): ReactNode {
  const { topic: name, prompt, options } = QUESTIONS[topic];
  const labels = [
    ...Object.entries(options).map(([id, label]) => [id, worded(label)] as const),
    [UNSURE, t("Not sure, which counts as the gravest answer")] as const,
  ];
  return (
    <fieldset className="field asking">
      <legend>
        <span className="label">
          {numeral(TOPICS.indexOf(topic) + 1)}. {worded(name)}
        </span>{" "}
        {worded(prompt)}
      </legend>
      {labels.map(([id, label]) => (
        <label key={id} className="option">
          <input type="radio" name={topic} required checked={chosen === id} onChange={() => onChoose(id)} />
          <span>{label}</span>
        </label>
      ))}
      <details>
        <summary>{note ? t("Your reason") : t("Give a reason")}</summary>
        <Text label={t("Why?")} optional rows={2} maxLength={2000} value={note} onChange={onNote} />
      </details>
    </fieldset>
  );
}

/** `audit` is the study to join at first. */
export function AssessmentForm({ home, audit: first = "" }: { home: Home; audit?: string }): ReactNode {
  const key = keyIn("new", "assessment");
  const [draft, setDraft] = useKept(key, BLANK);
  const [picked, setAudit] = useState(first);
  const { decision, by, chosen, notes } = draft;
  const answers = {
    ...chosen,
    decision,
    by: by.trim() || undefined,
    notes: Object.fromEntries(Object.entries(notes).filter(([, note]) => note.trim())),
  } as Answers;
  const audits = home.studies
    .filter(isAudit)
    .map(({ id, title, created }): [string, string] => [id, `${title} (${dateOf(created)})`]);
  // The address may name one that has since been deleted, or erased with its room.
  const audit = audits.some(([id]) => id === picked) ? picked : "";
  return (
    <Ordering
      submit={t("See the level")}
      order={{ kind: "assessment", answers, audit: audit || undefined }}
      onDone={() => keep(key, undefined)}
    >
      <p className="notice">{t("This is no legal advice. Your own rules may be stricter.")}</p>
      <Text
        label={t("What is to be decided?")}
        required
        rows={2}
        maxLength={2000}
        value={decision}
        onChange={(decision) => setDraft({ ...draft, decision })}
      />
      {TOPICS.map((topic) => (
        <Question
          key={topic}
          topic={topic}
          chosen={chosen[topic]}
          note={notes[topic] ?? ""}
          onChoose={(answer) => setDraft({ ...draft, chosen: { ...chosen, [topic]: answer } })}
          onNote={(note) => setDraft({ ...draft, notes: { ...notes, [topic]: note } })}
        />
      ))}
      <Select
        label={t("An audit to take into account")}
        hint={t(
          "What an audit flagged can lower the level. Audit one of a rehearsal's runs, or an earlier room, first.",
        )}
        optional
        options={[["", t("None")], ...audits]}
        value={audit}
        onChange={setAudit}
      />
      <Text
        label={t("Assessed by")}
        optional
        maxLength={200}
        value={by}
        onChange={(by) => setDraft({ ...draft, by })}
      />
    </Ordering>
  );
}
