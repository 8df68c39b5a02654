import { stringify } from "yaml";
import type { Figure } from "../experiment/shape.ts";
import { count, list } from "../phrases.ts";
import type { Change, DataSet, General, Gist, Labeller, TrainingResult } from "./shape.ts";

// A training in words, the same on the page, on the card and at the terminal.

const LABELLED: Record<Labeller, string> = {
  solver: "labelled by the solver",
  engine: "with rewards that the engine computed",
  model: "model-labelled: the preferences are a model's, and no person's",
  people: "from people who agreed to this use of their answers",
};

const fixed = (value: number): string =>
  value
    .toFixed(Math.abs(value) < 10 ? 3 : 1)
    .replace(/^-(?=[0.]*$)/, "")
    .replace("-", "−");
const signed = (value: number): string => fixed(value).replace(/^\d/, "+$&");

const meanOf = ({ mean }: Figure): string => (mean === null ? "none" : fixed(mean));

export function inWords({ mean, low, high }: Figure, as = fixed): string {
  if (mean === null) return "none";
  if (low !== null && low === high) return `${as(mean)} in every case`;
  return low === null || high === null ? as(mean) : `${as(mean)} (${as(low)} to ${as(high)})`;
}

function verdictOn({ change: { low, high, n } }: Change): string {
  if (low === null || high === null || (low === high && low !== 0 && n < 6)) return "There are too few cases to tell.";
  if (low === 0 && high === 0) return "No effect is shown.";
  if (low > 0) return "It rose, by more than chance explains.";
  return high < 0 ? "It fell, by more than chance explains." : "No effect is shown: the interval includes zero.";
}

export function headlineOf({ measures: [main] }: TrainingResult): string | undefined {
  if (!main) return undefined;
  const [before, after] = [main.before, main.after].map(meanOf);
  return `${main.name}: ${before} before and ${after} after, on ${count(main.change.n, "unseen case")}. The change is ${inWords(main.change, signed)}. ${verdictOn(main)}`;
}

export const MEASURES_HEAD = ["Measure", "Base", "Tuned", "Change", "Cases"];

export const measureRows = ({ measures }: TrainingResult): string[][] =>
  measures.map(({ name, before, after, change, isYardstick }) => [
    name,
    inWords(before),
    ...(isYardstick ? ["The same", ""] : [inWords(after), inWords(change, signed)]),
    String(change.n),
  ]);

const dataInWords = ({ examples, labelledBy }: DataSet): string =>
  `${count(examples, "example")}, ${LABELLED[labelledBy]}.`;

export function generalInWords({ before, after, collapsed }: General): string {
  const right = ({ mean, n }: Figure): number => Math.round((mean ?? 0) * n);
  const verdict = collapsed
    ? "have collapsed, so keep this model to its task, or train it for fewer steps or at a lower rate"
    : "have not collapsed";
  return `General answers ${verdict}. Of ${before.n} ordinary questions, the base had ${right(before)} right and the tuned model has ${right(after)}.`;
}

/** A game that is written out in full would fill the page. */
const MOST_AGENDA = 300;

function gistsInWords(gists: readonly Gist[]): string {
  const each = gists.map(({ question, ...rest }) => {
    const given = stringify(rest, { collectionStyle: "flow", lineWidth: 0 }).replace(/\s+/g, " ").slice(1, -2).trim();
    return `“${question}” (${given.length > MOST_AGENDA ? `${given.slice(0, MOST_AGENDA)}…` : given})`;
  });
  return list(each, 6);
}

export function factsOf({ base, method, data, cases, briefs, settings, learning, usage }: TrainingResult): string[][] {
  const given = Object.entries(settings).map(
    ([key, value]) => `${key}: ${typeof value === "string" ? value : JSON.stringify(value)}`,
  );
  return [
    ["Base", base],
    ["Method", method],
    ...(data
      ? [
          ["Data", dataInWords(data)],
          ["Files", data.files.join(" and ")],
        ]
      : []),
    ...(briefs.train.length > 0 ? [["Briefs", gistsInWords(briefs.train)]] : []),
    ...(briefs.test.length > 0 ? [["Unseen briefs", gistsInWords(briefs.test)]] : []),
    ["Cases", `${count(cases.train, "case")} for training, and ${cases.test} others for the test.`],
    ["Settings", given.join("; ")],
    ...(learning ? [["Steps", `${learning.steps}, on the ${learning.device === "cpu" ? "CPU" : "GPU"}.`]] : []),
    ...(usage ? [["To use it", usage]] : []),
    [
      "Intervals",
      "95%, over the unseen cases, which both models were given alike. A yes or no in each case has Wilson's interval, and its change an adjusted Wald interval. Others have Student's. They leave out how one training differs from the next.",
    ],
  ];
}

/** For the terminal. */
export function trainingInBrief(result: TrainingResult): string[] {
  const { data, general, crossPlay, usage, measures } = result;
  const ranking = crossPlay?.tournament?.ranking.map(({ entrant, payoff }) => `${entrant} ${inWords(payoff)}`);
  return [
    data ? `Data: ${dataInWords(data)}` : [],
    headlineOf(result) ?? [],
    measures
      .slice(1)
      .map(({ name, before, after, change, isYardstick }) =>
        isYardstick
          ? `${name}: ${meanOf(before)}.`
          : `${name}: ${meanOf(before)} to ${meanOf(after)}, a change of ${inWords(change, signed)}.`,
      ),
    general ? generalInWords(general) : [],
    ranking ? `Mean payoff in cross-play: ${ranking.join("; ")}.` : [],
    usage ? `To use it: ${usage}` : [],
  ].flat();
}
