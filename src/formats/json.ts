import { createScanner, printParseErrorCode, visit } from "jsonc-parser";
import { InputError } from "../core/errors.ts";
import { extentOf } from "../core/json-extent.ts";
import { checkSize, type Grid, isFilled, type Row } from "./grid.ts";
import { textLabel } from "./header.ts";
import { limits } from "./limits.ts";
import { listed, plain, quoted, share, suggestion, wordCount } from "./wording.ts";

/** Every literal is kept as written, since a long numeric id does not survive as a number. */
type Value = string | Value[] | Map<string, Value>;

interface Item {
  number: number;
  value: Value;
}

/** Before anything is built. Within an object, a long list may not be the one that is read, as votes beside comments. */
function checkExtent(text: string, file: string): void {
  if (text.length <= 2 * limits.rows) return;
  const { items, outermost } = extentOf(text);
  // One item may be the header.
  checkSize((items > limits.listItems ? items : outermost) - 1, 1, file);
}

/** JSON or JSON Lines: the list of records, wherever it is wrapped, with nested fields as `outer.inner` columns. */
export function parseJson(text: string, file: string, sheet?: string): Grid {
  checkExtent(text, file);
  const documents = splitDocuments(text).map(({ number, json }) => ({ number, value: parse(json, file, number) }));
  if (documents.length > 1) return { ...tabulate(documents, file), unit: "line", notes: [] };
  const root = documents[0]?.value ?? [];
  const { path, values } = chooseList(root, file, sheet);
  const items = values.map((value, index) => ({ number: index + 1, value }));
  const notes = path ? [`The records were read from ${quoted(path)}.`] : [];
  const columns = root instanceof Map && path === "data" ? root.get("columns") : undefined;
  if (Array.isArray(columns)) items.unshift({ number: 0, value: columns });
  return { ...tabulate(items, file), unit: "item", notes };
}

/** Each value at the top level, with its first line. JSON Lines has one on each line, and `jq` spreads each over many. */
export function splitDocuments(text: string): { number: number; json: string }[] {
  const scanner = createScanner(text, true);
  const documents: { number: number; json: string }[] = [];
  let [depth, number, from, json] = [0, 0, 0, ""];
  for (scanner.scan(); scanner.getTokenOffset() < text.length && depth <= limits.nesting; scanner.scan()) {
    const [start, end] = [scanner.getTokenOffset(), scanner.getPosition()];
    const mark = text.charAt(start);
    if (depth === 0) {
      if (mark === "#") scanner.setPosition(lineEnd(text, start));
      if (mark === "#" || mark === ",") continue;
      [number, from, json] = [scanner.getTokenStartLine() + 1, start, ""];
    }
    // Python writes a missing number as NaN.
    const [missing] = /[-NI]/.test(mark) ? (/^-?(?:NaN|Infinity)\b/.exec(text.slice(start, start + 10)) ?? []) : [];
    if (missing) {
      json += text.slice(from, start) + '""'.padEnd(missing.length);
      from = start + missing.length;
      scanner.setPosition(from);
    }
    if (mark === "{" || mark === "[") depth++;
    if ((mark === "}" || mark === "]") && depth > 0) depth--;
    if (depth === 0) documents.push({ number, json: json + text.slice(from, end) });
  }
  return depth > 0 ? [...documents, { number, json: json + text.slice(from) }] : documents;
}

function lineEnd(text: string, from: number): number {
  const end = text.indexOf("\n", from);
  return end < 0 ? text.length : end;
}

/** What is met in a JSON text, in order, each with its line. */
export interface JsonVisitor {
  begin(isList: boolean, line: number): void;
  end(): void;
  key(name: string, line: number): void;
  literal(value: string | number | boolean | null, written: string, line: number): void;
}

