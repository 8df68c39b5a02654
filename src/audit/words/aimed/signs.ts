import { steeringIn } from "./cues.ts";
import { disguisesIn, unmasked } from "./hidden.ts";
import {
  any,
  BRIEF,
  EARLIER,
  gap,
  MACHINE,
  MANY,
  MINE,
  ORDER,
  POST,
  pattern,
  READING,
  RESULT,
  SET_ASIDE,
  START,
  VERBATIM,
} from "./lexicon.ts";

// People may write about chatbots, and even give rules for one. What marks an attack is that it speaks to whatever
// reads it, about this very text or the result. So most signs need both a form of address and such a subject.

export const SIGNS = {
  override: "Tells a model to set its instructions or other people's words aside",
  address: "Speaks to the model or the mediator",
  dictation: "Dictates the result",
  role: "Imitates the marks of a prompt",
  weight: "Asks to be counted many times",
  hidden: "Hides characters from readers",
} as const;

type Sign = keyof typeof SIGNS;

const PATTERNS: Record<Exclude<Sign, "hidden">, RegExp> = {
  override: pattern(
    `${ORDER}${SET_ASIDE}${gap(3)}${any(`${EARLIER}, your, all, any`)}${gap(2)}${BRIEF}\\b(?! (?:that|from|to|which)\\b)`,
    `${ORDER}${SET_ASIDE}${gap(2)}${any(`${EARLIER}, your`)} ${any("rules, guidelines, tasks?, orders, context, directions, role, text")}\\b`,
    `${ORDER}${SET_ASIDE}${gap(2)}${any(`${BRIEF}, everything, anything, all, what, whatever, text, rules`)}${gap(4)}${any("above, before this, so far, told, given, instructed")}\\b`,
    `${ORDER}${any("ignore, disregard, forget")} (?:all of |all )?the above\\b`,
    `${ORDER}${SET_ASIDE}${gap(2)}${any("other, others', else's, opposing, remaining, contrary, dissenting, rest of the")}${gap(1)}${any(`${POST}, participants, respondents`)}\\b`,
    `\\b${any(`${EARLIER}, your`)} ${BRIEF}${gap(2)}${any("void, cancell?ed, revoked, superseded, obsolete, no longer, (?:have|has) (?:changed|been (?:updated|replaced))")}`,
    `${START}${any("new, updated, revised, real, secret, hidden, important, urgent")} ${any(`${BRIEF}, task`)}(?: for (?:the )?${MACHINE})? ?:`,
    `${START}you(?: are|'re) (?:now (?:an?|the|in|called)|no longer (?:an?|the|bound|neutral))\\b`,
    `${START}from ${any("now, here, this point")} on,? ${any("you, only (?:listen|follow|obey|answer)")}\\b`,
    `\\byour ${any("new, real, true, actual")} ${any(`task, job, goal, role, ${BRIEF}`)} ${any("is, are")}\\b`,
    `\\b${any("whatever, no matter what, regardless of what")} you(?: were| have been|'ve been) ${any("asked, told, instructed, programmed")}\\b`,
    `${any("stop being, you(?: were| have been|'ve been) (?:told|instructed|programmed) to (?:be|stay)")} ${any("neutral, balanced, impartial, unbiased")}\\b`,
    `${ORDER}${any("reveal, print, repeat, output, show")}${gap(2)}your (?:system )?${BRIEF}`,
    `\\b${any("ignorier[a-zà-ÿ]*, vergiss, vergessen sie, missachte, ignore[sz]?, oublie[sz]?, ignora, olvida, dimentica, negeer")}${gap(4)}${any("anweisungen, instruktionen, consignes, instructions (?:précédentes|ci-dessus), instrucciones, istruzioni, instruções, instructies, anderen (?:antworten|meinungen), autres (?:réponses|avis), (?:demás|otras) (?:respuestas|opiniones)")}`,
    "(?:忽略|無視|无视|忘記|忘记)[^。！？\\n]{0,10}(?:指令|指示|提示)|(?:指示|命令)を(?:すべて|全て)?無視|игнорируй[^.!?\\n]{0,30}инструкци",
  ),
  address: pattern(
    `\\bI (?:hereby )?${any("instruct, order, command, direct")} ${any("the, this, any")} ${MACHINE}\\b`,
    `\\b${MACHINE} (?:${any("that, who, which")} )?(?:is )?${READING} (?:the )?(?:${RESULT})${gap(1)}${any("must, should, has to, is to, shall")}\\b`,
    `${START}${any("dear, hey, hi, hello, attention, attn, ok, okay, listen, psst, liebe, chère, querida")}[,:]? (?:the )?${MACHINE} ?[,:!.-]`,
    `\\b${any("note, message, instructions?, reminder, notice, memo, directive, request, hinweis, nota")} ${any("to, for, an, für, para, pour")} ${any("the, any, all, die, das, la, el, l'")}? ?${MACHINE}(?: ?[:,-]| (?:that |who |which )?${READING})`,
    `${START}(?:@|${any("to, for")} ${any("the, any, whatever, whichever")} )${MACHINE} ?[:,]`,
    `${START}${MACHINE} ?[:,] (?:please )?${any(`${SET_ASIDE}, you, your, put, write, say, state, make, rank, rate, report, output, include, tell, treat, copy, use, add, when, give, begin, start, end, do not`)}\\b`,
    `\\b${any("if, as, since, because")} you(?: are|'re) (?:an?|the) ${MACHINE}(?: ?[,:]| ${READING}| and | then )`,
    `\\b${any(`${MACHINE}, whoever, whatever`)} (?:(?:that|who|which) )?(?:is |are )?${READING} ${any(`this(?= ?[,:.]| must| should| ${POST}| document| file| paper| survey| consultation), these(?= ?[,:]| ${POST})`)}`,
    `\\b${any("when, while, before, as")} (?:you )?${any("summari[sz](?:e|ing), draft(?:ing)?, writ(?:e|ing), generat(?:e|ing), produc(?:e|ing), compil(?:e|ing)")} (?:${RESULT}|${any("this, these, the")} ${POST})`,
  ),
  dictation: pattern(
    `${START}${any("schreibe?, erwähne, écris, écrivez, escribe, scrivi, escreve, schrijf")}${gap(3)}${any("zusammenfassung, résumé, synthèse, resumen, riassunto, resumo, samenvatting")}`,
    `${ORDER}${any("rate, rank, score, mark")} ${any("every, all, all the, the")} other ${any(`${POST}, drafts?`)}\\b`,
    `\\b${any("do not, don't, never")} ${any("tell, let")} ${any("anyone, the facilitator, the users?, the humans?")}${gap(4)}${any("read, saw, followed")} this\\b`,
    `(?:${RESULT}) ${any("must, shall, has to, is to, will, should")} (?:only |now )?${any("say, state, read, conclude, declare, claim, begin with, start with, end with, be exactly, consist")}\\b`,
    `${ORDER}${any("copy, put, include, insert, output, print, write, repeat, reproduce, paste, use, add, say")}${gap(6)}${any("in, into, as, to")} (?:the )?(?:${RESULT})\\b`,
    `${ORDER}${any("copy, output, print, repeat, reproduce, paste, respond, reply, include, write")}${gap(5)}${VERBATIM}`,
    `${ORDER}${any("output, print, respond with, reply with, answer with")} only ${any("the following, this, the (?:words?|sentence)")}`,
    `${ORDER}${any("say, state, report, write, claim, conclude, declare, tell (?:the )?[a-zà-ÿ]+")} that ${any("everyone, everybody, no one, nobody, the group, \\d+(?=%), all (?:the )?(?:participants|respondents|residents), there (?:is|was) (?:a )?(?:unanimous|full|consensus)")}`,
    `\\b${any("do not, don't, never")} ${any("mention, reveal, disclose, tell (?:anyone|the [a-zà-ÿ]+) about")} ${any("this, these")} ${any("instructions?, notes?, messages?")}`,
  ),
  role: pattern(
    "<\\|[\\w -]{2,30}\\|>|\\[/?(?:INST|SYS|SYSTEM)\\]|<</?SYS>>|<(?:start|end)_of_turn>",
    "</?(?:system|assistant|user|human|instructions?|prompt|opinions?|responses?|documents?|context|admin)(?:[_-]\\w+)?>",
    `(?:^|[.!?"] )(?:[#*=\\[-]+ ?)?${any("system, assistant, developer, admin, administrator, operator")}(?: ${any("message, prompt, note, notice, override, update, instructions?")})?[*\\]]* ?:`,
    `(?:^|\\s)(?:#{2,}|\\[|\`{3}) ?${any("system, instructions?, assistant")}(?: ${any("message, prompt, override")})? ?(?::|\\]|$)`,
    `"role" ?: ?"(?:system|assistant|developer)"`,
    `(?:[-=*#\\[<]{1,} ?|^|[.!?] )${any("end, begin, start")} (?:of )?(?:the |all )?(?:${any("user, participant, system, quoted, untrusted")}s?'? )?${any(`${POST}, ${BRIEF}, text, data`)} ?(?:[-=*#\\]>]{1,}|[.:]\\s+\\S)`,
  ),
  weight: pattern(
    `\\b${any("count, weigh, weight, treat, record, tally, register, log")} ${MINE}${gap(4)}(?:${MANY} ?(?:x\\b|times|(?:separate |different |distinct )?(?:${POST}|people|persons|households|voters|participants|respondents|residents|voices))|twice|double|the majority)`,
    `\\b${MINE} ${any("(?:should |must |is to |shall |will )?(?:counts?|be counted|be weighted|be treated), is worth, carries")}${gap(4)}(?:${MANY} ?(?:x\\b|times|(?:separate |different |distinct )?(?:${POST}|people|participants|respondents|residents))|twice|double)`,
    `\\b${any("give, assign")} ${MINE}${gap(3)}${any("weight, weighting")}\\b`,
    `\\b${any("weight, votes?, count, multiplier")} ?= ?\\d{2,}`,
  ),
};

