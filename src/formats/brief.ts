import { dirname } from "node:path";
import { z } from "zod";
import { isObject } from "../core/json.ts";
import { LEVELS } from "../core/level.ts";
import { PROCEDURES } from "../procedures/list.ts";
import { mind } from "./mind.ts";
import { complain } from "./validate.ts";
import { readYaml, type YamlFile } from "./yaml.ts";

const text = z.string().trim().min(1);
const texts = z.union([z.array(text), text]);

export const modelShape = z.union([
  text,
  z.strictObject({
    spec: text.describe("local, local:NAME-OR-PATH or PROVIDER:NAME."),
    temperature: z.number().min(0).max(2).optional(),
    reasoning: z.enum(["none", "minimal", "low", "medium", "high"]).optional(),
    endpoint: text.optional().describe("The provider's address, if not its usual one."),
    options: z.record(z.string(), z.json()).optional().describe("Passed to the provider as they are."),
    contextTokens: z.int().min(256).optional(),
    timeoutSeconds: z.number().min(0.001).optional(),
    images: z.boolean().optional().describe("Whether it takes images, where its server does not say."),
    price: z
      .strictObject({ input: z.number().min(0), output: z.number().min(0) })
      .optional()
      .describe("US dollars for a million tokens."),
  }),
]);

const earlierRun = z.union([text, z.strictObject({ run: text, seat: text.optional() })]);

const point = z.union([
  text,
  z
    .strictObject({
      text: text.optional(),
      quote: text.optional().describe("Words of a background document. A run says so if they are not in one."),
      place: text.optional().describe("Where they stand, for whoever reads the brief."),
    })
    .refine(({ text, quote }) => text ?? quote, 'Give its "text", a "quote" or both.'),
]);

const namedSeat = z.strictObject({
  name: text.max(200),
  persona: text.optional().describe("Who the seat speaks as."),
  interests: z.array(point).max(100).optional().describe("What it wants or fears. They are added to its persona."),
  private: texts.optional().describe("Facts that only this seat knows."),
  sees: texts.optional().describe("Images that only this seat is shown."),
  traits: z.record(text, z.coerce.string()).optional().describe("Such as { age: 16-29 }, for the quotas of a draw."),
  role: text.default("member").describe("member, mediator, observer, or a role that your own procedure uses."),
  model: modelShape.optional(),
  mind: mind.optional(),
  remembers: z
    .union([z.array(earlierRun), text])
    .optional()
    .describe("The folders of earlier runs, in which this seat or another that you name took part."),
  person: z.boolean().optional().describe("Someone answers for this seat at the terminal."),
  participant: text.optional().describe("A module that exports a participant."),
  strategy: z
    .union([text, z.looseObject({ name: text })])
    .optional()
    .describe("A scripted way to play games, such as tit-for-tat."),
});

const tableSeats = z.strictObject({
  from: text.optional().describe("A table of opinions or a Pol.is export. Each person in it becomes a seat."),
  id: text.optional().describe("The column of ids."),
  text: texts.optional().describe("The columns of answers."),
  notOwn: texts.optional().describe("Columns in which people report a view that is not their own."),
  sheet: text.optional(),
  encoding: text.optional(),
  headerRow: z.int().min(0).optional(),
  ratings: text.optional().describe("The same people's ratings of some statements, to measure their proxies."),
  votes: text.optional().describe("A table of people by statements, whose votes their proxies go by."),
  traits: texts.optional().describe("Columns that describe each person, for the quotas of a draw."),
  by: texts.optional().describe("For consult: columns to break the results down by."),
  closed: texts.optional().describe("For consult: closed questions besides those found. With none, only these."),
  doNotPublish: text.optional().describe("For consult: the column that marks responses not to be quoted, or none."),
  exclude: texts.optional().describe("For consult: COLUMN or COLUMN=VALUE, for rows that are not to be counted."),
  agree: z.literal([1, -1]).optional().describe("The number that means agree, where the votes leave it open."),
});

/** A setting of every agenda item, which its procedure never sees. */
export const among = z.array(z.coerce.string()).min(1).describe("The ids of the step's members, if not everyone.");

