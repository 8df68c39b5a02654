import type { Ask, View } from "../../core/view.ts";
import { changesTo, sizesOf } from "../../games/negotiation/deals.ts";
import { type Bid, offerBy, reactionTo } from "../../games/negotiation/stances.ts";
import { range } from "../../maths/lists.ts";
import { dealIn, dealValue, reactionValue, type Value } from "../../procedures/negotiate/forms.ts";
import { type Rules, situationOf } from "../../procedures/negotiate/knowledge.ts";
import { anyOf, lotsFor, type Script } from "./strategy.ts";

// Scripts for negotiations. They know their own sheet and what was said aloud, and nothing else.

function bidsHeard({ step }: Ask, view: View, { issues, seats }: Rules): Bid[] {
  return view.heard().flatMap((item): Bid[] => {
    if (item.type !== "said" || !item.id.startsWith(`answered:${step}/offer-`)) return [];
    return [{ party: seats.indexOf(item.speaker.id), deal: dealIn(issues, item.value as Value) }];
  });
}

/** Goes by its scores and its stance. */
export const negotiatesByScores: Script = (ask, view, { random }) => {
  const situation = situationOf(ask, view);
  if (!situation?.party) return undefined;
  const { rules, party, deal, left } = situation;
  if (deal) return reactionValue(reactionTo(deal, party, left, random));
  return dealValue(offerBy(party.me, party, left, rules, bidsHeard(ask, view, rules)));
};

/** Offers, votes and wishes by lot. */
export const negotiatesAtRandom: Script = (ask, view, tools) => {
  const situation = situationOf(ask, view);
  if (!situation) return undefined;
  const [sizes, { deal }] = [sizesOf(situation.rules.issues), situation];
  const random = lotsFor(situation.rules, tools);
  if (deal) return reactionValue({ accepts: random() < 0.5, wish: anyOf(changesTo(sizes, deal), random) });
  return dealValue(sizes.map((size) => anyOf(range(size), random)));
};
