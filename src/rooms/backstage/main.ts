import { messageOf } from "../../core/errors.ts";
import { obeyParent, tellParent } from "./child.ts";
import { faultOf, type Order, type Services, type Stock, type Word } from "./line.ts";

// The backstage process.

const LAST_WRITES_MS = 1500;

const tell: (word: Word) => void = tellParent;
const say = (message: string): void => tell({ word: "said", message });

interface Started {
  services: Services;
  drive(room: string): void;
  close(): Promise<void>;
}

async function start(stock: Stock): Promise<Started> {
  const [{ openDatabase }, { Stages }, { keepArchive }, { pacedHost }] = await Promise.all([
    import("../../store/sql/database.ts"),
    import("./stages.ts"),
    import("../archive/keeping.ts"),
    import("../../jobs/pace.ts"),
  ]);
  const database = await openDatabase(stock.database, { isKnown: true });
  const host = pacedHost({ env: process.env, say, progress() {} }, database, { urgent: true });
  const stages = new Stages(database.records, host, stock, tell);
  const archive = keepArchive(database.records, stock, host);
  return {
    services: {
      ...archive,
      rest: (room) => stages.rest(room),
      embed: (room, texts) => stages.embed(room, texts),
      translate: (room, text, language) => stages.translate(room, text, language),
    },
    drive: (room) => stages.drive(room),
    close: () => stages.close().then(() => database.close()),
  };
}

let started: Promise<Started> | undefined;

async function obey(order: Order): Promise<void> {
  if (order.order === "start") started = start(order.stock);
  const { services, drive } = await (started as Promise<Started>);
  if (order.order === "drive") drive(order.room);
  if (order.order !== "call") return;
  const { id, service, given } = order;
  try {
    tell({ word: "returned", id, value: await (services[service] as (...given: unknown[]) => unknown)(...given) });
  } catch (error) {
    tell({ word: "failed", id, message: messageOf(error), fault: faultOf(error) });
  }
}

function fail(error: unknown): void {
  process.stderr.write(`${messageOf(error)}\n`);
  process.exit(1);
}

obeyParent(
  (order: Order) => obey(order).catch(fail),
  async () => (await started)?.close(),
  LAST_WRITES_MS,
);
