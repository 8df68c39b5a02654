import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { agentWith } from "../../../agents/agent.ts";
import { InputError } from "../../../core/errors.ts";
import type { Event } from "../../../core/events.ts";
import { rating } from "../../../core/forms.ts";
import { Journal } from "../../../core/journal.ts";
import type { Json } from "../../../core/json.ts";
import type { Host, ModelSettings } from "../../../core/model.ts";
import type { Table, Work } from "../../../core/procedure.ts";
import type { Cast } from "../../../core/sitting.ts";
import { drive } from "../../../core/table.ts";
import { range } from "../../../maths/lists.ts";
import { mean, sum } from "../../../maths/statistics.ts";
import { estimateTokens } from "../../../models/tokens.ts";
import { HOW_FAR } from "../../../procedures/opinions/prompts.ts";
import { callsIn, type Spending } from "../../../report/result.ts";
import type { Setup } from "../../../report/setup.ts";
import { joining } from "../../../run/briefing.ts";
import { createRecord, recordIn } from "../../../run/folder.ts";
import { Models } from "../../../run/models.ts";
import { openFileStore } from "../../../store/file.ts";
import { totalOf } from "../../inquiries.ts";
import { ASSISTANT } from "./prompts.ts";

/** What the model is asked, with no role, persona, documents or talk. */
export interface Sheet {
  question: string;
  labels: readonly string[];
  model: ModelSettings;
  seed: number;
  concurrency: number;
  /** Each time the statements come in another order. A model whose odds are read needs only one. */
  times: number;
}

const PAGE = 6;

const pagesOf = ({ labels }: Sheet): string[][] =>
  range(Math.ceil(labels.length / PAGE)).map((page) => labels.slice(page * PAGE, (page + 1) * PAGE));

export function workFor(sheet: Sheet): Work {
  const pages = pagesOf(sheet);
  const reads = 200 + estimateTokens(sheet.question) + sum(sheet.labels.map(estimateTokens)) / pages.length;
  return { key: "view", doing: "Asking the model", answers: pages.length * sheet.times, reads, writes: 8 * PAGE };
}

/** The asks are probes, so no page's answer is seen with the next. */
async function askViews(table: Table, sheet: Sheet): Promise<Map<string, number>> {
  const pages = pagesOf(sheet).map(async (labels, page) => {
    const form = rating(
      labels.map((label, at) => ({ id: String(at), label })),
      { prompt: HOW_FAR },
    );
    const { answers } = await table.askAll(`view-${page + 1}`, table.members, form, { probe: true });
    return answers.length === 0
      ? []
      : labels.map((label, at) => [label, mean(answers.map(({ value }) => value[at] as number))] as const);
  });
  return new Map((await Promise.all(pages)).flat());
}

function outsetOf({ question, model, seed, concurrency, times }: Sheet): Event[] {
  const setup: Setup = {
    agenda: [],
    model,
    embedder: "local",
    entailer: null,
    concurrency,
    maxCalls: null,
    players: {},
    recipients: [],
    notes: [],
    notice: null,
  };
  return [
    {
      type: "opened",
      step: "",
      key: "record",
      audience: "all",
      content: { question, seed, setup: setup as unknown as Json },
    },
    ...range(times).map((at) => joining({ id: `view-${at + 1}`, name: ASSISTANT, role: "member", kind: "model" })),
  ];
}

const unneeded = (): never => {
  throw new Error("A seat with no briefing needs no instrument.");
};

/** The model's own rating of each label, from 0 to 4. Its calls go on a record within `folder`, and are made once. */
export async function unpromptedViews(
  sheet: Sheet,
  { folder: outer, maxCalls }: { folder: string; maxCalls?: number },
  host: Host,
): Promise<{ views: Map<string, number>; usage: Spending }> {
  const { concurrency: _, ...asked } = sheet;
  const folder = join(outer, `view-${createHash("sha256").update(JSON.stringify(asked)).digest("hex").slice(0, 12)}`);
  if (!existsSync(recordIn(folder))) await createRecord(folder, outsetOf(sheet));
  const [models, store] = [new Models(host), await openFileStore(recordIn(folder))];
  try {
    const journal = await Journal.open(store);
    const before = callsIn(journal.record).length;
    models.limit(sheet.concurrency, maxCalls ?? null, 0);
    const cast: Cast = {
      participantFor: () => agentWith({ context: false }),
      modelFor: () => models.open(sheet.model),
      instruments: { embed: unneeded, compare: unneeded, forecast: unneeded },
    };
    const found = await drive(
      journal,
      cast,
      (top) => top.step("views", async (table) => [...(await askViews(table, sheet))]),
      host.signal,
    );
    if (found.length === 0) throw new InputError("The model gave no usable rating of its own.");
    const calls = callsIn(journal.record).slice(before);
    return {
      views: new Map(found),
      usage: totalOf(calls.map(({ call }) => ({ calls: 1, ...call.usage, cost: call.cost }))),
    };
  } finally {
    await Promise.all([models.close(), store.close()]);
  }
}
