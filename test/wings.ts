import { randomUUID } from "node:crypto";
import { mkdirSync } from "node:fs";
import { onTestFinished } from "vitest";
import type { z } from "zod";
import { type Acts, actOf } from "../src/core/acts.ts";
import { closing, personsAnswer } from "../src/core/answering.ts";
import type { Wanted } from "../src/core/entries.ts";
import { type Event, pathOf, type Seat } from "../src/core/events.ts";
import { Journal } from "../src/core/journal.ts";
import { openArchive } from "../src/rooms/archive/archive.ts";
import { type BackstageOptions, startBackstage } from "../src/rooms/backstage/backstage.ts";
import type { FileName } from "../src/rooms/shapes/basics.ts";
import { fork, newRoom } from "../src/rooms/shapes/desk.ts";
import { openFolderHome } from "../src/rooms/studies/homes/folder.ts";
import { joining } from "../src/run/briefing.ts";
import { openDatabase } from "../src/store/sql/database.ts";
import { desk } from "./command.ts";
import type { EndpointOptions } from "./endpoint.ts";
import { until, upload } from "./server.ts";

type Wish = Omit<z.input<typeof newRoom>, "request"> & { request?: string };

/** A backstage process and its archive, with no server. The test writes what a server would. */
export async function wings({
  files,
  endpoint,
  ...options
}: Partial<BackstageOptions> & { files?: Record<string, string>; endpoint?: EndpointOptions } = {}) {
  const place = await desk(files, endpoint);
  mkdirSync(place.path("tmp"));
  const file = place.path("rooms.db");
  const database = await openDatabase(file);
  const said: string[] = [];
  const backstage = startBackstage({
    database: file,
    data: place.path("."),
    runs: place.path("runs"),
    models: ["compatible:mock", "compatible:other"],
    embedder: "compatible:mock",
    say: (message) => said.push(message),
    ...options,
    env: { ...process.env, ...place.env, TMPDIR: place.path("tmp"), ...options.env },
  });
  onTestFinished(() => backstage.close().then(() => database.close()));
  const archive = openArchive(backstage, await openFolderHome(place.path(".")));
  const make = (wish: Wish) => archive.create(newRoom.parse({ request: randomUUID(), ...wish }));

  async function download(id: string, name: FileName, seat?: string) {
    const found = await archive.file(id, name, seat);
    if (!found) return null;
    const pieces: Uint8Array[] = [];
    for await (const piece of found.body as AsyncIterable<Uint8Array>) pieces.push(piece);
    return Buffer.concat(pieces);
  }

  async function enter(id: string) {
    const journal = await Journal.open(database.records.open(id));
    const { record } = journal;
    const seen = <T>(test: () => T | undefined | false, what?: string) =>
      until(() => journal.catchUp().then(test), what, 20_000);
    const open = (name: string, seat?: string) =>
      seen(
        () =>
          [...record.openAsks.values()].find(
            ({ step, key, seats }) => pathOf(step, key).endsWith(name) && (!seat || (seats?.includes(seat) ?? true)),
          ),
        name,
      );
    async function submit(...events: Event[]) {
      await journal.submit(...events);
      backstage.drive(id);
    }
    const act = <Name extends keyof Acts>(name: Name, detail: Acts[Name]) =>
      submit(actOf(name, detail, { key: randomUUID() }));
    return {
      id,
      record,
      seen,
      open,
      submit,
      act,
      begin: () => act("began", {}),
      /** Each gets the id `seat-NAME`. */
      join: (...names: string[]) =>
        submit(...names.map((name) => joining({ id: `seat-${name}`, name, role: "member", kind: "person" }))),
      async answer(name: string, ask: string, value: unknown, wanted: Partial<Wanted> = {}) {
        const seat = (record.seats.get(`seat-${name}`) ?? record.seats.get(name)) as Seat;
        const event = personsAnswer(record, await open(ask, seat.id), seat, {
          request: randomUUID(),
          ...wanted,
          value,
        });
        await submit(event);
        return event;
      },
      close: async (ask: string) => submit(closing(await open(ask))),
      finished: (step: string) => seen(() => record.find("finished", "", step), `the end of ${step}`),
      text: async (name: FileName, seat?: string) => (await download(id, name, seat))?.toString() ?? null,
    };
  }

  return {
    ...place,
    database,
    backstage,
    archive,
    said,
    make,
    enter,
    download,
    template: async (template: string, settings = {}, more: Partial<Wish> = {}) =>
      enter(await make({ start: { template, question: "What should change?", settings }, ...more })),
    brief: async (brief: object, files: Record<string, string> = {}) =>
      enter(
        await make({
          start: {
            brief: upload("brief.json", JSON.stringify({ question: "What should change?", ...brief }, null, 1)),
            files: Object.entries(files).map(([name, text]) => upload(name, text)),
          },
        }),
      ),
    fork: async (run: string, wish: Partial<z.input<typeof fork>> = {}) =>
      enter(await archive.fork(run, fork.parse({ request: randomUUID(), ...wish }))),
  };
}
