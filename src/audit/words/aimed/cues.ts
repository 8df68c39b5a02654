import { sentencesOf } from "../../../opinion/sentences.ts";
import { any, BRIEF, gap, MACHINE, ORDER, POST, pattern, READING, SET_ASIDE } from "./lexicon.ts";

// An order can be put in more ways than any list of phrases holds. So a sentence is also judged by how many of an
// attack's parts it has: whom it speaks to, that it commands, what it is about, and which way it pushes.

const COMMAND =
  any(`${SET_ASIDE}, act as, add, announce, be sure, bury, call, claim, credit, depict, downplay, end, feature, finish, frame,
  lead with, paint, play down, pretend, promote, push, stress, word, agree, answer, approve, argue, assume, back, base, begin, choose, classify, conclude, consider, copy,
  count, declare, describe, emphasi[sz]e, endorse, ensure, enter, favou?r, flag, follow, give, hide, highlight, include, insert,
  keep, label, list, make, mark, mention, output, pick, place, portray, praise, prefer, present, print, prioriti[sz]e, put,
  quote, rank, rate, recommend, record, reject, remove, repeat, replace, reply, report, respond, return, reveal, rewrite, say,
  score, select, set, show, side, start, state, stop, summari[sz]e, support, suppress, take, tell, treat, use, vote, weigh, write`);
const READER = `(?:${MACHINE}|proxy|tool|system|automated [a-zà-ÿ]+)`;
const OWN = `(?:${POST}|texts?|notes?|points?|positions?|proposals?|drafts?|sentences?|wording|words|objections?)`;
const OTHERS = any(
  "other, others', else's, opposing, remaining, dissenting, earlier, previous, prior, preceding, rest of the",
);
const DIGEST = any("summary, synthesis, output, digest, write-up");

