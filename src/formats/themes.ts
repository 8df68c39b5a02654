import { extname } from "node:path";
import { InputError } from "../core/errors.ts";
import { groupBy } from "../maths/lists.ts";
import { tidy } from "./cell.ts";
import { readBytes, readText } from "./text.ts";
import { themesInData } from "./themes/data.ts";
import { themesInLines } from "./themes/lines.ts";
import type { Listed } from "./themes/listed.ts";
import { looksTabular, themesInTable } from "./themes/table.ts";
import { counted, listed, quoted } from "./wording.ts";

export interface GivenTheme {
  name: string;
  /** Empty if there is none. */
  description: string;
  /** The one question that it is for, as the list names it. */
  question?: string;
}

/** In characters, as in review. */
const LONGEST = { name: 200, description: 2000 };

async function entriesIn(file: string, say: (note: string) => void): Promise<Listed[]> {
  const bytes = await readBytes(file);
  if (/^(?:504b0304|d0cf11e0)/.test(bytes.toString("hex", 0, 4))) return themesInTable(bytes, file, say);
  const [text, extension] = [tidy(await readText(file)), extname(file).toLowerCase()];
  if (text.trim() === "") return [];
  if (/^\{.*\}\s*\n\s*\{/.test(text)) return themesInTable(bytes, file, say);
  if (
    /^\.(?:ya?ml|json)$/.test(extension) ||
    /^\s*(?:\[\s*["{\]]|\{\s*"|(?:themes:\s*)?- name:)/.test(text.slice(0, 1000))
  )
    return themesInData(file);
  const isTable = /^\.(?:[ct]sv|jsonl)$/.test(extension) || looksTabular(text);
  return isTable ? themesInTable(bytes, file, say) : themesInLines(text, say);
}

/** An officer's own list of themes: a table, a coding sheet, lines, Markdown, YAML or JSON. `say` hears what was guessed. */
export async function readThemes(file: string, say: (note: string) => void = () => {}): Promise<GivenTheme[]> {
  const line = (text = ""): string => tidy(text).replace(/\s+/g, " ").trim();
  const themes = (await entriesIn(file, say)).map(({ place, name, description, question }) => ({
    place,
    name: line(name),
    description: line(description),
    question: line(question),
  }));
  if (themes.length === 0) {
    const fix =
      'Write one on each line, such as "Parking: the loss of spaces", or leave the list out to have them found.';
    throw new InputError("The list holds no themes.", { file, fix });
  }
  for (const theme of themes) {
    const { place } = theme;
    if (theme.name === "") throw new InputError("The theme has no name.", { file, place, fix: "Give it one." });
    const long = (["name", "description"] as const).find((key) => theme[key].length > LONGEST[key]);
    if (!long) continue;
    const cause = `The theme's ${long} is past the limit of ${counted(LONGEST[long], "character")}.`;
    throw new InputError(cause, { file, place, fix: "Shorten it, or check that this file is the list of themes." });
  }
  const same = [...groupBy(themes, ({ name }) => name.normalize("NFKC").toLowerCase()).values()].find(
    ({ length }) => length > 1,
  );
  if (same) {
    const fix = "Keep one, or give each its own name. A theme with no question is for all of them.";
    const place = listed([...new Set(same.map((theme) => theme.place))]);
    throw new InputError(`The theme ${quoted(same[0]?.name ?? "")} is listed more than once.`, { file, place, fix });
  }
  return themes.map(({ name, description, question }) => ({ name, description, ...(question && { question }) }));
}
