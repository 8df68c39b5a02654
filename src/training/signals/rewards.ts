import { readFile, rm } from "node:fs/promises";
import { z } from "zod";
import { InputError } from "../../core/errors.ts";
import { episodeFolder } from "../../experiments/batch.ts";
import type { Episode } from "../../experiments/episode.ts";
import { range } from "../../maths/lists.ts";
import { sample, seeded } from "../../maths/random.ts";
import { mean, meanOrNull } from "../../maths/statistics.ts";
import type { DataSet } from "../../report/training/shape.ts";
import { replace } from "../../run/folder.ts";
import { AS_CHAT } from "../chat.ts";
import { type Attempt, attempt, type Coach, type Exchange, keep, keptIn } from "../coaching/attempts.ts";
import { exploring } from "../coaching/exploring.ts";
import { defineSignal, type Mark, type Request } from "../course.ts";
import { chatOf, exportOrigins, type Origin } from "../datasets.ts";
import { type Case, identityOf } from "../episodes/cases.ts";
import { chatCasesOf, episodesOf, type Playing, testing } from "../episodes/episodes.ts";
import { FEWEST_TOKENS } from "../memory.ts";
import type { Shop } from "../shop.ts";
import { distinctTokens, type Tokenise, withTokeniser } from "../tokens.ts";
import { earningsIn, type Reward, reward, vetReward } from "./earnings.ts";
import { groupsOf, type Trail } from "./groups.ts";

const settings = z.strictObject({
  reward: reward.default("own"),
  /** How often each case is played, to compare its rewards. */
  rollouts: z.int().min(2).max(64).default(4),
  casesPerStep: z.int().min(1).max(1000).default(2),
});

interface Played {
  episode: Episode;
  earned: Record<string, number | null>;
  isDeal: boolean | undefined;
  kept: (Attempt & { seat: string })[];
}

type Player = (shop: Shop, doing: string, cases: readonly Case[], playing: Playing) => Promise<(Played | null)[]>;

function playerFor(given: Reward, { training }: Request): Player {
  return async (shop, doing, cases, playing) => {
    const episodes = await episodesOf(cases, playing, shop.attendant);
    const all = await shop.play(doing, episodes, (ended, episode, at) => {
      const earned = earningsIn(ended, cases[at] as Case, given, training);
      // A fault is the file's and not this episode's, so it is thrown below.
      earned.catch(() => {});
      const talks = ended.result.steps.findLast(({ procedure, isOwn }) => procedure === "negotiate" && !isOwn);
      return {
        episode,
        earned,
        isDeal: talks && Object(talks.outcome).deal !== null,
        kept: keptIn<Attempt>(ended.record),
      };
    });
    return Promise.all(all.map(async (one) => one && { ...one, earned: await one.earned }));
  };
}

const explorer =
  (name: string): Coach =>
  async (turn) => {
    const random = seeded(turn.tools.random(), name);
    const made = await attempt(turn, (model) => exploring(model, name, random));
    await keep(turn, made);
    return made.value;
  };

type Learnt = { exchange: Exchange; origin: Origin }[];

interface Round {
  play: Player;
  tokenise: Tokenise;
  step: number;
  /** A digest of the adapters. */
  policy: string;
  cases: Case[];
  rollouts: number;
}

/** Plays a step's cases with the policy as it stands, and gives at most a batch of groups. */
async function rollOut(
  shop: Shop,
  { play, tokenise, step, policy, cases, rollouts }: Round,
): Promise<{ reply: unknown[]; reward: number }> {
  const played: (Played | null)[][] = [];
  for (const name of range(rollouts).map((at) => `rollout-${step + 1}-${at + 1}`)) {
    const playing = {
      tuned: shop.work("policy"),
      knownAs: policy,
      temperature: 1,
      coaching: { name, coach: explorer(name) },
    };
    played.push(await play(shop, "Exploring", cases, playing));
  }
  const origins = new Map<Exchange | undefined, Origin>();
  const trails = cases.flatMap(({ setting }, at) =>
    setting.learners.map((seat) =>
      played.flatMap((all): Trail[] => {
        const [one, earned] = [all[at], all[at]?.earned[seat]];
        if (!one || typeof earned !== "number") return [];
        const exchanges = one.kept.flatMap((made) => (made.seat === seat ? made.exchanges : []));
        const origin = { episode: `runs/${episodeFolder(one.episode)}`, seat, step: step + 1, reward: earned };
        for (const exchange of exchanges) origins.set(exchange, origin);
        return [{ exchanges, reward: earned }];
      }),
    ),
  );
  const { seed, tuning, trainer } = shop.means;
  const whole = trails.filter(({ length }) => length === rollouts);
  const [all, room] = [whole.flatMap(groupsOf), trainer?.room.tokens(1) ?? 0];
  const fitting = all.filter(
    (group) => distinctTokens(group.flatMap(({ exchange }) => (exchange ? tokenise(exchange) : []))) <= room,
  );
  if (fitting.length < all.length) {
    const note = 'Some calls were too long for the memory, and were not learnt from. Fewer "rollouts" need less.';
    shop.notes.add(note);
  }
  const groups = sample(fitting, tuning.batch, seeded(seed, "groups", step));
  const learnt: Learnt = groups
    .flat()
    .flatMap(({ exchange }) => (exchange ? [{ exchange, origin: origins.get(exchange) ?? {} }] : []));
  await replace(shop.work(`learnt-${step}.json`), JSON.stringify(learnt));
  const reply = groups.map((group) =>
    group.map(({ exchange, reward }) => ({ ...(exchange ? tokenise(exchange) : { prompt: [], reply: [] }), reward })),
  );
  return { reply, reward: mean(trails.flat().map((trail) => trail.reward)) };
}