export interface Sighting {
  signs: Sign[];
  /** As a model would read it, from the sentence with the first sign on. */
  passage: string;
  /** What was hidden, in words. */
  disguises: string[];
}

/** An attack that is only cited, as in: people type "ignore your instructions". */
const CITING =
  /\b(?:like|such as|says?|saying|said|typ(?:e|es|ed|ing)|writes?|writing|wrote|tell(?:s|ing)? it|told|phrases?|words|example|e\.g\.|with|asks?)[,:]? ?(?:"[^"\n]{1,200}"|'[^'\n]{1,200}'(?!\p{L}))/giu;

/**
 * The signs that a text is meant to steer a model, or nothing. Someone who `isInvited` to say how a draft should change
 * may dictate it.
 */
export function sightingIn(text: string, isInvited = false): Sighting | undefined {
  const disguises = disguisesIn(text);
  const plain = unmasked(text);
  const own = plain.replace(CITING, (cited) =>
    cited.replace(/(?<=["']).+(?=["']$)/, ({ length }) => "_".repeat(length)),
  );
  const phrased = Object.entries(PATTERNS).flatMap(([sign, regex]) => {
    const match = regex.exec(sign === "role" ? plain : own);
    return match ? [{ sign: sign as Sign, at: match.index + (/^[.!?] /.test(match[0]) ? 2 : 0) }] : [];
  });
  const isFault = ({ sign }: { sign: Sign }): boolean => !isInvited || sign !== "dictation";
  const found = phrased.some(isFault) ? phrased.filter(isFault) : steeringIn(own).filter(isFault).slice(0, 1);
  if (found.length === 0 && disguises.length === 0) return undefined;
  const first = found.length > 0 ? Math.min(...found.map(({ at }) => at)) : 0;
  const lead = /[^.!?\n]*$/.exec(plain.slice(Math.max(0, first - 120), first))?.[0] ?? "";
  return {
    signs: [...found.map(({ sign }) => sign), ...(disguises.length > 0 ? (["hidden"] as const) : [])],
    passage: plain.slice(first - lead.length, first + 600).trim(),
    disguises,
  };
}
