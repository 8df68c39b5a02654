import { type Block, paragraph, table } from "../adopt/blocks.ts";
import { inline, markdownOf } from "../adopt/markdown.ts";
import type { Tournament } from "../experiment/shape.ts";
import type { TrainingResult } from "./shape.ts";
import { factsOf, generalInWords, headlineOf, inWords, MEASURES_HEAD, measureRows } from "./words.ts";

const LIMITS =
  "It was tested only on the cases that this card describes. What it says is a model's guess, and never a person's view. The base model's licence applies to it.";

function crossPlayOf({ ranking, cells }: Tournament): Block[] {
  const names = ranking.map(({ entrant }) => entrant);
  const rows = names.map((name) => [
    name,
    ...names.flatMap((other) =>
      cells.filter(({ row, column }) => row === name && column === other).map(({ payoff }) => inWords(payoff)),
    ),
  ]);
  return table("The row's mean payoff with the column, over all seats", ["Entrant", ...names], rows);
}

/** The model card, in Markdown. */
export function cardOf(result: TrainingResult): string {
  const { title, general, crossPlay, learning, notes } = result;
  const [first, last] = [learning?.losses[0], learning?.losses.at(-1)].map((loss) => loss?.toFixed(3));
  const chapters: Record<string, Block[]> = {
    "Data and settings": table("How it was made", ["Item", "Value"], factsOf(result)),
    Figures: [
      ...table("On unseen cases", MEASURES_HEAD, measureRows(result)),
      ...(first && learning?.rewards.length === 0 ? [paragraph(`The loss went from ${first} to ${last}.`)] : []),
      ...(general ? [paragraph(generalInWords(general))] : []),
      ...(crossPlay?.tournament ? crossPlayOf(crossPlay.tournament) : []),
    ],
    Limits: [...notes, LIMITS].map(paragraph),
  };
  const body = Object.entries(chapters).flatMap(([heading, blocks]) => [`## ${heading}`, ...blocks.map(markdownOf)]);
  return `${[`# ${inline(title)}`, inline(headlineOf(result) ?? ""), ...body].join("\n\n")}\n`;
}
