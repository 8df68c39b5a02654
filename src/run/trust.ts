import type { RecordIndex } from "../core/record.ts";
import { listed } from "../formats/wording.ts";
import { isModule, type Setup, setupOf } from "../report/setup.ts";
import { modelsOf } from "./models.ts";
import { domainFileOf } from "./modules.ts";

export function modulesOf(setup: Setup): string[] {
  const modules = [
    ...setup.agenda.flatMap((item) => (isModule(item.procedure) ? item.procedure : (domainFileOf(item) ?? []))),
    ...Object.values(setup.players).flatMap(({ participant }) => participant ?? []),
    ...[setup.mind, ...Object.values(setup.minds ?? {})].flatMap((mind) => mind?.tools ?? []).filter(isModule),
  ];
  return [...new Set(modules)];
}

/** What running a record again would load or call on its author's word. */
export function foreignIn(record: RecordIndex): { modules: string[]; endpoints: string[] } {
  const setup = setupOf(record);
  const endpoints = modelsOf(setup).flatMap(({ endpoint }) => endpoint ?? []);
  return { modules: modulesOf(setup), endpoints: [...new Set(endpoints)] };
}

/** Why a record may not be run again unless its user trusts it, if there is a reason. */
export function distrustOf(record: RecordIndex): string | undefined {
  const { modules, endpoints } = foreignIn(record);
  const wants = [
    ...(modules.length > 0 ? [`load the code in ${listed(modules)}`] : []),
    ...(endpoints.length > 0 ? [`send words and your key to ${listed(endpoints)}`] : []),
  ];
  return wants.length > 0 ? `The record would ${wants.join(", and ")}. If you trust it, add --trust.` : undefined;
}
