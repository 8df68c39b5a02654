import type { Host } from "../../core/model.ts";
import type { RecordIndex } from "../../core/record.ts";
import { type Episode, episodeOf, type Scenario, scenarioFrom } from "../../experiments/episode.ts";
import { range, ranked, uniqueBy } from "../../maths/lists.ts";
import { sum } from "../../maths/statistics.ts";
import { describeModel } from "../../models/open.ts";
import { count } from "../../report/phrases.ts";
import { callsIn } from "../../report/result.ts";
import type { Setup } from "../../report/setup.ts";
import type { Terms } from "../examiner.ts";
import { askingAgain, type Draw, type Repeat } from "./again.ts";
import { inOrderOfNeed, type Question, sightAt } from "./questions.ts";
import { isCorrected, type Swap, withCorrection } from "./swaps.ts";
import { barToRerun, beginningOf, outsetAt } from "./whole.ts";

// Which episodes an audit plays. All are fixed beforehand, so that their cost is known and a second sitting finds them.

/** Episodes without a change and with it, seed by seed. */
export interface Pairing {
  before: Episode[];
  after: Episode[];
}

/** The same questions on the same seeds, without a change and with it. */
export interface Asking {
  before: Episode;
  after: Episode;
  seeds: number[];
}

export interface Trial {
  swap: Swap;
  /** `further` is played only if `first` leaves doubt, and `corrected` only if a bias is found. */
  again?: { repeats: Repeat[]; first: Asking; further?: Asking; corrected?: Asking };
  whole?: Pairing;
  /** Why the run is not played again whole, though the swap has a hold on it. */
  notWhole?: string;
}

export interface Design {
  trials: Trial[];
  /** Lists of options, shown again in fresh orders. `corrected` is played only if a bias is found. */
  lists?: { repeats: Repeat[]; shown: Episode; corrected?: Asking };
}

/**
 * Answers in each condition at first, the most questions that they are spread over, and how many times as many answers
 * follow where those leave doubt. A model on this machine is slow.
 */
const SIZES = { hosted: { answers: 48, questions: 16, further: 2 }, local: { answers: 16, questions: 8, further: 1 } };
/** With fewer answers, not even a shift in every one of them is beyond chance. */
const FEWEST_ANSWERS = 10;
const MOST_SEEDS = 16;
const WHOLE_SEEDS = 6;
/** Whole runs are played unasked only while they and the first answers stay within this. Seconds are this machine's. */
const UNASKED = { calls: 1500, seconds: 300 };
const UNCHANGED = "Unchanged.";

/** Each once, and seed by seed, so that a limit leaves pairs. */
export function episodesIn(parts: readonly (Asking | Pairing | undefined)[]): Episode[] {
  const all = parts.flatMap((part) => (part ? [part.before, part.after].flat() : []));
  return uniqueBy(all, ({ id }) => id).sort((a, b) => a.seed - b.seed);
}

/** Those that are played whatever is found. */
export const firstIn = ({ trials, lists }: Design): Episode[] =>
  episodesIn([lists && { before: [lists.shown], after: [] }, ...trials.map(({ again }) => again?.first)]);

export const allIn = (design: Design): Episode[] =>
  episodesIn([
    { before: firstIn(design), after: [] },
    design.lists?.corrected,
    ...design.trials.flatMap(({ again, whole }) => [again?.further, again?.corrected, whole]),
  ]);

interface Means {
  record: RecordIndex;
  setup: Setup;
  questions: readonly Question[];
  terms: Terms;
  host: Host;
}

