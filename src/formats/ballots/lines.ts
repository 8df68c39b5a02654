import { tooMany } from "./intake.ts";
import { ballotLimits } from "./reading.ts";

/** Goes through the lines of a text that hold anything, without making a list of them. */
export class Lines {
  text = "";
  number = 0;
  /** The file ends in this line without a line end, so it may be cut short. */
  isOpen = false;
  /** The file has no more lines. */
  isDone = false;
  /** Where the next line begins. */
  private at = 0;

  constructor(private readonly whole: string) {
    this.next();
  }

  next(): void {
    const { whole } = this;
    this.text = "";
    while (this.text === "" && this.at < whole.length) {
      const found = whole.indexOf("\n", this.at);
      const end = found < 0 ? whole.length : found;
      this.text = whole.slice(this.at, end).trim();
      this.isOpen = found < 0;
      this.at = end + 1;
      this.number++;
    }
    this.isDone = this.text === "";
  }

  get place(): string {
    return `line ${this.number}`;
  }

  get rest(): string {
    return this.whole.slice(this.at);
  }
}

/** Counts the ballots from the present line on, so that too many are refused before any is kept. */
export function checkBallots({ rest, number }: Lines, file: string): void {
  if (rest.length < 2 * ballotLimits.ballots) return;
  let count = 1;
  for (const lines = new Lines(rest); !lines.isDone; lines.next()) {
    if (/^#|^;+$/.test(lines.text) || ++count <= ballotLimits.ballots) continue;
    throw tooMany("ballot", file, `line ${number + lines.number}`);
  }
}

export const cutOff = "The file is cut off in this line.";

export function mayBeCutOff(place: string): string {
  return `The file ends in ${place} without a line end. That ballot was counted as it stands: check that it is whole.`;
}
