import type { Reading } from "../core/answers.ts";
import { ModelError } from "../core/errors.ts";
import { IMAGE_TOKENS } from "../core/images.ts";
import { type MindSettings, REMEMBERED } from "../core/mind.ts";
import type { Image } from "../core/model.ts";
import type { Prompt, SeatModel, Tools } from "../core/participant.ts";
import type { Said, Told } from "../core/reader.ts";
import type { Ask, View } from "../core/view.ts";
import { sum } from "../maths/statistics.ts";
import { isJoint } from "../procedures/decide/knowledge.ts";
import { situationIn } from "../procedures/scenario/knowledge.ts";
import { readBriefing } from "./extracts.ts";
import { personOf } from "./learning.ts";
import { lately } from "./mind/lately.ts";
import { atThatTime } from "./mind/prompts.ts";
import { imagesAmong, partsOf, readHeard, readPart, tokensIn } from "./parts.ts";
import * as say from "./prompts.ts";

/** Tokens of background, and again of talk. A small model loses the thread and reads slowly. For the rest it bounds the bill. */
export const CONTEXT_CAP = { small: 300, large: 20_000 };

/** What a seat's model reads, in the pieces that the stages of its mind put together. */
export interface Scene {
  system: Reading;
  talk: Reading;
  shown: Reading;
  images: Image[];
  /** The ids of what `talk` holds. */
  inSight: Set<string>;
}

/** Rules and objectives are never cut down. */
function readStanding(briefing: readonly Told[], test: (topic: string) => boolean): Reading {
  return briefing.flatMap(
    ({ standing, topic, parts }): Reading =>
      standing && test(topic) ? [`\n${say.BRIEFING[topic] ?? topic}:\n`, ...parts.flatMap((one) => readPart(one))] : [],
  );
}

/** What stood in a step that is over is among what was heard, where it must not be taken for what stands now. */
function readPast(item: Told | Said, seat: string): Reading {
  const reading = readHeard(item, seat);
  if (item.type !== "told" || !item.standing || reading.length === 0) return reading;
  return [atThatTime(say.BRIEFING[item.topic] ?? item.topic), ...reading];
}

function readRole({ seat }: View, ask: Ask): Reading {
  const asMember = ask.purpose ? say.PLAYER : isJoint(ask) ? say.TEAMMATE : undefined;
  const isMember = seat.role !== "proxy" && (seat.role === "member" || seat.persona !== undefined);
  return [
    "\n",
    (seat.role === "member" ? asMember : undefined) ?? say.ROLES[seat.role] ?? `${say.YOU_ARE}the ${seat.role}.`,
    ...(isMember ? ["\n", say.YOU_ARE, { quoted: seat.name }, ". "] : []),
    ...(seat.persona ? [{ quoted: seat.persona }] : []),
    "\n",
  ];
}

/**
 * What a seat's model reads before the form, given that the form and the reply need `reserve` tokens. What all seats
 * share comes first, so that a runtime can compute it once. The oldest talk goes first when there is too much,
 * and it leaves `spare` tokens for notes if it can.
 */
