// Where a text that nobody has voted on would lie, going by the statements that resemble it.

import { range, ranked } from "../../maths/lists.ts";
import { mean, sum } from "../../maths/statistics.ts";
import type { LeaningInstruments } from "../leaning.ts";
import { type Conversation, isInPlay, type Statement } from "../votes/conversation.ts";
import { type Echo, echoesOf } from "./echo.ts";
import { evidenceFor, factorOf, type Triangle, weightsFor } from "./gaussian.ts";
import { kinshipOf, type Meaning, meaningsOf } from "./meaning.ts";
import { below } from "./normal.ts";
import { type Draw, productOf } from "./sampler.ts";
import { blend, noiseOf, type Usual, usualOf } from "./usual.ts";

interface Placed {
  /** The chance that a person agrees, going by the text's place alone. `shift` is added to the probit. */
  chance(person: number, shift: number): number;
  echo: (Echo & { statement: number }) | null;
}

export type Placer = (texts: readonly string[], authors: readonly (number | null)[]) => Promise<Placed[]>;

/** The time is cubic in the statements, so the regression uses those with the most votes. */
const MOST_FITTED = 1200;
const MOST_TUNED = 300;
/** The shares of the statements' variance that their meaning may account for. */
const SHARES = [0.1, 0.25, 0.4, 0.55, 0.7, 0.85];
/** How far a text moves towards its author, for each unit of covariance. Set once on Pol.is conversations. */
const AUTHOR_PULL = 0.3;

/** `panel` is a sample of the people, in whose eyes statements are compared. */
export async function placerFor(
  { statements, votes }: Conversation,
  draws: readonly Draw[],
  panel: readonly number[],
  instruments: LeaningInstruments | null,
): Promise<Placer> {
  const counts = statements.map(() => 0);
  for (const [at, statement] of votes.statements.entries())
    if (votes.values[at] !== 0) counts[statement] = (counts[statement] as number) + 1;
  const voted = ranked(range(statements.length), (at) => counts[at] as number).filter((at) => counts[at]);
  const worded = voted.filter((at) => statements[at]?.text);
  const { known, read } = await meaningsOf(
    worded.map((at) => (statements[at] as Statement).text),
    instruments,
  );
  const fitted = worded
    .map((statement, row) => ({ statement, meaning: known[row] as Meaning }))
    .filter(({ statement }) => isInPlay(statements[statement] as Statement))
    .slice(0, MOST_FITTED);
  const rows = fitted.map(({ statement }) => statement);
  const kernel = fitted.map(({ meaning }, i) =>
    new Float64Array(i + 1).map((_, j) => kinshipOf(meaning, fitted[j]?.meaning as Meaning)),
  );
  const noises = rows.map((statement) => noiseOf(counts[statement] as number));
  const usual = usualOf(draws, rows.length > 0 ? rows : voted, counts);
  const share = shareOf(kernel, noises, rows, draws, panel);
  const factor = factorOf(kernel, share, noises);
  const crowds = draws.map(({ people }) =>
    blend(
      people,
      panel,
      panel.map(() => 1 / panel.length),
    ),
  );

  function place(meaning: Meaning, author: number | null): Placed["chance"] {
    const { weights, explained } = weightsFor(
      factor,
      fitted.map((other) => share * kinshipOf(meaning, other.meaning)),
    );
    const unexplained = Math.max(1 - share, 1 - explained);
    const rest = 1 - weights.reduce((total, weight) => total + weight, 0);
    const places = draws.map(({ people, statements: theirs }, draw) => {
      const { centre, covariance } = usual.byDraw[draw] as Usual;
      const found = blend(theirs, rows, weights).map((value, k) => value + rest * (centre[k] as number));
      if (author === null) return found;
      // People write what they agree with, so the text leans the way in which its author differs from the crowd.
      const apart = blend(people, [author], [1]).map((value, k) => value - (crowds[draw]?.[k] as number));
      return found.map((value, k) => value + AUTHOR_PULL * unexplained * productOf(covariance, k, apart, 0));
    });
    return (person, shift) => {
      const scale = 1 / Math.sqrt(1 + unexplained * usual.spreadFor(person));
      let total = 0;
      for (const [draw, { people }] of draws.entries())
        total += below(scale * (productOf(people, person, places[draw] as Float32Array, 0) + shift));
      return total / draws.length;
    };
  }

  return async (texts, authors) => {
    const meanings = await read(texts);
    const echoes = await echoesOf(meanings, known, instruments);
    return meanings.map((meaning, at) => {
      const echo = echoes[at];
      return {
        chance: place(meaning, authors[at] ?? null),
        echo: echo ? { ...echo, statement: worded[echo.row] as number } : null,
      };
    });
  };
}

/** The posterior mean of the share that meaning accounts for, from the panel's probits on the statements. */
function shareOf(
  kernel: Triangle,
  noises: readonly number[],
  rows: readonly number[],
  draws: readonly Draw[],
  panel: readonly number[],
): number {
  const tuned = rows.slice(0, MOST_TUNED);
  const series = panel.slice(0, 40).map((person) => {
    const scores = tuned.map((row) =>
      mean(draws.map(({ people, statements }) => productOf(people, person, statements, row))),
    );
    const middle = mean(scores);
    return scores.map((score) => score - middle);
  });
  const evidence = SHARES.map((share) => evidenceFor(factorOf(kernel.slice(0, MOST_TUNED), share, noises), series));
  const weights = evidence.map((each) => Math.exp(each - Math.max(...evidence)));
  return sum(SHARES.map((share, at) => share * (weights[at] as number))) / sum(weights);
}