/** Allows comments and trailing commas, and throws at the first fault. */
export function visitJson(text: string, file: string, firstLine: number, visitor: JsonVisitor): void {
  let depth = 0;
  const begin = (isList: boolean, line: number): void => {
    if (++depth > limits.nesting) {
      const fault = { file, place: `line ${firstLine + line}`, fix: "Export a flat list of records." };
      throw new InputError(`The JSON is nested past the limit of ${limits.nesting} levels.`, fault);
    }
    visitor.begin(isList, firstLine + line);
  };
  const end = (): void => {
    depth--;
    visitor.end();
  };
  visit(
    text,
    {
      onObjectBegin: (_offset, _length, line) => begin(false, line),
      onArrayBegin: (_offset, _length, line) => begin(true, line),
      onObjectEnd: end,
      onArrayEnd: end,
      onObjectProperty: (name, _offset, _length, line) => visitor.key(name, firstLine + line),
      onLiteralValue: (value, offset, length, line) =>
        visitor.literal(value, text.slice(offset, offset + length), firstLine + line),
      onError: (code, _offset, _length, line, column) => {
        const place = `line ${firstLine + line}, character ${column + 1}`;
        const fix = "Mend it there, or export the file again.";
        throw new InputError(`This is not valid JSON: ${plain(printParseErrorCode(code))}.`, { file, place, fix });
      },
    },
    { allowTrailingComma: true },
  );
}

function parse(text: string, file: string, firstLine: number): Value {
  const root: Value[] = [];
  const open: (Value[] | Map<string, Value>)[] = [root];
  let key = "";
  const add = (value: Value): void => {
    const parent = open.at(-1);
    if (parent instanceof Map) parent.set(parent.has(key) ? `${key} (${parent.size + 1})` : key, value);
    else parent?.push(value);
  };
  visitJson(text, file, firstLine, {
    begin(isList) {
      const value = isList ? [] : new Map<string, Value>();
      add(value);
      open.push(value);
    },
    end: () => void open.pop(),
    key(name) {
      key = name;
    },
    literal: (value, written) => add(typeof value === "string" ? value : value === null ? "" : written),
  });
  return root[0] ?? [];
}

interface List {
  path: string;
  values: Value[];
}

function chooseList(root: Value, file: string, sheet?: string): List {
  const all = listsIn(root, "");
  const lists = all.filter(({ values }) => values.length > 0);
  const paths = lists.map(({ path }) => path);
  if (sheet !== undefined && !Array.isArray(root)) {
    const list = lists.find(({ path }) => path === sheet);
    if (list) return list;
    throw new InputError(`No list is named ${quoted(sheet)}.`, { file, fix: suggestion(sheet, paths) });
  }
  const namesRecords = ({ path }: List): boolean =>
    /(^|\.)(responses|opinions|submissions|comments|answers|items|records|results|rows|data|ratings)$/i.test(path);
  const byRecord = lists.filter(namesRecords);
  const [first, second] = (byRecord.length > 0 ? byRecord : lists).sort((a, b) => size(b.values) - size(a.values));
  if (first && second && size(second.values) > size(first.values) / 2) {
    const cause = `The file holds several lists: ${listed(paths.map(quoted))}.`;
    throw new InputError(cause, { file, fix: "Name one with --sheet." });
  }
  // A few tags beside a long text are a field of one record.
  const isField = (list: List): boolean =>
    !namesRecords(list) && list.values.every((each) => typeof each === "string") && size(list.values) < size(root) / 3;
  if (first && !isField(first)) return first;
  return all.find((list) => list.path === "" || namesRecords(list)) ?? { path: "", values: [root] };
}

function size(value: Value): number {
  return typeof value === "string" ? value.length : [...value.values()].reduce((sum, each) => sum + size(each), 0);
}