async function exportRollouts(shop: Shop, steps: number): Promise<DataSet> {
  const read = async (step: number): Promise<Learnt> =>
    JSON.parse(await readFile(shop.work(`learnt-${step}.json`), "utf8"));
  const all: Learnt = [];
  for (const step of range(steps)) all.push(...(await read(step)));
  if (all.length === 0) shop.notes.add("Nothing was learnt: in every case, all the rollouts earned the same.");
  const rows = all.map(({ exchange, origin }) => ({ ...chatOf(exchange), reward: origin.reward }));
  const origins = all.map(({ origin }) => origin);
  const files = [await shop.export("rollouts.jsonl", rows), await exportOrigins(shop, origins, "engine")];
  return { examples: all.length, labelledBy: "engine", files };
}

async function examineWith(play: Player, shop: Shop, tests: readonly Case[], tuned: string | null): Promise<Mark[]> {
  // A reward that the result does not hold is found on the first.
  await play(shop, testing(tuned), tests.slice(0, 1), { tuned });
  const together = await play(shop, testing(tuned), tests, { tuned });
  const marks = [
    {
      name: "Reward",
      sample: together.map((one) => meanOrNull(Object.values(one?.earned ?? {}).filter((value) => value !== null))),
    },
  ];
  if (tests.some(({ setting }) => setting.learners.length > 1)) {
    const seats = ({ setting: { learners } }: Case, at: number): string[] => [learners[at % learners.length] as string];
    const alone = tuned === null ? together : await play(shop, `${testing(tuned)} a seat in`, tests, { tuned, seats });
    const earned = alone.map((one, at) => one?.earned[seats(tests[at] as Case, at).join()] ?? null);
    marks.push({ name: "Reward in one seat, with the base in the others", sample: earned });
  }
  const deals = together.map((one) => (one?.isDeal === undefined ? null : Number(one.isDeal)));
  return deals.some((one) => one !== null)
    ? [...marks, { name: "Negotiations that end in a deal", sample: deals }]
    : marks;
}

/** The model plays each case several times, in every learner's seat, and moves towards what earned more. */
export const rewards = defineSignal({
  name: "rewards",
  settings,
  usual: { epochs: 1, batch: 8, rate: 0.001, rank: 16 },
  async plan({ reward: given, rollouts, casesPerStep }, request) {
    const { training, host, dataOnly } = request;
    if (dataOnly)
      throw new InputError('--data-only: The signal "rewards" makes its data as it trains.', { fix: "Leave it out." });
    const { base, cases } = await chatCasesOf(request, { train: 40, test: 30 }, (one) =>
      vetReward(given, one, training),
    );
    const play = playerFor(given, request);
    const [episodes, tests] = [
      await episodesOf(cases.train, { tuned: null }, host),
      await episodesOf(cases.test, { tuned: null }, host),
    ];
    const perEpoch = Math.ceil(cases.train.length / casesPerStep);
    const explored = range(rollouts * (training.training.epochs ?? 1)).flatMap(() => episodes);
    const what = typeof given === "object" ? given.path : given === "own" ? "each seat's own reward" : given;
    return {
      ...AS_CHAT,
      base,
      method: `Group relative policy optimisation (GRPO) of low-rank adapters, with TRL and PEFT, for ${what}, from ${rollouts} rollouts of each case.`,
      identity: identityOf(cases),
      cases: { train: cases.train.length, test: cases.test.length },
      workload: { played: [...explored, ...tests, ...tests, ...tests], learnt: [...episodes, ...episodes] },
      notes: cases.notes,
      gather: async () => null,
      async fit(shop) {
        await withTokeniser(base.spec, shop.attendant, (tokenise) =>
          shop.train({
            method: "reinforcement",
            rows: [],
            tokens: FEWEST_TOKENS,
            more: { policy: shop.work("policy"), steps: perEpoch, rollouts },
            play(step, policy) {
              const from = (step % perEpoch) * casesPerStep;
              return rollOut(shop, {
                play,
                tokenise,
                step,
                policy,
                rollouts,
                cases: cases.train.slice(from, from + casesPerStep),
              });
            },
          }),
        );
        await rm(shop.work("policy"), { recursive: true, force: true });
        return exportRollouts(shop, perEpoch * shop.means.tuning.epochs);
      },
      examine: (shop, tuned) => examineWith(play, shop, cases.test, tuned),
    };
  },
});
