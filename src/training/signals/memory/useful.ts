import type { Said, Told } from "../../../core/reader.ts";
import type { Ask, View } from "../../../core/view.ts";
import { changed, type Deal, scoreOf } from "../../../games/negotiation/deals.ts";
import { dealIn, reactionIn, type Value } from "../../../procedures/negotiate/forms.ts";
import { situationOf } from "../../../procedures/negotiate/knowledge.ts";
import { knowledgeOf, type Observed, type Posed } from "../../../procedures/play/knowledge.ts";
import { MOST_NAMED } from "../../../procedures/play/rules.ts";
import { planOf } from "../../../procedures/play/talk.ts";

// Which of the things that a seat has heard are of use to it at an ask. All is read from the seat's own view.

type Item = Told | Said;

/** For each item of the kind that can be of use, by its id, whether it is. `heard` is all of this step, oldest first. */
type Judge = (ask: Ask, view: View, heard: readonly Item[]) => Map<string, boolean>;

type Actions = Observed["played"]["actions"];

const observedIn = (item: Item): Partial<Observed> => (item.type === "told" ? Object(item.data) : {});

/** What each player has announced since the last outcome, or else did the last time that this stage was played. */
function expectedAt(stage: number, { seats, actions }: Observed["rules"], heard: readonly Item[]): Actions {
  const last = heard.map((item) => observedIn(item).played).findLast((played) => played?.stage === stage);
  const since = heard.slice(heard.findLastIndex((item) => observedIn(item).played) + 1);
  return seats.map((seat, player) => {
    const word = since.findLast((item) => item.type === "said" && item.purpose === "talk" && item.speaker.id === seat);
    const plan = (word as Said | undefined)?.value as Value | undefined;
    const announced = actions[player]?.findIndex((_, action) => planOf(action) === plan?.plan?.[0]) ?? -1;
    return announced >= 0 ? announced : (last?.actions[player] ?? null);
  });
}

/** How many of the others act alike in both. A crowd is only counted to its players, so there any may match any. */
function agreement(one: Actions, other: Actions, me: number): number {
  const left = other.with(me, null);
  return one.filter((action, player) => {
    const match = one.length > MOST_NAMED ? left.indexOf(action) : player;
    if (player === me || action === null || left[match] !== action) return false;
    left[match] = null;
    return true;
  }).length;
}

/**
 * A player must answer what the others are expected to do. So it is served by the outcomes of the rounds in which they
 * came closest to that, and by its private points from those rounds if its objective counts them.
 */
const inGame: Judge = ({ data }, view, heard) => {
  const [known, { stage = 0 }] = [knowledgeOf(view), Object(data) as Posed];
  if (!known || known.me < 0) return new Map();
  const expected = expectedAt(stage, known.rules, heard);
  const closeness = new Map<string, number>();
  const rounds: number[] = [];
  for (const item of heard) {
    const { played, earned } = observedIn(item);
    if (played) rounds.push(played.stage === stage ? agreement(played.actions, expected, known.me) : 0);
    const counts = played || known.own.objective.own !== 0;
    if (played || earned) closeness.set(item.id, counts ? (rounds.at(-1) ?? 0) : 0);
  }
  // The last round is often the very one that the expectation comes from.
  const closest = rounds.slice(0, -1).reduce((a, b) => Math.max(a, b), 1);
  return new Map([...closeness].map(([id, close]) => [id, close >= closest]));
};

/**
 * A party is served by the others' wishes and offers that would give it more than the deal now before it, since there
 * it has allies. A mediator has no scores, and is served by the wishes of those who rejected a text.
 */
const inNegotiation: Judge = (ask, view, heard) => {
  const situation = situationOf(ask, view);
  if (!situation) return new Map();
  const { rules, party } = situation;
  const said = heard.filter((item): item is Said => item.type === "said");
  const offerIn = ({ key, value }: Said): Deal | undefined =>
    key.startsWith("offer-") ? dealIn(rules.issues, value as Value) : undefined;
  const deal = situation.deal ?? said.map(offerIn).findLast(Boolean);
  const isOfUse = (item: Said): boolean => {
    // With no deal to compare it with, a wish may name any option.
    const { accepts, wish } = reactionIn(rules.issues, [], item.value as Value);
    if (!party) return !accepts && wish !== null;
    const wanted = deal && (wish ? changed(deal, wish) : offerIn(item));
    return deal !== undefined && wanted !== undefined && scoreOf(party, wanted) > scoreOf(party, deal);
  };
  return new Map(said.filter(({ speaker }) => speaker.id !== view.seat.id).map((item) => [item.id, isOfUse(item)]));
};

const JUDGES = { play: inGame, negotiate: inNegotiation };

export type Labelled = keyof typeof JUDGES;

export const LABELLED = Object.keys(JUDGES) as Labelled[];

export const procedureAt = ({ purpose }: Ask): Labelled => (purpose ? "play" : "negotiate");

/** What was heard in another step was under other rules, so it is never of use. */
export function usesAt(ask: Ask, view: View): Map<string, boolean> {
  const heard = view.heard().filter(({ id }) => id.startsWith(`${ask.step}/`, id.indexOf(":") + 1));
  return JUDGES[procedureAt(ask)](ask, view, heard);
}
