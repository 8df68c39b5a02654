import { unguarded } from "../../core/csv.ts";
import { InputError } from "../../core/errors.ts";
import { type Statement, type Vote, VoteList } from "../../opinion/votes/conversation.ts";
import { tidy } from "../cell.ts";
import { withoutContacts } from "../contacts.ts";
import { voteLimits } from "../limits.ts";
import { counted, wordCount } from "../wording.ts";
import { isCode } from "./columns.ts";
import { type Cell, cellOf } from "./sheet.ts";
import { idIn, squeezed } from "./values.ts";

/** Gives each id a position, in the order in which they come. */
class Ids {
  readonly ids: string[] = [];
  private readonly positions = new Map<Cell, number>();
  /** One more than the position of each small number, since an array is several times quicker than a map. */
  private readonly numbered = new Int32Array(1 << 20);

  constructor(
    private readonly what: "people" | "statements",
    private readonly file: string,
  ) {}

  has(id: string): boolean {
    return this.positions.has(cellOf(squeezed(idIn(id))));
  }

  of(cell: Cell): number {
    if (typeof cell === "string" || cell < 0 || cell >= this.numbered.length) {
      return this.positions.get(cell) ?? this.add(cell);
    }
    this.numbered[cell] ||= (this.positions.get(cell) ?? this.add(cell)) + 1;
    return (this.numbered[cell] as number) - 1;
  }

  private add(cell: Cell): number {
    const id = typeof cell === "number" ? String(cell) : idIn(unguarded(tidy(cell)));
    const isAddress = this.what === "people" && id.includes("@");
    const key = typeof cell === "number" ? cell : cellOf(squeezed(isAddress ? id.toLowerCase() : id));
    const position = this.positions.get(key) ?? this.ids.push(id) - 1;
    if (position === voteLimits[this.what]) throw pastLimit(this.what, this.file);
    this.positions.set(cell, position).set(key, position);
    return position;
  }
}

/** No other way of reading the file would help. */
export class PastLimit extends InputError {}

function pastLimit(what: "people" | "statements" | "votes", file: string): InputError {
  const cause = `The conversation is past the limit of ${counted(voteLimits[what], what, what)}.`;
  return new PastLimit(cause, { file, fix: "Split it, or remove what is not needed." });
}

/** Votes as a file gives them, before their sign is settled or a repeat is dropped. */
export class Ledger {
  readonly people: Ids;
  readonly statements: Ids;
  readonly list = new VoteList();
  readonly notes: string[] = [];
  /** Wordings that stood beside the votes, by the statement's position. */
  readonly texts = new Map<number, string>();
  /** The votes are words, so that their sign is beyond doubt. */
  inWords = false;
  /** Whether any vote is -1, and whether any is not a pass. */
  hasNegative = false;
  hasSides = false;
  /** The heading above the people's ids, which may say that they are names. */
  personHeading = "";
  /** Whether the file says who voted. If not, ids are made from row numbers. */
  hasIds = true;

  constructor(
    readonly file: string,
    /** From the file of statements, if there is one. They take the first positions. */
    readonly listed: readonly Statement[],
  ) {
    this.people = new Ids("people", file);
    this.statements = new Ids("statements", file);
    for (const { id } of listed) this.statements.of(cellOf(id));
  }

  add(person: number, statement: number, vote: Vote, time?: number, strength?: number): void {
    if (this.list.length === voteLimits.votes) throw pastLimit("votes", this.file);
    if (vote < 0) this.hasNegative = true;
    if (vote !== 0) this.hasSides = true;
    this.list.add(person, statement, vote, time, strength);
  }

  /** Every statement so far. One that no file lists has at most the wording that stood beside its votes. */
  allStatements(): Statement[] {
    const taken = new Set(this.statements.ids);
    return this.statements.ids.map((written, at) => {
      const listed = this.listed[at];
      let id = isCode(written) && !written.includes("@") ? written : withoutContacts(written);
      // Two statements may differ only in the contact details that were removed.
      if (id !== written && taken.has(id)) id = `${id} (${at + 1})`;
      taken.add(id);
      if (listed) return { ...listed, id };
      const isLabel = isCode(written) || (wordCount(written) === 2 && /^\S+ \d+$/.test(written));
      const text = withoutContacts(this.texts.get(at) ?? (isLabel ? "" : written));
      return { id, text, author: null, moderated: 0, isMeta: false, time: null };
    });
  }
}
