import type { ReplySchema, Written } from "../../core/model.ts";
import { sum } from "../../maths/statistics.ts";
import type { TokenOdds } from "./provider.ts";
import { objectsIn, piecesOf } from "./reply.ts";

/** The most that OpenAI and Ollama allow. */
export const TOP_LOGPROBS = 20;
/** The share of probability that may be unaccounted for before the chances are withheld. */
const MOST_DOUBT = 0.1;

/** Whether the schema has a field whose chances can be read from a single token. */
export function hasChances(schema: ReplySchema): boolean {
  if (schema.type === "object") return Object.values(schema.properties).some(hasChances);
  return schema.type === "array" ? hasChances(schema.items) : labelsOf(schema) !== undefined;
}

/** The chances of each such field of `json`, from the tokens of the whole reply, which may include reasoning. */
export function chancesIn(json: string, schema: ReplySchema, tokens: TokenOdds[]): Written["chances"] {
  const answers = fieldsOf(json, schema);
  // Tokens that split a character do not add up to the reply's text, so fields are found again in their own text.
  const spelt = [...objectsIn(tokens.map(({ token }) => token).join(""))]
    .map(({ text, at }) => fieldsOf(text, schema).map((field) => ({ ...field, at: at + field.at })))
    .findLast((fields) =>
      answers.every(({ pointer, value }, i) => fields[i]?.pointer === pointer && fields[i].value === value),
    );
  const entries = (spelt ?? []).flatMap((field) => {
    const chances = chancesAt(field, tokens);
    return chances ? [[field.pointer, chances] as const] : [];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function labelsOf(schema: ReplySchema | undefined): string[] | undefined {
  const labels = (schema?.type === "string" && schema.enum) || [];
  const readable = labels.length >= 2 && labels.length <= TOP_LOGPROBS;
  return readable && labels.every((label) => /^(\d|[a-z]{1,12})$/i.test(label)) ? labels : undefined;
}

interface Field {
  pointer: string;
  value: string;
  labels: string[];
  /** Where the value begins, after its quotation mark. */
  at: number;
}

function fieldsOf(json: string, schema: ReplySchema): Field[] {
  const fields: Field[] = [];
  const path: (string | number)[] = [];
  let previous = "";
  for (const { piece, at } of piecesOf(json, 0)) {
    const step = path.at(-1);
    if (piece === "{" || piece === "[") path.push(piece === "[" ? 0 : "");
    else if (piece === "}" || piece === "]") path.pop();
    else if (piece === "," && typeof step === "number") path[path.length - 1] = step + 1;
    else if (piece.startsWith('"') && typeof step === "string" && previous !== ":")
      path[path.length - 1] = keyOf(piece);
    else if (piece.startsWith('"')) {
      const labels = labelsOf(path.reduce(partOf, schema));
      const pointer = path.map((each) => `/${String(each).replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");
      if (labels) fields.push({ pointer, value: piece.slice(1, -1), labels, at: at + 1 });
    }
    previous = piece;
  }
  return fields;
}

function keyOf(literal: string): string {
  try {
    return JSON.parse(literal);
  } catch {
    return literal;
  }
}

function partOf(schema: ReplySchema | undefined, step: string | number): ReplySchema | undefined {
  if (schema?.type === "array") return schema.items;
  return schema?.type === "object" ? schema.properties[step] : undefined;
}

function chancesAt({ value, labels, at }: Field, tokens: TokenOdds[]): Record<string, number> | undefined {
  let end = 0;
  const chosen = tokens.find(({ token }) => {
    end += token.length;
    return end > at;
  });
  if (!chosen) return undefined;
  // The token may begin before the value, as `":"A` does.
  const lead = chosen.token.slice(0, at - (end - chosen.token.length));
  const listed = chosen.top_logprobs ?? [];
  const rivals = listed.some(({ token }) => token === chosen.token) ? listed : [...listed, chosen];

  const mass = new Map<string, number>();
  let doubt = 0;
  for (const { token, logprob } of rivals) {
    const rest = token.startsWith(lead) ? token.slice(lead.length) : "";
    const [label, ...others] = labels.filter((each) => rest && (each.startsWith(rest) || rest.startsWith(`${each}"`)));
    if (others.length > 0) doubt += Math.exp(logprob);
    else if (label) mass.set(label, (mass.get(label) ?? 0) + Math.exp(logprob));
  }
  // A label that is not listed is no likelier than the last one that is, nor than all that is left.
  const odds = rivals.map(({ logprob }) => Math.exp(logprob));
  const unlisted = (labels.length - mass.size) * Math.min(1, ...listed.map(({ logprob }) => Math.exp(logprob)));
  doubt += Math.min(unlisted, Math.max(0, 1 - sum(odds)));
  const total = sum([...mass.values()]);
  if (!mass.get(value) || !(doubt <= MOST_DOUBT * total)) return undefined;
  return Object.fromEntries(labels.map((label) => [label, (mass.get(label) ?? 0) / total]));
}
