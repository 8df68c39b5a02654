import { choice, type Form, fields, text } from "../../core/forms.ts";
import { type Change, changesTo, type Deal, type Issue, sizesOf } from "../../games/negotiation/deals.ts";
import * as say from "./prompts.ts";

// Issues and options are numbered, since they may have any name. An option's number is its place after the shuffle.

const MESSAGE_LENGTH = 600;

const NO_WISH = "none";
const issueKey = (issue: number): string => `issue-${issue + 1}`;
const optionKey = (option: number): string => `option-${option + 1}`;
const changeKey = ({ issue, option }: Change): string => `${issueKey(issue)}-${optionKey(option)}`;

/** A checked answer to any of these forms. */
export type Value = Record<string, string | string[] | undefined>;

const messageIf = (talks: boolean): Record<string, Form> =>
  talks ? { message: text(say.MESSAGE, { maxLength: MESSAGE_LENGTH, optional: true }) } : {};

export function dealForm(issues: readonly Issue[], talks: boolean): Form {
  const choices = issues.map(({ name, options }, issue) => {
    const listed = options.map((label, option) => ({ id: optionKey(option), label }));
    return [issueKey(issue), choice(listed, { prompt: say.whichFor(name) })] as const;
  });
  return fields({ ...Object.fromEntries(choices), ...messageIf(talks) });
}

export const dealIn = (issues: readonly Issue[], value: Value): Deal =>
  issues.map(({ options }, issue) => options.findIndex((_, at) => value[issueKey(issue)]?.[0] === optionKey(at)));

export const dealValue = (deal: Deal): Value => ({
  ...Object.fromEntries(deal.map((option, issue) => [issueKey(issue), optionKey(option)])),
  message: "",
});

const vote = choice(
  Object.entries(say.VOTES).map(([id, label]) => ({ id, label })),
  { prompt: say.VOTE },
);

export const VOTE_FORM: Form = fields({ vote });

export function reactionForm(issues: readonly Issue[], deal: Deal, talks: boolean): Form {
  const changes = changesTo(sizesOf(issues), deal).map((change) => {
    const { name, options } = issues[change.issue] as Issue;
    return { id: changeKey(change), label: say.change(name, options[change.option] as string) };
  });
  const wish = choice([{ id: NO_WISH, label: say.NO_WISH }, ...changes], { prompt: say.WISH });
  return fields({ vote, wish, ...messageIf(talks) });
}

export interface Stated {
  accepts: boolean;
  wish: Change | null;
}

/** From an answer to `reactionForm` or `VOTE_FORM`. */
export const reactionIn = (issues: readonly Issue[], deal: Deal, value: Value): Stated => ({
  accepts: value.vote?.[0] === "accept",
  wish: changesTo(sizesOf(issues), deal).find((change) => changeKey(change) === value.wish?.[0]) ?? null,
});

export const reactionValue = ({ accepts, wish }: Stated): Value => ({
  vote: accepts ? "accept" : "reject",
  wish: wish ? changeKey(wish) : NO_WISH,
  message: "",
});
