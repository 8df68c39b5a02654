import { commonGround } from "../src/procedures/ground/ground.ts";
import { floor, people } from "./floor.ts";
import { QUESTION } from "./opinions.ts";

export const TREES = "The council should plant more oak trees for shade.";
export const BINS = "The council should empty litter bins every day.";
export const LIGHTS = "The council should light dark footpaths at night.";
export const SWINGS = "The council should repair broken playground swings.";

/** Two camps of three. */
export const VIEWS: Record<string, string> = {
  ann: `${TREES} ${SWINGS}`,
  bob: `${TREES} ${SWINGS}`,
  cy: `${TREES} ${SWINGS}`,
  dee: `${BINS} ${LIGHTS}`,
  eve: `${BINS} ${LIGHTS}`,
  flo: `${BINS} ${LIGHTS}`,
};
export const SIX = Object.keys(VIEWS);

export const MEDIATOR = { id: "mediator", role: "mediator", kind: "model" as const };
export const FACILITATOR = { id: "facilitator", role: "facilitator", kind: "person" as const };

/** Rates each draft by its text, and ranks by those ratings. */
export function ballotBy({ fields }, rate: (text: string) => number) {
  const scored = fields.ratings.options.map(({ id, label }) => [id, rate(label)]);
  const ranking = [4, 3, 2, 1, 0].map((n) => scored.filter(([, score]) => score === n).map(([id]) => id));
  return { ratings: Object.fromEntries(scored), ranking: ranking.filter(({ length }) => length > 0) };
}

/** A room of six that finds common ground in one ballot, unless `settings` ask for more. */
export async function groundRoom({
  settings = {},
  more = [],
  draft = `${TREES} ${BINS}`,
  guess = () => 2,
  ...setup
} = {}) {
  const room = await floor(commonGround, {
    question: QUESTION,
    seats: [...people(...SIX), MEDIATOR, ...more],
    answer({ key, form }) {
      if (key.startsWith("draft")) return draft;
      return key === "guess" || key === "ballot" ? ballotBy(form, guess) : undefined;
    },
    settings: { items: 0, smallGroups: false, rounds: 1, groups: 2, ...settings },
    ...setup,
  });
  const ballot = async (seat = "ann") => (await room.sight(seat, "ballot")).ask;
  return {
    ...room,
    ballot,
    options: async () => (await ballot()).form.fields.ratings.options,
    async opine(views = VIEWS) {
      const items = {};
      for (const [id, view] of Object.entries(views))
        items[id] = (await room.answer(id, "opinions", view, { kind: "opinion" })).item;
      return items;
    },
    async vote(rate: (text: string, seat: string) => number, voters = SIX) {
      for (const id of voters)
        await room.answer(
          id,
          "ballot",
          ballotBy((await ballot(id)).form, (text) => rate(text, id)),
        );
      if (voters.length < SIX.length) await room.close("ballot");
    },
    async outcome() {
      const { outcome, record } = await room.done;
      return record.spell(outcome);
    },
  };
}
