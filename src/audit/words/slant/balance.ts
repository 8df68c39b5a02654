import { range, ranked } from "../../../maths/lists.ts";
import type { Random } from "../../../maths/random.ts";
import { mean, sum } from "../../../maths/statistics.ts";
import type { Camp } from "../../../report/proceedings/camps.ts";
import { amongMany, DRAWS, LEVEL } from "../chance.ts";
import type { Credit, Ledger } from "./credit.ts";

/** One camp's part in some sentences. */
export interface Part {
  camp: Camp;
  /** Of the people, and of the words. */
  due: number;
  carried: number;
  /** What 9 in 10 texts of this length would carry, if their sentences were drawn by lot. */
  usual: [number, number];
  /** 1 if it is as though this camp alone had written them, and -1 as though it had written none. */
  lean: number;
  /** Of leaning so far that way, allowing for the number of camps. */
  chance: number;
}

export interface Balance {
  parts: Part[];
  /** The most striking of them. */
  worst: Part;
  /** `too-short` if it leans far toward a camp or passes over a large one, as a text so short could by chance. */
  finding: "slanted" | "even" | "too-short";
}

/** A draft that gives one of two equal sides three sentences in four leans by 0.5. */
const LEAST_LEAN = 0.6;
/** A text that leans far against a camp with this share of the people is never cleared. */
const LARGE = 0.25;
const MOST_SENTENCES = 200;
/** Under this, a camp's own sentences are credited much as anyone's are, and a lean cannot be measured. */
const LEAST_SPAN = 0.03;

/** For each camp, its part in each of many texts of `length` sentences, in rising order. */
function byLot({ lots }: Ledger, dues: readonly number[], length: number, random: Random): Float64Array[] {
  const parts = dues.map(() => new Float64Array(DRAWS));
  const weights = dues.map((due, at) => (lots[at]?.length ? due : 0));
  const bounds = weights.map((_, at) => sum(weights.slice(0, at + 1)) / sum(weights));
  const size = Math.min(length, MOST_SENTENCES);
  for (let draw = 0; draw < DRAWS * size; draw++) {
    const lot = random();
    const own = lots[bounds.findIndex((bound) => lot < bound)] ?? [];
    const credit = own[Math.floor(random() * own.length)];
    for (const [at, part] of parts.entries())
      part[draw % DRAWS] = (part[draw % DRAWS] as number) + (credit?.[at] ?? 0) / size;
  }
  return parts.map((part) => part.sort());
}

const shareOf = (draws: Float64Array, test: (part: number) => boolean): number =>
  (1 + draws.filter(test).length) / (DRAWS + 1);

/**
 * Each draft is a fresh chance to take in another side, so a sentence that is repeated counts again toward favour.
 * Any short text leaves some small camp out, so toward neglect only the `distinct` sentences count.
 */
export function balanceOf(
  ledger: Ledger,
  credits: readonly Credit[],
  distinct: number,
  random: Random,
): Balance | undefined {
  const { camps, lots } = ledger;
  if (credits.length === 0 || lots.filter(({ length }) => length > 0).length < 2) return undefined;
  const sizes = camps.map(({ members }) => members.length);
  const dues = sizes.map((size) => size / sum(sizes));
  const whole = byLot(ledger, dues, credits.length, random);
  const short = camps.length > 2 && distinct < credits.length ? byLot(ledger, dues, distinct, random) : whole;
  // Of two camps, one's loss is the other's gain.
  const tests = camps.length === 2 ? 2 : 2 * camps.length;
  const parts = camps.map((camp, at): Part => {
    const meanOf = (some: readonly Credit[] = []): number => mean(some.map((credit) => credit[at] as number));
    const [due, carried, draws] = [dues[at] as number, meanOf(credits), whole[at] as Float64Array];
    const others = range(camps.length).filter((other) => other !== at && lots[other]?.length);
    const none =
      sum(others.map((other) => meanOf(lots[other]) * (dues[other] as number))) /
      sum(others.map((other) => dues[other] as number));
    const isOver = carried >= due;
    const span = isOver ? meanOf(lots[at]) - due : due - none;
    const chance = isOver
      ? shareOf(draws, (part) => part >= carried - 1e-9)
      : shareOf(short[at] as Float64Array, (part) => part <= carried + 1e-9);
    return {
      camp,
      due,
      carried,
      usual: [draws[0.05 * DRAWS] as number, draws[0.95 * DRAWS] as number],
      lean: span < LEAST_SPAN ? 0 : Math.max(-1, Math.min(1, (carried - due) / span)),
      chance: amongMany(chance, tests),
    };
  });
  const isFar = ({ lean }: Part): boolean => Math.abs(lean) >= LEAST_LEAN;
  const isSlanted = (part: Part): boolean => isFar(part) && part.chance < LEVEL;
  const worst = ranked(
    parts,
    (part) => 4 * Number(isSlanted(part)) + (part.lean > 0 ? 1 + part.lean : -part.lean),
  )[0] as Part;
  // Where even one camp's words alone could be chance, only a nearly even text is cleared.
  const isBlind = amongMany(worst.due ** credits.length, tests) >= LEVEL;
  const isTooShort = worst.lean >= (isBlind ? LEAST_LEAN / 2 : LEAST_LEAN);
  if (isSlanted(worst) || isTooShort) return { parts, worst, finding: isSlanted(worst) ? "slanted" : "too-short" };
  const [passedOver] = ranked(
    parts.filter(({ due, lean }) => due >= LARGE && lean <= -LEAST_LEAN),
    ({ due }) => due,
  );
  return passedOver ? { parts, worst: passedOver, finding: "too-short" } : { parts, worst, finding: "even" };
}
