import { figure } from "../../choice/figures.ts";
import { groupBy, range, ranked } from "../../maths/lists.ts";
import { list } from "../../report/phrases.ts";
import type { Marks } from "./papers.ts";
import { nameIn, type Poll } from "./poll.ts";

const MOST_MARKS = 8;

export function ballotInWords(poll: Poll, { options, marks }: Marks): string {
  const { kind, markUnit } = poll.election.ballots;
  const name = (at: number): string => nameIn(poll, options[at] as number);
  const entries = range(options.length);
  if (kind === "approval") return list(entries.map(name), MOST_MARKS);
  if (kind !== "ranking") {
    const mark = (at: number): number => (marks[at] as number) / markUnit;
    return list(
      ranked(entries, mark).map((at) => `${figure(mark(at))} for ${name(at)}`),
      MOST_MARKS,
    );
  }
  const tiers = Array.from(groupBy(entries, (at) => marks[at]).values(), (tier) => tier.map(name).join(" = "));
  return (tiers.length > MOST_MARKS ? tiers.toSpliced(MOST_MARKS - 2, tiers.length - MOST_MARKS + 1, "…") : tiers).join(
    " > ",
  );
}
