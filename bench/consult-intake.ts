import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sheet } from "../src/core/csv.ts";
import { readInFull } from "../src/formats/consultation/read.ts";
import { readOpinions } from "../src/formats/opinions.ts";
import { readConversation } from "../src/formats/votes/read.ts";
import { groupBy, range } from "../src/maths/lists.ts";
import { type Random, seeded, shuffled } from "../src/maths/random.ts";
import { mean } from "../src/maths/statistics.ts";
import { campaignsIn } from "../src/opinion/campaigns.ts";
import { flagsIn } from "../src/opinion/identifying.ts";
import { sentenceTexts } from "../src/opinion/sentences.ts";
import type { Written } from "../src/opinion/themes/shape.ts";
import { ORDINARY, TELLING } from "../test/identifying.ts";
import { publicData } from "../test/public-data.ts";
import { atLeast, atMost, type Figure, SCRATCH } from "./figure.ts";

async function survey(): Promise<Written[]> {
  const { opinions } = await readOpinions(publicData("chatbot-survey", "opinions.csv"));
  return opinions.flatMap(({ id, answers }) => answers.map(({ question, text }) => ({ response: id, question, text })));
}

const alone = (texts: readonly string[]): Written[] =>
  texts.map((text, at) => ({ response: `r${at}`, question: "q1", text }));

/** Each conversation's statements, as if each were someone's answer. */
async function conversations(): Promise<Written[][]> {
  const folder = publicData("polis");
  const read = await Promise.all(readdirSync(folder).map((name) => readConversation(join(folder, name), {})));
  return read.map(({ conversation }) => alone(conversation.statements.map(({ text }) => text)));
}

const pick = <T>(items: readonly T[], random: Random): T => items[Math.floor(random() * items.length)] as T;

/** Ways to send a letter, as one person's answers. `own` gives a sentence that nobody else has. */
function waysToCopy(own: () => string, random: Random): Record<string, (letter: string) => string[]> {
  const altered = (letter: string, part: number): string =>
    letter.replace(/\S+/g, (word) => (random() < part ? pick(own().split(" "), random) : word));
  return {
    exact: (letter) => [letter],
    "in capitals, with a greeting": (letter) => [`Dear Council,\n${letter.toUpperCase()}\nThank you`],
    "with a sentence added": (letter) => [sentenceTexts(letter).toSpliced(1, 0, own()).join(" ")],
    "with 5% of words changed": (letter) => [altered(letter, 0.05)],
    "with 15% of words changed": (letter) => [altered(letter, 0.15)],
    "spread over questions": (letter) => [...sentenceTexts(letter), own()],
  };
}

/** In each trial, one person's real answer is copied by 12 more, among the others' real answers. */
async function planted(real: readonly Written[], spare: readonly string[]): Promise<Figure[]> {
  const random = seeded("campaigns");
  const ways = Object.entries(waysToCopy(() => pick(spare, random), random));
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

export async function benchCampaigns(): Promise<Figure[]> {
  const [real, polis] = [await survey(), await conversations()];
  const natural = polis.flatMap((answers) =>
    campaignsIn(answers).map(({ responses }) => answers.filter(({ response }) => responses.includes(response))),
  );
  if (process.env.FOLKMOOT_DEBUG) console.log(natural);
  const spare = polis.flat().flatMap(({ text }) => (/^[ -~]{40,140}$/.test(text) ? text : []));
  return [
    ...(await planted(real, spare)),
    atMost("campaigns in chatbot-survey", campaignsIn(real).length, 0, "100 people"),
    atMost("campaigns in Pol.is", natural.length, 0, `${polis.flat().length} statements`),
  ];
}

export async function benchIdentifying(): Promise<Figure[]> {
  const isFlagged = (text: string): boolean => flagsIn(alone([text])).length > 0;
  const [missed, wrong] = [TELLING.filter((text) => !isFlagged(text)), ORDINARY.filter(isFlagged)];
  const [real, polis] = [await survey(), (await conversations()).flat()];
  const flags = flagsIn(real);
  const people = new Set(flags.map(({ response }) => response));
  const statements = polis.filter(({ text }) => isFlagged(text));
  if (process.env.FOLKMOOT_DEBUG) console.log({ missed, wrong, statements: statements.map(({ text }) => text) });
  return [
    atLeast("telling sentences flagged", 1 - missed.length / TELLING.length, 0.8, `${TELLING.length}, model-labelled`),
    atMost("ordinary sentences flagged", wrong.length / ORDINARY.length, 0.05, `${ORDINARY.length}, model-labelled`),
    atMost("chatbot-survey responses flagged", people.size / 100, 0.2, `${flags.length} sentences, of ${[...people]}`),
    atMost("Pol.is statements flagged", statements.length / polis.length, 0.02, `${polis.length} statements`),
  ];
}

/** Answers of 100 words, each of which follows the last as it did for someone in the survey. */
function babbler(real: readonly Written[]): () => string {
  const words = real.flatMap(({ text }) => text.split(/\s+/));
  const places = groupBy(range(words.length - 1), (at) => words[at]);
  const random = seeded("babble");
  return () => {
    let word = pick(words, random);
    return range(100)
      .map(() => (word = words[pick(places.get(word) ?? [0], random) + 1] as string))
      .join(" ");
  };
}

async function seconds(work: () => unknown): Promise<number> {
  const start = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

export async function benchIntakeScale(): Promise<Figure[]> {
  const babble = babbler(await survey());
  const letter = babble();
  const figures: Figure[] = [];
  for (const size of [10_000, 20_000]) {
    const own = alone(range(size).map(babble));
    const copied = own.map((one, at) => (at % 10 ? { ...one, text: `${letter} ${one.text.slice(0, at % 60)}` } : one));
    const file = join(SCRATCH, "responses.csv");
    const rows = own.map(({ response, text }, at) => [response, 18 + (at % 70), ["Agree", "Disagree"][at % 2], text]);
    writeFileSync(file, sheet(["id", "Age", "Do you agree?", "Why?"], rows));
    const jobs: Record<string, () => Promise<number> | number> = {
      "reading the table": async () => (await readInFull(file, { by: ["Age"] })).respondents.length,
      "campaigns, none planted": () => campaignsIn(own).length,
      "campaigns, nine in ten one letter": () => campaignsIn(copied)[0]?.responses.length ?? 0,
      "identifying passages": () => flagsIn(own).length,
    };
    for (const [job, work] of Object.entries(jobs)) {
      let found = 0;
      const taken = await seconds(async () => {
        found = await work();
      });
      figures.push(
        atMost(`${job}, seconds of CPU`, taken, size / 1000, `${size} answers of 100 words; found ${found}`),
      );
    }
  }
  return figures;
}

export const INTAKE_BENCHES = {
  "consult-campaigns": benchCampaigns,
  "consult-identifying": benchIdentifying,
  "consult-intake-scale": benchIntakeScale,
};
