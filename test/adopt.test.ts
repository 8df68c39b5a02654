import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { PROPOSAL } from "./committee.ts";
import { startFolkmoot, until } from "./server.ts";

it("a committee adopts a text through the API, across a kill, and gets a decision record that verifies", async () => {
  const server = await startFolkmoot();
  onTestFinished(server.close);
  const settings = { proposal: PROPOSAL, ballots: "secret", perOrganisation: true, supermajority: "2/3", quorum: "3" };
  const room = await server.open("adopt", settings, {}, "The charter");
  const [ann, bob, olga] = await room.seat(
    { name: "Ann", organisation: "Acme" },
    { name: "Bob", organisation: "Acme" },
    { name: "Olga", standing: "observer" },
  );
  await expect(room.begin()).rejects.toThrow("A quorum of 3 cannot be reached");
  const [cy, di, al] = await room.seat(
    { name: "Cy", organisation: "Bolt" },
    { name: "Di", organisation: "Cog" },
    { name: "Al", alternateFor: "Di" },
  );
  await room.begin();
  const vote = async (step, ballots) => {
    for (const [person, value] of ballots) await person.answer(await person.task(`${step}/ballot`), value);
    await room.close();
  };
  const offered = (person, kind) =>
    until(async () => (await person.task("review")).offers.find((offer) => offer.kind === kind), kind);

  const first = await ann.task("version-1/review");
  expect(Date.parse(await until(async () => (await ann.task()).deadline))).toBeGreaterThan(Date.now() + 13 * 864e5);
  await expect(olga.answer(first, { stand: "agree" }, { kind: "position" })).rejects.toThrow("not yours");
  await olga.answer(first, "We would pay more.", { kind: "remark" });
  await cy.answer(first, { stand: "object", reason: "Too dear." }, { kind: "position" });
  await offered(bob, "taking-up");
  expect((await bob.task()).posts.find(({ kind }) => kind === "suggestion").source).toBe("model");
  await ann.answer(first, { text: PROPOSAL.replace("10", "5"), reason: "Cheaper." }, { kind: "amendment" });
  await room.close();
  await vote(
    "amendment-1",
    [ann, cy, al].map((person) => [person, "for"]),
  );

  const second = await ann.task("version-2/review");
  await ann.answer(second, { stand: "agree" }, { kind: "position" });
  await server.stop("SIGKILL");
  await server.start();
  await room.answer(
    await room.task("review"),
    { member: di.seat, stand: "comment", reason: "Still dear." },
    { kind: "minute" },
  );
  await di.answer(second, "confirm", { kind: "confirmation", about: (await offered(di, "confirmation")).about });
  const minute = (await room.task("review")).posts.find(({ kind }) => kind === "minute");
  const removal = room.act({ act: "moderate", post: minute.id, state: "removed", reason: "Awkward." });
  await expect(removal).rejects.toThrow("so it stays");
  await room.close();
  await cy.answer(await cy.task("fate"), "sustained");
  await vote("vote", [
    [ann, "for"],
    [bob, "for"],
    [cy, "against"],
    [al, "for"],
  ]);
  await room.finished();

  const file = async (name) =>
    (await olga.send("GET /api/rooms/{room}/files/{file}", { params: { file: name } })).text();
  const decision = await file("decision.md");
  for (const expected of [
    "**The text is adopted by a vote.**",
    `> ${PROPOSAL.replace("10", "5")}`,
    "2 for, 1 against, 0 abstaining, 0 not voting",
    "Sustained by its author",
    "Minuted by the chair, and confirmed.",
    "Closed “Review of version 2”.",
  ]) {
    expect(decision).toContain(expected);
  }
  expect(decision).not.toMatch(/Moved the deadline|\| Against/);
  const record = await file("record.jsonl");
  expect(record + JSON.stringify([await room.desk(), await olga.page()])).not.toContain('["against"]');
  mkdirSync(join(server.cwd, "copy"));
  writeFileSync(join(server.cwd, "copy/record.jsonl"), record);
  const { out } = await server.folkmoot(["verify", "copy", "--head", /--head (\w+)/.exec(decision)[1]]);
  expect(out).toContain("intact");
}, 90_000);

it("erasing an objector and then a mover takes their names and reasons, and leaves the text and the counts", async () => {
  const server = await startFolkmoot();
  onTestFinished(server.close);
  const room = await server.open("adopt", { proposal: PROPOSAL, quorum: "2" });
  const [ann, bob, cy, di] = await room.seat(...["Annika", "Bob", "Cyrus", "Di"].map((name) => ({ name })));
  await room.begin();
  const first = await ann.task("review");
  await cy.answer(first, { stand: "object", reason: "Quaggas cannot pay." }, { kind: "position" });
  await ann.answer(
    first,
    { text: PROPOSAL.replace("monthly", "fortnightly"), reason: "Zebra." },
    { kind: "amendment" },
  );
  await room.close();
  for (const person of [ann, bob, cy, di]) await person.answer(await person.task("ballot"), "for");
  const second = await bob.task("version-2/review");
  await bob.answer(second, { stand: "agree" }, { kind: "position" });
  await cy.call("DELETE /api/rooms/{room}/me");
  await di.answer(await di.task("version-2/review"), { stand: "agree" }, { kind: "position" });
  await room.close();
  await bob.answer(await bob.task("vote/ballot"), "for");
  await ann.call("DELETE /api/rooms/{room}/me");
  await di.answer(await di.task("vote/ballot"), "for");
  await room.finished();

  const params = { file: "decision.md" };
  const decision = await (await bob.send("GET /api/rooms/{room}/files/{file}", { params })).text();
  expect(decision).not.toMatch(/Annika|Cyrus|Quagga|Zebra/i);
  for (const expected of [
    "In its review, 2 of 4 voters",
    "1 objection stands",
    "The vote: 2 for",
    "The amendment is carried. 4 for",
    "> The group meets fortnightly. The fee",
    "A member was erased",
  ]) {
    expect(decision).toContain(expected);
  }
}, 90_000);
