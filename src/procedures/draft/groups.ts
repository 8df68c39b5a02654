import { rowInWords } from "../../core/passages.ts";
import { groupBy, ranked, uniqueBy } from "../../maths/lists.ts";
import { sum } from "../../maths/statistics.ts";
import { isMarkupOrCommand, wordsIn } from "../../opinion/cues.ts";
import * as words from "./lexicon.ts";
import { type Mention, mentionsIn } from "./mentions.ts";
import type { Chooser, Point, Stakeholder, Tie } from "./outline.ts";
import { capitalised, type Paper, type Sentence, titleOf, unformatted } from "./paper.ts";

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

/** The same for "Local residents" and "the resident", or for "people without cars" and "people who have no car". */
export const keyOf = (name: string): string =>
  wordsIn(name.replace(/['’]s\b/g, "").replace(/\b(?:with|who ha(?:ve|d)) no\b/gi, "without"))
    .filter((word) => !words.IDLE.has(word) && !/^(?:an?|the|ltd|limited|plc|inc)$/.test(word))
    .map(words.singularOf)
    .join(" ") || name;

export const isUsable = ({ passage, text }: Sentence): boolean =>
  !passage.under.some((heading) => BACK_MATTER.test(heading)) &&
  !/\.{5}/.test(text) &&
  !isMarkupOrCommand(unformatted(text));

export const pointOf = (paper: Paper, sentence: Sentence, chosenBy: Chooser = "rules"): Point => {
  const passage = paper.tie(sentence);
  const isRow = sentence.passage.kind === "row" && sentence.text === sentence.passage.text;
  return {
    text: isRow ? unformatted(rowInWords(sentence.passage)) : passage.quote,
    wording: "paper",
    passage,
    chosenBy,
  };
};

/** A sentence with the groups that it names. */
interface Read {
  sentence: Sentence;
  mentions: Mention[];
}

const LONGEST_LABEL = 8;
const NO_NAME = /\?|^(?:who|what|how|why|other|summary|overview|introduction|general|total|notes?)\b/i;

/** A heading or a row's first cell, if it is a group's name. `isListed` says that the paper is setting groups out. */
function labelIn(text: string, isListed: boolean): Mention | undefined {
  const name = capitalised(text.replace(/^[\d.]+\s+|[.:\s]+$/g, ""));
  const own = wordsIn(name);
  if (own.length === 0 || own.length > LONGEST_LABEL || NO_NAME.test(name)) return undefined;
  if (words.LISTS_GROUPS.test(name) || words.GIVES_VIEWS.test(name)) return undefined;
  const [first] = mentionsIn(name);
  const isWhole = first?.kind !== "short" && first?.name.length === name.length;
  if (!isWhole && !isListed) return undefined;
  const head = first?.head ?? words.singularOf(own.at(-1) as string);
  const isSure = isListed || !!first?.isSure;
  return { name, head, kind: first?.kind ?? "named", isSure, isSubject: true, speaks: false, decides: false };
}

const NAMES_COLUMN = /^(?:who|(?:\w+ )?(?:group|stakeholder|organi[sz]ation|party|body|respondent|consultee)s?)$/i;

/** Layout names groups too: all that stands under a group's heading, or in its row, is about that group. */
function readingOf(paper: Paper): Read[] {
  const read: Read[] = [];
  let [headed, runIn, header]: [Mention | undefined, Mention | undefined, string] = [undefined, undefined, ""];
  const usable = paper.sentences.filter(isUsable);
  for (const [index, sentence] of usable.entries()) {
    const [{ kind, under }, text] = [sentence.passage, unformatted(sentence.text)];
    if (kind === "heading") {
      const isListed =
        under.length > 1 && words.LISTS_GROUPS.test(under.at(-2) ?? "") && under.at(-2) !== titleOf(paper);
      headed = labelIn(text, isListed);
      continue;
    }
    const mentions = mentionsIn(text);
    // As in "**Tenants.** The rent would rise."
    if (usable[index - 1]?.passage !== sentence.passage)
      runIn = kind !== "row" && usable[index + 1]?.passage === sentence.passage ? labelIn(text, false) : undefined;
    const owner = runIn ?? headed;
    if (kind === "row" && usable[index - 1]?.passage.kind !== "row") header = text;
    const [cell = ""] = text.split(/ ?\| ?|\t/);
    const isListed = header !== text && NAMES_COLUMN.test(header.split(/ ?\| ?|\t/)[0] ?? "");
    const label = kind === "row" ? labelIn(cell, isListed) : undefined;
    if (label) {
      const speaks = words.GIVES_VIEWS.test(header) || !!mentions[0]?.speaks;
      read.push({ sentence, mentions: [{ ...label, speaks }] });
    } else if (owner && !mentions.some(({ isSubject, isSure, kind }) => isSubject && isSure && kind !== "short")) {
      const speaks = mentions.some((one) => one.isSubject && one.speaks);
      read.push({ sentence, mentions: [{ ...owner, speaks }, ...mentions.filter(({ kind }) => kind !== "short")] });
    } else read.push({ sentence, mentions });
  }
  return read;
}

function kindOf({ text, passage }: Sentence, mention: Mention): Finding["kind"] {
  if (words.NOT_ASKED.test(text)) return "aside";
  if (mention.speaks) return "voice";
  const isListed = words.LISTS_GROUPS.test(`${passage.under.length > 1 ? passage.under.at(-1) : ""} ${text}`);
  return mention.isSubject || isListed || words.BEARS_ON.test(text) ? "stake" : "aside";
}

/** "The group" and "members" name nobody in particular, unless they speak or decide. */
function isVague(full: Mention, { speaks, decides }: Mention): boolean {
  if (keyOf(full.name) !== full.head || !words.VAGUE.has(full.head)) return false;
  if (full.kind === "short") return !(speaks || decides);
  return !speaks || /respondent|person|group|member|stakeholder|official|representative/.test(full.head);
}

/** Every group that the paper seems to name, with what each sentence says of it. */
export function candidatesIn(paper: Paper): Candidate[] {
  const read = readingOf(paper);
  const named = read.flatMap(({ mentions }) => mentions.filter(({ kind, isSure }) => kind === "named" && isSure));
  const byHead = groupBy(
    uniqueBy(named, ({ name }) => keyOf(name)),
    ({ head }) => head,
  );
  const byInitials = new Map(named.flatMap((one) => (one.initials ? [[one.initials, one]] : [])));
  const candidates: Candidate[] = [];
  let [subject, near]: [Mention | undefined, Mention[]] = [undefined, []];
  /** Whom "the company" or "they" stands for. */
  const fullFor = (short: Mention): Mention | undefined => {
    const namesakes = byHead.get(short.head) ?? [];
    const own = near.findLast(({ head }) => head === short.head) ?? (namesakes.length === 1 ? namesakes[0] : undefined);
    const isOne = subject && (subject.kind === "named" || !/s\b|people|children|men\b/i.test(subject.name));
    if (own || !ANY_BODY.test(short.head)) return own ?? short;
    return short.head === "they" || (isOne && (short.speaks || short.head !== "it")) ? subject : undefined;
  };
  for (const [index, { sentence, mentions }] of read.entries()) {
    if (read[index - 1]?.sentence.passage !== sentence.passage) [subject, near] = [undefined, []];
    let isOpened = false;
    for (const mention of mentions) {
      const full = byInitials.get(mention.name) ?? (mention.kind === "short" ? fullFor(mention) : mention);
      if (!full || isVague(full, mention)) continue;
      if (mention.isSubject && !isOpened) [subject, isOpened] = [full, true];
      near.push(full);
      // A label such as "Tenants." says nothing of them.
      const kind = keyOf(sentence.text) === keyOf(full.name) ? "aside" : kindOf(sentence, mention);
      candidates.push({
        name: full.name,
        head: full.head,
        isSure: full.isSure,
        kind,
        interest: kind === "aside" ? null : pointOf(paper, sentence),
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
    ).map(({ kind, decides }) => (decides ? WEIGHTS.voice : WEIGHTS[kind])),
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
