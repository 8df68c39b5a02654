import { figure } from "../../choice/figures.ts";
import { ranked } from "../../maths/lists.ts";
import { median, rounded, sum } from "../../maths/statistics.ts";
import { type Tally, tallyOf } from "../../opinion/map/counts.ts";
import type { Conversation } from "../../opinion/votes/conversation.ts";
import { count, list, percent } from "../../report/phrases.ts";
import { type Found, lacking } from "../examiner.ts";
import { removalOf } from "./removal.ts";
import { MINUTE, type Rush, rushesIn, SECOND, type Sitting, sittingsIn } from "./sittings.ts";

// Real conversations come in bursts: a talk or a broadcast brings a hundred people in five minutes. So numbers alone
// raise no flag. An audience straggles in, reads before it votes and disagrees with itself, and a flag needs a burst
// that fails to do one of those.

const WIDTHS = [10 * SECOND, MINUTE, 5 * MINUTE, 15 * MINUTE, 60 * MINUTE];
const FEWEST = 8;
const FEWEST_OTHERS = 10;
/** In nats: what counts as a burst, and what no audience was seen to reach within a minute. */
const STEEP = 10;
const SUDDEN = 40;
const OPENING = MINUTE;
const HURRIED = SECOND;
/** How far the burst's agreement goes from that of the others towards unanimity. */
const ALIKE = 0.5;
/** A few friends may well come together, and agree. */
const FEWEST_ALIKE = 15;
const FEWEST_PAIRS = 200;
const MOST_TOLD = 3;

interface Burst {
  rush: Rush;
  sittings: Sitting[];
  accounts: number[];
  /** What is unlike an audience, by the name of the sign. */
  signs: Partial<Record<"sudden" | "hurried" | "alike", string>>;
}

const isHurried = ({ pace }: Sitting): boolean => pace !== null && pace < HURRIED;

function spanInWords(span: number): string {
  return span < 2 * MINUTE
    ? count(Math.max(1, Math.ceil(span / SECOND)), "second")
    : count(Math.ceil(span / MINUTE), "minute");
}

const startOf = ({ sittings }: Burst): string => new Date(sittings[0]?.start as number).toISOString();

function burstInWords(burst: Burst): string {
  const { sittings, accounts } = burst;
  const span = (sittings.at(-1)?.start as number) - (sittings[0]?.start as number);
  return `${count(accounts.length, "account")} began voting within ${spanInWords(span)}, from ${startOf(burst).slice(0, 16).replace("T", " ")} UTC`;
}

/** The chance that two of the burst's accounts give one answer, and the same for two others on the same statements. */
function agreementOf(own: Tally, all: Tally): { theirs: number; others: number } | null {
  let [pairs, theirs, others] = [0, 0, 0];
  const pairsIn = (votes: number): number => (votes * (votes - 1)) / 2;
  for (let first = 0; first < own.length; first += 3) {
    const inside = [...own.subarray(first, first + 3)];
    const outside = inside.map((votes, answer) => (all[first + answer] as number) - votes);
    if (sum(inside) < 2 || sum(outside) < FEWEST_OTHERS / 2) continue;
    pairs += pairsIn(sum(inside));
    theirs += sum(inside.map(pairsIn));
    others += (pairsIn(sum(inside)) * sum(outside.map(pairsIn))) / pairsIn(sum(outside));
  }
  return pairs < FEWEST_PAIRS ? null : { theirs: theirs / pairs, others: others / pairs };
}

