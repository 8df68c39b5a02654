import { numbered, quoted } from "../../formats/wording.ts";
import { groupBy } from "../../maths/lists.ts";
import { type Change, DECISIONS } from "../../procedures/consult/changes.ts";
import type { Review } from "../../report/consult/review/review.ts";
import { awaits, checkAnswer, codeAnswer, setAside } from "./answers.ts";
import { Draft } from "./draft.ts";
import { Fault, type Line, readLines } from "./lines.ts";
import { freeingFirst, mergeTheme, nameThemes, partsIn, replyToTheme, splitOrRemove } from "./themes.ts";
import type { SheetName } from "./write.ts";

function answerPoint(line: Line, draft: Draft): void {
  const [{ ledger }, before, point] = [draft, line.base.ledger, line.cell("point")];
  if (!ledger.coding.oneOffs.some(({ id }) => id === point))
    throw new Fault(`There is no one-off point ${quoted(point)}.`);
  const text = line.edited("reply", before.replies.get(point) ?? "");
  if (text !== undefined) draft.settle(`reply ${point}`, text, line);
  if (text !== undefined && text !== ledger.replies.get(point)) draft.make({ kind: "reply", to: point, text });
  const isDismissed = line.ticked("dismiss", before.dismissed.has(point));
  if (isDismissed !== undefined && isDismissed !== ledger.dismissed.has(point))
    draft.make({ kind: "dismiss", point, isDismissed });
  const name = line.cell("make theme");
  if (name !== "" && !before.themeMadeOf(point) && !ledger.themeMadeOf(point))
    draft.make({ kind: "promote", point, name, description: "" });
}

function decideFlag(line: Line, draft: Draft): void {
  const [{ ledger }, flag, cell] = [draft, line.cell("flag"), line.cell("decision").toLowerCase()];
  if (!ledger.coding.flags.some(({ id }) => id === flag))
    throw new Fault(`There is no flagged passage ${quoted(flag)}.`);
  const decision = DECISIONS.find((one) => one === cell);
  if (!decision && cell !== "")
    throw new Fault(`"decision" must be publish, mask, withhold or empty, not ${quoted(cell)}.`);
  const [was, now] = [line.base.ledger.decisions.get(flag), ledger.decisions.get(flag)];
  if (decision === was || !line.has("decision")) return;
  draft.settle(`flag ${flag}`, cell, line);
  if (decision === now) return;
  draft.make({ kind: "flag", flag, decision: decision ?? null });
  if (now === "withhold" && was !== now && ledger.decisions.get(flag) !== now)
    throw new Fault("The passage was withheld after this sheet was written. To release it, use a fresh sheet.");
}

function editStatement(line: Line, draft: Draft): void {
  const text = line.edited("statement", line.base.view.statement?.text ?? "");
  if (text === undefined) return;
  draft.settle("statement", text, line);
  if (text !== draft.ledger.statement) draft.make({ kind: "statement", text });
}

/** What the officer changed in some sheets, or in folders of them. If any row is at fault it throws, naming them all. */
export async function changesIn(
  paths: readonly string[],
  review: Review,
  say: (note: string) => void = () => {},
): Promise<Change[]> {
  const lines = await readLines(paths, review);
  const of = (...sheets: SheetName[]): Line[] => sheets.flatMap((name) => lines.filter(({ sheet }) => sheet === name));
  const draft = new Draft(review.at(review.revision).ledger);
  const each = (some: Line[], work: (line: Line, draft: Draft) => void): void =>
    draft.each(some, (line) => work(line, draft));
  const themes = of("themes.csv");
  const parts = themes.flatMap(partsIn).map(({ name }) => name);
  const judge = (line: Line): void => (line.sheet === "sample.csv" ? checkAnswer : codeAnswer)(line, draft);
  const later: Line[] = [];

  // Answers are coded by the themes that the officer had before them, and so ahead of any merge or split.
  each(freeingFirst(themes, draft.ledger), nameThemes);
  each(themes, replyToTheme);
  each(of("sample.csv", "coding.csv"), (line) => (awaits(line, draft.ledger, parts) ? later.push(line) : judge(line)));
  each(themes, mergeTheme);
  each(themes, splitOrRemove);
  each(later, judge);
  each(of("coding.csv"), setAside);
  each(of("points.csv"), answerPoint);
  each(of("flagged.csv"), decideFlag);
  each(of("statement.csv"), editStatement);
  const changes = draft.finish();
  for (const [file, some] of groupBy([...draft.outdated], (line) => line.file)) {
    const rows = numbered(
      "row",
      some.map(({ number }) => number),
    );
    say(
      `${file}, ${rows}: Passed over, as returned before and changed since. To make such a change again, use a fresh sheet.`,
    );
  }
  return changes;
}
