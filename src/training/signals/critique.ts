import type { Part, Seat } from "../../core/events.ts";
import { fields, rating, text } from "../../core/forms.ts";
import type { Table } from "../../core/procedure.ts";
import type { RecordIndex } from "../../core/record.ts";
import { type Attempt, keptIn } from "../coaching/attempts.ts";

// A step after an episode's agenda, in which models criticise and mark what the learners answered.

export interface Criticism {
  by: "evaluator" | "peers";
  criterion: string;
}

/** What a coach keeps of one ask. */
export interface Candidates {
  task: string;
  attempts: Attempt[];
}

export interface Critique {
  critic: string;
  text: string;
  /** From 0 to 1. */
  mark: number;
}

const STEP = "critique";
const SCALE = ["Very poor", "Poor", "Fair", "Good", "Very good"];

/** The evaluator reads all that the speaker did. A peer has its own view of the table, and gets only the task. */
function shownTo(by: Criticism["by"], speaker: Seat, task: string, { exchanges, said }: Attempt): Part[] {
  const scene = exchanges[0]?.messages.map(({ content }) => content).join("\n");
  return [
    { kind: "text", title: `What ${speaker.name} was asked`, text: (by === "evaluator" && scene) || task },
    { kind: "text", title: "The reply", text: said },
  ];
}

/** Each reply is marked on its own, so no order of showing can favour one. */
export function criticise(
  table: Pick<Table, "step">,
  record: RecordIndex,
  { by, criterion }: Criticism,
): Promise<Critique[][][]> {
  const form = fields({
    critique: text(`${criterion} Say what is best or worst about it.`, { maxLength: 300, opening: "The reply" }),
    mark: rating(["The reply"], { prompt: criterion, scale: SCALE }),
  });
  return table.step(STEP, async (step) => {
    const all: Critique[][][] = [];
    for (const [index, { seat, task, attempts }] of keptIn<Candidates>(record).entries()) {
      const peers = step.members.filter(({ id, kind }) => kind === "model" && id !== seat);
      const critics = by === "peers" ? peers : [step.chair("observer")];
      const own: Critique[][] = [];
      for (const [at, made] of attempts.entries()) {
        const show = shownTo(by, record.seats.get(seat) as Seat, task, made);
        const { answers } = await step.askAll(`reply-${index + 1}-${at + 1}`, critics, form, { show, probe: true });
        own.push(
          answers.map(({ seat: { id }, value }) => ({
            critic: id,
            text: value.critique,
            mark: (Object.values(value.mark)[0] ?? 0) / (SCALE.length - 1),
          })),
        );
      }
      all.push(own);
    }
    return all;
  });
}

/** What was kept of each ask, with the critiques of each attempt. */
export function critiquesIn(
  record: RecordIndex,
): (Candidates & { seat: string; ask: string; critiques: Critique[][] })[] {
  const all = record.spell(record.find("finished", "", STEP)?.content?.outcome ?? []) as Critique[][][];
  return keptIn<Candidates>(record).map((kept, at) => ({ ...kept, critiques: all[at] ?? [] }));
}
