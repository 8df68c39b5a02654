import { expect, it } from "vitest";
import { floor, people } from "../../test/floor.ts";
import { BINS, ballotBy, MEDIATOR, TREES } from "../../test/ground.ts";
import { actOf } from "../core/acts.ts";
import { listen } from "./listen/listen.ts";
import { mediate } from "./mediate/mediate.ts";
import { vote } from "./vote/vote.ts";

/** A room of two people and an agent whose chair the facilitator takes before anything is asked. */
async function withChairTaken(procedure, settings, answer = () => undefined) {
  const seats = [...people("ann", "bob"), { id: "bot", kind: "model" }, MEDIATOR];
  const room = await floor(
    async (table) => {
      await table.ask("wait", table.members[0], { kind: "text", prompt: "Wait.", maxLength: 9 });
      return table.run("inner", procedure, settings);
    },
    { seats, answer },
  );
  await room.open("wait");
  await room.submit(actOf("reseated", { seat: "bot", taken: true }, { key: "chair" }));
  await room.close("wait");
  return room;
}

it("what the facilitator posts and votes in an agent's seat is the agent's in Listen", async () => {
  const room = await withChairTaken(listen, {});
  const { item: about } = await room.answer("bot", "statements", TREES, { kind: "statement" });
  await room.answer("bot", "statements", "agree", { kind: "vote", about });
  await room.answer("ann", "statements", "disagree", { kind: "vote", about });
  expect(await room.entries("ann", "statements")).toMatchObject([{ source: "model", speaker: { id: "bot" } }]);
  await room.close("statements");
  expect((await room.done).outcome).toMatchObject({
    participants: 1,
    tallies: { 0: { agree: 0, disagree: 1 } },
    entries: { 0: { source: "model" } },
    agents: { voters: 1, votes: 1 },
  });
});

it("and in a vote", async () => {
  const room = await withChairTaken(vote, { options: ["Trees", "Bins"] });
  const { key } = await room.until(() => [...room.record.openAsks.values()][0]);
  const ids = (await room.sight("ann", key)).ask.form.options.map(({ id }) => id);
  for (const seat of ["ann", "bob", "bot"]) await room.answer(seat, key, ids);
  expect((await room.done).outcome.cast).toEqual({ people: 2, proxies: 0, simulated: 1 });
});

it("and in a mediation", async () => {
  const room = await withChairTaken(mediate, { rounds: 1, drafts: 1 }, () => `${TREES} ${BINS}`);
  for (const seat of ["ann", "bob", "bot"]) await room.answer(seat, "opinion", `${TREES} ${BINS}`);
  const { form } = (await room.sight("ann", "ballot")).ask;
  for (const seat of ["ann", "bob", "bot"])
    await room.answer(
      seat,
      "ballot",
      ballotBy(form, () => 4),
    );
  expect((await room.done).outcome.support).toMatchObject({ people: { answers: 2 }, simulated: { answers: 1 } });
});
