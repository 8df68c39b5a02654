import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readTable } from "../../src/formats/table.ts";
import { groupBy, range } from "../../src/maths/lists.ts";
import { sample, seeded, shuffled } from "../../src/maths/random.ts";
import { contentOf } from "../../src/opinion/cues.ts";
import { publicData } from "../../test/public-data.ts";

// Texts that people labelled. None of them is part of the project.

export interface Response {
  /** One for each question. */
  texts: string[];
  themes: string[];
  /** By theme, where there are several texts: the place of the one that was labelled so. */
  places?: Map<string, number>;
  stance?: "supports" | "opposes";
  /** Themes on which the labellers gave no verdict. */
  unknown?: string[];
}

export interface Labelled {
  name: string;
  family: string;
  questions: string[];
  themes: { name: string; description?: string }[];
  responses: Response[];
}

/** A file in a checkout under FOLKMOOT_CORPORA. Where it is absent this says so and gives "". */
function corpus(repository: string, path: string): string {
  const file = join(process.env.FOLKMOOT_CORPORA ?? "../corpora", repository.split("/")[1] as string, path);
  if (existsSync(file)) return file;
  console.warn(`SKIPPED: this needs github.com/${repository}, checked out in the folder FOLKMOOT_CORPORA.`);
  return "";
}

async function rowsIn(file: string): Promise<string[][]> {
  return (await readTable(file, { headerRow: 1 })).rows.map(({ cells }) => cells);
}

/** Themes that fewer responses raise are left off the list. */
const FEWEST = 15;

function listed(set: Labelled): Labelled {
  const themes = set.themes.filter(
    ({ name }) => set.responses.filter((one) => one.themes.includes(name)).length >= FEWEST,
  );
  return { ...set, themes };
}

/** Strings so many responses together at random, into long ones that raise several themes. */
export function stitched(set: Labelled, size: number): Labelled {
  const all = shuffled(set.responses, seeded(set.name));
  const responses = range(Math.floor(all.length / size)).map((at) => {
    const own = all.slice(at * size, (at + 1) * size);
    return {
      texts: [own.map(({ texts }) => texts[0]).join("\n")],
      themes: [...new Set(own.flatMap(({ themes }) => themes))],
    };
  });
  return { ...set, name: `${set.name}, ${size} to an answer`, responses };
}

const ASPECT_QUESTIONS = {
  ne: "Should we use nuclear energy?",
  mw: "Should we raise the minimum wage?",
  mj: "Should marijuana be legal?",
  ab: "Should abortion be legal?",
};

/** The Argument Aspect Corpus of Ruckdeschel and Wiedemann (2022): sentences, with the aspects that each argues from. */
export function aspects(): Labelled[] {
  return Object.entries(ASPECT_QUESTIONS).flatMap(([topic, question]) => {
    const file = corpus("Leibniz-HBI/argument-aspect-corpus-v1", `datasets/${topic}_conll_gold_chunk.txt`);
    if (!file) return [];
    const nameOf = (label: string): string =>
      label
        .toLowerCase()
        .replace("un/employment", "unemployment")
        .replace("sociatal", "societal")
        .replaceAll("/", " or ");
    const all = readFileSync(file, "utf8")
      .trim()
      .split(/\n\s*\n/)
      .map((block): Response => {
        const tokens = block.split("\n").map((line) => line.trim().split("\t"));
        const text = tokens
          .map(([, word]) => word)
          .join(" ")
          .replace(/ (?=[,.;:!?)%]|n['’]t|['’]\p{L}{1,2}\b)|(?<=[($]) /gu, "");
        const labels = tokens.map(([, , label = "O"]) => label).filter((label) => label !== "O" && label !== "OTHER");
        return { texts: [text], themes: [...new Set(labels.map(nameOf))] };
      });
    const responses = sample(all, 800, seeded(topic));
    const themes = [...new Set(responses.flatMap((one) => one.themes))].map((name) => ({ name }));
    return [listed({ name: question, family: "aspects", questions: [question], themes, responses })];
  });
}

