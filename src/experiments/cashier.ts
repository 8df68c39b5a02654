import { randomUUID } from "node:crypto";
import { InputError, ModelError, RunStopped } from "../core/errors.ts";
import { costAt, type Model, type ModelInfo, type Usage, type WeighRequest, type WriteRequest } from "../core/model.ts";
import { rounded, sum } from "../maths/statistics.ts";
import { count, money } from "../report/phrases.ts";
import type { Meter } from "../run/models.ts";
import type { Account, Book, Page } from "./account.ts";

/** What a chat template adds to each message, at most. */
const FRAMING_TOKENS = 16;

export function unpriced({ spec }: ModelInfo): InputError {
  return new InputError(`--max-cost cannot hold, since the price of ${spec} is not known.`, {
    fix: `Give the model as { spec: ${JSON.stringify(spec)}, price: { input: DOLLARS, output: DOLLARS } }, for a million tokens (in bench, --price IN,OUT), or use --max-calls.`,
  });
}

/** The most tokens that a call is expected to use. */
function ceilingOf(model: Model, request: WriteRequest | WeighRequest): Usage {
  if (model.ceiling && !("questions" in request)) return model.ceiling(request);
  const prompt = sum(request.messages.map(({ content }) => model.countTokens(content) + FRAMING_TOKENS));
  if ("questions" in request) {
    const { questions } = request;
    return { input: sum(questions.map((question) => prompt + model.countTokens(question))), output: questions.length };
  }
  return { input: prompt, output: request.maxTokens };
}

function fits({ cost: spent, caps }: Account, cost: number): boolean {
  return cost === 0 || spent + cost <= (caps.maxCost ?? Number.POSITIVE_INFINITY);
}

/** Calls in flight mostly cost less than was held for them. And a model's first goes alone, to show how it counts. */
function mustWait(account: Account, model: string, cost: number): boolean {
  const flights = Object.values(account.flights);
  if (account.refusal || cost === 0 || flights.length === 0) return false;
  return !fits(account, cost) || (!(model in account.excess) && flights.some((flight) => flight.model === model));
}

function refusalOf(account: Account, cost: number): string | null {
  const { maxCalls = Number.POSITIVE_INFINITY, maxCost = 0 } = account.caps;
  if (account.calls >= maxCalls) {
    return `The cap of ${count(maxCalls, "model call")} is reached. To go on, give a higher --max-calls.`;
  }
  if (fits(account, cost)) return null;
  const cause = `One more call could pass the cap of US$${maxCost}, with ${money(rounded(account.cost, 6))} spent.`;
  return `${cause} To go on, give a higher --max-cost.`;
}

/**
 * Holds calls to a book's caps. A call is entered at the most that it may cost before it is sent, and put right when
 * it returns. So calls in flight count, and so do those that a killed process never heard.
 */
export class Cashier implements Meter {
  constructor(private readonly book: Book) {}

  async pass<Reply extends { usage: Usage }>(
    model: Model,
    request: WriteRequest | WeighRequest,
    send: () => Promise<Reply>,
    signal?: AbortSignal,
  ): Promise<Reply> {
    const { spec, price } = model.info;
    const costOf = (usage: Usage): number => costAt(price, usage) ?? 0;
    const isFree = !price?.input && !price?.output;
    const flight = randomUUID();
    let [ceiling, held] = [0, 0];

    const admit = ({ account, now, enter }: Page): Error | "wait" | "go" => {
      const isCapped = account.caps.maxCost !== undefined;
      if (!price && isCapped) return unpriced(model.info);
      held = ceiling + (account.excess[spec] ?? 0);
      if (mustWait(account, spec, held)) return "wait";
      account.refusal ??= refusalOf(account, held);
      if (account.refusal) return new RunStopped(account.refusal);
      enter({ model: spec, calls: 1, cost: price && held });
      if (isCapped && !isFree) account.flights[flight] = { model: spec, since: now };
      return "go";
    };
    for (;;) {
      signal?.throwIfAborted();
      ceiling = isFree ? 0 : costOf(ceilingOf(model, request));
      const verdict = await this.book.turn(admit);
      if (verdict instanceof Error) throw verdict;
      if (verdict === "go") break;
      await this.book.landing();
    }

    /** A call that was broken off has no end, and may still be charged for. */
    const settle = async (end: { usage?: Usage } | null): Promise<void> => {
      if (isFree) return;
      const cost = end?.usage ? costOf(end.usage) : 0;
      await this.book.turn(({ account, enter }) => {
        delete account.flights[flight];
        if (end) enter({ model: spec, cost: cost - held, ...(end.usage && { excess: Math.max(0, cost - ceiling) }) });
      });
    };
    const reply = await send().catch(async (error: unknown) => {
      await settle(error instanceof ModelError ? error : null);
      throw error;
    });
    await settle(reply);
    return reply;
  }
}
