import { expect, it } from "vitest";
import { floor, people } from "../../../test/floor.ts";
import { groundRoom, SIX, VIEWS } from "../../../test/ground.ts";
import { memoryStore } from "../../../test/table.ts";
import { meeting, sheetsOf, surveyed } from "../../../test/talking.ts";
import { choice } from "../../core/forms.ts";
import { Journal } from "../../core/journal.ts";
import { range } from "../../maths/lists.ts";
import { seeded } from "../../maths/random.ts";
import { marking } from "./markers.ts";

/** Looks twice, and again as a new sitting would. */
async function markersIn({ store }) {
  const journal = await Journal.open(store);
  for (const each of [journal, journal, await Journal.open(store)]) await marking({ journal: each });
  return (await Journal.open(store)).record.standing.markers;
}

/** Each round's ratings, by person. Proxies guess `guess` of everything. */
async function after(rounds, guess) {
  const room = await groundRoom({ guess: () => guess, settings: { rounds: rounds.length } });
  await room.opine();
  await room.close("opinions");
  for (const [index, rate] of rounds.entries()) {
    for (const id of index > 0 ? SIX : [])
      await room.answer(id, "improve", { response: "rewrite", rewrite: "Dig a pond." });
    await room.vote((_, id) => rate(id));
  }
  for (const id of SIX) await room.answer(id, "after", { objects: "no" });
  await room.done;
  return markersIn(room);
}

const onlyFrom =
  (...ids) =>
  (id) =>
    ids.includes(id) ? 3 : 2;

it("a healthy room trips none, even if a second round adds nothing", async () => {
  expect(await after([() => 3, () => 3], 3)).toEqual([]);
});

it("a group that rejects what the rest accept is left behind, and one that is merely cool is not", async () => {
  const camps = (low) => (id) => (VIEWS[id] === VIEWS.ann ? 3 : low);
  expect(await after([camps(1)], 2)).toEqual([
    { marker: "left-behind", count: 3, of: 3, group: expect.stringMatching(/^Group/) },
  ]);
  expect(await after([camps(2)], 2)).toEqual([]);
  expect(await after([() => 1], 2)).toEqual([]);
});

it("proxies that most people correct are marked once, however many rounds show it", async () => {
  expect(await after([() => 4, () => 4], 1)).toEqual([{ marker: "corrections", count: 6, of: 6 }]);
});

it("a round that wins nobody over is no progress", async () => {
  expect(await after([onlyFrom("ann", "dee"), onlyFrom("bob", "eve")], 2)).toEqual([
    { marker: "no-progress", count: 2, of: 6 },
  ]);
  expect(await after([onlyFrom("ann", "dee"), onlyFrom("ann", "bob", "eve")], 2)).toEqual([]);
});

it.each([
  [6, 2, [{ marker: "participation", count: 2, of: 6 }]],
  [6, 3, []],
  [4, 0, []],
])("in any procedure, %i people answering and then %i gives %j", async (first, second, markers) => {
  const room = await floor(
    async (table) => {
      for (const key of ["one", "two"]) await table.askAll(key, table.members, choice(["yes", "no"]));
    },
    { seats: [...people(...SIX, "idle", "absent"), "bot"] },
  );
  for (const [key, count] of Object.entries({ one: first, two: second })) {
    for (const id of SIX.slice(0, count)) await room.answer(id, key, "yes");
    await room.close(key);
  }
  await room.done;
  expect(await markersIn(room)).toEqual(markers);
});

it.each([
  ["person", ["few-reasons", "unequal-voice", "talking-past", "further-apart"]],
  ["script", []],
])("what an audit would flag in talk among seats of kind %s trips %j", async (kind, markers) => {
  const before = range(12).map((one) => [4, 4, 4, one < 6 ? 4 : 0]);
  const after = before.map((own, one) => [2 * (one % 3), 2 * ((one >> 1) % 3), 2 * (one >> 2), own[3]]);
  const turns = range(16).map((turn) => [turn % 4 === 3 ? 11 : 0, "No."]);
  const { source } = await meeting({ ratings: [before, after], turns, kind });
  expect((await markersIn({ store: source })).map(({ marker }) => marker)).toEqual(markers);
});

it("a survey in which preferences ignore reasons trips a marker, unless the room has ended", async () => {
  const { source } = await surveyed(range(2).map(() => sheetsOf(16, [12, 5], false, seeded("index"))));
  const first = source.entries.findIndex(({ heading }) => heading.type === "finished");
  const unfinished = memoryStore(source.entries.slice(0, first + 1));
  expect(await markersIn({ store: unfinished })).toEqual([{ marker: "reason-index", count: 16, of: 16 }]);
  expect(await markersIn({ store: source })).toEqual([]);
});
