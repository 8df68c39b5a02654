import type { Audience, Event } from "../core/events.ts";
import { hasCrowd } from "../core/kinds.ts";
import type { Queues } from "../jobs/queues.ts";
import { within } from "../jobs/within.ts";
import { type Database, openDatabase } from "../store/sql/database.ts";
import { isUrl } from "../store/sql/location.ts";
import type { Peers } from "../store/sql/peers.ts";
import { meetDemand } from "./acts.ts";
import { openArchive } from "./archive/archive.ts";
import { startBackstage } from "./backstage/backstage.ts";
import { STAY_MS } from "./backstage/job.ts";
import type { Stock } from "./backstage/line.ts";
import { openCrowds } from "./crowd/crowds.ts";
import { type NoticeOptions, type Notices, openNotices } from "./notices/notices.ts";
import { withoutPathsIn } from "./paths.ts";
import { forgetErased } from "./people/erasing.ts";
import { mailLinkOf, urlOf } from "./people/joining.ts";
import { Tokens } from "./people/tokens.ts";
import type { Archive, Backstage, Crowds } from "./ports.ts";
import { Reviews } from "./reviews/reviews.ts";
import type { Room } from "./room.ts";
import { type Following, Rooms } from "./rooms.ts";
import { Bench } from "./studies/bench.ts";
import { ownCrew } from "./studies/crew.ts";
import { erasuresIn } from "./studies/erasures.ts";
import { serversHome } from "./studies/opening.ts";
import { Studies } from "./studies/studies.ts";
import { Translations } from "./translations.ts";
import { loneVigil, sharedVigil } from "./vigil.ts";

/** Queues that have lost the database may not close. */
const QUEUES_MS = 1000;

export interface HubOptions extends Stock, Pick<NoticeOptions, "smtp" | "webhook" | "webhookSecret"> {
  origin: string;
  mailFrom?: string;
  /** False leaves all jobs to workers. */
  work?: boolean;
  say(message: string): void;
}

export type Ping = "news" | "map";
type Listener = (room: string, ping: Ping, audience: Audience) => void;

/** All that one server's rooms share. */
export interface Hub {
  /** Where people reach the server, with no slash at the end. */
  origin: string;
  database: Database;
  /** On PostgreSQL, which other servers may share. */
  peers?: Peers;
  rooms: Rooms;
  tokens: Tokens;
  translations: Translations;
  backstage: Backstage;
  archive: Archive;
  studies: Studies;
  reviews: Reviews;
  crowds: Crowds;
  notices: Notices;
  /** For the operator. */
  say(message: string): void;
  /** A message without the names of this machine's folders, for a reply. */
  withoutPaths(message: string): string;
  /** Tells whose page or map may have changed. The facilitator's always may. */
  listen(listener: Listener): void;
  close(): Promise<void>;
}

/** Those whose page an event may change, or nothing if it changes nobody's. */
function reachOf(room: Room, event: Event): Audience | undefined {
  if (event.type === "derived" || (event.type === "finished" && event.step !== "")) return undefined;
  if (event.type === "started") return [];
  if (event.type === "asked") return event.seats ?? "all";
  if (event.type === "closed" && event.audience !== "all") return event.seats?.concat(event.audience) ?? "all";
  // Others hear an answer at the close, and a crowd's statements by the deck.
  const asked = event.type === "answered" ? room.record.askOf(event) : undefined;
  if (asked && (asked.seats || hasCrowd(asked))) return [event.seat ?? ""];
  return event.content && "act" in event.content && event.content.act === "demanded" ? "all" : event.audience;
}

