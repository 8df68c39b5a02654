import { withoutContacts } from "../../formats/contacts.ts";
import { didYouMean } from "../../formats/validate.ts";
import { listed, quoted } from "../../formats/wording.ts";
import { type AnswerId, answerKey, STANCES, type Stance, type Theme } from "../../opinion/themes/shape.ts";
import type { Ledger } from "../../report/consult/review/ledger.ts";
import { nameKey } from "../../report/consult/review/objections.ts";
import { idsIn, type Named, themesIn, tickIn } from "./cells.ts";
import type { Draft } from "./draft.ts";
import { Fault, type Line } from "./lines.ts";
import { namesFor } from "./themes.ts";

// The sheets with a row for each answer: the coding, and the random sample.

const isSame = (a: readonly string[], b: readonly string[]): boolean =>
  new Set(a).size === new Set(b).size && a.every((id) => b.includes(id));

function answerOf(line: Line, ledger: Ledger): AnswerId {
  const [cell, question] = [line.cell("response"), line.cell("question").toLowerCase()];
  const response = idsIn(cell).find((id) => ledger.respondents.has(id));
  if (response === undefined)
    throw new Fault(cell === "" ? '"response" is empty.' : `There is no response ${quoted(cell)}.`);
  if (!ledger.returns.open.some(({ id }) => id === question))
    throw new Fault(`There is no open question ${quoted(question)}.`);
  if (!ledger.wordingOf({ response, question })) throw new Fault(`${quoted(response)} did not answer ${question}.`);
  return { response, question };
}

function namedIn(line: Line, ledger: Ledger): Named[] {
  const { question } = answerOf(line, ledger);
  const choices = namesFor(line, ledger).filter(({ questions }) => questions.includes(question));
  return themesIn(line.cell(line.sheet === "sample.csv" ? "your themes" : "themes"), choices);
}

/** Whether a row names a theme that only a split in the same sitting will make. */
export const awaits = (line: Line, ledger: Ledger, parts: readonly string[]): boolean =>
  namedIn(line, ledger).some(
    ({ id, name }) => id === undefined && parts.some((part) => nameKey(part) === nameKey(name)),
  );

type Known = Named & { id: string };