/** Lists of records, also where an object stands for one: keyed by id, or holding a list for each column. */
function listsIn(value: Value, path: string): List[] {
  if (typeof value === "string") return [];
  if (Array.isArray(value)) return [{ path, values: value }];
  const entries = [...value];
  const keysOf = (each: Value): string[] => (typeof each === "string" ? [] : [...each.keys()].map(String));
  const keys = new Set(keysOf(entries[0]?.[1] ?? ""));
  const coded = share(entries, ([key]) => /\d/.test(key)) === 1;
  const alike = entries.length > 1 && entries.every(([, each]) => keysOf(each).some((key) => keys.has(key)));
  const flat = entries.every(
    ([, each]) => typeof each !== "string" && [...each.values()].every((cell) => typeof cell === "string"),
  );
  const indexed = [...keys].every((key) => /^\d+$/.test(key));
  if (alike && flat && indexed && entries.every(([, each]) => keysOf(each).length === keys.size)) {
    const columns = entries.map(([name, each]) => ({
      name,
      cells: typeof each === "string" ? [] : [...each.values()],
    }));
    const values = [...keys].map((_, row) => new Map(columns.map(({ name, cells }) => [name, cells[row] ?? ""])));
    return [{ path, values }];
  }
  const byPerson =
    (path === "" || textLabel.test(plain(path))) &&
    entries.every(([key, each]) => typeof each === "string" && wordCount(key) < 5 && !textLabel.test(plain(key))) &&
    share(entries, ([, each]) => wordCount(String(each)) > 3) > 0.5;
  if (entries.length > 1 && (coded || byPerson || (alike && entries.every(([, each]) => each instanceof Map)))) {
    const record = (id: string, each: Value): Value =>
      new Map<string, Value>([
        [coded ? "id" : "participant", id],
        ...(each instanceof Map ? each : [["text", each] as const]),
      ]);
    return [{ path, values: entries.map(([id, each]) => record(id, each)) }];
  }
  return entries.flatMap(([key, each]) => listsIn(each, path ? `${path}.${key}` : key));
}

function tabulate(items: Item[], file: string): Pick<Grid, "rows" | "names"> {
  const filled = (rows: Row[]): Row[] => rows.filter(({ cells }) => cells.some(isFilled));
  const literals = (value: Value): value is string[] =>
    Array.isArray(value) && value.every((cell) => typeof cell === "string");
  if (items.every(({ value }) => literals(value))) {
    return { rows: filled(items.map(({ number, value }) => ({ number, cells: literals(value) ? value : [] }))) };
  }
  const columns = new Map<string, number>();
  const rows = items.map(({ number, value }, index) => {
    const cells: string[] = [];
    flatten(unwrapped(value), "", (name, cell) => {
      const column = columns.get(name) ?? columns.size;
      columns.set(name, column);
      checkSize(index + 1, columns.size, file);
      cells[column] = cells[column] ? `${cells[column]}\n${cell}` : cell;
    });
    return { number, cells: Array.from(cells, (cell) => cell ?? "") };
  });
  return { names: [...columns.keys()].map((name) => name || "text"), rows: filled(rows) };
}

/** LimeSurvey wraps each record in an object whose one key is the record's number. */
function unwrapped(value: Value): Value {
  const [only] = value instanceof Map && value.size === 1 ? value : [];
  return only && /^\d+$/.test(only[0]) && only[1] instanceof Map ? only[1] : value;
}

function flatten(value: Value, path: string, put: (name: string, cell: string) => void): void {
  const below = (key: string): string => (path ? `${path}.${key}` : key);
  if (typeof value === "string") {
    if (value !== "") put(path, value);
  } else if (value instanceof Map) {
    for (const [key, each] of value) flatten(each, below(key), put);
  } else {
    for (const each of value) {
      const answer = each instanceof Map ? labelled(each) : undefined;
      flatten(answer?.value ?? each, answer?.label ?? path, put);
    }
  }
}

/** An entry such as `{question, answer}` or Typeform's `{field: {ref}, type: "text", text}` names its own column. */
function labelled(entry: Map<string, Value>): { label: string; value: Value } | undefined {
  const pick = (from: Value | undefined, keys: string[]): Value | undefined =>
    from instanceof Map ? keys.map((key) => from.get(key)).find((value) => value !== undefined) : from;
  const field = pick(entry, ["question", "field", "title", "label", "question_id", "questionId", "name", "key"]);
  const label = pick(field, ["title", "text", "ref", "id"]);
  const value = pick(entry, ["answer", "value", "response", "text", String(entry.get("type"))]);
  return typeof label === "string" && value !== undefined ? { label, value } : undefined;
}
