import type { Seat } from "../../core/events.ts";
import { choice, fields, meets, text } from "../../core/forms.ts";
import type { EntryKind } from "../../core/kinds.ts";
import type { Table } from "../../core/procedure.ts";
import { groupBy, range, ranked } from "../../maths/lists.ts";
import { shuffled } from "../../maths/random.ts";
import { sum } from "../../maths/statistics.ts";
import type { Group } from "../opinions/delegates.ts";
import { peopleAt } from "./opinions.ts";
import * as say from "./prompts.ts";
import type { Settings } from "./settings.ts";

/** One small group, in counts. What was said there stays there. */
export interface SmallGroup {
  people: number;
  /** How many opinion groups they came from. */
  sides: number;
  cases: number;
  remarks: number;
  restated: number;
  /** Restatements, by what the holder of the case said of them. */
  fair: number;
  unfair: number;
}

const FEWEST = 4;

/** An erasure has the opinion groups formed again, which must not send people back to what they have done. */
export const BINDING = { binding: true };

/** `sides` are the members by opinion group. With them in that order, a turn by the largest side pairs most across. */
async function talk(table: Table, sides: readonly (readonly Seat[])[]): Promise<Omit<SmallGroup, "sides">> {
  const circle = sides.flat();
  const turn = sides.length > 1 ? Math.max(...sides.map(({ length }) => length)) : 1;
  const verdict = fields(
    { verdict: choice(say.FAIRNESS, { prompt: say.FAIR }), missed: text(say.MISSED, { maxLength: 400 }) },
    { missed: { field: "verdict", is: ["unfair"] } },
  );
  const kinds: Record<string, EntryKind> = {
    case: { title: say.YOUR_CASE, form: text(say.CASE, { maxLength: 600 }), heardBy: circle },
  };
  for (const [index, holder] of circle.entries()) {
    const restatement = `restatement-${index + 1}`;
    kinds[restatement] = {
      title: say.THEIR_CASE,
      form: text(say.RESTATE, { maxLength: 600 }),
      about: "case",
      of: [holder],
      by: [circle[(index + turn) % circle.length] as Seat],
      heardBy: circle,
    };
    kinds[`verdict-${index + 1}`] = {
      title: say.IS_IT_FAIR,
      form: verdict,
      about: restatement,
      by: "author",
      heardBy: circle,
    };
  }
  kinds.remark = {
    title: say.TALK,
    form: text(say.REMARK, { maxLength: 600 }),
    most: 30,
    heardBy: circle,
    optional: true,
  };
  // A facilitator cannot close a hundred groups by hand, so each ends when its last restatement has been judged.
  const heard = await table.collect("talk", kinds, {
    title: say.SMALL_GROUP,
    show: [{ kind: "text", text: say.GROUP_INTRO }],
    held: false,
  });
  const verdicts = circle.flatMap((_, index) => heard.entries(`verdict-${index + 1}`));
  const fair = verdicts.filter(({ value }) => meets(value, { field: "verdict", is: ["fair"] })).length;
  return {
    people: circle.length,
    cases: heard.entries("case").length,
    remarks: heard.entries("remark").length,
    restated: sum(circle.map((_, index) => heard.entries(`restatement-${index + 1}`).length)),
    fair,
    unfair: verdicts.length - fair,
  };
}

interface Circle {
  /** The members' ids, by opinion group. */
  bySide: string[][];
  sides: number;
}

/** People are dealt out one opinion group after another, so that each small group gets its share of every one. */
function deal(table: Table, groups: readonly Group[], groupSize: number): Circle[] {
  const sideOf = new Map(groups.flatMap(({ members }, side) => members.map((id) => [id, side])));
  const people = shuffled(peopleAt(table), table.random("deal")).flatMap(({ id, erased }) => (erased ? [] : id));
  if (people.length < FEWEST) return [];
  const deck = ranked(people, (id) => -(sideOf.get(id) ?? groups.length));
  const count = Math.max(1, Math.min(Math.round(people.length / groupSize), Math.floor(people.length / 2)));
  return range(count).map((number) => {
    const sides = groupBy(
      deck.filter((_, index) => index % count === number),
      (id) => sideOf.get(id),
    );
    return { bySide: [...sides.values()], sides: sides.size - Number(sides.has(undefined)) };
  });
}

export async function talkInSmallGroups(
  table: Table,
  groups: readonly Group[],
  { groupSize }: Settings,
): Promise<SmallGroup[]> {
  const circles = await table.step("deal", async () => deal(table, groups, groupSize), BINDING);
  const seats = new Map(table.members.map((seat) => [seat.id, seat]));
  return Promise.all(
    circles.map(({ bySide, sides }, index) => {
      const seated = bySide.map((ids) => ids.flatMap((id) => seats.get(id) ?? []));
      const work = async (inner: Table): Promise<SmallGroup> => ({ ...(await talk(inner, seated)), sides });
      return table.step(`group-${index + 1}`, work, { members: seated.flat(), ...BINDING });
    }),
  );
}
