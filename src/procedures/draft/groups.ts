import { groupBy, ranked, uniqueBy } from "../../maths/lists.ts";
import { sum } from "../../maths/statistics.ts";
import { isMarkupOrCommand, wordsIn } from "../../opinion/cues.ts";
import * as words from "./lexicon.ts";
import { type Mention, mentionsIn } from "./mentions.ts";
import type { Chooser, Point, Stakeholder, Tie } from "./outline.ts";
import { type Paper, type Sentence, unformatted } from "./paper.ts";

/** One thing that the paper says of one group. */
export interface Finding {
  name: string;
  /** Where it is named. */
  passage: Tie;
  /** `voice` gives its own view, `stake` says how it would fare, and `aside` only names it. */
  kind: "voice" | "stake" | "aside";
  interest: Point | null;
  decides: boolean;
  chosenBy: Chooser;
}

export type Candidate = Finding & Pick<Mention, "head" | "isSure">;

const INTERESTS = 4;
const WEIGHTS = { voice: 3, stake: 2, aside: 0.25 };
const BACK_MATTER =
  /^[\d. ]*(?:references|bibliography|(?:table of )?contents|acknowledg\w+|glossary|background papers)$/i;
const ANY_BODY = /^(?:they|it|company|firm|operator|charity|group|organi[sz]ation|business|campaign)$/;

