import { type Claim, writeBelief, writeClaims } from "../../games/joint/claims.ts";
import { type Ledger, ledgerOf } from "../../games/joint/ledger.ts";
import { type Mention, mentionReader } from "../../games/joint/mentions.ts";
import { checkPlan, isAtLeast } from "../../games/joint/plans.ts";
import { bestPlan } from "../../games/joint/solving.ts";
import { beliefFrom } from "../../games/joint/task.ts";
import { groupBy } from "../../maths/lists.ts";
import { loadSolver } from "../../maths/solver.ts";
import { answerFor, type Move } from "../../procedures/decide/forms.ts";
import { isLastChance, isTimeToPropose, type Situation, situationOf } from "../../procedures/decide/knowledge.ts";
import { readLines } from "../scaffolds/lines.ts";
import { lotsFor, type Script } from "./strategy.ts";

// Scripts for joint decisions. They know what their seat was shown and heard, and nothing else.

/** Those of the speaker's own figures that free text gives without doubt. */
function plainFigures(mentions: readonly Mention[], speaker: number): Claim[] {
  const own = mentions.filter(
    ({ quantities, holder, isTotal }) => quantities.length === 1 && !isTotal && holder === speaker,
  );
  // Two numbers for one thing may be a correction, or parts to be added up.
  return Array.from(groupBy(own, ({ quantities }) => quantities[0] as number)).flatMap(
    ([quantity, [only, another]]): Claim[] =>
      only && !another ? [{ kind: "figure", holder: speaker, quantity, amount: only.amount }] : [],
  );
}

/** Exact lines outrank free text. The reader parses every name in the scene, so it is made once, and only if needed. */
function heardIn({ scene, messages }: Situation): { speaker: number; claims: Claim[] }[] {
  let mentionsIn: ReturnType<typeof mentionReader> | undefined;
  return messages.map(({ speaker, text }) => {
    const { claims, free } = readLines(scene, text);
    if (!free) return { speaker, claims };
    mentionsIn ??= mentionReader(scene);
    return { speaker, claims: [...plainFigures(mentionsIn(free, speaker), speaker), ...claims] };
  });
}

async function moveBySolving(situation: Situation, { belief, unsaid, isSettled }: Ledger): Promise<Move> {
  const { scene, length, proposal, me } = situation;
  const message = writeClaims(scene, unsaid, length);
  if (proposal && isLastChance(situation)) return { stance: "accept", message };
  if (!isSettled && !isTimeToPropose(situation)) return { stance: "wait", message };
  const best = bestPlan(scene, belief, await loadSolver());
  const check = proposal && checkPlan(scene, proposal.plan, belief);
  if (check?.isValid && best && isAtLeast(check.worth, best.worth)) {
    return { stance: proposal?.accepted.includes(me) ? "wait" : "accept", message };
  }
  return { stance: "propose", plan: best?.plan ?? scene.items.map(() => null), message };
}

/** Shares its facts, waits for the others', and then stands by the best plan on what it knows. */
export const decidesBySolving: Script = async (ask, view) => {
  const situation = situationOf(ask, view);
  if (!situation) return undefined;
  const ledger = ledgerOf(situation, heardIn(situation));
  if (situation.joint === "probe") return writeBelief(situation.scene, ledger.belief);
  return answerFor(situation, await moveBySolving(situation, ledger));
};

/** Says nothing, proposes any plan, and accepts whatever stands. */
export const decidesAtRandom: Script = (ask, view, tools) => {
  const situation = situationOf(ask, view);
  if (!situation) return undefined;
  const { scene, hands, proposal } = situation;
  if (situation.joint === "probe") return writeBelief(scene, beliefFrom(scene, hands));
  const random = lotsFor(scene, tools);
  const plan = scene.items.map(({ options, isRequired }) => {
    const option = Math.floor(random() * (options.length + Number(!isRequired)));
    return option < options.length ? option : null;
  });
  return answerFor(situation, proposal ? { stance: "accept", message: "" } : { stance: "propose", plan, message: "" });
};
