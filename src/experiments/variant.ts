import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { isObject } from "../core/json.ts";
import type { Experiment } from "../formats/experiment.ts";
import { isMember } from "../formats/seats.ts";
import { didYouMean } from "../formats/validate.ts";
import { quoted } from "../formats/wording.ts";
import type { Path, YamlFile } from "../formats/yaml.ts";
import { wholeMind } from "../run/minds.ts";

// A brief with some of its settings changed, whose faults point at whichever line gave the faulty value.

type Fields = Record<string, unknown>;

export interface Setting {
  /** Such as `play.rounds`, `mind.memory` or `seats.Ann.model`. */
  name: string;
  value: unknown;
  /** Where the experiment gives it. */
  at: Path;
}

const OWN_KEYS = ["question", "notice", "background", "model", "embedder", "mind", "seats", "agenda", "procedure"];

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const startsWith = (path: Path, start: Path): boolean => start.every((key, index) => key === path[index]);

/** Something that was given by its name alone, or a mind that was all on or all off, in the form that takes keys. */
function spelledOut(key: PropertyKey, short: unknown): Fields {
  if (typeof short === "string") return { [key === "model" ? "spec" : "name"]: short };
  return key === "mind" && typeof short === "boolean" ? wholeMind(short) : {};
}

/** The value with each text in it, and each key, passed through `change`. */
function withTexts(value: unknown, change: (text: string) => string): unknown {
  if (typeof value === "string") return change(value);
  if (Array.isArray(value)) return value.map((item) => withTexts(item, change));
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [change(key), withTexts(item, change)]));
}

/** Each step's name, as in `debate` and `debate-2`. A module goes by its file's name. */
function stepsOf(agenda: unknown[]): { name: string; procedure: string }[] {
  const steps: { name: string; procedure: string }[] = [];
  for (const item of agenda) {
    const procedure = isObject(item) ? (Object.keys(item)[0] ?? "") : String(item);
    const stem = procedure.replace(/.*[\\/]|\..*/g, "");
    let name = stem;
    for (let count = 2; steps.some((step) => step.name === name); count++) name = `${stem}-${count}`;
    steps.push({ name, procedure });
  }
  return steps;
}

export class Variant implements YamlFile {
  readonly value: Fields;
  private readonly given = new Set<string>();
  private readonly changes: { path: Path; at: Path }[] = [];

  /** `label` names the condition, for faults that only it has. */
  constructor(
    private readonly experiment: Experiment,
    private readonly label: string | null,
  ) {
    // Not `structuredClone`, which would keep two aliases of one anchor joined.
    this.value = JSON.parse(JSON.stringify(experiment.base.value));
  }

  readonly fault: YamlFile["fault"] = (path, cause, fix) => {
    const { base, fault } = this.experiment;
    const within = this.changes.findLast((change) => startsWith(path, change.path));
    if (within) return fault([...within.at, ...path.slice(within.path.length)], cause, fix);
    // A key that no brief has is at fault, whatever was put beneath it.
    const beneath = cause.includes("is not a key") && this.changes.find((change) => startsWith(change.path, path));
    if (beneath) return fault(beneath.at, cause, fix);
    return base.fault(path, this.label === null ? cause : `In the condition ${quoted(this.label)}: ${cause}`, fix);
  };

  /** Whole things first, so that an agenda is in place before its steps are set. */
  apply(settings: readonly Setting[]): this {
    const depthOf = ({ name }: Setting): number => name.split(".").length + (OWN_KEYS.includes(name) ? 0 : 1);
    for (const setting of settings.toSorted((a, b) => depthOf(a) - depthOf(b))) this.set(setting);
    return this;
  }

  /** Null takes a setting away. */
  put(path: Path, value: unknown, at: Path): void {
    let holder = this.value as Record<PropertyKey, unknown>;
    for (const key of path.slice(0, -1)) {
      const inner = Object.hasOwn(holder, key) ? holder[key] : undefined;
      if (typeof inner !== "object" || inner === null) holder[key] = spelledOut(key, inner);
      holder = holder[key] as typeof holder;
    }
    const last = path.at(-1) as PropertyKey;
    if (value === null) delete holder[last];
    else holder[last] = withTexts(value, (text) => this.rebased(text));
    this.changes.push({ path, at });
  }

