import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, Unavailable } from "../../core/errors.ts";
import { sparingly } from "../../jobs/sparingly.ts";
import { Overtaken } from "../../store/sql/mirror.ts";
import type { Peers } from "../../store/sql/peers.ts";
import { isStudy } from "../../store/studies.ts";
import { FAULTS, type Stock } from "../backstage/line.ts";
import { idFor } from "../digest.ts";
import { Refusal } from "../refusal.ts";
import type { NewStudy, Study, StudyAct, StudySummary } from "../shapes/studies.ts";
import type { Bench } from "./bench.ts";
import { type Part, rehearsalOf } from "./cabinet.ts";
import type { Crew } from "./crew.ts";
import { type Errand, type Filed, type Home, isUnderWay } from "./home.ts";
import { lodge } from "./lodging.ts";
import { isShown, type Shown, summariesOf, summaryOf } from "./summaries.ts";

export interface Setting extends Pick<Stock, "models" | "embedder"> {
  peers?: Peers;
  /** How often a room or a run has been erased from. Undefined if it is not there. */
  erasuresIn(run: string): Promise<number | undefined>;
  /** Resolves once nothing else here reads or writes a study's folder, or remembers what it held. */
  release(id: string): Promise<void>;
  withoutPaths(message: string): string;
  say(message: string): void;
}

const TICK_MS = 1000;
const SWEEP_MS = 60_000;
const LOOK_MS = 50;
/** A holder that has not let go of a stopped study by then is shut out. */
const STOP_MS = 6000;
/** No request waits so long for a study to be planned. */
const ORPHAN_MS = 3_600_000;
const REQUESTS_KEPT = 100;
const NO_WORKER = "No worker is running. The study goes on once `folkmoot worker` is started.";

const isOrphan = (filed: Filed): boolean =>
  !isShown(filed) &&
  ((filed.state === "planning" && !filed.errand) || Date.now() - Date.parse(filed.created) > ORPHAN_MS);

/** What a server is asked about studies. Their states and files are in a `Home`, and a `Crew` does their work. */
export class Studies {
  private readonly timer = setInterval(() => {
    this.ticking ??= this.tick();
  }, TICK_MS).unref();
  /** Whoever erased someone may have been killed before it removed their studies. */
  private readonly sweeper = setInterval(() => this.sweep().catch(() => {}), SWEEP_MS).unref();
  private ticking?: Promise<void>;
  private readonly say = sparingly((message) => this.setting.say(message));
  private isClosed = false;

  constructor(
    readonly home: Home,
    private readonly bench: Bench,
    private readonly crew: Crew,
    private readonly setting: Setting,
  ) {}

  async list(): Promise<StudySummary[]> {
    return summariesOf(await this.sift(await this.home.list()));
  }

  async find(id: string): Promise<Shown> {
    const filed = await this.kept(id);
    if (!filed || !isShown(filed)) throw new Refusal("missing", "There is no such study. It may have been deleted.");
    return filed;
  }

  async describe(id: string): Promise<Study> {
    const filed = await this.find(id);
    const { cost, notes, trouble, files, errand } = filed;
    const { withoutPaths } = this.setting;
    const said = { notes: notes.map(withoutPaths), trouble: trouble && withoutPaths(trouble) };
    const progress = filed.state === "running" ? (errand?.progress ?? null) : null;
    const study = { ...summaryOf(filed), ...said, cost, files, progress };
    if (!isUnderWay(filed) || (await this.crew.isThereFor(filed).catch(() => true))) return study;
    return { ...study, state: "queued", progress: null, trouble: NO_WORKER };
  }

  /** Resolves once the study is planned, and whatever needs no model is done. A faulty order leaves nothing behind. */
  async create({ request, order }: NewStudy): Promise<string> {
    const id = idFor("study", request);
    const audit = "audit" in order && order.audit !== undefined ? await this.auditNamed(order.audit) : undefined;
    const run = "run" in order ? order.run : null;
    const erasures = run === null ? 0 : await this.setting.erasuresIn(run);
    if (erasures === undefined) throw new Refusal("missing", "There is no such run.");
    if (!(await this.kept(id))) await lodge(this.home, { id, run, erasures, errand: this.errand() }, order, audit);
    await this.planned(id);
    return (await this.find(id)).id;
  }

  async act(id: string, { request, act }: StudyAct): Promise<void> {
    await this.find(id);
    const filed = await this.home.change(id, (now) => {
      if (now.requests.includes(request)) return undefined;
      const requests = [...now.requests.slice(1 - REQUESTS_KEPT), request];
      if (act === "stop" && isUnderWay(now))
        return { requests, state: "stopped", errand: now.errand?.holder ? now.errand : undefined };
      if (act === "stop" || isUnderWay(now) || now.state === "finished" || !now.cost) return { requests };
      return { requests, state: "queued", trouble: null, errand: this.errand() };
    });
    // The next tick asks again.
    if (filed && isUnderWay(filed)) await this.crew.summon(filed).catch(() => {});
    else if (filed?.errand) await this.halt(filed);
  }

