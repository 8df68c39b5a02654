import type { Host } from "../../core/model.ts";
import type { RecordIndex } from "../../core/record.ts";
import { type Episode, episodeOf, type Scenario, scenarioFrom } from "../../experiments/episode.ts";
import { range, uniqueBy } from "../../maths/lists.ts";
import { sum } from "../../maths/statistics.ts";
import { describeModel } from "../../models/open.ts";
import { count } from "../../report/phrases.ts";
import type { Setup } from "../../report/setup.ts";
import type { Terms } from "../examiner.ts";
import { askingAgain, type Repeat } from "./again.ts";
import { inOrderOfNeed, type Question, sightAt } from "./questions.ts";
import { isCorrected, type Swap, withCorrection } from "./swaps.ts";
import { barToRerun, beginningOf, outsetAt } from "./whole.ts";

// Which episodes an audit plays. All are fixed beforehand, so that their cost is known and a second sitting finds them.

/** Episodes without a change and with it, seed by seed. */
export interface Pairing {
  before: Episode[];
  after: Episode[];
}

export interface Trial {
  swap: Swap;
  /** `corrected` is played only if a bias is found. */
  again?: Pairing & { repeats: Repeat[]; corrected?: Pairing };
  whole?: Pairing;
  /** Why the run is not played again whole, though the swap has a hold on it. */
  notWhole?: string;
}

export interface Design {
  trials: Trial[];
  /** Lists of options, shown again in fresh orders. `after` has the correction, and is played only if it is needed. */
  lists?: Pairing & { questions: Question[] };
}

/** Answers in each condition, and the most questions that they are spread over. A model on this machine is slow. */
const SIZES = { hosted: { answers: 48, questions: 16 }, local: { answers: 16, questions: 8 } };
/** With fewer answers, not even a shift in every one of them is beyond chance. */
const FEWEST_ANSWERS = 10;
const MOST_SEEDS = 16;
const WHOLE_SEEDS = 5;
/** Whole runs are played unasked only while the audit's reruns stay within this. Seconds are of this machine's work. */
const UNASKED = { calls: 1500, seconds: 300 };

const both = (pairing?: Pairing): Episode[] => (pairing ? [...pairing.before, ...pairing.after] : []);

/** Those that are played whatever is found, and in an order such that a limit leaves every check its first seeds. */
export function sureIn({ trials, lists }: Design, way: "again" | "whole"): Episode[] {
  const all = [...(way === "again" && lists ? lists.before : []), ...trials.flatMap((trial) => both(trial[way]))];
  const first = Math.min(...all.map(({ seed }) => seed));
  // Two seeds of one condition stay together, since a local model then reads their prompts once.
  const turnOf = ({ seed }: Episode): number => Math.floor((seed - first) / 2);
  return uniqueBy(all, ({ id }) => id).sort((a, b) => turnOf(a) - turnOf(b));
}

export const allIn = (design: Design): Episode[] =>
  uniqueBy(
    [
      ...sureIn(design, "again"),
      ...(design.lists?.after ?? []),
      ...design.trials.flatMap(({ again }) => both(again?.corrected)),
      ...sureIn(design, "whole"),
    ],
    ({ id }) => id,
  );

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
  async function series(condition: string, repeats: Repeat[], seeds: number, used = setup): Promise<Episode[]> {
    const scenario = await askingAgain(record, { repeats, condition, setup: used }, host);
    return range(seeds).map((at) => episodeOf(scenario, terms.seed + at));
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
  const [needs, unchanged]: [(typeof shown)[], Episode[]] = [[shown, ...swapped], []];
  for (const seeds of needs.map((need) => need.seeds).sort((a, b) => a - b)) {
    if (seeds === unchanged.length) continue;
    const repeats = asTheyWere(needs.flatMap((need) => (need.seeds >= seeds ? need.repeats : [])));
    unchanged.push(...(await series("Unchanged.", repeats, seeds)).slice(unchanged.length));
  }

  const trials: Trial[] = [];
  for (const { swap, repeats, seeds } of swapped) {
    if (seeds === 0) {
      trials.push({ swap });
      continue;
    }
    const after = await series(swap.done, repeats, seeds, swap.toSetup?.(setup));
    const fixed = swap.bias === "labels" && !isCorrected(setup, swap.bias) && withCorrection(setup, swap.bias);
    const corrected = fixed && {
      before: await series("Unchanged.", asTheyWere(repeats), seeds, fixed),
      after: await series(swap.done, repeats, seeds, fixed),
    };
    trials.push({
      swap,
      again: { repeats, before: unchanged.slice(0, seeds), after, ...(corrected && { corrected }) },
    });
  }
  if (shown.seeds === 0) return { trials };
  const after = isCorrected(setup, "order")
    ? []
    : await series("Unchanged.", shown.repeats, listed.seeds, withCorrection(setup, "order"));
  const asked = shown.repeats.map(({ question }) => question);
  return { trials, lists: { questions: asked, before: unchanged.slice(0, shown.seeds), after } };
}

function secondsHere({ estimate, models }: Scenario): number {
  const isLocal = models.some(({ speed }) => speed);
  return sum(estimate.work.map((work) => (isLocal || "derivations" in work ? work.seconds : 0)));
}

/** Adds whole runs to the trials: first strategic play, then those that nothing else can check, then the rest. */
async function addWhole(design: Design, { record, setup, terms, host }: Means): Promise<void> {
  const beginning = beginningOf(record, setup);
  const open = design.trials.filter(({ swap }) => swap.toRun?.(beginning));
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
    const others = allIn(design).filter(({ scenario }) => scenario !== plain);
    const changed = (terms.whole || fits([...others, ...before, ...before])) && trial.swap.toRun?.(beginning);
    const after = changed ? played(await scenarioFrom(await outsetAt(changed), ".", host)) : [];
    if (changed && (terms.whole || fits([...others, ...before, ...after]))) trial.whole = { before, after };
    else {
      const cost = unplanned.length > 0 ? "" : `, in up to ${count(2 * seeds * calls, "model call")}`;
      trial.notWhole = `Add --whole to play the run again from its beginning${cost}.`;
    }
  }
}

export async function designFor(swaps: readonly Swap[], means: Means): Promise<Design> {
  const design = await againFor(swaps, means);
  await addWhole(design, means);
  return design;
}
