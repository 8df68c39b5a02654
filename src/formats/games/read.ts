import { existsSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { InputError } from "../../core/errors.ts";
import { isObject } from "../../core/json.ts";
import { CLASSICS } from "../../games/classics.ts";
import { type Described, described } from "../../games/described.ts";
import { isMember } from "../seats.ts";
import { readText } from "../text.ts";
import { complain, didYouMean } from "../validate.ts";
import { listed, quoted } from "../wording.ts";
import type { Path, YamlFile } from "../yaml.ts";
import { isNfg, parseNfg, readNfg } from "./nfg.ts";

export interface ReadGame {
  game: Described;
  /** How many a brief seats at it. */
  players?: number;
  notes: string[];
}

/** Settings of a step that change what is at stake. */
const VARIATIONS = ["transfers", "banned", "pact", "types", "objectives", "noise"];

async function gameAt(source: YamlFile, path: Path, given: unknown, file: string): Promise<Described> {
  if (isObject(given) && "generate" in given) {
    throw source.fault(path, "This game is drawn afresh for each seed.", "Run the brief: its report solves the game.");
  }
  if (typeof given !== "string" || !isNfg(given)) {
    complain(described, given, source, path);
    return described.parse(given);
  }
  return readNfg(isAbsolute(given) ? given : join(dirname(file), given)).catch((error: unknown) => {
    throw error instanceof InputError ? source.fault(path, error.message) : error;
  });
}

/** Only what bears on the game is checked, so that a brief can be solved before its seats are ready. */
async function fromBrief(source: YamlFile, file: string, step: number | undefined): Promise<ReadGame> {
  const { agenda, seats } = source.value as Record<string, unknown>;
  const steps = (Array.isArray(agenda) ? agenda : []).flatMap((item, at) =>
    Object.entries(isObject(item) ? item : {}).flatMap(([procedure, settings]) =>
      isObject(settings) && "game" in settings ? [{ at, procedure, settings }] : [],
    ),
  );
  const found = steps.find(({ at }) => step === undefined || at === step - 1);
  const numbers = listed(steps.map(({ at }) => at + 1));
  if (!found) {
    throw steps.length === 0
      ? source.fault(["agenda"], "No step of this brief has a game.", 'Add one, such as "- play: { game: chicken }".')
      : source.fault(["agenda"], `Step ${step} has no game.`, `Give --step one of these: ${numbers}.`);
  }
  const { at, procedure, settings } = found;
  const members = (Array.isArray(seats) ? seats : []).filter(isMember);
  const varied = VARIATIONS.filter((key) => settings[key]).map(quoted);
  const isOneOfMany = step === undefined && steps.length > 1;
  return {
    game: await gameAt(source, ["agenda", at, procedure, "game"], settings.game, file),
    players: (Array.isArray(settings.among) ? settings.among : members).length,
    notes: [
      ...(isOneOfMany ? [`Steps ${numbers} have games. This is the first; --step picks another.`] : []),
      ...(varied.length > 0 ? [`This is one round of the game itself, without the step's ${listed(varied)}.`] : []),
    ],
  };
}

async function fromFile(file: string, step: number | undefined): Promise<ReadGame> {
  const text = await readText(file);
  if (isNfg(file) || /^\s*[NE]FG\s/.test(text)) return { game: parseNfg(text, file), notes: [] };
  const source = await (await import("../yaml.ts")).readYaml(file);
  const { value } = source;
  if (!isObject(value)) {
    const fix = 'Give a Gambit .nfg file, a brief, or a table with "actions" and "payoffs".';
    throw source.fault([], "This is not a game.", fix);
  }
  if ("agenda" in value || "question" in value) return fromBrief(source, file, step);
  const path = "game" in value ? ["game"] : [];
  return { game: await gameAt(source, path, path.length > 0 ? value.game : value, file), notes: [] };
}

/** A classic's name, a Gambit file, a table in YAML or JSON, or a brief. `step` counts a brief's agenda from 1. */
export async function readGame(name: string, step?: number): Promise<ReadGame> {
  if (Object.hasOwn(CLASSICS, name)) return { game: name, notes: [] };
  if (existsSync(name) || /[./\\]/.test(name)) return fromFile(name, step);
  const fix = didYouMean(name, Object.keys(CLASSICS));
  throw new InputError(`There is no file or classic game called ${quoted(name)}.`, { fix });
}
