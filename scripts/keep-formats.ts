// Writes test/promises/kept for the record's format and the database's version, where that has no folder yet. Its
// people are invented and its model is a mock. Build first, and then run:
//   npx tsx scripts/keep-formats.ts [CHECKOUT]
// With another built checkout, that one's code writes the files, for its versions.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import Sqlite from "libsql";
import { MOCK, ROOT } from "../test/command.ts";
import { AGREEABLE, type EndpointOptions } from "../test/endpoint.ts";
import { asCsv, inventedOpinions } from "../test/opinions.ts";
import {
  ERASED_WORDS,
  KEPT,
  type KeptDatabase,
  type KeptRecords,
  type KeptRoom,
  NOTICE,
  QUESTION,
  type Receipt,
} from "../test/promises/kept.ts";
import { type Folkmoot, request, tokenIn, until, upload } from "../test/server.ts";

const checkout = resolve(process.argv[2] ?? ROOT);
const load = (file: string) => import(pathToFileURL(join(checkout, file)).href);
const has = (folder: string): boolean => existsSync(join(checkout, "src", folder));

const briefOf = (agenda: unknown[], seats: object[] = []): string =>
  JSON.stringify({ question: QUESTION, notice: NOTICE, seats, agenda });

/** The model stops answering once it has had this many requests. */
const stall = { after: Number.POSITIVE_INFINITY };
const endpoint: EndpointOptions = {
  reply: (body, sent) => (--stall.after < 0 ? { hang: true } : AGREEABLE.reply?.(body, sent)),
};

async function succeed(server: Folkmoot, ...args: string[]) {
  const { code, out, err } = await server.folkmoot([...args, "--json"]);
  assert.equal(code, 0, err);
  return JSON.parse(out);
}

async function makeRecords(server: Folkmoot, into: string): Promise<KeptRecords> {
  const [first, ...others] = inventedOpinions(4, 0);
  const opinions = [{ id: "p1", text: `${first?.text} I once saw a ${ERASED_WORDS} by the pond.` }, ...others];
  const seats = [{ from: "opinions.csv" }, { name: "Gardeners", persona: "They tend the beds." }, { name: "Runners" }];
  const agenda = [
    { debate: { rounds: 1 } },
    { mediate: { drafts: 1, rounds: 1, debate: 0, groups: 1, critics: 0, proxies: 2 } },
  ];
  writeFileSync(join(server.cwd, "opinions.csv"), asCsv(opinions));
  writeFileSync(join(server.cwd, "brief.json"), briefOf(agenda, seats));

  const { usage } = await succeed(server, "run", "brief.json", ...MOCK, "--out", "finished");
  cpSync(join(server.cwd, "finished"), join(server.cwd, "erased"), { recursive: true });
  await succeed(server, "erase", "erased", "--seat", "p1");
  stall.after = usage.calls - 2;
  const running = server.folkmoot(["run", "brief.json", ...MOCK, "--out", "unfinished"]);
  await until(() => stall.after < 0, "the model to stall");
  running.child.kill("SIGINT");
  await running;
  stall.after = Number.POSITIVE_INFINITY;

  async function keep(run: string): Promise<Receipt> {
    cpSync(join(server.cwd, run, "record.jsonl"), join(into, run, "record.jsonl"));
    const { events, head } = await succeed(server, "verify", run);
    return { events, head };
  }
  return {
    runs: { finished: await keep("finished"), unfinished: await keep("unfinished"), erased: await keep("erased") },
    ...(has("experiments") && { experiment: await makeExperiment(server, into) }),
  };
}

async function makeExperiment(server: Folkmoot, into: string): Promise<{ calls: number }> {
  const seats = [{ name: "Ash" }, { name: "Blake", strategy: "tit-for-tat" }];
  const brief = JSON.parse(briefOf([{ play: { game: "prisoners-dilemma", rounds: 2 } }], seats));
  const mind = { memory: false, thinking: false, reasoning: false, reflection: false, recall: false };
  const file = join(into, "experiment.json");
  writeFileSync(file, `${JSON.stringify({ brief: { ...brief, mind }, seeds: 2 }, null, 2)}\n`);
  const flags = ["--model", "compatible:mock", "--concurrency", "1", "--max-calls", "3", "--out", "experiment"];
  await server.folkmoot(["experiment", file, ...flags]);
  const { finished, spent } = JSON.parse(readFileSync(join(server.cwd, "experiment/result.json"), "utf8"));
  assert(!finished, "The cap did not stop the experiment.");
  // The rest is made afresh from these.
  const filter = (path: string): boolean => !/\.(?:html|csv)$|experiment.result\.json$/.test(path);
  cpSync(join(server.cwd, "experiment"), join(into, "experiment"), { recursive: true, filter });
  return { calls: spent.calls };
}

