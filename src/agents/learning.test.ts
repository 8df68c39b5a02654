import { expect, it } from "vitest";
import { fakeModel, promptOf, sit } from "../../test/table.ts";
import { fields, ranking, rating, text } from "../core/forms.ts";
import { modelAgent } from "./agent.ts";

const [BOATS, MORE_BOATS] = ["Hire out rowing boats on the lake.", "Hire out more rowing boats on the lake."];
const [CAFE, TREES] = ["Open a cafe.", "Plant oak trees."];

/** Ann's proxy guesses, after Ann and Bob have rated two statements and Ann has posted in a collection. */
async function guessAfter(ratings, model) {
  const { outcome } = await sit(
    async (table) => {
      const [ann] = table.members;
      const proxy = table.seat("proxy", { name: "Proxy", role: "proxy", speaksFor: ann.id });
      table.tell("opinion-ann", TREES, [proxy]);
      await table.collect("talk", { case: { form: text("Put the other side's case."), heardBy: "all" } });
      if (ratings) await table.askAll("rate", table.members, rating([BOATS, CAFE]), { heardBy: "all" });
      const options = [MORE_BOATS, CAFE, TREES];
      return (
        await table.ask("guess", proxy, fields({ rated: rating(options), ranked: ranking(options, { ties: true }) }))
      ).value;
    },
    {
      seats: ["ann", "bob"].map((id) => ({ id, kind: "person" })),
      answer(ask, view, tools) {
        if (ask.key === "guess") return modelAgent.answer(ask, view, tools);
        return ask.key === "talk" ? "Fell the trees." : view.seat.id === "ann" ? ratings : { [BOATS]: 2, [CAFE]: 2 };
      },
      model,
    },
  );
  return outcome;
}

it("a small model's proxy takes its person's rating of a text, and moves its guess of a like one", async () => {
  const small = () => fakeModel({ info: { small: true } });
  const untaught = await guessAfter(null, small());
  const against = await guessAfter({ [BOATS]: 0, [CAFE]: 3 }, small());
  const keen = await guessAfter({ [BOATS]: 4, [CAFE]: 1 }, small());
  expect([against.rated[CAFE], keen.rated[CAFE]]).toEqual([3, 1]);
  expect(against.rated[MORE_BOATS]).toBeLessThan(untaught.rated[MORE_BOATS] - 1);
  expect(keen.rated[MORE_BOATS]).toBeGreaterThan(untaught.rated[MORE_BOATS] + 1);
  expect([against.ranked.at(-1), keen.ranked.at(-1)]).toEqual([[MORE_BOATS], [CAFE]]);
});

it("a capable model's proxy reads its person's opinion and answers, and nothing else that they said or heard", async () => {
  const model = fakeModel();
  await guessAfter({ [BOATS]: 0, [CAFE]: 4 }, model);
  const prompt = promptOf(model.requests[0]);
  expect(prompt).toContain(`The person wrote:\n"${TREES}"`);
  expect(prompt).toContain(`They answered: "${BOATS}": Strongly disagree; "${CAFE}": Strongly agree`);
  expect(prompt).not.toMatch(/Fell the trees|": Neither/);
});
