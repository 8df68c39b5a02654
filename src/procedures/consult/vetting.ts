import { wordsIn } from "../../opinion/cues.ts";
import type { Wanted } from "../../opinion/themes/matching.ts";
import { capitalised } from "../../opinion/themes/naming.ts";
import { rootOf, stemOf, type Use } from "../../opinion/themes/pool.ts";
import type { Theme } from "../../opinion/themes/shape.ts";
import type { Desk } from "./desk.ts";

/** A run of so many words is a quotation. */
const RUN = 6;

const UNNAMED = "Unnamed theme ";

/** What a theme is called if no name for it may be published. */
export const unnamed = (id: string): Wanted => ({ name: UNNAMED + id, description: "" });
export const isUnnamed = ({ name, origin }: Theme): boolean => origin === "found" && name.startsWith(UNNAMED);

const spaced = (text: string): string => ` ${wordsIn(text).map(rootOf).join(" ")} `;
const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();

/**
 * Gives a check on the names that a model wrote, since they are published and outlast an erasure. A name is refused,
 * and a description dropped, if it has a run of anyone's words, or a word from a passage that is held back, unless two
 * people or a campaign used the same where they may be quoted.
 */
export function vetted({ sentences, voices, leave, flags, returns }: Desk): (offer: Wanted) => Wanted | undefined {
  const asked = returns.open.map(({ text }) => spaced(text)).join("\n");
  const isFree = (words: string, uses: readonly Use[]): boolean =>
    asked.includes(words) || voices.isCommon(uses.filter((use) => leave(use) === "freely"));
  const usesOf = (word: string): Use[] =>
    sentences
      .having(stemOf(word))
      .filter((remark) => sentences.words[remark]?.some((own) => rootOf(own) === rootOf(word)))
      .flatMap((remark) => sentences.usesOf(remark));
  // A word with an apostrophe would otherwise pass for mere grammar.
  const contentOf = (text: string): string[] => sentences.contentOf(text.replace(/['’]s\b/gi, ""));
  const held = new Set<string>();
  for (const { text, uses } of sentences.remarks)
    if (uses.some((use) => leave(use) === "unpublished")) for (const word of contentOf(text)) held.add(rootOf(word));
  const unpublished = new Set(returns.respondents.flatMap(({ id, mayPublish }) => (mayPublish ? [] : id)));
  for (const flag of flags) {
    const { text } = sentences.answerOf({ answer: sentences.placeOf(flag) as number });
    const spans = unpublished.has(flag.response) || flag.details.length === 0 ? [flag.span] : flag.details;
    for (const word of spans.flatMap((span) => contentOf(text.slice(...span)))) held.add(rootOf(word));
  }
  const plain = returns.answers.map(({ text }) => spaced(text));
  const isQuotation = (run: string): boolean => {
    const uses = sentences.uses.filter((_, answer) => plain[answer]?.includes(run)).flat();
    const having = uses.filter(({ remark }) => spaced(sentences.textOf(remark)).includes(run));
    return uses.length > 0 && !isFree(run, having);
  };
  const isSafe = (text: string): boolean => {
    const words = wordsIn(text);
    const runs = words.slice(RUN - 1).map((_, at) => spaced(words.slice(at, at + RUN).join(" ")));
    const telling = contentOf(text).filter((word) => held.has(rootOf(word)));
    return !runs.some(isQuotation) && telling.every((word) => isFree(spaced(word), usesOf(word)));
  };
  return (offer) => {
    const [name, description] = [capitalised(oneLine(offer.name).replace(/\.$/, "")), oneLine(offer.description)];
    return /\p{L}/u.test(name) && isSafe(name)
      ? { name, description: isSafe(description) ? description : "" }
      : undefined;
  };
}
