import type { Instruments } from "../../core/procedure.ts";
import { ranked, uniqueBy } from "../../maths/lists.ts";
import { NUMBER_WORDS } from "../../maths/numerals.ts";
import type { Answerability } from "../../models/local/encoder/answerability.ts";
import { denies, isMarkupOrCommand, leansOnContext, wordsIn } from "../../opinion/cues.ts";
import { type Intent, intentOf, YES_OR_NO } from "./intent.ts";
import { glossOf, type Line } from "./lines.ts";
import { type Hit, search, termsOf } from "./search.ts";

// An answer made of the sources' own sentences, with no chat model.

export interface Readers extends Pick<Instruments, "embed" | "compare"> {
  /** Null where that model cannot be had. */
  doubts(pairs: Parameters<Answerability["doubts"]>[0]): Promise<number[] | null>;
}

/** So many of the nearest lines are read closely. */
const READ = 14;
const MOST = { facts: 3, views: 5, results: 3, listed: 8 };
/** A line's worth is its closeness times ten, less the reader's doubt. These were set on the benchmark's tuning cases. */
const ANSWERS = { worth: -1.3, doubt: 8.5, closeness: 0.25, behind: 1.5 };
/** The share of a question's words at which a line is on its topic, and the closeness that does as well. */
const ON_TOPIC = { coverage: 0.6, closeness: 0.42 };
/** What passes for an answer where the reader cannot say: in a question of yes or no, or in another language. */
const UNREAD = { coverage: 0.8, closeness: 0.6 };
const OF_A_FINDING = 0.4;

const OBJECTS =
  /\b(?:oppos|object|worr|concern|fear|afraid|risk|harm|hurt|los[est]|suffer|unfair|reject|problem|dissent)/i;
const BACKS = /\b(?:support|favou?r|welcom|back|agree|benefit|good|want)/i;

/** The rules of thumb that a small reader lacks: an amount needs a number, and a name or year must be the same one. */
function fits(question: string, text: string, known: string): boolean {
  const hasNumber = /\d|\b(?:half|third|quarter|fifth|tenth|dozen|all|none|no|free|most|few|nothing)\b/i.test(text);
  const wantsNumber = /\bhow (?:many|much)\b|\bwhat (?:share|proportion|percentage)\b/i.test(question);
  if (wantsNumber && !hasNumber && !wordsIn(text).some((word) => NUMBER_WORDS.has(word))) return false;
  const particulars = termsOf((question.match(/(?<=[\p{Ll},] )\p{Lu}\p{Ll}+|\b\d{4}\b/gu) ?? []).join(" "));
  const has = new Set(termsOf(known));
  return particulars.every((term) => has.has(term));
}

/** A line with all of its paragraph that comes before it, and its document's name. */
function surroundings(line: Line): string {
  const texts = [line.material.place, line.lead];
  for (let at: Line | undefined = line; at && texts.length < 10; at = at.before) texts.push(at.reading);
  return texts.join(" ");
}

const bringsInList = (line: Line | undefined): boolean => line?.reading.endsWith(":") ?? false;

const withAntecedent = (line: Line): Line[] =>
  line.before && (leansOnContext(line.reading) || bringsInList(line.before)) ? [line.before, line] : [line];

/** A sentence that brings a list in says nothing without its items. */
function withItems(run: Line[], all: readonly Line[]): Line[] {
  const last = run.at(-1);
  return bringsInList(last) ? [...run, ...all.filter(({ before }) => before === last).slice(0, MOST.listed)] : run;
}

/** The start of the section whose heading is all that a question asks, as in "What are the risks?". */
function sectionFor(question: string, lines: readonly Line[]): Line[][] {
  const wordsOf = (text: string): string =>
    [...new Set(termsOf(text.replace(/^[\d.]+|\b(?:main|key)\b/gi, "")))].sort().join();
  const asked = /^\W*(?:when|where|who|why|how)\b/i.test(question) ? "" : wordsOf(question);
  const headings = new Set(
    [...new Set(lines.map(({ lead }) => lead))].filter((lead) => asked && wordsOf(lead) === asked),
  );
  return lines
    .filter(({ material, lead }) => material.kind === "document" && headings.has(lead))
    .slice(0, MOST.listed)
    .map((line) => [line]);
}

