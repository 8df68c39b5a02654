import {
  Alias,
  CST,
  type Document,
  isAlias,
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  Parser,
  parseDocument,
  type Scalar,
  visit,
  type YAMLMap,
  type YAMLSeq,
} from "yaml";
import { InputError, messageOf } from "../core/errors.ts";
import { fewestCharacters } from "./encoding.ts";
import { readText, sizeOf } from "./text.ts";

const YAML_LIMITS = { characters: 1_000_000, nesting: 32, aliases: 100, unfolded: 20_000_000 } as const;

export type Path = readonly PropertyKey[];

export interface YamlFile {
  value: unknown;
  /** An error that names the line of the value at `path`, or of the nearest thing around it. */
  fault(path: Path, cause: string, fix?: string): InputError;
}

const FIXES: Record<string, string> = {
  TAB_AS_INDENT: "Indent with spaces.",
  BLOCK_AS_IMPLICIT_KEY: 'Check the indentation, and put text that contains ": " in quotes.',
  MULTIPLE_DOCS: "Remove the --- line.",
};

/** Making a document of the tokens recurses, so depth is judged first, as they are parsed. */
function tooDeepAt(text: string): number | undefined {
  const lines = new LineCounter();
  const parser = new Parser(lines.addNewLine);
  lines.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    for (const _ of parser.next(lexeme));
    const { stack, offset } = parser;
    if (stack.length > YAML_LIMITS.nesting && stack.filter(CST.isCollection).length > YAML_LIMITS.nesting)
      return lines.linePos(offset).line;
  }
  return undefined;
}

/** The library's own search compares each key with every other. */
function repeatedKeyAt(document: Document): number | undefined {
  let offset: number | undefined;
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<unknown>();
      for (const { key } of items) {
        if (!isScalar(key)) continue;
        if (seen.has(key.value)) offset = Math.min(offset ?? Infinity, key.range?.[0] ?? 0);
        seen.add(key.value);
      }
    },
  });
  return offset;
}

/** By name, the latest node that bears it, and how many values that comes to. */
type Anchors = Map<string, { node: Scalar | YAMLMap | YAMLSeq; values: number }>;

/** The library would search the whole document for each alias's anchor. */
function tie(alias: Alias, node: Scalar | YAMLMap | YAMLSeq): void {
  alias.resolve = (document, context) => {
    if (!context) return node;
    context.aliasResolveCache = [node];
    return Alias.prototype.resolve.call(alias, document, context);
  };
}

/** How many values it comes to once its aliases are unfolded. The library's own count passes over empty lists. */
function valuesIn(node: unknown, anchors: Anchors = new Map()): number {
  if (isAlias(node)) {
    const anchor = anchors.get(node.source);
    if (anchor) tie(node, anchor.node);
    return anchor?.values ?? 1;
  }
  if (isPair(node)) return valuesIn(node.key, anchors) + valuesIn(node.value, anchors);
  if (!isCollection(node) && !isScalar(node)) return 0;
  const anchor = { node, values: 1 };
  if (node.anchor) anchors.set(node.anchor, anchor);
  let values = 1;
  if (isCollection(node)) for (const item of node.items) values += valuesIn(item, anchors);
  anchor.values = values;
  return values;
}

/** The library makes an `Error` of every fault, and a million stack traces would fill the memory. */
function documentOf(text: string, lineCounter: LineCounter): Document {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    return parseDocument(text, {
      lineCounter,
      prettyErrors: false,
      merge: true,
      uniqueKeys: false,
      logLevel: "silent",
    });
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

function checkLength(characters: number, file: string): void {
  if (characters <= YAML_LIMITS.characters) return;
  const fix = "Move long text to background files, and opinions to a table.";
  throw new InputError(`The file has over ${YAML_LIMITS.characters.toLocaleString("en")} characters.`, { file, fix });
}

function offsetOf(document: Document, path: Path): number {
  let node: unknown = document.contents;
  let offset = isNode(node) ? (node.range?.[0] ?? 0) : 0;
  for (const key of path) {
    const pair = isMap(node) ? node.items.find((item) => isScalar(item.key) && String(item.key.value) === key) : null;
    node = pair ? pair.value : isSeq(node) ? node.items[Number(key)] : undefined;
    const mark = pair?.key ?? node;
    if (isNode(mark)) offset = mark.range?.[0] ?? offset;
  }
  return offset;
}

export async function readYaml(file: string): Promise<YamlFile> {
  checkLength(fewestCharacters(await sizeOf(file)), file);
  // Text copied from a page brings no-break spaces, and often a code fence. Its lines keep their numbers.
  const text = (await readText(file)).replaceAll("\u00a0", " ").replace(/^```\w*$/gm, "");
  checkLength(text.length, file);
  const deep = tooDeepAt(text);
  if (deep) {
    const cause = `This is nested more than ${YAML_LIMITS.nesting} levels deep.`;
    throw new InputError(cause, { file, place: `line ${deep}`, fix: "Flatten it." });
  }
  const lines = new LineCounter();
  const document = documentOf(text, lines);
  const at = (offset: number, cause: string, fix?: string): InputError =>
    new InputError(cause, { file, place: `line ${lines.linePos(offset).line}`, fix });
  const [error] = document.errors;
  if (error) {
    const fix = FIXES[error.code] ?? "Check the indentation, quotes and brackets here and on the line before.";
    throw at(error.pos[0], `This is not valid YAML: ${error.message.replace(/\.$|;.*/, "")}.`, fix);
  }
  const repeat = repeatedKeyAt(document);
  if (repeat !== undefined) throw at(repeat, "This is not valid YAML: Map keys must be unique.", "Keep one of them.");
  try {
    if (valuesIn(document.contents) > YAML_LIMITS.unfolded) throw new Error("they unfold to too many");
    const value: unknown = document.toJS({ maxAliasCount: YAML_LIMITS.aliases });
    // An alias inside its own anchor makes a value with no end.
    JSON.stringify(value);
    return { value, fault: (path, cause, fix) => at(offsetOf(document, path), cause, fix) };
  } catch (error) {
    const cause = `Its aliases cannot be expanded (${messageOf(error).split("\n")[0]}).`;
    throw at(text.search(/(?<![^\s[,])\*\S/), cause, `Use at most ${YAML_LIMITS.aliases}, each after its anchor.`);
  }
}
