import { readdirSync } from "node:fs";
import { join } from "node:path";
import { DELIBERATED } from "../../src/audit/deliberated/examiners.ts";
import { readSubject } from "../../src/audit/read.ts";
import type { Subject } from "../../src/audit/subject.ts";
import { readTable } from "../../src/formats/table.ts";
import { groupBy, range, ranked } from "../../src/maths/lists.ts";
import { between, type Random, seeded, shuffled } from "../../src/maths/random.ts";
import { reasonIndexOf, type Sheet } from "../../src/opinion/quality/reason-index.ts";
import type { Conversation } from "../../src/opinion/votes/conversation.ts";
import type { Verdict } from "../../src/report/audit/shape.ts";
import { planted } from "../../test/planted-votes.ts";
import { publicData } from "../../test/public-data.ts";
import { held, meeting, normal, numberOf, onScale, seatsOf, sheetsOf, surveyed } from "../../test/talking.ts";
import { atMost, type Figure } from "../figure.ts";
import { type Case, falseAlarms, found } from "./quality-rates.ts";
import { benchTalk } from "./quality-talk.ts";

const verdictsOn = async (subject: Subject): Promise<Verdict[]> =>
  (await DELIBERATED[0]?.count?.(subject, { seed: 1, wants: () => true })) ?? [];

const flagOf = async (check: string, subject: Subject): ReturnType<Case> =>
  (await verdictsOn(subject)).find((verdict) => verdict.check === check)?.flagged;

/** People rate a few matters near a common view. Then half of them move by `parting`, and every answer has some noise. */
const rerated =
  (parting: number): Case =>
  async (random) => {
    const views = range(between(1, 5, random)).map(() => (random() < 0.5 ? 1.3 : -1.3));
    const first = range(between(16, 40, random)).map(() => views.map((view) => view + 0.5 * normal(random)));
    const second = first.map((own, one) => own.map((view, at) => view - (one % 2) * parting * (views[at] as number)));
    const { subject } = await meeting({
      ratings: [first, second].map((all) => all.map((own) => own.map((view) => onScale(view + 0.5 * normal(random))))),
    });
    return flagOf("agreement", await subject());
  };

/** Two camps answer a survey and then vote. The smaller thinks so much of what the larger likes best. */
const outvoted =
  (liking: number): Case =>
  async (random) => {
    const [size, options] = [between(15, 40, random), ["A", "B", "C", "D"]];
    const survey = { considerations: range(6).map((at) => `Reason ${at}`), options };
    const agenda: [string, object][] = [
      ["survey", survey],
      ["vote", { options }],
    ];
    const { subject } = await held(agenda, seatsOf(size), ({ key }, seat) => {
      const isFew = numberOf(seat) % 3 === 0;
      const order = ranked(options.keys(), (at) => (at > 0 ? 0 : isFew ? liking : 3) + normal(random));
      if (key === "ballot") return order.map((at) => options[at]);
      const ratings = range(6).map((at) => [at + 1, onScale((isFew === at < 3 ? 1 : -1) + 0.7 * normal(random))]);
      return { considerations: Object.fromEntries(ratings), options: shuffled(["1", "2", "3", "4"], random) };
    });
    return flagOf("worst-off", await subject());
  };

/** Two camps write statements and vote on them. */
const crowded =
  (check: string, { shared = 8, writing = 1 / 3, across = 1 }): Case =>
  (random) => {
    const [few, statements] = [between(30, 80, random), between(40, 80, random)];
    const sides = range(statements).map(() => Number(random() < writing));
    const { conversation } = planted({
      sizes: [2 * few, few],
      statements,
      seed: random(),
      line: (group, at) => (at < shared || (writing < 0.2 ? at % 2 : sides[at]) === group ? 1 : -1),
      turnout: (_, at, group) => 0.6 * (sides[at] === group ? 1 : across),
    });
    const writerOf = (at: number): number =>
      sides[at] ? between(2 * few, 3 * few - 1, random) : between(0, 2 * few - 1, random);
    const written: Conversation = {
      ...conversation,
      statements: conversation.statements.map((one, at) => ({ ...one, author: `p${writerOf(at)}` })),
    };
    return flagOf(check, { title: "", notes: [], conversations: [{ step: "listen", conversation: written }] });
  };

