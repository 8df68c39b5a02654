import { groupBy } from "../../../maths/lists.ts";
import type { Change } from "../../../procedures/consult/changes.ts";
import type { Coding } from "../../../procedures/consult/shape.ts";
import { count, list } from "../../phrases.ts";
import type { Ledger } from "./ledger.ts";

/**
 * A change to the themes is told by itself, with the names that they had. Call this before it is applied. A name that
 * a model drew from the responses may have been unfit to print, so once it is `dropped` the theme's id stands for it.
 */
export function deedOf(change: Change, { themes, coding }: Ledger, dropped: ReadonlySet<string>): string | undefined {
  const named = (id: string): string => {
    const { name } = themes.get(id) ?? {};
    const isDropped = dropped.has(id) && name === coding.themes.find((theme) => theme.id === id)?.name;
    return isDropped ? `the model's theme ${id}` : `"${name}"`;
  };
  switch (change.kind) {
    case "rename":
      return themes.get(change.theme)?.name === change.name
        ? `Described ${named(change.theme)} afresh.`
        : `Renamed ${named(change.theme)} as "${change.name}".`;
    case "add":
      return `Added the theme "${change.name}".`;
    case "promote":
      return `Made the theme "${change.name}" of one-off point ${change.point}.`;
    case "merge":
      return `Merged ${named(change.theme)} into ${named(change.into)}.`;
    case "split":
      return `Split ${named(change.theme)} into ${list(change.into.map(({ name }) => `"${name}"`))}.`;
    case "remove":
      return `Removed ${named(change.theme)}.`;
    case "statement":
      return change.text === null
        ? "Withdrew their own statement."
        : `${change.text ? "Edited" : "Removed"} the statement.`;
    case "sign":
      return "Signed the report.";
    default:
      return undefined;
  }
}

/** The ids of the themes that were found, and that some of these changes take away or call something else. */
export function droppedBy(changes: readonly Change[], { themes }: Coding): Set<string> {
  const found = new Map(themes.flatMap(({ id, name, origin }) => (origin === "found" ? [[id, name]] : [])));
  return new Set(
    changes.flatMap((change) =>
      "theme" in change && found.has(change.theme) && Object(change).name !== found.get(change.theme)
        ? change.theme
        : [],
    ),
  );
}

/** The others are told by their number. */
function tallyOf(change: Change): [verb: string, one: string, many?: string] | undefined {
  switch (change.kind) {
    case "code":
      return ["Recoded or confirmed", "answer"];
    case "check":
      return ["Checked", "answer drawn at random", "answers drawn at random"];
    case "reply":
      return [change.text ? "Wrote" : "Removed", "reply", "replies"];
    case "dismiss":
      return [change.isDismissed ? "Set aside" : "Restored", "one-off point"];
    case "flag": {
      const verbs = { publish: "Cleared", mask: "Masked", withhold: "Withheld" };
      return [change.decision ? verbs[change.decision] : "Reopened", "flagged passage"];
    }
    case "withhold":
      return [change.isWithheld ? "Barred quotations from" : "Allowed quotations from", "response"];
    case "exclude":
      return [change.reason ? "Excluded" : "Restored", "response"];
    default:
      return undefined;
  }
}

function subjectOf(change: Change): string {
  const { kind, response, question, to, point, flag } = change as Partial<Record<string, string>>;
  return JSON.stringify([kind, response, question, to, point, flag]);
}

/** Of several changes to one thing, only the last counts. */
export function talliesOf(changes: readonly Change[]): string[] {
  const last = new Map(changes.map((change) => [subjectOf(change), change]));
  const tallies = Array.from(last.values(), tallyOf).filter((tally) => tally !== undefined);
  return [...groupBy(tallies, String).values()].map((same) => {
    const [verb, one, many] = same[0] as NonNullable<ReturnType<typeof tallyOf>>;
    return `${verb} ${count(same.length, one, many)}.`;
  });
}
