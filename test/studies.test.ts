import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { MOCK } from "./command.ts";
import { request, startFolkmoot, until, upload } from "./server.ts";

const gate = { isShut: false };
const server = await startFolkmoot({ endpoint: { reply: () => (gate.isShut ? { hang: true } : undefined) } });
afterAll(() => server.close());

const ANSWERS = { stakes: "low", legal: "advisory", reversibility: "easy", affected: "public", data: "public" };
const SCENARIO = `
question: Should the street close?
seats: [{ name: Shopkeepers, persona: Traders. }]
agenda:
  - scenario:
      periods: 2
      options: [Do nothing, { name: Close it, effects: { takings: -5 } }]
      indicators: { takings: { start: 100, min: 0, max: 200 } }
      stakeholders: [{ name: Shopkeepers, stakes: { takings: 1 }, actions: [{ name: Advertise, effects: { takings: 1 } }] }]
`;

const folder = join(server.cwd, "folkmoot-data/studies");
const held = (id: string): string =>
  readdirSync(join(folder, id), { recursive: true, withFileTypes: true })
    .flatMap((entry) => (entry.isFile() ? readFileSync(join(entry.parentPath, entry.name), "utf8") : []))
    .join();

async function plan(order, id = request()) {
  const made = await server.facilitator.call("POST /api/studies", { body: { request: id, order } });
  const client = server.client(server.facilitator.token, { study: made.id });
  const look = () => client.call("GET /api/studies/{study}");
  return {
    ...client,
    ...made,
    look,
    act: (act: "start" | "stop", id = request()) =>
      client.call("POST /api/studies/{study}/acts", { body: { act, request: id } }),
    reaches: (state: string) => until(async () => (await look()).state === state, `the state ${state}`),
    file: (file: string) => client.send("GET /api/studies/{study}/files/{file}", { params: { file } }),
  };
}

it("a study calls no model until it is started, and is carried on after a crash", async () => {
  const [order, id, start] = [{ kind: "rehearsal", file: upload("b.yaml", SCENARIO), seeds: 2 }, request(), request()];
  const [study, again] = await Promise.all([plan(order, id), plan(order, id)]);
  expect(again.id).toBe(study.id);
  const { state, cost } = await study.look();
  expect([state, cost.models, cost.recipients.length]).toEqual(["planned", ["compatible:mock"], 1]);
  expect(cost.calls).toBeGreaterThan(0);
  expect(server.endpoint.requests).toEqual([]);

  gate.isShut = true;
  await study.act("start", start);
  await until(() => server.endpoint.requests.length > 0, "a call");
  await server.stop("SIGKILL");
  gate.isShut = false;
  await server.start();
  await study.act("start", start);
  expect((await study.look()).state).toBe("stopped");
  await study.act("start");
  await study.reaches("finished");
  expect(await (await study.file("report.html")).text()).toContain("Close it");
  expect((await study.file("../study.json")).status).toBe(404);

  await study.call("DELETE /api/studies/{study}");
  await study.call("DELETE /api/studies/{study}");
  expect(existsSync(join(folder, study.id))).toBe(false);
}, 180_000);

it.each([
  [{ file: upload("b.yaml", `${SCENARIO}background: ../../../folkmoot.db`) }, /^b\.yaml, line 10.*was not sent/],
  [{ file: upload("../b.yaml", SCENARIO) }, /cannot be called/],
])("a brief is vetted as a room's is, and a refused one leaves nothing behind (%#)", async (order, cause) => {
  const before = readdirSync(folder);
  await expect(plan({ kind: "rehearsal", ...order })).rejects.toThrow(cause);
  expect(readdirSync(folder)).toEqual(before);
});

it("a study holds no secret answer, and goes when someone is erased, though the assessment made from it stays", async () => {
  const room = await server.brief(`
question: What first?
agenda: [listen, { vote: { options: [Trees, Buses], rule: plurality } }]`);
  const people = await room.seat({ name: "Ann" }, { name: "Bob" });
  await room.begin();
  for (const person of people)
    await person.answer(await person.task(), `${person.name} likes gravel-pits.`, { kind: "statement" });
  await room.close();
  const ballot = await people[0].task("ballot");
  await people[0].answer(ballot, ["Buses"]);

  const audit = await plan({ kind: "audit", run: room.id });
  const copy = readFileSync(join(folder, audit.id, "given/record.jsonl"), "utf8")
    .trim()
    .split("\n");
  expect(copy.join()).toContain("gravel-pits");
  const votes = copy.map((line) => JSON.parse(line)).filter(({ type, secret }) => type === "answered" && secret);
  expect(votes.map(({ content }) => content)).toEqual([null]);
  const answers = { decision: "What first?", ...ANSWERS, appeal: "full" };
  const assessment = await plan({ kind: "assessment", answers, audit: audit.id });
  expect((await (await assessment.file("assessment.json")).json()).audit.findings.length).toBeGreaterThan(0);

  await people[0].call("DELETE /api/rooms/{room}/me");
  expect(existsSync(join(folder, audit.id))).toBe(false);
  await expect(audit.look()).rejects.toMatchObject({ code: "missing" });
  expect((await assessment.look()).state).toBe("finished");
  expect(held(assessment.id)).not.toMatch(/gravel-pits|\bAnn\b/);

  const map = await plan({ kind: "stakeholders", run: room.id });
  expect(held(map.id)).toContain("Bob likes");
  const { out } = await server.folkmoot(["erase", "--room", room.id, "--seat", "Bob", "--json"]);
  expect([JSON.parse(out).studies, existsSync(join(folder, map.id))]).toEqual([1, false]);
  await expect(map.look()).rejects.toMatchObject({ code: "missing" });
});

it("the studies of a run of the command line go when someone is erased from its folder", async () => {
  const brief =
    "question: Why?\nseats: [{ name: Cy, person: true }, { name: Di }]\nagenda: [{ debate: { rounds: 1 } }]";
  writeFileSync(join(server.cwd, "talk.yaml"), brief);
  await server.folkmoot(["run", "talk.yaml", "--out", "folkmoot-runs/talk", ...MOCK]);
  const { runs } = await server.facilitator.call("GET /api/home");
  const map = await plan({ kind: "stakeholders", run: runs.find(({ origin }) => origin === "command").id });
  expect((await server.folkmoot(["erase", "folkmoot-runs/talk", "--seat", "Cy"])).code).toBe(0);
  await expect(map.look()).rejects.toMatchObject({ code: "missing" });
  expect(existsSync(join(folder, map.id))).toBe(false);
});

it("a room's level rules out the studies that need a model, and the form cannot loosen a brief's", async () => {
  const room = await server.open("listen", {}, { level: "people-only" });
  expect((await (await room.join()).page()).room.level).toBe("people-only");
  await expect(plan({ kind: "question", run: room.id, question: "Why?" })).rejects.toThrow(/People only/);
  const loosened = await server.brief("question: Why?\nlevel: ai-assists\nagenda: [listen]", { level: "ai-drafts" });
  expect((await loosened.desk()).room.level).toBe("ai-assists");
});
