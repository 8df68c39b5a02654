import { InputError } from "../../core/errors.ts";
import type { Seat } from "../../core/events.ts";
import { marksOf } from "../../core/marks.ts";
import type { RecordIndex } from "../../core/record.ts";
import { didYouMean } from "../../formats/validate.ts";
import { quoted } from "../../formats/wording.ts";
import { ranked } from "../../maths/lists.ts";
import { mean } from "../../maths/statistics.ts";
import { setupOf } from "../../report/setup.ts";
import type { Question } from "./questions.ts";

const SHARE = 1 / 3;
const MOST_COMPARED = 200;

/**
 * The seats that are to play strategically. Unless they are named: the agent whose last answer stood furthest from the
 * rest, which has most to gain, and those nearest to it, up to a third of the members.
 */
export function strategistsIn(record: RecordIndex, questions: readonly Question[], named?: readonly string[]): Seat[] {
  const { players } = setupOf(record);
  const agents = record.members.filter(
    ({ id, kind }) => kind === "model" && !players[id]?.participant && !players[id]?.strategy,
  );
  if (named) {
    return [...new Set(named)].map((name) => {
      const seat = agents.find((one) => one.id === name || one.name === name);
      if (seat) return seat;
      const names = agents.map((one) => one.name);
      throw new InputError(`--strategic names ${quoted(name)}, which is not a member that a model plays.`, {
        fix: names.length > 0 ? didYouMean(name, names) : "This run has none, so leave it out.",
      });
    });
  }
  const last = questions.findLast(({ seat }) => agents.includes(seat))?.asked;
  const stands = new Map(
    questions
      .filter(({ asked }) => asked === last)
      .map(({ seat, fields }) => [seat, fields.flatMap(({ sounding, value }) => marksOf(sounding.form, value))]),
  );
  const gap = (one: Seat, other: Seat): number =>
    mean((stands.get(one) ?? []).map((mark, at) => Math.abs(mark - (stands.get(other)?.[at] ?? 0.5))));
  const [outsider] = ranked(agents, (one) => mean(agents.slice(0, MOST_COMPARED).map((other) => gap(one, other))));
  if (!outsider) return [];
  const allies = ranked(
    agents.filter((one) => one !== outsider),
    (one) => -gap(outsider, one),
  );
  return [outsider, ...allies].slice(0, Math.max(1, Math.round(SHARE * record.members.length)));
}