export async function sceneFor(
  ask: Ask,
  view: View,
  tools: Tools,
  model: SeatModel,
  { reserve, spare, mind }: { reserve: number; spare: number; mind: MindSettings },
): Promise<Scene> {
  const { seat } = view;
  const isGame = ask.purpose !== undefined;
  // A proxy has its person's words and answers to go on and nothing else, so that no debate or document can sway it.
  const person = seat.role === "proxy" ? personOf(view) : undefined;
  const isBare = mind.context === false;
  const briefing = person?.opinion ?? (isBare ? [] : view.briefing.filter(({ topic }) => topic !== REMEMBERED));
  const opening: Reading = [
    isGame ? say.GAME : say.TABLE,
    { quoted: view.question },
    "\n",
    briefing.some(({ standing }) => standing) ? say.QUOTED_BESIDE_RULES : say.QUOTED_TEXT,
    "\n",
  ];
  const rules = readStanding(briefing, (topic) => topic === "rules");
  const objective = readStanding(briefing, (topic) => topic !== "rules");
  const role = isBare ? ["\n", say.YOU_ARE, { quoted: seat.name }, ".\n"] : readRole(view, ask);
  const shown = ask.show.flatMap((part) => readPart(part));
  // A model that takes none must get as far as its refusal.
  const sizeOf = (images: readonly Image[]): number => (model.info.seesImages ? images.length * IMAGE_TOKENS : 0);
  const [briefed, held] = [imagesAmong(briefing.flatMap(partsOf)), imagesAmong(ask.show)];
  const fixed = sum([opening, rules, role, objective, shown].map((part) => tokensIn(model, part)));
  const free = model.info.contextTokens - reserve - fixed - sizeOf([...briefed, ...held]) - 64;
  if (free < 0)
    throw new ModelError("too-long", `The ask does not fit the model's ${model.info.contextTokens} tokens.`);
  const cap = model.info.small ? CONTEXT_CAP.small : CONTEXT_CAP.large;

  // A seat in a scenario keeps the same extracts from turn to turn, so that a runtime reads them only once.
  const cues = situationIn(ask) ? [seat.name] : ask.show.map((part) => (part.kind === "text" ? part.text : ""));
  const about = [view.question, seat.persona, ...cues].join(" ");
  const own = briefing.filter(({ topic, standing }) => !standing && topic !== "background");
  const personal = await readBriefing(own, about, person ? free : free * 0.6, model, tools);
  const room = free - tokensIn(model, personal);
  const documents = briefing.filter(({ topic, standing }) => !standing && topic === "background");
  const background = await readBriefing(documents, about, Math.min(cap, room * 0.5), model, tools);

  const { items, isWhole } = person ? { items: person.answers, isWhole: true } : lately(ask, view, mind, model.info);
  const heard = items.map((item) => ({
    id: item.id,
    reading: person ? [say.THEY_ANSWERED, ...(item as Said).reading, "\n"] : readPast(item, seat.id),
    images: imagesAmong(partsOf(item)),
  }));
  const costOf = (one?: (typeof heard)[number]): number =>
    one ? tokensIn(model, one.reading) + sizeOf(one.images) : 0;
  // The cap gives way to the latest remark, which is often the one to be answered.
  const rest = room - tokensIn(model, background);
  let left = Math.min(Math.max(cap, costOf(heard.at(-1))), Math.max(rest - spare, rest / 2));
  const first = heard.findLastIndex((one) => {
    left -= costOf(one);
    return left < 0;
  });
  const kept = heard.slice(first + 1);
  const talk = kept.flatMap(({ reading }) => reading);
  const [all, some] = isGame ? [say.PLAY_SO_FAR, say.LATEST_PLAY] : [say.SO_FAR, say.SOME_OF_IT];
  const heading = person ? say.THEIR_ANSWERS : first >= 0 || !isWhole ? some : all;
  return {
    system: [...opening, ...background, ...rules, ...role, ...personal, ...objective],
    talk: talk.length > 0 ? [heading, "\n", ...talk, "\n"] : [],
    shown,
    images: [...briefed, ...kept.flatMap(({ images }) => images), ...held],
    inSight: new Set(kept.map(({ id }) => id)),
  };
}

export function promptOf({ system, talk, shown, images }: Scene): Prompt {
  return [
    { role: "system", parts: system },
    { role: "user", parts: [...talk, ...shown], ...(images.length > 0 && { images }) },
  ];
}

/** The prompt with more at the end of its last message. */
export function followedBy(prompt: Prompt, more: Reading): Prompt {
  return prompt.map((message, index) =>
    index === prompt.length - 1 ? { ...message, parts: [...message.parts, ...more] } : message,
  );
}
