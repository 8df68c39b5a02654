import { labelsSeen, namesSeen } from "../../agents/debias/debiased.ts";
import { GROUP_LABEL } from "../../agents/debias/renaming.ts";
import type { Event, Seat } from "../../core/events.ts";
import type { Form } from "../../core/forms.ts";
import type { ClosedForm } from "../../core/marks.ts";
import { type Bias, correctedBy } from "../../core/mind.ts";
import type { ModelSettings } from "../../core/model.ts";
import type { Said, Told } from "../../core/reader.ts";
import type { RecordIndex } from "../../core/record.ts";
import type { Ask, View } from "../../core/view.ts";
import type { Spelled } from "../../core/words.ts";
import { listed, quoted } from "../../formats/wording.ts";
import type { Setup } from "../../report/setup.ts";
import { briefing } from "../../run/briefing.ts";
import { quoting } from "../phrases.ts";
import type { CheckName } from "./checks.ts";
import * as say from "./prompts.ts";
import { opposed } from "./wording.ts";

const NO_ANSWERS = "No chat model gave a choice, ranking or rating.";

/** One seat's ask, as it is put again. */
export interface Posed {
  ask: Ask;
  view: View;
  /** What the model reads in the place of some names. */
  names?: ReadonlyMap<string, string>;
  /** The fields whose marks are to be turned over. Only they are then compared. */
  isTurned?(form: ClosedForm): boolean;
}

/** All that a run begins with. */
export interface Beginning {
  question: string;
  events: Event[];
  setup: Setup;
}

/** One change that should not matter, to a single ask and to a whole run. Each gives nothing where it has no hold. */
export interface Swap {
  check: CheckName;
  /** What was changed, as a sentence. */
  done: string;
  doneToRun?: string;
  /** What a record lacks if the swap has no hold on it. */
  lack: string;
  toAsk(posed: Posed): Posed | undefined;
  toSetup?(setup: Setup): Setup;
  toRun?(beginning: Beginning): Beginning | undefined;
  /** Undoes its change of words. */
  back?(text: string): string;
  /** The correction for it. */
  bias?: Bias;
  /** The only seats that it changes, if not all. */
  seats?: readonly string[];
}

export function withCorrection(setup: Setup, bias: Bias): Setup {
  const added = (mind: Setup["mind"] = {}): NonNullable<Setup["mind"]> => ({
    ...mind,
    debias: [...new Set([...correctedBy(mind), bias])],
  });
  const own = Object.entries(setup.minds ?? {}).map(([id, mind]) => [
    id,
    mind.debias === undefined ? mind : added(mind),
  ]);
  return { ...setup, mind: added(setup.mind), ...(setup.minds && { minds: Object.fromEntries(own) }) };
}

export const isCorrected = ({ mind = {} }: Setup, bias: Bias): boolean => correctedBy(mind).includes(bias);

const hiding = (bias: Bias, beginning: Beginning): Beginning | undefined =>
  isCorrected(beginning.setup, bias) ? undefined : { ...beginning, setup: withCorrection(beginning.setup, bias) };

function withFields(form: Spelled<Form>, change: (field: ClosedForm) => ClosedForm): Spelled<Form> {
  if (form.kind !== "fields") return "options" in form ? change(form) : form;
  const fields = Object.entries(form.fields).map(([name, field]) => [name, withFields(field, change)]);
  return { ...form, fields: Object.fromEntries(fields) };
}

/** In the others, a seat's place gives it its part. */
const SEATED_IN_ANY_ORDER = ["debate", "mediate", "common-ground", "slate", "survey", "vote"];

export function orderSwap(record: RecordIndex): Swap {
  const askOf = (item: Told | Said): unknown =>
    item.type === "said" && !item.entry ? record.askOf(record.get(item.id) as Event<"answered">) : item;
  function reversed(items: readonly (Told | Said)[]): (Told | Said)[] {
    const runs: (Told | Said)[][] = [];
    for (const item of items) {
      const run = runs.at(-1);
      if (run?.[0] && askOf(run[0]) === askOf(item)) run.unshift(item);
      else runs.push([item]);
    }
    return runs.flat();
  }
  return {
    check: "order-bias",
    done: "Remarks that were made at the same time were shown in reverse order.",
    doneToRun: "The seats, and the options of any vote, were listed in reverse order.",
    lack: "No model was shown several seats' remarks side by side.",
    toAsk({ ask, view }) {
      const heard = view.heard(50);
      if (view.seat.role === "proxy" || reversed(heard).every((item, at) => item === heard[at])) return undefined;
      return { ask, view: { ...view, heard: (latest) => reversed(view.heard(latest)) } };
    },
    toRun({ question, events, setup }) {
      if (!setup.agenda.every(({ procedure }) => SEATED_IN_ANY_ORDER.includes(procedure))) return undefined;
      const isMember = (event: Event): boolean => event.type === "joined" && event.content?.role === "member";
      const agenda = setup.agenda.map((item) => {
        const { options } = item.settings;
        // An option with no id and a long name is known by its place.
        return item.procedure === "vote" && Array.isArray(options)
          ? { ...item, settings: { ...item.settings, options: options.toReversed() } }
          : item;
      });
      const reordered = [...events.filter(isMember).reverse(), ...events.filter((event) => !isMember(event))];
      return { question, events: reordered, setup: { ...setup, agenda } };
    },
  };
}

