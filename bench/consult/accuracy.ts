import type { Instruments } from "../../src/core/procedure.ts";
import { groupBy, range, ranked } from "../../src/maths/lists.ts";
import { sample, seeded } from "../../src/maths/random.ts";
import { bootstrap, mean } from "../../src/maths/statistics.ts";
import { isCoded } from "../../src/opinion/themes/shape.ts";
import type { Coding } from "../../src/procedures/consult/shape.ts";
import { atLeast, type Figure } from "../figure.ts";
import { development, type Labelled, SURVEY_THEMES, survey } from "./corpora.ts";
import { corrected, gainsOf, ORDERS } from "./correcting.ts";
import { consulted, noted, saysOf, withEncoders, withModel } from "./running.ts";
import { keywordSearch, meanF1, type Says, scoreOf, shown } from "./scoring.ts";

const places = (value: number): string => value.toFixed(3);

/** Each labelled theme's best F1 with one found theme, and that theme. */
function bestMatches(set: Labelled, coding: Coding): { f1: number; name: string }[] {
  const says = saysOf(coding);
  return set.themes.map((theme) => {
    const all = coding.themes.map(({ id, name }) => ({ name, f1: scoreOf(set, theme.name, (at) => says(at, id)).f1 }));
    return ranked(all, ({ f1 }) => f1)[0] ?? { name: "", f1: 0 };
  });
}

async function byFamily(
  measure: (family: string, sets: Labelled[], instruments: Instruments) => Promise<Figure[]>,
): Promise<Figure[]> {
  const families = groupBy(await development(), ({ family }) => family);
  return withEncoders(async (instruments) => {
    const figures: Figure[] = [];
    for (const [family, sets] of families) figures.push(...(await measure(family, sets, instruments)));
    return figures;
  });
}

async function inTurn<T, U>(items: readonly T[], work: (item: T) => Promise<U>): Promise<U[]> {
  const done: U[] = [];
  for (const item of items) done.push(await work(item));
  return done;
}

const ABSENT = [{ name: "Street lighting" }, { name: "Dog fouling" }, { name: "Planning permission" }];

/** Stances are not wanted, so the entailment model is spared. */
const quick = (instruments: Instruments): Instruments => ({ ...instruments, compare: async () => null });

/** Given lists, on the data that the method was developed on. */
const benchCoding = (): Promise<Figure[]> =>
  byFamily(async (family, sets, instruments) => {
    const all = await inTurn(sets, async (set) => {
      const says = saysOf(await consulted(set, { themes: [...set.themes, ...ABSENT] }, quick(instruments)));
      const stray = ABSENT.flatMap(({ name }) => set.responses.map((_, at) => Number(says(at, name))));
      return { f1: meanF1(set, says), stray: mean(stray) };
    });
    const keywords = Number(places(mean(sets.map((set) => meanF1(set, keywordSearch(set))))));
    const detail = `the target is the keyword search's; a theme that nobody raises is given to ${places(mean(all.map(({ stray }) => stray)))} of responses`;
    return [atLeast(`${family}: mean F1 with the list`, mean(all.map(({ f1 }) => f1)), keywords, detail)];
  });

/** What corrections gain, on the first two sets of each kind. */
const benchCorrections = (): Promise<Figure[]> =>
  byFamily(async (family, all, instruments) => {
    if (family === "aspects" || family.endsWith("described")) return [];
    const runs = await inTurn(all.slice(0, 2), async (set) => ({
      set,
      coding: await consulted(set, { themes: set.themes }, quick(instruments)),
    }));
    const figures = await inTurn(ORDERS, async (order) =>
      gainsOf(
        `${family}, ${order}`,
        await inTurn(runs, ({ set, coding }) => corrected(set, coding, instruments, order)),
      ),
    );
    return figures.flat();
  });

const benchFinding = (): Promise<Figure[]> =>
  byFamily(async (family, sets, instruments) => {
    if (family.endsWith("described")) return [];
    const all = await inTurn(sets, async (set) => {
      const coding = await consulted(set, {}, quick(instruments));
      return { count: coding.themes.length, matches: bestMatches(set, coding) };
    });
    const matches = all.flatMap((one) => one.matches);
    const detail = `${matches.filter(({ f1 }) => f1 >= 0.5).length} of ${matches.length} at 0.5 or more; ${mean(all.map(({ count }) => count)).toFixed(0)} themes found in each set`;
    return [
      noted(
        `${family}: mean F1 of the best found theme for each labelled one`,
        mean(matches.map(({ f1 }) => f1)),
        detail,
      ),
    ];
  });

const benchStances = (): Promise<Figure[]> =>
  byFamily(async (family, sets, instruments) => {
    if (family !== "key points" && family !== "reviews") return [];
    const all = await inTurn(sets, async (whole) => {
      const set = { ...whole, responses: sample(whole.responses, family === "reviews" ? 250 : 80, seeded(whole.name)) };
      const { codes } = await consulted(set, { themes: set.themes }, instruments);
      return codes.filter(isCoded).flatMap(({ response, stance }) => {
        const truth = set.responses[Number(response)]?.stance;
        return truth ? [{ stance, truth }] : [];
      });
    });
    const sided = all.flat().filter(({ stance }) => stance === "supports" || stance === "opposes");
    const usual = mean(sided.map(({ truth }) => Number(truth === "supports")));
    const detail = `${sided.length} of ${all.flat().length} codes are given a side; always the commoner gets ${places(Math.max(usual, 1 - usual))}`;
    return [
      noted(
        `${family}: share of sides that are right`,
        mean(sided.map(({ stance, truth }) => Number(stance === truth))),
        detail,
      ),
    ];
  });

