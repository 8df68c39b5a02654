import { isAbsolute, join } from "node:path";
import { actOf, BY_LEVEL } from "../core/acts.ts";
import { digestOf } from "../core/digest.ts";
import { InputError } from "../core/errors.ts";
import { type Event, type Seat, topOf } from "../core/events.ts";
import { allows, LEVEL_NAMES, type Level, strictest } from "../core/level.ts";
import { BY_WORDS } from "../core/model.ts";
import type { Participant } from "../core/participant.ts";
import type { RecordIndex } from "../core/record.ts";
import type { Brief } from "../formats/brief.ts";
import { complain } from "../formats/validate.ts";
import { counted, quoted } from "../formats/wording.ts";
import { readYaml } from "../formats/yaml.ts";
import { customsOf } from "../procedures/customs.ts";
import { barredAmong, isChairBarred, mayAnswer, partIn, settingsAt } from "../procedures/limits.ts";
import { assess } from "../report/fitness/rules.ts";
import { type Assessment, assessment } from "../report/fitness/shape.ts";
import { levelInWords } from "../report/level.ts";
import { builtInAt, isModule, type Setup } from "../report/setup.ts";
import type { Step } from "./modules.ts";

// A level is enforced twice: a step that needs more is refused before it begins, and no answer gets past it.

async function readAssessment(file: string): Promise<Assessment> {
  const source = await readYaml(file);
  if (Object(source.value).format === undefined)
    throw source.fault([], "This is not an assessment.", "Give the assessment.json that `folkmoot assess` wrote.");
  complain(assessment, source.value, source);
  return assessment.parse(source.value);
}

/** An assessment's level is worked out again from its answers, so that editing the level alone loosens nothing. */
export async function levelIn(brief: Brief): Promise<Pick<Setup, "level" | "assessment">> {
  const { level: stated, assessment: file, folder } = brief;
  if (file === undefined) return stated ? { level: stated } : {};
  const read = await readAssessment(isAbsolute(file) ? file : join(folder, file)).catch((error: unknown) => {
    throw error instanceof InputError ? brief.fault(["assessment"], error.message) : error;
  });
  const most = strictest([read.level, assess(read.answers, read.audit).level]) as Level;
  if (stated && strictest([stated, most]) !== stated)
    throw brief.fault(["level"], `The assessment allows no more than “${LEVEL_NAMES[most]}”.`, "Leave the level out.");
  return { level: stated ?? most, assessment: { decision: read.answers.decision, digest: digestOf(read) } };
}

const builtIn = ({ procedure }: Step): string | undefined => (isModule(procedure) ? undefined : procedure);

/** A step's settings with those that the level fixes. */
export function settingsUnder(
  level: Level | undefined,
  step: Step,
  fault: (setting: string, cause: string, fix: string) => Error,
): Step["settings"] {
  const fixed = settingsAt(level, builtIn(step));
  for (const [setting, value] of Object.entries(fixed)) {
    if ((step.settings[setting] ?? value) === value) continue;
    throw fault(setting, `${levelInWords(level as Level)} So "${setting}" must be ${value}.`, "Leave it out.");
  }
  return { ...step.settings, ...fixed };
}

/** Why a step cannot be held at a level with these members, if it cannot. */
export function objectionTo(
  level: Level | undefined,
  step: Step,
  members: readonly Seat[],
  record: RecordIndex,
): { cause: string; fix: string } | undefined {
  if (!level) return undefined;
  const [first, ...others] = barredAmong(level, builtIn(step), members);
  if (first) {
    const who = `${quoted(first.name)}${others.length > 0 ? ` and ${counted(others.length, "other")}` : ""}`;
    return {
      cause: `${levelInWords(level)} In this step no person would answer for ${who}.`,
      fix: 'Hold it in a room, give such seats "person: true", or name only people in the step\'s "among". To rehearse it, use a brief with no level.',
    };
  }
  const { isMediated } = customsOf(builtIn(step));
  const seats = [...record.seats.values()];
  const isHeld = seats.some(({ role, kind }) => kind === "person" && ["mediator", "facilitator"].includes(role));
  if (isHeld || !isChairBarred(level, "mediator") || !(isMediated === true || isMediated?.(step.settings)))
    return undefined;
  return {
    cause: `${levelInWords(level)} This step has the mediator draft.`,
    fix: "Take that chair with --seat mediator.",
  };
}

/** Whoever reads the result is told the level, and that what proxies chose is not yet a decision. */
export function noticeUnder(level: Level | undefined, { notice, agenda }: Brief): string | null {
  if (!level) return notice ?? null;
  const isLeftAsDraft = allows(level, "draft") && partIn(agenda.at(-1)?.procedure) === "draft";
  const draft = isLeftAsDraft ? "The result is a draft, which people have yet to approve." : [];
  return [notice ?? [], levelInWords(level), draft].flat().join(" ");
}

/** With no model at all, texts are compared by the words that they share, and go nowhere. */
export const setupUnder = (setup: Setup): Setup =>
  allows(setup.level, "assist") ? setup : { ...setup, embedder: BY_WORDS, entailer: null, recipients: [] };

/** In a room, the facilitator holds the chairs that no model may. */
export function chairsTaken(record: RecordIndex, { level, room }: Setup): Event[] {
  const chairs = [...record.seats.values()].filter(({ id, role, kind }) => {
    const isChair = kind !== "person" && !["member", "delegate", "proxy"].includes(role);
    return room && isChair && isChairBarred(level, role) && !record.standing.taken.has(id);
  });
  return chairs.map(({ id }, at) => actOf("reseated", { seat: id, taken: true }, { key: `${BY_LEVEL}${at + 1}` }));
}

/** What the level rules out is recorded as a failure to answer. */
export function heldTo(
  level: Level | undefined,
  record: RecordIndex,
  seat: Seat,
  participant: Participant,
): Participant {
  if (!level || seat.kind === "person") return participant;
  return {
    source: participant.source,
    answer(ask, view, tools) {
      if (!mayAnswer(level, builtInAt(record, topOf(ask.step)), seat)) throw new Error(levelInWords(level));
      return participant.answer(ask, view, tools);
    },
  };
}
