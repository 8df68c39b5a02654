import { BallotBox, type BallotKind, type Ballots } from "../../choice/election.ts";
import { counted } from "../../choice/figures.ts";
import { around, countsAs, type Event, idOf } from "../../core/events.ts";
import type { RecordIndex } from "../../core/record.ts";
import { listed } from "../../formats/wording.ts";
import { groupBy } from "../../maths/lists.ts";
import { marksIn } from "../../procedures/vote/papers.ts";
import { type Billing, type Cast, isSame, namesIn, type Poll, type Sealed } from "./poll.ts";

// What the readers of a record's ballots share.

export interface Step {
  record: RecordIndex;
  path: string;
  /** Each seat's last answer to an ask, in this step or another. Failures are left out. */
  answers(key: string, step?: string): Cast[];
}

export function stepsOf(record: RecordIndex): (path: string) => Step {
  const standing = record.all("answered").filter((event) => {
    const isGiven = event.content === null || "value" in event.content;
    return isGiven && record.get(idOf(event)) === event && record.standing.rulingOn(event)?.state !== "removed";
  });
  const asks = groupBy(standing, ({ step, key }) => `${step}#${key}`);
  const castOf = (event: Event<"answered">): Cast => {
    const seat = record.seats.get(event.seat ?? "");
    return { event, source: countsAs({ seat, source: event.source ?? "model" }), isProxy: !!seat?.speaksFor };
  };
  return (path) => ({ record, path, answers: (key, step = path) => (asks.get(`${step}#${key}`) ?? []).map(castOf) });
}

/** Undefined until the step has finished. */
export const outcomeAt = (record: RecordIndex, path: string): unknown =>
  record.find("finished", around(path), path.slice(path.lastIndexOf("/") + 1))?.content?.outcome;

export const answerIn = ({ event: { content } }: Cast): unknown =>
  content && "value" in content ? content.value : undefined;

export const memberBehind = (record: RecordIndex, { event: { seat = "" } }: Cast): string =>
  record.seats.get(seat)?.speaksFor ?? seat;

export function billingOf(about: string, options: Billing["options"], cast: Cast[]): Billing {
  const others = groupBy(
    cast.filter(({ source }) => source !== "person"),
    ({ source, isProxy }) =>
      source === "script" ? "scripts" : isProxy ? "models, as guesses at people's views" : "models",
  );
  const whose = listed(
    Array.from(others, ([who, theirs]) => `${counted(theirs.length, "was", "were")} cast by ${who}`),
  );
  const caution = `Of its ${counted(cast.length, "ballot")}, ${whose}.`;
  return { about, options, cast, isSimulated: others.size > 0, cautions: others.size > 0 ? [caution] : [] };
}

/** Why these ballots cannot be read, if they cannot. */
export function lackIn(cast: readonly Cast[]): string | undefined {
  const hidden = cast.filter(({ event }) => event.content === null);
  if (cast.length === 0) return "The record holds none of its ballots.";
  if (hidden.some(({ event }) => event.secret)) return "Its ballots are secret, and an audit does not open them.";
  return hidden.length > 0
    ? `${hidden.length} of its ${counted(cast.length, "ballot")} have been erased, so it cannot be counted again.`
    : undefined;
}

export function boxed(
  kind: BallotKind,
  options: Billing["options"],
  papers: readonly { value: unknown; weight: number; voter: string }[],
): Ballots {
  const places = new Map(options.map(({ id }, at) => [id, at]));
  const box = new BallotBox(kind);
  for (const { value, weight, voter } of papers) {
    const marks = marksIn(value, kind).filter(([id]) => places.has(id));
    box.add(
      marks.map(([id]) => places.get(id) as number),
      marks.map(([, mark]) => mark),
      weight,
      voter,
    );
  }
  return box.finish();
}

/** A recount that misses the recorded result proves nothing about it. */
export function confirmed(poll: Poll, recorded: Omit<Sealed, "lack">): Poll | Sealed {
  if (isSame(poll.winners, recorded.winners)) return poll;
  const [theirs, ours] = [namesIn(poll, recorded.winners), namesIn(poll, poll.winners)];
  const lack = `The record says that ${theirs} won, but a recount of its ballots gives ${ours}. Look into that first.`;
  return { ...recorded, lack };
}
