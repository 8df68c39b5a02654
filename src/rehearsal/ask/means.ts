import { InputError, messageOf } from "../../core/errors.ts";
import type { Host } from "../../core/model.ts";
import type { RecordIndex } from "../../core/record.ts";
import type { Answerability } from "../../models/local/encoder/answerability.ts";
import { isLocal } from "../../models/spec.ts";
import { type Setup, setupOf } from "../../report/setup.ts";
import { chooseInstruments, type Workbench } from "../../run/instruments.ts";
import { modelSettings } from "../../run/models.ts";
import { Openings } from "../../run/openings.ts";
import { CONCURRENCY } from "../../run/outset.ts";
import type { Readers } from "./extract.ts";
import type { AskRequest } from "./shape.ts";

/** The models for a request. A record's author chooses none of them, and so not where words go, unless it is trusted. */
export function setupFor(record: RecordIndex, request: AskRequest, isEnglish: boolean): Setup {
  const own = setupOf(record);
  const { trust, model, embedder = trust ? own.embedder : undefined } = request;
  const given = model && modelSettings(model, ".", (cause, fix) => new InputError(cause, { fix }));
  const chosen = given || (trust ? own.model : { spec: "local" });
  const isPassedOver = !given && !trust && !isLocal(own.model.spec);
  return {
    ...own,
    model: chosen,
    ...chooseInstruments(embedder, isEnglish),
    concurrency: request.concurrency ?? CONCURRENCY,
    maxCalls: request.maxCalls ?? null,
    players: {},
    recipients: [],
    notes: isPassedOver ? [`The run's own model was ${own.model.spec}. To use that one, give --model or --trust.`] : [],
  };
}

/** The encoders that read for a question. The one that judges answerability runs wherever the entailment model does. */
export function readersOf(
  workbench: Workbench,
  { entailer }: Pick<Setup, "entailer">,
  host: Host,
): Readers & { notes: string[]; close(): Promise<void> } {
  const opened = new Openings<Answerability>();
  const { embed, compare } = workbench.instruments(() => {});
  const notes = new Set<string>();
  let prepared: Promise<{ notes: string[] }> | undefined;
  return {
    embed,
    async compare(pairs) {
      prepared ??= workbench.prepareEntailer();
      for (const note of (await prepared).notes) notes.add(note);
      const found = await compare(pairs);
      if (!found) notes.add("With no entailment model, sentences were checked by their wording alone.");
      return found;
    },
    async doubts(pairs) {
      const open = async () => (await import("../../models/local/encoder/answerability.ts")).openAnswerability(host);
      const reader = entailer
        ? await opened.once("local", open).catch((error: unknown) => {
            host.signal?.throwIfAborted();
            notes.add(`No reading model could be had (${messageOf(error)})`);
          })
        : undefined;
      if (!reader) notes.add("With no reading model, passages were chosen by their wording alone.");
      return reader ? reader.doubts(pairs, host.signal) : null;
    },
    get notes() {
      return [...notes];
    },
    close: () => opened.close(),
  };
}
