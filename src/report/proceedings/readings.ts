import { idOf, topOf } from "../../core/events.ts";
import type { RecordIndex } from "../../core/record.ts";
import type { Spelled } from "../../core/words.ts";
import { isAbandoned } from "../../procedures/casting.ts";
import type { Debate } from "../../procedures/debate/floor.ts";
import type { Negotiation } from "../../procedures/negotiate/outcome.ts";
import type { Play } from "../../procedures/play/outcome.ts";
import { builtInAt } from "../setup.ts";
import { AGAINST_FOR, LEANINGS, type Mark, type Matter, readerOf } from "./matters.ts";
import type { Sounding } from "./soundings.ts";

// What the built-in procedures' questions mean. Any other question is read by its form alone.

export interface Reading {
  marksIn(value: unknown, seat: string): Mark[];
  /** What the moment is called. */
  title?: string;
  /** The public report shows each seat's answer, though nobody heard it. */
  isPublished?: boolean;
  /** Seats are asked one by one, and a round of them makes one moment. */
  isInTurn?: true;
}

/** Of a finished step of the agenda, with its quotations left as they are. */
export function outcomeAt<Outcome>(record: RecordIndex, step: string): Outcome | undefined {
  const outcome = record.find("finished", "", step)?.content?.outcome;
  return isAbandoned(outcome) ? undefined : ((outcome ?? undefined) as Outcome | undefined);
}

/** The text that an adoption or a negotiation has before it, whatever its wording. */
export const textAt = (step: string, label: string): Matter => ({ id: `text ${step}`, label, ends: AGAINST_FOR });

export const PROPOSAL = "The proposal, as it then stood";
const DEAL = "The deal on the table";

/** Of a step of the agenda, such as "The vote" or "Survey 2". */
export const titleOf = (step: string): string =>
  /-\d+$/.test(step) ? step.replace(/^./, (first) => first.toUpperCase()).replace("-", " ") : `The ${step}`;

const numberIn = (path: string, word: string): string | undefined =>
  new RegExp(`(?:^|/)${word}-(\\d+)(?:/|$)`).exec(path)?.[1];

const onScale =
  (matter: Matter, wording?: string): Reading["marksIn"] =>
  (value) => [{ matter, value: LEANINGS.get((value as string[])[0] ?? "") ?? 0, wording }];

/** What a yes or a no is about: the entry that it responds to, what was shown with it, or its own prompt. */
function subjectOf(record: RecordIndex, { asked, about, form }: Sounding): string {
  const above = about === undefined ? undefined : record.boardOf(asked).posts.get(about)?.event;
  const said = above?.content && "value" in above.content ? record.spell(above.content.value) : undefined;
  if (above) return above.audience === "all" && typeof said === "string" ? said : `${form.prompt} (entry ${about})`;
  if (form.prompt !== "Choose.") return form.prompt;
  const isToAll = record.members.every(({ id, kind }) => kind === "respondent" || (asked.seats?.includes(id) ?? true));
  const shown = isToAll ? record.spell(asked.content?.show ?? []) : [];
  const texts = shown.flatMap((part) => (part.kind === "text" && !part.notice ? part.text : []));
  return texts.join(" ") || record.opening.question;
}

function inDebate(record: RecordIndex, { asked, form }: Sounding): Pick<Reading, "title" | "isPublished"> {
  const [step, round] = [topOf(asked.step), numberIn(asked.step, "round")];
  const last = builtInAt(record, step) === "debate" ? outcomeAt<Debate>(record, step)?.rounds.length : undefined;
  return {
    title: round ? `After round ${round} of the debate` : "Before the debate",
    isPublished: last !== undefined && form.options[0]?.id === "motion" && (!round || Number(round) === last),
  };
}

function inAdoption(record: RecordIndex, { asked, kind, field }: Sounding): Reading | null {
  const step = topOf(asked.step);
  const [version, amendment] = [numberIn(asked.step, "version"), numberIn(asked.step, "amendment")];
  if (kind === "position" && field[0] === "stand")
    return { marksIn: onScale(textAt(step, PROPOSAL), version), title: `Review of version ${version}` };
  if (asked.key !== "ballot") return null;
  if (amendment) {
    const matter = textAt(asked.step, `Amendment ${amendment}`);
    return { marksIn: onScale(matter), title: `Vote on amendment ${amendment}` };
  }
  const versions = record.movesIn(step).filter((id) => numberIn(id, "version") && id.startsWith("started"));
  return { marksIn: onScale(textAt(step, PROPOSAL), String(versions.length)), title: "Final vote" };
}

