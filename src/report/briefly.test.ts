import { expect, it } from "vitest";
import { sit } from "../../test/table.ts";
import { debate } from "../procedures/debate/debate.ts";
import { draw } from "../procedures/draw.ts";
import { mediate } from "../procedures/mediate/mediate.ts";
import { slate } from "../procedures/slate/slate.ts";
import { vote } from "../procedures/vote/vote.ts";
import { part } from "../rooms/shapes/basics.ts";
import { briefly } from "./briefly.ts";

const OPINIONS = [
  "The buses should run later at night. Fares are too high.",
  "The buses should run later at night. Parking should be free.",
  "Fares are too high. The buses should run later at night.",
  "Parking should be free. Fares are too high.",
];
const respondents = OPINIONS.map((opinion, at) => ({ id: `writer-${at}`, kind: "respondent", opinion }));
const agents = [{ id: "ann" }, { id: "ben" }];
const chairs = ["mediator", "observer"].map((id) => ({ id, role: id }));
const options = ["Buses", "Bikes"];

it.each([
  [
    "mediate",
    mediate,
    respondents,
    { rounds: 1, debate: 0 },
    /Support among the respondents is not measured|No common ground/,
  ],
  ["slate", slate, respondents, { statements: 2 }, /Estimated rating/],
  ["a vote by proxies", vote, respondents, { options }, /Estimated result.*model proxies cast 4 ballots/],
  ["a vote by agents", vote, agents, { options }, /Result, counting agents.*no evidence/],
  ["debate", debate, agents, { rounds: 1 }, /After 1 round.*no evidence/],
])("sums up %s, says what is not people's own, and names nobody", async (_, procedure, seats, settings, mark) => {
  const { outcome, record } = await sit(procedure, { seats: [...seats, ...chairs], settings });
  const parts = briefly({ step: "one", procedure: procedure.name, version: 1, outcome: record.spell(outcome) });
  const said = JSON.stringify(part.array().min(1).max(6).parse(parts));
  expect(said).toMatch(mark);
  expect(said).not.toMatch(/writer-\d|\bann\b|\bben\b/);
});

it("names the members of a panel that was drawn", async () => {
  const { outcome } = await sit(draw, { seats: agents, settings: { size: 2 } });
  const [panel] = briefly({ step: "draw", procedure: "draw", version: 1, outcome }, (seat) => seat.toUpperCase());
  expect(panel.text.split("\n").sort()).toEqual(["ANN", "BEN"]);
});
