import { closest, distance } from "fastest-levenshtein";
import { z } from "zod";
import { isObject } from "../core/json.ts";
import { listed, quoted } from "./wording.ts";
import type { Path, YamlFile } from "./yaml.ts";

const KINDS: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: 'a list, with "- " before each item',
  object: 'a set of "key: value" lines',
  record: 'a set of "key: value" lines',
};

/** The nearest of the choices, if one is near, and all of them. */
export function didYouMean(given: string, choices: readonly string[]): string {
  if (choices.length === 0) return "Remove it.";
  const lower = choices.map((choice) => choice.toLowerCase());
  const near = closest(given.toLowerCase(), lower);
  const isNear = distance(given.toLowerCase(), near) <= Math.max(2, given.length / 3);
  return `${isNear ? `Did you mean "${choices[lower.indexOf(near)]}"? ` : ""}The choices are ${listed(choices, 20)}.`;
}

function keysAt(schema: z.ZodType, path: Path, value: unknown): string[] {
  let inner = value;
  // Of shapes that are told apart by their `kind`, only the one that was written has a say.
  const isOfKind = (node: unknown): boolean =>
    [undefined, Object(inner).kind].includes(Object(node).properties?.kind?.const);
  const optionsOf = (node: unknown): Record<string, unknown>[] =>
    isObject(node)
      ? [node, ...[node.anyOf ?? [], [node.oneOf ?? []].flat().filter(isOfKind)].flat().flatMap(optionsOf)]
      : [];
  let nodes = optionsOf(z.toJSONSchema(schema, { io: "input", unrepresentable: "any" }));
  for (const key of path) {
    inner = Object(inner)[key];
    nodes = nodes.flatMap(({ items, properties }) =>
      optionsOf(typeof key === "number" ? items : isObject(properties) && properties[String(key)]),
    );
  }
  return nodes.flatMap(({ properties }) => (isObject(properties) ? Object.keys(properties) : []));
}

/** In a union, the fault is that of the alternative whose type was right. */
function innermost(issue: z.core.$ZodIssue): z.core.$ZodIssue {
  if (issue.code !== "invalid_union") return issue;
  const firsts = issue.errors.flatMap((issues) => issues.slice(0, 1));
  const inner = firsts.find(({ code, path }) => code !== "invalid_type" || path.length > 0) ?? firsts[0];
  return inner ? innermost({ ...inner, path: [...issue.path, ...inner.path] }) : issue;
}

function explain(issue: z.core.$ZodIssue, name: string, given: unknown): [cause: string, fix?: string] {
  const found = typeof given === "object" ? "" : `, not ${quoted(String(given))}`;
  switch (issue.code) {
    case "invalid_type": {
      const kind = KINDS[issue.expected] ?? issue.expected;
      if (given === undefined || given === null) return [`${name} is missing.`, `Give it ${kind}.`];
      const fix = issue.expected === "string" ? 'Put it in quotes if it is a number or contains ": ".' : undefined;
      return [`${name} must be ${kind}${found}.`, fix];
    }
    case "invalid_value":
      if (given === undefined || given === null)
        return [`${name} is missing.`, didYouMean("", issue.values.map(String))];
      return [`${name} cannot be ${quoted(String(given))}.`, didYouMean(String(given), issue.values.map(String))];
    case "too_small":
      if (issue.origin !== "number" && issue.minimum === 1) return [`${name} is empty.`, "Fill it in."];
      return [
        `${name} must ${issue.origin === "number" ? "be" : "have a length of"} at least ${issue.minimum}${found}.`,
      ];
    case "too_big":
      return [`${name} must ${issue.origin === "number" ? "be" : "have a length of"} at most ${issue.maximum}.`];
    default:
      return [`${name}: ${issue.message.replace(/\.?$/, ".")}`];
  }
}

const valueAt = (value: unknown, path: Path): unknown =>
  path.reduce((inner, key) => (inner as Record<PropertyKey, unknown> | null)?.[key], value);

/** Throws for the fault that a user should mend first, unless `excused` says that its value is not known yet. */
export function complain(
  schema: z.ZodType,
  value: unknown,
  source: Pick<YamlFile, "fault">,
  base: Path = [],
  excused: (path: Path) => boolean = () => false,
): void {
  const issues = (schema.safeParse(value).error?.issues ?? []).map(innermost).filter(({ path }) => !excused(path));
  // A misspelt key also makes the right one missing, and is the better thing to say.
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
  if (!issue) return;
  const path = [...base, ...issue.path];
  const given = valueAt(value, issue.path);
  const last = issue.code === "unrecognized_keys" ? [...issue.path, issue.keys.at(-1) ?? ""] : issue.path;
  // In { formula: max(a, 3) } the comma leaves "3)" as a key with no value.
  if (valueAt(value, last) === null && String(last.at(-1)).includes(")")) {
    const cause = `${quoted(String(last.at(-1)))} is not a key here. Inside { }, a comma ends a value.`;
    throw source.fault([...base, ...last], cause, "Put quotes round the whole value.");
  }
  if (issue.code === "unrecognized_keys") {
    const [key = ""] = issue.keys;
    throw source.fault(
      [...path, key],
      `${quoted(key)} is not a key here.`,
      didYouMean(key, keysAt(schema, issue.path, value)),
    );
  }
  if (path.length === 0 && given === null) throw source.fault(path, "The file is empty.", "Fill it in.");
  const key = path.findLast((part) => typeof part === "string");
  const name = key === undefined ? "The file" : `${typeof path.at(-1) === "number" ? "An item of " : ""}"${key}"`;
  throw source.fault(path, ...explain(issue, name, given));
}
