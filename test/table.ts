import type { Entailment } from "../src/core/entailment.ts";
import type { Event, Part, Seat, StoredEvent } from "../src/core/events.ts";
import type { Form } from "../src/core/forms.ts";
import { Journal } from "../src/core/journal.ts";
import type { Model, ModelInfo, ReplySchema, WeighRequest, WriteRequest, Written } from "../src/core/model.ts";
import type { Participant } from "../src/core/participant.ts";
import type { Instruments, Procedure, Table } from "../src/core/procedure.ts";
import type { Said, Told } from "../src/core/reader.ts";
import type { RecordIndex } from "../src/core/record.ts";
import { type Entry, isSelected, type Receipt, type Store } from "../src/core/store.ts";
import { drive } from "../src/core/table.ts";
import type { Ask, View } from "../src/core/view.ts";
import type { Spelled } from "../src/core/words.ts";
import { type Random, seeded, shuffled } from "../src/maths/random.ts";
import { unit } from "../src/maths/vectors.ts";
import { Gate } from "../src/store/gate.ts";
import { bagOfWords } from "./endpoint.ts";

export interface MemoryStore extends Store {
  /** All that was admitted. `memoryStore(entries.slice(0, n))` is the record of a run killed after n events. */
  readonly entries: readonly Entry[];
}

export function memoryStore(past: readonly Entry[] = []): MemoryStore {
  const gate = new Gate();
  const entries: Entry[] = [];
  const admit = (entry: Entry): Receipt =>
    gate.admit(entry.heading) ?? { position: entries.push(entry) - 1, hash: String(entries.length - 1) };
  past.forEach(admit);
  return {
    entries,
    append: async (batch) => batch.map(admit),
    async *read(only = {}) {
      for (const [position, { heading, content }] of entries.entries()) {
        const event = { ...heading, position, time: "", hash: String(position) } as StoredEvent;
        if (isSelected(event, only)) yield { ...event, content: JSON.parse(content) };
      }
    },
    close: async () => {},
  };
}

export function entryOf({ content, ...heading }: Event): Entry {
  const { position: _position, time: _time, hash: _hash, ...rest } = heading as Partial<StoredEvent>;
  return { heading: rest as Entry["heading"], content: JSON.stringify(content) };
}

export interface FakeModel extends Model {
  /** Every request so far. Those to `weigh` have `questions`. */
  readonly requests: (WriteRequest | WeighRequest)[];
}

export interface FakeModelOptions {
  info?: Partial<ModelInfo>;
  /** The reply, or a thrown `ModelError`. By default, JSON that fits the schema or a line of prose, set by the seed. */
  write?(request: WriteRequest): string | Partial<Written> | Promise<string | Partial<Written>>;
  /** Each label's probability for one question. Given this, the model can `weigh`, as a local one does. */
  weigh?(question: string, request: WeighRequest): number[];
}

function replyFitting(schema: ReplySchema, random: Random): unknown {
  switch (schema.type) {
    case "string":
      return shuffled(schema.enum ?? [`Point ${Math.floor(random() * 1e6)}.`.slice(0, schema.maxLength)], random)[0];
    case "integer":
      return 0;
    case "array":
      return Array.from({ length: schema.minItems ?? 1 }, () => replyFitting(schema.items, random));
    case "object": {
      // Fields of one enum take its values in turn, so that a ranking uses each place once.
      const start = Math.floor(random() * 1e3);
      return Object.fromEntries(
        Object.entries(schema.properties).map(([name, field], index) => [
          name,
          field.type === "string" && field.enum
            ? field.enum[(start + index) % field.enum.length]
            : replyFitting(field, random),
        ]),
      );
    }
  }
}

function anyReply({ schema, seed, opening = "Point" }: WriteRequest): string {
  return schema ? JSON.stringify(replyFitting(schema, seeded(seed))) : `${opening} ${seed}.`;
}

export function promptOf({ messages }: WriteRequest | WeighRequest): string {
  return messages.map(({ content }) => content).join("\n");
}

/** A token is four characters. */
export function fakeModel({ info, write = anyReply, weigh }: FakeModelOptions = {}): FakeModel {
  const requests: FakeModel["requests"] = [];
  const countTokens = (text: string): number => Math.ceil(text.length / 4);
  const model: FakeModel = {
    requests,
    info: { spec: "fake:model", recipient: null, contextTokens: 32_000, price: null, small: false, ...info },
    countTokens,
    async write(request) {
      requests.push(request);
      const reply = await write(request);
      const { text = "", ...rest } = typeof reply === "string" ? { text: reply } : reply;
      const usage = { input: countTokens(promptOf(request)), output: countTokens(text) };
      return { text, version: "fake-1", usage, ...rest };
    },
    close: async () => {},
  };
  if (weigh) {
    model.weigh = async (request) => {
      requests.push(request);
      const usage = { input: countTokens(promptOf(request) + request.questions.join("")), output: 0 };
      return { chances: request.questions.map((question) => weigh(question, request)), version: "fake-1", usage };
    };
  }
  return model;
}

/** Embeds by counts of words. Without `compare` there is no entailment model. */
export function fakeInstruments(compare?: (premise: string, hypothesis: string) => Entailment): Instruments {
  return {
    embed: async (texts) => texts.map((text) => unit(Float32Array.from(bagOfWords(text)))),
    compare: async (pairs) => (compare ? pairs.map(([premise, hypothesis]) => compare(premise, hypothesis)) : null),
  };
}

