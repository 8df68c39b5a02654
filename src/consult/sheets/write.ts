import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { sheet } from "../../core/csv.ts";
import { ranked } from "../../maths/lists.ts";
import type { Review } from "../../report/consult/review/review.ts";
import { idCell, NO_THEME, themesCell, tick, versionOf } from "./cells.ts";

/** How many unchecked answers the sample's sheet offers. */
const SAMPLE = 50;

type Row = Record<string, string | number>;

export const COLUMNS = {
  "themes.csv": ["theme", "questions", "people", "name", "description", "reply", "merge into", "split into", "remove"],
  "sample.csv": ["response", "question", "text", "your themes", "choose from"],
  "coding.csv": ["response", "question", "certainty", "text", "themes", "confirm", "nearly", "withhold", "exclude"],
  "points.csv": ["point", "question", "concern", "held back", "text", "reply", "dismiss", "make theme"],
  "flagged.csv": ["flag", "response", "reasons", "in report", "text", "masked", "decision"],
  "statement.csv": ["statement"],
} as const;

export type SheetName = keyof typeof COLUMNS;

function rowsOf(review: Review): Record<SheetName, Row[]> {
  const { view, ledger } = review;
  const nameOf = (id: string): string => ledger.themes.get(id)?.name ?? id;
  const drawn = review.sample(ledger.wordings.length);
  const unchecked = new Set(drawn.filter(({ themes }) => !themes).slice(0, SAMPLE));
  return {
    "themes.csv": view.themes.map(({ id, questions, count, name, description, reply }) => ({
      ...{ theme: id, questions: questions.join("; "), people: count.all },
      ...{ name, description, reply },
    })),
    "sample.csv": drawn
      .filter((one) => one.themes || unchecked.has(one))
      .map(({ response, question, text, themes }) => ({
        ...{ response: idCell(response), question, text },
        "your themes": themes ? themesCell(themes.map((id) => ({ name: nameOf(id) }))) || NO_THEME : "",
        "choose from": themesCell(ledger.themesOf(question)),
      })),
    "coding.csv": review.answers().answers.map(({ response, question, certainty, text, codes, ...rest }) => ({
      ...{ response: idCell(response), question, certainty, text },
      themes: themesCell(codes.flatMap(({ theme, has, stance }) => (has ? { name: nameOf(theme), stance } : []))),
      confirm: tick(rest.isReviewed),
      nearly: themesCell(codes.flatMap(({ theme, has }) => (has ? [] : { name: nameOf(theme) }))),
      withhold: tick(rest.isWithheld || !rest.mayPublish),
      exclude: rest.excluded ?? "",
    })),
    "points.csv": ranked(review.points(), ({ isDismissed }) => -Number(isDismissed)).map((point) => ({
      ...{ point: point.id, question: point.question, concern: point.concern ?? "" },
      ...{ "held back": point.heldBack ?? "", text: point.text, reply: point.reply, dismiss: tick(point.isDismissed) },
      "make theme": point.theme ? nameOf(point.theme) : "",
    })),
    "flagged.csv": review.flags().map(({ id, response, reasons, isWanted, text, masked, decision }) => ({
      ...{ flag: id, response: idCell(response), reasons: reasons.join("; "), "in report": tick(isWanted) },
      ...{ text, masked, decision: decision ?? "" },
    })),
    "statement.csv": [{ statement: view.statement?.text ?? "" }],
  };
}

/** The sheets for review in a spreadsheet, by name. They hold every response, even those not to be published. */
export function sheetsOf(review: Review): Record<string, string> {
  const rows = rowsOf(review);
  return Object.fromEntries(
    (Object.keys(COLUMNS) as SheetName[]).map((name) => {
      const cells = rows[name].map((row) => [...COLUMNS[name].map((column) => row[column]), versionOf(review)]);
      return [name, sheet([...COLUMNS[name], "version"], cells)];
    }),
  );
}

/** Each revision has a folder of its own, and a sheet that is there is never overwritten: it may have been edited. */
export async function writeSheets(run: string, review: Review): Promise<{ folder: string; files: string[] }> {
  const folder = join(run, `review-${review.revision}`);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const sheets = Object.entries(sheetsOf(review)).map(([name, text]) => ({ file: join(folder, name), text }));
  for (const { file, text } of sheets) {
    await writeFile(file, text, { flag: "wx", mode: 0o600 }).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== "EEXIST") throw error;
    });
  }
  return { folder, files: sheets.map(({ file }) => file) };
}
