import { text } from "../../src/core/forms.ts";
import type { RecordIndex } from "../../src/core/record.ts";
import { vote } from "../../src/procedures/vote/vote.ts";
import { runOf } from "../../test/asking.ts";

/** A run to ask about: speeches and a vote, with background documents. */
export interface Case {
  question: string;
  documents: Record<string, string>;
  speeches: Record<string, string[]>;
  /** Each seat's choice, as a place among the options. */
  vote: { options: string[]; ballots: number[] };
  /** With words that the right citation holds. */
  answerable: [question: string, cited: string][];
  unanswerable: string[];
}

export async function recordFor({
  question,
  documents,
  speeches,
  vote: { options, ballots },
}: Case): Promise<RecordIndex> {
  const names = Object.keys(speeches);
  const { record } = await runOf(
    {
      question,
      seats: names.map((id) => ({ id })),
      documents,
      answer({ key, form }, { seat }) {
        if (form.kind === "text") return speeches[seat.id]?.[Number(key.at(-1))];
        return "options" in form ? form.options[ballots[names.indexOf(seat.id)] ?? 0]?.id : undefined;
      },
    },
    async (table) => {
      for (const turn of [0, 1])
        await table.askAll(`speech-${turn}`, table.members, text("Speak."), { heardBy: "all" });
    },
    [vote, { options, rule: "plurality" }],
  );
  return record;
}
