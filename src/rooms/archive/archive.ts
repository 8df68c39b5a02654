import type { BackstageProcess } from "../backstage/backstage.ts";
import type { Archive } from "../ports.ts";

/** The server's side of the archive. All its work is done in the backstage process. */
export function openArchive({ backstage: { call } }: { backstage: Pick<BackstageProcess, "call"> }): Archive {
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
    erasuresIn: (run) => call("erasuresIn", run),
    fork: (run, fork) => call("fork", run, fork),
    misfits: (room) => call("misfits", room),
    describe: (run) => call("describe", run),
    async file(run, name, seat) {
      const offered = await call("offer", run, name, seat);
      return offered && { name: offered.name, mediaType: offered.mediaType, body: piecesOf(offered.handle) };
    },
  };
}
