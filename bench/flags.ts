import { readConversation } from "../src/formats/votes/read.ts";
import { mean } from "../src/maths/statistics.ts";
import { COMPANY, doubtAbout, type Embedded, isOffTopic } from "../src/opinion/claims.ts";
import { chooseInstruments, Workbench } from "../src/run/instruments.ts";
import { CLAIMS, REPORT } from "../test/claims.ts";
import { publicData } from "../test/public-data.ts";
import { atLeast, atMost, type Figure } from "./figure.ts";

const CONVERSATIONS = ["15-per-hour-seattle", "bowling-green", "brexit-consensus", "london-youth-policing", "nz-taxes"];

/** Each conversation's own statements should pass, and those of the others should be flagged as off-topic. */
export async function benchFlags(): Promise<Figure[]> {
  const workbench = new Workbench(chooseInstruments(undefined, true), { env: process.env, say() {}, progress() {} });
  const { embed, compare } = workbench.instruments(() => {});
  const read = async (texts: string[]): Promise<Embedded[]> =>
    (await embed(texts)).map((vector, at) => ({ vector, text: texts[at] as string }));
  const rooms: { topic: Embedded[]; posts: Embedded[] }[] = [];
  for (const folder of CONVERSATIONS.map((name) => publicData("polis", name)).filter(Boolean)) {
    const { topic, statements } = (await readConversation(folder, {})).conversation;
    const kept = statements.filter(({ moderated, isMeta }) => moderated !== -1 && !isMeta).slice(0, 60);
    rooms.push({ topic: await read([topic]), posts: await read(kept.map(({ text }) => text)) });
  }
  const own = rooms.flatMap(({ topic, posts }) =>
    posts.slice(COMPANY).map((post, at) => Number(isOffTopic(post, topic, posts.slice(0, at + COMPANY)))),
  );
  const foreign = rooms.flatMap((room) =>
    rooms
      .flatMap((other) => (other === room ? [] : other.posts))
      .map((post) => Number(isOffTopic(post, room.topic, room.posts.slice(0, 20)))),
  );
  const passages = await read(REPORT);
  const [sound, doubtful]: [number[], number[]] = [[], []];
  for (const [text, label] of CLAIMS) {
    const doubt = await doubtAbout((await read([text]))[0] as Embedded, passages, compare);
    if (process.env.FOLKMOOT_DEBUG && (doubt?.flag ?? null) !== label) console.log(text, label, doubt);
    (label ? doubtful : sound).push(Number(doubt !== null));
  }
  await workbench.close();
  return [
    atMost("own statements flagged as off-topic", mean(own), 0.05, `${own.length} statements`),
    atLeast("other conversations' statements flagged", mean(foreign), 0.4, `${foreign.length} tries`),
    atMost("sound posts doubted", mean(sound), 0.15, `${sound.length} invented posts`),
    atLeast("false or unsupported claims doubted", mean(doubtful), 0.75, `${doubtful.length} invented posts`),
  ];
}
