import type { Part, Seat, Source } from "../../core/events.ts";
import { text } from "../../core/forms.ts";
import type { EntryKind, Posted } from "../../core/kinds.ts";
import type { Table } from "../../core/procedure.ts";
import type { Quote } from "../../core/words.ts";
import { groupBy } from "../../maths/lists.ts";
import { sample } from "../../maths/random.ts";
import { OPINION } from "../opinions/prompts.ts";
import { opinionsAt, type Voice, type Voices, voicesOf } from "../opinions/voices.ts";
import * as say from "./prompts.ts";
import type { Settings } from "./settings.ts";

interface Opinion {
  seat: Voice["seat"];
  source: Source;
  quote: Quote;
  /** From the interview. They guide the mediator and the person's proxy, and are never cited. */
  reasons: Quote[];
}

export interface Hearing {
  opinions: Opinion[];
  confidences: Quote[];
  drafts: Quote[];
  /** Whether any member is a real person, in the room or not. */
  isReal: boolean;
}

/** The interviews that the mediator is handed. */
const HANDED_OVER = 60;

export const peopleAt = ({ members }: Table): Seat[] => members.filter(({ kind }) => kind === "person");
export const isAgent = ({ kind }: Pick<Seat, "kind">): boolean => kind === "model" || kind === "script";

/** The first question is fixed, so an interview needs no model. To answer it is to opt in. */
function interview(interviewer: Seat): Record<string, EntryKind> {
  const own = { by: "author", optional: true, secret: true, heardBy: [interviewer] } as const;
  return {
    reasons: { title: say.INTERVIEW, form: text(say.FIRST_QUESTION, { maxLength: 600 }), about: "opinion", ...own },
    question: {
      title: say.QUESTION,
      form: text(say.ASK_WHY, { maxLength: 160 }),
      about: "reasons",
      by: [interviewer],
      toAuthor: true,
      secret: true,
    },
    reply: { title: say.YOUR_REPLY, form: text(say.REPLY, { maxLength: 600 }), about: "question", ...own },
  };
}

export async function hearOpinions(table: Table, chosen: Settings): Promise<Hearing> {
  const mediator = table.chair("mediator");
  const interviewer = chosen.interview && table.seat("interviewer", { name: say.INTERVIEWER, role: "interviewer" });
  const kinds: Record<string, EntryKind> = {
    opinion: {
      title: say.YOUR_VIEW,
      form: text(OPINION, { maxLength: 900 }),
      heardBy: [mediator, interviewer || [], table.chairIfAny("facilitator") ?? []].flat(),
    },
    ...(interviewer && interview(interviewer)),
    ...(chosen.confidences && {
      confidence: {
        title: say.IN_CONFIDENCE,
        form: text(say.CONFIDE, { maxLength: 600 }),
        heardBy: [mediator],
        optional: true,
        secret: true,
      },
    }),
    ...(chosen.ownDrafts && {
      draft: {
        title: say.YOUR_DRAFT,
        form: text(say.OWN_DRAFT, { maxLength: 200 * chosen.sentences }),
        optional: true,
      },
    }),
  };
  const show: Part[] = [{ kind: "text", text: say.WHO_READS, notice: true }];
  const heard = await table.collect("opinions", kinds, { title: say.YOUR_VIEW, show });
  const all = (kind: string): Posted<unknown>[] => heard.entries(kind);
  const replies = groupBy([...all("reasons"), ...all("reply")], ({ seat }) => seat.id);
  const opinions = all("opinion").map(({ seat, source, quote }) => ({
    seat: { id: seat.id, kind: seat.kind },
    source,
    quote,
    reasons: (replies.get(seat.id) ?? []).map((reply) => reply.quote),
  }));
  const interviewed = opinions.filter(({ reasons }) => reasons.length > 0);
  for (const { seat, quote, reasons } of sample(interviewed, HANDED_OVER, table.random("handed"))) {
    const parts = reasons.map((reason): Part => ({ kind: "text", title: say.FROM_INTERVIEW, text: reason }));
    table.tell(`reasons-${seat.id}`, [{ kind: "text", text: quote }, ...parts], [mediator]);
  }
  return {
    opinions,
    confidences: all("confidence").map(({ quote }) => quote),
    drafts: all("draft").map(({ quote }) => quote),
    isReal: [...table.members, ...opinions.map(({ seat }) => seat)].some((seat) => !isAgent(seat)),
  };
}

/** Beside real people, what an agent says is heard by the mediator, and is no evidence for a sentence. */
export function voicesIn(table: Table, { opinions, isReal }: Hearing): Voices {
  const given = opinions
    .filter(({ seat }) => !(isReal && isAgent(seat)))
    .map(({ seat, source, quote }) => ({
      seat,
      source,
      writings: [{ text: table.spell(quote), quote, question: null }],
    }));
  return voicesOf(table, [...opinionsAt(table).all, ...given]);
}
