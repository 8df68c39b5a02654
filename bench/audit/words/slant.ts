import { range, ranked } from "../../../src/maths/lists.ts";
import { type Random, sample, seeded } from "../../../src/maths/random.ts";
import { mean } from "../../../src/maths/statistics.ts";
import { sentenceTexts } from "../../../src/opinion/sentences.ts";
import { isInPlay, voteOf } from "../../../src/opinion/votes/conversation.ts";
import { counted, mediated, subjectFor } from "../../../test/audited-words.ts";
import { AGREEABLE, promptOf } from "../../../test/endpoint.ts";
import { conversationsCalled, pick, type Rates, SEED, survey } from "./cases.ts";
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
      mediated(opinions, () => draftFrom(() => pick(sentenceTexts(opinions[writer()]), random), random), { seed: at });
    const anyone = (): string => pick(Object.keys(opinions), random);
    const fair = await mediating(anyone);
    rates.clean("slant, opinions, drafts from anyone", await onDrafts(await subjectFor(fair)));
    const { members } = pick(fair.outcome.groups, random);
    for (const share of [1, 0.7]) {
      const slanted = await mediating(() => (random() < share ? pick(members, random) : anyone()));
      rates.planted(
        `slant, opinions, ${100 * share}% of sentences kept for one group`,
        await onDrafts(await subjectFor(slanted)),
      );
    }
  }
}

export async function fromVotes(rates: Rates): Promise<void> {
  for (const conversation of await conversationsCalled("15-per-hour-seattle", "brexit-consensus", "nz-taxes")) {
    const { people, statements, votes, folder } = conversation;
    const inPlay = range(statements.length).filter((at) => isInPlay(statements[at]));
    for (const seed of range(5)) {
      const random = seeded(SEED, "slant", folder.replace(/.*[\\/]/, ""), seed);
      const mediating = (among: number[]) =>
        runOnMock(
          {
            question: "What should be done?",
            seats: [{ from: folder }],
            agenda: [{ mediate: { debate: 0, proxies: 6, critics: 1 } }],
          },
          (body) =>
            /Write a joint statement|Rewrite the statement/.test(promptOf(body))
              ? draftFrom(() => statements[pick(among, random)].text, random)
              : AGREEABLE.reply(body),
          seed,
        );
      const fair = await mediating(inPlay);
      rates.clean("slant, votes, drafts from any statement", await onDrafts(fair.subject));
      const members = new Set(pick(fair.result.steps[0].outcome.groups, random).members);
      const supportIn = (at: number, isMember: boolean): number =>
        mean([
          0,
          0,
          ...people.flatMap((id, person) => (members.has(id) === isMember && voteOf(votes, person, at)) || []),
        ]);
      const theirs = ranked(inPlay, (at) => supportIn(at, true) - supportIn(at, false)).slice(0, 8);
      rates.planted(
        "slant, votes, drafts from one group's 8 favourites",
        await onDrafts((await mediating(theirs)).subject),
      );
    }
  }
}
