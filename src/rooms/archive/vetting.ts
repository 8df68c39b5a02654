import type { MindSettings } from "../../core/mind.ts";
import type { ModelSettings } from "../../core/model.ts";
import type { Brief, NamedSeat, TableSeats } from "../../formats/brief.ts";
import { didYouMean } from "../../formats/validate.ts";
import { listed, quoted } from "../../formats/wording.ts";
import type { Path } from "../../formats/yaml.ts";
import { PROCEDURES } from "../../procedures/list.ts";
import { isModule } from "../../report/setup.ts";
import { attachmentsIn } from "../../run/attachments.ts";
import { domainFileOf } from "../../run/modules.ts";
import { FACILITATOR } from "../room.ts";

// A brief sent through the web. Every key that a brief can have is given its rule here, so one that is added to the
// format does not compile until it has one.

/** `plain` is data that names nothing on the server. */
type Rule = "plain" | "file" | "model" | "mind" | "never";

const BRIEF: Record<Exclude<keyof Brief, "seats" | "agenda" | "folder" | "fault">, Rule> = {
  $schema: "plain",
  question: "plain",
  notice: "plain",
  level: "plain",
  assessment: "file",
  seed: "plain",
  background: "file",
  issues: "plain",
  model: "model",
  mind: "mind",
  embedder: "never",
};

const SEAT: Record<keyof NamedSeat | keyof TableSeats, Rule> = {
  name: "plain",
  persona: "plain",
  interests: "plain",
  private: "plain",
  sees: "file",
  traits: "plain",
  role: "plain",
  person: "plain",
  model: "model",
  mind: "mind",
  remembers: "never",
  participant: "never",
  strategy: "plain",
  from: "file",
  ratings: "file",
  votes: "file",
  id: "plain",
  text: "plain",
  notOwn: "plain",
  sheet: "plain",
  encoding: "plain",
  headerRow: "plain",
  by: "plain",
  closed: "plain",
  doNotPublish: "plain",
  exclude: "plain",
  agree: "plain",
};

export interface Allowed {
  /** The names of the files that came with the brief. */
  files: readonly string[];
  models: readonly ModelSettings[];
}

function vetFile(name: string, path: Path, { files, fault }: Pick<Allowed & Brief, "files" | "fault">): void {
  if (files.includes(name)) return;
  const sent = files.length > 0 ? `Those sent are ${listed(files.map(quoted), 20)}.` : "None was sent.";
  throw fault(path, `${quoted(name)} was not sent with the brief.`, `Send it, and name it alone. ${sent}`);
}

function vet(
  fields: object,
  rules: Record<string, Rule>,
  base: Path,
  { files, models, fault }: Allowed & Pick<Brief, "fault">,
): void {
  for (const [key, value] of Object.entries(fields) as [string, unknown][]) {
    const path = [...base, key];
    const rule = value === undefined ? "plain" : Object.hasOwn(rules, key) ? rules[key] : "never";
    if (rule === "never") {
      throw fault(path, `A brief sent through the web cannot set ${quoted(key)}.`, "Remove it, or use folkmoot run.");
    }
    if (rule === "file") for (const name of [value].flat()) vetFile(name as string, path, { files, fault });
    const tool = rule === "mind" ? (value as MindSettings).tools?.find(isModule) : undefined;
    if (tool !== undefined) {
      const cause = `The tool ${quoted(tool)} is a module, and a brief sent through the web cannot load one.`;
      throw fault([...path, "tools"], cause, "Remove it, or use folkmoot run.");
    }
    if (rule !== "model") continue;
    const { spec, ...more } = typeof value === "string" ? { spec: value } : (value as ModelSettings);
    const [setting] = Object.keys(more);
    if (setting !== undefined) {
      throw fault(
        [...path, setting],
        `A brief sent through the web cannot set a model's ${quoted(setting)}.`,
        "Remove it.",
      );
    }
    const specs = models.map((model) => model.spec);
    if (!specs.includes(spec))
      throw fault(path, "This server was not started with that model.", didYouMean(spec, specs));
  }
}

/** Refuses a brief that would read a file which did not come with it, load code, or choose where words are sent. */
export function vetBrief({ seats, agenda, folder: _, fault, ...rest }: Brief, allowed: Allowed): void {
  const context = { ...allowed, fault };
  // Built-in procedures are pure, so the only files that their settings can open are attachments.
  const names = PROCEDURES.map(({ name }) => name);
  for (const [index, { procedure, settings }] of agenda.entries()) {
    if (!names.includes(procedure)) {
      const cause = `There is no built-in procedure called ${quoted(procedure)}, and a brief sent through the web cannot load one.`;
      throw fault(["agenda", index, procedure], cause, didYouMean(procedure, names));
    }
    const domain = domainFileOf({ procedure, settings });
    if (domain) {
      const cause = `The domain ${quoted(domain)} is a module, and a brief sent through the web cannot load one.`;
      throw fault(["agenda", index, procedure, "domain"], cause, "Write the task out, or use folkmoot run.");
    }
    for (const { file, path } of attachmentsIn(settings)) vetFile(file, ["agenda", index, procedure, ...path], context);
  }
  vet(rest, BRIEF, [], context);
  for (const [index, seat] of seats.entries()) {
    vet(seat, SEAT, ["seats", index], context);
    if ("name" in seat && [seat.role, seat.name.toLowerCase()].includes(FACILITATOR.id)) {
      throw fault(["seats", index], "Every room has its own seat for the facilitator.", "Remove or rename this one.");
    }
  }
}
