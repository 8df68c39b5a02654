import { z } from "zod";
import { object } from "../../agents/questionnaire.ts";
import { ModelError } from "../../core/errors.ts";
import type { Message, Model, ReplySchema, Usage } from "../../core/model.ts";
import { uniqueBy } from "../../maths/lists.ts";
import { sentenceTexts } from "../../opinion/sentences.ts";
import { linesQuoted, verdictOn } from "./checking.ts";
import type { Readers, Sought } from "./extract.ts";
import type { Line } from "./lines.ts";
import * as say from "./prompts.ts";

/** Tokens of sources in a prompt, and of the reply. */
export const ROOM = { sources: 6000, reply: 900 };
const MOST_SOURCES = 60;

const SCHEMA: ReplySchema = object({
  sentences: {
    type: "array",
    maxItems: 5,
    items: object({
      text: { type: "string", maxLength: 400 },
      citations: {
        type: "array",
        minItems: 1,
        maxItems: 4,
        items: object({ source: { type: "integer" }, quote: { type: "string", maxLength: 500 } }),
      },
    }),
  },
});

const reply = z.object({
  sentences: z.array(
    z.object({
      text: z.string(),
      citations: z.array(z.object({ source: z.coerce.number(), quote: z.string() })).default([]),
    }),
  ),
});

export interface Written {
  /** Left out where the lines must speak for themselves. */
  text?: string;
  lines: Line[];
}

function entryOf(lines: readonly Line[], number: number): string {
  const { material, lead, place } = lines.at(-1) as Line;
  const about = [material.speaker, place(), material.kind === "document" ? "" : material.title && lead]
    .filter(Boolean)
    .join("; ");
  const text = lines.map(({ reading }) => reading).join(" ");
  return `${number}. (${material.caveat ?? say.VOICES[material.voice]}) ${JSON.stringify(about)}: ${JSON.stringify(text)}`;
}

/** The best lines that fit, each with the one before it. */
function sourcesFor({ pointed, hits }: Sought, model: Model): Line[][] {
  const wanted = [...pointed, ...hits.map(({ line }) => (line.before ? [line.before, line] : [line]))];
  const taken = new Set<Line>();
  let left = Math.min(ROOM.sources, model.info.contextTokens - ROOM.reply - 900);
  return wanted
    .filter((lines) => {
      const cost = model.countTokens(entryOf(lines, 0));
      if (cost > left || taken.has(lines.at(-1) as Line)) return false;
      for (const line of lines) taken.add(line);
      left -= cost;
      return true;
    })
    .slice(0, MOST_SOURCES);
}

/**
 * Has a model answer from the sources, and keeps the sentences that they bear out. None written means that it found
 * no answer. Null means that it gave no usable reply.
 */
export async function compose(
  asked: { question: string; subject: string; seed: number; signal?: AbortSignal },
  sought: Sought,
  model: Model,
  { compare }: Readers,
  spent: (usage: Usage) => void,
): Promise<{ kept: Written[]; cut: number } | null> {
  const sources = sourcesFor(sought, model);
  const listing = sources.map((lines, at) => entryOf(lines, at + 1));
  const [subject, question] = [asked.subject, asked.question].map((text) => JSON.stringify(text));
  const messages: Message[] = [
    { role: "system", content: `${say.ROLE}\n${say.RULES}` },
    {
      role: "user",
      content: [say.SUBJECT + subject, "", say.SOURCES, ...listing, "", say.QUESTION + question].join("\n"),
    },
  ];
  let written: z.infer<typeof reply>;
  try {
    const { text, usage } = await model.write(
      { messages, schema: SCHEMA, maxTokens: ROOM.reply, seed: asked.seed },
      asked.signal,
    );
    spent(usage);
    written = reply.parse(JSON.parse(text));
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof z.ZodError) return null;
    if (!(error instanceof ModelError) || error.fault === "unavailable") throw error;
    spent(error.usage ?? { input: 0, output: 0 });
    return null;
  }
  const speakers = [...new Set(sources.flat().flatMap(({ material }) => material.name ?? []))];
  const found = { kept: [] as Written[], cut: 0 };
  for (const { text, citations } of written.sentences.slice(0, 8)) {
    // A true quotation under the wrong number is still cited where it stands.
    const quoted = citations.flatMap(
      ({ source, quote }) =>
        [sources[source - 1] ?? [], ...sources]
          .map((lines) => linesQuoted(quote, lines))
          .find(({ length }) => length > 0) ?? [],
    );
    const lines = [...new Set(quoted)];
    for (const sentence of sentenceTexts(text.replace(/ ?\[\d+\]/g, "").replace(/^(yes|no)\. +/i, "$1: "))) {
      const verdict = await verdictOn(sentence, lines, speakers, compare);
      if (verdict === "sound") found.kept.push({ text: sentence, lines });
      else if (verdict === "unsure") found.kept.push(...lines.map((line) => ({ lines: [line] })));
      else found.cut++;
    }
  }
  return { ...found, kept: uniqueBy(found.kept, ({ text, lines }) => text ?? lines[0]) };
}
