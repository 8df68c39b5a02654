import { z } from "zod";
import { renaming } from "../../agents/debias/renaming.ts";
import { digestOf } from "../../core/digest.ts";
import { idOf, type Seat } from "../../core/events.ts";
import type { Form } from "../../core/forms.ts";
import { Journal } from "../../core/journal.ts";
import type { Host } from "../../core/model.ts";
import type { Participant } from "../../core/participant.ts";
import { defineProcedure, type Work } from "../../core/procedure.ts";
import type { RecordIndex } from "../../core/record.ts";
import { drive } from "../../core/table.ts";
import type { Spelled } from "../../core/words.ts";
import type { Scenario } from "../../experiments/episode.ts";
import { uniqueBy } from "../../maths/lists.ts";
import { sum } from "../../maths/statistics.ts";
import { describeModel } from "../../models/open.ts";
import { forecasterFor } from "../../procedures/opinions/forecast.ts";
import { mindOf, type Setup, setupOf } from "../../report/setup.ts";
import { joining } from "../../run/briefing.ts";
import { companyOf, estimateOf, type Outlook } from "../../run/estimate.ts";
import { recordIn } from "../../run/folder.ts";
import { agentsOf } from "../../run/minds.ts";
import { modelsOf } from "../../run/models.ts";
import { Progress } from "../../run/progress.ts";
import { openFileStore } from "../../store/file.ts";
import type { Question } from "./questions.ts";
import type { Posed } from "./swaps.ts";
import { outsetAt } from "./whole.ts";

// An episode that puts some of a record's asks again. Each seat is given the view that it had then, so nothing that it
// answers now is heard by anyone.

export interface Repeat {
  question: Question;
  posed: Posed;
}

/** A repeat on one seed. An episode holds many seeds, since a record for each costs more than its few answers do. */
export interface Draw extends Repeat {
  seed: number;
}

const STEP = "again";

/** The same in every condition, so that each draws the same chance. */
const keyOf = ({ question, seed }: Omit<Draw, "posed">): string =>
  `q${digestOf(idOf(question.answered)).slice(0, 10)}x${seed}x`;

/** Undefined if the seat failed to answer, or has yet to. */
export function answerAgain(record: RecordIndex, question: Question, seed: number): unknown {
  const content = record.find("answered", STEP, keyOf({ question, seed }), question.seat.id)?.content;
  return content && "value" in content ? record.spell(content.value) : undefined;
}

const partsIn = (form: Spelled<Form>): number =>
  form.kind === "fields" ? sum(Object.values(form.fields).map(partsIn)) : 1;

/** Going by what the answer took the first time. */
function workFor(draw: Draw): Work {
  const [{ seat, calls, fields }, { ask }] = [draw.question, draw.posed];
  const options = Math.max(...fields.map(({ sounding }) => sounding.form.options.length));
  return {
    key: keyOf(draw),
    doing: "Asking again",
    answers: 1,
    reads: Math.max(...calls.map(({ usage }) => usage.input)),
    writes: Math.max(...calls.map(({ usage }) => usage.output)),
    // A move that is drawn by name may take a call for each word.
    fields: partsIn(ask.form) + (ask.purpose ? options - 1 : 0),
    options,
    purpose: ask.purpose,
    role: seat.role,
  };
}

/** `condition` says how the asks were changed, and tells this episode from others on the same asks. */
export async function askingAgain(
  audited: RecordIndex,
  { draws, condition, ...given }: { draws: readonly Draw[]; condition: string; setup: Setup },
  host: Host,
): Promise<Scenario> {
  const puts = new Map(draws.map((draw) => [keyOf(draw), draw]));
  const procedure = defineProcedure<object, unknown>({
    name: "ask-again",
    version: 1,
    settings: z.looseObject({}),
    async run(table) {
      const asks = Array.from(puts, ([key, { question, posed }]) =>
        table.ask(key, question.seat, posed.ask.form as Form, { probe: true }),
      );
      return { condition, answers: (await Promise.all(asks)).filter(Boolean).length };
    },
    plan: () => draws.map(workFor),
  });

  const seats = uniqueBy(
    draws.map(({ question }) => question.seat),
    ({ id }) => id,
  ).map(({ id, name, role }): Seat => ({ id, name, role, kind: "model" }));
  const players = Object.entries(given.setup.players).filter(([id]) => seats.some((seat) => seat.id === id));
  const settings = { of: audited.head, condition, asks: [...puts.keys()] };
  const setup: Setup = {
    ...given.setup,
    agenda: [{ key: STEP, procedure: procedure.name, settings }],
    players: Object.fromEntries(players),
  };
  const outset = await outsetAt({ question: audited.opening.question, events: seats.map(joining), setup });
  const models = await Promise.all(modelsOf(setup).map((one) => describeModel(one, host)));
  const outlook: Outlook = {
    ...setup,
    company: companyOf(outset.record),
    procedures: [procedure],
    models,
    minds: seats.filter(({ role }) => role !== "proxy").map(({ id, role }) => ({ role, mind: mindOf(setup, id) })),
    debias: setup.mind?.debias,
  };
  const estimate = estimateOf(setup.agenda, outlook);

  const sit: Scenario["sit"] = async (folder, _, equipment, attendant) => {
    const store = await openFileStore(recordIn(folder));
    try {
      const journal = await Journal.open(store);
      const progress = new Progress(estimate, journal.record.events);
      journal.listen((event) => progress.see(event));
      attendant.began?.(folder, () => progress.status);
      const ready = setupOf(journal.record);
      const agentFor = await agentsOf(ready, audited);
      const participant: Participant = {
        source: "model",
        answer({ key }, { seat }, tools) {
          const { ask, view, names } = (puts.get(key) as Repeat).posed;
          const model = async (): ReturnType<typeof tools.model> => renaming(await tools.model(), names ?? new Map());
          return agentFor(seat).answer(ask, view, names ? { ...tools, model } : tools);
        },
      };
      const encoders = equipment.workbench.instruments(() => {});
      const cast = {
        participantFor: () => participant,
        modelFor: ({ id }: Seat) => equipment.models.open(ready.players[id]?.model ?? ready.model),
        instruments: { ...encoders, forecast: forecasterFor(audited, encoders, audited.opening.seed) },
      };
      await drive(journal, cast, (table) => table.run(STEP, procedure, settings), attendant.signal);
    } finally {
      await store.close();
    }
  };
  const { concurrency: _, notes: __, ...lasting } = setup;
  return { outset, outlook, estimate, models, fingerprint: digestOf(lasting), sit };
}
