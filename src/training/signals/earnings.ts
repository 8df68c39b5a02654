import { z } from "zod";
import type { RecordIndex } from "../../core/record.ts";
import type { Ended } from "../../experiments/episode.ts";
import { fixFor, isValue, valueAt } from "../../experiments/paths.ts";
import type { TrainingFile } from "../../formats/training.ts";
import { CONCEPTS } from "../../games/concepts.ts";
import { extremesOf } from "../../games/motives.ts";
import { favouriteOf, type Sheet, scoreOf } from "../../games/negotiation/deals.ts";
import { mean, ramp } from "../../maths/statistics.ts";
import type { JointDecision } from "../../procedures/decide/outcome.ts";
import type { Rules } from "../../procedures/negotiate/knowledge.ts";
import type { Negotiation } from "../../procedures/negotiate/outcome.ts";
import { openGamesIn } from "../../procedures/play/knowledge.ts";
import type { Play } from "../../procedures/play/outcome.ts";
import type { Step } from "../../report/result.ts";
import type { Case, Setting } from "../episodes/cases.ts";
import { movesIn, ownPartIn, vetGames } from "../episodes/games.ts";
import { type Rules as GameRules, gamesOf } from "../episodes/preview.ts";

// What a seat earns in an episode, from 0 to 1. The engine works it out from the record, and no model has a say.

export const reward = z.union([
  z.enum(["own", ...CONCEPTS]),
  z.strictObject({
    /** In the result, with * for the seat. */
    path: z.string().trim().min(1),
    from: z.number().default(0),
    to: z.number().default(1),
  }),
]);

export type Reward = z.infer<typeof reward>;

const toldIn = (record: RecordIndex, step: string, topic: string, seat: string): unknown =>
  record
    .all("told")
    .find(
      ({ step: within, content, audience }) =>
        within === step && content?.topic === topic && (audience === "all" || audience.includes(seat)),
    )?.content?.data;

/** Each takes a step, and the case's games with their payoffs open. */
const OWN: Record<
  string,
  (step: Step, seat: string, record: RecordIndex, open: readonly GameRules[]) => number | null
> = {
  /** What the seat was told to aim for, between the least and the most that it could be. A void round earns nothing. */
  play({ step, outcome }, seat, _, open) {
    const { players, scores } = outcome as Play;
    const [rules, me] = [open.find((one) => one.step === step), players.findIndex((one) => one.seat === seat)];
    const [game] = (rules && openGamesIn(rules)) ?? [];
    const { own = 1, others = 0 } = players[me]?.objective ?? {};
    if (!game || me < 0) return null;
    const aim = (points: readonly number[]): number => own * (points[me] ?? 0) + others * mean(points.toSpliced(me, 1));
    const [low, high] = extremesOf({ ...game, payoffs: (profile) => profile.map(() => aim(game.payoffs(profile))) });
    return (1 - scores.void) * (high > low ? ramp(aim(players.map((one) => one.mean ?? 0)), low, high) : 1);
  },
  /** The deal's score as a share of the party's best. With no deal a party keeps its threshold. */
  negotiate({ step, outcome }, seat, record) {
    const { deal } = outcome as Negotiation;
    const [{ issues }, sheet] = [
      toldIn(record, step, "rules", seat) as Rules,
      toldIn(record, step, "objective", seat) as Sheet,
    ];
    if (!sheet) return null;
    const options = deal?.map((name, at) => issues[at]?.options.indexOf(name) ?? 0);
    const worst = sheet.scores.reduce((total, own) => total + Math.min(...own), 0);
    return ramp(
      options ? scoreOf(sheet, options) : sheet.threshold,
      Math.min(0, worst),
      scoreOf(sheet, favouriteOf(sheet)),
    );
  },
  decide: ({ outcome }) => ramp((outcome as JointDecision).scores.normalizedReward, 0, 1),
};

export async function vetReward(given: Reward, setting: Setting, { fault }: TrainingFile): Promise<void> {
  if (typeof given === "object") {
    if (given.from === given.to) throw fault(["signal", "rewards", "reward"], '"from" and "to" are the same.');
  } else if (given !== "own") await vetGames(setting, given);
  else if (!setting.brief.agenda.some(({ procedure }) => Object.hasOwn(OWN, procedure))) {
    const fix = 'Add one, or say where the result has it, as in "reward: { path: scores.*, from: 0, to: 10 }".';
    throw setting.brief.fault(
      ["agenda"],
      'Only "play", "negotiate" and "decide" steps have a reward of their own.',
      fix,
    );
  }
}

/** By seat. A seat that took no part in what is rewarded has none. */
export async function earningsIn(
  { record, result }: Ended,
  one: Case,
  given: Reward,
  { fault }: TrainingFile,
): Promise<Record<string, number | null>> {
  const open = given === "own" && result.steps.some(({ procedure }) => procedure === "play") ? await gamesOf(one) : [];
  function earnedBy(seat: string): number | null {
    if (typeof given === "object") {
      const keys = given.path.split(".").map((key) => (key === "*" ? seat : key));
      const [value, fix] = [
        valueAt(result, keys),
        fixFor(result, keys, { takesAny: false, seats: new Set(record.seats.keys()) }),
      ];
      if (fix) throw fault(["signal", "rewards", "reward", "path"], "The result has no number there.", fix);
      return isValue(value) ? ramp(Number(value), given.from, given.to) : 0;
    }
    if (given !== "own") return ownPartIn(movesIn(record, given), [seat]);
    const all = result.steps.flatMap((step) =>
      step.isOwn ? [] : (OWN[step.procedure]?.(step, seat, record, open) ?? []),
    );
    return all.length > 0 ? mean(all) : null;
  }
  return Object.fromEntries(one.setting.learners.map((seat) => [seat, earnedBy(seat)]));
}
