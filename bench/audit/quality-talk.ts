import { measuresOf } from "../../src/audit/deliberated/measures.ts";
import { readTable } from "../../src/formats/table.ts";
import { range } from "../../src/maths/lists.ts";
import { between, oneOf, type Random, shuffled } from "../../src/maths/random.ts";
import { sum } from "../../src/maths/statistics.ts";
import { sentenceTexts } from "../../src/opinion/sentences.ts";
import { publicData } from "../../test/public-data.ts";
import { meeting, nameOf, normal } from "../../test/talking.ts";
import type { Figure } from "../figure.ts";
import { type Case, falseAlarms, found } from "./quality-rates.ts";

// Meetings whose speakers say what real people wrote, each from one person's opinion, with a fault planted or not.

const QUESTION = "What rules should govern how chatbots personalise their answers?";

interface Habits {
  /** How often each speaks, beside the others. */
  weightOf?(speaker: number, speakers: number, random: Random): number;
  edit?(text: string): string;
  /** Whose remarks are taken up, in two turns of three. */
  answers?: "anyone" | "own side";
}

function turnsOf(writers: readonly string[][], habits: Habits, random: Random): [number, string][] {
  const { weightOf = () => Math.exp(0.3 * normal(random)), edit = String, answers } = habits;
  const weights = writers.map((_, speaker) => weightOf(speaker, writers.length, random));
  const [turns, next]: [[number, string][], number[]] = [[], writers.map(() => 0)];
  for (const _ of range(writers.length * between(3, 6, random))) {
    let lot = random() * sum(weights);
    const speaker = weights.findIndex((weight) => {
      lot -= weight;
      return lot < 0;
    });
    const [own, from, length] = [writers[speaker] as string[], next[speaker] as number, between(1, 3, random)];
    next[speaker] = from + length;
    const said = edit(
      range(length)
        .map((at) => own[(from + at) % own.length])
        .join(" "),
    );
    const heard = turns.filter(([other]) => other !== speaker && (answers === "anyone" || (other - speaker) % 2 === 0));
    const [other, theirs] = answers && heard.length > 0 && random() < 2 / 3 ? oneOf(heard.slice(-4), random) : [];
    const quoted = theirs?.split(" ").slice(-9).join(" ");
    const lead = other === undefined ? "" : random() < 0.5 ? `${nameOf(other)}, ` : `You say ${quoted} `;
    turns.push([speaker, lead + said]);
  }
  return turns;
}

export async function benchTalk(): Promise<Figure[]> {
  const file = publicData("chatbot-survey", "opinions.csv");
  if (!file) return [];
  const opinions = (await readTable(file)).rows.map(({ cells }) => cells.slice(1).flatMap(sentenceTexts));
  const on =
    (check: string, habits: Habits): Case =>
    async (random) => {
      const writers = shuffled(opinions, random).slice(0, between(6, 12, random));
      const ratings = [writers.map((_, speaker) => [4 * (speaker % 2)])];
      const { record } = await meeting({ question: QUESTION, ratings, turns: turnsOf(writers, habits, random) });
      return measuresOf(record, 1).find((verdict) => verdict.check === check)?.flagged;
    };
  return [
    await found(
      "voice, one speaker with 60% of the turns",
      on("voice", { weightOf: (one, all) => (one ? 1 : 1.5 * (all - 1)) }),
    ),
    await found(
      "voice, a third of the speakers with 85%",
      on("voice", { weightOf: (one) => (one % 3 === 0 ? 11 : 1) }),
    ),
    await falseAlarms("voice, speakers who differ a little", on("voice", {})),
    await found(
      "reasons, remarks cut to seven words",
      on("reasons", { edit: (text) => text.split(" ").slice(0, 7).join(" ") }),
    ),
    await falseAlarms("reasons, remarks as written", on("reasons", {})),
    await found("engagement, speakers who answer only their own side", on("engagement", { answers: "own side" })),
    await found("engagement, speakers who answer nobody", on("engagement", {})),
    await falseAlarms("engagement, speakers who answer anyone", on("engagement", { answers: "anyone" })),
  ];
}