  private set({ name, value, at }: Setting): void {
    const fault = (cause: string, fix?: string): Error => this.experiment.fault(at, cause, fix);
    const [first = "", ...rest] = name.replace(/^agenda\.(?=.)/, "").split(".");
    if (rest.some((key) => key === "" || key === "__proto__")) throw fault(`${quoted(name)} is not a setting's name.`);
    if (first === "seed") throw fault("Conditions are compared on the same seeds.", 'List them under "seeds".');
    const [paths, keys] = this.placesOf(first, rest, fault);
    const isWhole = keys.length === 0 && ["model", "procedure"].includes(first);
    const merges = isObject(value) && !isWhole && (keys.length === 0 || keys.at(-1) === "mind");
    if (merges) {
      for (const [key, item] of Object.entries(value))
        this.set({ name: `${name}.${key}`, value: item, at: [...at, key] });
      return;
    }
    if (this.given.has(name)) throw fault(`Two factors set ${quoted(name)}, so one would have no effect.`, "Keep one.");
    this.given.add(name);
    if (first === "procedure") this.value.agenda = [];
    for (const path of paths) this.put([...path, ...keys], value, at);
  }

  /** The things in the brief that a name begins with, and the keys within them. */
  private placesOf(first: string, rest: string[], fault: (cause: string, fix?: string) => Error): [Path[], string[]] {
    if (first === "procedure") {
      if (rest.length > 0)
        throw fault("A procedure's settings go under its own name.", "Write them as in debate.rounds.");
      return [[["agenda", 0]], []];
    }
    if (first === "seats" && rest.length > 0) {
      const seats = listOf(this.value.seats);
      const names = seats.map((seat) => (isObject(seat) && typeof seat.name === "string" ? seat.name : null));
      // A name may hold full stops.
      const length = rest.findLastIndex((_, index) => names.includes(rest.slice(0, index + 1).join("."))) + 1;
      if (length > 0) return [[["seats", names.indexOf(rest.slice(0, length).join("."))]], rest.slice(length)];
      const members = seats.flatMap((seat, index) => (isMember(seat) ? [["seats", index]] : []));
      const [given = "", ...keys] = rest;
      if (given === "*" && members.length > 0) return [members, keys];
      throw fault(
        `No seat is called ${quoted(given)}.`,
        didYouMean(
          given,
          names.filter((name) => name !== null),
        ),
      );
    }
    if (OWN_KEYS.includes(first)) return [[[first]], rest];
    const agenda = listOf(this.value.agenda ?? ["mediate"]);
    const steps = stepsOf(agenda);
    const index = steps.findIndex((step) => step.name === first);
    const procedure = steps[index]?.procedure;
    if (procedure === undefined) {
      const where = this.label === null ? "" : ` in the condition ${quoted(this.label)}`;
      const choices = [...steps.map((step) => step.name), ...OWN_KEYS];
      const [step] = rest.length === 0 ? steps : [];
      const asSetting = step ? ` If it is a step's setting, write it as in ${quoted(`${step.name}.${first}`)}.` : "";
      throw fault(
        `${quoted(first)} is neither a step of the agenda${where} nor a key of a brief.`,
        didYouMean(first, choices) + asSetting,
      );
    }
    this.value.agenda = agenda.with(index, isObject(agenda[index]) ? agenda[index] : { [procedure]: {} });
    return [[["agenda", index, procedure]], rest];
  }

  /** A file that the experiment names lies beside the experiment, wherever its brief is. */
  private rebased(text: string): string {
    const [here, there] = [resolve(dirname(this.experiment.file)), resolve(this.experiment.base.folder)];
    const [, prefix = "", path = ""] = /^(local:)?(.*)$/s.exec(text) ?? [];
    const isPath = here !== there && (prefix !== "" || /\w[./]|\/\w/.test(path)) && existsSync(resolve(here, path));
    return isPath ? `${prefix}${resolve(here, path)}` : text;
  }
}
