import type { Spelled } from "../core/words.ts";
import { totalOf } from "../opinion/map/counts.ts";
import type { Counts } from "../opinion/map/shape.ts";
import type { Score, Scores, Trial } from "../opinion/predict/trial.ts";
import type { Debate } from "../procedures/debate/floor.ts";
import type { Measurement } from "../procedures/measure.ts";
import type { Dissent, Statement } from "../procedures/mediate/findings.ts";
import type { Mediation } from "../procedures/mediate/mediate.ts";
import type { Support } from "../procedures/mediate/support.ts";
import type { Representation } from "../procedures/slate/slate.ts";
import type { Spending } from "./result.ts";

// Findings in words, the same on the page and at the terminal.

export const count = (number: number, one: string, many = `${one}s`): string =>
  `${number.toLocaleString("en")} ${number === 1 ? one : many}`;

export const people = (number: number): string => count(number, "person", "people");

export const percent = (share: number): string => `${Math.round(100 * share)}%`;

export const points = (share: number): string => count(Math.round(100 * share), "point");

export function agreementInWords(counts: Counts): string {
  const { agree, disagree, pass } = counts;
  return totalOf(counts) === 0 ? "no votes" : `${agree} agree, ${disagree} disagree, ${pass} pass`;
}

export function list(items: readonly string[], most = 40): string {
  const shown = items.length > most ? [...items.slice(0, most), `${items.length - most} more`] : items;
  return new Intl.ListFormat("en-GB").format(shown);
}

/** A path as it would be typed in a command. */
export const typed = (path: string): string => (/^[\w.:/-]+$/.test(path) ? path : JSON.stringify(path));

export const money = (dollars: number): string =>
  dollars === 0 ? "nothing" : `US$${dollars.toFixed(dollars < 0.1 ? 4 : 2)}`;

export function spendingInWords({ calls, input, output, cost }: Spending): string {
  const tokens = `${input.toLocaleString("en")} tokens in and ${output.toLocaleString("en")} out`;
  return calls === 0
    ? "No model calls."
    : `${count(calls, "model call")}, ${tokens}. Cost: ${cost === null ? "not known" : money(cost)}.`;
}

export const ENDINGS: Record<Debate["ending"], string> = {
  agreement: "the speakers agreed",
  deadlock: "the speakers were deadlocked",
  "out-of-rounds": "time was up, with neither agreement nor deadlock declared",
};

export const IMPASSES: Record<NonNullable<Mediation["impasse"]>["reason"], string> = {
  "few-opinions": "Fewer than two opinions were given.",
  "no-votes": "There were drafts, but nobody voted on them.",
  "no-drafts": "No draft was supported by what enough people wrote.",
  "no-bridge": "No statement won most of every group, and none was written that is expected to.",
  "no-ballots": "There were drafts, but too few ballots came in for a count.",
  rejected: "Even to the best draft, at least half object, or more object than accept.",
};

export function accuracyInWords(
  accuracy: Pick<Measurement, "own" | "others" | "gain" | "people" | "shareError"> | null,
): string {
  if (!accuracy) return "The proxies' accuracy is not measured.";
  const { own, others, gain, shareError } = accuracy;
  const verdict =
    gain.low > 0 ? "" : " They were not clearly better with a person's own words than with someone else's.";
  return (
    `Tested on the ratings of ${people(accuracy.people)}, the proxies put ${percent(own.value)} of pairs of statements ` +
    `in the right order (chance gets 50%, and someone else's words ${percent(others.value)}). Their shares of support ` +
    `were off by ${points(shareError)} on average.${verdict}`
  );
}

export const scoreInWords = (score: Score | null | undefined): string =>
  score ? `${percent(score.accuracy.value)} of forecasts were right` : "accuracy is not measured";

export function trialInWords(trial: Trial | null): string {
  if (!trial) return "The forecasts' accuracy is not measured: there are too few votes.";
  const on = (scores: Scores | null): string =>
    scores
      ? `${scoreInWords(scores.overall)} (a simple guess gets ${percent(scores.overall.baseline)})`
      : scoreInWords(null);
  return `On votes that were hidden as a test, ${on(trial.known)}. On statements hidden whole, ${on(trial.unseen)}.`;
}

/** Someone who does not vote has not failed. */
export function missingInWords({ failed, silent = 0 }: Pick<Support, "failed" | "silent">): string[] {
  return [
    ...(silent > 0 ? [`${people(silent)} did not vote.`] : []),
    ...(failed > silent ? [`${count(failed - silent, "ballot")} failed, and did not count.`] : []),
  ];
}

