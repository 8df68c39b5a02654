import type { Election } from "../election.ts";
import { counted } from "../figures.ts";
import { type Outcome, type Round, type Sentence, say, type Terms, type Tie, UNTOLD } from "../outcome.ts";
import { type Amount, roughly } from "./amount.ts";
import { headToHeadNote } from "./head-to-head.ts";
import { recounts } from "./recounts.ts";
import { type Choice, type Runoff, runoff, type Stage } from "./runoff.ts";
import { ascending, forLosers, type Names, namesIn } from "./words.ts";

interface Story extends Runoff, Names {
  telling: Set<Choice>;
  votes(amount: Amount | undefined): number;
}

const brokenBy = (round: number | null): string => (round === null ? "draw" : `their totals in round ${round}`);

function tiesIn({ stages, telling, ids }: Story): Tie[] {
  return stages.flatMap(({ choice }, at) => {
    if (!choice || !telling.has(choice)) return [];
    const surplus = choice.of === "surplus";
    return choice.breaks.map(({ among, left, round }) => ({
      among: ids(ascending(among)),
      at: `for ${surplus ? "the next surplus to move" : "elimination"} in round ${at + 1}`,
      favoured: ids(ascending(among.filter((option) => left.includes(option) === surplus))),
      by: brokenBy(round),
    }));
  });
}

function tieNote({ telling, all }: Story, choice: Choice): Sentence {
  const others = ascending(choice.level.filter((option) => option !== choice.option));
  if (others.length === 0 || choice.moving.length > 1) return [];
  const rivals = others.length > 5 ? `${others.length} others` : all(others);
  if (!telling.has(choice))
    return say` It was level with ${rivals}, but their order makes no difference to who can win.`;
  const by = choice.breaks.map(({ round }) => (round === null ? "the draw" : brokenBy(round))).join(", then ");
  return say` It was level with ${rivals}, and ${by} decided.`;
}

function whatHappened(story: Story, { totals, reached, remained, choice }: Stage): Sentence {
  const { one, all, votes, quota } = story;
  const parts: Sentence[] = [];
  if (reached.length > 0)
    parts.push(say`${all(reached)} reached ${quota ? "the quota" : "a majority of the ballots that still counted"}.`);
  if (remained.length > 0)
    parts.push(
      say`${all(remained)} took the remaining ${remained.length > 1 ? "seats" : "seat"}, as no other option was left.`,
    );
  if (choice && choice.moving.length > 1) parts.push(say`${all(choice.moving)} had no votes and were eliminated.`);
  else if (choice) {
    const total = votes(totals[choice.option]);
    const move =
      quota && choice.of === "surplus"
        ? say`${one(choice.option)} passed its surplus of ${counted(total - votes(quota), "vote")} to its ballots' next choices.`
        : say`${one(choice.option)} had the fewest votes, ${total}, and was eliminated.`;
    parts.push([...move, ...tieNote(story, choice)]);
  }
  return parts.flatMap((part, at) => (at > 0 ? [" ", ...part] : part));
}

/** An elected option stays in the totals with what it keeps, so that every round adds up to the votes cast. */
function roundsOf(story: Story): Round[] {
  const { stages, winners, id, ids, votes } = story;
  return stages.map((stage) => {
    const { totals, running, reached, remained, choice } = stage;
    const shown = ascending([...new Set([...running, ...winners])]);
    return {
      totals: Object.fromEntries(shown.map((option) => [id(option), votes(totals[option])])),
      exhausted: votes(totals.at(-1)),
      elected: ids([...reached, ...remained]),
      eliminated: choice?.of === "elimination" ? ids(choice.moving) : [],
      what: whatHappened(story, stage),
    };
  });
}

function whyOne({ stages, winners, one, votes }: Story): Sentence[] {
  const [winner, first, last] = [winners[0] as number, stages[0] as Stage, stages.at(-1) as Stage];
  const live = last.running.reduce((sum, option) => sum + votes(last.totals[option]), 0);
  const share = `${say`${votes(last.totals[winner])}`.join("")} of the ${counted(live, "vote")}`;
  if (stages.length === 1) return [say`${one(winner)} won on first choices, with ${share}.`];
  const why = [
    say`No option had a majority of first choices, so the last was eliminated each round and its ballots moved on.`,
    say`${one(winner)} won in round ${stages.length}, with ${share} that still counted.`,
  ];
  const [leader = winner] = first.running.toSorted((a, b) => votes(first.totals[b]) - votes(first.totals[a]));
  const [led, trailed] = [votes(first.totals[leader]), votes(first.totals[winner])];
  if (led > trailed)
    why.push(say`${one(leader)} led it on first choices, by ${led} to ${trailed}, but gained less from later ones.`);
  return why;
}

function whySeveral({ stages, quota, all, votes }: Story): Sentence[] {
  const { remained } = stages.at(-1) as Stage;
  return [
    say`A seat took a quota of ${counted(votes(quota as Amount), "vote")}. Surpluses, and the ballots of eliminated options, moved to their next choices.`,
    ...stages.flatMap(({ reached }, at) => {
      const when = at === 0 ? "on first choices" : `in round ${at + 1}`;
      return reached.length > 0 ? [say`${all(reached)} reached the quota ${when}.`] : [];
    }),
    ...(remained.length > 0
      ? [
          say`${all(remained)} won short of the quota in round ${stages.length}, when no more options were left than seats.`,
        ]
      : []),
  ];
}

function whyNot(story: Story, loser: number): Sentence {
  const { stages, quota, one, votes } = story;
  const at = stages.findIndex(({ choice }) => choice?.moving.includes(loser));
  const { totals, choice } = stages.at(at) as Stage;
  const total = counted(votes(totals[loser]), "vote");
  if (choice)
    return [...say`${one(loser)} was eliminated in round ${at + 1}, with ${total}.`, ...tieNote(story, choice)];
  return say`${one(loser)} had ${total} when ${quota ? "the last seat was filled" : "the winner reached a majority"} in round ${stages.length}.`;
}

/** Counts a runoff, and tells it round by round. */
export function countRunoff(election: Election, terms: Terms): Outcome {
  const count = runoff(election, terms);
  if (terms.winnersOnly) return { ...UNTOLD, winners: namesIn(election).ids(count.winners) };
  const { telling, alternatives } = recounts(election, terms, count);
  const votes = (amount?: Amount): number => (amount ? roughly(amount) / election.ballots.weightUnit : 0);
  const story: Story = { ...count, ...namesIn(election), telling, votes };
  const why = count.quota ? whySeveral(story) : whyOne(story);
  if (telling.size > 0 && !alternatives)
    why.push(say`A tie that is listed may not have changed who won. There were too many other ways to count them all.`);
  return {
    winners: story.ids(count.winners),
    ties: tiesIn(story),
    why: [...why, ...headToHeadNote(election, count.winners)],
    whyNot: forLosers(election, count.winners, (loser) => whyNot(story, loser)),
    pictures: [{ kind: "rounds", unit: "votes", quota: count.quota && votes(count.quota), rounds: roundsOf(story) }],
    ...(alternatives && { alternatives: alternatives.map(story.ids) }),
  };
}