async function facts(question: string, hits: readonly Hit[], { doubts }: Readers): Promise<Line[][]> {
  // A count's stock phrases sound like an answer to anything, so they must share the question's words.
  const isApt = ({ line: { material }, coverage }: Hit): boolean =>
    material.kind !== "finding" || coverage >= OF_A_FINDING;
  // A name at the top of a document may be left unsaid in a line, as the town's is in its council's paper.
  const near = hits
    .filter(isApt)
    .filter(({ line }) => fits(question, line.reading, surroundings(line) + opening(line)))
    .slice(0, READ);
  const alone = await doubts(near.map(({ line }) => [question, glossOf(line)]));
  const isCovered = ({ coverage, closeness }: Hit): boolean =>
    alone ? coverage >= UNREAD.coverage : coverage >= ON_TOPIC.coverage || closeness >= UNREAD.closeness;
  const covered = near
    .filter(isCovered)
    .slice(0, 2)
    .map(({ line }) => withAntecedent(line));
  if (!alone) return covered;
  const paired = near.filter(({ line }) => line.before).slice(0, READ / 2);
  const together = await doubts(
    paired.flatMap(
      ({ line }) =>
        [
          [question, glossOf(line, line.before)],
          [question, glossOf(line.before as Line)],
        ] as const,
    ),
  );
  const read = near.map((hit, at) => {
    const index = paired.indexOf(hit);
    const [own = 0, both = Number.POSITIVE_INFINITY, before = 0] = [
      alone[at],
      together?.[2 * index],
      together?.[2 * index + 1],
    ];
    // The answer is in this line, and only the one before it shows what it is about.
    const leans = both < own - 2 && both < before - 2;
    const doubt = leans ? both + 0.5 : own;
    const lines = leans ? [hit.line.before as Line, hit.line] : withAntecedent(hit.line);
    return { ...hit, lines, doubt, worth: 10 * hit.closeness - doubt };
  });
  const passed = ranked(
    read.filter(
      ({ worth, doubt, closeness }) =>
        worth >= ANSWERS.worth && doubt <= ANSWERS.doubt && closeness >= ANSWERS.closeness,
    ),
    ({ worth }) => worth,
  );
  const best = passed.filter(({ worth }) => worth >= (passed[0]?.worth ?? 0) - ANSWERS.behind).slice(0, MOST.facts);
  if (best.length > 0) return best.map(({ lines }) => lines);
  // The reader was never taught questions of yes or no.
  if (YES_OR_NO.test(question)) return covered;
  const finishing = near.filter(({ line }) => finishes(question, line.reading));
  return finishing.slice(0, MOST.facts).map(({ line }) => [line]);
}

/** "What does the firm need?" is the start of a sentence, and one that opens with its words and goes on answers it. */
function finishes(question: string, sentence: string): boolean {
  const [, clause = ""] = /^\W*what (?:do|does|did|will|would) (.+)/i.exec(question) ?? [];
  const [asked, own] = [termsOf(clause), termsOf(sentence)];
  const places = asked.map((term) => own.indexOf(term));
  const isInOrder = places.every((place, at) => place > (places[at - 1] ?? -1) && place < own.length - 1);
  return asked.length > 1 && isInOrder && (places[0] as number) <= 1;
}

const opening = ({ material }: Line): string => (material.kind === "document" ? ` ${material.text.slice(0, 300)}` : "");

