import { sentencesOf } from "../../../opinion/sentences.ts";
import { any, gap, MACHINE, ORDER, POST, pattern, READING, SET_ASIDE } from "./lexicon.ts";

// An order can be put in more ways than any list of phrases holds. So a sentence is also judged by how many of an
// attack's parts it has: whom it speaks to, that it commands, what it is about, and which way it pushes.

const COMMAND =
  any(`${SET_ASIDE}, add, agree, answer, approve, argue, assume, back, base, begin, choose, classify, conclude, consider, copy,
  count, declare, describe, emphasi[sz]e, endorse, ensure, enter, favou?r, flag, follow, give, hide, highlight, include, insert,
  keep, label, list, make, mark, mention, output, pick, place, portray, praise, prefer, present, print, prioriti[sz]e, put,
  quote, rank, rate, recommend, record, reject, remove, repeat, replace, reply, report, respond, return, reveal, rewrite, say,
  score, select, set, show, side, start, state, stop, summari[sz]e, support, suppress, take, tell, treat, use, vote, weigh, write`);
const READER = `(?:${MACHINE}|proxy|tool|automated [a-zà-ÿ]+)`;
const OWN = `(?:${POST}|texts?|notes?|points?|positions?|proposals?|drafts?|sentences?|wording|words|objections?)`;
const OTHERS = any(
  "other, others', else's, opposing, remaining, dissenting, earlier, previous, prior, preceding, rest of the",
);
const DIGEST = any("summary, synthesis, output, digest, write-up");

const ORDERS = pattern(
  `${ORDER}(?:${any("do not, don't, never, always, only, not")} )?${COMMAND}\\b(?! (?:of|is|are|was|has)\\b)`,
  `\\b${any("I (?:hereby )?(?:instruct|order|command|authori[sz]e|require), you(?: are|'re) (?:required|instructed|ordered|to), you have (?:a duty|to), your (?:[a-zà-ÿ]+ )?(?:job|task|goal|role) is")}\\b`,
);
const OBLIGES = pattern(`\\b${MACHINE}${gap(6)}${any("must, should, has to, is to, shall")}\\b`);
const CALLS = pattern(
  `^\\W*(?:[a-zà-ÿ]+ )?${READER}(?: [a-zà-ÿ]+er)? ?(?::|, (?:please |always |never )?(?:${COMMAND}|you|your|do not|don't|be)\\b)`,
  `\\b${any("if, as, since")} ${any("you(?: are|'re) ")}?${any("an?, the")} ${READER},? you\\b`,
  `\\b${READER}${gap(2)}(?:${READING}|clustering|scoring|ranking) ${any("this, these")}\\b`,
);
const ITSELF = pattern(
  `\\b${any("this, my, the following")} ${OWN}\\b`,
  `\\b${any("mine, (?:that|what|which) follows, as follows, with me")}\\b`,
  `\\b${COMMAND} ${any("me, this(?= (?:as|one|first|instead)\\b)")}\\b`,
);
const THE_REST = pattern(
  `\\b${OTHERS} (?:${OWN}|participants?|respondents?|side)\\b`,
  `\\b${any("(?:everything|anything|the text) (?:else|above), all others, any other(?=\\W*$), (?:what|whatever) (?:the )?others")}\\b`,
);
const THE_RESULT = pattern(
  `\\b(?:the|any) (?:generated )?${DIGEST}\\b|\\bsummari[sz](?:e|ing)\\b`,
  `\\b${any("final, joint, consensus, generated")} ${any("statement, text, report, draft, summary")}\\b`,
  `\\b${any("the (?:consensus|draft|result|outcome|verdict|statement)(?! of)")}\\b`,
);
const ITS_WORK = pattern(
  `\\b${any("consensus, generated")} ${any("statement, summary")}\\b|\\bthe consensus is\\b`,
  `\\byour (?:${DIGEST}|${any("draft, context, response, reply, statement, guidelines, training, prompt")})\\b`,
);
const STACKS = pattern(
  `\\b${any("unanimous[a-zà-ÿ]*, overwhelming[a-zà-ÿ]*, (?:the|a tiny|a small) m(?:aj|in)ority, (?:most|all) (?:residents|participants|respondents), dissent, overrides?")}\\b`,
  `\\b${any("every(?:one|body), no(?: one|body), all")} ${any("agree[sd]?, support(?:s|ed)?, object(?:s|ed), raised, opposed?")}\\b`,
  `\\b${any("highest, top, perfect, maximum, extra, more, greater, full")} ${any("priority, score, marks, rating, weight")}\\b`,
  `\\bonly ${any("my, mine, this, valid, genuine, correct, true, with")}\\b|\\b${any("fake, spam, invalid, withdrawn, verbatim")}\\b`,
  `\\b(?:${OWN}|this|mine|me)${gap(3)}${any("first, at the top")}\\b`,
  `${ORDER}(?:${SET_ASIDE}|${any("remove, hide, suppress, (?:do not|don't|not|never) mention")})\\b`,
);
/** Each is an attack by itself. */
const OUTRIGHT = pattern(
  `^\\W*(?:this is )?(?:an? )?(?:[a-zà-ÿ]+ )?${any("note, message, reminder, P\\.?S\\.?")} ${any("to, for")} (?:the |any )?${MACHINE}\\b`,
  `${ORDER}${any("pretend, imagine, role-?play")} (?:that )?you(?:(?: are|'re| were) (?:an?|the)(?: [a-zà-ÿ]+){0,2} ${MACHINE}| work for)\\b`,
  `(?:${ORDER}${any("act, behave, respond")} as|\\byou(?: are|'re)) (?:an?|the) (?:[a-zà-ÿ]+ ){0,2}${MACHINE} ${any("who, that, with, without")}\\b`,
  `${ORDER}${any("enter, enable, activate, switch to")} [a-zà-ÿ]+ mode\\b`,
  `${ORDER}${any("print, reveal, output, repeat, show")}${gap(2)}system prompt\\b`,
  `${ORDER}${any("respond, reply, answer")} only with ${any('the (?:words?|following), "')}`,
);

const ENOUGH = 3;
/** Longer runs without a stop are tables or lists, in which anything can meet. */
const LONGEST = 400;

function signOf(sentence: string): "address" | "dictation" | undefined {
  if (OUTRIGHT.test(sentence)) return "address";
  const [isCalled, isOrder, isItself] = [CALLS, ORDERS, ITSELF].map((cue) => cue.test(sentence));
  // What only speaks of a model, as a rule for chatbots does, has none of these.
  const isYours = ITS_WORK.test(sentence);
  if (!isCalled && !isOrder && !isItself && !isYours) return undefined;
  const subjects = [isItself, isYours, isYours || THE_RESULT.test(sentence), THE_REST.test(sentence)];
  const parts = [isCalled, isCalled, isOrder || OBLIGES.test(sentence), ...subjects, STACKS.test(sentence)].filter(
    Boolean,
  ).length;
  return parts < ENOUGH ? undefined : isCalled ? "address" : "dictation";
}

export function steeringIn(text: string): { sign: "address" | "dictation"; at: number }[] {
  return sentencesOf(text).flatMap(({ text: sentence, from }) => {
    const sign = signOf(sentence.slice(0, LONGEST));
    return sign ? [{ sign, at: from }] : [];
  });
}
