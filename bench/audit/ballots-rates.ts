import { groupBy } from "../../src/maths/lists.ts";
import { atLeast, atMost, type Figure } from "../figure.ts";

interface Case {
  name: string;
  isPlanted: boolean;
  isFlagged: boolean;
  where: string;
}

/** Shares of planted faults that were found, and of clean cases that were flagged. */
export class Rates {
  private readonly cases: Case[] = [];

  found(name: string, isFlagged: boolean | null, where = ""): void {
    this.cases.push({ name: `${name}, found`, isPlanted: true, isFlagged: isFlagged === true, where });
  }

  /** A case that could not be checked is no credit to the check. */
  alarm(name: string, isFlagged: boolean | null, where = ""): void {
    if (isFlagged !== null) this.cases.push({ name: `${name}, false alarms`, isPlanted: false, isFlagged, where });
  }

  figures(): Figure[] {
    const flagsIn = (cases: Case[]) => cases.filter(({ isFlagged }) => isFlagged).length;
    return Array.from(
      groupBy(this.cases, ({ name }) => name),
      ([name, cases]) => {
        const parts = Array.from(
          groupBy(cases, ({ where }) => where),
          ([where, some]) => `${where} ${flagsIn(some)} of ${some.length}`.trim(),
        );
        const share = flagsIn(cases) / cases.length;
        return cases[0].isPlanted
          ? atLeast(name, share, 0.9, parts.join(", "))
          : atMost(name, share, 0.05, parts.join(", "));
      },
    );
  }
}