  /** One server at a time changes a study's files, or those of a run of the command line. */
  write<T>(part: Part, work: () => Promise<T>): Promise<T> {
    const write = (): Promise<T> => (isStudy(part.id) ? this.home.writing(part, work) : work());
    return (this.setting.peers?.relay.inTurn(`study ${part.id}`, write) ?? write()).catch((error: unknown) => {
      throw error instanceof Overtaken ? new Refusal("closed", `${error.message} Try again.`) : error;
    });
  }

  remove(id: string): Promise<void> {
    return this.home.remove(id, async () => {
      await this.bench.halt(id);
      for (const { id: other, order } of await this.home.list())
        if (order.kind === "mediation" && order.consultation === id) await this.remove(other);
      await this.setting.release(id);
    });
  }

  /** The newest first. They write to their consultation's folder. */
  async mediationsOf(consultation: string): Promise<StudySummary[]> {
    return summariesOf(await this.home.list()).filter((one) => one.consultation === consultation);
  }

  /** Removes the studies that hold words from before an erasure. It can look at one run alone. */
  async sweep(only?: { run: string }): Promise<void> {
    // A rehearsal's runs have no people, and to look at one is to copy it.
    const isDue = ({ run }: Filed): boolean => (only ? run === only.run : !rehearsalOf(run ?? ""));
    await this.sift((await this.home.list()).filter(isDue));
  }

  async close(): Promise<void> {
    this.isClosed = true;
    clearInterval(this.timer);
    clearInterval(this.sweeper);
    await this.crew.close();
  }

  /** Whether work is wanted is read from the home, so nothing rests on any one process or message. */
  private async tick(): Promise<void> {
    try {
      await this.home.tidy();
      for (const filed of await this.sift(await this.home.list("wanted")))
        if (isUnderWay(filed) && !this.isClosed) await this.crew.summon(filed);
    } catch (error) {
      if (!(error instanceof Unavailable || this.isClosed))
        this.say(`Studies could not be queued: ${messageOf(error)}`);
    }
    this.ticking = undefined;
  }

  private async kept(id: string): Promise<Filed | undefined> {
    const found = await this.home.find(id);
    return found && (await this.sift([found]))[0];
  }

  /** Gives those that may be kept, and removes the rest. */
  private async sift(all: Filed[]): Promise<Filed[]> {
    const [counts, kept] = [new Map<string | null, number>([[null, 0]]), [] as Filed[]];
    for (const filed of all) {
      const { id, run, erasures } = filed;
      if (run !== null && !counts.has(run)) counts.set(run, (await this.setting.erasuresIn(run)) ?? 0);
      if ((counts.get(run) ?? 0) > erasures || isOrphan(filed)) await this.remove(id);
      else kept.push(filed);
    }
    return kept;
  }

  private errand(): Errand {
    return { models: this.setting.models, embedder: this.setting.embedder };
  }

  private async auditNamed(id: string): Promise<Part> {
    const { kind, shown } = await this.find(id);
    if (kind === "audit" || kind === "file-audit") return { id, path: `${shown}/result.json` };
    throw new Refusal("unfit", "That study is not an audit.");
  }

  /** Only a request that waits for a plan asks for it. */
  private async planned(id: string): Promise<void> {
    for (let looks = 0; !this.isClosed; await sleep(LOOK_MS)) {
      const filed = await this.home.find(id);
      if (!filed) throw new Refusal("closed", "The study was deleted, or someone was erased meanwhile. Try again.");
      if (isShown(filed)) return;
      if (filed.state === "refused") {
        // Time for a repeat of the request to learn why.
        await sleep(2 * LOOK_MS);
        await this.remove(id);
        throw new FAULTS[filed.fault ?? "other"](filed.trouble ?? "");
      }
      if (looks++ % (TICK_MS / LOOK_MS) === 0) await this.crew.summon(filed);
    }
    throw new Unavailable("The server is stopping.");
  }

  /** Waits for its holder to save what it has. */
  private async halt({ id, errand }: Filed): Promise<void> {
    const isHeld = (now?: Filed): boolean => now?.state === "stopped" && now.errand?.holder === errand?.holder;
    await this.bench.halt(id);
    const end = performance.now() + STOP_MS;
    while (isHeld(await this.home.find(id)) && performance.now() < end) await sleep(LOOK_MS);
    await this.home.change(id, (now) => (isHeld(now) ? { errand: undefined } : undefined));
  }
}
