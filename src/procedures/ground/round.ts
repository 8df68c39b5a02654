import { FACILITATORS_CHANGES } from "../../core/acts.ts";
import { choice, fields, text } from "../../core/forms.ts";
import type { Answer, Table } from "../../core/procedure.ts";
import { ERASED } from "../../core/record.ts";
import { type Quote, within } from "../../core/words.ts";
import { shuffled } from "../../maths/random.ts";
import type { Vote } from "../mediate/ballot.ts";
import { type Draft, numbered, type Proposal, textOf } from "../mediate/drafts.ts";
import { CRITIQUE } from "../mediate/prompts.ts";
import { askCritics, shown } from "../mediate/revision.ts";
import { asWritten, footingWithout, propose, shortlist, withoutRemoved } from "./drafting.ts";
import { peopleAt } from "./opinions.ts";
import { holdPoll, type Polled } from "./poll.ts";
import * as say from "./prompts.ts";
import { changeShown, review } from "./review.ts";
import type { Footing, GroundRound, Poll } from "./shape.ts";

/** What the rounds so far have left. */
export interface Progress {
  drafts: Draft[];
  /** People's drafts that have yet to reach a ballot. */
  waiting: Proposal[];
  winner?: Draft;
  /** The ballot that it last won. */
  polled?: Polled;
}

const NO_POLL: Poll = {
  count: null,
  tallies: {},
  failed: 0,
  turnout: { asked: 0, people: 0, standIns: 0, respondents: 0, agents: 0 },
  alone: null,
  byGroup: [],
  agents: null,
  corrections: null,
};

/** People keep, criticise or rewrite the winner. Of the models, those that liked it least criticise it. */
async function hearCritics(
  table: Table,
  { material, chosen }: Footing,
  winner: Draft,
  models: readonly Vote[],
): Promise<{ critiques: Omit<Answer<string>, "value">[]; rewrites: Quote[] }> {
  const responses = say.RESPONSES.filter(({ id }) => chosen.ownDrafts || id !== "rewrite");
  const initial = textOf(winner);
  const form = fields(
    {
      response: choice(responses, { prompt: say.WHAT_NOW }),
      critique: text(CRITIQUE, { maxLength: 600 }),
      rewrite: text(say.REWRITE, { maxLength: 200 * Math.max(chosen.sentences, winner.sentences.length + 1), initial }),
    },
    { critique: { field: "response", is: ["criticise"] }, rewrite: { field: "response", is: ["rewrite"] } },
  );
  const [{ answers }, modelled] = await Promise.all([
    table.askAll("improve", peopleAt(table), form, {
      title: say.IMPROVE,
      show: [shown(winner)],
    }),
    askCritics(table, material.critics(table, models, winner), winner, CRITIQUE),
  ]);
  const own = answers.flatMap(({ seat, source, value, quote }) =>
    // A step's outcome holds no copy of a person's name.
    value.critique === null
      ? []
      : [{ seat: { ...seat, name: "", persona: undefined }, source, quote: within(quote, "critique") }],
  );
  return {
    critiques: [...own, ...modelled.map(({ value: _, ...critique }) => critique)],
    rewrites: answers.flatMap(({ value, quote }) => (value.rewrite === null ? [] : [within(quote, "rewrite")])),
  };
}

/** Critiques of the last winner, new drafts, the facilitator's review, and a ballot. Each is open to those who have joined by then. */
export async function holdRound(
  table: Table,
  footing: Footing,
  progress: Progress,
): Promise<{ round: GroundRound; fresh: Draft[]; waiting: Proposal[]; polled: Polled | null }> {
  const { chosen, hearing } = footing;
  const { winner, drafts } = progress;
  const { critiques, rewrites } = winner
    ? await table.step("critics", (inner) => hearCritics(inner, footing, winner, progress.polled?.models ?? []))
    : { critiques: [], rewrites: hearing.drafts };

  const { listed, waiting, dropped } = await table.step("drafts", async (inner) => {
    const isRemoved = await inner.removals("removed");
    const standing = (all: readonly Proposal[]): Proposal[] => all.map((draft) => withoutRemoved(draft, isRemoved));
    const heard = critiques.map((one) => ({ ...one, value: inner.spell(one.quote) }));
    const { mediated, assembled } = await propose(
      inner,
      footingWithout(inner, footing, isRemoved),
      winner && withoutRemoved(winner, isRemoved),
      heard.filter(({ value }) => value !== ERASED),
    );
    const own = [...progress.waiting, ...rewrites.map((quote) => asWritten(inner, "participant", quote))];
    return {
      ...shortlist(
        inner,
        { own: standing(own), mediated, assembled: standing(assembled) },
        drafts,
        chosen.ballot - (winner ? 1 : 0),
      ),
      dropped: mediated.filter(({ sentences }) => sentences.length === 0),
    };
  });

  const facilitator = chosen.review && (listed.length > 0 || !winner) ? table.chairIfAny("facilitator") : undefined;
  const { fresh, changes } = await table.step("review", async (inner) => {
    const { kept, changes } = facilitator
      ? await review(inner, facilitator, listed, chosen)
      : { kept: listed, changes: [] };
    const isRemoved = await inner.removals("removed");
    const standing = kept.map((draft) => withoutRemoved(draft, isRemoved));
    // Numbered only now, so that no gap or last place shows what the facilitator did.
    return { fresh: numbered(inner, shuffled(standing, inner.random("numbers")), drafts), changes };
  });

  const running = winner ? shuffled([winner, ...fresh], table.random("order")) : fresh;
  const notes = changes.length > 0 ? [say.WERE_CHANGED] : [];
  const polled =
    fresh.length > 0 ? await table.step("vote", (inner) => holdPoll(inner, footing, running, notes)) : null;
  if (changes.length > 0) table.tell(FACILITATORS_CHANGES, changes.map(changeShown));
  const round: GroundRound = {
    ...(polled?.poll ?? NO_POLL),
    critiques: critiques.map(({ seat, source, quote }) => ({ seat: seat.id, source, text: quote })),
    dropped,
    changes,
    waiting: waiting.length,
  };
  return { round, fresh, waiting, polled };
}