/** IBM's ArgKP (Bar-Haim and others, 2020; Friedman and others, 2021): arguments, their key points and their stance. */
export async function keyPoints(): Promise<Labelled[]> {
  const sets: Labelled[] = [];
  for (const [folder, part] of [
    ["kpm_data", "dev"],
    ["test_data", "test"],
  ]) {
    if (!corpus("IBM/KPA_2021_shared_task", `${folder}/labels_${part}.csv`)) return [];
    const read = (what: string): Promise<string[][]> =>
      rowsIn(corpus("IBM/KPA_2021_shared_task", `${folder}/${what}_${part}.csv`));
    const [points, labels] = [
      await read("key_points"),
      new Map((await read("labels")).map(([a, k, is]) => [`${a} ${k}`, is])),
    ];
    for (const [topic = "", rows] of groupBy(await read("arguments"), (row) => row[2])) {
      const own = points.filter((row) => row[2] === topic);
      const responses = rows.map(([id, text = "", , stance]): Response => {
        const those = (label?: string): string[] =>
          own.flatMap(([point, name = "", , side]) =>
            side === stance && labels.get(`${id} ${point}`) === label ? name : [],
          );
        return {
          texts: [text],
          themes: those("1"),
          unknown: those(undefined),
          stance: stance === "1" ? "supports" : "opposes",
        };
      });
      const [, subject = "", verb, rest] = /^(.+?) (should|is) (.+)$/.exec(topic) ?? [];
      const question = `${verb === "is" ? "Is" : "Should"} ${subject[0]?.toLowerCase()}${subject.slice(1)} ${rest}?`;
      const themes = own.map(([, name = ""]) => ({ name }));
      sets.push(listed({ name: question, family: "key points", questions: [question], themes, responses }));
    }
  }
  return sets;
}

type Kinds = [name: string, description: string, category: RegExp][];