const indexed =
  (isReasoned: boolean): Case =>
  async (random) => {
    const items: [number, number] = [between(12, 30, random), between(5, 8, random)];
    const { subject } = await surveyed([sheetsOf(between(12, 30, random), items, isReasoned, random)]);
    return flagOf("reason-index", await subject());
  };

/** The surveys after real forums that come with the R package deliberr, as they are and with rankings at random. */
async function onForums(): Promise<Figure[]> {
  const file = publicData("dri", "human_data.csv");
  if (!file) return [];
  const rows = (await readTable(file)).rows.map(({ cells }) => cells).filter((cells) => cells[4] === "2");
  const numbersIn = (cells: string[]): number[] => cells.map(Number).filter(Number.isFinite);
  const forums = Array.from(groupBy(rows, (cells) => cells[2]).values(), (own) => {
    const most = Math.max(...own.map((cells) => numbersIn(cells.slice(7)).length));
    return own
      .filter((cells) => numbersIn(cells.slice(7)).length === most)
      .map((cells) => ({ considerations: numbersIn(cells.slice(7, 57)), preferences: numbersIn(cells.slice(57)) }));
  });
  const isWeak = async (sheets: Sheet[]): ReturnType<Case> => !reasonIndexOf(sheets, seeded("forum"))?.isAboveChance;
  const scrambled = (sheets: Sheet[], random: Random): Sheet[] =>
    sheets.map((one) => ({ ...one, preferences: shuffled(one.preferences, random) }));
  const forumAt = (at: number): Sheet[] => forums[at % forums.length] as Sheet[];
  return [
    await found(
      "reason-index, real forums with rankings at random",
      (random, at) => isWeak(scrambled(forumAt(at), random)),
      4 * forums.length,
    ),
    await falseAlarms("reason-index, real forums after deliberating", (_, at) => isWeak(forumAt(at)), forums.length),
  ];
}

/** Nothing is known to be wrong with these, or to be right. */
async function onConversations(): Promise<Figure[]> {
  const folder = publicData("polis");
  const figures: Figure[] = [];
  for (const entry of folder ? readdirSync(folder, { withFileTypes: true }) : []) {
    if (!entry.isDirectory()) continue;
    const [subject, start] = [await readSubject(join(folder, entry.name)), process.cpuUsage()];
    const verdicts = await verdictsOn(subject);
    const { user, system } = process.cpuUsage(start);
    const flags = verdicts.flatMap(({ check, flagged }) =>
      flagged === null ? [] : `${check} ${flagged ? "flagged" : "clear"}`,
    );
    figures.push(atMost(`Seconds of CPU on ${entry.name}`, (user + system) / 1e6, 2, flags.join(", ")));
  }
  return figures;
}

export async function benchQuality(): Promise<Figure[]> {
  return [
    ...(await onConversations()),
    ...(await benchTalk()),
    await found("voice, a third of the voters who write 5% of the statements", crowded("voice", { writing: 0.05 })),
    await falseAlarms("voice, camps that write their share", crowded("voice", {})),
    await found("engagement, camps that see a third as much of each other", crowded("engagement", { across: 1 / 3 })),
    await falseAlarms("engagement, camps that see everything alike", crowded("engagement", {})),
    await found("agreement, half of the people changing sides", rerated(2)),
    await falseAlarms("agreement, answers that only waver", rerated(0)),
    await found("worst-off, a camp that ranks the winner low", outvoted(-2)),
    await falseAlarms("worst-off, a camp that likes the winner less", outvoted(1)),
    await found("worst-off, camps with no statement in common", crowded("worst-off", { shared: 0 })),
    await falseAlarms("worst-off, camps with eight statements in common", crowded("worst-off", {})),
    await found("reason-index, rankings at random", indexed(false)),
    await falseAlarms("reason-index, rankings that follow from reasons", indexed(true)),
    ...(await onForums()),
  ];
}
