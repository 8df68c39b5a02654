import { copyFile, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import pLimit from "p-limit";
import { messageOf } from "../../core/errors.ts";
import type { Peers } from "../../store/sql/peers.ts";
import { layOut } from "../archive/uploads.ts";
import type { Stock } from "../backstage/line.ts";
import { digest } from "../digest.ts";
import { Refusal } from "../refusal.ts";
import type { NewStudy, Order, Study, StudyAct, StudySummary } from "../shapes/studies.ts";
import { Cabinet, type Filed, type Lodged, type Place } from "./cabinet.ts";
import { Custody } from "./custody.ts";
import { Jobs } from "./job.ts";

export interface Setting {
  stock: Stock;
  /** Where other servers may share the data folder. */
  peers?: Peers;
  /** How often a room or a run has been erased from. Undefined if it is not there. */
  erasuresIn(run: string): Promise<number | undefined>;
  /** Resolves once nothing else reads or writes a study's folder, or remembers what it held. */
  release(id: string): Promise<void>;
  withoutPaths(message: string): string;
  say(message: string): void;
}

interface Busy {
  stopping: AbortController;
  /** Once it has a process. It never rejects. */
  ended?: Promise<unknown>;
  progress?: Study["progress"];
}

/** Work estimated at less has a lane of its own, so that a question does not wait for a rehearsal. */
const SHORT_SECONDS = 120;
const SWEEP_MS = 2000;
const REQUESTS_KEPT = 100;

const isUnderWay = (filed?: Filed | null): boolean => filed?.state === "queued" || filed?.state === "running";

const summaryOf = ({ id, kind, title, run, created, state, files, level, order }: Filed): StudySummary => ({
  ...{ id, kind, title, run, created, state, level },
  consultation: order.kind === "mediation" ? order.consultation : null,
  hasReport: files.includes("report.html"),
});

/** Writes an order's uploads into a folder. */
async function lodge(order: Order, folder: string): Promise<Lodged> {
  const [file, files] = ["file" in order ? order.file : undefined, "files" in order ? order.files : undefined];
  await layOut([...(file ? [file] : []), ...(files ?? [])], folder);
  return { ...order, file: file?.name, files: files?.map(({ name }) => name) } as Lodged;
}

/** A server's studies. It keeps their states and turns, and knows no kind: all their work is done by `Jobs`. */
export class Studies {
  readonly cabinet: Cabinet;
  private readonly custody?: Custody;
  private readonly jobs = new Jobs();
  private readonly all = new Map<string, Filed>();
  private readonly busy = new Map<string, Busy>();
  private readonly planning = new Map<string, { run: string | null; erasures: number; made: Promise<void> }>();
  private readonly lanes = { planning: pLimit(2), short: pLimit(1), long: pLimit(1) };
  /** Changes to the cabinet go one at a time. */
  private readonly inTurn = pLimit(1);
  private readonly timer = setInterval(() => this.busy.size > 0 && this.sweep().catch(() => {}), SWEEP_MS).unref();

  constructor(private readonly setting: Setting) {
    this.cabinet = new Cabinet(setting.stock.data);
    this.custody =
      setting.peers &&
      new Custody(setting.peers, {
        take: async (id) => this.file(id, (await this.cabinet.list(id)).get(id), true),
        halt: (id) => void this.halt(id, new Refusal("closed", "The study was stopped. Try again.")),
      });
  }

  /** What was under way is left stopped, since going on costs money. */
  async open(): Promise<void> {
    for (const [id, filed] of await this.cabinet.list()) {
      if (filed) this.file(id, filed, true);
      // Another server may be planning it.
      else
        await this.inCustody(
          id,
          async () => (this.all.has(id) ? undefined : this.cabinet.remove(id)),
          () => false,
        );
    }
    this.sweep().catch(() => {});
  }

  async list(): Promise<StudySummary[]> {
    await this.sweep();
    return this.summaries();
  }

  async find(id: string): Promise<Filed> {
    await this.sweep({ id });
    const filed = this.all.get(id);
    if (!filed) throw new Refusal("missing", "There is no such study. It may have been deleted.");
    return filed;
  }

  async describe(id: string): Promise<Study> {
    const filed = await this.find(id);
    const { cost, notes, trouble, files } = filed;
    const isElsewhere = filed.state === "running" && this.custody && !this.busy.has(id);
    const progress = isElsewhere ? await this.progressOf(id) : (this.busy.get(id)?.progress ?? null);
    const { withoutPaths } = this.setting;
    const said = { notes: notes.map(withoutPaths), trouble: trouble && withoutPaths(trouble) };
    return { ...summaryOf(filed), ...said, cost, files, progress };
  }

  /** Resolves once the study is planned, and whatever needs no model is done. A faulty order leaves nothing behind. */
  async create({ request, order }: NewStudy): Promise<string> {
    const id = digest("study", request).slice(0, 16);
    const audit = "audit" in order && order.audit !== undefined ? await this.auditNamed(order.audit) : undefined;
    const run = "run" in order ? order.run : null;
    const erasures = run === null ? 0 : await this.setting.erasuresIn(run);
    if (erasures === undefined) throw new Refusal("missing", "There is no such run.");
    await this.reread(id);
    if (!this.all.has(id) && !this.planning.has(id)) {
      const plan = async (): Promise<void> =>
        this.all.has(id) ? undefined : this.plan({ id, run, erasures }, order, audit);
      const made = this.inCustody(id, plan).finally(() => this.planning.delete(id));
      this.planning.set(id, { run, erasures, made });
    }
    await this.planning.get(id)?.made;
    return (await this.find(id)).id;
  }

  async act(id: string, { request, act }: StudyAct): Promise<void> {
    await this.inCustody(
      id,
      () => this.meet(id, { request, act }),
      async () => {
        const filed = await this.find(id);
        if (filed.requests.includes(request) || (act === "start" && isUnderWay(filed))) return false;
        if (act === "stop") this.custody?.demand(id);
        return true;
      },
    );
  }

  /** Keeps what the facilitator has made of a drafted brief. */
  async keepEdit(id: string, text: string): Promise<void> {
    await this.inCustody(id, () => this.note(id, "edited.yaml", text));
  }

  remove(id: string, why = "The study was deleted."): Promise<void> {
    return this.inCustody(
      id,
      () => this.discard(id, why),
      () => {
        this.custody?.demand(id);
        return true;
      },
    );
  }

  /** The newest first. They write to their consultation's folder. */
  async mediationsOf(consultation: string): Promise<StudySummary[]> {
    await this.reread();
    return this.summaries().filter((one) => one.consultation === consultation);
  }

  /** Removes the studies that hold words from before an erasure. It can look at one study or one run alone. */
  async sweep(only: { id?: string; run?: string } = {}): Promise<void> {
    await this.reread(only.id);
    const counts = new Map<string, number>();
    for (const [id, { run, erasures }] of [...this.planning, ...this.all]) {
      if (run === null || id !== (only.id ?? id) || run !== (only.run ?? run)) continue;
      if (!counts.has(run)) counts.set(run, (await this.setting.erasuresIn(run)) ?? 0);
      if ((counts.get(run) ?? 0) > erasures) await this.remove(id, "Someone was erased meanwhile. Try again.");
    }
  }

  async close(): Promise<void> {
    clearInterval(this.timer);
    await Promise.all([...this.busy.keys()].map((id) => this.halt(id, new Error("The server is stopping."))));
    this.jobs.close();
    await this.inTurn(() => {});
  }

  private async meet(id: string, { request, act }: StudyAct): Promise<void> {
    const filed = await this.find(id);
    if (filed.requests.includes(request)) return;
    filed.requests = [...filed.requests.slice(1 - REQUESTS_KEPT), request];
    if (act === "stop") await this.halt(id, new Error("It was stopped."));
    else if (filed.state !== "finished" && !this.busy.has(id)) this.start(filed);
    const isHalted = !this.busy.has(id) && isUnderWay(filed);
    await this.change(filed, isHalted ? { state: "stopped" } : {});
  }

  private async discard(id: string, why: string): Promise<void> {
    const isKnown = this.all.delete(id) || this.planning.has(id);
    await this.halt(id, new Refusal("closed", why));
    if (!isKnown) return;
    for (const mediation of await this.mediationsOf(id)) await this.remove(mediation.id, why);
    await this.setting.release(id);
    await this.inTurn(() => this.cabinet.remove(id));
  }

  /** Reads what other servers have written. One that was under way on a server that has gone is stopped. */
  private async reread(only?: string): Promise<void> {
    const { custody, cabinet } = this;
    if (!custody) return;
    const found = await cabinet.list(only);
    for (const id of only === undefined ? new Set([...this.all.keys(), ...found.keys()]) : [only]) {
      const isCut = isUnderWay(found.get(id)) && !(await custody.isElsewhere(id));
      // It may have ended well since it was read.
      const filed = (isCut || !found.has(id) ? await cabinet.list(id) : found).get(id);
      if (!custody.has(id) && !this.busy.has(id)) this.file(id, filed, isCut);
    }
  }

  private file(id: string, filed: Filed | null | undefined, isCut: boolean): void {
    if (filed) this.all.set(id, isCut && isUnderWay(filed) ? { ...filed, state: "stopped" } : filed);
    else this.all.delete(id);
  }

  /** For all that writes to a study's folder. While another server has it, this waits as long as `goesOn` says. */
  private inCustody(
    id: string,
    work: () => Promise<void>,
    goesOn = (): boolean | Promise<boolean> => true,
  ): Promise<void> {
    return this.custody?.keep(id, work, goesOn) ?? work();
  }

  private note(id: string, place: Place, text: string): Promise<void> {
    return this.inTurn(async () => {
      if (this.all.has(id)) await this.cabinet.write(id, place, text);
    });
  }

  private async progressOf(id: string): Promise<Study["progress"]> {
    return JSON.parse(await readFile(this.cabinet.pathOf(id, "progress.json"), "utf8").catch(() => "null"));
  }

  private summaries(): StudySummary[] {
    return [...this.all.values()].map(summaryOf).sort((a, b) => b.created.localeCompare(a.created));
  }

  private async auditNamed(id: string): Promise<Filed> {
    const filed = await this.find(id);
    if (filed.kind === "audit" || filed.kind === "file-audit") return filed;
    throw new Refusal("unfit", "That study is not an audit.");
  }

  private async plan(known: Pick<Filed, "id" | "run" | "erasures">, given: Order, audit?: Filed): Promise<void> {
    const { cabinet, setting } = this;
    const { id } = known;
    const created = new Date().toISOString();
    try {
      await this.occupy(id, "planning", async ({ stopping: { signal } }) => {
        const folder = await cabinet.make(id);
        const order = await lodge(given, folder);
        if (audit) await copyFile(cabinet.pathOf(audit.id, audit.shown, "result.json"), join(folder, "result.json"));
        const done = await this.jobs.run({ id, order, stock: setting.stock }, signal);
        const state = done.cost ? "planned" : "finished";
        const filed: Filed = { ...known, ...done, kind: order.kind, order, created, state, requests: [] };
        await cabinet.write(id, "study.json", JSON.stringify(filed));
        signal.throwIfAborted();
        this.all.set(id, filed);
      });
    } catch (error) {
      await cabinet.remove(id);
      throw error;
    }
  }

  private start(filed: Filed): void {
    const { id, order, cost } = filed;
    const { stock, say } = this.setting;
    if (!cost) return;
    Object.assign(filed, { state: "queued", trouble: null });
    const carry = async (busy: Busy): Promise<void> => {
      const { signal } = busy.stopping;
      await this.change(filed, { state: "running" });
      try {
        const { cost: _, ...done } = await this.jobs.run({ id, order, stock, agreed: cost }, signal, (progress) => {
          const isNews = this.custody?.has(id) && !isDeepStrictEqual(progress, busy.progress);
          busy.progress = progress;
          if (isNews) this.note(id, "progress.json", JSON.stringify(progress)).catch(() => {});
        });
        await this.change(filed, { ...done, state: done.trouble ? "failed" : "finished" });
        // The table has contact details, and words that an erasure from the record would not reach.
        if (order.kind === "consultation") await rm(this.cabinet.pathOf(id, "given"), { recursive: true, force: true });
      } catch (error) {
        if (!signal.aborted) await this.change(filed, { state: "failed", trouble: messageOf(error) });
      }
    };
    const lane = cost.seconds < SHORT_SECONDS && !cost.isPartial ? "short" : "long";
    this.inCustody(id, () => this.occupy(id, lane, carry)).catch((error: unknown) => {
      if (filed.state !== "running" || this.busy.has(id)) return;
      say(`Study ${id}: ${messageOf(error)}`);
      Object.assign(filed, { state: "failed", trouble: messageOf(error) });
    });
  }

  /** Does some work when its lane is free, unless the study has been halted by then. */
  private async occupy(id: string, lane: keyof Studies["lanes"], work: (busy: Busy) => Promise<void>): Promise<void> {
    const busy: Busy = { stopping: new AbortController() };
    this.busy.set(id, busy);
    const { signal } = busy.stopping;
    // One that is halted while it waits must not stay in this server's custody until its lane is free.
    const halted = new Promise<void>((_, reject) =>
      signal.addEventListener("abort", () => busy.ended || reject(signal.reason)),
    );
    const done = this.lanes[lane](() => {
      signal.throwIfAborted();
      const working = work(busy).finally(() => this.busy.delete(id));
      busy.ended = working.catch(() => {});
      return working;
    });
    await Promise.race([done, halted]);
  }

  private async halt(id: string, reason: Error): Promise<void> {
    const busy = this.busy.get(id);
    busy?.stopping.abort(reason);
    if (busy?.ended) await busy.ended;
    else this.busy.delete(id);
  }

  private async change(filed: Filed, changes: Partial<Filed>): Promise<void> {
    Object.assign(filed, changes);
    const { id } = filed;
    await this.inTurn(async () => {
      if (this.all.get(id) === filed) await this.cabinet.write(id, "study.json", JSON.stringify(filed));
    });
  }
}
