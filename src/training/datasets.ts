import { InputError } from "../core/errors.ts";
import type { Message } from "../core/model.ts";
import type { DataSet, Labeller } from "../report/training/shape.ts";
import type { Exchange } from "./coaching/attempts.ts";
import type { Course } from "./course.ts";
import type { Job, Shop } from "./shop.ts";
import { distinctTokens, type Tokenise, withTokeniser } from "./tokens.ts";

// The two kinds of data set that tune a chat model: how each is exported, and how it is learnt.

/** Where an example comes from, such as its episode, seat and ask. It stays out of the files that services read. */
export type Origin = Record<string, unknown>;

/** The calls of one answer. */
export interface Demonstration {
  origin: Origin;
  exchanges: Exchange[];
}

/** Two replies to one prompt. */
export interface Preference {
  origin: Origin;
  chosen: Exchange;
  rejected: Exchange;
}

const LABELS: Record<Labeller, string> = {
  solver: "solver-labelled",
  engine: "engine-rewarded",
  model: "model-labelled",
  people: "given by people who agreed to it",
};

const replyOf = ({ reply }: Exchange): Message[] => [{ role: "assistant", content: reply }];

export const chatOf = (exchange: Exchange): { messages: Message[] } => ({
  messages: [...exchange.messages, ...replyOf(exchange)],
});

export function refuseEmpty(examples: readonly unknown[], why: string): void {
  if (examples.length === 0) throw new InputError(`The data set is empty. ${why}`);
}

/** Line for line beside the exported files. */
export const exportOrigins = (shop: Shop, origins: readonly Origin[], by: Labeller): Promise<string> =>
  shop.export(
    "origins.jsonl",
    origins.map((origin) => ({ label: LABELS[by], ...origin })),
  );

async function exportDemonstrations(shop: Shop, all: readonly Demonstration[], by: Labeller): Promise<DataSet> {
  const lines = all.flatMap(({ origin, exchanges }) => exchanges.map((exchange) => ({ origin, exchange })));
  const files = [
    await shop.export(
      "chat.jsonl",
      lines.map(({ exchange }) => chatOf(exchange)),
    ),
    await exportOrigins(
      shop,
      lines.map(({ origin, exchange }) => ({ ...origin, stage: exchange.stage })),
      by,
    ),
  ];
  return { examples: lines.length, labelledBy: by, files };
}

async function exportPreferences(shop: Shop, all: readonly Preference[], by: Labeller): Promise<DataSet> {
  const files = [
    await shop.export(
      "preferences.jsonl",
      all.map(({ chosen, rejected }) => ({
        prompt: chosen.messages,
        chosen: replyOf(chosen),
        rejected: replyOf(rejected),
      })),
    ),
    await shop.export(
      "preferences-openai.jsonl",
      all.map(({ chosen, rejected }) => ({
        input: { messages: chosen.messages },
        preferred_output: replyOf(chosen),
        non_preferred_output: replyOf(rejected),
      })),
    ),
    await exportOrigins(
      shop,
      all.map(({ origin }) => origin),
      by,
    ),
  ];
  return { examples: all.length, labelledBy: by, files };
}

const longest = (sizes: readonly number[]): number => sizes.reduce((a, b) => Math.max(a, b), 1);

export const SUPERVISED = "Supervised tuning of low-rank adapters, with TRL and PEFT";
export const BY_PREFERENCE = "Direct preference optimisation (DPO) of low-rank adapters, with TRL and PEFT";

function demonstrationsJob(all: readonly Demonstration[], tokenise: Tokenise): Job {
  const rows = all.map(({ exchanges }) => ({ calls: exchanges.map(tokenise) }));
  return { method: "supervised", rows, tokens: longest(rows.map(({ calls }) => distinctTokens(calls))) };
}

function preferencesJob(all: readonly Preference[], tokenise: Tokenise): Job {
  const pairs = all.map(({ chosen, rejected }) => [tokenise(chosen), tokenise(rejected)] as const);
  const rows = pairs.map(([chosen, rejected]) => {
    // Two replies may have been given different openings, which then belong to the replies.
    const parting = chosen.prompt.findIndex((token, at) => token !== rejected.prompt[at]);
    const shared = parting < 0 ? chosen.prompt.length : parting;
    const rest = ({ prompt, reply }: typeof chosen): number[] => [...prompt.slice(shared), ...reply];
    return { prompt: chosen.prompt.slice(0, shared), chosen: rest(chosen), rejected: rest(rejected) };
  });
  return { method: "preferences", rows, tokens: longest(pairs.map(distinctTokens)) };
}

const learning =
  <Example>(
    write: (shop: Shop, all: readonly Example[], by: Labeller) => Promise<DataSet>,
    jobOf: (all: readonly Example[], tokenise: Tokenise) => Job,
  ) =>
  (by: Labeller, make: (shop: Shop) => Promise<Example[]>): Pick<Course, "gather" | "fit"> => {
    let job: Job | undefined;
    return {
      async gather(shop) {
        const { trainer, base } = shop.means;
        const all = await make(shop);
        if (trainer) {
          job = await withTokeniser(base.spec, shop.attendant, (tokenise) => jobOf(all, tokenise));
          // Examples that memory cannot hold are refused here, before the base is tested.
          trainer.room.tokens(job.tokens);
        }
        return write(shop, all, by);
      },
      async fit(shop) {
        if (!job) throw new RangeError("Nothing has been gathered for a trainer.");
        await shop.train(job);
      },
    };
  };

/** Each gives the stages of a course that exports and learns what `make` gives. */
export const fromDemonstrations = learning(exportDemonstrations, demonstrationsJob);
export const fromPreferences = learning(exportPreferences, preferencesJob);
