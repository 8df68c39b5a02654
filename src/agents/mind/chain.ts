import { plain, type Reading } from "../../core/answers.ts";
import { type MindSettings, REMEMBERED, stagesOf } from "../../core/mind.ts";
import type { Prompt, SeatModel } from "../../core/participant.ts";
import { seeded } from "../../maths/random.ts";
import { followedBy, promptOf, type Scene, sceneFor } from "../context.ts";
import { readPart, tokensIn } from "../parts.ts";
import { type Questionnaire, questionnaireFor } from "../questionnaire.ts";
import type { Tool } from "../tools/tool.ts";
import { consult } from "../tools/using.ts";
import { roomLeft } from "../writing.ts";
import { memoriesOf, RECALLED, recall } from "./memory.ts";
import { type Memory, PAST } from "./past.ts";
import * as say from "./prompts.ts";
import { readNote, readTask, type Turn, writeNote } from "./stages.ts";

/** A mind's settings, with its tools loaded. */
export type Mind = Omit<MindSettings, "tools"> & { tools?: readonly Tool[] };

/** Tokens that the talk leaves for memories and notes. */
const NOTES = { small: 500, large: 3500 };
/** An embedder reads only so far, and the end of the talk is what an answer turns on. */
const CUE_LENGTH = 300;

/**
 * What memories are sought for: the task with who the seat is and what it wants, and what has just happened. In one
 * cue the talk would drown the task.
 */
function cuesOf({ ask, view }: Turn, { talk, shown }: Scene): string[] {
  const objective = view.briefing.filter(({ topic }) => topic === "objective").flatMap(({ parts }) => parts);
  const { role, persona = "" } = view.seat;
  const who = [ask.purpose && role === "member" ? "player" : role, " ", persona];
  const task = [readTask(ask.form), shown, objective.flatMap((part) => readPart(part)), who];
  const news = plain(talk.slice(2)).slice(-CUE_LENGTH);
  return [task.map((reading) => plain(reading).slice(0, CUE_LENGTH)).join("\n"), ...(news ? [news] : [])];
}

const isAtHand =
  ({ inSight }: Scene, reflection?: string) =>
  ({ id, text }: Memory): boolean =>
    inSight.has(id) || text === reflection;

/** The tokens that a form and its reply take. */
export const reserveFor = (model: SeatModel, sheet: Questionnaire): number =>
  tokensIn(model, sheet.wording) + sheet.tokens + 80;

export interface Search {
  cues: string[];
  /** The ids of the memories that are in the prompt anyway. */
  atHand: string[];
  /** How many of the others are recalled. */
  count: number;
}

/** How `thinkOver` would search at this turn, with the memory on. The model only counts tokens. */
export async function searchAt(turn: Turn): Promise<Search> {
  const { ask, view, tools, model } = turn;
  const size = model.info.small ? "small" : "large";
  const reserve = reserveFor(model, questionnaireFor(ask.form, seeded()));
  const scene = await sceneFor(ask, view, tools, model, { reserve, spare: NOTES[size], mind: {} });
  const { hasOutcome, reflection } = view.fold(PAST);
  const atHand = memoriesOf(view).filter(isAtHand(scene, hasOutcome ? undefined : reflection));
  return { cues: cuesOf(turn, scene), atHand: atHand.map(({ id }) => id), count: RECALLED[size].count };
}

/**
 * Goes through the stages that come before an answer, and gives the prompt to answer from, which leaves `reserve`
 * tokens. A participant keeps no state, so it reflects on an outcome when it is next asked something.
 */
export async function thinkOver(turn: Turn, { tools: kit = [], ...mind }: Mind, reserve: number): Promise<Prompt> {
  const { ask, view, tools, model } = turn;
  const on = stagesOf(mind, ask.purpose !== undefined);
  const hasEarlierRuns = mind.memory !== false && view.briefing.some(({ topic }) => topic === REMEMBERED);
  const recalls = on.context && (on.memory || hasEarlierRuns);
  const looksBack = on.reflection || on.recall;
  const makesNotes = recalls || looksBack || on.thinking || on.reasoning || kit.length > 0;
  const spare = makesNotes ? NOTES[model.info.small ? "small" : "large"] : 0;
  let scene = await sceneFor(ask, view, tools, model, { reserve, spare, mind });
  if (!makesNotes) return promptOf(scene);

  /** Notes give way to the answer where the context is short. */
  const fitting = (more: Reading): Reading =>
    tokensIn(model, more) + reserve <= roomLeft(model, promptOf(scene)) ? more : [];
  const add = (place: "system" | "talk" | "shown", more: Reading): boolean => {
    const added = fitting(more);
    scene = { ...scene, [place]: [...scene[place], ...added] };
    return added.length > 0;
  };

  const past = looksBack ? view.fold(PAST) : PAST.start;
  let { reflection, summary } = past;
  if (past.hasOutcome) {
    // The old summary comes ahead of what has happened since, or a small model only copies it.
    const hindsight = promptOf({
      ...scene,
      talk: [...fitting(readNote("summary", summary)), ...scene.talk],
      shown: [],
    });
    if (on.reflection) reflection = await writeNote("reflection", hindsight, turn);
    const reflected = followedBy(hindsight, fitting(readNote("reflection", reflection)));
    if (on.recall) summary = (await writeNote("summary", reflected, turn)) ?? summary;
  }

  const memories = recalls ? await recall(cuesOf(turn, scene), isAtHand(scene, reflection), turn) : [];
  const listed = memories.flatMap((memory) => [...memory, "\n"]);
  if (memories.length > 0 && add("system", ["\n", say.MEMORIES, "\n", ...listed])) tools.note("recalled", ...memories);
  add("talk", readNote("summary", summary));
  add("talk", readNote("reflection", reflection));

  const posed = (): Prompt => followedBy(promptOf(scene), fitting([say.YOU_WILL_BE_ASKED, ...readTask(ask.form)]));
  await consult(kit, turn, { posed, learn: (more) => add("shown", more), remembers: mind.memory !== false });
  if (on.thinking) add("shown", readNote("thinking", await writeNote("thinking", posed(), turn)));
  if (on.reasoning && ask.purpose !== "talk") {
    add("shown", readNote("reasoning", await writeNote("reasoning", posed(), turn)));
  }
  return promptOf(scene);
}
