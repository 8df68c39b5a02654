import { expect, it } from "vitest";
import { floor, people } from "../../../test/floor.ts";
import { vote } from "./vote.ts";

const settings = { options: ["Buses", "Bikes"], rule: "plurality", latecomers: true } as const;

it("a ballot for latecomers stays open when all have voted, counts those who join, and is secret", async () => {
  const seats = [...people("ann"), { id: "facilitator", role: "facilitator", kind: "person" as const }, "bot"];
  const room = await floor(vote, { seats, settings, answer: () => "Buses" });
  await room.answer("ann", "open-ballot", "Buses", { kind: "ballot" });
  for (const id of ["bob", "cy", "di"]) {
    await room.join(id);
    await room.answer(id, "open-ballot", "Bikes", { kind: "ballot" });
  }
  await room.until(() => room.record.all("answered").length === 5);
  await room.close("open-ballot");
  const { outcome, record } = await room.done;
  expect(outcome).toMatchObject({ winners: ["Bikes"], cast: { people: 4, proxies: 0, simulated: 1 } });
  expect(record.all("answered").every(({ secret }) => secret)).toBe(true);
});

it("a vote cannot begin with nobody, unless latecomers may vote", () => {
  const causes = (more) => vote.misfits(vote.settings.parse({ ...settings, ...more }), []).map(({ cause }) => cause);
  expect(causes({})).toEqual([]);
  expect(causes({ latecomers: false })).toEqual(["A vote needs at least one voter."]);
  expect(causes({ delegate: true })).toEqual(["A vote needs at least one voter."]);
});
