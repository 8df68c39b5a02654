import { messageOf, Unavailable } from "../core/errors.ts";
import type { Staff } from "./staff.ts";

const TICK_MS = 1000;
/** What is behind is queued at most this often, since its job may well be running. */
const QUEUE_MS = 900;

interface Round {
  /** Reads where these stand, and queues those that are behind. */
  look(ids: string[]): Promise<void>;
  /** `isStaffed` has changed. */
  onStaffing?(): void;
  /** For any fault but an outage. The next round tries again. */
  onFault(message: string): void;
}

/**
 * What a server follows and jobs work on. Whether each needs a job is read from the database, once a second and on word
 * of a change, so nothing rests on any one process or message.
 */
export class Rounds<Followed> {
  /** Whether anyone took such jobs at the last count. */
  isStaffed = true;
  private readonly all = new Map<string, { one: Followed; queued: number }>();
  private readonly stirred = new Set<string>();
  private readonly timer = setInterval(() => this.tick(), TICK_MS).unref();
  private mustCount = true;
  private isClosed = false;
  private looking?: Promise<void>;

  constructor(
    private readonly staff: Pick<Staff<unknown>, "isThere" | "close">,
    private readonly round: Round,
  ) {}

  get(id: string): Followed | undefined {
    return this.all.get(id)?.one;
  }

  /** It is looked at now, unless it was only just queued. */
  follow(id: string, one: Followed): void {
    if (this.isClosed) return;
    const queued = this.all.get(id)?.queued ?? -QUEUE_MS;
    this.all.set(id, { one, queued });
    if (performance.now() - queued >= QUEUE_MS) this.stir(id);
  }

  drop(id: string): void {
    this.all.delete(id);
  }

  stir(id: string): void {
    if (!this.all.has(id)) return;
    this.stirred.add(id);
    this.looking ??= this.lookOn();
  }

  /** Whether one that is behind may be queued now. If so, it is taken to be. */
  isDue(id: string): boolean {
    const known = this.all.get(id);
    if (!known || performance.now() - known.queued < QUEUE_MS) return false;
    known.queued = performance.now();
    return true;
  }

  close(): Promise<void> {
    this.isClosed = true;
    clearInterval(this.timer);
    this.all.clear();
    this.stirred.clear();
    return this.staff.close(this.looking);
  }

  private tick(): void {
    this.mustCount = true;
    for (const id of this.all.keys()) this.stirred.add(id);
    this.looking ??= this.lookOn();
  }

  private async lookOn(): Promise<void> {
    await new Promise(setImmediate);
    do {
      if (this.mustCount) await this.count();
      const ids = [...this.stirred];
      this.stirred.clear();
      try {
        if (ids.length > 0) await this.round.look(ids);
      } catch (error) {
        if (!(error instanceof Unavailable)) this.round.onFault(messageOf(error));
      }
    } while (this.stirred.size > 0);
    this.looking = undefined;
  }

  private async count(): Promise<void> {
    const was = this.isStaffed;
    this.isStaffed = await this.staff.isThere().catch(() => was);
    this.mustCount = false;
    if (this.isStaffed !== was && !this.isClosed) this.round.onStaffing?.();
  }
}
