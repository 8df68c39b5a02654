import type { Event } from "../../core/events.ts";
import type { RecordIndex } from "../../core/record.ts";
import { groupBy } from "../../maths/lists.ts";
import { turnKey } from "../../procedures/decide/knowledge.ts";
import type { JointDecision, NamedPlan, TakenTurn } from "../../procedures/decide/outcome.ts";
import type { Mark } from "./matters.ts";

/** A turn in a joint decision, with the plan that it proposed or accepted. */
export interface Backing extends TakenTurn {
  plan: NamedPlan;
}

export function backingsIn({ turns }: JointDecision): Backing[] {
  let standing: NamedPlan | null = null;
  return turns.flatMap((turn) => {
    standing = turn.plan ?? standing;
    return standing && (turn.stance === "propose" || turn.stance === "accept") ? [{ ...turn, plan: standing }] : [];
  });
}

const LEFT_OUT = "Left out";

/** To back a plan is to take a stand on each item that any plan held. */
export function marksOfPlans(
  record: RecordIndex,
  step: string,
  outcome: JointDecision,
): { turn: Backing; asked?: Event<"asked">; event?: Event<"answered">; marks: Mark[] }[] {
  const backings = backingsIn(outcome);
  const items = groupBy(
    backings.flatMap(({ plan }) => plan),
    ({ item }) => item,
  );
  return backings.map((turn) => {
    const marks = Array.from(items, ([label, [first]]): Mark => {
      const [id, taken] = [`item ${step} ${label}`, turn.plan.find(({ item }) => item === label)];
      return first?.option === undefined
        ? { matter: { id, label, ends: [LEFT_OUT, "In the plan"] }, value: taken ? 1 : -1 }
        : { matter: { id, label }, value: taken?.option ?? LEFT_OUT };
    });
    const event = record.find("answered", step, turnKey(turn.round), turn.seat);
    return { turn, event, asked: event && record.askOf(event), marks };
  });
}
