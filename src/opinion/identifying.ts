import { BROAD } from "./identifying/broad.ts";
import { ENGLISH } from "./identifying/english.ts";
import { EUROPEAN } from "./identifying/european.ts";
import { AID, CONDITION } from "./identifying/phrases.ts";
import { type Rule, wording } from "./identifying/rule.ts";
import { sentencesOf } from "./sentences.ts";
import type { Span } from "./spans.ts";
import { answerKey, type Passage, type Written } from "./themes/shape.ts";

/** A passage that could identify its writer, or someone else. It is held back until the officer has seen it. */
export interface Flag extends Passage {
  /** `f1`, `f2` and so on. */
  id: string;
  /** Such as `job`, `years`, `age`, `health`, `family`, `place`, `name` or `organisation`; or `personal`. */
  reasons: string[];
  /** The telling words, as spans of the answer. They are masked if the officer so chooses. None if all may tell. */
  details: Span[];
}

const RULES = [...ENGLISH, ...BROAD, ...EUROPEAN];

/** In a sentence that says who someone is, any ailment is likely to be theirs. */
const AILMENT = wording(`${CONDITION}|${AID}`);

/** What follows these in a clause is supposed, or is put in someone else's mouth. */
const SUPPOSING =
  /(?:\b(?<!(?:ask|asked|know|wonder|sorry|see|sure) )(?:if|suppose|supposing|imagine|pretend|assume|assuming|hypothetically|let['’]?s say|let us say|whether|angenommen|wenn|falls|imaginons|supposons|supongamos|stel dat)|(?:^|, )say|(?:^|[,;] |\b(?:et|y|e|mais|pero|ma) )s[ie])\b[^,;:—–]{0,160}$|\b(?:suppose|imagine|hypothetically|let['’]?s say),[^;]{0,160}$|\b(?:says?|asks?|asking|types?|tells?|telling|writes?|like|as|example|instance)\b[^"“;]{0,30}["“][^"”]{0,200}$/iu;
const BUT = /\b(?:but|because|since|as) $/i;

function detailsIn(sentence: string): { reason: Rule["reason"]; span: Span }[] {
  const text = sentence.replaceAll("’", "'");
  const found = RULES.flatMap(({ reason, hint, pattern, accept }) => {
    if (!hint.test(text)) return [];
    return [...text.matchAll(pattern)].flatMap((match) => {
      const before = text.slice(0, match.index);
      if (reason !== "name" && SUPPOSING.test(before) && !BUT.test(before)) return [];
      if (accept && !accept(match)) return [];
      const [from, to] = match.indices?.groups?.it ?? [match.index, match.index + match[0].length];
      return [{ reason, span: [from, from + text.slice(from, to).trimEnd().length] as const }];
    });
  });
  if (found.length === 0) return found;
  const ailments = Array.from(text.matchAll(AILMENT), ({ index, 0: words }): Span => [index, index + words.length]);
  return [...found, ...ailments.map((span) => ({ reason: "health" as const, span }))];
}

/** In order, with those that overlap or all but touch made one. */
function merged(spans: readonly Span[]): Span[] {
  const joined: [number, number][] = [];
  for (const [from, to] of spans.toSorted((a, b) => a[0] - b[0])) {
    const last = joined.at(-1);
    if (last && from <= last[1] + 1) last[1] = Math.max(last[1], to);
    else joined.push([from, to]);
  }
  return joined;
}

/**
 * The sentences that say who their writer or another person is: those that a rule finds by their wording, and those
 * that `personalIn` gave. Some are missed.
 */
export function flagsIn(answers: readonly Written[], personal: readonly Passage[] = []): Flag[] {
  const alike = new Set(personal.map((passage) => `${passage.span[0]} ${answerKey(passage)}`));
  // A campaign's sentences come many times over.
  const known = new Map<string, ReturnType<typeof detailsIn>>();
  const flags = answers.flatMap(({ response, question, text }) =>
    sentencesOf(text).flatMap(({ text: sentence, from }) => {
      const found = known.get(sentence) ?? detailsIn(sentence);
      known.set(sentence, found);
      if (found.length === 0 && !alike.has(`${from} ${answerKey({ response, question })}`)) return [];
      const details = merged(found.map(({ span }) => [from + span[0], from + span[1]]));
      const reasons = found.length > 0 ? [...new Set(found.map(({ reason }) => reason))] : ["personal"];
      return [{ response, question, span: [from, from + sentence.length] as const, reasons, details }];
    }),
  );
  return flags.map((flag, at) => ({ id: `f${at + 1}`, ...flag }));
}

/** The text with `[…]` in place of each span. */
export function masked(text: string, spans: readonly Span[]): string {
  let [shown, at] = ["", 0];
  for (const [from, to] of merged(spans.filter(([from, to]) => to > Math.max(from, 0) && from < text.length))) {
    shown += `${text.slice(at, Math.max(from, 0))}[…]`;
    at = to;
  }
  return shown + text.slice(at);
}
