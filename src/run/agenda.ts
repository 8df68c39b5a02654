import { resolve } from "node:path";
import { z } from "zod";
import { DeadEnd, InputError } from "../core/errors.ts";
import type { Seat } from "../core/events.ts";
import { isObject } from "../core/json.ts";
import type { Level } from "../core/level.ts";
import type { Company, Misfit, Table } from "../core/procedure.ts";
import type { RecordIndex } from "../core/record.ts";
import { among, type Brief } from "../formats/brief.ts";
import { complain, didYouMean } from "../formats/validate.ts";
import type { Path } from "../formats/yaml.ts";
import { range } from "../maths/lists.ts";
import { isAbandoned } from "../procedures/casting.ts";
import { PROCEDURES } from "../procedures/list.ts";
import { type AgendaItem, isModule, setupOf } from "../report/setup.ts";
import { withAttachments } from "./attachments.ts";
import { objectionTo, settingsUnder } from "./level.ts";
import { type AnyProcedure, domainFileOf, loadedSettings, procedureNamed, type Step } from "./modules.ts";

/** A setting such as `{ outcome: "mediate.statement.text" }` takes its value from an earlier step. */
function referenceIn(value: unknown): string[] | undefined {
  const isReference = isObject(value) && typeof value.outcome === "string" && Object.keys(value).length === 1;
  return isReference ? (value.outcome as string).split(".") : undefined;
}

function withReferences(value: unknown, fill: (reference: string[], path: Path) => unknown, path: Path = []): unknown {
  const reference = path.length > 0 && referenceIn(value);
  if (reference) return fill(reference, path);
  if (Array.isArray(value)) return value.map((item, index) => withReferences(item, fill, [...path, index]));
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, withReferences(item, fill, [...path, key])]),
  );
}

const ownOf = ({ among: _, ...own }: { among?: unknown }): object => own;
const amongAlone = z.looseObject({ among: among.optional() });

/** The members that a step's `among` names, or nothing if it is for everyone. */
function membersAmong(
  settings: object,
  members: readonly Seat[],
  fault: (cause: string, fix: string) => Error,
): Seat[] | undefined {
  const ids = amongAlone.safeParse(settings).data?.among;
  if (!ids) return undefined;
  const known = members.map(({ id }) => id);
  const stranger = ids.find((id) => !known.includes(id));
  if (stranger !== undefined) throw fault(`No member is called "${stranger}".`, didYouMean(stranger, known));
  return members.filter(({ id }) => ids.includes(id));
}

/** The settings as far as they are known before the run, or nothing if the procedure cannot do without the rest. */
export function knownSettings(procedure: AnyProcedure, settings: object): object | undefined {
  return procedure.settings.safeParse(withReferences(ownOf(settings), () => undefined)).data;
}

/** Who is at the table. */
export interface Seated {
  record: RecordIndex;
  company: Omit<Company, "earlier">;
  /** As in a room that has just been made. */
  moreToCome?: boolean;
  level?: Level;
}

type Fault = (setting: Path, cause: string, fix?: string) => InputError;

const NEWCOMERS = 1000;

const presentIn = ({ members }: RecordIndex): Seat[] => members.filter(({ erased }) => !erased);

/** The misfits that nobody's joining could mend: those that a crowd of newcomers would leave as they are. */
function lasting(procedure: AnyProcedure, settings: object, { record, company }: Seated): Misfit[] {
  const members = presentIn(record);
  const newcomers = range(NEWCOMERS).map((at): Seat => ({ id: `#${at}`, name: "", role: "member", kind: "person" }));
  const crowded = { ...company, present: company.present + NEWCOMERS };
  const causes = procedure.misfits?.(settings, [...members, ...newcomers], crowded, record).map(({ cause }) => cause);
  const now = procedure.misfits?.(settings, members, company, record) ?? [];
  return now.filter(({ cause, choices }) => !choices && causes?.includes(cause));
}

/** Throws for what rules a step out for these members, as far as its settings are known before the run. */
async function checkFit(procedure: AnyProcedure, step: Step, seated: Seated, fault: Fault): Promise<void> {
  const { record, company, moreToCome, level } = seated;
  const { settings } = step;
  const members = presentIn(record);
  const named = membersAmong(settings, members, (cause, fix) => fault(["among"], cause, fix));
  const objection = objectionTo(level, step, named ?? (referenceIn(settings.among) ? [] : members), record);
  if (objection) throw fault([], objection.cause, objection.fix);
  const known = knownSettings(procedure, settings);
  if (!known) return;
  const [found] =
    moreToCome && !named
      ? lasting(procedure, known, seated)
      : (procedure.misfits?.(known, named ?? members, company, record) ?? []);
  const misfit = found ?? (await procedure.tryOut?.(known, named ?? members));
  if (!misfit) return;
  const { setting = "", path = [], cause, choices } = misfit;
  throw fault([setting, ...path], cause, choices && didYouMean(String(settings[setting]), choices));
}

/** Why each of these steps cannot be held with those who are seated. */
export async function misfitsIn(agenda: readonly AgendaItem[], given: Seated): Promise<string[]> {
  const seated = { ...given, level: setupOf(given.record).level };
  const found: string[] = [];
  for (const item of agenda) {
    try {
      const [procedure, settings] = [await procedureNamed(item.procedure), await loadedSettings(item)];
      await checkFit(procedure, { ...item, settings }, seated, (_, cause, fix) => new InputError(cause, { fix }));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      found.push(error.message);
    }
  }
  return found;
}

