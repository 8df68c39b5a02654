import { isObject } from "../core/json.ts";

/** What rooms and reports need to know of a procedure. It is apart from the procedures, so that asking loads none. */
export interface Customs {
  /** It puts something to the mediator's chair. */
  isMediated?: true | ((settings: Record<string, unknown>) => boolean);
  /** It counts a quorum, so its roster is fixed once the room begins. */
  isRostered?: true;
  /** It shows nobody's name, so people need give none. */
  isAnonymous?: true;
  /**
   * Its section of the report holds only what it publishes anyway. Others may give what a person answered in private:
   * `mediate` cites opinions and critiques, `slate` says who is matched to what, `debate` shows each speaker's stances,
   * and an unknown procedure's whole outcome is printed.
   */
  isDiscreet?(settings: Record<string, unknown>): boolean;
  /** It ends in a decision record, and an excerpt of an answer is part of a text that was voted on. */
  enacts?: true;
  /** A crowd votes on its statements, which can be exported as Pol.is files. */
  hasConversation?: true;
}

const isDiscreet = (): boolean => true;

// Settings are as the brief gave them, so one may be left out, or stand for an earlier step's outcome.

const isEmpty = (given: unknown): boolean =>
  given === undefined || (isObject(given) && Object.keys(given).length === 0);

/** A game's section gives away whatever was kept from other players: payoffs, types, aims, slips and private talk. */
function isOpenGame({ types, objectives, noise, payoffs = "open", talk }: Record<string, unknown>): boolean {
  return isEmpty(types) && isEmpty(objectives) && !noise && payoffs === "open" && isAloud({ talk });
}

/** A decision's diagnosis says who withheld or misstated what, which gives away something of any private talk. */
const isAloud = ({ talk }: Record<string, unknown>): boolean =>
  !isObject(talk) || ((isEmpty(talk.links) || talk.links === "all") && !("outcome" in talk));

const mayLink = ({ designer, allow }: Record<string, unknown>): boolean =>
  designer !== "program" && (!Array.isArray(allow) || allow.some((kind) => kind === "link" || isObject(kind)));

const CUSTOMS = new Map<string | undefined, Customs>([
  ["mediate", { isMediated: true }],
  ["slate", { isMediated: true }],
  ["measure", { isDiscreet }],
  ["map", { isDiscreet }],
  ["draw", { isDiscreet }],
  ["draft", { isDiscreet }],
  ["survey", { isDiscreet }],
  ["scenario", { isDiscreet }],
  // Its section traces lost delegations, voter by voter.
  ["vote", { isDiscreet: ({ delegate }) => !delegate }],
  ["play", { isDiscreet: isOpenGame }],
  ["decide", { isDiscreet: isAloud }],
  ["listen", { isDiscreet, isAnonymous: true, hasConversation: true }],
  ["common-ground", { isDiscreet, isMediated: true }],
  ["adopt", { isDiscreet, isMediated: true, isRostered: true, enacts: true }],
  ["design", { isDiscreet: (settings) => isOpenGame(settings) && !mayLink(settings) }],
  ["negotiate", { isDiscreet, isMediated: ({ mediator }) => mediator === "chair" }],
  ["fictitious-play", { isDiscreet: isOpenGame }],
]);

export const customsOf = (procedure: string | undefined): Customs => CUSTOMS.get(procedure) ?? {};
