import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { loadRecord } from "../src/run/folder.ts";
import { type Folkmoot, type Person, request, startFolkmoot, tokenIn } from "./server.ts";

let server: Folkmoot;
beforeAll(async () => {
  server = await startFolkmoot();
});
afterAll(() => server?.close());

const trainer = "The town council";
const SURVEY = "question: Which?\nagenda:\n  - survey: { considerations: [a, b, c], options: [x, y, z] }";
const choose = (who: Pick<Person, "call">, agreesToTraining: boolean) =>
  who.call("PATCH /api/rooms/{room}/me", { body: { agreesToTraining } });
const agrees = async (who: Person) => (await who.page()).me.agreesToTraining;

it("asks nobody unless the room was made to", async () => {
  const ann = await (await server.open("listen")).join();
  expect((await ann.page()).room.trainer).toBeNull();
  await expect(choose(ann, true)).rejects.toThrow("This room does not ask about training.");
  expect(await agrees(ann)).toBe(false);
});

it("lets only the person agree", async () => {
  const room = await server.open("listen", {}, { trainer });
  await expect(choose(room, true)).rejects.toMatchObject({ code: "forbidden" });
  await expect(room.seat({ name: "Cy", agreesToTraining: true })).rejects.toMatchObject({ code: "invalid" });
  const [ann] = await room.seat({ name: "Ann" });
  const door = await ann.call("POST /api/rooms/{room}/door", { body: { token: ann.token } });
  expect([door.trainer, await agrees(ann)]).toEqual([trainer, false]);

  const relinked = room.person(tokenIn((await room.link(ann.seat)).url));
  const beside = room.person(tokenIn((await relinked.call("POST /api/rooms/{room}/me/links")).url));
  for (const other of [relinked, beside]) await expect(choose(other, true)).rejects.toThrow("Use your first link.");
  await choose(ann, true);
  expect(await agrees(ann)).toBe(true);
  await choose(relinked, false);
  expect(await agrees(ann)).toBe(false);
});

it("keeps the choice on the record and from everyone else, through the room's end, an export and an erasure", async () => {
  const room = await server.brief(SURVEY, { trainer });
  const [ann, bob, cy, dee] = await room.seat(...["Ann", "Bob", "Cy", "Dee"].map((name) => ({ name })));
  const seenByOthers = async () => [await dee.page(), await room.desk()].map((page) => ({ ...page, position: 0 }));
  const before = await seenByOthers();
  await Promise.all([choose(bob, true), choose(cy, true)]);
  expect(await seenByOthers()).toEqual(before);

  await room.begin();
  await ann.task();
  await room.close();
  await room.finished();
  await choose(ann, true);
  await choose(bob, false);
  await cy.call("DELETE /api/rooms/{room}/me");
  expect((await (await ann.send("GET /api/rooms/{room}/me/answers")).json()).training).toEqual({
    trainer,
    agrees: true,
  });

  const params = { file: "record.jsonl" };
  const copyOf = async (who: Person) => (await who.send("GET /api/rooms/{room}/files/{file}", { params })).text();
  const desks = await (await room.send("GET /api/runs/{run}/files/{file}", { params })).text();
  expect([await copyOf(ann), await copyOf(dee), desks].map((text) => text.includes("consented"))).toEqual([
    true,
    false,
    false,
  ]);

  await server.folkmoot(["export", "--data", "folkmoot-data", "--room", room.id, "--out", "out"]);
  const record = await loadRecord(join(server.cwd, "out"));
  expect([...record.standing.consents]).toEqual([ann.seat]);
  expect(record.all("acted").flatMap(({ seat, content }) => (seat === cy.seat ? [content] : []))).toEqual([null]);
  expect(readFileSync(join(server.cwd, "out", "report.html"), "utf8")).not.toMatch(/consented|agreesToTraining/);

  // Whoever makes a fork can take its seats.
  const { id } = await room.call("POST /api/runs/{run}/forks", { body: { request: request() } });
  const forked = server.room(id);
  const twin = forked.person(tokenIn((await forked.link(ann.seat)).url));
  expect(await agrees(twin)).toBe(false);
  await expect(choose(twin, true)).rejects.toThrow("This room does not ask about training.");

  writeFileSync(join(server.cwd, "copy.jsonl"), desks);
  const train = async (from: string) => {
    writeFileSync(join(server.cwd, "t.yaml"), `signal: { people: { from: ${from}, tune: proxies } }`);
    return (await server.folkmoot(["train", "t.yaml", "--data-only"])).err;
  };
  expect(await train("copy.jsonl")).toContain("This is a downloaded copy, which does not say who agreed.");
  expect(await train("[out, folkmoot-data]")).toMatch(/The data set is empty\. Of \d+ people in \d rooms, 1 agreed/);
});
