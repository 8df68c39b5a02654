import { copyFile } from "node:fs/promises";
import { join } from "node:path";
import { layOut } from "../archive/uploads.ts";
import type { Order } from "../shapes/studies.ts";
import type { Part } from "./cabinet.ts";
import type { Filed, Home, Lodged } from "./home.ts";

/** Files an order as a study that is yet to be planned, with its uploads and a copy of the `audit` that it names. */
export function lodge(
  home: Home,
  known: Pick<Filed, "id" | "run" | "erasures" | "errand">,
  order: Order,
  audit?: Part,
): Promise<void> {
  const [file, files] = ["file" in order ? order.file : undefined, "files" in order ? order.files : undefined];
  const filed: Filed = {
    ...{ ...known, kind: order.kind, created: new Date().toISOString(), state: "planning" },
    ...{ title: "", level: null, cost: null, files: [], shown: "free", notes: [], trouble: null, requests: [] },
    order: { ...order, file: file?.name, files: files?.map(({ name }) => name) } as Lodged,
  };
  return home.add(filed, async (given) => {
    await layOut([...(file ? [file] : []), ...(files ?? [])], given);
    if (audit)
      await home.reading(audit, () => copyFile(home.cabinet.pathOf(audit.id, audit.path), join(given, "result.json")));
  });
}
