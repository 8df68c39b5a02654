import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { MOCK } from "./command.ts";
import { request, startFolkmoot, until, upload } from "./server.ts";
import { heldBy, textIn } from "./studied.ts";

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

const isKept = async (id: string): Promise<boolean> => Object.keys(await heldBy(server, id)).length > 0;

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
    reaches: (state: string) => until(async () => (await look()).state === state, `the state ${state}`, 120_000),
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
  // On PostgreSQL its job is taken over.
  if (!server.env.DATABASE_URL) expect((await study.look()).state).toBe("stopped");
  await study.act("start");
  await study.reaches("finished");
  expect(await (await study.file("report.html")).text()).toContain("Close it");
  expect((await study.file("../study.json")).status).toBe(404);

  const { runs } = await (await study.file("result.json")).json();
  const run = `${study.id}-${runs
    .find(({ seed, fork }) => seed === 2 && fork === 0)
    .folder.split("/")
    .at(-1)}`;
  const described = () => server.facilitator.call("GET /api/runs/{run}", { params: { run } });
  const { origin, seed, head } = await described();
  expect([origin, seed, (await server.facilitator.call("GET /api/home")).runs]).toEqual(["rehearsal", 2, []]);
  const audit = await plan({ kind: "audit", run, seeds: 3 });
  const longer = await plan({ kind: "audit", run, seeds: 6, whole: true });
  expect((await (await audit.file("result.json")).json()).head).toBe(head);
  expect((await longer.look()).cost.calls).toBeGreaterThan((await audit.look()).cost.calls);
  expect(await (await audit.file("result.json")).text()).not.toMatch(/ --[a-z]/);

  await study.call("DELETE /api/studies/{study}");
  await study.call("DELETE /api/studies/{study}");
  expect(await isKept(study.id)).toBe(false);
  await expect(described()).rejects.toMatchObject({ code: "missing" });
  expect((await audit.look()).hasReport).toBe(true);
}, 180_000);

it("ballots are read with the table of their projects, and notes name the desk's fields", async () => {
  const ballots = upload("ballots.csv", "voter,Pool,Path\na,x,\nb,x,x\nc,x,\n");
  const files = [ballots, upload("costs.csv", "name,cost\nPool,90\nPath,20\n")];
  const read = (reading) => plan({ kind: "file-audit", files, reading });
  await expect(read({})).rejects.toThrow(/not a Pol.is export/);
  await expect(read({ projects: "other.csv" })).rejects.toThrow(/was not sent/);
  const audit = await read({ projects: "costs.csv", budget: 50 });
  const { findings, notes } = await (await audit.file("result.json")).json();
  expect(findings.find(({ check }) => check === "rule-dependence").evidence).toMatch(/"Path".*the rule greedy/);
  expect(notes.join()).toContain("“What the marks are”");
});

it.each([
  [{ file: upload("b.yaml", `${SCENARIO}background: ../../../folkmoot.db`) }, /^b\.yaml, line 10.*was not sent/],
  [{ file: upload("../b.yaml", SCENARIO) }, /cannot be called/],
])("a brief is vetted as a room's is, and a refused one leaves nothing behind (%#)", async (order, cause) => {
  const before = Object.keys(await heldBy(server)).sort();
  await expect(plan({ kind: "rehearsal", ...order })).rejects.toThrow(cause);
  expect(Object.keys(await heldBy(server)).sort()).toEqual(before);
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
  const copy = (await heldBy(server, audit.id))["/given/record.jsonl"].trim().split("\n");
  expect(copy.join()).toContain("gravel-pits");
  const votes = copy.map((line) => JSON.parse(line)).filter(({ type, secret }) => type === "answered" && secret);
  expect(votes.map(({ content }) => content)).toEqual([null]);
  const cited = async (study) => (await (await study.file("result.json")).json()).head;
  const { head } = await room.call("GET /api/runs/{run}");
  expect([await cited(audit), await cited(await plan({ kind: "stakeholders", run: room.id }))]).toEqual([head, head]);
  const answers = { decision: "What first?", ...ANSWERS, appeal: "full" };
  const assessment = await plan({ kind: "assessment", answers, audit: audit.id });
  expect((await (await assessment.file("assessment.json")).json()).audit.findings.length).toBeGreaterThan(0);

  await people[0].call("DELETE /api/rooms/{room}/me");
  expect(await isKept(audit.id)).toBe(false);
  await expect(audit.look()).rejects.toMatchObject({ code: "missing" });
  expect((await assessment.look()).state).toBe("finished");
  expect(textIn(await heldBy(server, assessment.id))).not.toMatch(/gravel-pits|\bAnn\b/);

  const map = await plan({ kind: "stakeholders", run: room.id });
  expect(textIn(await heldBy(server, map.id))).toContain("Bob likes");
  const { out } = await server.folkmoot(["erase", "--room", room.id, "--seat", "Bob", "--json"]);
  expect([JSON.parse(out).studies, await isKept(map.id)]).toEqual([1, false]);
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
  expect(await isKept(map.id)).toBe(false);
});

it("a room's level rules out the studies that need a model, and the form cannot loosen a brief's", async () => {
  const room = await server.open("listen", {}, { level: "people-only" });
  expect((await (await room.join()).page()).room.level).toBe("people-only");
  await expect(plan({ kind: "question", run: room.id, question: "Why?" })).rejects.toThrow(/People only/);
  const loosened = await server.brief("question: Why?\nlevel: ai-assists\nagenda: [listen]", { level: "ai-drafts" });
  expect((await loosened.desk()).room.level).toBe("ai-assists");
});