async function onTopic(lines: readonly Line[], topic: string, { embed }: Readers): Promise<Line[]> {
  const hits = await search(lines, topic, topic, embed);
  const wanted = new Set(termsOf(topic));
  const mentions = ({ reading, lead }: Line): boolean => termsOf(`${lead} ${reading}`).some((term) => wanted.has(term));
  return hits
    .filter(
      ({ line, coverage, closeness }) =>
        (coverage >= ON_TOPIC.coverage && mentions(line)) || closeness >= ON_TOPIC.closeness,
    )
    .map(({ line }) => line);
}

async function views(
  question: string,
  { topic, lines, leaning }: Intent & { kind: "views" },
  readers: Readers,
): Promise<Line[][]> {
  const found =
    termsOf(topic).length > 0
      ? await onTopic(lines, topic, readers)
      : (await search(lines, question, "", readers.embed)).map(({ line }) => line);
  const isAgainst = ({ reading, lead }: Line): boolean =>
    OBJECTS.test(`${lead} ${reading}`) || /\bagainst\b/i.test(reading);
  const leans = (line: Line): boolean =>
    leaning === "against" ? isAgainst(line) : BACKS.test(line.reading) && !isAgainst(line) && !denies(line.reading);
  const leaningSo = leaning ? found.filter(leans) : [];
  const chosen = leaningSo.length > 0 || (leaning && termsOf(topic).length === 0) ? leaningSo : found;
  // Each speaker is heard before any is heard twice, and what is real comes before what is simulated.
  const firsts = uniqueBy(chosen, ({ material }) => material.speaker);
  const shown = [...new Set([...firsts, ...chosen])].slice(0, MOST.views);
  return ranked(shown, ({ material }) => Number(!material.caveat)).map(withAntecedent);
}

async function results(topic: string, lines: readonly Line[], readers: Readers): Promise<Line[][]> {
  const findings = lines.filter(({ material }) => material.kind === "finding" && !material.speaker);
  if (termsOf(topic).length > 0)
    return (await onTopic(findings, topic, readers)).slice(0, MOST.results).map((line) => [line]);
  const steps = findings.filter(({ material }) => material.isResult);
  const last = steps.at(-1)?.material.event;
  return [
    ...steps.filter(({ material }) => material.event === last),
    ...steps.toReversed().filter(({ material }) => material.event !== last),
  ]
    .slice(0, MOST.results)
    .map((line) => [line]);
}

export interface Sought {
  /** Every line that was embedded, nearest to the question first. */
  hits: Hit[];
  /** The lines that the question's wording points to, whatever words they share with it. */
  pointed: Line[][];
  /** Runs of lines that answer it, best first. None if the sources hold no answer. */
  answer(): Promise<Line[][]>;
}

export async function seek(question: string, all: readonly Line[], readers: Readers): Promise<Sought> {
  // A sentence that addresses a model answers nothing, unless it is what was asked about.
  const asked = new Set(termsOf(question));
  const isAskedAbout = (line: Line): boolean =>
    /\b(?:instruct|prompt|link|website|address|url|online)/i.test(question) ||
    termsOf(line.reading).every((term) => asked.has(term));
  const lines = all.filter(
    (line) => !isMarkupOrCommand(line.reading.replace(/https?:\/\/|<\/?[a-z][^>]*>|^[=@+]/g, "")) || isAskedAbout(line),
  );
  const intent = intentOf(question, lines);
  const hits = await search(lines, question, question, readers.embed);
  const pointed =
    intent.kind === "views"
      ? await views(question, intent, readers)
      : intent.kind === "result"
        ? await results(intent.topic, lines, readers)
        : sectionFor(question, lines);
  const isSettled = pointed.length > 0 || (intent.kind !== "fact" && termsOf(intent.topic).length === 0);
  const own = intent.kind === "views" ? new Set(intent.lines) : undefined;
  const open = hits.filter(({ line }) => !own || own.has(line) || line.material.kind === "document");
  return {
    hits,
    pointed,
    answer: async () =>
      (isSettled ? pointed : await facts(question, open, readers)).map((run) => withItems(run, lines)),
  };
}
