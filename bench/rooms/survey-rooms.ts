import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { readOpinions } from "../../src/formats/opinions.ts";
import { readConversation } from "../../src/formats/votes/read.ts";
import { range } from "../../src/maths/lists.ts";
import { sentencesOf } from "../../src/opinion/sentences.ts";
import { AGREEABLE } from "../../test/endpoint.ts";
import { ballotBy } from "../../test/ground.ts";
import { publicData } from "../../test/public-data.ts";
import { type Folkmoot, type LiveRoom, startFolkmoot } from "../../test/server.ts";

// Replays the survey of Fish and others (2023) through rooms, for the signal "people":
//   npx tsx bench/rooms/survey-rooms.ts FOLDER
// The opinions and ratings are real. This script does the agreeing, and the rooms' own model is a mock.

const QUESTION = "What rules should govern how chatbots personalise their answers?";
const [ROOM_SIZE, LONGEST_OPINION] = [5, 400];
const SETTINGS = {
  interview: false,
  confidences: false,
  smallGroups: false,
  items: 0,
  rounds: 1,
  drafts: 1,
  ballot: 8,
};

interface Respondent {
  opinion: string;
  /** From 0 to 4, by statement. */
  ratings: Map<string, number>;
}

async function readSurvey(): Promise<Respondent[]> {
  const { conversation } = await readConversation(publicData("chatbot-survey", "ratings.csv"));
  const { opinions } = await readOpinions(publicData("chatbot-survey", "opinions.csv"));
  const { people, statements, votes } = conversation;
  const strengths = [...(votes.strengths ?? [])];
  const [low, high] = [Math.min(...strengths), Math.max(...strengths)];
  const ratingAt = (at: number): number => Math.round((4 * ((strengths[at] as number) - low)) / (high - low));
  return people.map((id, person) => {
    const text = opinions.find((one) => one.id === id)?.answers[0]?.text ?? "";
    const ends = sentencesOf(text).map((one) => one.from + one.text.length);
    return {
      opinion: text.slice(0, ends.findLast((end) => end <= LONGEST_OPINION) ?? LONGEST_OPINION),
      ratings: new Map(statements.map(({ text }, at) => [text, ratingAt(person * statements.length + at)])),
    };
  });
}

/** The survey's statement that a draft is, however it was tidied. */
function statementFor(draft: string, { ratings }: Respondent): string | undefined {
  const bare = (text: string): string => text.toLowerCase().replace(/\W/g, "").slice(0, 90);
  return [...ratings.keys()].find((statement) => bare(statement) === bare(draft));
}

/** The facilitator strikes every draft that nobody really rated. */
async function review(room: LiveRoom, anyone: Respondent): Promise<void> {
  const task = await room.task("review");
  const drafts = task.show.flatMap((part) => (part.kind === "text" && part.title ? [part.text] : []));
  const verdicts = drafts.map((draft, at) => [`draft-${at + 1}`, statementFor(draft, anyone) ? "keep" : "strike"]);
  await room.answer(task, { ...Object.fromEntries(verdicts), add: "no" });
}

/** Each puts one of the survey's statements forward as a draft. In every other room, the last does not agree. */
async function hold(server: Folkmoot, group: readonly Respondent[], number: number): Promise<void> {
  const trainer = "A benchmark script";
  const room = await server.open(
    "common-ground",
    { ...SETTINGS, sentences: 2 },
    { trainer, asksName: false },
    QUESTION,
  );
  const seated = [];
  for (const [at, respondent] of group.entries()) {
    const person = await room.join();
    const agreesToTraining = number % 2 === 0 || at < group.length - 1;
    await person.call("PATCH /api/rooms/{room}/me", { body: { agreesToTraining } });
    seated.push({ person, respondent });
  }
  await room.begin();
  for (const [at, { person, respondent }] of seated.entries()) {
    const task = await person.task("opinions");
    const statements = [...respondent.ratings.keys()].sort();
    await person.answer(task, respondent.opinion, { kind: "opinion" });
    await person.answer(task, statements[(number + at) % statements.length], { kind: "draft" });
  }
  await room.close();
  await review(room, group[0] as Respondent);
  for (const { person, respondent } of seated) {
    const task = await person.task("ballot");
    const rate = (draft: string): number => respondent.ratings.get(statementFor(draft, respondent) ?? "") as number;
    await person.answer(task, ballotBy(task.form, rate));
  }
}

const [out] = process.argv.slice(2);
if (!out || existsSync(out)) throw new Error("Name a new folder for the server's data.");
if (publicData("chatbot-survey")) {
  const everyone = await readSurvey();
  const server = await startFolkmoot({ endpoint: AGREEABLE });
  try {
    for (const number of range(Math.floor(everyone.length / ROOM_SIZE)))
      await hold(server, everyone.slice(number * ROOM_SIZE, (number + 1) * ROOM_SIZE), number);
    await server.stop();
    cpSync(join(server.cwd, "folkmoot-data"), out, { recursive: true });
  } finally {
    await server.close();
  }
}
