import { RULES } from "../../choice/decision.ts";
import type { Option } from "../../choice/election.ts";
import { around, pathOf } from "../../core/events.ts";
import { isObject } from "../../core/json.ts";
import type { RecordIndex } from "../../core/record.ts";
import { groupBy } from "../../maths/lists.ts";
import { PROCEDURES } from "../../procedures/list.ts";
import { type Sounding, soundingsIn } from "../../report/proceedings/soundings.ts";
import { builtInAt } from "../../report/setup.ts";
import { usualRule } from "./filed.ts";
import { isSame, namesIn, type Poll, pollOf, positionsOf, ruleCalled, type Sealed } from "./poll.ts";
import { billingOf, boxed, outcomeAt } from "./recorded.ts";

// Rankings in users' own procedures, whose rule a record does not name.

function isUsers(record: RecordIndex, step: string): boolean {
  let path = step;
  while (path !== "" && !record.startOf(path)?.content?.procedure) path = around(path);
  const name = builtInAt(record, path);
  return !PROCEDURES.some((procedure) => procedure.name === name);
}

/** The `winner` of the step, if it is one of the options, and the `draw` that `schulze` gives beside it. */
function resultOf(record: RecordIndex, step: string, options: readonly Option[]): { winner?: string; draw?: string[] } {
  const outcome = record.spell(outcomeAt(record, step));
  const ids = options.map(({ id }) => id);
  const { winner, draw } = isObject(outcome) ? outcome : { winner: outcome, draw: null };
  if (typeof winner !== "string" || !ids.includes(winner)) return {};
  const isDraw = Array.isArray(draw) && draw.length === ids.length && ids.every((id) => draw.includes(id));
  return { winner, draw: isDraw ? (draw as string[]) : [winner, ...ids.filter((id) => id !== winner)] };
}

async function rankedPoll(record: RecordIndex, soundings: Sounding[], isLast: boolean, seed: number) {
  const { asked, form, field } = soundings[0] as Sounding;
  const answers = soundings.flatMap((sounding) => sounding.answers);
  const options = form.options.map(({ id, label }) => ({ id, name: label }));
  const cast = answers.map(({ event, source, seat }) => ({ event, source, isProxy: !!seat.speaksFor }));
  const billing = billingOf(`The ranking "${[pathOf(asked.step, asked.key), ...field].join("/")}"`, options, cast);
  const papers = answers.map(({ value, seat }) => ({ value: record.spell(value), weight: 1, voter: seat.id }));
  const election = { title: "", options, ballots: boxed("ranking", options, papers) };
  const { winner, draw } = isLast ? resultOf(record, asked.step, options) : {};
  const usual = ruleCalled(usualRule(election));
  const by = (rule = usual, why = ""): Promise<Poll> => {
    const caution = `The record names no rule for it, so the count is by the rule ${rule.name}${why}.`;
    return pollOf({ ...billing, cautions: [caution, ...billing.cautions] }, election, rule, { seed, draw });
  };
  if (winner === undefined) return by();
  const winners = positionsOf(options, [winner]);
  const fitting = RULES.filter(({ ballots, chooses }) => ballots.includes("ranking") && chooses.includes("one"));
  for (const rule of new Set([usual, ...fitting])) {
    const poll = await by(rule, ", which gives the recorded winner");
    if (isSame(poll.winners, winners)) return poll;
  }
  const lack = `The record says that ${namesIn(billing, winners)} won, and no rule known here gives that from its ballots.`;
  return { ...billing, winners, lack };
}

/** Seats that were asked one by one, under one key and with the same options, are one ballot. */
export async function rankedPolls(record: RecordIndex, seed: number): Promise<(Poll | Sealed)[]> {
  const asks = record.all("asked").filter(({ step }) => isUsers(record, step));
  if (asks.length === 0) return [];
  const theirs = new Set(asks);
  const rankings = soundingsIn(record).filter(
    ({ form, asked }) => form.kind === "ranking" && theirs.has(asked) && !asked.content?.probe,
  );
  const groups = groupBy(rankings, ({ asked, about, field, form }) =>
    JSON.stringify([asked.step, asked.key, about, field, form.options.map(({ id }) => id).sort()]),
  );
  const ballots = [...groups.values()].filter((group) => group.flatMap(({ answers }) => answers).length > 1);
  const lasts = new Set(new Map(ballots.map((group) => [group[0]?.asked.step, group])).values());
  return Promise.all(ballots.map((group) => rankedPoll(record, group, lasts.has(group), seed)));
}
