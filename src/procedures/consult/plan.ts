import type { Company, Work } from "../../core/procedure.ts";
import { motionOf } from "../../opinion/motion.ts";
import { mostFor } from "../../opinion/themes/finding.ts";
import { MOST_ARGUED } from "../../opinion/themes/stance.ts";
import { SENTENCE } from "./batches.ts";
import { asksFor } from "./judging.ts";
import { heatFor, LONGER, MOST_NOTED } from "./proposing.ts";
import { discovers, methodOf, type Settings } from "./settings.ts";
import { EXAMPLES } from "./sifting.ts";

/** How full a batch is, since answers are kept whole. */
const FULL = 0.75;

export function plan(settings: Settings, company: Company): Work[] {
  const { question, respondents, sentences, opinionTokens, questions = 1 } = company;
  if (sentences === 0) return [];
  const { judge, small, partLength } = settings;
  const tokens = respondents * opinionTokens;
  const each = tokens / sentences;
  const found = discovers(settings) ? mostFor(respondents) : 0;
  const themes = settings.themes.length + found;
  // Sums over the vectors are counted as the embeddings that take as long.
  const work = (key: string, doing: string, embeds: number, compares = 0): Work => ({
    key,
    doing,
    derivations: 1,
    embeds: Math.ceil(embeds),
    compares,
  });
  const reading = [
    work("personal", "Looking for identifying passages", 260 + sentences / 4),
    work("sentences", "Reading the answers", (3 * sentences) / 4),
  ];
  // Each passage is compared with the proposal both ways round.
  const argued = motionOf(question) === null ? 0 : 2 * Math.min(sentences, MOST_ARGUED * questions);
  const closing = [
    work("stances", "Reading stances", 20 + sentences / 200, argued),
    work("one-offs", "Looking for one-off points", 100 + sentences / 40),
  ];
  const role = "observer";
  if (methodOf(settings) === "sift") {
    const cases = Math.min(judge, Math.ceil(sentences / 2));
    const asks = Math.min(asksFor(judge), themes * questions + Math.floor(cases / 20), cases);
    const names = found > 0 && judge > 0 && !small ? questions : 0;
    return [
      ...reading,
      work("themes", found > 0 ? "Finding themes" : "Coding the answers", 20 * themes + sentences / 30),
      {
        key: "names",
        doing: "Naming themes",
        role,
        answers: names,
        reads: 400 + found * EXAMPLES * each,
        writes: 50 * found,
      },
      {
        key: "judge",
        doing: "Judging doubtful cases",
        role,
        answers: asks,
        reads: 200 + (cases / (asks || 1)) * (each + 15),
        writes: small ? 0 : 80,
      },
      ...closing,
    ];
  }
  const size = Math.max(4 * tokens, SENTENCE * sentences) + (SENTENCE * sentences) / 4;
  const batchesAt = (length: number): number => Math.min(sentences, Math.floor(size / FULL / length) + questions);
  const [noting, coding] = [found > 0 ? batchesAt(LONGER * partLength) : 0, batchesAt(partLength)];
  const lists = noting > questions ? questions + Math.ceil((1.5 * noting * MOST_NOTED) / heatFor(partLength)) - 1 : 0;
  return [
    ...reading,
    { key: "notes", doing: "Finding themes", role, answers: noting, reads: 400 + tokens / (noting || 1), writes: 350 },
    {
      key: "list",
      doing: "Joining themes",
      role,
      answers: lists,
      reads: 400 + 35 * Math.min(heatFor(partLength), 8 * noting),
      writes: 40 * found,
    },
    work("second-opinion", "Coding the answers", 5 * themes + sentences / 100),
    {
      key: "code",
      doing: "Coding the answers",
      role,
      answers: coding,
      reads: 600 + 35 * themes + (tokens + 8 * sentences) / coding,
      writes: 60 + (15 * sentences) / coding,
      fields: 2,
    },
    ...closing,
  ];
}
