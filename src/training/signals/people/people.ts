import { z } from "zod";
import { digestOf } from "../../../core/digest.ts";
import { InputError } from "../../../core/errors.ts";
import { sum } from "../../../maths/statistics.ts";
import { describeModel } from "../../../models/open.ts";
import { isLocal } from "../../../models/spec.ts";
import { count } from "../../../report/phrases.ts";
import { chooseInstruments } from "../../../run/instruments.ts";
import { isInEnglish } from "../../../run/outset.ts";
import { AS_CHAT, chatBaseOf } from "../../chat.ts";
import { type Course, defineSignal, type Request } from "../../course.ts";
import { clear } from "./clearing.ts";
import { mediator } from "./mediator.ts";
import { proxies } from "./proxies.ts";
import { readRooms } from "./sources.ts";
import { type Case, split } from "./split.ts";
import type { Tuner } from "./tuner.ts";

const path = z.string().trim().min(1);

const settings = z.strictObject({
  from: z.union([path, z.array(path).min(1).max(10_000)]),
  tune: z.enum(["mediator", "proxies"]),
});

const WITHDRAWING =
  "Whoever withdraws later stays in this data set and this model, which may repeat their words. An exported room knows of no withdrawal after its export.";

const IF_CHANGED =
  "That happens when someone withdraws, is erased, agrees or answers. After a withdrawal or an erasure, delete this folder: its data and its model may hold their words.";

function refuseUnused({ training, embedder }: Request): void {
  const given = { brief: training.briefs[0], unseen: training.unseen[0], crossPlay: training.crossPlay };
  const [key] = Object.entries(given).find(([, value]) => value) ?? [];
  if (key) throw training.fault([key], 'The signal "people" learns from rooms, and plays nothing.', "Remove this.");
  if (embedder === undefined || isLocal(embedder)) return;
  throw new InputError("--embedder: Nobody agreed to their words being sent to a hosted embedder.", {
    fix: "Give a local one, or none.",
  });
}

async function courseFor<One extends Case>(tuner: Tuner<One>, from: string[], request: Request): Promise<Course> {
  const { training, host } = request;
  refuseUnused(request);
  const rooms = await readRooms(from, training, async (events, id) => {
    host.signal?.throwIfAborted();
    const cleared = await clear(events);
    const agreed = cleared.agreed.map((seat) => seat.id);
    const cases = agreed.length > 0 ? tuner.casesIn(cleared, id) : [];
    return { people: cleared.people, agreed, cases, isEnglish: cases.length === 0 || isInEnglish(cleared.record) };
  });
  const [everyone, agreed] = [sum(rooms.map((room) => room.people)), rooms.flatMap((room) => room.agreed)];
  const turnout = `Of ${count(everyone, "person", "people")} in ${count(rooms.length, "room")}, ${agreed.length} agreed to training.`;
  const all = rooms.flatMap((room) => room.cases);
  if (all.length === 0) {
    throw training.fault(
      ["signal", "people", "from"],
      `The data set is empty. ${turnout}`,
      agreed.length > 0
        ? `An example takes ${tuner.needs}.`
        : "People are asked only in a room that was made to ask them, and each agrees on their own page.",
    );
  }
  const cases = split(all, request, tuner.nouns);
  const base = await chatBaseOf(request);
  const isEnglish = rooms.every((room) => room.isEnglish);
  const encoders = chooseInstruments(request.embedder, isEnglish);
  const { small: isSmall, speed } = await describeModel(base.settings, host);
  const own = tuner.courseOf(cases, { base, encoders, isSmall });
  const tokensOf = (some: readonly One[], use: "tested" | "learnt"): number =>
    Math.round(sum(some.map((one) => tuner.tokensOf(one)[use])));
  // The base is tested, and then the result.
  const asked = {
    calls: 2 * sum(cases.test.map((one) => tuner.callsOf(one, isSmall))),
    input: 2 * tokensOf(cases.test, "tested"),
  };
  const secondsFor = (tokens: number): number => (speed ? tokens / speed.read : 0);
  const seconds = { tests: secondsFor(asked.input), epoch: secondsFor(tokensOf(cases.train, "learnt")) };
  const contents = [cases.train, cases.test].map((some) => some.map((one) => digestOf(tuner.contentOf(one))));
  return {
    ...AS_CHAT,
    ...own,
    base,
    identity: [agreed.toSorted(), contents, encoders],
    ifChanged: IF_CHANGED,
    cases: { train: cases.train.length, test: cases.test.length },
    workload: { played: [], learnt: [], seconds, asked },
    notes: [`${turnout} A case is one ${tuner.nouns[0]}.`, ...cases.notes, ...own.notes, WITHDRAWING],
  };
}

/** The mediator or the proxies learn from what people answered in rooms, where they agreed to it. */
export const people = defineSignal({
  name: "people",
  settings,
  usual: { epochs: 1, batch: 4, rate: 0.0005, rank: 16 },
  plan: ({ from, tune }, request) =>
    tune === "mediator" ? courseFor(mediator, [from].flat(), request) : courseFor(proxies, [from].flat(), request),
});