// The names and descriptions are model-written. The categories behind them are the corpus's.
const RESTAURANT: Kinds = [
  ["Food", "The taste, quality and choice of the dishes.", /^FOOD#(?!PRICES)/],
  ["Service", "How the staff treated people, and how long they waited.", /^SERVICE/],
  ["Ambience", "The atmosphere, decor, noise and seating.", /^AMBIENCE/],
  ["Prices", "What it costs, and whether it is good value.", /PRICES$/],
  ["Drinks", "The wine, beer and other drinks.", /^DRINKS/],
  ["Location", "Where it is, and the view.", /^LOCATION/],
];
const LAPTOP: Kinds = [
  ["Battery", "How long it lasts, and charging.", /^(?:BATTERY|POWER)/],
  ["Customer support", "Help, repairs and the warranty.", /^(?:SUPPORT|WARRANTY)/],
  ["Display", "The screen and its picture.", /^DISPLAY/],
  ["Price", "What it costs, and whether it is good value.", /PRICE$/],
  ["Performance", "How fast and how well it runs.", /^(?:LAPTOP|CPU)#OPERATION/],
  ["Ease of use", "How easy it is to learn, set up and use.", /USABILITY$/],
  ["Build quality", "Whether it is sturdy and reliable, or breaks.", /^LAPTOP#QUALITY/],
  ["Design", "Its looks, size, weight and features.", /^LAPTOP#(?:DESIGN|PORTABILITY)/],
  ["Keyboard and mouse", "The keys and the touchpad.", /^(?:KEYBOARD|MOUSE)/],
  ["Software", "The operating system and programs.", /^(?:OS|SOFTWARE)/],
];
const REVIEWED = {
  restaurants: ["ABSA16_Restaurants_Train_SB1_v2.xml", "What do you think of the restaurant?", RESTAURANT],
  laptops: ["ABSA16_Laptops_Train_SB1_v2.xml", "What do you think of the laptop?", LAPTOP],
} as const;

/** Whole reviews from SemEval-2016 task 5 (Pontiki and others). One has a stance if all its opinions agree. */
export function reviews(isDescribed: boolean): Labelled[] {
  return Object.entries(REVIEWED).flatMap(([name, [path, question, kinds]]) => {
    const file = corpus(
      "davidsbatista/Aspect-Based-Sentiment-Analysis",
      `datasets/ABSA-SemEval2016/Training_Data/${path}`,
    );
    if (!file) return [];
    const responses = readFileSync(file, "utf8")
      .split("<Review ")
      .slice(1, 251)
      .map((review): Response => {
        const all = (pattern: RegExp): string[] => Array.from(review.matchAll(pattern), ([, found]) => found as string);
        const text = all(/<text>(.*?)<\/text>/gs)
          .join("\n")
          .replaceAll("&amp;", "&")
          .replaceAll("&quot;", '"')
          .replaceAll("&apos;", "'");
        const [categories, sides] = [all(/category="(.*?)"/g), `${[...new Set(all(/polarity="(.*?)"/g))]}`];
        const themes = kinds.flatMap(([theme, , category]) =>
          categories.some((one) => category.test(one)) ? theme : [],
        );
        return {
          texts: [text],
          themes,
          stance: sides === "positive" ? "supports" : sides === "negative" ? "opposes" : undefined,
        };
      });
    const themes = kinds.map(([theme, description]) => ({ name: theme, ...(isDescribed && { description }) }));
    const family = isDescribed ? "reviews, described" : "reviews";
    return [
      listed({ name: isDescribed ? `${name}, described` : name, family, questions: [question], themes, responses }),
    ];
  });
}

/** All on which the method was developed. */
export async function development(): Promise<Labelled[]> {
  const short = aspects();
  const long = short.map((set) => ({ ...stitched(set, 8), family: "aspects, long" }));
  return [...short, ...long, ...(await keyPoints()), ...reviews(false), ...reviews(true)];
}

/** The descriptions and keywords are model-written, from before any of the survey's answers or labels was seen. */
export const SURVEY_THEMES = [
  {
    name: "privacy",
    description: "Personal information being collected, stored, shared or kept private.",
    keywords: /\b(?:privac|private|personal (?:data|info)|confidential|surveil|track|intrusive|invasive)/i,
  },
  {
    name: "consent",
    description: "Asking the user's permission, and letting them opt in or out.",
    keywords: /\b(?:consent|permission|opt(?:s|ed|ing)?[ -](?:in|out)|agrees? to|approv|authori[sz])/i,
  },
  {
    name: "accuracy",
    description: "Answers being factual and correct, not false or misleading.",
    keywords: /\b(?:(?:in)?accura|fact(?:s|ual)|truth|false|misinform|mislead|(?:in)?correct)/i,
  },
  {
    name: "harm",
    description: "Answers that could hurt or endanger the user or other people.",
    keywords: /\b(?:harm|hurt|(?:en)?danger|(?:un)?safe|damag|violen|suicid|abuse|injur)/i,
  },
];

/** The text that has most of a labelled passage's words. A few passages come from answers that the table leaves out. */
function placeOf(passage: string, texts: readonly string[]): number[] {
  const words = contentOf(passage);
  const shares = texts.map((text) => words.filter((word) => text.toLowerCase().includes(word)).length / words.length);
  return Math.max(...shares) >= 0.7 ? [shares.indexOf(Math.max(...shares))] : [];
}

/** The survey of Fish and others (2023), with the themes that its authors labelled. It is kept for testing. */
export async function survey(): Promise<Labelled[]> {
  const folder = publicData("chatbot-survey");
  if (!folder) return [];
  const labels = new Map((await rowsIn(join(folder, "themes.csv"))).map(([id, ...cells]) => [id, cells]));
  const responses = (await rowsIn(join(folder, "opinions.csv"))).map(([id, ...texts]) => ({
    texts,
    themes: SURVEY_THEMES.flatMap(({ name }, at) => (labels.get(id)?.[at] ? name : [])),
    places: new Map(
      SURVEY_THEMES.flatMap(({ name }, at) => placeOf(labels.get(id)?.[at] ?? "", texts).map((one) => [name, one])),
    ),
  }));
  const questions = ["Rules", "Trade-offs", "Strongest arguments", "Counter-argument"];
  const themes = SURVEY_THEMES.map(({ name, description }) => ({ name, description }));
  return [{ name: "chatbot-survey", family: "survey", questions, themes, responses }];
}
