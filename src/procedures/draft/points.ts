import type { Instruments } from "../../core/procedure.ts";
import { ranked, uniqueBy } from "../../maths/lists.ts";
import { dot, type Vector } from "../../maths/vectors.ts";
import { isUsable, pointOf } from "./groups.ts";
import { AUTHORING } from "./lexicon.ts";
import type { Outline, Point, Tie } from "./outline.ts";
import { capitalised, type Paper, type Sentence, unformatted } from "./paper.ts";

// The question, the options and the issues, by cues of English wording.

export const MOST = { issues: 10, options: 8 };
const SHORTLIST = 80;
/** The cosine from which two sentences raise one issue. */
const ALIKE = 0.7;

const LABEL =
  /^(?:option|alternative|approach|scenario) (\d{1,2}|[A-Z]|one|two|three|four|five)\b(?: ?\([^)]*\))?\s*(?:[:.|–—-]+\s*|(?=would |is to ))(?:would |is to )?/i;
const IN_PROSE =
  /^(?:(?:one|another|an?|the) (?:(?:first|second|third|fourth|final|last|other|further) )?(?:option|alternative|possibility|approach) (?:is|would be) (?:simply )?to |the (?:first|second|third|fourth) (?:is to|would(?: be to)?) |alternatively, )/i;
const OPTIONS = /\b(?:options?|alternatives?|ways? forward|approaches|choices|courses of action)\b/i;
const ISSUES =
  /\b(?:issues?|risks?|implications?|impacts?|concerns?|considerations?|challenges?|trade-offs?|problems?|uncertaint\w+|open (?:points|questions))\b/i;
