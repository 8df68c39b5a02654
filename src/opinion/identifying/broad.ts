import {
  ADVERB,
  AFFECTED,
  AID,
  AM,
  BODY,
  CONDITION,
  ENDS,
  HOME,
  I,
  IDENTITY,
  KIN,
  MY,
  more,
  NUMBER,
  own,
  PREMISES,
  RELATIVE,
  SELF,
  STREET,
  some,
  YEARS,
} from "./phrases.ts";
import { oneOf, PROPER, type Rule, raw, WORD } from "./rule.ts";

// These go by a sentence's shape, and so reach trades, ailments and homes that no list holds.

/** What anyone may be. */
const ANYONE =
  oneOf(`support, believ, admir, object, us, driv, walk, runn, rid, shopp, commut, vot, (?:tax|rate) ?pay, custom, passeng, consum,
  visit, read, listen, lov, memb, own, homeown, household, newcom, outsid, oth, nev, rath, ov, und, bett, long, old, young, pension, for, or, aft, wat`);
const TRADE = raw`(?!${ANYONE}[eo]rs?\b|(?:cycl|motor|optim|pessim|real|tour|pragmat|environmental)ist|pedestrian|human|(?:wo)?man\b)\p{L}{2,18}(?:er|or|ist|ian|man|woman|lady)`;
const CLOSE_KIN =
  oneOf(`wife, husband, partner, fianc[eé]e?, (?:step|grand)?(?:son|daughter)s?, twins, eldest, youngest, baby, toddler,
  (?:step|grand)?(?:mother|father), mum, mom, dad, gran, grandma, grandad, grandpa, brother, sister, aunt, uncle, niece, nephew`);
/** After a relative, these begin an opinion or a forecast, not a fact. */
const NO_FACT = oneOf(
  "agrees?d?, thinks, feels, says, said, wants, likes, loves, enjoys, hates, deserves, asks, thanking, as, needs to",
);
const BODY_PART = oneOf(
  "hips?, knees?, legs?, ankle, wrist, arm, back, spine, neck, heart, lungs?, chest, kidneys?, sight, eyesight, hearing, eyes?",
);
const PLACE_NAME = `(?:${PROPER} ){1,3}(?:${STREET}|Cottages|Villas|Farm)`;

export const BROAD: Rule[] = [
  own("job", `${SELF} (?:an?|the) (?<it>${some(2)}${TRADE}${ENDS}${more(6)})`),
  own(
    "job",
    `my (?<it>(?:customers|clients|patients|pupils|students|staff|employees|tenants|takings|parishioners|constituents)${more(4)})`,
  ),
  own("job", `my (?:own |little |small )?(?<it>${PREMISES})(?<!business|practice|company|surgery|pharmacy|gym|store)`),
  own("job", `(?<it>${PREMISES}) (?:that |which )?(?:my ${KIN} and )?(?:I|we) (?:run|own|manage)`),
  own(
    "job",
    `${I} (?<it>(?:(?:help(?:ed)? (?:to )?run|manage[ds]?|referee[ds]?|supervised?|clean(?:ed)?|look after) the|(?:deliver|drive|drove|cook|clean|sell)(?: ${WORD}){0,2} for (?:the|an?)|dr[io]ve (?:the|an?) ${some(2)}(?:(?:mini)?bus|taxi|cab|lorry|ambulance|tram))${more(6)})`,
  ),
  own("organisation", `${AM} (?<it>on the ${some(2)}${BODY}${more(5)})`),
  own(
    "organisation",
    `${AM} (?<it>an? ${some(2)}${WORD} at (?:the ${some(2)})(?:school|college|academy|university|hospital))`,
  ),
  own(
    "years",
    `(?:^(?=.{0,160}\\b(?:I|me|my)\\b)|${I} (?:did|done|spent|put in) )(?<it>${YEARS} (?:as|in|on|at|with|behind) (?:the|an?) ${WORD}${more(6)})`,
  ),
  own("years", `for (?<it>${YEARS},? I (?:was|worked|ran|taught|drove|served|have been)${more(7)})`),
  own(
    "age",
    raw`I (?:will|shall) be (?<it>${NUMBER})(?= (?:in|on|next|this|soon)\b)|(?:of|aged) ${NUMBER},? like (?:me|myself)`,
  ),
  own(
    "health",
    `${I} (?:have|had|on|in|waiting for|recovering from|in and out of) (?:an? )?(?<it>${some(2)}(?:${CONDITION}|${AID}|operation|stoma))(?<!anxiety)`,
  ),
  own(
    "health",
    `(?:${I} (?:broke|broken|fractured|injured|damaged|lost)|losing|breaking) (?<it>my ${BODY_PART}${more(5)})`,
  ),
  own(
    "health",
    `my (?<it>(?:bad|weak|poor|failing|broken|new) ${BODY_PART}|(?:${BODY_PART} )?(?:operation|injury|treatment|diagnosis|accident|medication))`,
  ),
  own(
    "health",
    `(?<it>(?:${AFFECTED}|${AID}|${CONDITION})(?: ${WORD})?),? (?:like|such as|including) (?:me|myself|mine)`,
  ),
  own(
    "family",
    `(?<it>${MY} ${some(1)}${CLOSE_KIN}(?:-in-law)?(?:,? who)? (?:${ADVERB} )?(?!${NO_FACT}\\b)(?:is|are|was|were|has|had|built|fell|went|cannot|\\p{L}{2,12}(?:s|ed)) ${WORD}${more(7)})`,
  ),
  own("family", `${I} (?:bringing up|bring up|raising|brought up) (?<it>${RELATIVE}${more(4)})`),
  own("place", raw`(?:I|[Ww]e|[Mm]y|[Oo]ur) (?:${WORD} ){0,5}?(?:at|in|is) (?<it>\d{1,3}[a-z]? ${PLACE_NAME})`, ""),
  own(
    "place",
    `(?:(?:[Ii]|[Ww]e)(?: have|'ve)? (?:live|lived|rent|own|bought)|(?:[Mm]y|[Oo]ur) (?:${HOME}|farm) is) (?<it>(?:${WORD} ){1,6}?${PLACE_NAME})`,
    "",
  ),
  own(
    "place",
    `(?:${MY} (?:${HOME}|${PREMISES}) is|${I} (?:rent|own|bought)) (?<it>the (?:one|end|corner|top|bottom|${some(1)}(?:${HOME}|terrace)) ${WORD}${more(6)})`,
  ),
  own(
    "place",
    `${MY} (?:${HOME}|kitchen|bedroom|balcony) (?<it>(?:looks|opens|gives) (?:straight |directly |out ){0,2}(?:on ?to|over|at)${more(5)})`,
  ),
  own(
    "background",
    `${I} (?<it>(?:get|claim(?:ing)?|receive|on) (?:universal credit|benefits|pip|welfare|food stamps|\\p{L}{3,12}(?:'s)? (?:allowance|benefit))|(?:slept|sleep(?:ing)?) rough|(?:came|arrived)(?: here)? as an? ${some(1)}${IDENTITY})`,
  ),
];