/** What a cell that names no theme may have meant. */
function adviceOn(name: string, themes: readonly Theme[]): string {
  const isKnown = (text: string): boolean => themesIn(text, themes).every(({ id }) => id !== undefined);
  if (name.includes(",") && isKnown(name.replaceAll(",", ";"))) return "Put semicolons between themes.";
  if (name.endsWith(")") && isKnown(name.replace(/\([^(]*\)$/, "")))
    return `A stance is one of ${listed([...STANCES])}.`;
  const names = themes.map((theme) => theme.name);
  return /^Did you mean .*?"\?/.exec(didYouMean(name, names))?.[0] ?? "Add it to the sheet of themes, or remove it.";
}

function knownIn(line: Line, answer: AnswerId, ledger: Ledger): Known[] {
  const named = namedIn(line, ledger);
  const unknown = named.find(({ id }) => id === undefined);
  if (!unknown) return named as Required<Named>[];
  const advice = adviceOn(unknown.name, ledger.themesOf(answer.question));
  throw new Fault(`${answer.question} has no theme ${quoted(unknown.name)}. ${advice}`);
}

/** The officer was not offered a theme that came after the sheet was written, so their silence on it is no verdict. */
function choiceIn(line: Line, themes: readonly string[], { question }: AnswerId, ledger: Ledger): { among?: string[] } {
  const seen = new Set([...line.base.ledger.themes.keys()].map((id) => ledger.successorOf(id)));
  const all = ledger.themesOf(question).map(({ id }) => id);
  const among = all.filter((id) => seen.has(id) || themes.includes(id));
  return among.length < all.length ? { among } : {};
}

/** The row's themes as they now are. */
function wantedIn(line: Line, ids: readonly string[], answer: AnswerId, ledger: Ledger): string[] {
  const before = line.base.ledger;
  const kept = ids.flatMap((id) => {
    const now = ledger.successorOf(id);
    if (now !== undefined || before.carriedBy(answer).includes(id)) return now ?? [];
    if (ledger.heirs.get(id)?.length === 0) return [];
    throw new Fault(`${quoted(before.themes.get(id)?.name ?? id)} has been split. Name one of its parts.`);
  });
  return [...new Set(kept)];
}

export function checkAnswer(line: Line, draft: Draft): void {
  const { ledger } = draft;
  const answer = answerOf(line, ledger);
  if (line.cell("your themes") === "") return;
  const ids = knownIn(line, answer, ledger).map(({ id }) => id);
  const checkedIn = (one: Ledger): string[] | undefined => {
    const blind = one.wordingOf(answer)?.blind;
    return blind ? [...blind].flatMap(([theme, has]) => (has ? theme : [])) : undefined;
  };
  const [was, now] = [checkedIn(line.base.ledger), checkedIn(ledger)];
  if (was && isSame(was, ids)) return;
  draft.settle(`check ${answerKey(answer)}`, ids.toSorted(), line);
  const themes = [...new Set(ids.flatMap((id) => ledger.successorOf(id) ?? []))];
  if (!now || !isSame(now, themes))
    draft.make({ kind: "check", ...answer, themes, ...choiceIn(line, themes, answer, ledger) });
}

export function codeAnswer(line: Line, draft: Draft): void {
  const { ledger } = draft;
  const before = line.base.ledger;
  const answer = answerOf(line, ledger);
  const named: Known[] = line.has("themes")
    ? knownIn(line, answer, ledger)
    : before.carriedBy(answer).map((id) => ({ id, name: id }));
  const ids = named.map(({ id }) => id);
  const turned = named.filter(({ id, stance }) => stance !== undefined && stance !== before.stanceOf(answer, id));
  const isConfirmed = line.ticked("confirm", before.wordingOf(answer)?.isReviewed);
  if (isSame(ids, before.carriedBy(answer)) && turned.length === 0 && !isConfirmed) return;
  draft.settle(`code ${answerKey(answer)}`, [ids.toSorted(), turned], line);
  const themes = wantedIn(line, ids, answer, ledger);
  const stances = turned.flatMap(({ id, stance }) => {
    const theme = ledger.successorOf(id);
    return theme === undefined || stance === ledger.stanceOf(answer, theme) ? [] : [[theme, stance as Stance] as const];
  });
  const choice = choiceIn(line, themes, answer, ledger);
  const carried = ledger.carriedBy(answer).filter((id) => choice.among?.includes(id) ?? true);
  const isDone = ledger.wordingOf(answer)?.isReviewed && isSame(themes, carried) && stances.length === 0;
  if (!isDone)
    draft.make({
      kind: "code",
      ...answer,
      themes,
      ...choice,
      ...(stances.length > 0 && { stances: Object.fromEntries(stances) }),
    });
}

/** These two are about the whole response, whichever of its rows says so. */
export function setAside(line: Line, draft: Draft): void {
  const { ledger } = draft;
  const before = line.base.ledger;
  const { response } = answerOf(line, ledger);
  const isBarred = ledger.respondents.get(response)?.mayPublish === false;
  const isWithheld = line.ticked("withhold", isBarred || before.withheld.has(response));
  if (isBarred && isWithheld === false)
    throw new Fault(`${quoted(response)} asked not to be published, and that stands.`);
  if (isWithheld !== undefined && isWithheld !== ledger.withheld.has(response))
    draft.make({ kind: "withhold", response, isWithheld });
  const cell = line.edited("exclude", before.excluded.get(response) ?? "");
  if (cell === undefined) return;
  const isSo = tickIn(cell);
  const reason = isSo === undefined ? withoutContacts(cell) : isSo ? "no reason given" : null;
  if (reason !== (ledger.excluded.get(response) ?? null)) draft.make({ kind: "exclude", response, reason });
}
