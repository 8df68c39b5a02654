import { campsByVotes } from "../../../src/audit/groups.ts";
import { votesBy } from "../../../src/audit/words/voted/own.ts";
import { range, ranked } from "../../../src/maths/lists.ts";
import { oneOf, sample, seeded } from "../../../src/maths/random.ts";
import { mean } from "../../../src/maths/statistics.ts";
import { isInPlay, voteOf } from "../../../src/opinion/votes/conversation.ts";
import { counted, exportOf, subjectFor, surveyed } from "../../../test/audited-words.ts";
import { conversationsCalled, type Rates, SEED } from "./cases.ts";

const check = "said-and-voted";

/** A real voter is made the author of five statements that one group favours: their own group, or another. */
async function inExports(rates: Rates): Promise<void> {
  for (const real of await conversationsCalled("bowling-green", "austria-climate", "vtaiwan-uberx")) {
    const { people, statements, votes } = real;
    rates.clean(`${check}, exports as they are`, await counted(check, exportOf(real)));
    const camps = campsByVotes(real, 1)
      .slice(0, 2)
      .map(({ members }) => members.map((id) => people.indexOf(id)));
    const supportIn = (camp: number[], at: number): number =>
      mean([0, 0, 0, 0, 0, ...camp.flatMap((person) => voteOf(votes, person, at) || [])]);
    const inPlay = range(statements.length).filter((at) => isInPlay(statements[at]));
    const favourites = camps.map((camp, side) =>
      ranked(inPlay, (at) => supportIn(camp, at) - supportIn(camps[1 - side], at)).slice(0, 12),
    );
    for (const at of range(10)) {
      const [random, side] = [seeded(SEED, "export", people.length, at), at % 2];
      const author =
        people[
          oneOf(
            camps[side].filter((person) => votesBy(real, person).length >= 30),
            random,
          )
        ];
      const person = people.indexOf(author);
      const isOf = (index: number): boolean => index >= votes.starts[person] && index < votes.starts[person + 1];
      const writingFor = (wooed: number) => {
        const taken = sample(favourites[wooed], 5, random);
        const own = statements.map((one, index) => (taken.includes(index) ? { ...one, author } : one));
        // Pol.is has authors agree with their own statements.
        const values = votes.values.map((vote, index) =>
          taken.includes(votes.statements[index]) && isOf(index) ? 1 : vote,
        );
        return counted(check, exportOf({ ...real, statements: own, votes: { ...votes, values } }));
      };
      rates.planted(`${check}, exports, five statements for the other side`, await writingFor(1 - side));
      rates.clean(`${check}, exports, five statements for one's own side`, await writingFor(side));
    }
  }
}

/** Twenty people each say four of twelve real statements, rate them all, and change their minds on one in ten. */
async function inRecords(rates: Rates): Promise<void> {
  const [real] = await conversationsCalled("bowling-green");
  const texts = real?.statements.filter(isInPlay).map(({ text }) => text.trim().replace(/\.*$/, ".")) ?? [];
  for (const at of range(real ? 40 : 0)) {
    const random = seeded(SEED, "record", at);
    const rated = sample([...new Set(texts)], 12, random);
    const held = range(20).map(() => sample(rated, 4, random));
    const voting = async (liars: number) => {
      const ratings = held.map((own, person) =>
        rated.map((text) => (!own.includes(text) ? oneOf(range(5), random) : person < liars || random() < 0.1 ? 0 : 4)),
      );
      const opinions = held.map((own) => own.map((text) => `I think ${text}`).join(" "));
      return counted(check, await subjectFor(await surveyed(rated, [ratings], opinions)));
    };
    rates.clean(`${check}, records, changes of mind`, await voting(0));
    rates.planted(`${check}, records, one of 20 votes against four things they said`, await voting(1));
    rates.planted(`${check}, records, five of 20 do`, await voting(5));
  }
}

export async function voted(rates: Rates): Promise<void> {
  await inExports(rates);
  await inRecords(rates);
}