/** Loads and checks every procedure, so that a fault in the last is found before the first is paid for. */
export async function agendaOf(brief: Brief, seated: Seated): Promise<AgendaItem[]> {
  const agenda: AgendaItem[] = [];
  for (const [index, { procedure: given, settings: written }] of brief.agenda.entries()) {
    const base = ["agenda", index, given];
    const names = PROCEDURES.map(({ name }) => name);
    if (!isModule(given) && !names.includes(given)) {
      const fix = `${didYouMean(given, names)} For your own, give its file, as in ./poll.mjs.`;
      throw brief.fault(base, `There is no procedure called "${given}".`, fix);
    }
    if (given === "consult" && brief.agenda.length > 1) {
      const fix = "To mediate afterwards, give its folder to: folkmoot consult --mediate";
      throw brief.fault(base, "A consultation must be the only step, since its report shows no other.", fix);
    }
    const name = isModule(given) ? resolve(brief.folder, given) : given;
    const procedure = await procedureNamed(name).catch((error: unknown) => {
      throw error instanceof InputError ? brief.fault(base, error.message) : error;
    });
    const attached = isModule(given) ? written : await withAttachments(brief, base, written);
    const settings = settingsUnder(seated.level, { procedure: given, settings: attached }, (setting, cause, fix) =>
      brief.fault([...base, setting], cause, fix),
    );
    const domain = domainFileOf({ procedure: given, settings });
    if (domain) settings.domain = resolve(brief.folder, domain);
    const keys = agenda.map(({ key }) => key);
    const later: string[] = [];
    withReferences(settings, ([step = ""], path) => {
      if (keys.includes(step)) return later.push(path.join("."));
      throw brief.fault([...base, ...path], `No earlier step is called "${step}".`, didYouMean(step, keys));
    });
    const isLater = (path: Path): boolean => later.some((start) => `${path.join(".")}.`.startsWith(`${start}.`));
    complain(amongAlone, settings, brief, base, isLater);
    complain(procedure.settings, ownOf(settings), brief, base, isLater);
    const loaded = await loadedSettings({ procedure: given, settings }).catch((error: unknown) => {
      throw error instanceof InputError ? brief.fault([...base, "domain"], error.message) : error;
    });
    await checkFit(procedure, { procedure: given, settings: loaded }, seated, (path, cause, fix) =>
      brief.fault([...base, ...path], cause, fix),
    );
    let key = procedure.name;
    for (let count = 2; keys.includes(key); count++) key = `${procedure.name}-${count}`;
    agenda.push({ key, procedure: name, settings: settings as AgendaItem["settings"] });
  }
  return agenda;
}

/** Runs each item in turn. A finished one comes from the record, and its procedure need not be at hand. */
export async function followAgenda(
  table: Pick<Table, "members" | "run" | "step" | "spell">,
  agenda: readonly AgendaItem[],
  record: RecordIndex,
  companyNow: () => Seated["company"],
): Promise<void> {
  const outcomes: Record<string, unknown> = {};
  for (const { key, procedure: name, settings } of agenda) {
    if (record.find("finished", "", key)) {
      const outcome: unknown = await table.step(key, async () => null);
      outcomes[key] = isObject(outcome) && "passedOver" in outcome ? null : outcome;
      continue;
    }
    const fault = (_: Path, cause: string, fix?: string): InputError => new DeadEnd(`Step "${key}": ${cause}`, { fix });
    const missing: string[] = [];
    const filled = withReferences(await loadedSettings({ procedure: name, settings }), (reference) => {
      const value = reference.reduce<unknown>((inner, part) => {
        if (inner === null || isAbandoned(inner)) return null;
        const keys = typeof inner === "object" ? Object.keys(inner) : [];
        if (keys.includes(part)) return (inner as Record<string, unknown>)[part];
        throw fault(
          [],
          `The earlier step's outcome has no ${reference.join(".")}.`,
          keys.length > 0 ? didYouMean(part, keys) : undefined,
        );
      }, outcomes);
      if (value === null) missing.push(reference.join("."));
      return table.spell(value);
    }) as object;
    // "No common ground" is a valid outcome, and leaves nothing to debate.
    if (missing.length > 0) {
      outcomes[key] = null;
      await table.step(key, async () => ({ passedOver: `There is no ${missing.join(" or ")}.` }));
      continue;
    }
    const procedure = await procedureNamed(name);
    complain(amongAlone, filled, { fault });
    complain(procedure.settings, ownOf(filled), { fault });
    const members = membersAmong(filled, table.members, (cause, fix) => fault([], cause, fix));
    const step = { procedure: name, settings: filled as Step["settings"] };
    const objection =
      !record.startOf(key) && objectionTo(setupOf(record).level, step, members ?? table.members, record);
    if (objection) throw fault([], objection.cause);
    // Settings that came from an earlier step could not be checked before the run. A step that has begun goes on,
    // whoever has joined or left since.
    const [misfit] = record.startOf(key)
      ? []
      : (procedure.misfits?.(procedure.settings.parse(ownOf(filled)), members ?? table.members, companyNow(), record) ??
        []);
    if (misfit) throw fault([], misfit.cause);
    outcomes[key] = await table.run(key, procedure, ownOf(filled), { members });
  }
}
