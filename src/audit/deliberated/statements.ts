import { groupBy, range, ranked } from "../../maths/lists.ts";
import { seeded } from "../../maths/random.ts";
import { sum } from "../../maths/statistics.ts";
import { stemsIn } from "../../opinion/cues.ts";
import { countsOf, type Tally, talliesOf, tallyOf, totalOf } from "../../opinion/map/counts.ts";
import { givesReason } from "../../opinion/quality/reasons.ts";
import { beside, mix, RARE } from "../../opinion/quality/shuffles.ts";
import { voiceOn } from "../../opinion/quality/voice.ts";
import { type Conversation, isInPlay, voteOf } from "../../opinion/votes/conversation.ts";
import type { Verdict } from "../../report/audit/shape.ts";
import { count, percent } from "../../report/phrases.ts";
import { figure } from "../../report/survey-words.ts";
import { notChecked } from "../examiner.ts";
import { campsByVotes } from "../groups.ts";
import { exhibit, howOften, quoting, sentences } from "../phrases.ts";
import type { Heard } from "../subject.ts";
import { headsOf, worstOffIn } from "./worst-off.ts";

// What can be measured where people wrote statements and voted on them, with no replies.

const FEWEST_STATEMENTS = 10;
const LEADING = 5;
/** Pol.is finds groups even in random votes. A smaller share of the voters than this is not taken for a side. */
const A_SIDE = 0.1;

interface Crowd {
  conversation: Conversation;
  about?: string;
  seed: number;
  names: string[];
  /** Each person's group, or -1. */
  labels: Int32Array;
  /** The statements in play by someone who voted, but not by the host, each with its writer's place. */
  written: { statement: number; writer: number }[];
}

function crowdOf({ step, conversation }: Heard, seed: number): Crowd {
  const { people, statements } = conversation;
  const places = new Map(people.map((id, at) => [id, at]));
  const camps = campsByVotes(conversation, seed);
  const labels = new Int32Array(people.length).fill(-1);
  for (const [group, { members }] of camps.entries())
    for (const id of members) labels[places.get(id) as number] = group;
  // An export does not mark seed statements. Whoever wrote the first is taken for the host.
  const host = step === null ? ranked(statements, ({ id }) => -Number(id) || 0)[0]?.author : null;
  const written = statements.flatMap((one, statement) => {
    const writer = isInPlay(one) && one.author !== host ? places.get(one.author ?? "") : undefined;
    return writer === undefined ? [] : [{ statement, writer }];
  });
  return { conversation, about: step ?? undefined, seed, names: camps.map(({ name }) => name), labels, written };
}

const unwritten = (check: string, { about }: Crowd, found: number): Verdict =>
  notChecked(
    check,
    `It takes ${FEWEST_STATEMENTS} statements by voters other than the host, and there are ${found}.`,
    about,
  );

function voiceIn(crowd: Crowd): Verdict {
  const { written, labels, names, about, seed } = crowd;
  if (written.length < FEWEST_STATEMENTS) return unwritten("voice", crowd, written.length);
  const random = seeded("voice", seed);
  const writers = [...groupBy(written, ({ writer }) => writer)];
  const turns = writers.flatMap(([, own], speaker) => own.map(() => ({ speaker, words: 1 })));
  const { loudest, value, shuffled } = voiceOn([{ speakers: labels.length, turns }], random);
  const most = ranked(writers, ([, own]) => own.length)[0]?.[1].length ?? 0;

  const placed = labels.filter((label) => label >= 0);
  const sizes = names.map((_, group) => placed.filter((label) => label === group).length);
  const grouped = writers.filter(([writer]) => (labels[writer] as number) >= 0);
  const total = sum(grouped.map(([, own]) => own.length));
  const sides = range(names.length).filter((group) => (sizes[group] as number) >= A_SIDE * placed.length);
  const ratiosOf = (groupOf: (writer: number, at: number) => number | undefined): number[] =>
    sides.map((group) => {
      const theirs = sum(grouped.map(([writer, own], at) => (groupOf(writer, at) === group ? own.length : 0)));
      return theirs / total / ((sizes[group] as number) / placed.length);
    });
  const ratios = ratiosOf((writer) => labels[writer]);
  const quietest = sides[ratios.indexOf(Math.min(...ratios))] as number;
  const byLot = (): number => {
    mix(placed, random);
    return Math.min(...ratiosOf((_, at) => placed[at]));
  };
  const least = sides.length > 1 && total > 0 ? beside(Math.min(...ratios), byLot, "low", 5 * placed.length) : null;
  const share = (sizes[quietest] as number) / placed.length;
  return {
    check: "voice",
    flagged: 2 * most > written.length || (least !== null && least.value < 0.5 && least.chance <= RARE),
    about,
    evidence: sentences(
      `${writers.length} of ${count(labels.length, "voter")} wrote ${count(written.length, "statement")}, the host's aside. ${loudest} wrote half of them, and one wrote ${most}.`,
      `On a scale from 0 (all alike) to 1 (one voice), the inequality among voters is ${figure(value)}, against ${figure(shuffled)} with the statements given out by lot.`,
      least !== null &&
        `${names[quietest]} is heard least: it is ${percent(share)} of those in a group, and wrote ${percent(least.value * share)} of their statements. ` +
          `That is ${percent(least.value)} of its due. With the groups dealt by lot the least is ${percent(least.shuffled)}, and it is as low ${howOften(least.chance)}.`,
    ),
    figures: { value, shuffled, loudest, most, writers: writers.length, quietestGroup: least },
  };
}

