import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sql } from "kysely";
import Sqlite from "libsql";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { FORMAT } from "../../src/core/events.ts";
import { planExperiment } from "../../src/experiments/experiment.ts";
import { resume } from "../../src/index.ts";
import { move } from "../../src/run/backup.ts";
import { publish, verifyFolder } from "../../src/run/folder.ts";
import { withDatabase } from "../../src/store/sql/database.ts";
import { AGREEABLE, startEndpoint } from "../endpoint.ts";
import { lacksPostgres, newPostgres } from "../postgres.ts";
import { type Folkmoot, request, startFolkmoot, until } from "../server.ts";
import {
  aboutIn,
  ERASED_WORDS,
  KEPT,
  type KeptDatabase,
  type KeptRecords,
  type KeptRoom,
  QUESTION,
  versionsKept,
} from "./kept.ts";

const scratch = mkdtempSync(join(tmpdir(), "folkmoot-"));
const endpoint = await startEndpoint(AGREEABLE);
vi.stubEnv("FOLKMOOT_BASE_URL", endpoint.url);
vi.stubEnv("FOLKMOOT_API_KEY", "");
afterAll(async () => {
  await endpoint.close();
  rmSync(scratch, { recursive: true, force: true });
});

/** Even opening a database may change it, so nothing kept is used where it lies. */
function copyOf(...path: string[]): string {
  const folder = mkdtempSync(join(scratch, "copy-"));
  cpSync(join(KEPT, ...path), folder, { recursive: true });
  return folder;
}

const read = (...path: string[]): string => readFileSync(join(...path), "utf8");
/** The oldest study is the likeliest to be stranded, and each takes a process to carry out. */
const FIRST_WITH_STUDY = 2;
const newDatabase = join(scratch, "new.db");

it("a record and a database are kept of every version", async () => {
  const upTo = (last: number): number[] => Array.from({ length: last }, (_, at) => at + 1);
  const { length } = await withDatabase(newDatabase, ({ sql }) => sql.selectFrom("versions").selectAll().execute());
  const fix = "To keep a new version: npm run build && npx tsx scripts/keep-formats.ts";
  expect(versionsKept("record"), fix).toEqual(upTo(FORMAT));
  expect(versionsKept("database"), fix).toEqual(upTo(length));
});

describe.each(versionsKept("record"))("a record of format %i", (format) => {
  const name = `record-${format}`;
  const { runs, experiment } = aboutIn<KeptRecords>(join(KEPT, name));

  it.each(Object.entries(runs))("is of that format, verifies and gives its report when %s", async (run, receipt) => {
    const folder = copyOf(name, run);
    const lines = read(folder, "record.jsonl").trimEnd().split("\n");
    expect(new Set(lines.map((line) => JSON.parse(line).v))).toEqual(new Set([format]));
    expect(await verifyFolder(folder, receipt.head)).toMatchObject({ ok: true, ...receipt });
    expect(await publish(folder)).toMatchObject({ head: receipt.head, finished: run !== "unfinished" });
    expect(read(folder, "report.html")).toContain(QUESTION);
    if (run !== "unfinished") expect(read(folder, "report.html").includes(ERASED_WORDS)).toBe(run === "finished");
  });

  it("keeps its earlier head through an erasure", async () => {
    const found = await verifyFolder(copyOf(name, "erased"), runs.finished.head);
    expect(found.ok).toBe(true);
    expect(found.blank).toBeGreaterThan(0);
  });

  it("carries on to its end, and changes no line that it had", async () => {
    const folder = copyOf(name, "unfinished");
    const { result } = await resume(folder);
    expect(result.finished).toBe(true);
    expect(result.steps.map(({ procedure }) => procedure)).toEqual(["debate", "mediate"]);
    expect(read(folder, "record.jsonl").startsWith(read(KEPT, name, "unfinished/record.jsonl"))).toBe(true);
    expect(await verifyFolder(folder, runs.unfinished.head)).toMatchObject({ ok: true, head: result.head });
  });

  if (!experiment) return;
  it("keeps an experiment's cap, spending and episodes, and carries it on", async () => {
    const folder = copyOf(name);
    const attendant = { env: process.env, say() {}, progress() {} };
    const options = { model: "compatible:mock", out: join(folder, "experiment") };
    const plan = (more = {}) => planExperiment(join(folder, "experiment.json"), { ...options, ...more }, attendant);
    const before = endpoint.requests.length;
    const capped = await plan();
    expect(capped.episodes).toEqual({ all: 2, cached: 1, toRun: 1 });
    expect(await capped.carryOut()).toMatchObject({ finished: false, spent: experiment });
    const { finished, spent } = await (await plan({ maxCalls: 100 })).carryOut();
    expect([finished, spent.calls]).toEqual([true, experiment.calls + endpoint.requests.length - before]);
  });
});

