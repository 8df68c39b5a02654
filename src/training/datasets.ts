import { InputError } from "../core/errors.ts";
import type { Message } from "../core/model.ts";
import type { DataSet, Labeller } from "../report/training/shape.ts";
import type { Exchange } from "./coaching/attempts.ts";
import type { Shop } from "./shop.ts";
import { distinctTokens, withTokeniser } from "./tokens.ts";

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

/** Examples that memory cannot hold are refused here, before the base is tested. */
async function vetLengths(shop: Shop, rows: readonly Exchange[][]): Promise<void> {
  const { trainer, base } = shop.means;
  if (!trainer) return;
  const sizes = await withTokeniser(base.spec, shop.attendant, (tokenise) =>
    rows.map((row) => distinctTokens(row.map(tokenise))),
  );
  trainer.room.tokens(longest(sizes));
}

export async function exportDemonstrations(shop: Shop, all: readonly Demonstration[], by: Labeller): Promise<DataSet> {
  await vetLengths(
    shop,
    all.map(({ exchanges }) => exchanges),
  );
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

export async function exportPreferences(shop: Shop, all: readonly Preference[], by: Labeller): Promise<DataSet> {
  await vetLengths(
    shop,
    all.map(({ chosen, rejected }) => [chosen, rejected]),
  );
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

export async function learnDemonstrations(shop: Shop, all: readonly Demonstration[]): Promise<undefined> {
  const rows = await withTokeniser(shop.means.base.spec, shop.attendant, (tokenise) =>
    all.map(({ exchanges }) => ({ calls: exchanges.map(tokenise) })),
  );
  await shop.train({ method: "supervised", rows, tokens: longest(rows.map(({ calls }) => distinctTokens(calls))) });
}

export async function learnPreferences(shop: Shop, all: readonly Preference[]): Promise<undefined> {
  const pairs = await withTokeniser(shop.means.base.spec, shop.attendant, (tokenise) =>
    all.map(({ chosen, rejected }) => [tokenise(chosen), tokenise(rejected)] as const),
  );
  const rows = pairs.map(([chosen, rejected]) => {
    // Two replies may have been given different openings, which then belong to the replies.
    const parting = chosen.prompt.findIndex((token, at) => token !== rejected.prompt[at]);
    const shared = parting < 0 ? chosen.prompt.length : parting;
    const rest = ({ prompt, reply }: typeof chosen): number[] => [...prompt.slice(shared), ...reply];
    return { prompt: chosen.prompt.slice(0, shared), chosen: rest(chosen), rejected: rest(rejected) };
  });
  await shop.train({ method: "preferences", rows, tokens: longest(pairs.map(distinctTokens)) });
}
