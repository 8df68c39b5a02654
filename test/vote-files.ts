import { mkdir, mkdtemp, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { inject } from "vitest";
import { type ConversationOptions, readConversation } from "../src/formats/votes/read.ts";
import type { Conversation } from "../src/opinion/votes/conversation.ts";

export type Files = Record<string, string | Uint8Array>;

/** A new folder that holds these files. */
export async function folderOf(files: Files = {}): Promise<string> {
  const folder = await mkdtemp(join(inject("scratch"), "case-"));
  for (const [name, contents] of Object.entries(files)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), contents);
  }
  return folder;
}

/** Each person's votes by statement id, or their strengths. */
export function votesIn(
  { people, statements, votes }: Conversation,
  column: ArrayLike<number> | null = votes.values,
): Record<string, Record<string, number | undefined>> {
  const of = (person: number): [string, number | undefined][] => {
    const from = votes.starts[person] as number;
    const places = [...votes.statements.subarray(from, votes.starts[person + 1])];
    return places.map((at, index) => [statements[at]?.id ?? "", column?.[from + index]]);
  };
  return Object.fromEntries(people.map((id, person) => [id, Object.fromEntries(of(person))]));
}

/** Reads the files as a folder, or the one that `name` names. */
export async function readFiles(files: Files, name = "", options: ConversationOptions = {}) {
  const { conversation, notes } = await readConversation(join(await folderOf(files), name), options);
  const texts = conversation.statements.map(({ text }) => text);
  return { conversation, texts, votes: votesIn(conversation), notes: notes.join(" ") };
}
