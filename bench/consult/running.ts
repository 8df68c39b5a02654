import { join } from "node:path";
import { modelAgent } from "../../src/agents/agent.ts";
import type { Model } from "../../src/core/model.ts";
import type { Instruments } from "../../src/core/procedure.ts";
import { openModel } from "../../src/models/open.ts";
import { isCoded, type Written } from "../../src/opinion/themes/shape.ts";
import { consult } from "../../src/procedures/consult/consult.ts";
import type { Settings } from "../../src/procedures/consult/settings.ts";
import type { Coding } from "../../src/procedures/consult/shape.ts";
import { Workbench } from "../../src/run/instruments.ts";
import { VectorCache } from "../../src/run/vectors.ts";
import { sit } from "../../test/table.ts";
import { type Figure, SCRATCH } from "../figure.ts";
import type { Labelled } from "./corpora.ts";
import type { Says } from "./scoring.ts";

const host = { env: process.env, say: console.error, progress: () => {} };

export const noted = (name: string, value: number, detail: string): Figure => ({
  name,
  value,
  target: "none",
  met: true,
  detail,
});

/** The default encoders. FOLKMOOT_VECTORS names a file that keeps their vectors from one benchmark to the next. */
export async function withEncoders<T>(work: (instruments: Instruments) => Promise<T>): Promise<T> {
  const workbench = new Workbench({ embedder: "local", entailer: "local" }, host);
  const { embed, compare } = workbench.instruments(() => {});
  const cache = await VectorCache.open(process.env.FOLKMOOT_VECTORS ?? join(SCRATCH, "vectors.cache"));
  const instruments = {
    embed: (texts: readonly string[]) => cache.through("local", texts, embed),
    compare,
    forecast: async () => [],
  };
  return work(instruments).finally(() => workbench.close());
}

/** The chat model that two cores get, or FOLKMOOT_MODEL. */
export async function withModel<T>(work: (model: Model) => Promise<T>): Promise<T> {
  const model = await openModel(
    { spec: process.env.FOLKMOOT_MODEL ?? "local:HuggingFaceTB/SmolLM2-360M-Instruct" },
    host,
  );
  return work(model).finally(() => model.close());
}

export const answersOf = ({ responses }: Labelled): Written[] =>
  responses.flatMap(({ texts }, response) =>
    texts.flatMap((text, at) => (text ? [{ response: `${response}`, question: `q${at + 1}`, text }] : [])),
  );

/** Runs the procedure itself. Without a model, embeddings do it all. */
export async function consulted(
  set: Labelled,
  settings: object,
  instruments: Instruments,
  model?: Model,
): Promise<Coding> {
  const seats = set.responses.map(({ texts }, at) => ({
    id: `${at}`,
    opinion: set.questions.flatMap((title, question) =>
      texts[question] ? [{ kind: "text" as const, title, text: texts[question] }] : [],
    ),
  }));
  const { outcome } = await sit(consult, {
    question: set.questions[0],
    seats: [...seats, { id: "observer", role: "observer", kind: "model" }],
    settings: { ...(model ? consult.suited?.(model.info) : { judge: 0 }), ...(settings as Partial<Settings>) },
    answer: modelAgent,
    model,
    instruments,
  });
  return outcome;
}

/** By the theme's id or name. */
export function saysOf({ themes, codes }: Pick<Coding, "themes" | "codes">): Says {
  const names = new Map(themes.map(({ id, name }) => [id, name]));
  const said = new Set(
    codes.filter(isCoded).flatMap(({ response, theme }) => [`${response} ${theme}`, `${response} ${names.get(theme)}`]),
  );
  return (response, theme) => said.has(`${response} ${theme}`);
}
