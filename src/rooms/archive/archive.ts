import type { BackstageProcess } from "../backstage/backstage.ts";
import type { Archive } from "../ports.ts";
import { partOfRun } from "../studies/cabinet.ts";
import type { Home } from "../studies/home.ts";

/** The server's side of the archive. All its work is done in the backstage process. */
export function openArchive({ call }: Pick<BackstageProcess, "call">, studies: Pick<Home, "reading">): Archive {
  /** One of a rehearsal's runs is fetched from that study's home first. */
  function about<T>(run: string, work: () => Promise<T>): Promise<T> {
    const part = partOfRun(run);
    return part ? studies.reading(part, work) : work();
  }

  async function* piecesOf(handle: string): AsyncGenerator<Uint8Array> {
    try {
      for (let piece = await call("next", handle); piece; piece = await call("next", handle)) yield piece;
    } finally {
      await call("drop", handle).catch(() => {});
    }
  }

  return {
    home: () => call("home"),
    create: (room, assessment) => call("create", room, assessment),
    faultIn: (start) => call("faultIn", start),
    erasuresIn: (run) => about(run, () => call("erasuresIn", run)),
    fork: (run, fork) => about(run, () => call("fork", run, fork)),
    misfits: (room) => call("misfits", room),
    describe: (run) => about(run, () => call("describe", run)),
    async file(run, name, seat) {
      const offered = await about(run, () => call("offer", run, name, seat));
      return offered && { name: offered.name, mediaType: offered.mediaType, body: piecesOf(offered.handle) };
    },
  };
}