const CUES: [RegExp, number][] = [
  [
    /\b(?:disputed?|contested|controvers\w+|disagree\w*|divided|trade-?offs?|tension|unresolved|at issue|sticking point|open question)\b/i,
    3,
  ],
  [
    /\b(?:uncertain\w*|unclear|unknown|not (?:yet )?(?:been )?(?:clear|known|identified|decided|settled|agreed|assessed|tested)|whether|no (?:evidence|data|funding))\b/i,
    3,
  ],
  [
    /\b(?:risks?|issues?|problems?|challenges?|danger|unlawful|legal|fair(?:ness)?|unfair|privacy|safety|equality|discriminat\w+|disproportionate\w*)\b/i,
    2,
  ],
  [/\b(?:costs?|funding|savings?|afford\w*|budget|revenue|income|deficit|shortfall)\b/i, 1.5],
  [/\b(?:concern\w*|worr\w+|fears?|warn\w+|oppos\w+|object(?:s|ed)|rejects?)\b/i, 1],
  [/\b(?:but|however|although|whereas|yet)\b/i, 0.75],
  [
    /\b(?:rise|rose|risen|fall|fell|fallen|increase\w*|reduc\w+|exceed\w*|halved|doubled?|below|lower|higher|los[est]+)\b/i,
    0.75,
  ],
  [
    /\b(?:cannot|can't|unable|lacks?|short of|backlog|delays?|harm\w*|damag\w+|harder|difficult\w*|too \w+|fail\w*|errors?|cuts?|fined)\b/i,
    1,
  ],
  [/\b(?:(?:central|main|key|real) question|opposition|unpopular|challenge it)\b|\?$/i, 2],
  [/\b(?:would|could|may|might)\b/i, 0.5],
];

const APPROVES = /\b(?:support|welcom|endors|applaud|favou?r|back)(?:s|e[sd]?)?\b(?!.*\b(?:but|if|provided)\b)/i;
/** A heading whose every item is an issue. */
const LISTS_ISSUES =
  /^[\d. ]*(?:(?:the|key|main|open|outstanding|unresolved|remaining|other) )*(?:issues|risks|concerns|questions|points|challenges|considerations|uncertainties|trade-offs)\b/i;
/** Those that score less are taken only to make up this many. */
const ENOUGH = { score: 1.5, issues: 8, least: 0.5 };

const withoutNumber = (heading: string): string => heading.replace(/^[\d.]+\s+/, "");
const bare = (text: string): string => capitalised(text.replace(/[\s.;,]+(?:or|and)?$/, ""));

/** Options that share one sentence, as in "There are three options: to close, to sell or to wait". */
function runOnIn(paper: Paper, sentences: readonly Sentence[]): Point[] {
  for (const sentence of sentences) {
    const [text, heading] = [unformatted(sentence.text), sentence.passage.under.slice(1).at(-1) ?? ""];
    const [, lead = "", rest = ""] = /^(?:([^:]{1,200}): |We could )?(.*)$/.exec(text) ?? [];
    const isOffered = text.startsWith("We could ") && text.includes(" or ");
    if (!(OPTIONS.test(lead.slice(-40)) || (OPTIONS.test(heading) && (isOffered || rest.includes("; "))))) continue;
    const parts = rest.split(rest.includes("; ") ? /; (?:or |and )?/ : /,? or |, (?:and )?/);
    if (parts.length < 2 || sentence.passage.kind === "heading") continue;
    return parts.map((part) => ({
      ...pointOf(paper, sentence),
      text: bare(part.replace(/^(?:\(\w\) )?(?:to )?/, "")),
    }));
  }
  return [];
}

/** Those that are labelled as options or, failing that, listed or described as such. */
export function optionsIn(paper: Paper): Point[] {
  const usable = paper.sentences.filter(isUsable);
  const pointsBy = (cue: RegExp): (Point & { label: string })[] =>
    usable.flatMap((sentence, at) => {
      const text = withoutNumber(unformatted(sentence.text));
      const match = cue.exec(`${text}${sentence.passage.kind === "heading" ? ":" : ""}`);
      if (!match) return [];
      // A label may stand alone, with the option in the sentence after it.
      const [rest, next] = [text.slice(match[0].length).split(" | ")[0] ?? "", usable[at + 1]];
      const point = pointOf(paper, rest || !next ? sentence : next);
      return [{ ...point, text: bare(rest || point.text), label: match[1]?.toLowerCase() ?? text }];
    });
  const labelled = uniqueBy(pointsBy(LABEL), ({ label }) => label);
  const listed: Point[] = [];
  let isAnnounced = false;
  for (const sentence of usable) {
    const { kind, from, under } = sentence.passage;
    const isSubheading = kind === "heading" && under.length > 2 && OPTIONS.test(under.at(-2) ?? "");
    if (kind === "item" && !/^\d+\.\d/m.test(paper.text.slice(Math.max(0, from - 7), from).trim())) {
      const isUnder = OPTIONS.test(under.at(-1) ?? "") && (under.length > 1 || (under[0]?.length ?? 0) < 40);
      if (sentence.from - from < 4 && (isAnnounced || isUnder) && !/:$|; \(\w\) /.test(sentence.text))
        listed.push(pointOf(paper, sentence));
    } else isAnnounced = OPTIONS.test(sentence.text) && sentence.text.endsWith(":");
    if (isSubheading) listed.push(pointOf(paper, sentence));
  }
  const items = listed.map((one) => ({ ...one, text: bare(withoutNumber(one.text)) }));
  const found = [labelled, items, pointsBy(IN_PROSE), runOnIn(paper, usable)];
  const chosen = found.find(({ length }) => length > 1) ?? found.flat();
  return uniqueBy(chosen, ({ text }) => text.toLowerCase())
    .slice(0, MOST.options)
    .map(({ text, wording, passage, chosenBy }) => ({ text, wording, passage, chosenBy }));
}

const QUESTIONS: [RegExp, (parts: string[]) => string][] = [
  [/^(?:(?:Q|Question) ?\d*[:.] )?((?:Should|Ought) .{10,250})\?$/, ([, all]) => `${all}?`],
  [/\bwhether (?:or not )?(.{3,80}?) should (.{5,200}?)[.?]?$/, ([, who, what]) => `Should ${who} ${what}?`],
  [
    /\b(?:decide|consider\w*|views on|asks?) whether (?:or not )?to (.{5,200}?)[.?]?$/,
    ([, what]) => `Should we ${what}?`,
  ],
  [
    /^(.{2,60}?) (?:proposes|propose|is proposing|intends|plans|is minded) to (.{5,200}?)\.?$/,
    ([, who = "", what]) =>
      `Should ${who.replace(/^(?:The|We|This|It)\b/, (word) => word.toLowerCase()).replace(/^(?:it|this \w+)$/, "we")} ${what}?`,
  ],
  [
    /\b(?:is (?:asked|recommended|invited) to|seeks approval to|It is proposed to) (?!note|choose|decide|consider|comment)(.{5,200}?)\.?$/,
    ([, what]) => `Should we ${what}?`,
  ],
  [
    /^(.{2,60}?) (?:is considering|proposes|is consulting on) ((?:the|an?) .{5,200}?)\.?$/,
    ([, who = "", what]) => `Should ${who.replace(/^Th(?=e |is )/, "th")} go ahead with ${what}?`,
  ],
];

/** The paper's own question, or its proposal turned into one. */
export function questionIn(paper: Paper): Outline["proposed"] | null {
  const texts = paper.sentences.filter(isUsable).map(({ text }) => unformatted(text).replace(/^\w+: /, ""));
  for (const [cue, word] of QUESTIONS) {
    for (const text of texts) {
      const match = cue.exec(text);
      if (match) return { text: word(match), wording: "paper" };
    }
  }
  return null;
}

/** The sentences that most sound like a matter to be settled, best first. `taken` has where others' points start. */
export function issueCandidates(paper: Paper, taken: { never: Set<number>; voiced: Set<number> }): Point[] {
  const topicOf = ({ passage: { under } }: Sentence): string | undefined =>
    under.length > 1 && ISSUES.test(under.at(-2) ?? "") && (under.at(-1)?.length ?? 0) < 60
      ? withoutNumber(under.at(-1) ?? "")
      : undefined;
  const scored = paper.sentences.flatMap((sentence) => {
    const { text, from, passage } = sentence;
    const isListed = passage.from === from && passage.under.length > 1 && LISTS_ISSUES.test(passage.under.at(-1) ?? "");
    const isOdd =
      (text.length < 25 && !isListed) || text.length > 450 || AUTHORING.test(text.slice(0, 60).replaceAll("*", ""));
    if (passage.kind === "heading" || isOdd || taken.never.has(from) || !isUsable(sentence)) return [];
    if (QUESTIONS.some(([cue]) => cue.test(unformatted(text))) || text.endsWith(":") || LABEL.test(unformatted(text)))
      return [];
    // Whatever a group speaks up about is a matter to settle, unless it only approves.
    const raised = taken.voiced.has(from) && !APPROVES.test(text) ? 0.75 : 0;
    const cues = CUES.reduce((total, [cue, weight]) => total + (cue.test(text) ? weight : 0), raised);
    const setting = isListed ? 3 : topicOf(sentence) ? 1.5 : ISSUES.test(passage.under.at(-1) ?? "") ? 0.75 : 0;
    const score = cues + setting - (/^(?:It|They|This|These|Its)\b(?! is)/.test(text) ? 0.75 : 0);
    return score >= ENOUGH.least && (cues > 0 || setting > 1) ? [{ sentence, score }] : [];
  });
  const best = ranked(scored, ({ score }) => score).filter(
    ({ score }, at) => score >= ENOUGH.score || at < ENOUGH.issues,
  );
  const points = best.map(({ sentence }) => {
    const point = pointOf(paper, sentence);
    return { ...point, text: topicOf(sentence) ?? point.text };
  });
  return uniqueBy(points, ({ text }) => text).slice(0, SHORTLIST);
}

/** The indices of the best that do not repeat a better one. */
export async function distinctAmong(points: readonly Point[], embed: Instruments["embed"]): Promise<number[]> {
  const vectors = await embed(points.map(({ passage }) => passage.quote));
  const kept: number[] = [];
  for (const [at, vector] of vectors.entries()) {
    if (kept.length < MOST.issues && kept.every((other) => dot(vector, vectors[other] as Vector) < ALIKE))
      kept.push(at);
  }
  return kept;
}

const QUANTITY =
  /\p{Sc} ?\d|\d ?(?:%|per ?cent|million|billion|\p{Sc})|\d[,.]\d{3}\b|(?<![\d.,/-])(?!(?:19|20)\d\d\b)\d{2,} \p{Ll}{4}/gu;
const MOST_FIGURES = 8;

/** The short sentences that hold most quantities, in the paper's order. */
export function figuresIn(paper: Paper): Tie[] {
  const counted = paper.sentences.flatMap((sentence) => {
    const { length } = sentence.text.length < 300 ? (sentence.text.match(QUANTITY) ?? []) : [];
    return length > 0 && sentence.passage.kind !== "heading" && isUsable(sentence) ? [{ sentence, length }] : [];
  });
  return ranked(counted, ({ length }) => Math.min(length, 2))
    .slice(0, MOST_FIGURES)
    .map(({ sentence }) => paper.tie(sentence))
    .sort((a, b) => a.from - b.from);
}
