import type { ZodType } from "zod";
import type { Random } from "../maths/random.ts";
import type { Entailer } from "./entailment.ts";
import type { Audience, Manner, Part, ProcedureName, Purpose, Seat, Source } from "./events.ts";
import type { Form, ValueOf } from "./forms.ts";
import type { Collected, EntryKind } from "./kinds.ts";
import type { ModelInfo } from "./model.ts";
import type { Quote, Spelled, Words } from "./words.ts";

export interface Answer<Value> {
  seat: Seat;
  value: Value;
  source: Source;
  /** Stands for the value in later asks and in outcomes. */
  quote: Quote;
}

export interface Failure {
  seat: Seat;
  reason: string;
}

export interface AskOptions extends Manner {
  /** Who else hears the answers, once the ask has closed. Nobody, by default. */
  heardBy?: "all" | readonly Seat[];
  /** Shown with the form. */
  show?: readonly Part[];
  /** The key of an earlier ask in this step, with the same form. Each seat is shown what its proxy answered there. */
  estimate?: string;
  /** Withholds the answers from the facilitator, and from copies of the record. */
  secret?: boolean;
  /** A researcher's question. Nobody hears the answer, and its own seat forgets it, so it changes nothing later. */
  probe?: boolean;
  /** An agent samples a `move`, with its whole mind. One that is illegal is asked for again, with the reason. */
  purpose?: Purpose;
  /** What is shown, as JSON for scripts and tools. Put nobody's words in it. */
  data?: unknown;
}

export interface TellOptions extends Pick<AskOptions, "data"> {
  /** A topic such as `rules`. It stays in its hearers' briefing until this step ends, or tells that topic again. */
  standing?: string;
}

export interface CollectOptions extends Manner, Pick<AskOptions, "show"> {
  /** Those asked. By default, every member who is present, however late they join. */
  among?: readonly Seat[];
}

export interface StepOptions {
  /** The step's members, if not those of the table around it. */
  members?: readonly Seat[];
  /** Once finished it never runs again, even if its outcome quotes someone who is then erased. */
  binding?: boolean;
}

/** What `derive` may use. */
export interface Instruments {
  /** One unit vector for each text. */
  embed(texts: readonly string[]): Promise<Float32Array[]>;
  /** Whether each premise bears out or contradicts its hypothesis; null if no model for that can be had. */
  compare(pairs: Parameters<Entailer["compare"]>[0]): Promise<Awaited<ReturnType<Entailer["compare"]>> | null>;
  /**
   * For each member, by id, the chance that they would agree with each text rather than disagree, going by the votes
   * that were brought to the table. Null for one who brought none. A participant may ask only about its own person.
   */
  forecast(members: readonly string[], texts: readonly string[]): Promise<(number[] | null)[]>;
}

/** All that a procedure may touch. Await each call before the next, or start several steps together. */
export interface Table {
  readonly question: string;
  /** Fixed when the step starts. */
  readonly members: readonly Seat[];
  /** The outcomes of procedures that were finished and awaited before this step, oldest first. */
  readonly earlier: readonly { procedure: string; outcome: unknown }[];

  /** The seat with a role such as `mediator` or `observer`. */
  chair(role: string): Seat;
  /** For a role that may be empty, as the facilitator's is outside a room. */
  chairIfAny(role: string): Seat | undefined;
  /** Seats a model agent, with an id made from the step's path and the key. It does not become a member. */
  seat(key: string, seat: Omit<Seat, "id" | "kind">): Seat;
  /**
   * What a respondent brought to the table, such as their `opinion`, `ratings` or `votes`, and a quotation of those
   * parts. With no seat, what came with them all, such as the `conversation` that they voted in.
   */
  brought(seat: Seat | null, topic: string): { parts: readonly Part[]; quote: Quote } | undefined;

  /** Null if the seat failed to answer. */
  ask<F extends Form>(key: string, seat: Seat, form: F, options?: AskOptions): Promise<Answer<ValueOf<F>> | null>;
  /** Asks all at once. No seat hears another's answer before giving its own. */
  askAll<F extends Form>(
    key: string,
    seats: readonly Seat[],
    form: F,
    options?: AskOptions,
  ): Promise<{ answers: Answer<ValueOf<F>>[]; failed: Failure[] }>;
  /**
   * One open ask, in which seats post entries of several kinds and respond to each other's. In a room it is `held`
   * unless you say otherwise. Elsewhere it closes when nothing more is owed.
   */
  collect<const Kinds extends Record<string, EntryKind>>(
    key: string,
    kinds: Kinds,
    options?: CollectOptions,
  ): Promise<Collected<Kinds>>;
  tell(key: string, what: Words | readonly Part[], to?: "all" | readonly Seat[], options?: TellOptions): void;

