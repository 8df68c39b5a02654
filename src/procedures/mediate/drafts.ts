import type { Part, Source } from "../../core/events.ts";
import { type TextForm, text } from "../../core/forms.ts";
import type { Answer, Table } from "../../core/procedure.ts";
import { excerpt, joined, type Words } from "../../core/words.ts";
import { subjectOf } from "../../opinion/cues.ts";
import { type Flaw, vet } from "../../opinion/vetting.ts";
import { standalone, type Voices } from "../opinions/voices.ts";
import { TITLES } from "./prompts.ts";

export interface Draft {
  id: string;
  /** The `mediator`, a `participant` or the `facilitator` wrote it, or the engine put it together from people's own sentences by the method named. */
  origin:
    | "mediator"
    | "participant"
    | "facilitator"
    | "typical"
    | "widest"
    | "bridging"
    | "most-agreed"
    | "completed"
    | "motion"
    | "groups"
    | "holdouts"
    | "alternative"
    | "added"
    | "trimmed";
  /** Who was in the mediator's chair, if they wrote any of it. */
  source: Source | null;
  sentences: Words[];
  /** What was taken out before the vote. */
  cut: { text: Words; flaw: Flaw }[];
  /** The facilitator changed it before the vote. */
  edited?: true;
}

export type Proposal = Omit<Draft, "id">;

export const textOf = ({ sentences }: Pick<Draft, "sentences">): Words => joined(sentences, " ");

/** The form in which the mediator is asked for a draft of about `size` sentences. */
export function draftForm(table: Table, prompt: string, size: number, like: readonly Words[]): TextForm {
  // A small model is started off with a subject that several of the sentences `like` share, to spare it a preamble.
  const subjects = table.spell(like).map((sentence) => subjectOf(sentence).trim());
  const opening = subjects.find((subject, index) => subject !== "" && subjects.includes(subject, index + 1));
  return text(prompt, { maxLength: 200 * size, opening });
}

/** Asks the mediator for a draft on each request, all at once, and vets them. */
export async function commission(
  table: Table,
  voices: Voices,
  requests: readonly { prompt: string; show: readonly Part[] }[],
  { size, like, filled }: { size: number; filled?: boolean; like: readonly Words[] },
): Promise<Proposal[]> {
  const mediator = table.chair("mediator");
  const replies = await Promise.all(
    requests.map(({ prompt, show }, index) =>
      table.ask(`draft-${index + 1}`, mediator, draftForm(table, prompt, size, like), { title: TITLES.draft, show }),
    ),
  );
  const written = replies.filter((reply) => reply !== null);
  return vetted(table, voices, written, filled);
}

/**
 * Cuts the sentences that fail their check. A draft that loses more than half of them is dropped, and keeps none,
 * unless it will be `filled` up.
 */
export async function vetted(
  table: Table,
  voices: Voices,
  written: readonly Answer<string>[],
  filled = false,
): Promise<Proposal[]> {
  const checks = await table.derive("vetting", async (instruments) => {
    const corpus = await voices.read(instruments);
    return Promise.all(written.map(({ value }) => vet(value, corpus, voices.leastSupport, instruments.compare)));
  });
  return written.map(({ quote, source }, index) => {
    const checked = (checks[index] ?? []).map(({ from, to, flaw }) => ({ text: excerpt(quote, from, to), flaw }));
    const cut = checked.flatMap(({ text, flaw }) => (flaw ? [{ text, flaw }] : []));
    const sound = checked.flatMap(({ text, flaw }) => (flaw ? [] : [standalone(table, text)]));
    return { origin: "mediator", source, sentences: filled || sound.length >= cut.length ? sound : [], cut };
  });
}

/** The proposals that differ from each other and from the drafts before, numbered after those. */
export function numbered(table: Table, proposals: readonly Proposal[], before: readonly Draft[]): Draft[] {
  const gistOf = (draft: Proposal): string => table.spell(draft.sentences).toSorted().join("\n").toLowerCase();
  const seen = new Set(before.map(gistOf));
  return proposals
    .filter((proposal) => proposal.sentences.length > 0 && !seen.has(gistOf(proposal)) && seen.add(gistOf(proposal)))
    .map((proposal, index) => ({ id: String(before.length + index + 1), ...proposal }));
}
