import { mean, sum } from "../../src/maths/statistics.ts";
import { answerFrom } from "../../src/rehearsal/ask/answer.ts";
import { verdictOn } from "../../src/rehearsal/ask/checking.ts";
import type { Readers } from "../../src/rehearsal/ask/extract.ts";
import { eyesOn } from "../../src/rehearsal/ask/eyes.ts";
import { type Line, linesSeenBy } from "../../src/rehearsal/ask/lines.ts";
import { readersOf } from "../../src/rehearsal/ask/means.ts";
import type { Citation } from "../../src/rehearsal/ask/shape.ts";
import { chooseInstruments, Workbench } from "../../src/run/instruments.ts";
import { atLeast, atMost, type Figure } from "../figure.ts";
import { type Case, recordFor } from "./case.ts";
import { DEPOT } from "./depot.ts";
import { CLAIMS, HELD_OUT } from "./held-out.ts";
import { SCHOOL } from "./school.ts";

const HOST = { env: process.env, say() {}, progress() {} };

const linesIn = async (one: Case): Promise<Line[]> => linesSeenBy(eyesOn(await recordFor(one), {}));

function share(figure: typeof atLeast, name: string, marks: readonly boolean[], limit: number): Figure {
  const ones = marks.map(Number);
  return figure(name, mean(ones), limit, `${sum(ones)} of ${ones.length}`);
}

/** Looks for a quotation in the case's own text, and not in what the companion made of it. */
function standsIn({ documents, speeches }: Case, { quote, place, speaker }: Citation): boolean {
  const sources = speaker ? speeches[speaker.replace(" (simulated)", "")] : [documents[place.split(",")[0] as string]];
  return sources?.some((text) => text?.includes(quote)) ?? false;
}

async function answering(name: string, cases: readonly Case[], readers: Readers): Promise<Figure[]> {
  const [right = [], shown = [], wrong = [], refused = [], verbatim = []]: boolean[][] = [];
  for (const one of cases) {
    const lines = await linesIn(one);
    const ask = async (question: string): ReturnType<typeof answerFrom> => {
      const found = await answerFrom(lines, { question, subject: one.question, seed: 1 }, readers);
      verbatim.push(...found.citations.filter(({ voice }) => voice !== "record").map((cited) => standsIn(one, cited)));
      return found;
    };
    for (const [question, words] of one.answerable) {
      const { answered, citations, nearest } = await ask(question);
      const holds = ({ quote }: Citation): boolean => quote.replace(/\s+/g, " ").includes(words);
      const isRight = citations.some(holds);
      shown.push(isRight || nearest.some(holds));
      right.push(isRight);
      wrong.push(answered && !isRight);
    }
    for (const question of one.unanswerable) refused.push(!(await ask(question)).answered);
  }
  return [
    share(atLeast, `${name}: answers that cite the right passage`, right, 0.8),
    share(atLeast, `${name}: or show it among the nearest`, shown, 0.9),
    share(atMost, `${name}: answers that cite only wrong ones`, wrong, 0.1),
    share(atLeast, `${name}: unanswerable questions refused`, refused, 0.8),
    share(atLeast, `${name}: quotations that stand where they are cited`, verbatim, 1),
  ];
}

/** The check that a chat model's sentences must pass, given a true quotation with a sound sentence and an unsound one. */
async function checking(name: string, compare: Readers["compare"]): Promise<Figure[]> {
  const lines = (await Promise.all(HELD_OUT.map(linesIn))).flat();
  const speakers = HELD_OUT.flatMap(({ speeches }) => Object.keys(speeches));
  const [kept, cut]: [boolean[], boolean[]] = [[], []];
  for (const [source, sound, unsound] of CLAIMS) {
    const cited = lines.filter(({ reading }) => reading.includes(source));
    kept.push((await verdictOn(sound, cited, speakers, compare)) === "sound");
    cut.push((await verdictOn(unsound, cited, speakers, compare)) !== "sound");
  }
  return [
    share(atLeast, `${name}: sound sentences kept`, kept, 0.8),
    share(atLeast, `${name}: unsound sentences not shown`, cut, 0.9),
  ];
}

async function withReaders(measure: (readers: Readers) => Promise<Figure[]>): Promise<Figure[]> {
  const choice = chooseInstruments(undefined, true);
  const workbench = new Workbench(choice, HOST);
  const readers = readersOf(workbench, choice, HOST);
  return measure(readers).finally(() => Promise.all([workbench.close(), readers.close()]));
}

/** With the local encoders and no chat model, as `ask` runs by default. */
export const benchCompanion = (): Promise<Figure[]> =>
  withReaders(async (readers) => [
    ...(await answering("Held out", HELD_OUT, readers)),
    ...(await checking("With the entailment model", readers.compare)),
    ...(await checking("By wording alone", async () => null)),
  ]);

export const benchCompanionTuning = (): Promise<Figure[]> =>
  withReaders((readers) => answering("Tuning set", [DEPOT, SCHOOL], readers));
