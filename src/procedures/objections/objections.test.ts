import { expect, it } from "vitest";
import { runOf } from "../../../test/asking.ts";
import { inventedOpinions, QUESTION } from "../../../test/opinions.ts";
import { resultOf } from "../../report/result.ts";
import { summaryOf } from "../../report/summary.ts";
import { debate } from "../debate/debate.ts";
import { objections } from "./objections.ts";

const draft = "Close the street.";
const WRITERS = inventedOpinions(8, 0).map(({ id, text }) => ({ id, opinion: text }));
const summaryAfter = async (meeting, ...steps) => summaryOf(resultOf((await runOf(meeting, ...steps)).record), ".");

it("delegates answer under their groups' names", async () => {
  const steps = [
    [debate, { rounds: 1 }],
    [objections, { draft, delegates: true }],
  ];
  const summary = await summaryAfter({ question: QUESTION, seats: WRITERS }, ...steps);
  expect(summary).toMatch(/Group A.*\(simulated\): /);
  expect(summary).not.toContain("delegate-1");
});

it("silence does not pass for having no objection", async () => {
  const answer = (_, { seat }) => (seat.id === "Ann" ? Promise.reject(new Error("No reply.")) : undefined);
  const seats = [{ id: "Ann" }, { id: "Bob" }];
  expect(await summaryAfter({ seats, answer }, [objections, { draft }])).toContain("1 seat gave no answer");
  expect(await summaryAfter({ seats }, [objections, { draft, delegates: true }])).toContain("Nobody was asked");
});

it("written responses alone are refused, since their writers are not there to ask", () => {
  const misfitsOf = (kind, delegates) => objections.misfits({ draft, delegates }, [{ id: "r1", kind }]);
  expect(misfitsOf("respondent", false)).toMatchObject([{ cause: expect.stringContaining("delegates: true") }]);
  expect([misfitsOf("respondent", true), misfitsOf("model", false)]).toEqual([[], []]);
});
