import type { Change } from "../../../procedures/consult/changes.ts";
import type { Ledger } from "./ledger.ts";

const quoted = (text: string): string => JSON.stringify(text.length > 80 ? `${text.slice(0, 79)}…` : text);

/** Names that a reader could not tell apart are the same name. */
export const nameKey = (name: string): string => name.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();

function unknownTheme(ledger: Ledger, id: string): string | undefined {
  if (ledger.themes.has(id)) return undefined;
  const heirs = ledger.heirs.get(id);
  if (!heirs) return `There is no theme ${quoted(id)}.`;
  const { name = id } = [...ledger.coding.themes, ...ledger.added].find((theme) => theme.id === id) ?? {};
  return `The theme ${quoted(name)} has been ${["removed", "merged into another"][heirs.length] ?? "split"}.`;
}

/** The model codes a new theme only once the sitting is saved. */
function unsettled(ledger: Ledger, id: string): string | undefined {
  const theme = ledger.themes.get(id);
  const isNew = theme?.origin === "added" && ledger.unlearnt.splits.some(({ into }) => into.includes(id));
  return isNew ? `${quoted(theme.name)} has only just been split off. Save that first.` : unknownTheme(ledger, id);
}

function clash(ledger: Ledger, name: string, questions: readonly string[], but: readonly string[]): string | undefined {
  const rivals = questions.flatMap((question) => ledger.themesOf(question));
  const rival = rivals.find((one) => !but.includes(one.id) && nameKey(one.name) === nameKey(name));
  return rival && `The question already has a theme called ${quoted(rival.name)}. Merge them, or give another name.`;
}

function unknownResponse({ respondents }: Ledger, response: string): string | undefined {
  return respondents.has(response) ? undefined : `There is no response ${quoted(response)}.`;
}

function unknownQuestion({ returns }: Ledger, question: string): string | undefined {
  return returns.open.some(({ id }) => id === question) ? undefined : `There is no open question ${quoted(question)}.`;
}

function toVerdict(ledger: Ledger, change: Extract<Change, { kind: "code" | "check" }>): string | undefined {
  const { response, question, themes } = change;
  const unknown = unknownResponse(ledger, response) ?? unknownQuestion(ledger, question);
  if (unknown) return unknown;
  if (!ledger.wordingOf(change)) return `${quoted(response)} did not answer ${question}.`;
  for (const id of [...themes, ...(change.among ?? []).filter((one) => !ledger.heirs.has(one))]) {
    const theme = ledger.themes.get(ledger.successorOf(id) ?? id);
    if (!theme) return unknownTheme(ledger, id);
    if (!theme.questions.includes(question)) return `${quoted(theme.name)} is not a theme of ${question}.`;
  }
  const stray = Object.keys(("stances" in change && change.stances) || {}).find((id) => !themes.includes(id));
  return stray && `A stance is given on ${quoted(stray)}, which is not among the answer's themes.`;
}

/** Why a change cannot be made to the ledger as it stands, if it cannot. */
export function objectionTo(change: Change, ledger: Ledger): string | undefined {
  const { themes, coding, returns } = ledger;
  const questionsOf = (id: string): string[] => themes.get(id)?.questions ?? [];
  const isPoint = (id: string): boolean => coding.oneOffs.some((point) => point.id === id);
  switch (change.kind) {
    case "rename":
      return (
        unknownTheme(ledger, change.theme) ?? clash(ledger, change.name, questionsOf(change.theme), [change.theme])
      );
    case "add": {
      const questions = change.questions ?? returns.open.map(({ id }) => id);
      if (questions.length === 0) return "There is no open question for a theme to belong to.";
      const [unknown] = questions.flatMap((question) => unknownQuestion(ledger, question) ?? []);
      return unknown ?? clash(ledger, change.name, questions, []);
    }
    case "merge": {
      const { theme, into } = change;
      if (theme === into) return "A theme cannot be merged into itself.";
      const name = themes.get(into)?.name ?? "";
      return (
        unsettled(ledger, theme) ?? unsettled(ledger, into) ?? clash(ledger, name, questionsOf(theme), [theme, into])
      );
    }
    case "split": {
      const names = change.into.map(({ name }) => name);
      if (new Set(names.map(nameKey)).size < names.length) return "Two of the parts have the same name.";
      const [taken] = names.flatMap((name) => clash(ledger, name, questionsOf(change.theme), [change.theme]) ?? []);
      return unsettled(ledger, change.theme) ?? taken;
    }
    case "remove":
      return unsettled(ledger, change.theme);
    case "code":
    case "check":
      return toVerdict(ledger, change);
    case "reply":
      if (themes.has(change.to) || isPoint(change.to)) return undefined;
      return ledger.heirs.has(change.to)
        ? unknownTheme(ledger, change.to)
        : `There is no theme or one-off point ${quoted(change.to)}.`;
    case "dismiss":
      return isPoint(change.point) ? undefined : `There is no one-off point ${quoted(change.point)}.`;
    case "promote": {
      const questions = returns.open.map(({ id }) => id);
      if (!isPoint(change.point)) return `There is no one-off point ${quoted(change.point)}.`;
      return ledger.themeMadeOf(change.point)
        ? "The point is a theme already."
        : clash(ledger, change.name, questions, []);
    }
    case "flag":
      return coding.flags.some(({ id }) => id === change.flag)
        ? undefined
        : `There is no flagged passage ${quoted(change.flag)}.`;
    case "withhold":
    case "exclude":
      return unknownResponse(ledger, change.response);
    case "statement":
    case "sign":
      return undefined;
  }
}
