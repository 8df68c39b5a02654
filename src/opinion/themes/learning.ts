import { groupBy, range, ranked } from "../../maths/lists.ts";
import { mean, rounded } from "../../maths/statistics.ts";
import { dot, unit, type Vector } from "../../maths/vectors.ts";
import { bestOf, chanceOf, codesFrom, FAINT, oddsOf, spanAround, together } from "./codes.ts";
import { match, type Wanted } from "./matching.ts";
import { breathe, type Embed, type Pool, poolOf, Sentences, type Use } from "./pool.ts";
import { type AnswerId, answerKey, type Code, isCoded, type Lesson, type Theme, type Written } from "./shape.ts";
import { addScaled } from "./space.ts";
import { stancesOf } from "./stance.ts";

export interface Relearning {
  answers: readonly Written[];
  questions: readonly { id: string; text: string; isReported?: boolean }[];
  /** As they stand after the changes. A new theme has no codes, and a split one is gone, though its codes are not. */
  themes: readonly Theme[];
  codes: readonly Code[];
  /** All so far. */
  lessons: readonly Lesson[];
  touched: readonly string[];
  /** For each theme that has a new description, the name and description by which it was coded. */
  described?: ReadonlyMap<string, Wanted>;
  /** `answers` carried the theme, and each gets at least one of its parts. */
  splits: readonly { from: string; into: readonly string[]; answers: readonly AnswerId[] }[];
}

/** How far lessons may turn a theme towards some remarks, and move it for all: the variances of their priors. */
const PLAY = { direction: 7, shift: 0.3 };
/** Log odds for each unit of a remark's cosine with the theme's typical one. */
const SLOPE = 10;
/** The most log odds for an answer that had no code, which it gets from this cosine up. */
const ABSENT = { odds: -2, cosine: 0.35 };
/** The first coding would sooner give a theme wrongly than miss it, so lessons are weighed alike. */
const MISSED = 2;
const SWEEPS = 10;
/** Within so many log odds, a sentence is as near to one part of a split theme as to another. */
const LEVEL = 0.15;

/** A chat model's word moves this much as far as the embedder's. */
const FIRMNESS = 0.5;

const firstOf = ({ first, chance }: Code): number => first ?? chance;

/** The codes of themes that have none yet, from their names. */
async function startsFor(pool: Pool, { themes, codes, touched, splits }: Relearning): Promise<Code[]> {
  const { sentences } = pool;
  const known = new Set(codes.map(({ theme }) => theme));
  const parts = new Set(splits.flatMap(({ into }) => into));
  const fresh = themes.filter(
    ({ id, origin }) => touched.includes(id) && !known.has(id) && (origin === "added" || parts.has(id)),
  );
  if (fresh.length === 0) return [];
  const matched = await match(pool, [...fresh, ...themes.filter((theme) => !fresh.includes(theme))]);
  const odds = new Map(fresh.map(({ id }, at) => [id, matched[at] as Float32Array]));
  const starts = fresh.flatMap((theme) =>
    parts.has(theme.id) ? [] : codesFrom(sentences, theme, odds.get(theme.id) ?? []),
  );
  for (const { from, into, answers } of splits) {
    const old = new Map(codes.filter(({ theme }) => theme === from).map((code) => [answerKey(code), code]));
    for (const id of answers) {
      const answer = sentences.placeOf(id);
      if (answer === undefined) continue;
      const [uses, before] = [sentences.uses[answer] ?? [], old.get(answerKey(id))];
      const shares = into.flatMap((theme) => {
        const own = odds.get(theme);
        // The parts have their subject in common, so a sentence goes only to the nearest.
        const oddsFor = ({ remark }: Use): number => {
          const mine = own?.[remark] as number;
          const lead = Math.max(...into.map((part) => odds.get(part)?.[remark] ?? mine)) - mine;
          return lead > LEVEL ? Math.min(mine, -1 - lead) : mine;
        };
        return own ? [{ theme, chance: together(uses.map(oddsFor)), best: bestOf(sentences, uses, oddsFor) }] : [];
      });
      const order = ranked(shares, ({ chance }) => chance);
      const all = order.reduce((total, { chance }) => total + chance, 1e-9);
      for (const [rank, { theme, chance: own, best }] of order.entries()) {
        const chance = rounded(rank === 0 ? Math.max(own, own / all, 0.5) : Math.max(own, Math.min(own / all, 0.49)));
        const span = best ? spanAround(sentences, best) : ([0, sentences.answerOf({ answer }).text.length] as const);
        if (chance >= FAINT)
          starts.push({ ...sentences.passageOf({ answer, span }), theme, chance, stance: before?.stance ?? "unclear" });
      }
    }
  }
  return starts;
}

