import { isLapse } from "../../agents/mind/stages.ts";
import { asSent } from "../../agents/parts.ts";
import { checkAnswer, readAnswer } from "../../core/answers.ts";
import { InputError } from "../../core/errors.ts";
import { imagesIn } from "../../core/images.ts";
import type { Message } from "../../core/model.ts";
import type { Participant, Prompt, SeatModel, Tools } from "../../core/participant.ts";
import type { RecordIndex } from "../../core/record.ts";
import type { Ask, View } from "../../core/view.ts";

// An example is a call that the engine's own agent made from its seat's view, so it holds nothing that the seat could
// not see, and reads just as the tuned model will be asked.

/** One call to a model, with its reply. */
export interface Exchange {
  stage: string;
  messages: Message[];
  /** The words that the reply was made to begin with. */
  opening: string;
  /** The whole reply. */
  reply: string;
  /** Where the reply's first token chose among labels: those, and the place of the one that it chose. */
  pick?: { labels: string[]; at: number };
}

/** One answer to an ask, with the calls that led to it. */
export interface Attempt {
  value: unknown;
  /** The answer in words. */
  said: string;
  exchanges: Exchange[];
}

export interface Turn {
  agent: Participant;
  ask: Ask;
  view: View;
  tools: Tools;
}

/** Answers for a seat that is learning. */
export type Coach = (turn: Turn) => Promise<unknown>;

function messagesOf(prompt: Prompt, question = ""): Message[] {
  if (imagesIn(prompt).length > 0) {
    throw new InputError("A seat is shown an image, which this signal cannot learn from.", {
      fix: 'Show it as text, or use the signal "observations".',
    });
  }
  return prompt.map(({ role, parts }, at) => ({
    role,
    content: asSent(parts) + (at === prompt.length - 1 ? question : ""),
  }));
}

/** Weighing makes an example only where it settled on one label, as a tutor's or an explorer's does. */
function overheard(model: SeatModel, exchanges: Exchange[]): SeatModel {
  const { weigh } = model;
  return {
    ...model,
    async write(stage, prompt, request) {
      const messages = messagesOf(prompt);
      const written = await model.write(stage, prompt, request);
      exchanges.push({ stage, messages, opening: request.schema ? "" : (request.opening ?? ""), reply: written.text });
      return written;
    },
    weigh:
      weigh &&
      (async (stage, prompt, request) => {
        const { questions, labels, opening = "" } = request;
        const weighed = await weigh(stage, prompt, request);
        for (const [index, question] of questions.entries()) {
          const at = weighed.chances[index]?.indexOf(1) ?? -1;
          const [messages, reply] = [messagesOf(prompt, asSent(question)), `${opening.trimEnd()} ${labels[at]}`.trim()];
          if (at >= 0) exchanges.push({ stage, messages, opening, reply, pick: { labels, at } });
        }
        return weighed;
      }),
  };
}

/** Has the agent answer, with its model changed by `steer`. */
export async function attempt(
  { agent, ask, view, tools }: Turn,
  steer: (model: SeatModel) => SeatModel = (model) => model,
): Promise<Attempt> {
  const exchanges: Exchange[] = [];
  const model = async (): Promise<SeatModel> => overheard(steer(await tools.model()), exchanges);
  const value = await agent.answer(ask, view, { ...tools, model });
  const reading = readAnswer(ask.form, checkAnswer(ask.form, value));
  const [only] = reading;
  return { value, said: reading.length === 1 && typeof only === "object" ? only.quoted : asSent(reading), exchanges };
}

/** Nothing if the model gave no usable reply. What stops the run is passed on. */
export const orNothing = (made: Promise<Attempt>): Promise<Attempt | undefined> =>
  made.catch((error: unknown) => {
    if (isLapse(error)) return undefined;
    throw error;
  });

/** For an attempt that does not count, and that the seat must not remember. */
export const aside = (turn: Turn): Turn => ({ ...turn, tools: { ...turn.tools, note() {} } });

const STAGE = "coaching";

/** Puts what a coach wants of an answer on the record, privately. */
export async function keep({ tools }: Turn, value: object): Promise<void> {
  await tools.derive(STAGE, () => value);
}

/** All that was kept, in the order of the asks, and within one ask of the seats. */
export function keptIn<Value>(record: RecordIndex): (Value & { seat: string; ask: string })[] {
  const places = new Map(record.all("asked").map(({ step, key }, at) => [`${step}/${key}`, at]));
  const seats = [...record.seats.keys()];
  const all = record.all("derived").flatMap(({ step, key, seat = "", content }) => {
    if (!key.includes(`#${STAGE}#`) || !content || !("value" in content)) return [];
    return [{ ...(content.value as Value), seat, ask: `${step}/${key.split("#", 1)[0]}` }];
  });
  return all.sort(
    (a, b) => (places.get(a.ask) ?? 0) - (places.get(b.ask) ?? 0) || seats.indexOf(a.seat) - seats.indexOf(b.seat),
  );
}