  /** Once finished, a step returns its recorded outcome and never runs again. */
  step<T>(key: string, work: (table: Table) => Promise<T>, options?: StepOptions): Promise<T>;
  /** Runs another procedure as a step. */
  run<Settings, Outcome>(
    key: string,
    procedure: Procedure<Settings, Outcome>,
    settings?: Partial<Settings>,
    options?: StepOptions,
  ): Promise<Outcome>;
  /** Records the result of anything costly or machine-dependent. */
  derive<T>(key: string, work: (instruments: Instruments) => T | Promise<T>): Promise<T>;
  /** Records which answers the moderator has removed by now, and gives a test of whether some words come from one. */
  removals(key: string): Promise<(words: Words) => boolean>;
  random(key: string): Random;
  /** The value with its quotations spelled out. Record the quotations, not what this returns. */
  spell<T>(value: T): Spelled<T>;
  /** Whether a setting's text is someone's words, from an earlier outcome. It may be erased, so make no id of it. */
  isLent(text: string): boolean;
  /** Makes a lent text the group's own. From now on it is recorded as it is, where no erasure reaches it. */
  keep(text: string): void;
}

/** Who is at the table, for planning. */
export interface Company {
  question: string;
  /** Members who can be asked. */
  present: number;
  /** Those of them for whom a model answers. */
  agents: number;
  respondents: number;
  /** The sentences in all the respondents' opinions. */
  sentences: number;
  /** The questions that those opinions answer. One, unless it says. */
  questions?: number;
  /** The mean length of a respondent's opinion. */
  opinionTokens: number;
  /** The length of what every seat may read. */
  backgroundTokens: number;
  /** The respondents who brought ratings, and the sentences that they rated. */
  ratings: { people: number; sentences: number };
  /** The respondents who brought votes, the statements that were voted on, and those of them that have a text. */
  votes: { people: number; statements: number; worded: number };
  /** The procedures that come before this one. */
  earlier: readonly string[];
}

/** What the asks or derivations with one key take at most. A number at the end of their keys is ignored. */
export type Work = { key: string /** For the progress line. */; doing: string } & (
  | {
      answers: number;
      /** Tokens for each answer. */
      reads: number;
      writes: number;
      /** The form's fields, which a local model answers one by one. */
      fields?: number;
      /** The most options in one of its fields, or 0 if it asks for words alone. Many, unless it says. */
      options?: number;
      purpose?: Purpose;
      /** The role of those who answer, where no other seat's model need be opened for it. */
      role?: string;
      /** For answers by proxies: how many new sentences each judges, which is what a small model's proxy costs. */
      judges?: number;
      /** For turns in a joint decision, whose cost depends on each agent's scaffold. */
      joint?: { rounds: number; tools: readonly string[]; infers: boolean; hears: boolean; people: number };
    }
  | { derivations: number; embeds: number; compares: number }
);

export interface Misfit {
  cause: string;
  setting?: string;
  /** The place within the setting. */
  path?: readonly PropertyKey[];
  /** What the setting could be instead. */
  choices?: readonly string[];
}

export interface Procedure<Settings = unknown, Outcome = unknown> extends ProcedureName {
  settings: ZodType<Settings>;
  run(table: Table, settings: Settings): Promise<Outcome>;
  /** What rules these settings out for these members, found before anything is asked. */
  misfits?(
    settings: Settings,
    members: readonly Seat[],
    company: Omit<Company, "earlier">,
    record?: Pick<Table, "brought" | "spell">,
  ): Misfit[];
  /** A misfit that takes work to find. It is looked for once, before the run, where `misfits` found none. */
  tryOut?(settings: Settings, members: readonly Seat[]): Promise<Misfit | undefined>;
  /** For `--dry-run` and the time left. */
  plan?(settings: Settings, company: Company): Work[];
  /** Settings that suit the run's model, where the user set none. Savings may change them. */
  suited?(model: ModelInfo): Partial<Settings>;
  /** Ever cheaper settings, for a run that must fit a cap. What the user set is never changed. */
  savings?: readonly Partial<Settings>[];
}

/** Raise `version` whenever a change would make the procedure ask something else. */
export function defineProcedure<Settings, Outcome>(
  procedure: Procedure<Settings, Outcome>,
): Procedure<Settings, Outcome> {
  return procedure;
}

export function audienceOf(seats: "all" | readonly Seat[]): Audience {
  return seats === "all" ? "all" : seats.map(({ id }) => id);
}
