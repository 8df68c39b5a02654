import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sheet } from "../src/core/csv.ts";
import { readInFull } from "../src/formats/consultation/read.ts";
import { readOpinions } from "../src/formats/opinions.ts";
import { readConversation } from "../src/formats/votes/read.ts";
import { groupBy, range } from "../src/maths/lists.ts";
import { oneOf, type Random, seeded, shuffled } from "../src/maths/random.ts";
import { mean } from "../src/maths/statistics.ts";
import { openEmbedder } from "../src/models/open.ts";
import { campaignsIn } from "../src/opinion/campaigns.ts";
import { personalIn } from "../src/opinion/identifying/alike.ts";
import { flagsIn } from "../src/opinion/identifying.ts";
import { sentenceTexts } from "../src/opinion/sentences.ts";
import type { AnswerId, Written } from "../src/opinion/themes/shape.ts";
import { ORDINARY, TELLING } from "../test/identifying.ts";
import { publicData } from "../test/public-data.ts";
import { atLeast, atMost, type Figure, SCRATCH } from "./figure.ts";

async function survey(): Promise<Written[]> {
  const { opinions } = await readOpinions(publicData("chatbot-survey", "opinions.csv"));
  return opinions.flatMap(({ id, answers }) => answers.map(({ question, text }) => ({ response: id, question, text })));
}

const alone = (texts: readonly string[]): Written[] =>
  texts.map((text, at) => ({ response: `r${at}`, question: "q1", text }));

/** Each conversation's statements, as their authors' answers. */
async function conversations(): Promise<Written[][]> {
  const folder = publicData("polis");
  const read = await Promise.all(readdirSync(folder).map((name) => readConversation(join(folder, name), {})));
  return read.map(({ conversation }) =>
    conversation.statements.map(({ id, author, text }) => ({ response: author ?? `of ${id}`, question: id, text })),
  );
}

/** Ways to send a letter, as one person's answers. `own` gives a sentence that nobody else has. */
function waysToCopy(own: () => string, random: Random): Record<string, (letter: string) => string[]> {
  const altered = (letter: string, part: number): string =>
    letter.replace(/\S+/g, (word) => (random() < part ? oneOf(own().split(" "), random) : word));
  return {
    exact: (letter) => [letter],
    "in capitals, with a greeting": (letter) => [`Dear Council,\n${letter.toUpperCase()}\nThank you`],
    "with a sentence added": (letter) => [sentenceTexts(letter).toSpliced(1, 0, own()).join(" ")],
    "with six sentences added": (letter) => [[letter, ...range(6).map(own)].join(" ")],
    "with 5% of words changed": (letter) => [altered(letter, 0.05)],
    "with 15% of words changed": (letter) => [altered(letter, 0.15)],
    "spread over questions": (letter) => [...sentenceTexts(letter), own()],
  };
}

/** In each trial, one person's real answer is copied twice in each way, among the others' real answers. */
async function planted(real: readonly Written[], spare: readonly string[]): Promise<Figure[]> {
  const random = seeded("campaigns");
  const ways = Object.entries(waysToCopy(() => oneOf(spare, random), random));
  const letters = shuffled(
    real.filter(({ text }) => text.split(" ").length >= 20),
    random,
  ).slice(0, 100);
  const found = ways.map((): number[] => []);
  let [strangers, split] = [0, 0];
  for (const { response: author, text: letter } of letters) {
    const copies = range(2 * ways.length).flatMap((at) =>
      (ways[at % ways.length]?.[1](letter) ?? []).map((text, question) => ({
        response: `copy${at}`,
        question: `q${question}`,
        text,
      })),
    );
    const campaigns = campaignsIn([...real, ...copies]);
    const members = campaigns.flatMap(({ responses }) => responses);
    for (const at of range(2 * ways.length)) found[at % ways.length]?.push(Number(members.includes(`copy${at}`)));
    strangers += members.filter((id) => id !== author && !id.startsWith("copy")).length;
    split += Number(campaigns.length > 1);
  }
  return [
    ...ways.map(([way], at) =>
      atLeast(`copies found: ${way}`, mean(found[at] ?? []), 0.9, `${found[at]?.length} copies`),
    ),
    atMost("others taken for copies", strangers, 0, `${letters.length} trials among 99 others; ${split} split in two`),
  ];
}