describe.each(versionsKept("database"))("a database of version %i", (version) => {
  const name = `database-${version}`;
  const { rooms, revoked, receipt, study } = aboutIn<KeptDatabase>(join(KEPT, name));
  const byId = (a: { id: string }, b: { id: string }): number => a.id.localeCompare(b.id);

  it("is of that version, and is migrated to the very tables of a new one", async () => {
    const file = join(copyOf(name, "data"), "folkmoot.db");
    const sqlite = new Sqlite(file);
    expect(sqlite.prepare("select version from versions").all()).toHaveLength(version);
    sqlite.close();
    const tablesOf = (location: string) =>
      withDatabase(location, async (database) => {
        const { rows } = await sql<{ sql: string }>`select sql from sqlite_master order by name`.execute(database.sql);
        return rows.map((row) => row.sql?.replace(/\s+/g, " "));
      });
    expect(await tablesOf(file), "Add a migration, and never edit one").toEqual(await tablesOf(newDatabase));
  });

  it("gave a participant a copy that verifies with her receipt", async () => {
    expect(await verifyFolder(copyOf(name, "copy"), receipt)).toMatchObject({ ok: true, receiptIsBlank: false });
  });

  it.skipIf(lacksPostgres)("moves to PostgreSQL with its heads unchanged", async () => {
    const { records } = await move(copyOf(name, "data"), { DATABASE_URL: await newPostgres() });
    const kept = Object.values(rooms).map(({ id, events, head }) => ({ id, events, head }));
    expect(records.toSorted(byId)).toEqual(kept.toSorted(byId));
  });

  describe("when served", () => {
    let server: Folkmoot;
    beforeAll(async () => {
      const data = copyOf(name, "data");
      if (study) {
        // A study sends words only to where its plan said, and the mock has a new port each time.
        const file = join(data, "studies", study, "study.json");
        writeFileSync(file, read(file).replace(/127\.0\.0\.1:\d+/, new URL(endpoint.url).host));
      }
      const env = { DATABASE_URL: "", FOLKMOOT_BASE_URL: endpoint.url };
      server = await startFolkmoot({ flags: ["--data", data], env });
    });
    afterAll(() => server?.close());

    const door = (room: string, token: string) =>
      server.client(undefined, { room }).send("POST /api/rooms/{room}/door", { body: { token } });

    function enter({ id, links, head }: KeptRoom) {
      const room = server.room(id);
      const file = async (file: string) =>
        (await room.send("GET /api/runs/{run}/files/{file}", { params: { file } })).text();
      return {
        ...room,
        file,
        ann: room.person(links.Ann),
        bob: room.person(links.Bob),
        /** Closes each step as it opens, and gives the outcome. */
        async finish() {
          await until(async () => {
            const { room: state, steps, work } = await room.desk();
            expect(work.trouble).toBeNull();
            if (steps.some(({ forPeople }) => forPeople)) await room.close();
            return state.phase === "finished";
          }, "the room to finish");
          const folder = mkdtempSync(join(scratch, "record-"));
          writeFileSync(join(folder, "record.jsonl"), await file("record.jsonl"));
          expect(await verifyFolder(folder, head)).toMatchObject({ ok: true });
          expect(await file("report.html")).toContain(QUESTION);
          return JSON.parse(await file("result.json")).steps[0].outcome;
        },
      };
    }

    it("lists its rooms and studies, and keeps a finished one's head, outcome and addresses", async () => {
      const { runs, studies } = await server.facilitator.call("GET /api/home");
      expect(studies.map(({ id, state }) => [id, state])).toEqual(study ? [[study, "planned"]] : []);
      expect(runs.map(({ id }) => id).sort()).toEqual(
        Object.values(rooms)
          .map(({ id }) => id)
          .sort(),
      );
      const room = enter(rooms.finished);
      expect((await room.finish()).winners).toEqual(["Trees"]);
      expect((await room.call("GET /api/runs/{run}")).head).toBe(rooms.finished.head);
      expect((await room.ann.page()).me.email).toBe("ann@example.org");
    });

    it("lets people in by their links, but not by a revoked one or an erased person's", async () => {
      const { listening, finished } = rooms;
      const doors = [
        await door(listening.id, listening.links.Ann),
        await door(listening.id, revoked),
        await door(finished.id, finished.links.Cy),
      ];
      expect(doors.map(({ status }) => status)).toEqual([200, 401, 401]);
    });

    it("seats more people from a roster", async () => {
      const room = enter(rooms.listening);
      const [di] = await room.seat({ name: "Di", email: "di@example.org" });
      expect((await di.page()).me.email).toBe("di@example.org");
    });

    it("counts a vote from before beside one from now", async () => {
      const room = enter(rooms.listening);
      const [{ item: about }] = (await room.desk()).posts;
      await room.bob.answer(await room.bob.task(), "disagree", { kind: "vote", about });
      expect(await room.finish()).toMatchObject({ votes: 2 });
    });

    it("drafts from an opinion from before and one from now", async () => {
      const room = enter(rooms.drafting);
      const opinion = "The council should empty litter bins every day.";
      await room.bob.answer(await room.bob.task(), opinion, { kind: "opinion" });
      expect(await room.finish()).toMatchObject({ opinions: 2 });
    });

    it("adopts a text on a position from before and one from now", async () => {
      const room = enter(rooms.adopting);
      await room.bob.answer(await room.bob.task(), { stand: "agree" }, { kind: "position" });
      expect(await room.finish()).toMatchObject({ result: "consensus", versions: [{ attendance: { present: 2 } }] });
    });

    if (version !== FIRST_WITH_STUDY) return;
    it("carries out a study that was planned", async () => {
      const { call, send } = server.client(server.facilitator.token, { study });
      await call("POST /api/studies/{study}/acts", { body: { act: "start", request: request() } });
      await until(async () => {
        const { state, trouble } = await call("GET /api/studies/{study}");
        expect(trouble).toBeNull();
        return state === "finished";
      }, "the study to finish");
      expect(await (await send("GET /api/studies/{study}/report")).text()).toContain("Plant trees");
    });
  });
});