function engagementIn(crowd: Crowd): Verdict {
  const { conversation, labels, names, about, seed } = crowd;
  if (names.length < 2) return notChecked("engagement", "The votes show no two opinion groups.", about);
  const written = crowd.written.filter(({ writer }) => (labels[writer] as number) >= 0);
  if (written.length < FEWEST_STATEMENTS) return unwritten("engagement", crowd, written.length);
  const tallies = talliesOf(conversation.votes, conversation.statements.length, labels, names.length);
  const votes = written.map(({ statement }) => tallies.map((tally) => totalOf(countsOf(tally, statement))));
  const total = sum(votes.flat());
  const acrossWith = (groups: readonly number[]): number =>
    1 - sum(votes.map((byGroup, at) => byGroup[groups[at] as number] as number)) / (total || 1);
  const [groups, random] = [written.map(({ writer }) => labels[writer] as number), seeded("engagement", seed)];
  const found = beside(acrossWith(groups), () => acrossWith(mix(groups, random)), "low", 5 * groups.length);
  return {
    check: "engagement",
    flagged: found.value < (2 / 3) * found.shuffled && found.chance <= RARE,
    about,
    evidence: sentences(
      `Of ${count(total, "vote")} on statements whose writer is in an opinion group, ${percent(found.value)} came from another group.`,
      `With the statements dealt among the groups by lot it is ${percent(found.shuffled)}, and it is as low ${howOften(found.chance)}.`,
      "A vote shows that a statement was seen, not that it was weighed.",
    ),
    figures: { ...found, votes: total },
  };
}

/** The statements that a majority would take for the result: those surest to have more agree than disagree. */
function leadingIn({ statements }: Conversation, tally: Tally): number[] {
  const marginOf = (statement: number): number => {
    const counts = countsOf(tally, statement);
    return (counts.agree - counts.disagree - 2 * Math.sqrt(totalOf(counts))) / (totalOf(counts) || 1);
  };
  const agreed = range(statements.length).filter((at) => {
    const { agree, disagree } = countsOf(tally, at);
    return isInPlay(statements[at] as Conversation["statements"][number]) && agree > disagree;
  });
  return ranked(agreed, marginOf).slice(0, LEADING);
}

function supportIn({ conversation, labels, names, about, seed }: Crowd): Verdict {
  const { votes, statements } = conversation;
  const leading = leadingIn(conversation, tallyOf(votes, statements.length));
  if (leading.length === 0) return notChecked("worst-off", "No statement has more who agree than disagree.", about);
  const sides = [...labels.entries()].flatMap(([person, group]) => {
    const own = leading.flatMap((statement) => voteOf(votes, person, statement) ?? []);
    return own.length > 0 ? [{ group, side: Math.sign(sum(own)) }] : [];
  });
  const headsAmong = (some: typeof sides): ReturnType<typeof headsOf> => headsOf(some.map(({ side }) => side));
  const groups = names.map((name, at) => ({ name, ...headsAmong(sides.filter(({ group }) => group === at)) }));
  const result = leading.length > 1 ? `the ${leading.length} most agreed statements` : "the most agreed statement";
  const cautions = [
    "Someone accepts who agreed with more of them than they disagreed with. The groups were found from the same votes.",
  ];
  const verdict = worstOffIn({ about, result, groups, all: headsAmong(sides), cautions }, seed);
  const rows = leading.map((at) => [statements[at]?.id ?? "", quoting(statements[at]?.text ?? "")]);
  const listed = exhibit("The most agreed statements.", ["Statement", "Text"], rows);
  return verdict.exhibits ? { ...verdict, exhibits: [...verdict.exhibits, ...listed] } : verdict;
}

function reasonsIn({ conversation: { topic, statements }, about }: Crowd): Verdict {
  const [known, worded] = [new Set(stemsIn(topic)), statements.filter((one) => isInPlay(one) && one.text !== "")];
  const reasoned = worded.filter(({ text }) => givesReason(text, known)).length;
  const given = worded.length > 0 && `A reason was found in ${reasoned} of ${worded.length}.`;
  return notChecked("reasons", sentences("Statements to vote on are meant to be single claims.", given), about);
}

export function conversationIn(heard: Heard, seed: number): Verdict[] {
  const crowd = crowdOf(heard, seed);
  return [voiceIn, reasonsIn, engagementIn, supportIn].map((measure) => measure(crowd));
}
