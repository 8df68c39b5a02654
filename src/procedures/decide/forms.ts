import { choice, type Form, fields, text } from "../../core/forms.ts";
import type { Item, Plan, Scene } from "../../games/joint/task.ts";
import type { Stance } from "../../games/joint/transcript.ts";
import type { Posed, Rules } from "./knowledge.ts";
import * as say from "./prompts.ts";

// Options are numbered, since an item may have any name.

const [TAKEN, NONE] = ["take", "none"];
const itemKey = (item: number): string => `item-${item + 1}`;
const optionKey = (option: number): string => `option-${option + 1}`;

/** The items that are only taken or left. One that is required is no choice, and is listed only if nothing else is. */
function loneIn({ items }: Scene): number[] {
  const isFixed = ({ options, isRequired }: Item): boolean => options.length === 1 && isRequired;
  const hasChoice = !items.every(isFixed);
  return items.flatMap((one, item) => (one.options.length > 1 || (hasChoice && isFixed(one)) ? [] : item));
}

/** The lone items make one choice, and each item with several options a choice of its own. */
function planForm(scene: Scene): Form {
  const { items } = scene;
  const lone = loneIn(scene).map((item) => ({ id: itemKey(item), label: (items[item] as Item).name }));
  const parts = items.flatMap(({ name, options, isRequired }, item) => {
    const listed = options.map((option, at) => ({ id: optionKey(at), label: option.name }));
    const all = isRequired ? listed : [...listed, { id: NONE, label: say.LEAVE_OUT }];
    return options.length === 1 ? [] : [[itemKey(item), choice(all, { prompt: say.whichFor(name) })] as const];
  });
  const taken = lone.length > 0 && choice(lone, { prompt: say.WHICH_ITEMS, least: 0, most: lone.length });
  return fields({ ...(taken && { [TAKEN]: taken }), ...Object.fromEntries(parts) });
}

/** From a checked answer to `planForm`. */
export function planIn({ items }: Scene, value: unknown): Plan {
  const chosen = (field: string): unknown[] => [(value as Record<string, unknown>)[field]].flat();
  return items.map(({ options, isRequired }, item) => {
    if (options.length === 1) return isRequired || chosen(TAKEN).includes(itemKey(item)) ? 0 : null;
    const option = options.findIndex((_, at) => chosen(itemKey(item)).includes(optionKey(at)));
    return option < 0 ? null : option;
  });
}

/** A required item that the plan leaves out gets its first option, since the form has no way to leave it. */
function planValue(scene: Scene, plan: Plan): unknown {
  const taken = loneIn(scene)
    .filter((item) => plan[item] === 0)
    .map(itemKey);
  const rest = scene.items.map(({ isRequired }, item) => {
    const option = plan[item] ?? (isRequired ? 0 : null);
    return [itemKey(item), option === null ? NONE : optionKey(option)];
  });
  return { [TAKEN]: taken, ...Object.fromEntries(rest) };
}

function stancesAt({ proposal }: Pick<Posed, "proposal">, isAlone: boolean): Exclude<Stance, "fail">[] {
  if (isAlone) return ["propose"];
  return proposal ? ["accept", "propose", "wait"] : ["propose", "wait"];
}

export const isAloneIn = ({ seats }: Pick<Rules, "seats">): boolean => seats.filter((id) => id !== null).length === 1;

export function turnForm(rules: Rules, posed: Posed, agent: number): Form {
  const stances = stancesAt(posed, isAloneIn(rules)).map((id) => ({ id, label: say.STANCES[id] }));
  const speaks = rules.length > 0 && rules.hearers[agent]?.length !== 0;
  return fields(
    {
      stance: choice(stances, { prompt: say.STANCE }),
      plan: planForm(rules.scene),
      ...(speaks && { message: text(say.MESSAGE, { maxLength: rules.length, optional: true }) }),
    },
    { plan: { field: "stance", is: ["propose"] } },
  );
}

/** What a scaffold or a script does with its turn. */
export type Move = { message: string } & ({ stance: "propose"; plan: Plan } | { stance: "accept" | "wait" });

/** The answer to `turnForm`. A message is cut at the limit, and dropped where there is no talk. */
export function answerFor({ scene, length }: Pick<Rules, "scene" | "length">, move: Move): unknown {
  const message = move.message.trim().slice(0, length);
  return { stance: move.stance, plan: move.stance === "propose" ? planValue(scene, move.plan) : null, message };
}
