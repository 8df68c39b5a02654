import { isObject } from "../../core/json.ts";
import { type Path, readYaml } from "../yaml.ts";
import { fieldAmong, type Listed, parted } from "./listed.ts";

const isScalar = (value: unknown): boolean => value === null || typeof value !== "object";

/** YAML or JSON: a list of names or of records, or descriptions by name. Either may stand under `themes` or a question. */
export async function themesInData(file: string): Promise<Listed[]> {
  const { value: whole, fault } = await readYaml(file);
  let count = 0;
  const placed = (theme: Omit<Listed, "place">): Listed[] => [{ place: `item ${++count}`, ...theme }];

  function fieldsOf(record: Record<string, unknown>, path: Path): Partial<Listed> {
    const keys = Object.keys(record);
    const entries = (["name", "description", "question"] as const).flatMap((field) => {
      const key = keys[fieldAmong(keys, field)];
      if (key === undefined) return [];
      if (!isScalar(record[key])) throw fault([...path, key], `A theme's ${field} must be text.`, "Put it in quotes.");
      return [[field, String(record[key] ?? "")]];
    });
    return Object.fromEntries(entries);
  }

  function themesIn(value: unknown, path: Path, question?: string): Listed[] {
    if (value === null || value === undefined) return [];
    if (Array.isArray(value)) return value.flatMap((item, at) => themesIn(item, [...path, at], question));
    if (!isObject(value)) {
      if (path.length > 0) return placed({ ...parted(String(value)), question });
      throw fault(
        path,
        "This is not a list of themes.",
        'In YAML, begin each line with "- ". In JSON, remove any comments.',
      );
    }
    if (!isScalar(value.themes ?? null))
      return themesIn(
        value.themes,
        [...path, "themes"],
        path.length > 0 && typeof value.question === "string" ? value.question : question,
      );
    const keys = Object.keys(value);
    const isRecord =
      typeof path.at(-1) === "number" ? keys.length > 1 || fieldAmong(keys, "name") === 0 : keys.includes("name");
    if (isRecord) return placed({ name: "", question, ...fieldsOf(value, path) });
    return Object.entries(value).flatMap(([key, inner]) => {
      if (key === "themes" && inner === null) return [];
      if (Array.isArray(inner)) return themesIn(inner, [...path, key], /[?？]$|^q\d+$/i.test(key) ? key : question);
      const rest = isObject(inner) ? fieldsOf(inner, [...path, key]) : { description: String(inner ?? "") };
      return placed({ name: key, question, ...rest });
    });
  }
  return themesIn(whole, []);
}
