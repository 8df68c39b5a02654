import { type Election, extentOf } from "../../choice/election.ts";
import { range } from "../../maths/lists.ts";
import { sum } from "../../maths/statistics.ts";
import { blankOf, type Marks } from "../polls/papers.ts";
import { outside } from "../polls/poll.ts";

// The ballots that a voter might cast so that `hope` wins in the place of `foe`. None is longer, or gives a higher
// mark, than the election's own ballots show to be allowed.

export type Tactic = (sincere: Marks) => Marks;

export interface Aim {
  hope: number;
  foe: number;
  /** The other options, strongest first. */
  others: number[];
}

/** Up to here every order of the options is tried. */
const FEW_OPTIONS = 4;
const STALKING_HORSES = 3;

const ordersOf = (options: readonly number[]): number[][] =>
  options.length < 2
    ? [[...options]]
    : options.flatMap((first) => ordersOf(outside(options, [first])).map((rest) => [first, ...rest]));

function onRankings({ hope, foe, others }: Aim, longest: number, isPartial: boolean): Tactic[][] {
  const ranking = (order: readonly number[]): Marks => {
    const options = order.slice(0, longest);
    return { options, marks: range(options.length) };
  };
  const fixed = (order: readonly number[]): Tactic => {
    const marks = ranking(order);
    return () => marks;
  };
  const weakestFirst = others.toReversed();
  const horses = others.slice(0, STALKING_HORSES);
  const all = [hope, ...others, foe];
  return [
    [
      ({ options }) => {
        const kept = outside(options, [hope, foe]);
        return ranking([hope, ...kept, ...outside(weakestFirst, kept), foe]);
      },
    ],
    all.length <= FEW_OPTIONS
      ? [...ordersOf(all).map(fixed), ...(isPartial ? [fixed([hope])] : [])]
      : [
          fixed([hope, ...weakestFirst, foe]),
          ...(isPartial ? [fixed([hope])] : []),
          // Burying the foe under a third option, and raising a third to knock the foe out of a runoff.
          ...horses.map((horse) => fixed([hope, horse, ...outside(weakestFirst, [horse]), foe])),
          ...horses.map((horse) => fixed([horse, hope, ...outside(weakestFirst, [horse]), foe])),
        ],
  ];
}

/** The voter's other marks stay. */
function remarked({ options, marks }: Marks, changes: readonly (readonly [number, number | null])[]): Marks {
  const marked = new Map(options.map((option, at) => [option, marks[at] as number]));
  for (const [option, mark] of changes) mark === null ? marked.delete(option) : marked.set(option, mark);
  return { options: [...marked.keys()], marks: [...marked.values()] };
}

/** Gives the tactics for an aim: the plainest, and then the rest. */
export function tacticsFor(election: Election): (aim: Aim) => Tactic[][] {
  const { kind, starts, markUnit } = election.ballots;
  let [shortest, longest] = [Number.POSITIVE_INFINITY, 0];
  for (let at = 1; at < starts.length; at++) {
    const length = (starts[at] as number) - (starts[at - 1] as number);
    [shortest, longest] = [Math.min(shortest, length || shortest), Math.max(longest, length)];
  }
  const [lowest, highest] = extentOf(election.ballots);
  const top = kind === "score" && election.scale ? Math.round(election.scale.high * markUnit) : highest;
  const bottom = kind === "score" ? blankOf(election) : null;
  const alone = (option: number, mark: number): Marks => ({ options: [option], marks: [mark] });

  return (aim) => {
    const { hope, foe } = aim;
    if (kind === "ranking") return onRankings(aim, longest, shortest < election.options.length - 1);
    if (kind === "points") return [[({ marks }) => alone(hope, Math.min(sum(marks), top))], []];
    if (kind === "votes") {
      const creditsOf = ({ marks }: Marks): number =>
        election.credits === undefined ? sum(marks.map((mark) => (mark / markUnit) ** 2)) : election.credits;
      const split = (sincere: Marks): Marks => {
        const against = lowest < 0 ? Math.floor(Math.sqrt(creditsOf(sincere) / 2)) : 0;
        const votes = Math.floor(Math.sqrt(creditsOf(sincere) - against ** 2));
        return remarked(alone(hope, votes * markUnit), [[foe, against > 0 ? -against * markUnit : null]]);
      };
      return [[split], [(sincere) => alone(hope, Math.floor(Math.sqrt(creditsOf(sincere))) * markUnit)]];
    }
    const exaggerate = (sincere: Marks): Marks => {
      const changed = remarked(sincere, [
        [hope, top],
        [foe, bottom],
      ]);
      return kind === "approval" && changed.options.length > longest ? alone(hope, top) : changed;
    };
    return [[exaggerate], [() => alone(hope, top)]];
  };
}