function burstsIn({ people, statements, votes }: Conversation, sittings: readonly Sitting[]): Burst[] {
  const all = tallyOf(votes, statements.length);
  const burstOf = (rush: Rush, among: readonly Sitting[]): Burst => {
    const own = among.slice(rush.from, rush.to);
    return { rush, sittings: own, accounts: [...new Set(own.map(({ person }) => person))], signs: {} };
  };
  const steepIn = (among: readonly Sitting[]): Burst[] =>
    WIDTHS.flatMap((width) => rushesIn(among, width, FEWEST))
      .filter(({ steepness }) => steepness >= STEEP)
      .map((rush) => burstOf(rush, among));

  const bursts = steepIn(sittings);
  // A room that has been waiting for the vote to open does start all at once, perhaps after a few who tried it out.
  const opened = (sittings[FEWEST - 1] as Sitting).start;
  const early = sittings.filter(({ start }) => start <= opened + OPENING).length;
  for (const { rush, accounts, signs } of bursts) {
    const isOpening = rush.from < early && 2 * early > people.length;
    if (
      rush.width <= MINUTE &&
      rush.steepness >= SUDDEN &&
      !isOpening &&
      people.length - accounts.length >= FEWEST_OTHERS
    )
      signs.sudden = `An audience would straggle in, but the rate before and after was at most ${figure((rush.expected * MINUTE) / rush.width, 1)} a minute.`;
    const agreement = agreementOf(tallyOf(votes, statements.length, accounts), all);
    if (
      accounts.length >= FEWEST_ALIKE &&
      agreement &&
      agreement.theirs - agreement.others > ALIKE * (1 - agreement.others)
    )
      signs.alike = `Two of them give the same answer ${percent(agreement.theirs)} of the time, and two other voters ${percent(agreement.others)}.`;
  }
  // Hurried sittings are scanned apart, so that they cannot hide in a real crowd.
  const unhurried = sittings.filter((one) => one.pace !== null && !isHurried(one));
  const usual = median(unhurried.map(({ pace }) => pace as number));
  const hurried = unhurried.length < FEWEST_OTHERS ? [] : steepIn(sittings.filter(isHurried));
  const told = hurried.filter(({ rush, sittings: own }) => {
    const [from, to] = [own[0]?.start as number, (own[0]?.start as number) + rush.width];
    return 4 * own.length > unhurried.filter(({ start }) => start >= from && start < to).length;
  });
  for (const burst of told) {
    const pace = median(burst.sittings.map((one) => one.pace as number));
    burst.signs.hurried = `They took ${figure(pace / SECOND)} seconds a vote, too little to read, where other voters took ${figure(usual / SECOND, 1)}.`;
  }
  return [...bursts, ...told];
}

/** The same burst shows at several widths. The steepest is kept, with the signs of those that are mostly within it. */
function distinct(bursts: readonly Burst[]): Burst[] {
  const [kept, homes] = [[] as Burst[], new Map<Sitting, Burst>()];
  for (const burst of ranked(bursts, ({ rush }) => rush.steepness)) {
    const known = burst.sittings.flatMap((one) => homes.get(one) ?? []);
    const [home] = known;
    if (home && 2 * known.length > burst.sittings.length) home.signs = { ...burst.signs, ...home.signs };
    else {
      kept.push(burst);
      for (const one of burst.sittings) homes.set(one, burst);
    }
  }
  return kept;
}

export function burstIn(conversation: Conversation): Found {
  const { people, votes } = conversation;
  const sittings = sittingsIn(votes);
  const timed = new Set(sittings.map(({ person }) => person)).size;
  if (timed === 0) return lacking("The votes have no times. In a Pol.is export they are in votes.csv.");
  if (timed < FEWEST + FEWEST_OTHERS)
    return lacking(`It takes ${FEWEST + FEWEST_OTHERS} accounts with timed votes, and there are ${timed}.`);
  if (sittings.filter((one) => one.pace !== null && !isHurried(one)).length < FEWEST_OTHERS)
    return lacking(
      "Too few accounts voted at a reader's pace to compare with. The times may be rounded, or those of an import.",
    );

  const bursts = burstsIn(conversation, sittings);
  const odd = distinct(bursts.filter(({ signs }) => Object.keys(signs).length > 0));
  const idsOf = ({ accounts }: Burst): string[] => accounts.map((person) => people[person] as string);
  const untimed =
    timed < people.length ? [`The votes of ${count(people.length - timed, "account")} have no times.`] : [];
  const figures = {
    bursts: odd.map((one) => ({
      start: startOf(one),
      accounts: idsOf(one),
      signs: Object.keys(one.signs),
      steepness: rounded(one.rush.steepness, 1),
    })),
  };
  if (odd.length === 0) {
    const [steepest] = ranked(bursts, ({ rush }) => rush.steepness);
    const evidence = steepest
      ? `In the steepest burst, ${burstInWords(steepest)}. That is what an audience does: no burst was found to be too sudden, too hurried or too much of one mind.`
      : `The ${count(timed, "account")} arrived with no burst.`;
    return { flagged: false, evidence: [evidence, ...untimed].join(" "), figures };
  }
  const removal = removalOf(conversation, [...new Set(odd.flatMap(({ accounts }) => accounts))]);
  const exhibit = {
    caption: "The accounts. Honest voters who came at the same time may be among them",
    head: ["Burst", "Accounts"],
    rows: odd.map((one, at) => [`Burst ${at + 1}`, list(idsOf(one), 200)]),
  };
  return {
    flagged: true,
    evidence: [
      ...(odd.length > 1 ? [`There are ${odd.length} bursts.`] : []),
      ...odd.slice(0, MOST_TOLD).flatMap((one) => [`${burstInWords(one)}.`, ...Object.values(one.signs)]),
      removal.words,
      ...untimed,
    ].join(" "),
    exhibits: [exhibit, ...removal.exhibits],
    figures: { ...figures, ...removal.figures },
  };
}
