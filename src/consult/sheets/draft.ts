import { InputError } from "../../core/errors.ts";
import { complain } from "../../formats/validate.ts";
import { numbered } from "../../formats/wording.ts";
import { groupBy } from "../../maths/lists.ts";
import { type Change, change as changeSchema } from "../../procedures/consult/changes.ts";
import type { Ledger } from "../../report/consult/review/ledger.ts";
import { objectionTo } from "../../report/consult/review/objections.ts";
import { Fault, type Line } from "./lines.ts";

const CAUSES_SHOWN = 30;

const stancesIn = (change: Change): Record<string, string> => (change.kind === "code" && change.stances) || {};

/** A change without the parts that depend on how things stood when it was made. */
function gistOf(change: Change): string {
  const { among, stances, themes, ...rest } = changeSchema.parse(change) as Change &
    Record<string, string[] | undefined>;
  return JSON.stringify([rest, themes?.toSorted()]);
}

/** The changes that some sheets come to, each tried on a ledger as it is found. */
export class Draft {
  readonly changes: Change[] = [];
  private readonly faults = new Map<Line, string>();
  private readonly said = new Map<string, { line: Line; value: string }>();

  /** Those whose edit was made once already, and has since been changed again. */
  readonly outdated = new Set<Line>();
  /** The earlier changes by what they did, each with its place among them all. */
  private readonly earlier: Map<string, [number, Change][]>;
  private line: Line | undefined;

  constructor(readonly ledger: Ledger) {
    this.earlier = groupBy([...ledger.applied.entries()], ([, change]) => gistOf(change));
  }

  /** Works through the lines, keeping the first fault of each. */
  each(lines: readonly Line[], work: (line: Line) => void): void {
    for (const line of lines) {
      try {
        this.line = line;
        // Reading the base first says that a row is from elsewhere, before its ids are found unknown.
        if (!this.faults.has(line) && line.base) work(line);
      } catch (error) {
        if (!(error instanceof Fault)) throw error;
        this.faults.set(line, error.message);
      }
    }
  }

  make(change: Change): void {
    complain(changeSchema, change, { fault: (_, cause) => new Fault(cause) as InputError });
    if (this.line && this.isRepeat(change, this.line)) {
      this.outdated.add(this.line);
      return;
    }
    const objection = objectionTo(change, this.ledger);
    if (objection) throw new Fault(objection);
    this.ledger.apply(change);
    this.changes.push(change);
  }

  /** Whether the same change was made after the row was written. Making it again would undo what came later. */
  private isRepeat(change: Change, line: Line): boolean {
    const stances = Object.entries(stancesIn(change));
    return (this.earlier.get(gistOf(change)) ?? []).some(
      ([at, made]) =>
        at >= line.base.ledger.applied.length && stances.every(([theme, stance]) => stancesIn(made)[theme] === stance),
    );
  }

  /** Two rows may not say different things of one matter. */
  settle(matter: string, value: unknown, line: Line): void {
    const earlier = this.said.get(matter) ?? { line, value: JSON.stringify(value) };
    this.said.set(matter, earlier);
    if (earlier.value === JSON.stringify(value)) return;
    const { file, number } = earlier.line;
    throw new Fault(`It disagrees with row ${number}${file === line.file ? "" : ` of ${file}`}.`);
  }

  /** Throws if any row was at fault, naming them all. */
  finish(): Change[] {
    if (this.faults.size === 0) return this.changes;
    const faults = [...this.faults].sort(([a], [b]) => a.file.localeCompare(b.file) || a.number - b.number);
    const lines = [...groupBy(faults, ([{ file }, cause]) => `${file}\0${cause}`).values()].map((same) => {
      const [{ file }, cause] = same[0] as [Line, string];
      return `${file}, ${numbered(
        "row",
        same.map(([{ number }]) => number),
      )}: ${cause}`;
    });
    const more = lines.length > CAUSES_SHOWN ? [`And ${lines.length - CAUSES_SHOWN} more.`] : [];
    throw new InputError([...lines.slice(0, CAUSES_SHOWN), ...more, "Nothing was changed."].join("\n"));
  }
}
