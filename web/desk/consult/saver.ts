import type { Edit, Overview, Saved } from "../../../src/rooms/shapes/consultations.ts";
import { call, type Failure, failureOf, newRequest } from "../../shared/api.ts";
import { keep, keyIn, read } from "../../shared/kept.ts";

export const NAME_KEY = keyIn("desk", "reviewer");
const RETRY_MS = 5000;
const BATCH = 200;

/** Once it has been sent, nothing is added to it, so that sending it again counts once. */
interface Batch {
  request: string;
  changes: Edit[];
  isSent?: boolean;
  refusal?: Pick<Failure, "error" | "code">;
}

export interface SaverState {
  overview?: Overview;
  /** Why the overview could not be loaded. */
  failure?: Failure;
  /** Changes that this device holds and the server does not, and what keeps them here. */
  waiting: number;
  hindrance?: Failure;
  refused: Batch[];
  /** How many of those were given up. A list that showed one as made is loaded again. */
  discarded: number;
  /** How many other answers the model changed after the latest save, and whether that one was queued. */
  latest?: { recoded: number; wasQueued: boolean };
}

/** What a change is to. */
type Subject = { kind: Edit["kind"] } & Partial<Record<"response" | "question" | "point" | "flag", string>>;

const keyOf = ({ kind, response, question, point, flag }: Subject): string =>
  JSON.stringify([kind, response, question, point, flag]);

const isRefusalOf = ({ refusal, changes }: Batch, subject: Subject): boolean =>
  refusal !== undefined && changes.some((one) => keyOf(one) === keyOf(subject));

const mayPass = ({ isPassing, code }: Failure): boolean => isPassing || code === "closed" || code === "signed-out";

/**
 * All saves to one consultation, in the order that they were made. Quick ones are queued on this device and sent in
 * the background, since learning from one can take seconds.
 */
export class Saver {
  state: SaverState = { waiting: 0, refused: [], discarded: 0 };
  readonly params: { consultation: string };
  private readonly listeners = new Set<() => void>();
  /** The browser's other tabs on this consultation, which share its drafts and so must hear of each save. */
  private readonly tabs: BroadcastChannel;
  private draining?: Promise<void>;
  private retry?: ReturnType<typeof setTimeout>;