/** Opens the database, starts what runs beside the server, and resumes every room that has not finished. */
export async function openHub(options: HubOptions): Promise<Hub> {
  const { database: location, data, runs, models, embedder, origin, say } = options;
  const database = await openDatabase(location);
  const release = (study: string): Promise<void> => reviews.release(study);
  const home = await serversHome(database.sql, data, release).catch(async (error: unknown) => {
    await database.close();
    throw error;
  });
  const peers = isUrl(location)
    ? await (await import("../store/sql/peers.ts")).Peers.open(location, "server")
    : undefined;
  const vigil = peers ? sharedVigil(database.sql, (await peers.servers()).length === 0) : loneVigil();
  const tokens = await Tokens.open(database.sql, peers);
  const mintLink = async (room: string, seat: string): Promise<string> =>
    urlOf(hub, room, await tokens.mint({ kind: "personal", link: mailLinkOf(room, seat), use: "link", room, seat }));
  const notices = openNotices({
    ...options,
    database,
    peers,
    mintLink,
    roomOf: (id) => rooms.get(id),
    from: options.mailFrom,
  });
  const stock = { database: location, data: home.cabinet.data, runs, models, embedder };
  const local = startBackstage({ ...stock, stayMs: peers && STAY_MS, say });
  const giveUp = async (error: unknown, queues?: Queues): Promise<never> => {
    await Promise.all([local, notices, home, queues, peers, database].map((one) => one?.close()));
    throw error;
  };
  const queues = peers && (await (await import("../jobs/queues.ts")).Queues.open(location).catch(giveUp));
  const jobs = queues && { url: location, database: database.sql, peers, queues, works: options.work ?? true, say };
  const backstage = jobs
    ? await (await import("./backstage/dispatch.ts"))
        .openDispatch(jobs, local)
        .catch((error: unknown) => giveUp(error, queues))
    : local;
  const archive = openArchive(local, home);
  const reviews = new Reviews(stock);
  const bench = new Bench(home, { database: location, runs });
  const crew = jobs ? (await import("./studies/dispatch.ts")).sharedCrew(bench, jobs) : ownCrew(bench, say);
  const studies = new Studies(home, bench, crew, {
    ...{ models, embedder, peers, say, release },
    erasuresIn: async (run) => (await erasuresIn(database, run)) ?? archive.erasuresIn(run),
    withoutPaths: (message) => hub.withoutPaths(message),
  });
  const mapsHome = jobs && (await import("./crowd/dispatch.ts")).homeAmong(jobs);
  const crowds = openCrowds({ file: location, records: database.records, backstage, home: mapsHome, say });
  const translations = new Translations(backstage);
  const listeners: Listener[] = [];
  const tell: Listener = (...news) => {
    for (const listener of listeners) listener(...news);
  };
  const drive = (room: Room): void => {
    if (room.phase === "open" && room.leaving.size === 0) backstage.drive(room.id);
  };

  const stirMaps = (room: Room): void => {
    for (const asked of room.boards) if (hasCrowd(asked)) crowds.stir(room, asked);
  };

  const following: Following = {
    say,
    async opened(room, after) {
      if (after === "erased") await backstage.rest(room.id);
      if (after) {
        crowds.forget(room.id);
        translations.forget(room.id);
        tell(room.id, "news", "all");
      }
      await forgetErased(hub, room);
      if (after === "erased") await studies.sweep({ run: room.id });
      await meetDemand(room);
      for (const asked of room.record.openAsks.values()) if (hasCrowd(asked)) crowds.stir(room, asked);
      notices.follow(room.id);
      drive(room);
    },
    changed(room, event) {
      const reach = reachOf(room, event);
      if (!reach) return;
      tell(room.id, "news", reach);
      if (["answered", "acted", "closed"].includes(event.type)) stirMaps(room);
      notices.follow(room.id);
      drive(room);
    },
    grew: stirMaps,
    putAway(room) {
      crowds.forget(room);
      translations.forget(room);
    },
  };
  const rooms: Rooms = new Rooms(database.records, following, vigil, peers);
  backstage.listen((room) => void rooms.refresh(room).then(() => tell(room, "news", [])));
  crowds.listen((room) => tell(room, "map", "all"));

  const hub: Hub = {
    ...{ origin, database, peers, rooms, tokens, translations, backstage, crowds, notices, say },
    ...{ archive, studies, reviews },
    withoutPaths: withoutPathsIn([data, stock.data, runs ?? ""]),
    listen: (listener) => void listeners.push(listener),
    async close() {
      await Promise.all([rooms, notices, crowds, studies, reviews, backstage].map((one) => one.close()));
      await home.close();
      await Promise.all([
        queues &&
          within(
            QUEUES_MS,
            queues.close().catch(() => {}),
          ),
        peers?.close(),
        database.close(),
      ]);
    },
  };
  studies.sweep().catch(() => {});
  await rooms.resume();
  return hub;
}
