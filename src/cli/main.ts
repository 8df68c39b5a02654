#!/usr/bin/env node
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { Command, CommanderError } from "commander";
import { InputError, isDiskFull, messageOf } from "../core/errors.ts";
import { COMMANDS } from "./commands.ts";
import { Failure } from "./output.ts";
import { harmless } from "./screen.ts";

function exitCodeFor(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  if (process.env.FOLKMOOT_DEBUG) console.error(error);
  process.stderr.write(`folkmoot: ${harmless(messageOf(error))}\n`);
  if (isDiskFull(error)) process.stderr.write("A disk is full. What was recorded is kept: make room, and carry on.\n");
  return error instanceof Failure ? error.code : error instanceof InputError ? 2 : 1;
}

// React picks its slower build for development unless told.
process.env.NODE_ENV ??= "production";

const SPACES = 'Put straight quotes, not curly ones, round a question or a file name that has spaces: "my file.csv".\n';
const GUIDES = ["facilitator-guide", "researcher-guide", "reference"];
const pathOf = (page: string): string => fileURLToPath(new URL(`../../docs/${page}.md`, import.meta.url));

const { version } = createRequire(import.meta.url)("../../package.json") as { version: string };
const program = new Command("folkmoot")
  .description("People and language-model agents argue, negotiate and decide, on a record that can be audited.")
  .version(version)
  .configureOutput({ outputError: (text, write) => write(text.includes("too many arguments") ? text + SPACES : text) })
  .showHelpAfterError("Add --help to see how it is used.")
  .addHelpText("after", '\nExample:\n  folkmoot mediate survey.csv --question "What should the library do next year?"')
  .addHelpText("after", `\nGuides:\n${GUIDES.map((page) => `  ${pathOf(page)}`).join("\n")}`)
  .exitOverride();
for (const add of COMMANDS) add(program);
program.commandsGroup("Help:").helpCommand(true);

// A reader such as `head` may close the pipe early, and a module of the user's may fail outside any await.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
process.on("uncaughtException", (error) => process.exit(exitCodeFor(error)));

await program.parseAsync().catch((error: unknown) => {
  process.exitCode = exitCodeFor(error);
});