/** A seeded answer that fits the form. */
export function anyAnswer(form: Spelled<Form>, random: Random): unknown {
  const ids = "options" in form ? form.options.map(({ id }) => id) : [];
  switch (form.kind) {
    case "text":
      return `Point ${Math.floor(random() * 1e6)}.`.slice(0, form.maxLength);
    case "choice":
      return shuffled(ids, random).slice(0, Math.min(Math.max(form.least, 1), form.most));
    case "rating":
      return Object.fromEntries(ids.map((id) => [id, Math.floor(random() * form.scale.length)]));
    case "ranking":
      return shuffled(ids, random);
    case "allocation":
      return { [shuffled(ids, random)[0] as string]: Math.min(1, form.budget) };
    case "fields":
      return Object.fromEntries(Object.entries(form.fields).map(([name, field]) => [name, anyAnswer(field, random)]));
    case "list":
      return Array.from({ length: Math.min(Math.max(form.least, 1), form.most) }, () => anyAnswer(form.item, random));
  }
}

/** Text, or any parts. */
type Telling = string | readonly Part[];

/** By default a scripted member named by its id. With an `opinion` or `ratings` it is a respondent. */
interface SeatSetup extends Partial<Seat> {
  id: string;
  opinion?: Telling;
  /** On the record, and heard by nobody. */
  ratings?: readonly Part[];
  private?: Telling;
}

export interface Setup {
  question?: string;
  seed?: number;
  seats?: readonly (string | SeatSetup)[];
  background?: Telling;
  /** Told to everyone, or to the seats named. */
  facts?: readonly (string | { text: string; to: readonly string[] })[];
  /**
   * Answers for every seat; `view.seat` says which. A function that returns `undefined` leaves the ask to
   * `anyAnswer`. Pass `modelAgent` to answer with `model`.
   */
  answer?: Participant | Participant["answer"];
  model?: Model;
  instruments?: Instruments;
  /** If it already holds a record the run resumes, and the question, seed, seats and briefings here are not used. */
  store?: Store;
  signal?: AbortSignal;
  onEvent?(event: Event): void;
  /** Makes it a room, in which people's answers come through the store. See `test/floor.ts`. */
  live?(journal: Journal): void;
}

/** One ask as one seat got it. */
export interface Put {
  seat: string;
  ask: Ask;
  briefing: Told[];
  heard: (Told | Said)[];
}

export interface Sat<Outcome> {
  outcome: Outcome;
  record: RecordIndex;
  /** What was put to seats in this sitting, in the order of putting. `heard` is worked out when first read. */
  puts: Put[];
}

function openRecord(journal: Journal, setup: Setup): void {
  const { question = "What should we do?", seed = 1, seats = ["ann", "bob", "cy"], background, facts = [] } = setup;
  const tell = (topic: string, what: Telling, audience: Event["audience"], place: { key?: string; seat?: string }) => {
    const parts: Part[] = typeof what === "string" ? [{ kind: "text", text: what }] : [...what];
    journal.write({ type: "told", step: "", key: topic, ...place, audience }, { topic, parts });
  };
  journal.write({ type: "opened", step: "", key: "record", audience: "all" }, { question, seed, setup: null });
  if (background) tell("background", background, "all", {});
  for (const given of seats) {
    const {
      opinion,
      ratings,
      private: secret,
      ...details
    }: SeatSetup = typeof given === "string" ? { id: given } : given;
    const seat = details.id;
    journal.write(
      { type: "joined", step: "", key: "seat", seat, audience: "all" },
      { name: seat, role: "member", kind: opinion || ratings ? "respondent" : "script", ...details },
    );
    if (opinion) {
      const parts = typeof opinion === "string" ? [{ kind: "text", title: question, text: opinion } as const] : opinion;
      tell("opinion", parts, [seat], { seat });
    }
    if (ratings) tell("ratings", ratings, [], { seat });
    if (secret) tell("private", secret, [seat], { seat });
  }
  facts.forEach((fact, index) => {
    const { text, to } = typeof fact === "string" ? { text: fact, to: "all" as const } : fact;
    tell("fact", text, to, { key: `fact-${index + 1}` });
  });
}

/**
 * Opens a record and drives a procedure on it, as a step with the procedure's name. A plain function is run as the
 * step `main`.
 */
export async function sit<Outcome, Settings = unknown>(
  procedure: Procedure<Settings, Outcome> | ((table: Table) => Promise<Outcome>),
  setup: Setup & { settings?: Partial<Settings> } = {},
): Promise<Sat<Outcome>> {
  const { answer, model = fakeModel(), instruments = fakeInstruments(), store = memoryStore() } = setup;
  const journal = await Journal.open(store, setup.onEvent);
  if (journal.record.events.length === 0) openRecord(journal, setup);

  setup.live?.(journal);

  const puts: Put[] = [];
  const putOf = (ask: Ask, view: View): Put => {
    let heard: Put["heard"] | undefined;
    return {
      seat: view.seat.id,
      ask,
      briefing: view.briefing,
      get heard() {
        heard ??= view.heard();
        return heard;
      },
    };
  };
  const participantFor = (seat: Seat): Participant => ({
    source: typeof answer === "object" ? answer.source : seat.kind === "respondent" ? "script" : seat.kind,
    async answer(ask, view, tools) {
      puts.push(putOf(ask, view));
      if (typeof answer === "object") return answer.answer(ask, view, tools);
      const value = await answer?.(ask, view, tools);
      return value === undefined ? anyAnswer(ask.form, tools.random) : value;
    },
  });
  const outcome = await drive(
    journal,
    { participantFor, modelFor: async () => model, instruments, isLive: setup.live !== undefined },
    (top) =>
      typeof procedure === "function"
        ? top.step("main", procedure)
        : top.run(procedure.name, procedure, setup.settings),
    setup.signal,
  );
  return { outcome, record: journal.record, puts };
}
