import { PostgresConnection, PostgresQueueBackend, Queue } from "bullmq";
import pLimit from "p-limit";
import { InputError, messageOf } from "../core/errors.ts";
import { shown } from "../store/sql/location.ts";
import { outageOr } from "../store/sql/postgres.ts";
import type { Kind } from "./kind.ts";

// BullMQ's queues, in a schema beside the records. They hold nothing that the records cannot give again.

const SCHEMA = "folkmoot_jobs";
const CONNECTIONS = 3;
const CONNECT_MS = 10_000;
/** All of BullMQ's queries are brief, so one that takes this long has lost its connection. */
const QUERY_MS = 20_000;
/** What a worker's listening connection is called, before the kinds that it takes. PostgreSQL keeps 63 bytes. */
const WORKER = "folkmoot-worker";

type Listener = Awaited<ReturnType<PostgresConnection["getListenClient"]>>;

/** Every queue subscribes on the one listening client, and pg prints a warning unless its queries come one at a time. */
class SharedConnection extends PostgresConnection {
  private listener?: Listener;

  override async getListenClient(): Promise<Listener> {
    const client = await super.getListenClient();
    if (client === this.listener) return client;
    this.listener = client;
    const [query, oneAtATime] = [client.query.bind(client), pLimit(1)];
    client.query = ((...given: Parameters<typeof query>) => oneAtATime(() => query(...given))) as typeof query;
    return client;
  }
}

/** An outage is of the same kind here as in the records, so that a request that meets it is told to try again. */
const failed = (error: unknown): Promise<never> => Promise.reject(outageOr(error));

export class Queues {
  private readonly queues = new Map<string, Queue>();

  private readonly announced = new Set<string>();

  private constructor(private readonly connection: PostgresConnection) {}

  /** Makes the schema if it is not there. All of a process's queues share its few connections. */
  static async open(url: string): Promise<Queues> {
    const connection = new SharedConnection({
      connectionString: url,
      schema: SCHEMA,
      migrate: true,
      max: CONNECTIONS,
      connectionTimeoutMillis: CONNECT_MS,
      query_timeout: QUERY_MS,
      keepAlive: true,
    }).setMaxListeners(0);
    // BullMQ does not listen to the client with which it migrates, so losing that would end the process.
    connection.pool.on("connect", (client) => client.on("error", () => {}));
    try {
      await connection.waitUntilReady();
    } catch (error) {
      await connection.close().catch(() => {});
      throw new InputError(`The queues of jobs cannot be opened (${messageOf(error) || Object(error).code}).`, {
        file: shown(url),
        fix: `Check that PostgreSQL is running, and that the user may create the schema ${SCHEMA}.`,
      });
    }
    return new Queues(connection);
  }

  /** A key has one job at a time, so adding one that waits or runs changes nothing. */
  async add<Data>(kind: Kind<Data>, key: string, data: Data): Promise<void> {
    const options = { deduplication: { id: key }, removeOnComplete: true, removeOnFail: true };
    await this.queueOf(kind).add(kind.name, data, options).catch(failed);
  }

  async count(kind: Kind<unknown>): Promise<{ waiting: number; running: number }> {
    const { waiting = 0, delayed = 0, active = 0 } = await this.queueOf(kind).getJobCounts().catch(failed);
    return { waiting: waiting + delayed, running: active };
  }

  /** How many workers that take this kind are connected. */
  async workers({ name }: Kind<unknown>): Promise<number> {
    const { rows } = await this.connection.pool
      .query<{ name: string }>(
        "select application_name as name from pg_stat_activity where datname = current_database()",
      )
      .catch(failed);
    return rows
      .map((row) => row.name.split(" "))
      .filter(([first, ...kinds]) => first === WORKER && kinds.includes(name)).length;
  }

  /** Makes this process one of those that `workers` counts for these kinds too, until it closes. */
  announce(kinds: readonly string[]): Promise<void> {
    for (const kind of kinds) this.announced.add(kind);
    return this.connection.setListenClientName([WORKER, ...this.announced].join(" ")).catch(failed);
  }

  /** The last two arguments of BullMQ's constructors, which are typed for Redis unless each type is spelt out. */
  wiring<Options extends object>(options: Options): [Options & { connection: never }, never] {
    const backend = (name: string, given: never): PostgresQueueBackend => {
      const shared = new PostgresQueueBackend(this.connection, name, given, false);
      // BullMQ listens again after a lost connection only where a queue has the connection to itself.
      this.connection.on("listenerinvalidated", () =>
        shared.disconnectBlocking().then(() => shared.reconnectBlocking()),
      );
      return shared;
    };
    return [{ ...options, connection: {} as never }, backend as never];
  }

  async close(): Promise<void> {
    await Promise.all(Array.from(this.queues.values(), (queue) => queue.close()));
    await this.connection.close();
  }

  private queueOf({ name }: Kind<unknown>): Queue {
    // Nothing reads BullMQ's log of events.
    const queue = this.queues.get(name) ?? new Queue(name, ...this.wiring({ streams: { events: { maxLen: 100 } } }));
    this.queues.set(name, queue);
    return queue;
  }
}
