import { InputError } from "../../core/errors.ts";
import type { Host, ModelSettings } from "../../core/model.ts";
import type { RecordIndex } from "../../core/record.ts";
import { didYouMean } from "../../formats/validate.ts";
import { quoted } from "../../formats/wording.ts";
import { describeModel } from "../../models/open.ts";
import { isLocal } from "../../models/spec.ts";
import { setupOf } from "../../report/setup.ts";
import { modelSettings } from "../../run/models.ts";
import type { Stock } from "../backstage/line.ts";

// The models that a server was started with, which are the only ones that it calls.

export function modelsIn({ models = [] }: Stock): ModelSettings[] {
  return (models.length > 0 ? models : ["local"]).map((one) => (typeof one === "string" ? { spec: one } : one));
}

export function modelNamed(stock: Stock, spec: string | undefined): ModelSettings {
  const models = modelsIn(stock);
  const found = models.find((model) => model.spec === (spec ?? model.spec));
  if (found) return modelSettings(found, ".", (cause, fix) => new InputError(cause, { fix }));
  const specs = models.map((model) => model.spec);
  throw new InputError("This server was not started with that model.", { fix: didYouMean(spec ?? "", specs) });
}

/** The server's own settings for a model that a run used, if it has that model. */
export async function counterpartOf(
  { spec }: ModelSettings,
  stock: Stock,
  host: Host,
): Promise<ModelSettings | undefined> {
  for (const { spec: given } of modelsIn(stock)) {
    const own = modelNamed(stock, given);
    const isSame =
      own.spec === spec ||
      (isLocal(spec) && isLocal(given) && (await describeModel(own, host).catch(() => null))?.spec === spec);
    if (isSame) return own;
  }
  return undefined;
}

/** The model that was chosen for a study of a record, or else the record's own if the server has it, or else its first. */
export async function modelFor(
  record: RecordIndex | undefined,
  chosen: string | undefined,
  stock: Stock,
  host: Host,
): Promise<ModelSettings> {
  const named = modelNamed(stock, chosen);
  if (!record || chosen !== undefined) return named;
  const { model } = setupOf(record);
  const own = await counterpartOf(model, stock, host);
  if (!own)
    host.say(
      `The run used ${quoted(model.spec)}, which this server has not, so ${quoted(named.spec)} takes its place.`,
    );
  return own ?? named;
}

/** Why a record's seats cannot be asked again here, if one has a model of its own that this server has not. */
export async function strangerIn(record: RecordIndex, stock: Stock, host: Host): Promise<string | undefined> {
  for (const { model } of Object.values(setupOf(record).players)) {
    if (model && !(await counterpartOf(model, stock, host)))
      return `The run used ${quoted(model.spec)}, which this server was not started with.`;
  }
  return undefined;
}

/** A record or a brief may name a service that this server was not started with. */
export async function strangersAmong(recipients: string[], stock: Stock, host: Host): Promise<string[]> {
  const hosted = [...modelsIn(stock), { spec: stock.embedder ?? "local" }].filter(({ spec }) => !isLocal(spec));
  const own = await Promise.all(hosted.map(async (settings) => (await describeModel(settings, host)).recipient));
  return recipients.filter((one) => !own.includes(one));
}
