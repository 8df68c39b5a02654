import { expect, it } from "vitest";
import { counted, subjectFor, surveyed, twoSides } from "../../../../test/audited-words.ts";
import { publicData } from "../../../../test/public-data.ts";
import { STATEMENTS } from "../../../../test/street.ts";
import { range } from "../../../maths/lists.ts";
import { readSubject } from "../../read.ts";
import { trialsByWording } from "./copies.ts";

const RATED = STATEMENTS.slice(0, 8);
const holds = (person, at) => at % 2 === person % 2;

/** Ten people say what they hold, and rate everything. `turns` says which of their votes go the other way. */
async function town(turns) {
  const opinions = range(10).map((person) => RATED.filter((_, at) => holds(person, at)).join(" "));
  const ratings = range(10).map((person) => RATED.map((_, at) => (holds(person, at) === turns(person, at) ? 0 : 4)));
  return subjectFor(await surveyed(RATED, [ratings], opinions));
}

it("names someone who votes against all that they said, and nobody else", async () => {
  const [verdict] = await counted(
    "said-and-voted",
    await town((person, at) => person === 3 || (person === 4 && at === 0)),
  );
  expect(verdict).toMatchObject({ flagged: true, figures: { standouts: [{ seat: "p3", votes: 4, atOdds: 4 }] } });
  expect(JSON.stringify(verdict)).not.toContain("p4");
});

it("one change of mind is no fault, and many are", async () => {
  expect(await counted("said-and-voted", await town((person, at) => person + at === 0))).toMatchObject([
    { flagged: false },
  ]);
  expect(await counted("said-and-voted", await town(() => true))).toMatchObject([{ flagged: true }]);
});

it("votes with no words behind them are not checked", async () => {
  const subject = await subjectFor(await surveyed(RATED, [range(10).map(() => RATED.map(() => 4))]));
  expect(await counted("said-and-voted", subject)).toMatchObject([{ flagged: null }]);
});

it.each([
  ["I strongly support closing the high street to cars.", "Close the high street to cars", [false]],
  ["I think we should not close the high street to cars.", "Close the high street to cars", [true]],
  ["I oppose the ban on dogs in parks.", "Ban dogs in parks", [true]],
  ["No, it would ruin us.", "Should the street close?", [true]],
  ["Closing the high street to cars would be a disaster.", "Close the high street to cars", []],
  ["Parking fees should be 2 pounds.", "Parking fees should be 5 pounds.", []],
  ["We need more parking spaces.", "We need fewer parking spaces.", []],
  ["Should we close the high street?", "Close the high street", []],
  ["Buses should run later.", "Buses should run later. Fares should double.", []],
])("after “%s”, a vote for “%s” is at odds: %j", (said, label, odds) => {
  const trials = trialsByWording({ seat: "ann", said: [said], scores: [{ label, score: 4 }] });
  expect(trials.map(({ isAtOdds }) => isAtOdds)).toEqual(odds);
});

it("in an export, finds someone who writes for one side and votes with the other", async () => {
  const writing = (author) => twoSides((at) => (at % 2 === 0 && at < 10 ? { author } : {}));
  expect(await counted("said-and-voted", writing("40"))).toMatchObject([{ flagged: false }]);
  const [verdict] = await counted("said-and-voted", writing("41"));
  expect(verdict.flagged).toBe(true);
  expect(verdict.evidence).toContain("5 came from someone who votes like its opponents");
  expect(verdict.figures.standouts).toMatchObject([{ seat: "41" }]);
});

const bowlingGreen = publicData("polis", "bowling-green");
it.skipIf(!bowlingGreen)(
  "a prolific writer who agrees with little is not taken to vote with the other side",
  async () => {
    const [{ flagged, figures }] = await counted("said-and-voted", await readSubject(bowlingGreen));
    expect(figures.kinds.find(({ kind }) => kind === "company").votes).toBeGreaterThan(50);
    expect(flagged).toBe(false);
  },
);
