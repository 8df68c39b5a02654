import { basename, join } from "node:path";
import { drawFrom, inOrder, urnFor } from "../choice/sortition/draw.ts";
import type { Call, Volunteer } from "../choice/sortition/shape.ts";
import { householdsOf } from "../choice/sortition/space.ts";
import { digestOf } from "../core/digest.ts";
import { InputError } from "../core/errors.ts";
import type { Host } from "../core/model.ts";
import { type Earlier, readEarlier } from "../formats/sortition/earlier.ts";
import { type PeopleOptions, peopleIn } from "../formats/sortition/people.ts";
import { quotasIn } from "../formats/sortition/quotas.ts";
import { panelCsv } from "../formats/sortition/write.ts";
import { readTable, type TableOptions } from "../formats/table.ts";
import { listed, quoted } from "../formats/wording.ts";
import { seeded } from "../maths/random.ts";
import { loadSolver } from "../maths/solver.ts";
import { type DrawResult, renderDraw } from "../report/panel.tsx";
import { freeFolder, makeFolder, replace, writeResult } from "./folder.ts";

export interface DrawOptions extends PeopleOptions, TableOptions {
  /** That of the earlier panel, unless given. */
  size?: number;
  /** An earlier draw's folder or result.json, and the ids of those who have left since. */
  replace?: string;
  left?: string[];
  quotasSheet?: string;
  seed?: number;
  out?: string;
}

/** Covers all that the panel depends on but the seed, and no name or address. */
function fingerprintOf(call: Call): string {
  const { pool, quotas } = inOrder(call);
  const features = [...new Set(quotas.map(({ feature }) => feature))];
  const person = ({ id, traits, sortKey }: Volunteer): unknown[] => [
    sortKey ? "" : id,
    ...features.map((feature) => traits[feature]),
  ];
  return digestOf([
    call.size,
    quotas.map(({ feature, value, min, max }) => [feature, value, min, max]),
    householdsOf(pool).map((people) => people.map(person)),
    [call.kept, call.left].map((ids = []) => ids.toSorted()),
  ]);
}

function whoStays(
  earlier: Earlier,
  typed: readonly string[],
  pool: readonly Volunteer[],
  size: number,
  file: string,
): Pick<Call, "kept" | "left"> {
  const known = new Set([...pool.map(({ id }) => id), ...earlier.panel, ...Object.keys(earlier.chances)]);
  const leaving = typed
    .flatMap((text) => (known.has(text) ? [text] : text.split(",").map((id) => id.trim())))
    .filter(Boolean);
  const strangers = leaving.filter((id) => !known.has(id));
  if (strangers.length > 0) {
    const fix = `The panel's ids look like ${listed(earlier.panel.slice(0, 3).map(quoted))}.`;
    throw new InputError(`--left names ${listed(strangers.map(quoted))}, and nobody has such an id.`, { file, fix });
  }
  const kept = earlier.panel.filter((id) => !leaving.includes(id));
  const staying = pool.filter(({ id }) => kept.includes(id));
  const lost = kept.filter((id) => !staying.some((person) => person.id === id));
  if (lost.length > 0) {
    const fix = "Put them back, or name them with --left.";
    throw new InputError(`The earlier panel has ${listed(lost.map(quoted))}, and this table does not.`, { file, fix });
  }
  const together = householdsOf(staying).find(({ length }) => length > 1);
  if (together) {
    const fix = "Name one with --left, or give --no-household.";
    throw new InputError(`${listed(together.map(({ id }) => quoted(id)))} keep their seats but live together.`, {
      file,
      fix,
    });
  }
  if (kept.length >= size) {
    const fix = "Name those who dropped out with --left, or give a larger --size.";
    throw new InputError(`No seat is empty: ${kept.length} stay, on a panel of ${size}.`, { file: earlier.file, fix });
  }
  return { kept, left: [...new Set([...(earlier.replacement?.left ?? []), ...leaving])] };
}

/** Draws a panel into a new folder. Nobody is asked anything, so there is no record: the files and the seed repeat it. */
export async function drawInto(
  peopleFile: string,
  quotasFile: string,
  options: DrawOptions,
  host: Host,
): Promise<{ folder: string; result: DrawResult }> {
  const folder = freeFolder(options.out, "draw");
  const earlier = options.replace === undefined ? undefined : await readEarlier(options.replace);
  const size = options.size ?? earlier?.panel.length;
  if (size === undefined) throw new InputError("--size is missing.", { fix: "Say how many seats the panel has." });
  if (options.left && !earlier)
    throw new InputError("--left needs --replace.", { fix: "Give that the folder of the earlier draw." });

  const table = await readTable(peopleFile, options);
  const read = quotasIn(await readTable(quotasFile, { sheet: options.quotasSheet, encoding: options.encoding }));
  // Replacements keep the earlier draw's rule on households.
  const before = earlier?.householdColumns;
  const household = options.household ?? (before?.length === 0 ? false : before);
  const { pool, householdColumns, notes } = peopleIn(table, read, { id: options.id, household });
  for (const note of notes) host.say(`${basename(peopleFile)}: ${note}`);
  for (const note of read.notes) host.say(`${basename(quotasFile)}: ${note}`);

  const rowsDigest = pool[0]?.sortKey
    ? digestOf(pool.map(({ id, traits }) => [id, Object.values(traits).sort()]))
    : null;
  if (earlier?.rowsDigest && earlier.rowsDigest !== rowsDigest) {
    const fix = "Use the table as it was, with its rows in the same order.";
    throw new InputError("The earlier draw went by row numbers, and the rows have changed.", { file: peopleFile, fix });
  }
  const call: Call = {
    pool,
    quotas: read.quotas,
    size,
    ...(earlier && whoStays(earlier, options.left ?? [], pool, size, peopleFile)),
  };
  const urn = urnFor(call, await loadSolver());
  if ("unmet" in urn) throw new InputError(urn.unmet, { file: quotasFile });

  const { seed = 1 } = options;
  const fingerprint = fingerprintOf(call);
  // With the fingerprint, one seed gives unrelated luck to a draw and to its replacements.
  const drawing = drawFrom(urn, seeded(seed, "draw", fingerprint));
  const result: DrawResult = {
    ...drawing,
    seed,
    isSeedDefault: options.seed === undefined,
    fingerprint,
    rowsDigest,
    householdColumns,
    notes: [...notes, ...read.notes],
  };
  await makeFolder(folder);
  await replace(join(folder, "panel.csv"), panelCsv(drawing, pool));
  await replace(join(folder, "report.html"), renderDraw(result));
  await writeResult(folder, result);
  return { folder, result };
}