/** The same for "Local residents" and "the resident". */
export const keyOf = (name: string): string =>
  wordsIn(name.replace(/['’]s\b/g, ""))
    .filter((word) => !words.IDLE.has(word) && !/^(?:the|ltd|limited|plc|inc)$/.test(word))
    .map(words.singularOf)
    .join(" ") || name;

export const isUsable = ({ passage, text }: Sentence): boolean =>
  !passage.under.some((heading) => BACK_MATTER.test(heading)) &&
  !/\.{5}/.test(text) &&
  !isMarkupOrCommand(unformatted(text));

export const pointOf = (paper: Paper, sentence: Sentence, chosenBy: Chooser = "rules"): Point => {
  const passage = paper.tie(sentence);
  return { text: passage.quote.replace(" | ", ": "), wording: "paper", passage, chosenBy };
};

/** Every group that the paper seems to name, with what each sentence says of it. */
export function candidatesIn(paper: Paper): Candidate[] {
  const read = paper.sentences
    .filter((sentence) => sentence.passage.kind !== "heading" && isUsable(sentence))
    .map((sentence) => ({ sentence, mentions: mentionsIn(unformatted(sentence.text)) }));
  const named = read.flatMap(({ mentions }) => mentions.filter(({ kind, isSure }) => kind === "named" && isSure));
  const byHead = groupBy(named, ({ head }) => head);
  const byInitials = new Map(named.flatMap((one) => (one.initials ? [[one.initials, one]] : [])));
  const candidates: Candidate[] = [];
  let [subject, near, header]: [Mention | undefined, Mention[], string] = [undefined, [], ""];
  for (const [index, { sentence, mentions }] of read.entries()) {
    const [{ passage }, before] = [sentence, read[index - 1]?.sentence.passage];
    if (before !== passage) [subject, near] = [undefined, []];
    if (passage.kind === "row" && before?.kind !== "row") header = sentence.text;
    const fullFor = (short: Mention): Mention | undefined => {
      const namesakes = uniqueBy(byHead.get(short.head) ?? [], ({ name }) => keyOf(name));
      const own =
        near.findLast(({ head }) => head === short.head) ?? (namesakes.length === 1 ? namesakes[0] : undefined);
      const isOne = subject && (subject.kind === "named" || !/s\b|people|children|men\b/i.test(subject.name));
      if (own || !ANY_BODY.test(short.head)) return own ?? short;
      return short.head === "they" || (isOne && (short.speaks || short.head !== "it")) ? subject : undefined;
    };
    let isOpened = false;
    for (const mention of mentions) {
      const full = byInitials.get(mention.name) ?? (mention.kind === "short" ? fullFor(mention) : mention);
      const isVague = full && keyOf(full.name) === full.head && words.VAGUE.has(full.head);
      if (
        !full ||
        (isVague &&
          !(full.kind === "short" && (mention.decides || mention.speaks)) &&
          !(full.kind !== "short" && mention.speaks && !/respondent|person|group|member/.test(full.head)))
      )
        continue;
      if (mention.isSubject && !isOpened) [subject, isOpened] = [full, true];
      near.push(full);
      const isListed = passage.kind === "row" && mention === mentions[0] && mention.isSubject;
      const isHeard =
        mention.speaks || (isListed && /view|concern|position|respon|comment|said|feedback/i.test(header));
      const isFollowOn = mention.kind === "short" && mention.isSubject;
      const kind = words.NOT_ASKED.test(sentence.text)
        ? "aside"
        : isHeard
          ? "voice"
          : isListed || isFollowOn || words.BEARS_ON.test(sentence.text)
            ? "stake"
            : "aside";
      const interest = kind === "aside" ? null : pointOf(paper, sentence);
      const { name, head } = full;
      const isSure = full.isSure || (mention.speaks && full !== mention);
      candidates.push({
        name,
        head,
        isSure,
        kind,
        interest,
        passage: paper.tie(sentence),
        decides: mention.decides,
        chosenBy: "rules",
      });
    }
    if (!isOpened) subject = undefined;
  }
  return withShortNamesJoined(candidates);
}

/** "Traders" are the "market traders", unless the paper has traders of several kinds, or hears from traders at large. */
function withShortNamesJoined(candidates: readonly Candidate[]): Candidate[] {
  return [...groupBy(candidates, ({ head }) => head)].flatMap(([head, all]) => {
    const bare = all.filter(({ name }) => keyOf(name) === head);
    const fuller = all.filter(({ name }) => keyOf(name) !== head);
    const [best] = ranked(fuller, ({ kind }) => WEIGHTS[kind]);
    if (!best || bare.length === 0) return all;
    if (weightOf(bare) > weightOf(fuller) || (bare.some(({ kind }) => kind === "voice") && best.kind !== "voice"))
      return all;
    const isOnly = fuller.every(({ name }) => keyOf(name) === keyOf(best.name));
    if (isOnly) return [...fuller, ...bare.map((one) => ({ ...one, name: best.name }))];
    return bare.some(({ kind }) => kind === "voice") ? all : fuller;
  });
}

export const weightOf = (findings: readonly Finding[]): number =>
  sum(
    uniqueBy(
      ranked(findings, ({ kind }) => WEIGHTS[kind]),
      ({ interest, passage }) => (interest?.passage ?? passage).from,
    ).map(({ kind }) => WEIGHTS[kind]),
  );

/** One for each name, with those of whom the paper says most first. */
export function stakeholdersFrom(findings: readonly Finding[]): Stakeholder[] {
  const inOrder = findings.toSorted((a, b) => a.passage.from - b.passage.from);
  return ranked(groupBy(inOrder, ({ name }) => keyOf(name)).values(), weightOf).map((own) => {
    const best = ranked(own, ({ kind }) => WEIGHTS[kind]);
    const { name, passage } =
      own.find((one) => one.passage.quote.toLowerCase().includes(one.name.toLowerCase())) ?? (own[0] as Finding);
    const interests = uniqueBy(
      best.flatMap(({ interest }) => interest ?? []),
      ({ text }) => text,
    );
    const heard = own.find(({ kind }) => kind === "voice");
    return {
      name,
      passage,
      voice: heard ? (heard.interest?.passage ?? heard.passage) : null,
      decides: own.some(({ decides }) => decides),
      interests: interests.slice(0, INTERESTS).sort((a, b) => a.passage.from - b.passage.from),
      chosenBy: own.some(({ chosenBy }) => chosenBy === "model") ? "model" : "rules",
    };
  });
}
