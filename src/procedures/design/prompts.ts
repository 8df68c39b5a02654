import type { Words } from "../../core/words.ts";
import { groupBy } from "../../maths/lists.ts";
import { EVERY_PLAYER, figure, percent, strung, term, transfer } from "../play/prompts.ts";
import type { Solved } from "./outcome.ts";
import type { Rule } from "./rules.ts";
import type { Measure } from "./settings.ts";

// Everything that the designer is told and asked. The report words rules and equilibria the same way.

export const MEASURED: Record<Measure, string> = {
  welfare: "the players' points in a round, added up, without taxes and subsidies",
  cooperation: "the share of actions that are cooperative",
  fairness: "how even the players' points are, from 0 to 1",
  target: "the share of actions that are the wanted ones",
};

export const goal = (words: string | null, measure: Measure): string =>
  `${words === null ? "" : `Your goal: ${words}\n`}Make your score as high as you can. It is ${MEASURED[measure]}. Of rules that score the same, the cheaper are better.`;
export const wanted = (choices: Words): Words => strung(["What is wanted: ", choices, "."]);
export const budget = (most: number): string =>
  `Your budget is ${figure(most)}. Every tax and every subsidy uses up its size, once for each player that it is for.`;

export const CHANGE = "Which change do you make to the rules?";
export const CHANGES = {
  tax: "Tax an action",
  subsidy: "Subsidise an action",
  ban: "Ban an action",
  pact: "Offer a pact to choose an action",
  binding: "Hold players to what they announce",
  talk: "Decide when and how much players talk",
  link: "Limit whom a player talks to",
  lift: "Withdraw your rules on an action",
  reset: "Return to the plain rules",
  done: "Keep the rules as they now are",
};
export const WHO = "Which player is it for?";
export const ACTION = "Which action is it on?";
export const AMOUNT = "How many points?";
export const TURNS = "How many messages may each player send ahead of a round?";
export const EVERY = "Talk comes once in how many rounds?";
export const LENGTH = "How many characters may a message have?";
export const HEARERS = "Who may hear them?";

export const TRIALS = { title: "Trials so far", columns: ["Trial", "Rules", "What was played", "Cost", "Score"] };
const PLAIN = "The plain rules.";
export function standing(revision: number, of: number, rules: Words, left: number): Words {
  const now = rules === PLAIN ? ["The plain rules are in force."] : ["The rules now: ", rules];
  return strung([`Revision ${revision} of ${of}. `, ...now, ` Budget left: ${figure(left)}.`]);
}
/** Players hear it too. The trial of the linear program's rules, after a designer's, has no number. */
export const newTrial = (revision: number | null, isChanged: boolean): string =>
  `${revision === null ? "A last trial" : `Trial ${revision}`}: the rules ${isChanged ? "have changed" : "are the same"}. ` +
  `The game starts again from round 1, with no points.${isChanged ? " Earlier rounds were under other rules." : ""}`;
export const refused = (reason: string): string => `Your last proposal was refused. ${reason}`;

export const overBudget = (cost: number, most: number): string =>
  `The taxes and subsidies would cost ${figure(cost)}, and the budget is ${figure(most)}.`;
export const notTheirs = (action: string): string => `That player has no action called ${action}.`;
export const NOTHING_TO_LIFT = "You have no rule on that action for that player.";
export const NOTHING_LEFT = "That would leave a player with no action.";
export const PACT_BANNED = "A pact cannot bind a player to an action that is banned.";

export const CAVEATS = {
  pact: "These are the subgame-perfect equilibria of the game in which each party first chooses whether to sign.",
  talk: "Talk changes no equilibrium of the table. It may help the players to settle on one.",
  binding:
    "A binding word lets a player commit first, which the table does not show: these are the equilibria where nobody announces an action.",
  types: "The equilibria are of payoffs averaged over the types. What is said of the target holds for every type.",
};

export const STANDINGS: Record<Solved["target"], string> = {
  forced: "all that is left to play",
  dominant: "strictly dominant",
  equilibrium: "an equilibrium, but not strictly dominant",
  signed: "an equilibrium, through the pact",
  unstable: "not an equilibrium",
  banned: "banned",
};

/** What each player is called. */
export type Names = readonly Words[];

/** One phrase for each thing that is said, with those of whom it is said. */
function together(names: Names, said: readonly (readonly [player: number, what: string])[]): [Words, string][] {
  return Array.from(groupBy(said, ([, what]) => what)).flatMap(([what, own]): [Words, string][] =>
    own.length === names.length ? [[EVERY_PLAYER, what]] : own.map(([player]) => [names[player] as Words, what]),
  );
}

export function choices(names: Names, actions: readonly string[]): Words {
  const terms = together(names, [...actions.entries()]).map(([who, action]) => term(who, action));
  return strung(terms, "; ");
}

export function mixesInWords(names: Names, mixes: readonly Record<string, number>[]): Words {
  const own = mixes.map((mix) =>
    Object.entries(mix)
      .map(([action, chance]) => (chance === 1 ? action : `${action} ${percent(chance)}`))
      .join(", "),
  );
  return choices(names, own);
}

export function rulesInWords(names: Names, rules: readonly Rule[]): Words {
  const said = (rule: Rule): string => {
    if (rule.kind === "transfer") return transfer("", rule.action, rule.amount) as string;
    if (rule.kind === "ban") return ` is barred from choosing ${rule.action}.`;
    return rule.kind === "pact" ? ` is offered a pact to choose ${rule.action}.` : "";
  };
  const onActions = rules.flatMap((rule) => ("action" in rule ? [[rule.player, said(rule)] as const] : []));
  const onTalk = rules.flatMap((rule): Words[] => {
    if (rule.kind === "binding") return ["An action that is announced is binding."];
    if (rule.kind === "link") {
      const hearers = rule.to.map((to) => names[to] as Words);
      const whom = hearers.length > 0 ? strung(hearers, ", ") : "nobody";
      return [strung([names[rule.player] as Words, " is heard by ", whom, "."])];
    }
    if (rule.kind !== "talk") return [];
    const { turns, every, length } = rule;
    const messages = `${turns} ${turns === 1 ? "message" : "messages"} of up to ${length} characters`;
    return [
      turns === 0
        ? "Nobody may talk."
        : `Each may send ${messages}, every ${every === 1 ? "round" : `${every} rounds`}.`,
    ];
  });
  return rules.length === 0 ? PLAIN : strung([...together(names, onActions).map((one) => strung(one)), ...onTalk], " ");
}

export function equilibriumInWords(names: Names, { mixes, isSigned, welfare }: Solved["equilibria"][number]): Words {
  return strung([isSigned ? "All sign the pact. " : "", mixesInWords(names, mixes), ` (welfare ${figure(welfare)}).`]);
}

export function solvedInWords(names: Names, { equilibria, count, target, caveats }: Solved): Words {
  const more = count > equilibria.length ? [`There are ${count - equilibria.length} more.`] : [];
  const listed = equilibria.map((one) => equilibriumInWords(names, one));
  const opening = `Under these rules what is wanted is ${STANDINGS[target]}.${count > 0 ? " Equilibria:" : ""}`;
  return strung([opening, ...listed, ...more, ...caveats], " ");
}
