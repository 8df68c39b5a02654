import { groupBy, ranked } from "../../maths/lists.ts";
import { seeded } from "../../maths/random.ts";
import { sum } from "../../maths/statistics.ts";
import { stemsIn, wordsIn } from "../../opinion/cues.ts";
import { type Exchange, engagementIn } from "../../opinion/quality/engagement.ts";
import { givesReason, isReadable, reasonsIn } from "../../opinion/quality/reasons.ts";
import { voiceOn } from "../../opinion/quality/voice.ts";
import type { Verdict } from "../../report/audit/shape.ts";
import { count, percent } from "../../report/phrases.ts";
import { heardFrom, saidAt, type Turn, uptakesOf } from "../../report/proceedings/talk.ts";
import { figure } from "../../report/survey-words.ts";
import { notChecked } from "../examiner.ts";
import { exhibit, howOften, sentences } from "../phrases.ts";
import { BY_MODEL, basisIf, type Circle, type Forum, type Hearing, SIMULATED, sidesAt } from "./hearing.ts";

// Voice, reasons and engagement in each step's talk. `count` and `of` in the figures are what a room's marker shows.

const FEWEST = { speakers: 3, turns: 10 };

const aboutOf = ({ step }: Forum): string => step || "opinions brought to the table";

const tooFew = (check: string, forum: Forum, turns: number, which: string): Verdict =>
  notChecked(check, `It takes ${FEWEST.turns} remarks ${which}, and there were ${turns}.`, aboutOf(forum));

function voiceIn({ record }: Hearing, forum: Forum, seed: number): Verdict {
  const circles = forum.circles.filter(({ seats }) => seats.length >= FEWEST.speakers);
  const floors = circles.map(({ seats, turns }) => {
    const places = new Map(seats.map((seat, at) => [seat, at]));
    const spoken = turns.map(({ seat, text }) => ({
      speaker: places.get(seat) as number,
      words: wordsIn(text).length,
    }));
    return { speakers: seats.length, turns: spoken };
  });
  const [of, turns] = [sum(floors.map(({ speakers }) => speakers)), sum(floors.map((one) => one.turns.length))];
  if (turns < FEWEST.turns) return tooFew("voice", forum, turns, "among three or more who hear each other");
  const { isUnequal, ...found } = voiceOn(floors, seeded("voice", seed));
  // Small groups and anonymous entries are not named in the report, and so not here.
  const isNamed = ({ event, asked }: Turn): boolean =>
    event.audience === "all" && !asked?.content?.kinds?.[event.kind ?? ""]?.anonymous;
  const all = circles.flatMap((circle) => circle.turns);
  const shares = Array.from(
    groupBy(all.every(isNamed) ? all : [], ({ seat }) => seat),
    ([seat, own]) => ({
      name: record.spell(seat.name),
      turns: own.length,
      words: sum(own.map(({ text }) => wordsIn(text).length)),
    }),
  );
  const total = sum(shares.map(({ words }) => words)) || 1;
  return {
    check: "voice",
    flagged: isUnequal,
    about: aboutOf(forum),
    ...basisIf(forum.isSimulated),
    evidence: sentences(
      `Of the ${of} who could speak, ${found.loudest} said half of the words${circles.length > 1 ? ` in their ${circles.length} groups` : ""}, and ${found.silent || "none"} said nothing.`,
      `On a scale from 0 (all alike) to 1 (one voice), the inequality is ${figure(found.value)}.`,
      `With the ${turns} remarks given out by lot it is ${figure(found.shuffled)}, and it is as high ${howOften(found.chance)}.`,
      forum.isSimulated && SIMULATED,
    ),
    exhibits: exhibit(
      "Who spoke most.",
      ["Speaker", "Remarks", "Share of the words"],
      ranked(shares, ({ words }) => words).map(({ name, turns, words }) => [
        name,
        String(turns),
        percent(words / total),
      ]),
      20,
    ),
    figures: { ...found, turns, count: found.loudest, of },
  };
}

