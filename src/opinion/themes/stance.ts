import { groupBy, range, ranked } from "../../maths/lists.ts";
import { mean, sum } from "../../maths/statistics.ts";
import { centroid, dot, minus, unit, type Vector } from "../../maths/vectors.ts";
import { proposes, rejectsOutright, reportsOthers } from "../cues.ts";
import type { LeaningInstruments } from "../leaning.ts";
import { isYesOrNo, motionOf, verdictIn } from "../motion.ts";
import { AGAINST, IN_FAVOUR } from "./examples.ts";
import type { Pool, Use } from "./pool.ts";
import type { Passage, Stance } from "./shape.ts";
import { addScaled, centreOf, Space } from "./space.ts";
import { asksForIdeas, declaredIn, toneOf, undoes } from "./tone.ts";

// A lean is above 0 for and below it against. From 1 either way it is plain enough to report.

/** The entailment model reads so many sentences under a question. Its verdicts teach the embeddings the rest. */
export const MOST_ARGUED = 400;
/** The log of the product of the two chances of contradiction, at which a sentence is on neither side. */
const EVEN = -5.8;
/** How far the rest of an answer, and a side that the writer declared or ticked, count towards a passage. */
const WEIGHTS = { answer: 0.6, side: 2.5 };
/** From these leans against its writer's side, a passage is mixed, and is on the other side. */
const CONTRARY = { mixed: 1, plain: 2 };

export interface Asked {
  /** By the question's id: what it asks, or null if no stance can be taken on it. */
  questions: ReadonlyMap<string, string | null>;
  /** For each closed question that has sides: by response, 1, -1, or 0 for neither. */
  ticks?: readonly ReadonlyMap<string, number>[];
  compare?: LeaningInstruments["compare"];
}

const clipped = (lean: number, most: number): number => Math.max(-most, Math.min(most, lean));

/** How each remark bears on a motion, or null if there is no entailment model. */
async function arguing(
  { sentences, vectors, background }: Pool,
  motion: string,
  remarks: readonly number[],
  compare: LeaningInstruments["compare"],
): Promise<((remark: number) => number) | null> {
  const count = Math.min(MOST_ARGUED, remarks.length);
  const read = range(count).map((at) => remarks[Math.floor((at * remarks.length) / count)] as number);
  const texts = read.map((remark) => sentences.textOf(remark));
  const verdicts = await compare(texts.flatMap((text) => [[motion, text] as const, [text, motion] as const]));
  if (!verdicts) return null;
  const doubtAt = (at: number): number => Math.log((verdicts[at]?.contradicts ?? 0) + 1e-4);
  const known = new Map(
    read.map((remark, at) => [remark, clipped(0.8 * (EVEN - doubtAt(2 * at) - doubtAt(2 * at + 1)), 3)]),
  );
  const space = new Space(
    vectors,
    centreOf(
      read.map((remark) => vectors[remark] as Vector),
      background,
    ),
  );
  const [direction, usual] = [new Float32Array(background.length), mean([...known.values()])];
  const cases = Array.from(known, ([remark, lean]) => ({ own: space.total([remark]), lean: lean - usual }));
  for (const rate of [0.3, 0.2, 0.1, 0.05])
    for (const { own, lean } of cases) addScaled(direction, own, rate * (lean - dot(direction, own)));
  const learnt = space.toward(direction);
  return (remark) => known.get(remark) ?? usual + learnt(remark);
}

/** The side that an answer gives as a whole: an opening yes or no, or else the first that it declares. */
function sideOf(texts: readonly string[], question: string): number {
  const own = texts.filter((text) => !reportsOthers(text));
  const sides = own.slice(0, 2).map((text) => {
    const { backs, fights } = declaredIn(text);
    return Number(backs) - Number(fights || rejectsOutright(text));
  });
  // An opening verdict is the answer to the very question, and nothing outweighs it.
  return (isYesOrNo(question) && 3 * verdictIn(own[0] ?? "")) || (sides.find(Boolean) ?? 0);
}