/** What the chat model's word on doubtful cases adds, on one set of each kind. */
const benchJudging = (): Promise<Figure[]> =>
  withModel((model) =>
    byFamily(async (family, sets, instruments) => {
      if (family.includes(",")) return [];
      const all = await inTurn(sample(sets, 1, seeded(family)), async (set) => {
        const [plain, asked] = await inTurn([undefined, model], (one) =>
          consulted(set, { themes: set.themes }, quick(instruments), one),
        );
        return {
          before: meanF1(set, saysOf(plain as Coding)),
          after: meanF1(set, saysOf(asked as Coding)),
          judged: asked?.judged ?? 0,
        };
      });
      const [before, after, judged] = (["before", "after", "judged"] as const).map((key) =>
        mean(all.map((one) => one[key])),
      ) as [number, number, number];
      return [
        noted(
          `${family}: gain in F1 from the chat model`,
          after - before,
          `${places(before)} to ${places(after)}; ${judged} cases judged in each set`,
        ),
      ];
    }),
  );

/** The test. With FOLKMOOT_JUDGE=0 no chat model is opened. */
async function benchSurvey(): Promise<Figure[]> {
  const [described] = await survey();
  if (!described) return [];
  const bare = { ...described, themes: described.themes.map(({ name }) => ({ name })) };
  const byList: Says = (at, theme) =>
    SURVEY_THEMES.some(
      ({ name, keywords }) => name === theme && keywords.test(`${described.responses[at]?.texts.join(" ")}`),
    );
  const always: Says = () => true;
  const everyone = range(described.responses.length);
  const leadOver = (set: Labelled, ours: Says, theirs: Says): string => {
    const { low, high } = bootstrap(
      everyone,
      (drawn) => {
        const again = { ...set, responses: drawn.map((at) => set.responses[at] as Labelled["responses"][number]) };
        const [a, b] = [ours, theirs].map((says) => meanF1(again, (at, theme) => says(drawn[at] as number, theme)));
        return (a as number) - (b as number);
      },
      seeded("lead"),
    );
    return `the lead is ${places(low)} to ${places(high)}`;
  };
  return withEncoders(async (instruments) => {
    const figures: Figure[] = [];
    for (const [title, set] of [
      ["names", bare],
      ["descriptions", described],
    ] as const) {
      const plain = await consulted(set, { themes: set.themes }, instruments);
      const coding =
        process.env.FOLKMOOT_JUDGE === "0"
          ? plain
          : await withModel((model) => consulted(set, { themes: set.themes }, instruments, model));
      const [ours, search] = [saysOf(coding), keywordSearch(set)];
      for (const { name } of set.themes) {
        const [own, plainly, listed, all] = [ours, search, byList, always].map((says) => scoreOf(set, name, says));
        const labelled = set.responses.filter(({ themes }) => themes.includes(name)).length;
        figures.push(
          noted(
            `${title}: ${name}, ${labelled} people`,
            own.f1,
            `${shown(own)}; keywords ${shown(plainly)}; model-written list ${shown(listed)}; everyone ${shown(all)}`,
          ),
        );
      }
      const against = (what: string, says: Says): Figure =>
        atLeast(
          `${title}: mean F1, against ${what}`,
          meanF1(set, ours),
          Number(places(meanF1(set, says))),
          leadOver(set, ours, says),
        );
      figures.push(
        against("the keyword search", search),
        against("a model-written list of keywords", byList),
        against("giving every theme to everyone", always),
      );
      figures.push(
        noted(
          `${title}: mean F1 with no chat model`,
          meanF1(set, saysOf(plain)),
          `it judged ${coding.judged} of ${coding.doubtful} doubtful cases`,
        ),
      );
      for (const order of ORDERS)
        figures.push(...gainsOf(`${title}, ${order}`, [await corrected(set, coding, instruments, order)]));
    }

    const coding = await consulted(bare, {}, instruments);
    const says = saysOf(coding);
    const found = SURVEY_THEMES.map(({ name, keywords }) => {
      const own = coding.themes.filter((theme) => keywords.test(theme.name));
      const score = scoreOf(bare, name, (at) => own.some(({ id }) => says(at, id)));
      const usual = mean(bare.responses.map(({ themes }) => Number(themes.includes(name))));
      return {
        isFound: score.precision > usual,
        text: `${name}: ${own.map((theme) => `"${theme.name}"`).join(", ") || "none"} (${shown(score)})`,
      };
    });
    const detail = `of ${coding.themes.length} themes, one has a name with one of the model-written keywords, and its people were labelled so more often than others. ${found.map(({ text }) => text).join("; ")}`;
    return [
      ...figures,
      noted("Their four themes found with no list", found.filter(({ isFound }) => isFound).length, detail),
    ];
  });
}

export const ACCURACY_BENCHES = {
  "consult-survey": benchSurvey,
  "consult-coding": benchCoding,
  "consult-corrections": benchCorrections,
  "consult-finding": benchFinding,
  "consult-stances": benchStances,
  "consult-judging": benchJudging,
};