  constructor(readonly id: string) {
    this.params = { consultation: id };
    this.tabs = new BroadcastChannel(keyIn(id, "saved"));
    this.tabs.onmessage = ({ data }: MessageEvent<Overview>) => this.take(data);
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  readonly load = async (): Promise<void> => {
    this.tell({ latest: undefined });
    void this.drain();
    await this.look();
  };

  /** It takes the place of a refused change to the same thing. */
  queue(change: Edit): void {
    const batches = this.batches().filter((one) => !isRefusalOf(one, change));
    const last = batches.at(-1);
    if (last && !last.isSent && last.changes.length < BATCH) last.changes.push(change);
    else batches.push({ request: newRequest(), changes: [change] });
    this.store(batches);
    void this.drain();
  }

  isRefused(subject: Subject): boolean {
    return this.state.refused.some((one) => isRefusalOf(one, subject));
  }

  /** Resolves when the queue is empty, or cannot be sent for now. */
  drain(): Promise<void> {
    this.draining ??= this.sendAll().finally(() => {
      this.draining = undefined;
    });
    return this.draining;
  }

  /** For a save whose form waits for it. `send` is given the officer's name. */
  async after(send: (by: string) => Promise<Saved>): Promise<Saved> {
    await this.drain();
    if (this.state.hindrance) throw this.state.hindrance;
    return this.send(send, false);
  }

  readonly save = (body: { request: string; changes: Edit[]; revision?: number }): Promise<Saved> =>
    this.after((by) => this.post({ ...body, by })).catch(async (error: unknown) => {
      // The form then shows what the officer had not seen.
      if (!mayPass(failureOf(error))) await this.load();
      throw error;
    });

  /** Puts a refused change back in the queue, over any that a colleague has made, or gives it up. */
  settle(request: string, isKept: boolean): void {
    const { changes = [], refusal } = this.batches().find((one) => one.request === request) ?? {};
    this.replace(request, []);
    if (!isKept) this.tell({ discarded: this.state.discarded + 1 });
    else for (const one of changes) this.queue(refusal?.code === "changed" ? { ...one, was: undefined } : one);
  }

  private async sendAll(): Promise<void> {
    clearTimeout(this.retry);
    for (let next = this.next(); next; next = this.next()) {
      const { request, changes } = next;
      this.replace(request, [{ request, changes, isSent: true }]);
      const failure = await this.send((by) => this.post({ request, changes, by }), true).then(
        () => undefined,
        failureOf,
      );
      if (failure && mayPass(failure)) {
        this.retry = setTimeout(() => this.drain(), RETRY_MS);
        return this.tell({ hindrance: failure });
      }
      // A save is all or nothing, so the sound changes of a refused one go again by themselves.
      const singles = changes.map((one, at) => ({ request: `${request}-${at}`, changes: [one], isSent: true }));
      const refusal = failure && { error: failure.error, code: failure.code };
      const refused = changes.length > 1 ? singles : [{ request, changes, isSent: true, refusal }];
      this.replace(request, failure ? refused : []);
      // What the page offers may be why, such as a theme that has gone.
      if (failure && changes.length === 1) await this.look();
    }
    this.tell({ hindrance: undefined });
  }

  private look(): Promise<void> {
    return call("GET /api/consultations/{consultation}", { params: this.params }).then(
      (overview) => this.take(overview),
      (error: unknown) => this.tell({ failure: failureOf(error) }),
    );
  }

  private post(body: { request: string; changes: Edit[]; by: string }): Promise<Saved> {
    return call("POST /api/consultations/{consultation}/changes", { params: this.params, body });
  }

  private async send(send: (by: string) => Promise<Saved>, wasQueued: boolean): Promise<Saved> {
    const saved = await send(read<string>(NAME_KEY) ?? "");
    this.tell({ latest: { recoded: saved.recoded, wasQueued }, hindrance: undefined });
    this.take(saved.consultation);
    this.tabs.postMessage(saved.consultation);
    return saved;
  }

  /** A reply that was overtaken is passed over. */
  private take(overview: Overview): void {
    const isOld = overview.revision < (this.state.overview?.revision ?? 0);
    this.tell({ failure: undefined, ...(!isOld && { overview }) });
  }

  /** Read afresh each time, since another tab may share the queue. */
  private batches(): Batch[] {
    return read<Batch[]>(keyIn(this.id, "changes")) ?? [];
  }

  private next(): Batch | undefined {
    return this.batches().find(({ refusal }) => refusal === undefined);
  }

  private replace(request: string, others: Batch[]): void {
    this.store(this.batches().flatMap((one) => (one.request === request ? others : one)));
  }

  private store(batches: Batch[]): void {
    keep(keyIn(this.id, "changes"), batches.length > 0 ? batches : undefined);
    this.tell({});
  }

  private tell(news: Partial<SaverState>): void {
    const batches = this.batches();
    const refused = batches.filter(({ refusal }) => refusal !== undefined);
    const waiting = batches.flatMap(({ refusal, changes }) => (refusal === undefined ? changes : [])).length;
    this.state = { ...this.state, ...news, waiting, refused };
    for (const listener of this.listeners) listener();
  }
}

const savers = new Map<string, Saver>();

/** It outlives its page, so that the queue is still sent when the officer goes elsewhere. */
export function saverFor(id: string): Saver {
  if (!savers.has(id)) savers.set(id, new Saver(id));
  return savers.get(id) as Saver;
}

/** What each part of the review is given. */
export interface Reviewing {
  saver: Saver;
  overview: Overview;
}