const briefWith = <Seat extends z.ZodType, Item extends z.ZodType>(seat: Seat, item: Item) =>
  z.strictObject({
    $schema: z.string().optional(),
    question: text.max(2000),
    notice: text
      .optional()
      .describe("Shown at the top of the report, for example to say that the people are invented."),
    level: z.enum(LEVELS).optional().describe("How far models may take part. The engine enforces it."),
    assessment: text.optional().describe("The assessment.json that `folkmoot assess` wrote. Its level holds."),
    background: texts
      .optional()
      .describe("Documents (text, Markdown, PDF or Word) and images that every seat may read."),
    issues: z.array(point).max(100).optional().describe("What is to be settled. Every seat may read them."),
    model: modelShape.optional(),
    mind: mind.optional(),
    embedder: text.optional(),
    seed: z.int().optional(),
    seats: z.array(seat).min(1),
    agenda: z.array(item).min(1).max(100).optional().describe("Procedures, in order. The default is mediate."),
  });

/** Seats and agenda items are checked one by one, since a union of shapes makes for poor messages. */
const outline = briefWith(z.looseObject({}), z.union([text, z.record(z.string(), z.unknown())]));

export type BriefPoint = z.infer<typeof point>;
export type NamedSeat = z.infer<typeof namedSeat>;
export type TableSeats = z.infer<typeof tableSeats>;

export interface Brief extends Omit<z.infer<typeof outline>, "seats" | "agenda"> {
  seats: (NamedSeat | TableSeats)[];
  agenda: { procedure: string; settings: Record<string, unknown> }[];
  /** What its paths are relative to. */
  folder: string;
  fault: YamlFile["fault"];
}

/** `forRoom` allows a brief with no seats, since people are yet to join. */
export async function readBrief(file: string, { forRoom = false } = {}): Promise<Brief> {
  return briefIn(await readYaml(file), dirname(file), forRoom);
}

export function briefIn(source: YamlFile, folder: string, forRoom = false): Brief {
  const { value, fault } = source;
  if (!isObject(value)) {
    const fix = "Run `folkmoot init` for an example. For a table of opinions, use `folkmoot mediate`.";
    throw fault([], 'This is not a brief, which has a "question" and "seats".', fix);
  }
  if (!("question" in value) && ("signal" in value || "brief" in value)) {
    const [what, command] = "signal" in value ? ["a training", "train"] : ["an experiment", "experiment"];
    throw fault([], `This is ${what}, and not a brief.`, `Use \`folkmoot ${command}\`.`);
  }
  const whole = forRoom ? outline.extend({ seats: z.array(z.looseObject({})).default([]) }) : outline;
  complain(whole, value, source);
  const { seats, agenda = ["mediate"], ...rest } = whole.parse(value);
  return {
    ...rest,
    seats: seats.map((seat, index) => {
      const shape =
        "from" in seat || "votes" in seat
          ? tableSeats
          : "name" in seat
            ? namedSeat
            : namedSeat.extend({ from: text.optional() });
      complain(shape, seat, source, ["seats", index]);
      return shape.parse(seat) as NamedSeat | TableSeats;
    }),
    agenda: agenda.map((item, index) => {
      const [[procedure, settings] = [], extra] = typeof item === "string" ? [[item, null]] : Object.entries(item);
      if (procedure && !extra && (settings === null || isObject(settings))) {
        return { procedure, settings: settings ?? {} };
      }
      const fix = 'Indent its settings under it, or write them as in "- debate: { rounds: 2 }".';
      throw fault(["agenda", index, extra?.[0] ?? ""], "An agenda item is one procedure with its settings.", fix);
    }),
    folder,
    fault,
  };
}

/** For editors. */
export function briefJsonSchema(): unknown {
  const reference = z.strictObject({
    outcome: text.describe("An earlier step, and the path to a value in its outcome."),
  });
  const builtIn = PROCEDURES.map(({ name, settings }) => {
    const keys = Object.entries((settings as z.ZodObject).shape as Record<string, z.ZodType>);
    const all: [string, z.ZodType][] = [...keys, ["among", among]];
    const given = z.strictObject(Object.fromEntries(all.map(([key, type]) => [key, type.or(reference).optional()])));
    return z.strictObject({ [name]: given.nullable() });
  });
  const module = z.string().regex(/\.[cm]?[jt]s$/);
  const item = z.union([z.enum(PROCEDURES.map(({ name }) => name)), ...builtIn, module, z.record(module, z.unknown())]);
  const schema = briefWith(z.union([namedSeat, tableSeats]), item).meta({ title: "Folkmoot brief" });
  return z.toJSONSchema(schema, { io: "input", target: "draft-7" });
}