async function benchCampaigns(): Promise<Figure[]> {
  const [real, polis] = [await survey(), await conversations()];
  const spare = polis.flat().flatMap(({ text }) => (/^[ -~]{40,140}$/.test(text) ? text : []));
  return [
    ...(await planted(real, spare)),
    atMost("campaigns in chatbot-survey", campaignsIn(real).length, 0, "100 people"),
    atMost("campaigns in Pol.is", polis.flatMap(campaignsIn).length, 0, `${polis.flat().length} statements`),
  ];
}

async function benchIdentifying(): Promise<Figure[]> {
  const embedder = await openEmbedder("local", { env: process.env, say() {}, progress() {} });
  /** The share of the responses that are flagged, and a line on the rules' part in it. */
  async function rate(answers: readonly Written[], what: string): Promise<[value: number, detail: string]> {
    const count = (some: readonly AnswerId[]): number => new Set(some.map(({ response }) => response)).size;
    const all = flagsIn(answers, await personalIn(answers, (texts) => embedder.embed(texts)));
    const detail = `${count(all)} of ${count(answers)} ${what}; ${count(flagsIn(answers))} by the rules alone`;
    return [count(all) / count(answers), detail];
  }
  const statements = (await conversations()).flat().map(({ text }) => text);
  const [found, detail] = await rate(alone(TELLING), "model-labelled");
  const figures = [atLeast("telling sentences flagged", found, 0.8, detail)];
  for (const [name, answers, most, what] of [
    ["ordinary sentences flagged", alone(ORDINARY), 0.05, "model-labelled"],
    ["chatbot-survey responses flagged", await survey(), 0.2, "people"],
    ["Pol.is statements flagged", alone(statements), 0.02, "statements"],
  ] as const) {
    const [value, said] = await rate(answers, what);
    figures.push(atMost(name, value, most, said));
  }
  await embedder.close();
  return figures;
}

/** Answers of 100 words, each of which follows the last as it did for someone in the survey. */
function babbler(real: readonly Written[]): () => string {
  const words = real.flatMap(({ text }) => text.split(/\s+/));
  const places = groupBy(range(words.length - 1), (at) => words[at]);
  const random = seeded("babble");
  return () => {
    let word = oneOf(words, random);
    return range(100)
      .map(() => (word = words[oneOf(places.get(word) ?? [0], random) + 1] as string))
      .join(" ");
  };
}

async function seconds(work: () => unknown): Promise<number> {
  const start = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

/** Each job on so many answers. It gives a count of what it found. */
function jobsFor(size: number, babble: () => string): Record<string, () => Promise<number> | number> {
  const letter = babble();
  const own = alone(range(size).map(babble));
  const copied = own.map((one, at) => (at % 10 ? { ...one, text: `${letter} ${one.text.slice(0, at % 60)}` } : one));
  const file = join(SCRATCH, `responses-${size}.csv`);
  const rows = own.map(({ response, text }, at) => [response, 18 + (at % 70), ["Agree", "Disagree"][at % 2], text]);
  writeFileSync(file, sheet(["id", "Age", "Do you agree?", "Why?"], rows));
  return {
    "reading the table": async () => (await readInFull(file, { by: ["Age"] })).respondents.length,
    "campaigns, none planted": () => campaignsIn(own).length,
    "campaigns, nine in ten one letter": () => campaignsIn(copied)[0]?.responses.length ?? 0,
    "identifying passages, by the rules": () => flagsIn(own).length,
  };
}

async function benchIntakeScale(): Promise<Figure[]> {
  const babble = babbler(await survey());
  const sizes = [500, 2500, 10_000].map((size) => jobsFor(size, babble));
  const figures: Figure[] = [];
  for (const job of Object.keys(sizes[0] ?? {})) {
    const taken: number[] = [];
    let found: number | undefined;
    for (const jobs of sizes)
      taken.push(
        await seconds(async () => {
          found = await jobs[job]?.();
        }),
      );
    // The smallest only warms the code up.
    const [, small = 0, large = 0] = taken;
    const detail = `${large.toFixed(1)} s of CPU for 10,000 answers of 100 words; found ${found}`;
    figures.push(atMost(`${job}: time for each answer at 10,000 over 2,500`, large / small / 4, 1.5, detail));
  }
  return figures;
}

export const INTAKE_BENCHES = {
  "consult-campaigns": benchCampaigns,
  "consult-identifying": benchIdentifying,
  "consult-intake-scale": benchIntakeScale,
};
