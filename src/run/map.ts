import { basename, join } from "node:path";
import { z } from "zod";
import { InputError } from "../core/errors.ts";
import type { Host } from "../core/model.ts";
import { aliasOf } from "../formats/ids.ts";
import { readJsonFile, resultIn } from "../formats/json-file.ts";
import { type ConversationOptions, type ReadConversation, readConversation } from "../formats/votes/read.ts";
import { writePolisFiles } from "../formats/votes/write.ts";
import { listed, quoted } from "../formats/wording.ts";
import { needsMultilingual } from "../opinion/languages.ts";
import { mapOf } from "../opinion/map/map.ts";
import type { OpinionMap, Topic } from "../opinion/map/shape.ts";
import type { Conversation } from "../opinion/votes/conversation.ts";
import { mapSettings, type Settings, settings, topicsIn } from "../procedures/map/map.ts";
import { freeFolder, makeFolder, replace } from "./folder.ts";

export interface MapOptions extends ConversationOptions, Partial<Omit<Settings, "prose">> {
  /** An earlier map's folder or result.json, whose groups' names and places are kept. */
  previous?: string;
  embedder?: string;
  out?: string;
}

const numbers = z.array(z.number());
const counts = z.looseObject({ agree: z.number(), disagree: z.number(), pass: z.number() });
const earlierMap = z.looseObject({
  groups: z.array(z.looseObject({ name: z.string(), members: z.array(z.string()), centre: numbers })),
  people: z.looseObject({ ids: z.array(z.string()), x: numbers, y: numbers, groups: numbers }),
  details: z.array(z.looseObject({ id: z.string(), place: numbers, byGroup: z.array(counts) })),
  structure: z.looseObject({}),
});

async function readEarlier(path: string): Promise<OpinionMap> {
  const fix = "Give --previous the folder that an earlier `folkmoot map` wrote.";
  const found: unknown = await readJsonFile(await resultIn(path), earlierMap, { what: "the result of a map", fix });
  return found as OpinionMap;
}

/** The map step's settings for these options. Whoever is set aside by name or e-mail address goes by their id. */
export function settingsFor(
  file: string,
  { conversation: { people }, aliases }: ReadConversation,
  options: MapOptions,
): Settings {
  const { fewestGroups, mostGroups, setAsideStraightLiners, topics, seed } = options;
  const voters = new Set(people);
  const setAside = (options.setAside ?? []).map((id) => (voters.has(id) ? id : (aliases.get(aliasOf(id)) ?? id)));
  const strangers = setAside.filter((id) => !voters.has(id));
  if (strangers.length === 0)
    return settings.parse({ fewestGroups, mostGroups, setAside, setAsideStraightLiners, topics, seed });
  const fix = `The voters' ids look like ${listed(people.slice(0, 3).map(quoted))}.`;
  throw new InputError(`--set-aside names ${listed(strangers.map(quoted))}, who cast no vote.`, { file, fix });
}

async function topicsFor(
  conversation: Conversation,
  { embedder, seed }: MapOptions & Settings,
  host: Host,
): Promise<{ topics: Topic[]; notes: string[] }> {
  const { chooseInstruments, Workbench } = await import("./instruments.ts");
  const isEnglish = !needsMultilingual(conversation.statements.map(({ text }) => text));
  const workbench = new Workbench({ ...chooseInstruments(embedder, isEnglish), entailer: null }, host);
  try {
    const ready = await workbench.prepare();
    const notes = [...ready.notes, `Topics were found with ${ready.embedder}.`];
    for (const note of notes) host.say(note);
    if (ready.recipient) host.say(`The statements go to ${ready.recipient}.`);
    return {
      topics: await topicsIn(conversation, workbench.instruments(() => {}).embed, seed),
      notes,
    };
  } finally {
    await workbench.close();
  }
}

const writeExport = (
  folder: string,
  conversation: Conversation,
  { groups }: Pick<OpinionMap, "groups">,
): Promise<string[]> =>
  writePolisFiles(
    folder,
    conversation,
    groups.map(({ members }) => members),
  );

/**
 * The five files for a run whose step will draw this map. A record lacks the votes' times and the removed statements,
 * so they are written as the run begins, and not when it ends or is resumed.
 */
export const exportAhead = async (folder: string, conversation: Conversation, chosen: Settings): Promise<string[]> =>
  writeExport(folder, conversation, mapOf(conversation, mapSettings(chosen)));

/**
 * Maps a conversation into a new folder. Nobody is asked anything, so there is no record: the five Pol.is files that
 * are written beside the result hold all that it was made from.
 */
export async function mapInto(
  path: string,
  options: MapOptions,
  host: Host,
): Promise<{ folder: string; map: OpinionMap & { notes: string[] } }> {
  const folder = freeFolder(options.out, "map");
  const previous = options.previous === undefined ? undefined : await readEarlier(options.previous);
  const read = await readConversation(path, options);
  const { conversation } = read;
  for (const note of read.notes) host.say(`${basename(path)}: ${note}`);
  const chosen = settingsFor(path, read, options);
  const found = chosen.topics
    ? await topicsFor(conversation, { ...options, ...chosen }, host)
    : { topics: null, notes: [] };
  const drawn = mapOf(conversation, { ...mapSettings(chosen), previous });
  const map = { ...drawn, topics: found.topics, notes: [...read.notes, ...found.notes] };

  const { renderMap } = await import("../report/map/page.tsx");
  await makeFolder(folder);
  await writeExport(folder, conversation, map);
  await replace(join(folder, "report.html"), renderMap(map, map));
  await replace(join(folder, "result.json"), `${JSON.stringify(map)}\n`);
  return { folder, map };
}
