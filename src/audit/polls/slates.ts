import { BallotBox, type Election } from "../../choice/election.ts";
import { type Outcome, type Rule, type Terms, UNTOLD } from "../../choice/outcome.ts";
import { chooseSlate } from "../../choice/slate/slate.ts";
import { isObject } from "../../core/json.ts";
import { range } from "../../maths/lists.ts";
import type { Representation } from "../../procedures/slate/slate.ts";
import type { Billing, Poll, Sealed } from "./poll.ts";
import { confirmed, outcomeAt, type Step } from "./recorded.ts";

const HIGHEST_RATING = 4;

/** Each ballot is one person's ratings. Their order settles ties, so they are never merged. */
function countSlate({ options, ballots }: Election, { seats }: Terms): Outcome {
  const utilities = range(ballots.weights.length).map((ballot) => {
    const ratings = options.map(() => 0);
    for (let at = ballots.starts[ballot] as number; at < (ballots.starts[ballot + 1] as number); at++)
      ratings[ballots.options[at] as number] = (ballots.marks[at] as number) / ballots.markUnit;
    return ratings;
  });
  const chosen = new Set(chooseSlate(utilities, seats).seats.map(({ candidate }) => candidate));
  return { ...UNTOLD, winners: Array.from(chosen, (candidate) => options[candidate]?.id as string) };
}

const SLATE: Rule = {
  name: "slate",
  title: "Balanced slate",
  summary: "Each statement stands for an equal share of the people.",
  ballots: ["score"],
  chooses: ["seats"],
  count: countSlate,
};

/** The ratings that a `slate` step chose from, as an election with several seats. */
export function slatePoll({ record, path }: Step): Poll | Sealed {
  const outcome = record.spell(outcomeAt(record, path));
  const {
    candidates = [],
    statements = [],
    utilities = [],
    source,
  } = (isObject(outcome) ? outcome : {}) as Partial<Representation>;
  const options = candidates.map(({ text }, at) => ({ id: String(at + 1), name: String(text) }));
  const isSimulated = source !== "person";
  const cautions = isSimulated ? ["Some or all of the ratings are estimates, and not people's own."] : [];
  const billing: Billing = { about: `The slate "${path}"`, options, cautions, isSimulated };
  const winners = [...new Set(statements.map(({ candidate }) => candidate))];
  if (winners.length === 0) return { ...billing, winners, lack: "No slate has been chosen." };
  if (utilities.some(({ ratings }) => ratings?.length !== options.length))
    return { ...billing, winners, lack: "The record lacks some of its ratings, so it cannot be chosen again." };

  const all = range(options.length);
  const box = new BallotBox("score");
  for (const { ratings } of utilities) box.add(all, ratings);
  const election = { title: "", options, ballots: box.finish(), scale: { low: 0, high: HIGHEST_RATING } };
  const papers = utilities.map(({ ratings }) => {
    const marks = ratings.map((rating) => Math.round(rating * election.ballots.markUnit));
    return { options: all, marks, heads: 1, weight: 1 };
  });
  const terms = { seats: statements.length, draw: all };
  const again = countSlate(election, terms);
  const chosen = again.winners.map((id) => Number(id) - 1);
  const poll = { ...billing, ...terms, election, papers, rule: SLATE, outcome: again, winners: chosen };
  return confirmed(poll, { ...billing, winners });
}
