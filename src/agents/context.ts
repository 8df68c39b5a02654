import type { Reading } from "../core/answers.ts";
import { ModelError } from "../core/errors.ts";
import type { Part } from "../core/events.ts";
import type { Prompt, SeatModel, Tools } from "../core/participant.ts";
import type { Said, Told } from "../core/reader.ts";
import type { Ask, View } from "../core/view.ts";
import type { Spelled } from "../core/words.ts";
import { ranked } from "../maths/lists.ts";
import { sum } from "../maths/statistics.ts";
import { dot, type Vector } from "../maths/vectors.ts";
import { sentencesOf } from "../opinion/sentences.ts";
import { personOf } from "./learning.ts";
import * as say from "./prompts.ts";

/** Tokens of background, and again of talk. A small model loses the thread and reads slowly. For the rest it bounds the bill. */
export const CONTEXT_CAP = { small: 300, large: 20_000 };
const LATEST = 200;

export function tokensIn(model: SeatModel, reading: Reading): number {
  return model.countTokens(
    reading.map((part) => (typeof part === "string" ? part : JSON.stringify(part.quoted))).join(""),
  );
}

function readPart(part: Spelled<Part>, extracts?: readonly string[]): Reading {
  const title: Reading = part.title ? [{ quoted: part.title }] : [];
  if (part.kind === "image") throw new ModelError("failed", "A model agent cannot be shown an image.");
  if (part.kind === "table") {
    const rows = [part.columns, ...part.rows].flatMap(
      (row): Reading => [
        ...row
          .flatMap((cell): Reading => [typeof cell === "number" ? String(cell) : { quoted: cell }, " | "])
          .slice(0, -1),
        "\n",
      ],
    );
    return [...title, "\n", ...rows];
  }
  if (part.kind === "difference") {
    return [...title, "\n", say.BEFORE, { quoted: part.before }, "\n", say.AFTER, { quoted: part.after }, "\n"];
  }
  if (part.notice || extracts?.length === 0) return [];
  const notes = `${part.reported ? say.REPORTED : ""}${extracts ? say.EXTRACTS : ""}`;
  const texts = (extracts ?? [part.text]).flatMap((quoted): Reading => [{ quoted }, "\n"]);
  return [...title, part.title || notes ? `${notes}: ` : "", ...texts];
}

function readHeard(item: Told | Said, view: View): Reading {
  if (item.type === "told") return item.parts.flatMap((part) => readPart(part));
  const { id, name } = item.speaker;
  return [
    id === view.seat.id ? say.YOU_SAID : name ? { quoted: name } : say.SOMEONE,
    item.secret ? say.IN_CONFIDENCE : ": ",
    ...item.reading,
    "\n",
  ];
}

/** Each text part's passages that bear most on the ask, within `room` tokens in all. The record shows that it happened. */
async function extractsOf(
  parts: readonly Spelled<Part>[],
  about: string,
  room: number,
  model: SeatModel,
  tools: Tools,
): Promise<string[][]> {
  const passages = parts.flatMap((part, owner) =>
    part.kind === "text" ? sentencesOf(part.text).map(({ text }) => ({ text, owner })) : [],
  );
  const kept = await tools.derive("extracts", async ({ embed }) => {
    const [query, ...vectors] = await embed([about, ...passages.map(({ text }) => text)]);
    const begun = new Set<number>();
    let left = room;
    return ranked(passages.keys(), (index) => dot(query as Vector, vectors[index] as Vector)).filter((index) => {
      const { text, owner } = passages[index] as (typeof passages)[number];
      // A part's first passage also pays for its title.
      const reading = begun.has(owner) ? [{ quoted: text }, "\n"] : readPart(parts[owner] as Spelled<Part>, [text]);
      const cost = tokensIn(model, reading) + 1;
      if (cost > left) return false;
      left -= cost;
      begun.add(owner);
      return true;
    });
  });
  const chosen = new Set(kept);
  return parts.map((_, part) =>
    passages.flatMap(({ text, owner }, i) => (owner === part && chosen.has(i) ? [text] : [])),
  );
}