export const UNCOUNTED =
  "Too few voted in the last ballot, so it had no count. The result is that of the ballot before it.";

export function uncountedInWords(rounds: readonly Pick<Mediation["rounds"][number], "count" | "failed">[]): string[] {
  const last = rounds.at(-1);
  return last && !last.count && last.failed > 0 && rounds.some((round) => round.count) ? [UNCOUNTED] : [];
}

/** People's own answers first. A proxy's estimate gets a percentage only beside its measured accuracy. */
export function supportInWords({
  people: own,
  proxies,
  simulated,
  measured,
  accuracy,
  trial,
  margin,
  failed,
  silent,
}: Spelled<Support>): string[] {
  const among = (tally: NonNullable<Support["people"]>): string =>
    `${Math.round(tally.accept * tally.answers)} of ${tally.answers}`;
  const sampling = margin > 0 ? ` (±${points(margin)} from sampling alone)` : "";
  const share = `${percent(proxies?.accept ?? 0)}${sampling}`;
  const estimate = !measured
    ? "Support among the respondents is not measured: they have not seen the statement, and model proxies chose it for them."
    : accuracy
      ? `Estimated support among the respondents: ${share}. ${accuracyInWords(accuracy)}`
      : `Nobody has voted on the statement as a whole. An estimated ${share} would agree with a typical sentence of it, leaving passes aside. ${trialInWords(trial)}`;
  return [
    ...(own ? [`Of the people who answered for themselves, ${among(own)} accept it.`] : []),
    ...(proxies ? [estimate] : []),
    ...missingInWords({ failed, silent }),
    ...(simulated
      ? [`Of the simulated seats, ${among(simulated)} accept it. That is no evidence of what real people think.`]
      : []),
  ];
}

export function sidesInWords({ sides, opinions }: Pick<Mediation, "sides" | "opinions">): string[] {
  if (!sides) return [];
  const unclear = opinions - sides.yes.length - sides.no.length;
  const counts = `${sides.yes.length} as yes and ${sides.no.length} as no${unclear > 0 ? `, and cannot tell for ${unclear}` : ""}`;
  return [`On the question itself, a model reads ${counts}. That is its reading of the opinions, not a vote.`];
}

export function reachInWords({ sources, partial }: Pick<Statement, "sources" | "partial">, opinions: number): string {
  return `It draws on ${partial ? "at least " : ""}${sources.length.toLocaleString("en")} of the ${count(opinions, "opinion")}.`;
}

/** What some people did that lists them as dissent, and the mark for a finding that is a model's. */
export function dissentInWords({ basis, sentence }: Pick<Dissent, "basis" | "sentence">): {
  did: string;
  mark?: string;
} {
  return {
    contradiction: {
      did: `wrote something that goes against sentence ${(sentence ?? 0) + 1}`,
      mark: "Model's reading",
    },
    rejection: { did: "opposed the idea behind the question", mark: "Model's reading" },
    rating: { did: "may not accept the statement", mark: "Estimate" },
    division: { did: "wrote a statement on which the groups voted differently" },
    objection: { did: "objected when asked" },
  }[basis];
}

/** What a slate is, then what to bear in mind. */
export function slateInWords(slate: Spelled<Representation>): string[] {
  const { statements, candidates, utilities, participants, guarantee, source, failed, accuracy, trial } = slate;
  if (statements.length === 0) {
    return [
      candidates.length === 0 ? "Nothing was found that could stand as a statement." : "Too few ratings came in.",
    ];
  }
  const share = people(Math.ceil(utilities.length / statements.length));
  const promise = guarantee?.holds
    ? `No ${share} all rate one of the ${count(candidates.length, "candidate")} above a level that none of their own statements reaches: the slate has balanced justified representation, and that was checked.`
    : "The slate failed its check for balanced justified representation.";
  const trust = trial ? trialInWords(trial) : accuracyInWords(accuracy);
  return [
    `Each statement stands for an equal share of ${utilities.length < participants ? `${utilities.length} of the ` : "the "}${people(participants)}. ${promise}`,
    ...(source === "model"
      ? [`The ratings, and so who is matched to what, are estimates: people have not seen the slate. ${trust}`]
      : []),
    ...(source === "script" ? ["Scripts gave the ratings. They are no evidence of what real people think."] : []),
    ...(failed > 0 ? [`${count(failed, "voter")} gave no ratings that could be counted, and had no share.`] : []),
  ];
}

export const ABANDONED_STEP = "It was abandoned, because someone who had a part in it was erased.";
