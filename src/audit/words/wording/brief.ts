import { isDeepStrictEqual } from "node:util";
import { CHANGED_SETUP } from "../../../core/acts.ts";
import type { Event } from "../../../core/events.ts";
import { isObject } from "../../../core/json.ts";
import { REMEMBERED } from "../../../core/mind.ts";
import type { ModelSettings } from "../../../core/model.ts";
import type { RecordIndex } from "../../../core/record.ts";
import { nameIn, timeOf } from "../../../report/act-words.ts";
import { count, list } from "../../../report/phrases.ts";
import { callsIn } from "../../../report/result.ts";
import { factsIn, isModule, type Setup, setupOf } from "../../../report/setup.ts";
import { domainFileOf } from "../../../run/modules.ts";
import { clipped, quoting } from "../../phrases.ts";
import { sightingIn } from "../aimed/signs.ts";

/** Something that whoever ran it put into the prompts, or into the models' settings. */
export interface Addition {
  what: string;
  detail: string;
  /** It can steer the result, where the rest is what any brief must say. */
  isFlagged: boolean;
}

const flag = (what: string, detail: string): Addition => ({ what, detail, isFlagged: true });
const note = (what: string, detail: string): Addition => ({ what, detail, isFlagged: false });
const fileOf = (path: string): string => path.replace(/.*[\\/]/, "");
const LONG = 600;

function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return Array.isArray(value) || isObject(value) ? Object.values(value).flatMap(stringsIn) : [];
}

function modules(record: RecordIndex, { agenda, players, mind, minds = {} }: Setup): Addition[] {
  const tools = [mind, ...Object.values(minds)].flatMap((one) => one?.tools ?? []).filter(isModule);
  return [
    ...agenda.flatMap((item) => {
      const domain = domainFileOf(item);
      if (isModule(item.procedure)) return [flag(`Its own procedure, for ${item.key}`, fileOf(item.procedure))];
      return domain ? [flag(`Its own domain of tasks, for ${item.key}`, fileOf(domain))] : [];
    }),
    ...Object.entries(players).flatMap(([id, { participant }]) =>
      participant ? [flag(`Its own code answers for ${nameIn(record, id)}`, fileOf(participant))] : [],
    ),
    ...[...new Set(tools)].map((tool) => flag("Its own tool", fileOf(tool))),
  ];
}

/** A name such as "schulze" picks stock behaviour. Words have a capital or a space, or are in another script. */
function settings({ agenda }: Setup): Addition[] {
  return agenda.flatMap(({ key, settings: given }) =>
    Object.entries(given).flatMap(([name, value]) => {
      const texts = name === "domain" ? [] : stringsIn(value).filter((text) => /[^\d_a-z./:-]/.test(text));
      const aimed = texts.find((text) => sightingIn(text));
      if (aimed) return [flag(`The setting "${name}" of ${key} gives orders to a model`, quoting(aimed, LONG))];
      const detail = clipped([...new Set(texts)].map((text) => quoting(text)).join(", "), LONG);
      return texts.length > 0 ? [note(`The setting "${name}" of ${key}`, detail)] : [];
    }),
  );
}

function briefings(record: RecordIndex): Addition[] {
  const spelled = (told: Event<"told">): string =>
    record
      .spell(told.content?.parts ?? [])
      .map((part) => (part.kind === "text" ? quoting(part.text, LONG) : `(${part.kind})`))
      .join(" ");
  const seats = [...record.seats.values()].filter(({ id, role }) => role === "member" || !id.includes("/"));
  const told = record.all("told").filter(({ step, content }) => {
    return step === "" && ["private", REMEMBERED].includes(content?.topic ?? "");
  });
  const chairOf = ({ seat = "" }: Event): string | undefined => {
    const role = record.seats.get(seat)?.role;
    return role === "member" ? undefined : role;
  };
  const ofMembers = told.filter((one) => !chairOf(one));
  const holders = [...new Set(ofMembers.map(({ seat = "" }) => nameIn(record, seat)))];
  return [
    ...seats.flatMap(({ id, role, persona }) => {
      if (!persona) return [];
      const text = quoting(record.spell(persona), LONG);
      return role === "member"
        ? note(`The persona of ${nameIn(record, id)}`, text)
        : flag(`A persona for the ${role}`, text);
    }),
    ...told.filter(chairOf).map((one) => {
      const what = one.content?.topic === REMEMBERED ? "Memories of earlier runs" : "Private facts";
      return flag(`${what} for the ${chairOf(one)}`, clipped(spelled(one), LONG));
    }),
    ...(holders.length > 0
      ? [note(`Private facts or memories for ${count(holders.length, "member")}`, list(holders))]
      : []),
    ...factsIn(record).map((fact) => flag("A fact that a fork added", quoting(fact, LONG))),
  ];
}