/** The closed question whose sides go with what the same people wrote, if any does by more than chance. */
function tellingOf(
  ticks: Asked["ticks"] = [],
  leans: ReadonlyMap<string, number>,
): ReadonlyMap<string, number> | undefined {
  const fits = ticks.map((sides) => {
    const pairs = [...leans].flatMap(([response, lean]) =>
      sides.has(response) ? [[sides.get(response), lean] as [number, number]] : [],
    );
    const [x, y] = [0, 1].map((at) => {
      const values = Float32Array.from(pairs, (pair) => pair[at] as number);
      const usual = mean([...values]);
      return unit(values.map((value) => value - usual));
    });
    return { sides, fit: dot(x as Vector, y as Vector), least: Math.max(0.25, 2 / Math.sqrt(pairs.length)) };
  });
  return ranked(
    fits.filter(({ fit, least }) => fit >= least),
    ({ fit }) => fit,
  )[0]?.sides;
}

async function readerOf(
  pool: Pool,
  passages: readonly Passage[],
  question: string,
  { ticks, compare }: Asked,
): Promise<(passage: Passage) => Stance> {
  const { sentences, vectors, embed } = pool;
  const axis = unit(minus(centroid(await embed(IN_FAVOUR)), centroid(await embed(AGAINST))));
  const motion = motionOf(question);
  const quoted = [...new Set(passages.flatMap((one) => sentences.within(one)).map(({ remark }) => remark))];
  const argued = motion && compare ? await arguing(pool, motion, quoted, compare) : null;
  const isMute = isYesOrNo(question) ? undoes(question) : asksForIdeas(question);
  const leans = new Map<number, number>();
  const leanOf = ({ remark }: Use): number => {
    if (!leans.has(remark)) {
      const text = sentences.textOf(remark);
      // What should or should not be done is a request, whatever its mood.
      const tone =
        isMute || proposes(text) ? 0 : clipped(10 * dot(vectors[remark] as Vector, axis), 2) + 0.7 * toneOf(text);
      leans.set(remark, argued ? argued(remark) + tone / 3 : tone);
    }
    return leans.get(remark) as number;
  };
  const wholes = new Map(
    Array.from(
      groupBy(passages, ({ response }) => response),
      ([response, [first]]) => {
        const uses = sentences.uses[sentences.placeOf(first as Passage) ?? -1] ?? [];
        const side = sideOf(
          uses.map(({ remark }) => sentences.textOf(remark)),
          question,
        );
        return [response, { side, lean: sum(uses.map(leanOf)) / Math.sqrt(uses.length || 1) }];
      },
    ),
  );
  const ticked = tellingOf(
    ticks,
    new Map(Array.from(wholes, ([id, { side, lean }]) => [id, WEIGHTS.side * side + lean])),
  );
  return (passage) => {
    const [uses, { side = 0, lean: whole = 0 } = {}] = [sentences.within(passage), wholes.get(passage.response)];
    const text = sentences.answerOf({ answer: sentences.placeOf(passage) as number }).text.slice(...passage.span);
    const { backs, fights } = declaredIn(text);
    if (backs && fights) return "mixed";
    const [own, tick] = [uses.length > 0 ? mean(uses.map(leanOf)) : 0, ticked?.get(passage.response)];
    const held = side || tick || 0;
    // Under a yes-or-no question, what is liked may be the very thing that it would change.
    if ((backs || fights) && !reportsOthers(text) && !isYesOrNo(question)) return backs ? "supports" : "opposes";
    if (Math.abs(held) === 1) {
      const contrary = -held * own;
      if (contrary > -0.5 && /\b(?:but|though|although|however)\b/i.test(text)) return "mixed";
      if (contrary >= CONTRARY.plain && !isYesOrNo(question)) return own > 0 ? "supports" : "opposes";
      if (contrary >= CONTRARY.mixed) return "mixed";
    }
    const lean = clipped(own + WEIGHTS.answer * whole, held === 0 ? 9 : 1.5) + WEIGHTS.side * held;
    // Someone who ticked neither side is given one only for plain words.
    const bar = tick === 0 && held === 0 ? 3 : 1;
    return lean >= bar ? "supports" : lean <= -bar ? "opposes" : "unclear";
  };
}

/** The stance of each passage, from its own words, the rest of its answer, and what its writer ticked. */
export async function stancesOf(pool: Pool, passages: readonly Passage[], asked: Asked): Promise<Stance[]> {
  const readers = new Map<string, (passage: Passage) => Stance>();
  for (const [id, own] of groupBy(passages, ({ question }) => question)) {
    const question = asked.questions.get(id);
    if (question) readers.set(id, await readerOf(pool, own, question, asked));
  }
  return passages.map((passage) => readers.get(passage.question)?.(passage) ?? "unclear");
}
