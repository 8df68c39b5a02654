import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import pLimit from "p-limit";
import { expect, it, onTestFinished, vi } from "vitest";
import { readConversation } from "../src/formats/votes/read.ts";
import { groupBy } from "../src/maths/lists.ts";
import { publicData } from "./public-data.ts";
import { request, startFolkmoot } from "./server.ts";

const data = publicData("polis", "vtaiwan-uberx");
const CLIENTS = 32;
const PATIENT = { timeout: 120_000, interval: 500 };
const CHOICES = { "1": "agree", "-1": "disagree", "0": "pass" };

/** Every row, with the votes that were later changed, oldest first. */
function votesIn(folder: string) {
  const [, ...rows] = readFileSync(join(folder, "votes.csv"), "utf8").trim().split(/\r?\n/);
  return rows
    .map((row) => row.split(","))
    .map(([time, , statement, voter, vote]) => ({ time: Number(time), statement, voter, choice: CHOICES[vote] }))
    .sort((a, b) => a.time - b.time);
}

it.skipIf(!data)(
  "vTaiwan's UberX conversation, replayed through the API, has the tallies of `map` live, at the close and in its export",
  { timeout: 600_000 },
  async () => {
    const server = await startFolkmoot();
    onTestFinished(() => server.close());
    async function mapOf(path: string) {
      const { out, err } = await server.folkmoot(["map", path, "--json"]);
      return JSON.parse(out || err);
    }
    const expected = await mapOf(data);
    const { statements } = (await readConversation(data, {})).conversation;
    const votes = groupBy(votesIn(data), ({ voter }) => voter);

    const room = await server.open("listen", { statementsEach: 50, vetted: true });
    await room.begin();
    const clients = pLimit(CLIENTS);
    const ids = new Set([...votes.keys(), ...statements.map(({ author }) => author)]);
    const people = new Map(await clients.map(ids, async (id) => [id, await room.join()] as const));
    const task = await people.get("0").task("statements");

    // One at a time, so that a statement's place in the room is its place in the file.
    for (const { author, text } of statements) await people.get(author).answer(task, text, { kind: "statement" });
    const posts = (await room.desk()).posts.toReversed();
    expect(posts.map(({ state }) => state)).toEqual(statements.map(() => "waiting"));
    const postOf = new Map(statements.map(({ id }, at) => [id, posts[at]]));
    await clients.map(posts, ({ id }) => room.act({ act: "moderate", post: id, state: "shown", reason: "" }));

    await clients.map(votes, async ([voter, theirs]) => {
      for (const [at, { statement, choice }] of theirs.entries()) {
        const entry = { kind: "vote", about: postOf.get(statement).item, request: request() };
        await people.get(voter).answer(task, [choice], entry);
        if (at === 9) await people.get(voter).answer(task, [choice], entry);
      }
    });
    await clients.map(
      statements.filter(({ moderated }) => moderated === -1),
      ({ id }) => room.act({ act: "moderate", post: postOf.get(id).id, state: "removed", reason: "Removed in 2015." }),
    );

    const talliesBy = (nameOf) =>
      Object.fromEntries(statements.map(({ id }, at) => [nameOf(at), expected.tallies[id]]));
    const { participants, votes: cast } = expected;
    await vi.waitFor(async () => {
      const live = await room.call("GET /api/rooms/{room}/map", { query: { task: task.id } });
      expect(live.tallies).toEqual(talliesBy((at) => posts[at].item));
      expect([live.people, live.votes]).toEqual([participants, cast]);
      expect(live.groups.length).toBeGreaterThan(1);
    }, PATIENT);

    async function exported() {
      const zip = await room.send("GET /api/runs/{run}/files/{file}", { params: { file: "polis.zip" } });
      const file = join(server.cwd, `${request()}.zip`);
      writeFileSync(file, Buffer.from(await zip.arrayBuffer()));
      return mapOf(file);
    }
    const whileOpen = await exported();
    await room.close();
    await vi.waitFor(
      async () => expect(await room.desk()).toMatchObject({ room: { phase: "finished" }, work: { trouble: null } }),
      PATIENT,
    );
    const outcome = await (
      await room.send("GET /api/runs/{run}/files/{file}", { params: { file: "result.json" } })
    ).json();
    for (const map of [whileOpen, outcome, await exported()]) {
      expect(map.tallies).toEqual(talliesBy((at) => at));
      expect([map.participants, map.votes]).toEqual([participants, cast]);
      expect(map.details.map(({ state }) => state)).toEqual(expected.details.map(({ state }) => state));
      expect(map.groups.map(({ members }) => members.length)).toHaveLength(expected.groups.length);
    }
  },
);