/**
 * The codes, with those of each newly described theme matched afresh. An answer moves by as much as the new words fit
 * it better or worse than the old, so mending a typo does not undo a merge or a chat model's reading.
 */
async function rematched(pool: Pool, codes: Code[], { themes, described }: Relearning): Promise<Code[]> {
  if (!described?.size) return codes;
  const { sentences } = pool;
  const formerly = themes.map((theme) => ({ ...theme, ...described.get(theme.id) }));
  const [then, now] = [await match(pool, formerly), await match(pool, themes)];
  const fresh = themes.flatMap((theme, at) => {
    if (!described.has(theme.id)) return [];
    const known = new Map(codes.flatMap((code) => (code.theme === theme.id ? [[sentences.placeOf(code), code]] : [])));
    return sentences.uses.flatMap((uses, answer): Code[] => {
      const oddsFor = ({ remark }: Use): number => now[at]?.[remark] as number;
      const best =
        theme.questions.includes(sentences.answerOf({ answer }).question) && bestOf(sentences, uses, oddsFor);
      if (!best) return [];
      const [before, was] = [known.get(answer), together(uses.map(({ remark }) => then[at]?.[remark] as number))];
      const start = (before && firstOf(before)) || Math.min(was, FAINT);
      const chance = rounded(chanceOf(oddsOf(start) + oddsOf(together(uses.map(oddsFor))) - oddsOf(was)));
      if (chance < FAINT) return [];
      const passage = sentences.passageOf({ answer, span: spanAround(sentences, best) });
      if (!before || (!isCoded(before) && `${before.span}` !== `${passage.span}`))
        return [{ ...passage, theme: theme.id, chance, stance: "unclear" }];
      const { first: _, ...rest } = before;
      return [{ ...rest, chance }];
    });
  });
  return [...codes.filter(({ theme }) => !described.has(theme)), ...fresh];
}

/**
 * One theme's codes after its lessons. The first coding is the prior, and the lessons fit a correction to it: a
 * logistic regression on the sentences' vectors, in which an answer goes by its likeliest sentence.
 */