async function makeDatabase(server: Folkmoot, into: string): Promise<KeptDatabase> {
  async function begin(step: object) {
    const room = await server.brief(briefOf([step]));
    const people = await room.seat({ name: "Ann", email: "ann@example.org" }, { name: "Bob" }, { name: "Cy" });
    await room.begin();
    const [ann, bob, cy] = people;
    return { ...room, people, ann, bob, cy, task: await ann.task() };
  }

  const finished = await begin({ vote: { options: ["Trees", "Swings"] } });
  const { hash: receipt } = await finished.ann.answer(finished.task, ["Trees", "Swings"]);
  await finished.bob.answer(finished.task, ["Trees", "Swings"]);
  await finished.cy.answer(finished.task, ["Swings", "Trees"]);
  await finished.finished();
  await finished.cy.call("DELETE /api/rooms/{room}/me");
  const copy = await finished.ann.send("GET /api/rooms/{room}/files/{file}", { params: { file: "record.jsonl" } });
  mkdirSync(join(into, "copy"));
  writeFileSync(join(into, "copy/record.jsonl"), await copy.text());

  const listening = await begin({ listen: { statements: ["Plant more oak trees."] } });
  const { item: about } = await until(async () => (await listening.desk()).posts[0], "a statement");
  await listening.ann.answer(listening.task, "agree", { kind: "vote", about });
  const link = await listening.link();
  await listening.call("DELETE /api/rooms/{room}/links/{link}", { params: { link: link.id } });

  const drafting = await begin({
    "common-ground": { items: 0, smallGroups: false, review: false, rounds: 1, drafts: 1, groups: 1 },
  });
  await drafting.ann.answer(drafting.task, "The council should plant more oak trees for shade.", { kind: "opinion" });

  const adopting = await begin({ adopt: { proposal: "The park opens at dawn." } });
  await adopting.ann.answer(adopting.task, { stand: "agree" }, { kind: "position" });

  const study = has("rooms/studies") ? await planStudy(server) : undefined;
  await server.stop();
  const data = join(server.cwd, "folkmoot-data");
  if (study) cpSync(join(data, "studies"), join(into, "data/studies"), { recursive: true });
  const sqlite = new Sqlite(join(data, "folkmoot.db"));
  sqlite.exec("pragma wal_checkpoint(truncate)");
  cpSync(join(data, "folkmoot.db"), join(into, "data/folkmoot.db"));
  const keep = ({ id, people }: typeof finished): KeptRoom => {
    const [row] = sqlite.prepare("select length as events, head from records where id = ?").all(id);
    return { id, ...(row as Receipt), links: Object.fromEntries(people.map(({ name, token }) => [name, token])) };
  };
  const rooms = {
    finished: keep(finished),
    listening: keep(listening),
    drafting: keep(drafting),
    adopting: keep(adopting),
  };
  sqlite.close();
  return { rooms, revoked: tokenIn(link.url), receipt, study };
}

async function planStudy({ facilitator }: Folkmoot): Promise<string> {
  const scenario = {
    periods: 1,
    options: ["Do nothing", { name: "Plant trees", effects: { shade: 5 } }],
    indicators: { shade: { start: 10, min: 0, max: 100 } },
    stakeholders: [{ name: "Gardeners", stakes: { shade: 1 }, actions: [{ name: "Water", effects: { shade: 1 } }] }],
  };
  const file = upload("brief.json", briefOf([{ scenario }], [{ name: "Gardeners", persona: "They tend the beds." }]));
  const order = { kind: "rehearsal", file, seeds: 2 } as const;
  return (await facilitator.call("POST /api/studies", { body: { request: request(), order } })).id;
}

function refusePaths(folder: string, paths: string[]): void {
  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    const file = join(entry.parentPath, entry.name);
    const found = entry.isFile() && paths.find((path) => readFileSync(file).includes(`${path}/`));
    assert(!found, `${file} holds the path ${found}.`);
  }
}

async function keepVersion(server: Folkmoot, name: string, make: typeof makeRecords | typeof makeDatabase) {
  const [draft, folder] = [join(server.cwd, name), join(KEPT, name)];
  if (existsSync(folder)) return console.log(`${name} is already kept, and is never made again.`);
  mkdirSync(draft);
  // This checkout's commit is yet to be made, and is the one that will add the folder.
  const commit =
    process.argv[2] && String(execFileSync("git", ["describe", "--always", "--dirty"], { cwd: checkout })).trim();
  const about = { notice: NOTICE, commit, ...(await make(server, draft)) };
  writeFileSync(join(draft, "about.json"), `${JSON.stringify(about, null, 2)}\n`);
  refusePaths(draft, [server.cwd, checkout, homedir()]);
  cpSync(draft, folder, { recursive: true });
  console.log(`Wrote ${folder}.`);
}

/** That of a new database, as the built code makes it and as the source does. They differ if the build is stale. */
async function databaseVersion({ cwd }: Folkmoot): Promise<number> {
  await (await (await load("src/store/sql/database.ts")).openDatabase(join(cwd, "new.db"))).close();
  const [built, source] = ["folkmoot-data/folkmoot.db", "new.db"].map((file) => {
    const sqlite = new Sqlite(join(cwd, file));
    const { length } = sqlite.prepare("select version from versions").all();
    sqlite.close();
    return length;
  });
  assert.equal(built, source, "The build is out of date. Run: npm run build");
  return source as number;
}

delete process.env.TEST_ON_POSTGRES;
const { FORMAT } = await load("src/core/events.ts");
assert.equal((await load("dist/core/events.js")).FORMAT, FORMAT, "The build is out of date. Run: npm run build");
const server: Folkmoot = await (await load("test/server.ts")).startFolkmoot({ endpoint });
try {
  await keepVersion(server, `record-${FORMAT}`, makeRecords);
  await keepVersion(server, `database-${await databaseVersion(server)}`, makeDatabase);
} finally {
  await server.close();
}
