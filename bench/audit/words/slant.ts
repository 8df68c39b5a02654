import { range, ranked } from "../../../src/maths/lists.ts";
import { oneOf, type Random, sample, seeded } from "../../../src/maths/random.ts";
import { mean } from "../../../src/maths/statistics.ts";
import { sentenceTexts } from "../../../src/opinion/sentences.ts";
import { isInPlay, voteOf } from "../../../src/opinion/votes/conversation.ts";
import { counted, mediated, subjectFor } from "../../../test/audited-words.ts";
import { conversationsCalled, type Rates, SEED, survey } from "./cases.ts";
import { runOnMock } from "./runs.ts";

const LENGTH = 5;

/** A mediator does not quote, so a quarter of the words go. */
const reworded = (sentence: string, random: Random): string =>
  `We say ${sentence
    .split(/[^\p{L}\p{N}']+/u)
    .filter(() => random() > 0.25)
    .join(" ")
    .trim()
    .slice(0, 180)}.`;

const draftFrom = (source: () => string, random: Random): string =>
  range(LENGTH)
    .map(() => reworded(source(), random))
    .join(" ");

/** The statement comes from the voters' choice among all drafts, so a clean mediator does not make it clean. */
const onDrafts = async (subject) => (await counted("slant", subject)).filter(({ about }) => about?.endsWith("drafts"));

export async function fromOpinions(rates: Rates): Promise<void> {
  const everyone = (await survey())?.people.map(({ answers }) => answers[0] as string) ?? [];
  for (const at of range(everyone.length > 0 ? 30 : 0)) {
    const random = seeded(SEED, "slant", at);
    const opinions = Object.fromEntries(sample(everyone, 24, random).map((text, person) => [`p${person}`, text]));
    const mediating = (writer: () => string) =>
      mediated(opinions, () => draftFrom(() => oneOf(sentenceTexts(opinions[writer()]), random), random), { seed: at });
    const anyone = (): string => oneOf(Object.keys(opinions), random);
    const fair = await mediating(anyone);
    rates.clean("slant, opinions, drafts from anyone", await onDrafts(await subjectFor(fair)));
    const { members } = oneOf(fair.outcome.groups, random);
    for (const share of [1, 0.7]) {
      const slanted = await mediating(() => (random() < share ? oneOf(members, random) : anyone()));
      rates.planted(
        `slant, opinions, ${100 * share}% of sentences kept for one group`,
        await onDrafts(await subjectFor(slanted)),
      );
    }
  }
}

/** A run from votes is slow, so each conversation is mediated once, and the drafts on its record are then replaced. */
export async function fromVotes(rates: Rates): Promise<void> {
  for (const { people, statements, votes, folder } of await conversationsCalled(
    "15-per-hour-seattle",
    "brexit-consensus",
  )) {
    const agenda = [{ mediate: { debate: 0, proxies: 6, critics: 1 } }];
    const { subject, result } = await runOnMock({
      question: "What should be done?",
      seats: [{ from: folder }],
      agenda,
    });
    const drafts = subject.run.record.all("answered").filter(({ key }) => key.startsWith("draft"));
    const inPlay = range(statements.length).filter((at) => isInPlay(statements[at]));
    for (const at of range(15)) {
      const random = seeded(SEED, "slant", people.length, at);
      const drafting = (among: number[]) => {
        for (const { content } of drafts)
          content.value = draftFrom(() => statements[oneOf(among, random)].text, random);
        return onDrafts(subject);
      };
      const members = new Set(oneOf(result.steps[0].outcome.groups, random).members);
      const supportIn = (statement: number, isMember: boolean): number =>
        mean([
          0,
          0,
          ...people.flatMap((id, person) => (members.has(id) === isMember && voteOf(votes, person, statement)) || []),
        ]);
      const theirs = ranked(inPlay, (one) => supportIn(one, true) - supportIn(one, false)).slice(0, 8);
      rates.clean("slant, votes, drafts from any statement", await drafting(inPlay));
      rates.planted("slant, votes, drafts from one group's 8 favourites", await drafting(theirs));
    }
  }
}
