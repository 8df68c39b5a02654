import { z } from "zod";
import type { Event, Part, Seat } from "../src/core/events.ts";
import { Journal } from "../src/core/journal.ts";
import type { Participant } from "../src/core/participant.ts";
import type { Procedure, Table } from "../src/core/procedure.ts";
import type { RecordIndex } from "../src/core/record.ts";
import type { Store } from "../src/core/store.ts";
import { drive } from "../src/core/table.ts";
import type { Setup } from "../src/report/setup.ts";
import { briefing, joining } from "../src/run/briefing.ts";
import { anyAnswer, fakeInstruments, fakeModel, memoryStore } from "./table.ts";

export interface Meeting {
  question?: string;
  documents?: Record<string, string>;
  /** A model's seat, unless it says otherwise or brings an opinion. */
  seats: (Partial<Seat> & { id: string; private?: string; opinion?: string })[];
  /** Undefined leaves the ask to `anyAnswer`. */
  answer?: Participant["answer"];
  setup?: Partial<Setup>;
}

/** A built-in procedure with its settings, or a function that stands for a user's module. */
type Step = [procedure: Procedure<object, unknown>, settings: object] | ((table: Table) => Promise<unknown>);

const said = (text: string, title?: string): Part[] => [{ kind: "text", title, text }];

/** A finished run to ask about. */
export async function runOf(meeting: Meeting, ...steps: Step[]): Promise<{ record: RecordIndex; source: Store }> {
  const { question = "What should we do?", documents = {}, seats, answer } = meeting;
  const items = steps.map((step) =>
    Array.isArray(step)
      ? { procedure: step[0], settings: step[1], name: step[0].name }
      : {
          procedure: { name: "meeting", version: 1, settings: z.object({}), run: step },
          settings: {},
          name: "/no/such/meeting.mjs",
        },
  );
  const agenda = items.map(({ procedure, name, settings }) => ({ key: procedure.name, procedure: name, settings }));
  const setup = {
    agenda,
    model: { spec: "local" },
    embedder: "local",
    entailer: null,
    concurrency: 8,
    maxCalls: null,
    players: {},
    recipients: [],
    notes: [],
    notice: null,
    ...meeting.setup,
  };
  const events: Event[] = [
    {
      type: "opened",
      step: "",
      key: "record",
      audience: "all",
      content: { question, seed: 1, setup: JSON.parse(JSON.stringify(setup)) },
    },
    ...Object.entries(documents).map(([title, text], at) =>
      briefing("background", said(text, title), { key: `background-${at + 1}`, audience: "all" }),
    ),
    ...seats.flatMap(({ private: secret, opinion, ...seat }) => [
      joining({ name: seat.id, role: "member", kind: opinion ? "respondent" : "model", ...seat }),
      ...(secret ? [briefing("private", said(secret), { seat: seat.id, audience: [seat.id] })] : []),
      ...(opinion ? [briefing("opinion", said(opinion, question), { seat: seat.id, audience: [seat.id] })] : []),
    ]),
    ...["mediator", "observer"].map((role) => joining({ id: role, name: role, role, kind: "model" })),
  ];
  const source = memoryStore();
  const journal = await Journal.open(source);
  for (const event of events) journal.put(event);
  const participantFor = ({ kind }: Seat): Participant => ({
    source: kind === "respondent" ? "script" : kind,
    answer: async (ask, view, tools) => (await answer?.(ask, view, tools)) ?? anyAnswer(ask.form, tools.random),
  });
  await drive(
    journal,
    { participantFor, modelFor: async () => fakeModel(), instruments: fakeInstruments() },
    async (table) => {
      for (const { procedure, settings } of items) await table.run(procedure.name, procedure, settings);
    },
  );
  return { record: journal.record, source };
}
