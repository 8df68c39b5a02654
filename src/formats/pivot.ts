import { groupBy } from "../maths/lists.ts";
import { checkSize, type Row } from "./grid.ts";
import type { Profile } from "./profile.ts";
import type { Table } from "./table.ts";
import { plain, quoted } from "./wording.ts";

const questionLabel = /^(?:question|prompt|frage|pregunta|domanda|vraag|问题|問題|質問)(?: text| title)?$/;
const answerLabel = /^(?:answer|response|text|antwort|reponse|respuesta|risposta|antwoord|回答)(?: text)?$/;

/**
 * A table with a row for each person and question, turned into one with a column for each question, so that an answer
 * stays with what was asked. Undefined if the table has another shape. A column that differs among one person's
 * rows is dropped unless it `isWanted`, and then has each of its values on a line.
 */
export function pivot(
  table: Table,
  profiles: Profile[],
  isWanted: (column: Profile) => boolean = () => false,
): { table: Table; answerColumn: string } | undefined {
  const question = profiles.find(({ name }) => questionLabel.test(plain(name)));
  const answer = profiles.find(({ name }) => answerLabel.test(plain(name)));
  if (!question || !answer) return undefined;
  const cell = ({ cells }: Row, { index }: Profile): string => cells[index] ?? "";
  const distinct = (rows: Row[], column: Profile): string[] => [...new Set(rows.map((row) => cell(row, column)))];
  const lines = (rows: Row[], column: Profile): string => distinct(rows, column).join("\n").trim();
  const people = profiles
    .filter(({ idRank, kind }) => idRank > 0 || kind === "contact")
    .sort((a, b) => b.idRank - a.idRank)
    .map((column) => [...groupBy(table.rows, (row) => cell(row, column) || `\0${row.number}`).values()])
    .find((groups) => groups.some((rows) => distinct(rows, question).length > 1));
  if (!people) return undefined;

  const questions = distinct(table.rows, question);
  const kept = profiles.filter(
    (column) =>
      column !== question &&
      column !== answer &&
      (isWanted(column) || people.every((rows) => distinct(rows, column).length === 1)),
  );
  checkSize(people.length, kept.length + questions.length, table.file);
  const rows = people.flatMap((own): Row[] => {
    const [first] = own;
    if (!first) return [];
    const answers = groupBy(own, (row) => cell(row, question));
    const texts = questions.map((name) => lines(answers.get(name) ?? [], answer));
    return [{ number: first.number, cells: [...kept.map((column) => lines(own, column)), ...texts] }];
  });
  const columns = [
    ...kept.flatMap(({ index }) => table.columns[index] ?? []),
    ...questions.map((name) => ({ name: name || answer.name })),
  ];
  const note = `Each person has several ${table.unit}s, so each question in ${quoted(question.name)} became a column.`;
  return { table: { ...table, columns, rows, blank: [], notes: [...table.notes, note] }, answerColumn: answer.name };
}
