import { text } from "../../core/forms.ts";
import type { Prompt } from "../../core/participant.ts";
import type { Ledger } from "../../games/joint/ledger.ts";
import { isAtLeast, isSamePlan } from "../../games/joint/plans.ts";
import type { Plan } from "../../games/joint/task.ts";
import { rounded } from "../../maths/statistics.ts";
import { isLastChance } from "../../procedures/decide/knowledge.ts";
import { answer, pick } from "./asking.ts";
import { type Desk, isThoughtful, speaks, type Taken } from "./desk.ts";
import type { Kit } from "./kit.ts";
import { type Own, planByModel } from "./planning.ts";
import * as say from "./prompts.ts";

// How the ledger scaffold judges the plan on the table: by its tools where it has them, and otherwise by its model.

export interface Case {
  desk: Desk;
  kit: Kit;
  ledger: Ledger;
  /** What it has proposed before, on the belief that it still has. */
  kept: Plan | undefined;
  /** The model's context, which is made only if it is needed. */
  thought(): Promise<Prompt>;
}

interface Judgement {
  own?: Own;
  /** Whether it would rather not have the plan on the table. Undefined if there is none, or after a lapse. */
  fault?: boolean;
  by: Taken["stance"];
  /** The plan on the table breaks a limit. */
  isBroken?: boolean;
  objection?: string;
  /** The objection is in the model's words. */
  isModels?: boolean;
}

export type Judge = (one: Case) => Promise<Judgement>;

const OBJECTION_LENGTH = 240;

export async function ownPlan({ desk, kit, kept, thought }: Case): Promise<Own | undefined> {
  if (kit.solved?.plan && !isThoughtful(desk)) return { plan: kit.solved.plan, from: "solver" };
  if (kept && kit.check(kept)?.isValid !== false) return { plan: kept, from: "kept" };
  return planByModel(desk, kit, await thought(), false);
}

async function byModel(one: Case): Promise<Judgement> {
  const { desk, thought } = one;
  const verdict = await pick(desk, "check", await thought(), say.CHECK_PLAN, say.VERDICTS);
  if (verdict === "sound") return { fault: false, by: "model" };
  const form = text(say.SAY_FAULT, { maxLength: OBJECTION_LENGTH });
  const objection = verdict && speaks(desk) ? await answer(desk, "objection", await thought(), form) : undefined;
  return {
    own: await ownPlan(one),
    fault: verdict && true,
    by: verdict ? "model" : "plan",
    isBroken: verdict === "broken",
    objection: objection as string | undefined,
    isModels: true,
  };
}

/** Whatever it found, it would accept. */
export const isTooLate = ({ situation }: Desk): boolean =>
  situation.proposal !== null &&
  isLastChance(situation) &&
  !(situation.hasLastWord && situation.scene.leader === situation.me);

export const byChecking: Judge = async (one) => {
  const { desk, kit } = one;
  const { proposal } = desk.situation;
  if (!proposal) return { own: await ownPlan(one), by: "plan" };
  const check = kit.check(proposal.plan);
  if (isTooLate(desk)) return { by: "closing" };
  if (check && !check.isValid) {
    return { own: await ownPlan(one), fault: true, by: "checker", isBroken: true, objection: check.text };
  }
  if (isThoughtful(desk) || !(check || kit.solved?.plan)) return byModel(one);
  const own = await ownPlan(one);
  if (!check) {
    if (own?.plan && isSamePlan(own.plan, proposal.plan)) return { own, fault: false, by: "solver" };
    // Before it gives way to a plan, something must have checked it.
    return one.kept ? byModel(one) : { own, fault: true, by: "solver", objection: say.SOLVER_DIFFERS };
  }
  const mine = own?.plan && kit.check(own.plan);
  if (!mine?.isValid || isAtLeast(check.worth, mine.worth)) return { own, fault: false, by: "checker" };
  return { own, fault: true, by: "checker", objection: say.outdone(rounded(check.worth), rounded(mine.worth)) };
};
