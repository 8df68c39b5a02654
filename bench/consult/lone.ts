import type { Instruments } from "../../src/core/procedure.ts";
import { readTable } from "../../src/formats/table.ts";
import { range } from "../../src/maths/lists.ts";
import { sample, seeded } from "../../src/maths/random.ts";
import { mean } from "../../src/maths/statistics.ts";
import type { OneOff } from "../../src/opinion/themes/shape.ts";
import { publicData } from "../../test/public-data.ts";
import type { Figure } from "../figure.ts";
import { aspects, keyPoints, type Labelled, reviews, stitched } from "./corpora.ts";
import { HELD_OUT, IN_TOWN, PLANTED } from "./planted.ts";
import { consulted, noted, withEncoders } from "./running.ts";

/** Each point goes into the middle of somebody's answer. */
function planted(set: Labelled, points: readonly string[]): Labelled {
  const hosts = sample(range(set.responses.length), points.length, seeded(set.name));
  const responses = set.responses.map((response, at) => {
    const [point, lines] = [points[hosts.indexOf(at)], (response.texts[0] ?? "").split("\n")];
    return point
      ? { ...response, texts: [lines.toSpliced(Math.ceil(lines.length / 2), 0, point).join("\n")] }
      : response;
  });
  return { ...set, responses };
}

async function town(): Promise<Labelled[]> {
  const file = publicData("polis", "bowling-green", "comments.csv");
  if (!file) return [];
  const responses = (await readTable(file)).rows.map(({ cells }) => ({ texts: cells.slice(-1), themes: [] }));
  const themes = ["Traffic", "Schools", "Parks", "Housing", "Internet", "Policing and crime", "Drugs", "Jobs"].map(
    (name) => ({ name }),
  );
  return [
    stitched(
      { name: "Bowling Green", family: "town", questions: ["What should change in the town?"], themes, responses },
      4,
    ),
  ];
}

const inTens = (points: readonly string[]): string[][] =>
  range(points.length / 10).map((at) => points.slice(10 * at, 10 * at + 10));

/** Points that name the harm and points that imply it, by turns, so that every run has both. */
const MIXED = HELD_OUT.map((_, at) => HELD_OUT[Math.floor(at / 2) + ((at % 2) * HELD_OUT.length) / 2] as string);

const LETTER =
  "We call on the city to save the old drive-in cinema. Families have watched films there for sixty years.";

/** Forty copies of a letter, the first few of which each add a point. */
function campaigned(set: Labelled, points: readonly string[]): Labelled {
  const copies = range(40).map((at) => ({ texts: [`${LETTER} ${points[at] ?? ""}`.trim()], themes: [] }));
  return { ...set, responses: [...set.responses, ...copies] };
}

async function listing(
  title: string,
  trials: readonly { set: Labelled; points: readonly string[] }[],
  instruments: Instruments,
): Promise<Figure[]> {
  const runs: { found: (OneOff | undefined)[]; listed: number }[] = [];
  for (const [at, { set, points }] of trials.entries()) {
    const { oneOffs } = await consulted(set, at % 2 === 0 ? { themes: set.themes } : {}, instruments);
    const textOf = ({ response, span }: OneOff): string =>
      set.responses[Number(response)]?.texts[0]?.slice(...span) ?? "";
    runs.push({
      found: points.map((point) => oneOffs.find((one) => textOf(one).includes(point))),
      listed: oneOffs.length,
    });
  }
  const all = runs.flatMap(({ found }) => found);
  const [size, listed] = [mean(trials.map(({ set }) => set.responses.length)), mean(runs.map((run) => run.listed))];
  const each = runs.map(({ found }) => found.filter(Boolean).length).join(", ");
  const points = trials.flatMap((trial) => trial.points);
  const named = points.filter((point, at) => all[at] && HELD_OUT.slice(0, HELD_OUT.length / 2).includes(point)).length;
  const detail = `of ${all.length}, by run ${each}; ${named > 0 ? `${named} that name the harm; ` : ""}${all.filter((one) => one?.concern).length} marked as pressing; ${listed.toFixed(0)} points in a list from ${size.toFixed(0)} responses`;
  return all.length > 0 ? [noted(`${title}: planted points listed`, all.filter(Boolean).length, detail)] : [];
}

/** Every other run is given a list of themes. */
export async function benchLonePoints(): Promise<Figure[]> {
  const developed = [...aspects().map((set) => stitched(set, 8)), ...reviews(false)].flatMap((set) => {
    const points = PLANTED[set.questions[0] as string];
    return points ? [{ set: planted(set, points), points }] : [];
  });
  const [towns, others] = [await town(), [...aspects(), ...(await keyPoints()), ...reviews(false)]];
  const fives = range(HELD_OUT.length / 5).map((at) => MIXED.slice(5 * at, 5 * at + 5));
  const trialsOf = (plant: typeof planted): Parameters<typeof listing>[1] =>
    towns.flatMap((set) => fives.map((points) => ({ set: plant(set, points), points })));
  const crowds = (others.length > 0 ? towns : []).flatMap((set) =>
    inTens(MIXED).map((points) => {
      const { responses } = planted(set, points);
      return { set: { ...set, responses: [...responses, ...others.flatMap((one) => one.responses)] }, points };
    }),
  );
  return withEncoders(async (encoders) => {
    const instruments = { ...encoders, compare: async () => null };
    return [
      ...(await listing(
        "Development, inside long answers",
        [
          ...developed,
          ...towns.flatMap((set) => inTens(IN_TOWN).map((points) => ({ set: planted(set, points), points }))),
        ],
        instruments,
      )),
      ...(await listing("Held out, inside long answers", trialsOf(planted), instruments)),
      ...(await listing("Held out, added to a campaign's copy", trialsOf(campaigned), instruments)),
      ...(await listing("Held out, among thousands", crowds, instruments)),
    ];
  });
}
