import type { Command } from "commander";
import { textCell } from "../core/csv.ts";
import type { Scores } from "../opinion/predict/trial.ts";
import type { Prediction, Predictions, PredictOptions } from "../run/predict.ts";
import { AGREE, command, EMBEDDER, someText, wholeNumber, withTableFlags } from "./flags.ts";
import { print } from "./output.ts";
import { Screen } from "./screen.ts";

const cell = (text: string): string => (/^(-?\d+|\w[\w.-]*)$/.test(text) ? text : textCell(text));

const asCsv = (predictions: readonly Prediction[]): string =>
  [
    "participant,statement,agree,source,actual",
    ...predictions.map(({ participant, statement, agree, source, actual }) =>
      [cell(participant), cell(statement), agree, source, actual ?? ""].join(","),
    ),
  ].join("\n");

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

function scoresInWords(scores: Scores | null, guess: string): string {
  if (!scores) return "not measured.";
  const { votes, accuracy, baseline, calibrationError } = scores.overall;
  return (
    `${percent(accuracy.value)} of ${votes.toLocaleString("en")} right (95% interval ${percent(accuracy.low)} to ` +
    `${percent(accuracy.high)}). ${guess} gets ${percent(baseline)}. Calibration error: ${calibrationError}.`
  );
}

function accuracyInWords(trial: Predictions["accuracy"]): string {
  if (trial === "not measured") return "Accuracy: not measured, since there are too few votes to test.";
  return [
    `Accuracy on hidden votes: ${scoresInWords(trial.known, "The statement's majority")}`,
    `Accuracy on statements hidden whole: ${scoresInWords(trial.unseen, "The person's usual answer")}`,
  ].join("\n");
}

export function predict(program: Command): void {
  const description = "estimate votes that were not cast, and measure how often such estimates are right";
  const added = command(program, "predict <export>", description, "predict polis-export.zip --pairs pairs.csv")
    .option("--pairs <csv>", "the votes to predict: participant, statement and, for a new statement, text", someText)
    .option("--opinions <table>", "what the same people wrote, with their ids", someText)
    .option(...EMBEDDER)
    .option("--seed <n>", "the seed of all chance (default: 1)", wholeNumber(0))
    .optionsGroup("Reading the votes:")
    .option(...AGREE);
  withTableFlags(added).action(async (path: string, flags: PredictOptions & { json?: boolean }) => {
    const { predictVotes } = await import("../run/predict.ts");
    const screen = new Screen(process.stderr);
    const result = await predictVotes(path, flags, screen.host).finally(() => screen.close());
    const accuracy = accuracyInWords(result.accuracy);
    if (flags.pairs !== undefined) screen.say(accuracy);
    print(flags, { json: result, text: flags.pairs === undefined ? accuracy : asCsv(result.predictions) });
  });
}