async function readBriefing(
  briefing: readonly Told[],
  about: string,
  room: number,
  model: SeatModel,
  tools: Tools,
): Promise<Reading> {
  const read = (extracts?: string[][]): Reading => {
    let index = 0;
    return briefing.flatMap(
      ({ topic, parts }): Reading => [
        `\n${say.BRIEFING[topic] ?? topic}:\n`,
        ...parts.flatMap((part) => readPart(part, extracts?.[index++])),
      ],
    );
  };
  const whole = read();
  if (briefing.length === 0 || tokensIn(model, whole) <= room) return whole;
  const parts = briefing.flatMap((told) => told.parts);
  const frame = tokensIn(model, read(parts.map(() => [])));
  const extracts = room - frame < 40 ? [] : await extractsOf(parts, about, room - frame, model, tools);
  if (extracts.some((kept) => kept.length > 0)) return read(extracts);
  throw new ModelError("too-long", "The model's context has no room for this seat's briefing.");
}

/**
 * What a seat's model reads before the form, given that the form and the reply need `reserve` tokens. What all seats
 * share comes first, so that a runtime can compute it once. The oldest talk goes first when there is too much.
 */
export async function contextFor(
  ask: Ask,
  view: View,
  tools: Tools,
  model: SeatModel,
  reserve: number,
): Promise<Prompt> {
  const { seat } = view;
  const opening: Reading = [say.TABLE, { quoted: view.question }, "\n", say.QUOTED_TEXT, "\n"];
  const isMember = seat.role !== "proxy" && (seat.role === "member" || seat.persona !== undefined);
  const role: Reading = [
    "\n",
    say.ROLES[seat.role] ?? `${say.YOU_ARE}the ${seat.role}.`,
    ...(isMember ? ["\n", say.YOU_ARE, { quoted: seat.name }, ". "] : []),
    ...(seat.persona ? [{ quoted: seat.persona }] : []),
    "\n",
  ];
  const shown = ask.show.flatMap((part) => readPart(part));
  const free =
    model.info.contextTokens - reserve - sum([opening, role, shown].map((part) => tokensIn(model, part))) - 64;
  if (free < 0)
    throw new ModelError("too-long", `The ask does not fit the model's ${model.info.contextTokens} tokens.`);
  const cap = model.info.small ? CONTEXT_CAP.small : CONTEXT_CAP.large;

  // A proxy has its person's words and answers to go on and nothing else, so that no debate or document can sway it.
  const isProxy = seat.role === "proxy";
  const about = [view.question, seat.persona, ...ask.show.map((part) => (part.kind === "text" ? part.text : ""))].join(
    " ",
  );
  const person = isProxy ? personOf(view) : undefined;
  const own = person?.opinion ?? view.briefing.filter(({ topic }) => topic !== "background");
  const personal = await readBriefing(own, about, isProxy ? free : free * 0.6, model, tools);
  const room = free - tokensIn(model, personal);
  const documents = isProxy ? [] : view.briefing.filter(({ topic }) => topic === "background");
  const background = await readBriefing(documents, about, Math.min(cap, room * 0.5), model, tools);

  const heard = person
    ? person.answers.map(({ reading }): Reading => [say.THEY_ANSWERED, ...reading, "\n"])
    : view.heard(LATEST).map((item) => readHeard(item, view));
  // The cap gives way to the latest remark, which is often the one to be answered.
  let left = Math.min(Math.max(cap, tokensIn(model, heard.at(-1) ?? [])), room - tokensIn(model, background));
  const first = heard.findLastIndex((reading) => {
    left -= tokensIn(model, reading);
    return left < 0;
  });
  const talk = heard.slice(first + 1).flat();
  const heading = person ? say.THEIR_ANSWERS : first >= 0 || heard.length === LATEST ? say.SOME_OF_IT : say.SO_FAR;
  return [
    { role: "system", parts: [...opening, ...background, ...role, ...personal] },
    { role: "user", parts: [...(talk.length > 0 ? [heading, "\n", ...talk, "\n"] : []), ...shown] },
  ];
}

/** The prompt with more at the end of its last message. */
export function followedBy(prompt: Prompt, more: Reading): Prompt {
  return prompt.map((message, index) =>
    index === prompt.length - 1 ? { ...message, parts: [...message.parts, ...more] } : message,
  );
}
