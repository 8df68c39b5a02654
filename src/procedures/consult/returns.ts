import type { Part } from "../../core/events.ts";
import type { Spelled } from "../../core/words.ts";
import type { Written } from "../../opinion/themes/shape.ts";
import type { Brought } from "../opinions/crowd.ts";
import type { Fate, OpenQuestion, Respondent, Returns } from "./shape.ts";

// How a consultation's table stands on the record. Written answers are each seat's `opinion`, as for any procedure.

/** The topic of the briefing on the whole table. It holds nothing that is one person's. */
export const QUESTIONNAIRE = "questionnaire";
/** The topic of each seat's closed answers, groups and wish not to be published. */
export const TICKED = "ticked";

export interface Questionnaire extends Pick<Returns, "closed" | "by" | "doNotPublish" | "unused"> {
  open: Omit<OpenQuestion, "id">[];
}

type Cells = (string | number)[];

const tableOf = (title: string, columns: string[], rows: Cells[]): Part => ({ kind: "table", title, columns, rows });

function rowsOf(parts: readonly Spelled<Part>[], title: string): Cells[] {
  const part = parts.find((each) => each.title === title);
  return part?.kind === "table" ? part.rows : [];
}

export function questionnaireParts({ open, closed, by, doNotPublish, unused }: Questionnaire): Part[] {
  const tables: Parameters<typeof tableOf>[] = [
    ["open", ["question", "reported"], open.map(({ text, isReported }) => [text, Number(isReported)])],
    ["closed", ["question", "multiple"], closed.map(({ text, isMultiple }) => [text, Number(isMultiple)])],
    ["options", ["closed", "option"], closed.flatMap(({ options }, at) => options.map((option) => [at, option]))],
    ["by", ["column"], by.map((column) => [column])],
    ["do not publish", ["column"], doNotPublish === null ? [] : [[doNotPublish]]],
    ["unused", ["row", "fate", "reason"], unused.map(({ row, fate, reason }) => [row, fate, reason])],
  ];
  return tables.map((table) => tableOf(...table));
}

/** Questions and columns go by their positions in the questionnaire. */
export function tickedParts({ closed, traits, mayPublish }: Omit<Respondent, "id">): Part[] {
  const rows = [
    ...closed.flatMap((options, at) => options.map((option) => ["closed", at, option])),
    ...traits.flatMap((value, at) => (value === "" ? [] : [["by", at, value]])),
    ...(mayPublish ? [] : [["do not publish", 0, "yes"]]),
  ];
  return [tableOf(TICKED, ["kind", "position", "value"], rows)];
}

function questionnaireIn(source: Brought): Questionnaire {
  const parts = source.spell(source.brought(null, QUESTIONNAIRE)?.parts ?? []);
  const options = rowsOf(parts, "options");
  return {
    open: rowsOf(parts, "open").map(([text, reported]) => ({ text: String(text), isReported: reported === 1 })),
    closed: rowsOf(parts, "closed").map(([text, multiple], at) => ({
      text: String(text),
      options: options.flatMap(([of, option]) => (of === at ? [String(option)] : [])),
      isMultiple: multiple === 1,
    })),
    by: rowsOf(parts, "by").map(String),
    doNotPublish: rowsOf(parts, "do not publish").map(String)[0] ?? null,
    unused: rowsOf(parts, "unused").map(([row, fate, reason]) => ({
      row: Number(row),
      fate: fate as Fate,
      reason: String(reason),
    })),
  };
}

function respondentOf(id: string, rows: readonly Cells[], { closed, by }: Questionnaire): Respondent {
  const respondent: Respondent = { id, closed: closed.map(() => []), traits: by.map(() => ""), mayPublish: true };
  for (const [kind, at, value] of rows) {
    if (kind === "closed") respondent.closed[Number(at)]?.push(String(value));
    else if (kind === "by") respondent.traits[Number(at)] = String(value);
    else if (kind === "do not publish") respondent.mayPublish = false;
  }
  return respondent;
}

/** For an opinion that was brought with no question. */
const UNTITLED = "Response";

/** What the respondents brought. Where they were seated with no questionnaire, their opinions' titles are the questions. */
export function returnsIn(source: Brought): Returns {
  const questionnaire = questionnaireIn(source);
  const open = questionnaire.open.map((question, at) => ({ id: `q${at + 1}`, ...question }));
  const positions = new Map(open.map(({ text }, at) => [text, at]));
  const respondents: Respondent[] = [];
  const answers: Written[] = [];
  const seats = source.members.filter(({ kind }) => kind === "respondent");
  for (const seat of seats) {
    const [opinion, ticked] = [source.brought(seat, "opinion"), source.brought(seat, TICKED)];
    if (seat.erased || !(opinion || ticked)) continue;
    respondents.push(respondentOf(seat.id, rowsOf(source.spell(ticked?.parts ?? []), TICKED), questionnaire));
    const texts = new Map<number, string>();
    for (const part of source.spell(opinion?.parts ?? [])) {
      if (part.kind !== "text") continue;
      const title = part.title ?? UNTITLED;
      const at = positions.get(title) ?? open.length;
      open[at] ??= { id: `q${at + 1}`, text: title, isReported: part.reported === true };
      positions.set(title, at);
      texts.set(at, texts.has(at) ? `${texts.get(at)}\n${part.text}` : part.text);
    }
    for (const [at, text] of [...texts].sort(([a], [b]) => a - b))
      answers.push({ response: seat.id, question: `q${at + 1}`, text });
  }
  return { ...questionnaire, open, respondents, answers, erased: seats.filter(({ erased }) => erased).length };
}
