import { wordsIn } from "../../opinion/cues.ts";
import type { Wanted } from "../../opinion/themes/matching.ts";
import { capitalised } from "../../opinion/themes/naming.ts";
import { stemOf } from "../../opinion/themes/pool.ts";
import type { Desk } from "./desk.ts";

/** A run of so many words is a quotation. */
const RUN = 6;

const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();

/**
 * Gives a check on the names that a model wrote, since they are published and outlast an erasure. A name is refused,
 * and a description dropped, if it quotes one person, or has a word from a passage that is held back which fewer than
 * two people used where they may be quoted.
 */
export function vetted({ sentences, voices, leave, flags, returns }: Desk): (offer: Wanted) => Wanted | undefined {
  const asked = new Set(returns.open.flatMap(({ text }) => wordsIn(text)));
  const isFree = (word: string): boolean => {
    const remarks = sentences.having(stemOf(word)).filter((remark) => sentences.words[remark]?.includes(word));
    const uses = remarks.flatMap((remark) => sentences.usesOf(remark)).filter((use) => leave(use) === "freely");
    return asked.has(word) || voices.count(uses) > 1 || uses.some((use) => voices.isCampaigns(use));
  };
  const held = new Set<string>();
  for (const [remark, { uses }] of sentences.remarks.entries())
    if (uses.some((use) => leave(use) === "unpublished"))
      for (const word of sentences.words[remark] ?? []) held.add(word);
  const unpublished = new Set(returns.respondents.flatMap(({ id, mayPublish }) => (mayPublish ? [] : id)));
  for (const flag of flags) {
    const { text } = sentences.answerOf({ answer: sentences.placeOf(flag) as number });
    const spans = unpublished.has(flag.response) ? [flag.span] : flag.details;
    for (const word of spans.flatMap((span) => sentences.contentOf(text.slice(...span)))) held.add(word);
  }
  const plain = returns.answers.map(({ text }) => ` ${wordsIn(text).join(" ")} `);
  const isSafe = (text: string): boolean => {
    const words = wordsIn(text);
    const runs = words.slice(RUN - 1).map((_, at) => ` ${words.slice(at, at + RUN).join(" ")} `);
    const isQuoted = runs.some((run) => plain.filter((answer) => answer.includes(run)).length === 1);
    return !isQuoted && !words.some((word) => held.has(word) && !isFree(word));
  };
  return (offer) => {
    const [name, description] = [capitalised(oneLine(offer.name).replace(/\.$/, "")), oneLine(offer.description)];
    return /\p{L}/u.test(name) && isSafe(name)
      ? { name, description: isSafe(description) ? description : "" }
      : undefined;
  };
}