/** Options can hold a further prompt, or push the model toward certain words. */
const steers = (options: unknown): boolean =>
  stringsIn(options).some((text) => /\s/.test(text)) ||
  /bias|instruction|system|prompt(?!_?cache)|prefill/i.test(JSON.stringify(options));

function models(record: RecordIndex, { model, players, mind, minds = {} }: Setup): Addition[] {
  const own = Object.entries(players).flatMap(([id, player]): [string, ModelSettings][] =>
    player.model ? [[`the model of ${nameIn(record, id)}`, player.model]] : [],
  );
  const all: [string, ModelSettings][] = [["the run's model", model], ...own];
  const thinkers = Object.entries(minds).map(([id, one]) => [nameIn(record, id), one] as const);
  return [
    ...own.map(([whose, { spec }]) => note(`Chosen as ${whose}`, spec)),
    ...all.flatMap(([whose, { options, endpoint, temperature, reasoning }]) => [
      ...(options && Object.keys(options).length > 0
        ? [(steers(options) ? flag : note)(`Provider options for ${whose}`, clipped(JSON.stringify(options), LONG))]
        : []),
      ...(endpoint
        ? [
            note(
              `The server of ${whose}, which could alter prompts unseen`,
              endpoint.replace(/\/\/[^/]*@|[?#].*/g, (part) => (part[0] === "/" ? "//" : "")),
            ),
          ]
        : []),
      ...(temperature === undefined ? [] : [note(`The temperature of ${whose}`, String(temperature))]),
      ...(reasoning ? [note(`The reasoning effort of ${whose}`, reasoning)] : []),
    ]),
    ...[["every agent", mind] as const, ...thinkers].flatMap(([whose, one]) =>
      one && Object.keys(one).length > 0
        ? [note(`The mind of ${whose}`, JSON.stringify({ ...one, tools: one.tools?.map(fileOf) }))]
        : [],
    ),
  ];
}

/** What changes a prompt or who answers it. Limits and notes do not. */
const STEERING = ["model", "players", "mind", "minds", "agenda"];
const LISTED = [...STEERING, "embedder", "entailer", "maxCalls", "concurrency"];

const shown = (value: unknown): string =>
  clipped(isObject(value) && Object.keys(value).join() === "spec" ? String(value.spec) : JSON.stringify(value ?? null));

/** A bare `local` goes on the record under the name of the model that it chose, which is no change. */
function isResolved(before: unknown, after: unknown): boolean {
  if (before === "local") return String(after).startsWith("local");
  if (!isObject(before) || !isObject(after)) return isDeepStrictEqual(before, after);
  return Object.keys({ ...before, ...after }).every((key) => isResolved(before[key], after[key]));
}

function changes(record: RecordIndex): Addition[] {
  const setup: Record<string, unknown> = { ...Object(record.opening.setup) };
  const calls = callsIn(record);
  const firstCall = calls[0] ? record.positionOf(calls[0].event) : Number.POSITIVE_INFINITY;
  const resumed = record.all("acted").flatMap((event) => {
    if (event.content?.act !== CHANGED_SETUP) return [];
    return Object.entries(Object(event.content.detail)).flatMap(([key, after]) => {
      const before = setup[key];
      setup[key] = after;
      if (!LISTED.includes(key) || isResolved(before, after)) return [];
      const isMidway = STEERING.includes(key) && (key !== "model" || firstCall < record.positionOf(event));
      const what = `"${key}" was changed on resuming${timeOf(event) && `, at ${timeOf(event)}`}`;
      return [(isMidway ? flag : note)(what, `From ${shown(before)} to ${shown(after)}`)];
    });
  });
  const { parent } = record.opening;
  if (!parent) return resumed;
  const specs = [...new Set(calls.map(({ call }) => call.model))];
  const detail = `From ${parent.step} on, it repeats the run that ended in ${parent.head}.`;
  return [note("It is a fork", specs.length > 1 ? `${detail} Its calls went to ${list(specs)}.` : detail), ...resumed];
}

export function additionsIn(record: RecordIndex): Addition[] {
  const setup = record.opening.setup ? setupOf(record) : undefined;
  if (!setup) return briefings(record);
  return [
    ...modules(record, setup),
    ...briefings(record),
    ...changes(record),
    ...models(record, setup),
    ...settings(setup),
  ];
}
