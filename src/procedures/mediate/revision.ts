import type { Part, Seat } from "../../core/events.ts";
import { text } from "../../core/forms.ts";
import type { Answer, Table } from "../../core/procedure.ts";
import { range, ranked } from "../../maths/lists.ts";
import type { Vote } from "./ballot.ts";
import { commission, type Draft, type Proposal, textOf } from "./drafts.ts";
import type { Material } from "./material.ts";
import * as say from "./prompts.ts";

export const shown = (draft: Draft): Part => ({ kind: "text", title: say.STATEMENT, text: textOf(draft) });

/** Everyone who is there in person, and up to `most` of the rest: those who liked the draft least. */
export function criticsOf(votes: readonly Vote[], draft: Draft, most: number): Seat[] {
  const others = votes.filter(({ source }) => source !== "person");
  const coolest = new Set(ranked(others, ({ ratings }) => -(ratings[draft.id] ?? 0)).slice(0, most));
  return votes.filter((vote) => vote.source === "person" || coolest.has(vote)).map(({ seat }) => seat);
}

export async function askCritics(
  table: Table,
  seats: readonly Seat[],
  draft: Draft,
  prompt: string,
): Promise<Answer<string>[]> {
  const { answers } = await table.askAll("critique", seats, text(prompt, { maxLength: 600 }), {
    title: say.TITLES.critique,
    show: [shown(draft)],
  });
  return answers;
}

/** The mediator's revisions of the winner, and those that the material itself suggests. */
export async function revisions(
  table: Table,
  material: Material,
  winner: Draft,
  critiques: readonly Answer<string>[],
  count: number,
): Promise<Proposal[]> {
  if (critiques.length === 0) return [];
  const heard = critiques.map(({ quote }): Part => ({ kind: "text", text: quote }));
  const show: Part[] = [shown(winner), { kind: "text", text: say.CRITIQUES }, ...heard];
  const requests = range(count).map((index) => ({
    prompt: say.revise(say.REVISIONS[index % say.REVISIONS.length] as string),
    show,
  }));
  const written = await commission(table, material.voices, requests, {
    size: material.size + 1,
    filled: material.filled,
    like: winner.sentences,
  });
  const screened = await material.screened(table, written);
  return [...(await material.amended(table, winner, critiques)), ...screened];
}
