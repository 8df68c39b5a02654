import type { Event, Seat, Source } from "./events.ts";
import { type Condition, type Form, fields, type ValueOf } from "./forms.ts";
import type { Answer } from "./procedure.ts";
import type { Words } from "./words.ts";

// The kinds of entry that a procedure declares for a collection, and what it gets back.

interface Rules<Seats> {
  /** What such an entry is called. */
  title?: Words;
  /** The kind that it responds to. A seat gives one response to each entry of that kind that it can see. */
  about?: string;
  /** It responds only to entries whose choice meets this. */
  when?: Condition;
  /** It responds only to entries by these seats. */
  of?: Seats;
  /**
   * Who posts it, if not those asked: some seats, whoever began the thread, or the seat that a choice in the entry
   * above names by id.
   */
  by?: Seats | "author" | { named: string };
  /** How many a seat may post, if it responds to nothing. One by default. */
  most?: number;
  /** Seats that may post it too, as often as they like. They owe none, and theirs are not vetted. */
  hosts?: Seats;
  /** Who else hears it, at once. Nobody, by default. */
  heardBy?: "all" | Seats;
  /** Whoever began the thread hears it too. */
  toAuthor?: boolean;
  /** Nobody owes it, and it is never put to an agent. With "in-person", only those in a room are let off. */
  optional?: boolean | "in-person";
  /** A seat does not owe it while it has an entry of this other kind whose choice meets `when`. */
  unless?: { kind: string; when: Condition };
  /** It cannot be changed once posted. */
  final?: boolean;
  /** Others are not told which person wrote it. */
  anonymous?: boolean;
  /** It is heard only once the moderator has accepted it. */
  vetted?: boolean;
  /** See `Heading.secret`. */
  secret?: boolean;
  /** See `Heading.crowd`. It responds to a `final` kind, and nobody hears it or responds to it. */
  crowd?: boolean;
}

export type EntryRules = Rules<readonly string[]>;

export interface EntryKind extends Rules<readonly Seat[]> {
  form: Form;
  /** The values of entries that are there from the start. They come from the brief, and are no seat's. */
  seeds?: readonly unknown[];
  /** Why a model's entry is of no use, given the value that it responds to. It is then recorded as a failure. */
  flawIn?(value: unknown, above: unknown): string | undefined;
}

export interface Posted<Value> extends Answer<Value> {
  item: string;
  /** Its place among all entries of its kind, whether or not they stand. */
  index: number;
  /** Greater for an entry that was last sent later, whatever its kind. Compare it, and never record it. */
  sent: number;
  /** The item that it responds to. */
  about?: string;
}

export type State = "shown" | "waiting" | "removed";

/** A collection as it closed. */
export interface Collected<Kinds extends Record<string, EntryKind>> {
  /** Those that stand, in the order in which they were first sent. */
  entries<Kind extends keyof Kinds>(kind: Kind): Posted<ValueOf<Kinds[Kind]["form"]>>[];
  /** Those that the moderator removed, or had not yet accepted. */
  withheld<Kind extends keyof Kinds>(kind: Kind): (Posted<ValueOf<Kinds[Kind]["form"]>> & { state: State })[];
  /** A seat's later entry about an item replaces its earlier one. Read it inside `derive`, so that it is read once. */
  crowd<Kind extends keyof Kinds>(
    kind: Kind,
  ): AsyncIterable<{ seat: string; source: Source; about: string; value: ValueOf<Kinds[Kind]["form"]> }>;
}

/** Checks a procedure's kinds, and gives them as they go on the record. */
export function recorded(kinds: Record<string, EntryKind>): { form: Form; kinds: Record<string, EntryRules> } {
  const ids = <Other>(seats: readonly Seat[] | Other): string[] | Other =>
    Array.isArray(seats) ? seats.map(({ id }: Seat) => id) : (seats as Other);
  const names = Object.keys(kinds);
  const all = Object.entries(kinds).map(
    ([name, { form: _, flawIn: _flawIn, seeds, hosts, by, of, heardBy, ...rest }], index) => {
      const above = names.slice(0, index).includes(rest.about ?? "") ? kinds[rest.about ?? ""] : undefined;
      const need = (holds: unknown, what: string): void => {
        if (!holds) throw new RangeError(`The kind "${name}" ${what}.`);
      };
      need(
        rest.about === undefined || (above && !above.crowd),
        "must respond to an earlier kind, and not to a crowd's",
      );
      need(above || !(rest.when || of || rest.toAuthor || (by && !Array.isArray(by))), "needs a kind to respond to");
      need(!rest.crowd || (above?.final && !heardBy && !rest.toAuthor), "must respond to a final kind, unheard");
      need(!above || !(seeds || hosts), "responds to another, so it can have no seeds or hosts");
      return [
        name,
        { ...rest, hosts: ids(hosts), by: ids(by), of: ids(of), heardBy: ids(heardBy) } as EntryRules,
      ] as const;
    },
  );
  const forms = Object.fromEntries(Object.entries(kinds).map(([name, { form }]) => [name, form]));
  return { form: fields(forms), kinds: Object.fromEntries(all) };
}

/** The form of one kind of entry, or with no kind the ask's own. */
export function formOf<F extends { kind: string }>(form: F, kind: string | undefined): F {
  return kind === undefined ? form : ((form as unknown as { fields: Record<string, F> }).fields[kind] as F);
}

export const hasCrowd = ({ content }: Event<"asked">): boolean =>
  Object.values(content?.kinds ?? {}).some(({ crowd }) => crowd);