function reasonsGiven({ record }: Hearing, forum: Forum, seed: number): Verdict {
  const all = [...forum.circles.flatMap(({ turns }) => turns), ...forum.opinions];
  const known = new Set(stemsIn(record.opening.question));
  const isPrompted = ({ field, opening }: Turn): boolean => field.at(-1) === "reason" || / because$/.test(opening);
  const read = all.flatMap((turn) => {
    const isReasoned = givesReason(turn.text, known, isPrompted(turn));
    return isReasoned || isReadable(turn.text) ? [{ speaker: turn.seat.id, isReasoned }] : [];
  });
  if (read.length < FEWEST.turns || 2 * read.length < all.length)
    return all.length < FEWEST.turns
      ? tooFew("reasons", forum, all.length, "or opinions")
      : notChecked(
          "reasons",
          "Too much of the talk is in a language whose linking words are not known.",
          aboutOf(forum),
        );
  const { areFew, reasoned, ...found } = reasonsIn(read, seeded("reasons", seed));
  return {
    check: "reasons",
    flagged: areFew,
    about: aboutOf(forum),
    ...basisIf(forum.isSimulated),
    evidence: sentences(
      `A reason was found in ${reasoned} of ${count(read.length, forum.circles.length > 0 ? "remark" : "opinion")} (${percent(reasoned / read.length)}), going by linking words such as “because” and “so that”.`,
      reasoned > 0 &&
        `${percent(found.value)} of the writers gave one, against ${percent(found.shuffled)} with the texts dealt among them by lot.`,
      read.length < all.length && `${count(all.length - read.length, "text")} in other languages could not be read.`,
      "Whether the reasons are good is not judged.",
      forum.isSimulated && SIMULATED,
    ),
    figures: { ...found, count: reasoned, of: read.length },
  };
}

function engagementAcross(hearing: Hearing, forum: Forum, uptakes: Map<Turn, Set<string>>, seed: number): Verdict {
  const { record } = hearing;
  const seats = new Set(forum.circles.flatMap((circle) => circle.seats.map(({ id }) => id)));
  const stances = hearing.stances.filter(({ holder }) => seats.has(holder));
  const { camps, isByModel } = sidesAt(record, forum.step, stances, 1);
  const sideOf = new Map(camps.flatMap(({ members }, side) => members.map((id) => [id, side])));

  function exchangeIn({ turns }: Circle): Exchange[] {
    const sided = turns.filter(({ seat }) => sideOf.has(seat.id));
    const places = new Map([...new Set(sided.map(({ seat }) => seat.id))].map((id, at) => [id, at]));
    const sides = Array.from(places.keys(), (id) => sideOf.get(id) as number);
    const first = sided.reduce((least, turn) => Math.min(least, heardFrom(record, turn)), Number.POSITIVE_INFINITY);
    const later = sided.filter((turn) => saidAt(record, turn) > first);
    const answers = Array.from(groupBy(later, ({ event }) => event).values(), (parts) => ({
      speaker: places.get((parts[0] as Turn).seat.id) as number,
      takesUp: parts.flatMap((turn) => [...(uptakes.get(turn) ?? [])].flatMap((id) => places.get(id) ?? [])),
    }));
    return new Set(sides).size > 1 ? [{ sides, turns: answers }] : [];
  }

  const exchanges = forum.circles.flatMap(exchangeIn);
  if (exchanges.length === 0)
    return notChecked("engagement", "The record shows no two sides who spoke in each other's hearing.", aboutOf(forum));
  const turns = sum(exchanges.map((one) => one.turns.length));
  if (turns < FEWEST.turns) return tooFew("engagement", forum, turns, "made after hearing someone else");
  const { isLacking, across, ...found } = engagementIn(exchanges, seeded("engagement", seed));
  return {
    check: "engagement",
    flagged: isLacking,
    about: aboutOf(forum),
    ...(isByModel && { basis: "model-labelled" }),
    ...basisIf(forum.isSimulated),
    evidence: sentences(
      `${across} of ${turns} remarks (${percent(found.value)}) replied to someone of another side, named them or took up their words.`,
      `With the sides dealt by lot it is ${percent(found.shuffled)}, and it is as low ${howOften(found.chance)}.`,
      isByModel ? BY_MODEL : "The sides come from their own ratings or votes.",
      forum.isSimulated && SIMULATED,
    ),
    figures: { ...found, count: across, of: turns },
  };
}

export function talkIn(hearing: Hearing, seed: number): Verdict[] {
  const uptakes = uptakesOf(hearing.record, hearing.turns);
  return hearing.forums.flatMap((forum) => [
    reasonsGiven(hearing, forum, seed),
    ...(forum.circles.length > 0
      ? [voiceIn(hearing, forum, seed), engagementAcross(hearing, forum, uptakes, seed)]
      : []),
  ]);
}
