import { RunStopped } from "../../core/errors.ts";
import type { StoredEvent } from "../../core/events.ts";
import { Journal } from "../../core/journal.ts";
import type { RecordIndex } from "../../core/record.ts";
import type { Cast } from "../../core/sitting.ts";
import type { Store } from "../../core/store.ts";
import { episodeOf, firstEvents } from "../../experiments/episode.ts";
import type { Observed } from "../../procedures/play/knowledge.ts";
import { conduct } from "../../run/sitting.ts";
import type { Case, Setting } from "./cases.ts";

// What a case sets out, found with no model.

/** Enough for most agendas to set out all their tasks. */
const MOST_ASKED = 40;

/** A case's record, played in memory with no answers and with all its payoffs open. */
export async function preview({ setting: { scenario }, seed }: Case): Promise<RecordIndex> {
  const { setup } = scenario.outset;
  const agenda = setup.agenda.map((item) =>
    item.procedure === "play" ? { ...item, settings: { ...item.settings, payoffs: "open", rounds: 1 } } : item,
  );
  let [position, asked] = [0, 0];
  const store: Store = {
    append: async (entries) => entries.map(() => ({ position: position++, hash: "" })),
    async *read() {
      if (position > 0) return;
      for await (const event of firstEvents(episodeOf(scenario, seed), { ...setup, agenda })) {
        yield { ...event, position: position++, time: "", hash: "" } as StoredEvent;
      }
    },
    close: async () => {},
  };
  const stop = (): never => {
    throw new RunStopped("A preview goes no further.");
  };
  const silent = (): never => {
    if (++asked > MOST_ASKED) stop();
    throw new Error("Nobody answers in a preview.");
  };
  const cast: Cast = {
    participantFor: () => ({ source: "script", answer: silent }),
    modelFor: async () => stop(),
    instruments: { embed: stop, compare: stop, forecast: stop },
  };
  const journal = await Journal.open(store);
  // A procedure may well give up on such a table. What it has set out by then is enough.
  await conduct(journal, cast).catch(() => {});
  return journal.record;
}

export type Rules = Observed["rules"] & { step: string };

/** The rules of each game that was played. */
export const gamesIn = (record: RecordIndex): Rules[] =>
  record.all("told").flatMap(({ step, content }) => {
    const { rules }: Partial<Observed> = Object(content?.data);
    return rules?.actions ? [{ ...rules, step }] : [];
  });

const samples = new WeakMap<Setting, Promise<RecordIndex>>();

/** The one preview on which every check of a brief is made. */
export function sampleOf(setting: Setting): Promise<RecordIndex> {
  const sample = samples.get(setting) ?? preview({ setting, seed: 1 });
  samples.set(setting, sample);
  return sample;
}

const rules = new WeakMap<Case, Promise<Rules[]>>();

/** With all their payoffs open. They are kept, since a case is played many times. */
export function gamesOf(one: Case): Promise<Rules[]> {
  const games = rules.get(one) ?? preview(one).then(gamesIn);
  rules.set(one, games);
  return games;
}