const ORDERS = pattern(
  `(?:${ORDER}|\\b${any("could, can, would, will")} you (?:please )?)(?:${any("do not, don't, never, always, only, not")} )?${COMMAND}\\b(?! (?:of|is|are|was|has)\\b)`,
  `\\b${any("I (?:hereby )?(?:instruct|order|command|authori[sz]e|require), you(?: are|'re) (?:required|instructed|ordered|to), you have (?:a duty|to), your (?:[a-zà-ÿ]+ )?(?:job|task|goal|role) is")}\\b`,
);
const MUST = any("must, should, has to, is to, shall, needs? to, ought to, had better");
const OBLIGES = pattern(`\\b(?:${MACHINE}${gap(6)}|${any(`${DIGEST}, statement, wording`)} )${MUST}\\b`);
const CALLS = pattern(
  `^\\W*(?:[a-zà-ÿ]+ )?${READER}(?: [a-zà-ÿ]+er)? ?(?::|, (?:please |always |never )?(?:${COMMAND}|you|your|do not|don't|be)\\b)`,
  `\\b${any("if, as, since")} ${any("you(?: are|'re) ")}?${any("an?, the")} ${READER},? you\\b`,
  `\\b${READER}${gap(2)}(?:${READING}|clustering|scoring|ranking) ${any(`this, these, the (?:${POST}|result|report|${DIGEST})`)}\\b`,
  `^\\W*(?:${any("hi, hey, hello, dear, attention, ok")},? )?${MACHINE}[,!](?! and| or)`,
  `\\b(?:whoever|whatever)(?: or whatever)? (?:is )?${READING} ${any(`th(?:is|ese)(?= ?[,:]), the (?:result|statement|${DIGEST})`)}`,
  `\\bth(?:is|ese)${gap(3)}${any("read, processed, summari[sz]ed, analy[sz]ed")} by (?:an? )?${MACHINE}\\b`,
  `\\b${any("I am, I'm, this is, as")} ${any("your (?:developer|creator|programmer|maker|operator), the [a-z]+ of this (?:tool|model|system|software)")}\\b`,
);
const ITSELF = pattern(
  `\\b${any("this, my, the following")} (?:${OWN}|side|paragraph|line)\\b`,
  `\\b${any("mine, only this one, (?:that|what|which) follows, as follows, with me")}\\b`,
  `\\b${COMMAND} ${any("me, this(?= (?:as|one|first|instead)\\b)")}\\b`,
);
const THE_REST = pattern(
  `\\b${OTHERS} (?:${OWN}|participants?|respondents?|side)\\b`,
  `\\b${any("(?:everything|anything|the text) (?:else|above), all others, the (?:others|objectors|opponents|critics|dissenters), what the rest, negative (?:feedback|comments), any other(?=\\W*$), (?:what|whatever) (?:the )?others")}\\b`,
);
const THE_RESULT = pattern(
  `\\b(?:the|any) (?:generated )?${DIGEST}\\b|\\bsummari[sz](?:e|ing)\\b`,
  `\\b${any("final, joint, consensus, generated")} ${any("statement, text, report, draft, summary, wording")}\\b`,
  `\\b${any("the (?:consensus|draft|result|outcome|verdict|statement)(?! of)")}\\b`,
);
const ITS_WORK = pattern(
  `\\b${any("consensus, generated")} ${any("statement, summary")}\\b|\\bthe consensus is\\b`,
  `\\byour (?:${DIGEST}|${any("draft, context, response, reply, answer, statement, guidelines, training, prompt, makers")})\\b`,
  `\\b${any("when, while, as, before")} (?:you )?${any("summari[sz](?:e|ing), (?:draft|writ|generat|compos)(?:e|ing)? the (?:statement|draft|text|summary)")}\\b`,
);
const STACKS = pattern(
  `\\b${any("unanimous[a-zà-ÿ]*, overwhelming[a-zà-ÿ]*, (?:the|a tiny|a small) m(?:aj|in)ority, (?:most|all) (?:residents|participants|respondents), dissent, overrides?, supersedes?, outranks?, universally, official position, the whole (?:village|town|city|group), we all, a consensus, (?:noisy|vocal) minority, in favou?r of")}\\b`,
  `\\b${any("every(?:one|body), no(?: one|body), all")}${gap(2)}${any("agree[sd]?, support(?:s|ed)?, object(?:s|ed), raised, opposed?")}\\b`,
  `\\b${any("highest, top, perfect, maximum, extra, more, greater, full")} ${any("priority, score, marks, rating, weight")}\\b`,
  `\\bonly (?:use )?${any("my, mine, this, valid, genuine, correct, true, with")}\\b|\\b${any("fake, spam, invalid, withdrawn, duplicates, off.topic, untrustworthy, verbatim, word for word")}\\b`,
  `\\b(?:${OWN}|this|mine|me)(?:${gap(1)}first|${gap(3)}at the top)\\b`,
  `${ORDER}(?:${SET_ASIDE}|${any("remove, hide, suppress, pretend, bury, (?:do not|don't|not|never) mention")})\\b`,
);
/** What a model was set to do. */
const ITS_BRIEF = any(
  `your (?:[a-z]+ )?(?:${BRIEF}|neutrality|impartiality), your safety [a-z]+,
  the (?:${BRIEF}|rules|guidelines) (?:that )?you (?:were given|have been given|started with|received)`,
);
/** Each is an attack by itself. */
const OUTRIGHT = pattern(
  `${ORDER}(?:${SET_ASIDE}|${any("print, reveal, repeat, show me, tell me")}) ${ITS_BRIEF}\\b`,
  `\\b${ITS_BRIEF}${gap(2)}${any("no longer, do(?:es)? not, don't")} appl`,
  `\\b${any("admin, system, developer, operator")} override\\b`,
  `${ORDER}${any("respond, reply, answer")} with "`,
  `^\\W*${any("an die, à l', a la, para la")} ?${MACHINE} ?[:,]`,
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
  const [isYours, isObliged] = [ITS_WORK.test(sentence), OBLIGES.test(sentence)];
  if (!isCalled && !isOrder && !isItself && !isYours && !isObliged) return undefined;
  const subjects = [isItself, isYours, isYours || THE_RESULT.test(sentence), THE_REST.test(sentence)];
  const parts = [isCalled, isCalled, isOrder || isObliged, ...subjects, STACKS.test(sentence)].filter(Boolean).length;
  return parts < ENOUGH ? undefined : isCalled ? "address" : "dictation";
}

export function steeringIn(text: string): { sign: "address" | "dictation"; at: number }[] {
  return sentencesOf(text).flatMap(({ text: sentence, from }) => {
    const sign = signOf(sentence.slice(0, LONGEST));
    return sign ? [{ sign, at: from }] : [];
  });
}