function inNegotiation(record: RecordIndex, { asked, field, form }: Sounding): Reading | null {
  const title = asked.key === "vote" ? "Vote on the last offer" : undefined;
  if (field[0] === "vote") {
    const marksIn = onScale(textAt(topOf(asked.step), DEAL), asked.key);
    return { marksIn, title: title ?? `Text ${numberIn(asked.key, "text")}` };
  }
  const labelOf = (value: unknown): string => form.options.find(({ id }) => id === (value as string[])[0])?.label ?? "";
  if (field[0] === "wish") {
    // Two who ask for changes to different issues are not at odds.
    const marksIn: Reading["marksIn"] = (value) => {
      const issue = /^issue-(\d+)-/.exec((value as string[])[0] ?? "")?.[1];
      const name = outcomeAt<Negotiation>(record, topOf(asked.step))?.issues[Number(issue) - 1] ?? `issue ${issue}`;
      const matter = { id: `wish ${asked.step} ${issue}`, label: `The change most wanted: ${name}` };
      return issue ? [{ matter, value: labelOf(value), wording: asked.key }] : [];
    };
    return { marksIn };
  }
  const matter = { id: `${field[0]} ${asked.step}`, label: /"(.*)"/.exec(form.prompt)?.[1] ?? form.prompt };
  return { marksIn: (value) => [{ matter, value: labelOf(value) }], title: "Offers", isInTurn: true };
}

/** Players may know the same action by different names, and the outcome says which is which. */
function inGame(record: RecordIndex, { asked, form }: Sounding): Reading {
  const step = topOf(asked.step);
  const players = builtInAt(record, step) === "play" ? outcomeAt<Spelled<Play>>(record, step)?.players : undefined;
  const marksIn: Reading["marksIn"] = (value, seat) => {
    const names = players?.find((player) => player.seat === seat)?.names;
    const actions = Object.entries(names ?? Object.fromEntries(form.options.map(({ id }) => [id, id])));
    const id = JSON.stringify([asked.step, actions.map(([action]) => action).sort()]);
    const label = `The move: ${actions.map(([action]) => action).join(" or ")}`;
    return actions
      .filter(([, called]) => called === (value as string[])[0])
      .map(([action]) => ({ matter: { id, label, isPlay: true }, value: action }));
  };
  return { marksIn, title: `Turn ${numberIn(asked.key, "move") ?? asked.key}`, isPublished: players !== undefined };
}

/** The keys of the asks that hold stances, where a built-in procedure also asks about its own business. */
const TELLING = new Map<string | undefined, RegExp>([
  ["debate", /^stance$/],
  ["mediate", /^(?:stance|ballot)$/],
  ["common-ground", /^(?:before|ballot|after)$/],
  ["vote", /ballot$/],
  ["measure", /^$/],
  ["decide", /^$/],
  ["scenario", /^$/],
  ["play", /^move-/],
  ["design", /^move-/],
]);

/** Null for a question that shows no stance. */
export function readingOf(record: RecordIndex, sounding: Sounding): Reading | null {
  const { asked, form, field } = sounding;
  const procedure = builtInAt(record, topOf(asked.step));
  if (TELLING.get(procedure)?.test(asked.key) === false) return null;
  if (procedure === "adopt") return inAdoption(record, sounding);
  if (procedure === "negotiate") return inNegotiation(record, sounding);
  if (procedure === "play" || procedure === "design") return inGame(record, sounding);
  const isMediated = procedure === "mediate" || procedure === "common-ground";
  // A ballot's ranking repeats its ratings.
  if (isMediated && form.kind !== "rating") return null;
  if (field.some((name) => typeof name === "number")) return null;

  const read = readerOf(sounding, subjectOf(record, sounding));
  const marksIn: Reading["marksIn"] =
    asked.content?.purpose === "move"
      ? (value) => read(value).map((mark) => ({ ...mark, matter: { ...mark.matter, isPlay: true } }))
      : read;
  if (asked.key === "stance" && (isMediated || procedure === "debate"))
    return { marksIn, ...inDebate(record, sounding) };
  if (isMediated && asked.key === "ballot")
    return { marksIn, title: `Ballot ${numberIn(asked.step, "round")} on the drafts` };
  if (procedure === "fictitious-play") return { marksIn, title: `Round ${numberIn(asked.key, "plan")}` };
  if (procedure === "common-ground")
    return { marksIn, title: asked.key === "before" ? "Before the drafts" : "At the end" };
  if (procedure === "vote" || procedure === "survey") return { marksIn, title: titleOf(topOf(asked.step)) };
  return { marksIn };
}

export const isClosed = (record: RecordIndex, asked: Sounding["asked"]): boolean => !record.openAsks.has(idOf(asked));
