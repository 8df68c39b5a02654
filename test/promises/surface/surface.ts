import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Command } from "commander";
import { z } from "zod";
import { COMMANDS } from "../../../src/cli/commands.ts";
import { among, briefJsonSchema } from "../../../src/formats/brief.ts";
import { experimentShape } from "../../../src/formats/experiment.ts";
import { trainingShape } from "../../../src/formats/training.ts";
import { told } from "../../../src/mcp/schemas.ts";
import { TOOLS } from "../../../src/mcp/tools.ts";
import { PROCEDURES } from "../../../src/procedures/list.ts";
import { problem } from "../../../src/rooms/shapes/basics.ts";
import { STATUS } from "../../../src/server/replies.ts";
import { ROUTES, type Route } from "../../../src/server/routes.ts";
import { SIGNALS } from "../../../src/training/signals/list.ts";
import { shapesOfJsonSchema, shapesOfSchema } from "./schemas.ts";
import { Facts, type Way } from "./shapes.ts";
import { describeExports } from "./types.ts";

const ROOT = fileURLToPath(new URL("../../..", import.meta.url));

function describeSchema(facts: Facts, subject: string, schema: z.ZodType, way: Way): void {
  facts.describe(subject, shapesOfSchema(schema, way), way);
}

function describePackage(facts: Facts): void {
  const { bin, exports, engines } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  for (const name of Object.keys(bin)) facts.say("package", `command ${name}`);
  for (const path of Object.keys(exports)) facts.say("package", `exports ${path}`);
  facts.say("package", `needs node ${engines.node}`);
}

function describeCommand(facts: Facts, subject: string, command: Command): void {
  facts.say(subject, "command");
  for (const alias of command.aliases()) facts.say(subject, `alias ${alias}`);
  for (const [at, argument] of command.registeredArguments.entries()) {
    const step = `(${at + 1} ${argument.name()})`;
    facts.say(subject + step, argument.variadic ? "arguments" : "argument");
    if (argument.required) facts.say(subject, `needs ${step}`);
  }
  for (const { long, short, required, optional, mandatory, argChoices, description } of command.options) {
    const flag = `${subject} ${long ?? short}`;
    for (const choice of argChoices ?? []) facts.say(flag, JSON.stringify(choice));
    if (!argChoices) facts.say(flag, required ? "value" : optional ? "switch or value" : "switch");
    if (long && short) facts.say(flag, `alias ${short}`);
    if (mandatory) facts.say(subject, `needs ${long}`);
    // Commands apply their own defaults, and state them in the help.
    const [, usual] = /\(default: (\S+)\)/.exec(description) ?? [];
    if (usual) facts.say(flag, `default ${usual}`);
    if (/\brepeatable\b/.test(description)) facts.say(flag, "repeatable");
  }
  for (const inner of command.commands) describeCommand(facts, `${subject} ${inner.name()}`, inner);
}

function describeCommands(facts: Facts): void {
  const program = new Command();
  for (const add of COMMANDS) add(program);
  for (const command of program.commands) describeCommand(facts, `command ${command.name()}`, command);
}

function describeRoutes(facts: Facts): void {
  for (const [name, { role, query, body, reply }] of Object.entries<Route>(ROUTES)) {
    const [method, path] = name.split(" ");
    const subject = `route ${path} ${method}`;
    facts.say(subject, `role ${role}`);
    if (query) describeSchema(facts, `${subject} query`, query, "given");
    if (query?.safeParse({}).success === false) facts.say(subject, "needs query");
    if (body) describeSchema(facts, `${subject} body`, body, "given");
    if (body) facts.say(subject, "needs body");
    if (reply instanceof z.ZodType) describeSchema(facts, `${subject} reply`, reply, "got");
    else facts.say(`${subject} reply`, reply);
  }
  describeSchema(facts, "shape Problem", problem, "got");
  for (const [code, status] of Object.entries(STATUS)) facts.say(`problem ${code}`, `status ${status}`);
}

function describeTools(facts: Facts): void {
  for (const [name, { input, output, writes }] of Object.entries(TOOLS)) {
    facts.say(`tool ${name}`, writes ? "writes" : "only reads");
    describeSchema(facts, `tool ${name} input`, input, "given");
    describeSchema(facts, `tool ${name} output`, output.extend(told.shape), "got");
  }
}

function describeFiles(facts: Facts): void {
  // The agenda's items are listed by procedure, without the references to outcomes that any setting may be.
  const brief = briefJsonSchema() as z.core.JSONSchema.ObjectSchema;
  Object.assign(brief.properties?.agenda ?? {}, { items: true });
  facts.describe("brief", shapesOfJsonSchema(brief), "given");
  describeSchema(facts, "brief.agenda[].*.among", among, "given");
  for (const { name, settings } of PROCEDURES) describeSchema(facts, `procedure ${name}`, settings, "given");
  describeSchema(facts, "experiment", experimentShape, "given");
  describeSchema(facts, "training", trainingShape, "given");
  for (const { name, settings } of SIGNALS) describeSchema(facts, `signal ${name}`, settings, "given");
}

/** Read as `env.NAME` or `{ NAME } = env`, or named in quotes, as a provider's are. */
const VARIABLE = [
  /(?<=\benv\??(?:\.|\["))[A-Z][A-Z\d_]+/g,
  /\b[A-Z][A-Z\d_]+(?=[^{}]*\} = (?:\w+\.)?env\b)/g,
  /(?<=")(?:FOLKMOOT_[A-Z\d_]+|[A-Z][A-Z\d_]*_(?:KEY|URL|HOST|TOKEN))(?=")/g,
];

function describeEnvironment(facts: Facts): void {
  for (const file of readdirSync(join(ROOT, "src"), { recursive: true, encoding: "utf8" })) {
    if (!/(?<!\.test)\.tsx?$/.test(file)) continue;
    const text = readFileSync(join(ROOT, "src", file), "utf8");
    for (const [name] of VARIABLE.flatMap((pattern) => [...text.matchAll(pattern)]))
      facts.say(`variable ${name}`, "read");
  }
}

/** All that users' programs and files can rely on, as sorted lines. */
export function surface(): string[] {
  const facts = new Facts();
  describeExports(ROOT, facts);
  const others = [describePackage, describeCommands, describeRoutes, describeTools, describeFiles, describeEnvironment];
  for (const describe of others) describe(facts);
  return facts.lines;
}
