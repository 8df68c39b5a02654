import { z } from "zod";
import type { Seat, Source } from "../../core/events.ts";
import { fields, rating, text } from "../../core/forms.ts";
import { defineProcedure, type Table } from "../../core/procedure.ts";
import { type Words, within } from "../../core/words.ts";
import { presentAmong } from "../casting.ts";
import { likelyGroups } from "../debate/debate.ts";
import type { Debate } from "../debate/floor.ts";
import { SCALE } from "../debate/prompts.ts";
import type { Mediation } from "../mediate/mediate.ts";
import { seatDelegates } from "../opinions/delegates.ts";
import { delegateName } from "../opinions/prompts.ts";
import * as say from "./prompts.ts";

export const LONGEST_DRAFT = 20_000;
/** A longer draft is rated by name, so that a prompt does not hold it twice. */
const RATED_WHOLE = 400;

const settings = z.strictObject({
  draft: z.string().trim().min(1).max(LONGEST_DRAFT).describe("The text that is put to the members."),
  delegates: z
    .boolean()
    .default(false)
    .describe("Asks the delegates of the last debate's or mediation's groups, in place of the members."),
  confidential: z.boolean().default(false).describe("Keeps the answers out of the outcome and the public report."),
});

export interface Objected {
  asked: number;
  answers: number;
  /** Null if they are confidential. */
  objections: Objection[] | null;
}

interface Objection {
  seat: string;
  /** A delegate's name, since its id says nothing. */
  delegate?: string;
  source: Source;
  /** From 0, strongly against, to 4. */
  stance: number;
  objection: Words;
  remedy: Words;
}

export interface Objecting {
  objection: string;
  remedy: string;
  stance: { draft: number };
}

export const KEY = "objection";

/** Those who spoke for the groups before, so that each has its own past. Where none did, new ones are seated. */
function delegatesAt(table: Table): Seat[] {
  for (const { procedure, outcome } of table.earlier.toReversed()) {
    const { groups = [], debate, speakers } = Object(outcome) as Partial<Mediation & Debate>;
    if (!["debate", "mediate"].includes(procedure) || groups.length === 0) continue;
    // A debate lists its delegates last.
    const spoke = (debate?.speakers ?? speakers)?.slice(-groups.length);
    if (!spoke) return seatDelegates(table, groups).map(({ seat }) => seat);
    const names = groups.map(({ name, members }) => delegateName(name, members.length));
    return spoke.map(({ seat }, at) => ({ id: seat, name: names[at] ?? seat, role: "delegate", kind: "model" }));
  }
  return [];
}

function ask(table: Table, seats: readonly Seat[], draft: string, isHeard: boolean) {
  const label = draft.length > RATED_WHOLE ? say.WHOLE : draft;
  const form = fields({
    stance: rating([{ id: "draft", label }], { prompt: say.STANCE, scale: SCALE }),
    objection: text(say.OBJECTION, { maxLength: 500, opening: say.OBJECTION_OPENING }),
    remedy: text(say.REMEDY, { maxLength: 300, opening: say.REMEDY_OPENING }),
  });
  const show = [{ kind: "text", title: say.DRAFT, text: draft } as const];
  return table.askAll(KEY, seats, form, { title: say.TITLE, show, heardBy: isHeard ? "all" : [] });
}

/** Each member says at once, and so unswayed by the others, where it stands on a draft and what it would change. */
export const objections = defineProcedure({
  name: "objections",
  version: 1,
  settings,
  async run(table, { draft, delegates, confidential }): Promise<Objected> {
    const seats = delegates ? delegatesAt(table) : presentAmong(table.members);
    const { answers } = await ask(table, seats, draft, !confidential);
    const given = answers.map(({ seat, source, value, quote }) => ({
      seat: seat.id,
      ...(delegates && { delegate: seats.find(({ id }) => id === seat.id)?.name }),
      source,
      stance: value.stance.draft as number,
      objection: within(quote, "objection"),
      remedy: within(quote, "remedy"),
    }));
    return { asked: seats.length, answers: answers.length, objections: confidential ? null : given };
  },
  misfits({ delegates }, members) {
    if (delegates || presentAmong(members).length > 0) return [];
    const cause =
      'Nobody is here to be asked. To hear the groups among written responses, put a debate or a mediation first, and set "delegates: true".';
    return [{ cause }];
  },
  plan({ draft, delegates }, { agents, respondents, backgroundTokens, earlier }) {
    const reads = 400 + backgroundTokens + draft.length / 4 + 1200 * earlier.length;
    const answers = delegates ? likelyGroups(respondents, 5) : agents;
    return [{ key: KEY, doing: "Hearing objections", answers, reads, writes: 150, fields: 3 }];
  },
});
