import { join } from "node:path";
import type { Election } from "../src/choice/election.ts";
import { type ElectionOptions, readElection } from "../src/formats/ballots/read.ts";
import { folderOf } from "./vote-files.ts";

export async function fileOf(contents: string | Uint8Array, name = "ballots.csv"): Promise<string> {
  return join(await folderOf({ [name]: contents }), name);
}

/** Each ballot in brief: "A>B=C" for a ranking, "A B" for approvals, "A:3 B:-1" for the rest, and "2× " for a weight. */
function written({ options, ballots }: Election): string[] {
  const { kind, starts, marks, markUnit } = ballots;
  return Array.from(ballots.weights, (weight, ballot) => {
    let text = weight === ballots.weightUnit ? "" : `${weight / ballots.weightUnit}× `;
    for (let at = starts[ballot] as number; at < (starts[ballot + 1] as number); at++) {
      if (at !== starts[ballot]) text += kind !== "ranking" ? " " : marks[at] === marks[at - 1] ? "=" : ">";
      text += options[ballots.options[at] as number]?.id;
      if (kind !== "ranking" && kind !== "approval") text += `:${(marks[at] as number) / markUnit}`;
    }
    return text;
  });
}

export async function readBallots(
  contents: string | Uint8Array,
  options: Partial<ElectionOptions> = {},
  name?: string,
) {
  const { election, spoiled, notes } = await readElection(await fileOf(contents, name), {
    want: ["ranking", "approval"],
    ...options,
  });
  return {
    election,
    kind: election.ballots.kind,
    ballots: written(election),
    voters: election.ballots.voters,
    spoiled,
    reasons: spoiled.map(({ place, reason }) => `${place}: ${reason}`),
    notes: notes.join(" "),
  };
}
