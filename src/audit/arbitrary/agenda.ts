import type { Exhibit } from "../../report/audit/shape.ts";
import { count, percent } from "../../report/phrases.ts";
import { type Found, lacking } from "../examiner.ts";
import { majoritiesOf } from "../polls/majorities.ts";
import {
  changeIn,
  changeInWords,
  extentInWords,
  idsIn,
  isSealed,
  isSingle,
  MATERIAL,
  nameIn,
  namesIn,
  type Poll,
  type Sealed,
} from "../polls/poll.ts";
import { Recounts, TOO_DEAR } from "../polls/recounts.ts";
import { copyIn, isSplittable, spoilerIn } from "./entrants.ts";
import { ordersIn } from "./orders.ts";

const MOST_ORDERS = 12;
/** A copy that needs more of its original's voters than this is a real rival, and no trick. */
const TOKEN_SHARE = 0.1;

function byOrdering(poll: Poll | Sealed): Found {
  if (isSealed(poll) ? poll.winners.length > 1 : !isSingle(poll))
    return lacking("Votes taken in pairs cannot choose several winners, so no order of them was tried.");
  const majorities = majoritiesOf(poll);
  if (typeof majorities === "string") return lacking(majorities);
  const orders = ordersIn(majorities.table, MOST_ORDERS);
  const reached = [...orders.keys()];
  const figures = {
    orders: Array.from(orders, ([winner, order]) => ({ winner: poll.options[winner]?.id, order: idsIn(poll, order) })),
  };
  if (reached.length < 2) {
    const evidence = `If the options were put to the vote in pairs, no order was found that elects any but ${namesIn(poll, reached)}.`;
    return { flagged: false, evidence, figures };
  }
  const spelled = (order: readonly number[]): string => order.map((option) => nameIn(poll, option)).join(", then ");
  const exhibit: Exhibit = {
    caption: "Orders of voting. Each option meets the survivor of those before it, and needs more votes to replace it",
    head: ["To elect", "Take them in this order"],
    rows: Array.from(orders, ([winner, order]) => [nameIn(poll, winner), spelled(order)]),
  };
  const other = reached.find((option) => !poll.winners.includes(option)) as number;
  const order = orders.get(other) as number[];
  const example = order.length <= 6 ? ` For ${nameIn(poll, other)}, the order is ${spelled(order)}.` : "";
  const evidence = `By putting the options to the vote in pairs, whoever sets the order could elect any of ${namesIn(poll, reached)}.${example}`;
  return { flagged: true, evidence, exhibits: [exhibit], figures };
}

async function bySpoiler(poll: Poll, recounts: Recounts): Promise<Found[]> {
  const { tried, spoiler } = await spoilerIn(poll, recounts);
  if (tried === 0) return [];
  const losers = poll.options.length - poll.winners.length;
  const which = tried < losers ? `any of the ${count(tried, "strongest loser")}` : "any one loser";
  if (!spoiler)
    return [{ flagged: false, evidence: `The result is the same without ${which}.`, figures: { spoiler: null } }];
  const { option, winners } = spoiler;
  return [
    {
      flagged: changeIn(poll, winners) >= MATERIAL,
      evidence: `Adding ${nameIn(poll, option)} to the ballot changed the result, though it lost: without it, ${changeInWords(poll, winners)}${extentInWords(poll, winners)}.`,
      figures: { spoiler: { option: poll.options[option]?.id, winners: idsIn(poll, winners) } },
    },
  ];
}

async function byCopy(poll: Poll, recounts: Recounts): Promise<Found> {
  if (!isSplittable(poll)) {
    return isSingle(poll) && poll.rule.name !== "plurality"
      ? {
          flagged: false,
          evidence: "Voters mark each option by itself, so an added option takes nothing from another.",
        }
      : lacking("Voters mark each option by itself, and the ballots do not say how they would mark a new one.");
  }
  const copy = await copyIn(poll, recounts);
  if (!copy) {
    const evidence =
      "No near copy of an option was found that would change the result, with up to half of that option's voters.";
    return { flagged: false, evidence, figures: { copy: null } };
  }
  const { option, share, winners } = copy;
  const given =
    share === 0 ? "that every voter ranked just below it" : `that ${percent(share)} of its voters preferred`;
  const rival = share > TOKEN_SHARE ? ` A flag needs a copy that at most ${percent(TOKEN_SHARE)} prefer.` : "";
  return {
    flagged: share <= TOKEN_SHARE && changeIn(poll, winners) >= MATERIAL,
    evidence: `If a near copy of ${nameIn(poll, option)} were added ${given}, ${changeInWords(poll, winners)}${extentInWords(poll, winners)}.${rival}`,
    figures: { copy: { of: poll.options[option]?.id, share, winners: idsIn(poll, winners) } },
  };
}

async function byAdding(poll: Poll | Sealed): Promise<Found[]> {
  if (isSealed(poll)) return [lacking(poll.lack)];
  const recounts = new Recounts(poll);
  return recounts.isOfUse ? [...(await bySpoiler(poll, recounts)), await byCopy(poll, recounts)] : [lacking(TOO_DEAR)];
}

/** What whoever runs the vote could reach with the voters' views unchanged. Ways that could not be tried are named. */
export async function agendaIn(poll: Poll | Sealed): Promise<Found> {
  const ways = [byOrdering(poll), ...(await byAdding(poll))];
  const inOrder = [true, false, null].flatMap((flagged) => ways.filter((way) => way.flagged === flagged));
  const exhibits = ways.flatMap((way) => way.exhibits ?? []);
  return {
    flagged: inOrder[0]?.flagged ?? null,
    evidence: [...new Set(inOrder.map(({ evidence }) => evidence))].join(" "),
    ...(exhibits.length > 0 && { exhibits }),
    figures: Object.assign({}, ...ways.map(({ figures }) => figures)),
  };
}
