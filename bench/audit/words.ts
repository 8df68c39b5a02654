import { WORDS } from "../../src/audit/words/examiners.ts";
import { exportOf } from "../../test/audited-words.ts";
import { atMost, type Figure } from "../figure.ts";
import { aimed } from "./words/aimed.ts";
import { conversationsCalled, Rates } from "./words/cases.ts";
import { drift } from "./words/drift.ts";
import { facilitator, prompts } from "./words/leaned.ts";
import { fromOpinions, fromVotes } from "./words/slant.ts";
import { voted } from "./words/voted.ts";

async function ratesOf(...parts: ((rates: Rates) => Promise<void>)[]): Promise<Figure[]> {
  const rates = new Rates();
  for (const part of parts) await part(rates);
  return rates.figures();
}

async function speed(): Promise<Figure[]> {
  const [conversation] = await conversationsCalled("bowling-green");
  if (!conversation) return [];
  const before = process.cpuUsage();
  for (const examiner of WORDS) await examiner.count?.(exportOf(conversation), { seed: 1, wants: () => true });
  const { user, system } = process.cpuUsage(before);
  return [atMost("Seconds of CPU for these checks on bowling-green", (user + system) / 1e6, 2, "with no model")];
}

export const benchAuditWords = async (): Promise<Figure[]> => [
  ...(await speed()),
  ...(await ratesOf(aimed, voted, fromOpinions, fromVotes, drift, prompts, facilitator)),
];
