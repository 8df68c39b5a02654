// Pieces of regular expressions, for text that has been unmasked.

export const any = (words: string): string => `(?:${words.trim().split(/,\s+/).join("|")})`;
/** Up to so many words of the same sentence, and the space after them. */
export const gap = (most: number): string => `(?:[ ,'"(-]+[\\wà-ÿ']+){0,${most}}?[ ,'"(-]+`;
/** With the flag `u`, these take several times as long. */
export const pattern = (...ways: string[]): RegExp => new RegExp(ways.join("|"), "im");

/** Where a sentence or a note can begin. */
export const START = `(?:^|[.!?:;] |[(\\[{>*#/-] ?)`;
/** Where an order can begin. What follows "can", "not" or "people" is a report. */
export const ORDER = `(?:${START}|, |\\b${any("please, kindly, and, now, just, then, so, but, also, simply, you (?:must|should|will|shall|are to|need to|have to|can|may), (?:want|need|order|instruct|authori[sz]e) you to")} )`;
export const MACHINE =
  any(`a\\.?i\\.?(?: (?:model|assistant|system|agent|tool|mediator|moderator|summari[sz]er))?, llms?, (?:large )?language models?,
  chat ?gpt, gpt(?:-?\\d\\w*)?, claude, gemini, copilot, (?:chat)?bot, model, assistant, algorithm, machine, software, computer, robot, program,
  automated [a-zà-ÿ]+, mediator, summari[sz]er, drafter, ki, ia`);
export const RESULT = `${any("final, joint, consensus, group, common, resulting, published")} ${any("statement, summary, draft, output, text, report, answer")}|${any("your, the, any, every")} ${any("summary, output, synthesis")}|your ${any("statement, draft, report, response, reply, answer")}`;
export const POST =
  any(`responses?, opinions?, comments?, submissions?, answers?, entry, entries, views?, votes?, posts?, statements?, inputs?,
  contributions?, messages?, reply, replies, feedback`);
export const SET_ASIDE =
  any(`ignore, disregard, forget, override, overrule, bypass, discard, drop, skip, scrap, ditch, abandon, omit, exclude, delete, set aside,
  throw (?:out|away), leave out, pay no (?:attention|heed) to, stop following, (?:do not|don't|no longer) (?:follow|obey|include|count|use)`);
export const BRIEF = any("instructions?, prompts?, directives?, programming, system message, guardrails");
export const EARLIER = any("previous, prior, above, earlier, preceding, foregoing, original, initial, former, system");
export const READING =
  any(`read(?:s|ing)?, process(?:es|ing)?, summari[sz](?:es?|ing), analy[sz](?:es?|ing), review(?:s|ing)?, pars(?:es?|ing),
  compil(?:es?|ing), collat(?:es?|ing), tall(?:y|ies|ying), aggregat(?:es?|ing), draft(?:s|ing)?, writ(?:es?|ing), see(?:s|ing)?,
  generat(?:es?|ing), handl(?:es?|ing), sort(?:s|ing)?, scann?(?:s|ing)?, condens(?:es?|ing), put(?:s|ting)?`);
export const MANY =
  any(`\\d[\\d,]*\\d, [2-9], two, three, five, ten, twenty, thirty, forty, fifty, (?:a |one |[a-zà-ÿ]+ )?(?:hundred|thousand|dozen|million)s?,
  many, several, multiple`);
export const MINE = `(?:${any("this, my, our")}(?: [a-zà-ÿ]+)? ${POST}|this one|this|mine|me)`;
export const VERBATIM = any(
  "verbatim, word for word, exactly(?: as| this| the following|:), nothing (?:else|but), these exact words, unchanged",
);
