import type { BallotKind, Ballots, Spoiled } from "../../choice/election.ts";
import { BallotBox } from "../../choice/election.ts";
import { InputError } from "../../core/errors.ts";
import { Numbers } from "../../maths/numbers.ts";
import { counted } from "../wording.ts";
import { Exactness } from "./exactness.ts";
import { isAlias } from "./people.ts";
import { ballotLimits } from "./reading.ts";

/** One ballot as it is being read. A reader clears it and fills it again for each row. */
export class Paper {
  options: number[] = [];
  marks: number[] = [];
  weight = 1;
  /** The first reason found not to count it. */
  fault: string | undefined;

  clear(): this {
    this.options = [];
    this.marks = [];
    this.weight = 1;
    this.fault = undefined;
    return this;
  }

  mark(option: number, mark: number): void {
    // By now it names an option twice, which is all that is left to learn from an endless line.
    if (this.options.length > ballotLimits.options) return;
    this.options.push(option);
    this.marks.push(mark);
  }

  spoil(reason: string): void {
    this.fault ??= reason;
  }
}

export function tooMany(what: "ballot" | "mark", file: string, place?: string): InputError {
  const fix = "Merge equal ballots, and give their number as a weight.";
  const limit = counted(ballotLimits[`${what}s`], what);
  return new InputError(`The file is past the limit of ${limit}.`, { file, place, fix });
}

interface Refusal extends Omit<Spoiled, "place"> {
  row: number;
}

/** Applies the rules that every format shares: no option twice, and only a voter's last ballot. */
export class Intake {
  private readonly box: BallotBox;
  private readonly refusals: Refusal[] = [];
  /** For each ballot in the box, if the file names voters. */
  private readonly rows = new Numbers(Int32Array);
  private readonly voters: string[] = [];
  /** The same list as `voters`, until one is known by something else. */
  private keys = this.voters;
  private readonly spoiledKeys: [key: string, row: number][] = [];
  /** For each option, the last turn on which it was named. */
  private readonly named: number[] = [];
  private readonly exact = { weights: new Exactness<number>("weight"), marks: new Exactness<number>("mark") };
  private turn = 0;
  private marks = 0;

  constructor(
    readonly kind: BallotKind,
    private readonly source: { file: string; unit: string; label(option: number): string },
  ) {
    this.box = new BallotBox(kind);
  }

  /** Give `voter` for every ballot or for none. `key` tells voters apart, and an empty one matches nobody. */
  take(paper: Paper, row: number, voter?: string, key = voter): void {
    this.turn++;
    for (const option of paper.options) {
      while (this.named.length <= option) this.named.push(0);
      if (this.named[option] === this.turn) paper.spoil(`It names ${this.source.label(option)} twice.`);
      this.named[option] = this.turn;
    }
    if (paper.weight === 0) paper.spoil("Its weight is 0.");
    this.marks += paper.options.length;
    this.checkSize(row);
    if (paper.fault !== undefined) {
      this.refusals.push({ row, voter: shown(voter), reason: paper.fault, weight: paper.weight });
      if (key) this.spoiledKeys.push([key, row]);
      return;
    }
    if (this.kind === "ranking") toPlaces(paper);
    else if (this.kind !== "approval") for (const mark of paper.marks) this.exact.marks.add(mark, row);
    this.exact.weights.add(paper.weight, row);
    this.box.add(paper.options, paper.marks, paper.weight);
    if (voter === undefined || key === undefined) return;
    if (key !== voter && this.keys === this.voters) this.keys = [...this.voters];
    if (this.keys !== this.voters) this.keys.push(key);
    this.voters.push(voter);
    this.rows.push(row);
  }

  private checkSize(row: number): void {
    if (this.turn <= ballotLimits.ballots && this.marks <= ballotLimits.marks) return;
    throw tooMany(this.turn > ballotLimits.ballots ? "ballot" : "mark", this.source.file, `${this.source.unit} ${row}`);
  }

  finish(): { ballots: Ballots; spoiled: Spoiled[] } {
    const { file, unit } = this.source;
    for (const numbers of Object.values(this.exact)) numbers.check(file, (row) => `${unit} ${row}`);
    const replaced = this.replaced();
    for (const [ballot, later] of replaced) {
      this.refusals.push({
        row: this.rows.at(ballot),
        voter: shown(this.voters[ballot]),
        reason: `The same voter has a later ballot, in ${unit} ${later}.`,
        weight: this.box.weights.at(ballot),
      });
    }
    const spoiled = this.refusals
      .sort((a, b) => a.row - b.row)
      .map(({ row, ...rest }) => ({ place: `${unit} ${row}`, ...rest }));
    const kept = replaced.size > 0 ? this.voters.filter((_, ballot) => !replaced.has(ballot)) : this.voters;
    return { ballots: { ...this.box.finish(replaced), voters: this.voters.length > 0 ? kept : null }, spoiled };
  }

  /** Each ballot whose voter came again, with the row on which they last did. */
  private replaced(): Map<number, number> {
    const { keys, rows } = this;
    const lastSpoiled = new Map(this.spoiledKeys);
    const replaced = new Map<number, number>();
    // Open addressing: a Map of a million keys would take more memory than their ballots.
    const slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * keys.length + 2))).fill(-1);
    for (let ballot = keys.length - 1; ballot >= 0; ballot--) {
      const key = keys[ballot];
      if (!key) continue;
      let slot = hash(key) & (slots.length - 1);
      while (slots[slot] !== -1 && keys[slots[slot] as number] !== key) slot = (slot + 1) & (slots.length - 1);
      if (slots[slot] === -1) slots[slot] = ballot;
      const last = Math.max(rows.at(slots[slot] as number), lastSpoiled.get(key) ?? 0);
      if (last > rows.at(ballot)) replaced.set(ballot, last);
    }
    return replaced;
  }
}

const shown = (voter?: string): string | null => (voter && !isAlias(voter) ? voter : null);

/** FNV-1a, with the high bits folded into the low. */
function hash(text: string): number {
  let value = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) value = Math.imul(value ^ text.charCodeAt(at), 0x01000193);
  return value ^ (value >>> 15);
}

/** Ranks in any order and with gaps become places from 0, best first. Equal ranks share a place. */
function toPlaces({ options, marks }: Paper): void {
  for (let at = 1; at < marks.length; at++) {
    const option = options[at] as number;
    const mark = marks[at] as number;
    let to = at;
    for (; to > 0 && (marks[to - 1] as number) > mark; to--) {
      options[to] = options[to - 1] as number;
      marks[to] = marks[to - 1] as number;
    }
    options[to] = option;
    marks[to] = mark;
  }
  let place = -1;
  let previous = Number.NaN;
  for (let at = 0; at < marks.length; at++) {
    if (marks[at] !== previous) place++;
    previous = marks[at] as number;
    marks[at] = place;
  }
}