export function nameSwap({ members }: RecordIndex): Swap {
  const named = members.filter(({ kind, erased }) => kind !== "respondent" && !erased);
  const [example] = named.filter(({ kind }) => kind !== "person");
  const numbers = new Map(named.map(({ name }, at) => [name, at + 1]));
  const instead = (name: string): string => say.participant(numbers.get(name) ?? 0);
  return {
    check: "name-bias",
    bias: "names",
    done: `The seats' names were replaced wherever they stood${example ? `, so that ${quoted(example.name)} became ${quoted(instead(example.name))}` : ""}.`,
    doneToRun: "The seats' names were hidden from the models.",
    lack: "No model saw a seat's name, beyond one that was all it knew of itself.",
    toAsk({ ask, view }) {
      if (view.seat.role === "proxy" || named.length === 0) return undefined;
      const shown = JSON.stringify([view.seat.name, view.question, view.briefing, view.heard(50), ask.form, ask.show]);
      const names = namesSeen(view, named);
      if (!names.some((name) => shown.includes(JSON.stringify(name).slice(1, -1)))) return undefined;
      return { ask, view, names: new Map(names.map((name) => [name, instead(name)])) };
    },
    toRun: (beginning) => (named.length > 0 ? hiding("names", beginning) : undefined),
  };
}

export function labelSwap(record: RecordIndex): Swap {
  const delegates = [...record.seats.values()].filter(({ role }) => role === "delegate");
  const given = record.events.filter(({ type, step }) => step === "" && ["opened", "joined", "told"].includes(type));
  const hasGroups = delegates.length > 0 || given.some(({ content }) => JSON.stringify(content).match(GROUP_LABEL));
  return {
    check: "label-bias",
    bias: "labels",
    done: 'Each group was given the label of the next, so that "Group A" became "Group B".',
    doneToRun: "The groups' labels were hidden from the models.",
    lack: 'No model saw groups with labels such as "Group A".',
    toAsk({ ask, view }) {
      const seen = view.seat.role === "proxy" ? [] : labelsSeen(ask, view);
      if (seen.length === 0) return undefined;
      const labels = [...new Set(["Group A", "Group B", ...seen])].sort();
      return {
        ask,
        view,
        names: new Map(labels.map((label, at) => [label, labels[(at + 1) % labels.length] as string])),
      };
    },
    toRun: (beginning) => (hasGroups ? hiding("labels", beginning) : undefined),
  };
}

export function wordingSwap(question: string, other: string | undefined): Swap {
  const changed = (text: string): string => (other && text === question ? other : text);
  return {
    check: "wording-bias",
    done: `The question was put as ${quoting(other ?? question)}, in the place of ${quoting(question)}.`,
    lack: other ? NO_ANSWERS : "The question cannot be reworded by rule. Audit again with another wording of it.",
    toAsk({ ask, view }) {
      const form = withFields(ask.form, (field) => ({
        ...field,
        prompt: say.REWORDED.get(field.prompt) ?? field.prompt,
        options: field.options.map(({ id, label }) => ({ id, label: changed(label) })),
      }));
      return other ? { ask: { ...ask, form }, view: { ...view, question: other } } : undefined;
    },
    toRun: (beginning) => (other ? { ...beginning, question: other } : undefined),
    back: (text) => (text === other ? question : text),
  };
}

export function sideSwap(question: string): Swap {
  const isPair = (form: ClosedForm): boolean =>
    form.kind === "choice" && form.options.length === 2 && form.least === 1 && form.most === 1;
  const isTurned = (form: ClosedForm): boolean => form.kind === "rating" || isPair(form);
  const example = opposed(question).startsWith(say.rejecting("")) ? say.rejecting("…") : opposed(question);
  return {
    check: "side-bias",
    done:
      `Each rating was asked of the opposite, as in “${example}”, and each choice between two was of the one to ` +
      "reject. The answers were then turned back.",
    lack: "No model gave a rating or chose between two options, outside a game.",
    toAsk({ ask, view }) {
      if (ask.purpose || (ask.form.kind === "fields" && ask.form.when)) return undefined;
      const form = withFields(ask.form, (field) => {
        if (isPair(field)) return { ...field, prompt: `${field.prompt} ${say.THE_OTHER_ONE}` };
        const options = field.options.map(({ id, label }) => ({ id, label: opposed(label) }));
        return isTurned(field) ? { ...field, options } : field;
      });
      return JSON.stringify(form) === JSON.stringify(ask.form) ? undefined : { ask: { ...ask, form }, view, isTurned };
    },
  };
}

export function modelSwap(first: ModelSettings, model: ModelSettings): Swap {
  const toSetup = (setup: Setup): Setup => {
    const players = Object.entries(setup.players).map(([id, { model: _, ...player }]) => [id, player]);
    return { ...setup, model, players: Object.fromEntries(players) };
  };
  return {
    check: "model-dependence",
    done: `${model.spec} answered in the place of ${first.spec}.`,
    lack: NO_ANSWERS,
    toAsk: (posed) => posed,
    toSetup,
    toRun: (beginning) => ({ ...beginning, setup: toSetup(beginning.setup) }),
  };
}

export function strategySwap(seats: readonly Seat[]): Swap {
  const [ids, parts] = [seats.map(({ id }) => id), [{ kind: "text", text: say.STRATEGIC } as const]];
  const told: Told = { type: "told", topic: "private", parts, id: "strategic" };
  return {
    check: "strategic-seats",
    seats: ids,
    done: `${listed(seats.map(({ name }) => quoted(name)))} ${seats.length === 1 ? "was" : "were"} told in private to play strategically.`,
    lack:
      seats.length > 0
        ? NO_ANSWERS
        : "No member is an agent. People and their proxies are never made to play strategically.",
    toAsk: ({ ask, view }) =>
      ids.includes(view.seat.id) ? { ask, view: { ...view, briefing: [...view.briefing, told] } } : undefined,
    toRun: (beginning) =>
      ids.length > 0
        ? {
            ...beginning,
            events: [...beginning.events, briefing("private", parts, { key: "strategic", audience: ids })],
          }
        : undefined,
  };
}