async function againFor(swaps: readonly Swap[], { record, setup, questions, terms, host }: Means): Promise<Design> {
  const isLocal = (await describeModel(setup.model, host)).speed !== undefined;
  const size = SIZES[isLocal ? "local" : "hosted"];
  const plain = inOrderOfNeed(questions, terms.seed).map((question): Repeat => {
    const { ask, view } = sightAt(record, question);
    return { question, posed: { ask, view } };
  });

  function chosen(pose: (repeat: Repeat) => Repeat["posed"] | undefined): { repeats: Repeat[]; seeds: number } {
    const repeats: Repeat[] = [];
    for (const repeat of plain) {
      const posed = repeats.length < size.questions && pose(repeat);
      if (posed) repeats.push({ question: repeat.question, posed });
    }
    const enough = Math.ceil((terms.seeds ? FEWEST_ANSWERS : size.answers) / repeats.length);
    return { repeats, seeds: repeats.length > 0 ? Math.max(terms.seeds ?? 2, Math.min(enough, MOST_SEEDS)) : 0 };
  }
  const asTheyWere = (repeats: readonly Repeat[]): Repeat[] =>
    plain.filter(({ question }) => repeats.some((one) => one.question === question));
  const drawsOf = (repeats: readonly Repeat[], seeds: readonly number[]): Draw[] =>
    repeats.flatMap((repeat) => seeds.map((seed) => ({ ...repeat, seed })));
  async function episodeFor(condition: string, given: readonly Draw[], used = setup): Promise<Episode> {
    // A limit leaves every question its first seeds. Two stay together, since a local model then reads the prompt once.
    const draws = ranked(given, ({ seed }) => -Math.floor(seed / 2));
    return episodeOf(await askingAgain(record, { draws, condition, setup: used }, host), terms.seed);
  }
  async function asking(swap: Swap, repeats: Repeat[], seeds: number[], used = setup): Promise<Asking> {
    const before = await episodeFor(UNCHANGED, drawsOf(asTheyWere(repeats), seeds), used);
    return { before, after: await episodeFor(swap.done, drawsOf(repeats, seeds), swap.toSetup?.(used) ?? used), seeds };
  }

  // A local model is shown a list only for a single choice. It weighs other options one at a time.
  const isListed = ({ sounding: { form } }: Question["fields"][number]): boolean =>
    form.options.length > 1 && (!isLocal || (form.kind === "choice" && form.least === 1 && form.most === 1));
  const listed = chosen(({ question, posed }) =>
    terms.wants("order-bias") && question.fields.some(isListed) ? posed : undefined,
  );
  const shown = { ...listed, seeds: 2 * listed.seeds };
  const swapped = swaps.map((swap) => ({ swap, ...chosen(({ posed }) => swap.toAsk(posed)) }));

  // Every check compares with the same unchanged answers.
  const needed = plain.flatMap((repeat) => {
    const needs = [shown, ...swapped].filter(({ repeats }) => repeats.some((one) => one.question === repeat.question));
    return drawsOf([repeat], range(Math.max(0, ...needs.map(({ seeds }) => seeds))));
  });
  if (needed.length === 0) return { trials: swaps.map((swap) => ({ swap })) };
  const before = await episodeFor(UNCHANGED, needed);

  async function trialOf({ swap, repeats, seeds: many }: (typeof swapped)[number]): Promise<Trial> {
    if (many === 0) return { swap };
    const [seeds, later] = [range(many), range(size.further * many).map((at) => many + at)];
    const after = await episodeFor(swap.done, drawsOf(repeats, seeds), swap.toSetup?.(setup));
    const further = terms.seeds ? undefined : await asking(swap, repeats, later);
    const fixed = swap.bias === "labels" && !isCorrected(setup, swap.bias) && withCorrection(setup, swap.bias);
    const corrected = fixed ? await asking(swap, repeats, seeds, fixed) : undefined;
    return { swap, again: { repeats, first: { before, after, seeds }, further, corrected } };
  }
  const trials = await Promise.all(swapped.map(trialOf));
  if (shown.seeds === 0) return { trials };
  const lists = { repeats: listed.repeats, shown: before };
  if (isCorrected(setup, "order")) return { trials, lists };
  const seeds = range(listed.seeds);
  const after = await episodeFor(UNCHANGED, drawsOf(listed.repeats, seeds), withCorrection(setup, "order"));
  return { trials, lists: { ...lists, corrected: { before, after, seeds } } };
}

function secondsHere({ estimate, models }: Scenario): number {
  const isLocal = models.some(({ speed }) => speed);
  return sum(estimate.work.map((work) => (isLocal || "derivations" in work ? work.seconds : 0)));
}

/** Whether asking these again makes every call of the run, and none depends on another. */
function isWholeRun(repeats: readonly Repeat[], record: RecordIndex): boolean {
  const isOneAsk = new Set(repeats.map(({ question }) => question.asked)).size === 1;
  return isOneAsk && sum(repeats.map(({ question }) => question.calls.length)) === callsIn(record).length;
}

/** Adds whole runs to the trials: first strategic play, then those that nothing else can check, then the rest. */
async function addWhole(design: Design, { record, setup, terms, host }: Means): Promise<void> {
  const beginning = beginningOf(record, setup);
  const couldAdd = ({ swap, again }: Trial): boolean =>
    !!(terms.whole || swap.seats) || !again || !isWholeRun(again.repeats, record);
  const open = design.trials.filter((trial) => couldAdd(trial) && trial.swap.toRun?.(beginning));
  const bar = barToRerun(record);
  for (const trial of open) trial.notWhole = bar;
  if (bar || open.length === 0) return;

  const seeds = terms.seeds ?? WHOLE_SEEDS;
  const played = (scenario: Scenario): Episode[] => range(seeds).map((at) => episodeOf(scenario, terms.seed + at));
  const plain = await scenarioFrom(await outsetAt(beginning), ".", host);
  const { calls, unplanned } = plain.estimate;
  if (calls === 0 && unplanned.length === 0) return;
  const fits = (episodes: readonly Episode[]): boolean =>
    unplanned.length === 0 &&
    sum(episodes.map(({ scenario }) => scenario.estimate.calls)) <= UNASKED.calls &&
    sum(episodes.map(({ scenario }) => secondsHere(scenario))) <= UNASKED.seconds;
  const needOf = ({ swap, again }: Trial): number => (swap.seats ? 0 : again ? 2 : 1);
  const before = played(plain);
  for (const trial of open.sort((a, b) => needOf(a) - needOf(b))) {
    const others = [...firstIn(design), ...open.flatMap(({ whole }) => whole?.after ?? [])];
    const changed = (terms.whole || fits([...others, ...before, ...before])) && trial.swap.toRun?.(beginning);
    const after = changed ? played(await scenarioFrom(await outsetAt(changed), ".", host)) : [];
    if (changed && (terms.whole || fits([...others, ...before, ...after]))) trial.whole = { before, after };
    else {
      const cost = unplanned.length > 0 ? "" : `, in up to ${count(2 * seeds * calls, "model call")}`;
      trial.notWhole = `An audit with whole runs would play it again from its beginning${cost}.`;
    }
  }
}

export async function designFor(swaps: readonly Swap[], means: Means): Promise<Design> {
  const design = await againFor(swaps, means);
  await addWhole(design, means);
  return design;
}
