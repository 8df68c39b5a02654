// A template's settings, from its JSON Schema to fields, and from what is typed in them to values.

export interface Schema {
  type?: string | string[];
  title?: string;
  description?: string;
  default?: unknown;
  const?: unknown;
  enum?: unknown[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  minimum?: number;
  exclusiveMinimum?: number;
  maximum?: number;
  maxLength?: number;
}

export interface Setting {
  name: string;
  title: string;
  description: string | undefined;
  kind: "switch" | "choice" | "number" | "share" | "duration" | "line" | "text" | "lines";
  required: boolean;
  /** Asked at once. The rest are folded away. */
  essential: boolean;
  options: { value: unknown; label: string }[];
  whole: boolean;
  least: number | undefined;
  most: number | undefined;
  maxLength: number | undefined;
  /** For a duration, the minutes in the unit that the server counts in. */
  unit: number;
  /** What the field holds at first. */
  initial: string;
}

const LONGEST_LINE = 300;
const MINUTES_IN: [RegExp, number][] = [
  [/(^m|M)inutes$/, 1],
  [/(^h|H)ours$/, 60],
  [/(^d|D)ays$/, 1440],
];

const sentenceOf = (name: string): string => {
  const words = name.replace(/[A-Z]/g, " $&").replaceAll("-", " ").toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
};

const branchesOf = (schema: Schema): Schema[] => (schema.anyOf ?? schema.oneOf ?? []).filter((s) => s.type !== "null");

function optionsOf(schema: Schema): Setting["options"] {
  if (schema.enum) return schema.enum.map((value) => ({ value, label: sentenceOf(String(value)) }));
  const branches = branchesOf(schema);
  if (!branches.every((branch) => "const" in branch)) return [];
  return branches.map((branch) => ({ value: branch.const, label: branch.title ?? sentenceOf(String(branch.const)) }));
}

function kindOf(schema: Schema, isDuration: boolean): Setting["kind"] | undefined {
  if (optionsOf(schema).length > 0) return "choice";
  switch ([schema.type].flat().find((type) => type !== "null")) {
    case "boolean":
      return "switch";
    case "integer":
      return isDuration ? "duration" : "number";
    case "number":
      return isDuration ? "duration" : schema.maximum === 1 ? "share" : "number";
    case "string":
      return (schema.maxLength ?? Number.POSITIVE_INFINITY) > LONGEST_LINE ? "text" : "line";
    case "array":
      return [schema.items ?? {}, ...branchesOf(schema.items ?? {})].some(({ type }) => type === "string")
        ? "lines"
        : undefined;
    default:
      return undefined;
  }
}

const percent = (share: number): number => Number((share * 100).toFixed(2));

function typedOf(value: unknown, kind: Setting["kind"], unit: number): string {
  if (value === undefined || value === null) return "";
  if (Array.isArray(value)) return value.join("\n");
  if (kind === "share") return String(percent(Number(value)));
  return String(kind === "duration" ? Number(value) * unit : value);
}

/** Settings that no field can hold keep their defaults. So does `minutes`, for which the room's own length of a step serves. */
export function settingsOf({ properties = {}, required = [] }: Schema): Setting[] {
  return Object.entries(properties).flatMap(([name, outer]) => {
    const schema = optionsOf(outer).length > 0 ? outer : { ...branchesOf(outer)[0], ...outer };
    const unit = MINUTES_IN.find(([ending]) => ending.test(name))?.[1];
    const kind = kindOf(schema, unit !== undefined);
    if (!kind || name === "minutes") return [];
    const isRequired = required.includes(name) && !("default" in schema);
    const bound = (value?: number): number | undefined =>
      value === undefined || Math.abs(value) > 1e12 ? undefined : kind === "share" ? percent(value) : value;
    return {
      name,
      // A duration's field has a unit of its own.
      title: (schema.title ?? sentenceOf(name)).replace(/ in (?:minutes|hours|days)$/, ""),
      description: schema.description,
      kind,
      required: isRequired,
      essential: required.includes(name) || ["lines", "text", "duration"].includes(kind),
      options: optionsOf(schema),
      whole: schema.type === "integer",
      least: bound(schema.minimum ?? schema.exclusiveMinimum),
      most: bound(schema.maximum),
      maxLength: schema.maxLength,
      unit: unit ?? 1,
      initial: typedOf(schema.default, kind, unit ?? 1),
    };
  });
}

/** A pasted list loses its bullets, and its numbers if they only count the lines: people see them in any order. */
export function linesOf(text: string): string[] {
  const lines = text
    .split("\n")
    .map((line) => line.replace(/^\s*(?:[•▪◦\uf0b7]|[-*]\s(?!\s*\d))/, "").trim())
    .filter(Boolean);
  const bare = lines.map((line, at) => line.replace(new RegExp(`^${at + 1}[.)]\\s+`), ""));
  const isCounted = lines.length > 1 && bare.every((line, at) => line !== lines[at]);
  return isCounted && new Set(bare).size === bare.length ? bare : lines;
}

function sentAs({ kind, options, unit }: Setting, typed: string): unknown {
  switch (kind) {
    case "switch":
      return typed === "true";
    case "choice":
      return options.find(({ value }) => String(value) === typed)?.value;
    case "number":
      return Number(typed);
    case "share":
      return Number(typed) / 100;
    case "duration":
      return Number(typed) / unit;
    case "lines":
      return linesOf(typed);
    default:
      return typed;
  }
}

/** Only what was changed is sent, so a default of two thirds is not rounded by being shown as a percentage. */
export function valuesOf(settings: Setting[], typed: Record<string, string>): Record<string, unknown> {
  return Object.fromEntries(
    settings.flatMap((setting) => {
      const text = typed[setting.name] ?? setting.initial;
      return text.trim() === "" || text === setting.initial ? [] : [[setting.name, sentAs(setting, text)]];
    }),
  );
}
