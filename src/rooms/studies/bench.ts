import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { messageOf, Unavailable } from "../../core/errors.ts";
import type { Host } from "../../core/model.ts";
import type { Handler } from "../../jobs/kind.ts";
import { Turns } from "../../jobs/turns.ts";
import { isUrl } from "../../store/sql/location.ts";
import { Overtaken } from "../../store/sql/mirror.ts";
import { isStudy } from "../../store/studies.ts";
import { faultOf, type Stock } from "../backstage/line.ts";
import { withoutPathsIn } from "../paths.ts";
import type { Study } from "../shapes/studies.ts";
import { type Part, partOfRun } from "./cabinet.ts";
import { type Filed, type Home, isUnderWay, type Loan } from "./home.ts";
import { type Done, Jobs } from "./job.ts";

const LOOK_MS = 500;
/** Saving a large study takes at most about a fifth of the time. */
const REST_PER_SAVE = 4;

const isWanted = (filed: Filed): boolean => !!filed.errand && (filed.state === "planning" || isUnderWay(filed));

function partsOf({ id, order, state }: Filed): Parameters<Home["lend"]>[2] {
  const rehearsed = "run" in order && state === "planning" ? partOfRun(order.run) : undefined;
  const mediated: Part[] =
    order.kind === "mediation" && isStudy(order.consultation) ? [{ id: order.consultation, path: "paid" }] : [];
  const own: Part = { id, path: "" };
  return state === "planning"
    ? { written: [own], read: rehearsed ? [rehearsed] : mediated }
    : { written: [own, ...mediated], read: [] };
}

function afterDone({ state }: Filed, { cost, ...done }: Done): Partial<Filed> {
  if (state === "planning") return { ...done, cost, state: cost ? "planned" : "finished" };
  return { ...done, state: done.trouble ? "failed" : "finished" };
}

function afterFault({ state }: Filed, error: unknown): Partial<Filed> {
  const trouble = messageOf(error);
  return state === "planning" ? { state: "refused", trouble, fault: faultOf(error) } : { state: "failed", trouble };
}

/** Does the errands of studies, in a server or a worker. It knows no kind: all their work is done by `Jobs`. */
export class Bench implements Handler<{ study: string }> {
  private readonly jobs: Jobs;
  private readonly turns = new Turns();
  private readonly running = new Map<string, AbortController>();
  private readonly withoutPaths = withoutPathsIn([]);

  constructor(
    private readonly home: Home,
    private readonly stock: Pick<Stock, "database" | "runs">,
    env: Host["env"] = process.env,
  ) {
    this.jobs = new Jobs(env);
  }

  /** One that was lost and taken again waits for its earlier run to let go. */
  run({ study }: { study: string }, signal: AbortSignal): Promise<void> {
    return this.turns.take(study, async () => {
      if (signal.aborted) return;
      const [holder, halting] = [randomUUID(), new AbortController()];
      this.running.set(study, halting);
      try {
        const filed = await this.home.change(study, (now) => {
          if (!isWanted(now)) return now.errand && { errand: undefined };
          const state = now.state === "planning" ? now.state : "running";
          return { state, errand: { ...now.errand, holder, progress: null } };
        });
        if (filed?.errand?.holder === holder) await this.hold(filed, holder, halting, signal);
      } finally {
        this.running.delete(study);
      }
    });
  }

  /** For a study that is no longer wanted. It resolves once nothing here writes to it. */
  halt(id: string): Promise<void> {
    this.running.get(id)?.abort();
    return this.turns.take(id, async () => {});
  }

  async close(): Promise<void> {
    await this.turns.settled();
    this.jobs.close();
  }

  private async hold(filed: Filed, holder: string, halting: AbortController, lost: AbortSignal): Promise<void> {
    const { home } = this;
    const { id, order } = filed;
    const signal = AbortSignal.any([lost, halting.signal]);
    /** What has been paid for is not given up for an outage, as long as the job is still this one's. */
    async function patiently<T>(work: () => Promise<T>): Promise<T> {
      for (; ; await sleep(LOOK_MS)) {
        try {
          return await work();
        } catch (error) {
          if (!(error instanceof Unavailable) || lost.aborted) throw error;
        }
      }
    }

    let loan: Loan | undefined;
    let end: Partial<Filed> | undefined;
    try {
      const lent = await home.lend(id, holder, partsOf(filed));
      loan = lent;
      const outcome = await this.attend(filed, lent, halting, signal).then(
        (done) => afterDone(filed, done),
        (error: unknown) => (signal.aborted || this.isOutage(filed, error) ? undefined : afterFault(filed, error)),
      );
      if (filed.state !== "planning" || (outcome && outcome.state !== "refused")) await patiently(lent.save);
      end = outcome;
    } catch (error) {
      if (error instanceof Unavailable) throw error;
      if (!(error instanceof Overtaken)) end = afterFault(filed, error);
    } finally {
      await loan?.close();
    }
    if (end?.trouble) end.trouble = this.withoutPaths(end.trouble);
    const settle = (now: Filed): Partial<Filed> | undefined => {
      if (now.errand?.holder !== holder) return undefined;
      if (end || !isWanted(now)) return { ...end, errand: undefined };
      const { models, embedder } = now.errand;
      return { state: now.state === "running" ? "queued" : now.state, errand: { models, embedder } };
    };
    // The table has contact details, and words that an erasure from the record would not reach.
    const isCoded = order.kind === "consultation" && end?.state === "finished";
    await patiently(() => home.change(id, settle, isCoded ? "given" : undefined));
  }

  /** Such a study is queued again. A request that waits for a plan is told, and can be sent again. */
  private isOutage({ state }: Filed, error: unknown): boolean {
    return error instanceof Unavailable && state !== "planning" && isUrl(this.stock.database);
  }

  /** While the work goes on, this saves its files, shows its progress, and halts it once it is no longer wanted. */
  private async attend(filed: Filed, loan: Loan, halting: AbortController, signal: AbortSignal): Promise<Done> {
    const { home } = this;
    const { id, order, cost, errand: { models, embedder, holder } = {} } = filed;
    const isOwn = (now?: Filed): now is Filed => !!now && isWanted(now) && now.errand?.holder === holder;
    let progress: Study["progress"] = null;
    async function look(): Promise<void> {
      const now = await home.find(id);
      if (!isOwn(now)) return halting.abort();
      if (!cost) return;
      if (!isDeepStrictEqual(now.errand?.progress, progress))
        await home.change(id, (one) => (isOwn(one) ? { errand: { ...one.errand, progress } } : undefined));
      await loan.save();
    }
    const over = new AbortController();
    const looking = (async () => {
      for (let rest = LOOK_MS; await sleep(rest, true, over).catch(() => false); ) {
        const began = performance.now();
        // Any other fault is met again by the last save.
        await look().catch((error: unknown) => error instanceof Overtaken && halting.abort());
        rest = Math.min(Math.max(LOOK_MS, REST_PER_SAVE * (performance.now() - began)), 10 * LOOK_MS);
      }
    })();
    try {
      if (!cost) await loan.cabinet.make(id);
      const stock = { ...this.stock, data: loan.cabinet.data, models, embedder };
      return await this.jobs.run({ id, order, stock, agreed: cost ?? undefined }, signal, (now) => {
        progress = now;
      });
    } finally {
      over.abort();
      await looking;
    }
  }
}