function taught(pool: Pool, theme: Theme, name: Vector, codes: readonly Code[], lessons: readonly Lesson[]): Code[] {
  const { sentences, apart: space } = pool;
  const known = new Map(codes.map((code) => [sentences.placeOf(code), code]));
  const told = new Map(lessons.map((lesson) => [sentences.placeOf(lesson), lesson.has]));
  const isRead = mean(codes.map(({ judged }) => Number(judged === true))) > 0.8;
  const core = codes.filter((code) => firstOf(code) >= 0.5).flatMap((code) => sentences.within(code));
  const typical = unit(space.total(new Set(core.map(({ remark }) => remark))));
  addScaled(typical, space.directionOf(name), 0.5);
  const [nearness, cosines] = [space.toward(unit(typical)), new Float32Array(space.vectors.length).fill(Number.NaN)];
  const cosineOf = ({ remark }: Use): number => {
    if (Number.isNaN(cosines[remark])) cosines[remark] = nearness(remark);
    return cosines[remark] as number;
  };
  /** The log odds of each of an answer's sentences, before any lesson. The highest is the answer's own. */
  const priorsOf = (answer: number): number[] => {
    const code = known.get(answer);
    const own = (sentences.uses[answer] ?? []).map(
      (use) => SLOPE * (sentences.hasSubstance(use.remark) ? cosineOf(use) : -1),
    );
    const top = Math.max(...own);
    const absent = ABSENT.odds + Math.min(0, top - SLOPE * ABSENT.cosine) - (isRead ? 1 : 0);
    const level = code && firstOf(code) > 0 ? oddsOf(firstOf(code)) : absent;
    return own.map((one) => level + one - top);
  };
  const giveOf = (answer: number): number => (isRead || known.get(answer)?.judged ? FIRMNESS : 1);

  const cases = [...told].flatMap(([answer, has]) => {
    const uses = sentences.uses[answer ?? -1] ?? [];
    if (answer === undefined || uses.length === 0) return [];
    const directions = uses.map(({ remark }) => space.total([remark]));
    return [{ has, directions, priors: priorsOf(answer), give: giveOf(answer), pull: 0, at: 0 }];
  });
  const direction = new Float32Array(name.length);
  let shift = 0;
  // Coordinate ascent on the dual, in which each lesson pulls by as much as it is still got wrong.
  for (const sweep of range(SWEEPS)) {
    for (const one of cases) {
      const move = (by: number): void => {
        addScaled(direction, one.directions[one.at] as Vector, PLAY.direction * one.give * by);
        shift += PLAY.shift * one.give * by;
      };
      if (sweep > 0) move(-one.pull);
      const odds = one.priors.map(
        (prior, at) => prior + one.give * (shift + dot(direction, one.directions[at] as Vector)),
      );
      const top = Math.max(...odds);
      one.at = odds.indexOf(top);
      const reach = (PLAY.direction + PLAY.shift) * one.give ** 2;
      const weight = one.has ? MISSED : 1;
      let [low, high] = [-1, weight];
      for (let halving = 0; halving < 16; halving++) {
        one.pull = (low + high) / 2;
        if (weight * (Number(one.has) - chanceOf(top + reach * one.pull)) > one.pull) low = one.pull;
        else high = one.pull;
      }
      move(one.pull);
    }
  }

  const correction = space.toward(direction);
  return sentences.uses.flatMap((uses, answer): Code[] => {
    const [before, has, { question, text }] = [known.get(answer), told.get(answer), sentences.answerOf({ answer })];
    if (!theme.questions.includes(question) && !before) return [];
    const [priors, give] = [priorsOf(answer), giveOf(answer)];
    const odds = uses.map(({ remark }, at) => (priors[at] as number) + give * (shift + correction(remark)));
    const first = before ? firstOf(before) : 0;
    const chance =
      has === undefined ? rounded(uses.length > 0 ? chanceOf(Math.max(...odds)) : first) : has ? 0.99 : 0.01;
    if (chance < FAINT && first === 0) return [];
    if (before) {
      const { first: _, ...rest } = before;
      return [{ ...rest, chance, ...(chance !== first && { first }) }];
    }
    const best = bestOf(sentences, uses, (use) => odds[uses.indexOf(use)] as number);
    const span = best ? spanAround(sentences, best) : ([0, text.length] as const);
    return [{ ...sentences.passageOf({ answer, span }), theme: theme.id, chance, first, stance: "unclear" }];
  });
}

/** All the codes of the themes that were `touched`, after the officer's corrections. The same input gives the same codes. */
export async function relearn(input: Relearning, embed: Embed): Promise<Code[]> {
  const themes = input.themes.filter(({ id }) => input.touched.includes(id));
  if (themes.length === 0 || input.answers.length === 0) return [];
  const pool = await poolOf(new Sentences(input.answers), embed);
  const standing = input.codes.filter((code) => pool.sentences.placeOf(code) !== undefined);
  const starts = await startsFor(pool, input);
  const started = new Set(starts.map(({ theme }) => theme));
  const described = new Map([...(input.described ?? [])].filter(([id]) => !started.has(id)));
  const priors = await rematched(pool, standing, { ...input, described });
  const codes = groupBy([...priors, ...starts], ({ theme }) => theme);
  const lessons = groupBy(input.lessons, ({ theme }) => theme);
  const names = await embed(themes.map(({ name }) => name));
  const all: Code[][] = [];
  for (const [at, theme] of themes.entries()) {
    const [own = [], its] = [codes.get(theme.id), lessons.get(theme.id)];
    all.push(its ? taught(pool, theme, names[at] as Vector, own, its) : own);
    await breathe();
  }

  const keyOf = (code: Code): string => `${code.theme} ${code.span} ${answerKey(code)}`;
  const old = new Set(standing.map(keyOf));
  const unread = all.flat().filter((code) => !old.has(keyOf(code)) && code.stance === "unclear");
  const questions = new Map(input.questions.map(({ id, text, isReported }) => [id, isReported ? null : text]));
  const [stances, known] = [await stancesOf(pool, unread, { questions }), groupBy(standing, answerKey)];
  for (const [at, code] of unread.entries()) {
    // The first reading had more to go on, so it holds for the same passage, and for an answer that is all on one side.
    const others = known.get(answerKey(code)) ?? [];
    const same = others.find(({ span }) => `${span}` === `${code.span}`);
    const agreed = others.every(({ stance }) => stance === others[0]?.stance) ? others[0] : undefined;
    code.stance = (same ?? agreed)?.stance ?? stances[at] ?? "unclear";
  }
  return all.flat();
}
