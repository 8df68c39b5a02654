import { spell } from "../choice/outcome.ts";
import type { Drawing } from "../choice/sortition/shape.ts";
import type { Part } from "../core/events.ts";
import type { Spelled } from "../core/words.ts";
import type { Debate } from "../procedures/debate/floor.ts";
import type { Mapping } from "../procedures/map/map.ts";
import type { Measurement } from "../procedures/measure.ts";
import type { Mediation } from "../procedures/mediate/mediate.ts";
import type { Representation } from "../procedures/slate/slate.ts";
import type { Ballot } from "../procedures/vote/vote.ts";
import { amount, castInWords, namer, tieInWords, turnoutInWords } from "./decision/words.ts";
import { summaryInWords } from "./map/summary.ts";
import { drawnInWords, fairnessInWords } from "./panel-words.ts";
import {
  accuracyInWords,
  count,
  ENDINGS,
  IMPASSES,
  slateInWords,
  supportInWords,
  uncountedInWords,
} from "./phrases.ts";

// Outcomes in a few parts. Everyone in a room is shown them, so they give no one person's answer.

type Parts = Spelled<Part>[];

const lines = (texts: readonly string[]): Parts => texts.map((text) => ({ kind: "text", text }));

export function mediationInBrief({ statement, impasse, support, dissent, rounds }: Spelled<Mediation>): Parts {
  if (!statement) {
    const title = impasse?.reason === "no-ballots" ? "No statement" : "No common ground";
    return [{ kind: "text", title, text: IMPASSES[impasse?.reason ?? "rejected"] }];
  }
  return [
    { kind: "text", title: "Statement", text: statement.text },
    ...lines([...uncountedInWords(rounds), ...supportInWords(support)]),
    ...lines(dissent.length > 0 ? [`${count(dissent.length, "point")} of dissent remained.`] : []),
  ];
}

export function slateInBrief(slate: Spelled<Representation>): Parts {
  const rating = slate.source === "person" ? "Rating, from 0 to 4" : "Estimated rating, from 0 to 4";
  const rows = slate.statements.map(({ text, members, utility }) => [text, members.length, Number(utility.toFixed(1))]);
  const table: Parts = [{ kind: "table", title: "Slate", columns: ["Statement", "People", rating], rows }];
  return [...(rows.length > 0 ? table : []), ...lines(slateInWords(slate))];
}

export function ballotInBrief(ballot: Ballot): Parts {
  const { winners, matched, method, why, ties, seed, cast } = ballot;
  const nameOf = namer(ballot);
  const title = cast.proxies > 0 ? "Estimated result" : cast.simulated > 0 ? "Result, counting agents" : "Result";
  const rows = winners.map((id) => [nameOf(id), amount(matched?.[id] ?? 0)]);
  const reasons = [...why, ...ties.slice(0, 3).map((tie) => tieInWords(tie, seed))].map((one) => spell(one, nameOf));
  return [
    matched
      ? { kind: "table", title, columns: ["Project", "Matched"], rows }
      : { kind: "text", title, text: winners.map(nameOf).join("\n") || "No winner" },
    { kind: "text", title: method.title, text: [...reasons, turnoutInWords(ballot)].join(" ") },
    ...lines(castInWords(ballot)),
  ];
}

export function drawingInBrief(drawing: Drawing, nameOf?: (seat: string) => string): Parts {
  const panel: Parts = nameOf ? [{ kind: "text", title: "Panel", text: drawing.panel.map(nameOf).join("\n") }] : [];
  return [...panel, ...lines([drawnInWords(drawing), fairnessInWords(drawing)])];
}

export function debateInBrief({ rounds, ending }: Spelled<Debate>): Parts {
  const isSimulated = rounds.some(({ speeches }) => speeches.some(({ source }) => source !== "person"));
  return lines([
    `After ${count(rounds.length, "round")} ${ENDINGS[ending]}.`,
    ...(isSimulated ? ["Agents spoke in this debate. What they said is no evidence of what real people think."] : []),
  ]);
}

export const mappingInBrief = (map: Spelled<Mapping>): Parts => lines(summaryInWords(map));

export const measurementInBrief = (accuracy: Spelled<Measurement> | null): Parts => lines([accuracyInWords(accuracy)]);

/** Of an unknown procedure only the counts and flags at the top are given, since its texts may be private. */
export function anyInBrief(outcome: unknown): Parts {
  const fields = typeof outcome === "object" && !Array.isArray(outcome) ? Object.entries(outcome ?? {}) : [];
  const rows = fields.flatMap(([name, value]) =>
    typeof value === "number" ? [[name, value]] : typeof value === "boolean" ? [[name, value ? "Yes" : "No"]] : [],
  );
  const table: Parts = [{ kind: "table", title: "Outcome", columns: ["Name", "Value"], rows: rows.slice(0, 20) }];
  return [...(rows.length > 0 ? table : []), ...lines(["This step has finished. Its outcome is in the report."])];
}
