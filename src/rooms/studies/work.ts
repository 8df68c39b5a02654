import { readdir, rm, writeFile } from "node:fs/promises";
import { InputError, messageOf } from "../../core/errors.ts";
import { listed } from "../../formats/wording.ts";
import { pacedHost } from "../../jobs/pace.ts";
import { recordIn } from "../../run/folder.ts";
import type { Status } from "../../run/progress.ts";
import type { Attendant } from "../../run/sitting.ts";
import { copyFor } from "../../store/copies.ts";
import { type Database, openDatabase } from "../../store/sql/database.ts";
import { isUrl } from "../../store/sql/location.ts";
import { strangersAmong } from "../archive/models.ts";
import { Shelf } from "../archive/shelf.ts";
import { withoutFolder } from "../archive/uploads.ts";
import { FAULTS, faultOf, type Stock } from "../backstage/line.ts";
import type { Cost, Study } from "../shapes/studies.ts";
import { Cabinet } from "./cabinet.ts";
import type { Done, Job } from "./job.ts";
import type { Kind, Plan } from "./kind.ts";
import { KINDS } from "./kinds.ts";

/** Half of what rooms have, since a provider's limit is shared with them. */
const CONCURRENCY = 4;
const LOOK_MS = 500;
const NOTES_KEPT = 20;
/** The files at the top of a study's folder that are its own working, and are not offered. */
const WORKING = /^(?:\.|audited\.txt$|(?:record|spending)\.jsonl)|\.(?:new|lock)$/;

/**
 * A study reads the copy that the facilitator could download, and never the record itself. So it holds no secret
 * answer, and stays as it is while the room goes on.
 */
async function copyRun(stock: Stock, id: string, folder: string): Promise<void> {
  const database = await openDatabase(stock.database, { isKnown: true });
  try {
    const run = await new Shelf(database.records, stock).find(id);
    if (!run) throw new InputError("There is no such run.");
    await writeFile(recordIn(folder), copyFor(run.lines), { mode: 0o600 });
  } finally {
    await database.close();
  }
}

function costOf({ estimate, models, recipients }: NonNullable<Plan["needs"]>): Cost {
  const { calls, input, output, seconds, cost, unplanned } = estimate;
  return { calls, tokens: input + output, seconds, dollars: cost, isPartial: unplanned.length > 0, models, recipients };
}

function attendantFor(signal: AbortSignal, notes: Set<string>): Attendant & { now(): Study["progress"] } {
  let status: (() => Status) | undefined;
  let task: Study["progress"] = null;
  return {
    now() {
      const now = task ?? status?.();
      return now ? { doing: now.doing, share: now.share, secondsLeft: now.secondsLeft } : null;
    },
    env: process.env,
    signal,
    say: (note) => void notes.add(note),
    progress(doing, done, total) {
      task = done < total ? { doing, share: done / total, secondsLeft: null } : null;
    },
    began(_, now) {
      status = now;
    },
  };
}

async function workOn({ id, order, stock, agreed }: Job, attendant: Attendant): Promise<Omit<Done, "notes">> {
  const cabinet = new Cabinet(stock.data);
  const shown = agreed ? "paid" : "free";
  const [given, out] = [cabinet.pathOf(id, "given"), cabinet.pathOf(id, shown)];
  const kind = (await KINDS[order.kind]()) as Kind;
  if (!kind.resumes) await rm(out, { recursive: true, force: true });
  if ("run" in order && !agreed) await copyRun(stock, order.run, given);
  const options = { out, embedder: stock.embedder, concurrency: CONCURRENCY };
  const plan = await kind.plan(order, { given, options, stock, attendant, isAgreed: agreed !== undefined });

  let cost = plan.needs ? costOf(plan.needs) : null;
  const unknown = agreed
    ? (cost?.recipients.filter((one) => !agreed.recipients.includes(one)) ?? [])
    : await (cost ? strangersAmong(cost.recipients, stock, attendant) : []);
  if (unknown.length > 0) {
    const why = agreed ? "was not in its plan" : "this server was not started with";
    const cause = `Its calls to models would send words to ${listed(unknown)}, which ${why}.`;
    if (agreed || !plan.hasFreePart) throw new InputError(cause);
    attendant.say(cause);
    cost = null;
  }
  const trouble = agreed || !cost || plan.hasFreePart ? await plan.carryOut() : undefined;
  // Starting again would clear away what is shown.
  if (trouble && !kind.resumes) throw new Error(trouble);
  const entries = await readdir(out, { withFileTypes: true }).catch(() => []);
  const { offers = (name: string) => !WORKING.test(name) } = kind;
  const files = entries.flatMap((entry) => (entry.isFile() && offers(entry.name) ? entry.name : []));
  return { title: plan.title, level: plan.level ?? null, cost, files: files.sort(), shown, trouble: trouble ?? null };
}

let limits: Promise<Database> | undefined;

/** On PostgreSQL a study's calls keep to the deployment's rate limits, behind those of rooms. */
async function paced(attendant: Attendant, { database }: Stock): Promise<Attendant> {
  if (!isUrl(database)) return attendant;
  limits ??= openDatabase(database, { isKnown: true }).catch((error: unknown) => {
    limits = undefined;
    throw error;
  });
  return pacedHost(attendant, await limits);
}

/** Plans a study and does what needs no model, or, once its cost is agreed, does the rest. */
export async function work(job: Job, signal: AbortSignal, tell: (now: Study["progress"]) => void): Promise<Done> {
  const cabinet = new Cabinet(job.stock.data);
  const tidy = (text: string): string =>
    (["given", "free", "paid"] as const).reduce((rest, at) => withoutFolder(rest, cabinet.pathOf(job.id, at)), text);
  const notes = new Set<string>();
  const { now, ...attendant } = attendantFor(signal, notes);
  const timer = setInterval(() => tell(now()), LOOK_MS);
  try {
    const done = await workOn(job, await paced(attendant, job.stock));
    return { ...done, trouble: done.trouble && tidy(done.trouble), notes: [...notes].slice(0, NOTES_KEPT).map(tidy) };
  } catch (error) {
    throw new FAULTS[faultOf(error)](tidy(messageOf(error)));
  } finally {
    clearInterval(timer);
  }
}
