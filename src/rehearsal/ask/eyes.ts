import { InputError } from "../../core/errors.ts";
import { type Event, hears, type Seat, topOf } from "../../core/events.ts";
import type { RecordIndex } from "../../core/record.ts";
import { didYouMean } from "../../formats/validate.ts";
import { quoted } from "../../formats/wording.ts";
import { seatCalled } from "../../procedures/casting.ts";
import { builtInAt } from "../../report/setup.ts";
import { forReaders } from "../../report/withheld.ts";
import type { Clearance } from "./shape.ts";

/** What one user may see of a record. It is settled first, and all else in this folder reads through it. */
export interface Eyes {
  /** With its secret answers blanked, and a mark for each quotation of a secret or removed one. */
  record: RecordIndex;
  /** The seat whose hearing counts. For the public it is one that no audience names. */
  seat: Seat;
  isPrivate: boolean;
  isPublic: boolean;
  sees(event: Pick<Event, "audience">): boolean;
  /** In words. */
  scope: string;
}

/** No id can be empty, so it hears only what all do. */
const ONLOOKER: Seat = { id: "", name: "", role: "onlooker", kind: "person" };

/** Nobody reads it through the companion. A vote's ballots are marked as secret only in a room, and count as such anywhere. */
export const isSecret = (record: RecordIndex, { type, step, key, secret }: Event): boolean =>
  secret === true || (type === "answered" && key === "ballot" && builtInAt(record, topOf(step)) === "vote");

const seatsIn = (record: RecordIndex): Seat[] => [...record.seats.values()].filter(({ erased }) => !erased);

export const seatsCalled = (record: RecordIndex, name: string): Seat[] =>
  seatsIn(record).filter((seat) => [seat.id, seat.name].some((own) => own.toLowerCase() === name.toLowerCase()));

function seatNamed(record: RecordIndex, name: string, file?: string): Seat {
  const alike = seatsCalled(record, name);
  const seat = alike.length === 1 ? alike[0] : seatCalled(name, alike);
  if (seat && (seat.id === name || alike.filter((other) => other.name === seat.name).length === 1)) return seat;
  if (alike.length > 1) {
    const fix = `Give its id: ${alike.map(({ id }) => id).join(" or ")}.`;
    throw new InputError(`More than one seat is called ${quoted(name)}.`, { file, fix });
  }
  const names = seatsIn(record)
    .filter(({ role }) => role !== "proxy")
    .map((one) => one.name);
  throw new InputError(`No seat is called ${quoted(name)}.`, { file, fix: didYouMean(name, names) });
}

export function eyesOn(whole: RecordIndex, { as, private: isPrivate = false }: Clearance, file?: string): Eyes {
  if (as !== undefined && isPrivate) throw new InputError("--as does not go with --private.", { fix: "Keep one." });
  const record = forReaders(whole);
  const seat = as === undefined ? ONLOOKER : seatNamed(record, as, file);
  const scope = isPrivate
    ? "the whole record, with private facts, answers, thoughts and prompts"
    : as === undefined
      ? "what is public"
      : `what is public and what ${seat.name} heard`;
  return {
    record,
    seat,
    isPrivate,
    isPublic: !isPrivate && as === undefined,
    sees: ({ audience }) => isPrivate || hears(audience, seat),
    scope,
  };
}
