import { likertStep } from "../likert.ts";
import { isUnanswered } from "../opinions.ts";
import { anyOf, plain } from "../wording.ts";
import { isTick, isUnticked } from "./spelling.ts";

// What a heading or a cell says about publishing a response. Whatever is in doubt is read as a wish not to.

const PUBLISH = `(un|non)?publish\\S*, publication, publicly, (made?|make|making|be|go)( \\S+){0,3} public(?= on| in| or| online|$), ^(is |not |non )?public$,
  quot(e|ed|es|ing|able|ation|ations), disclos\\S+, veroffentlich\\S*,
  publi(er|ee?s?|car|cad[oa]s?|cacion|cacao|ceren|catie), gepubliceerd, pubblic\\S+, o?publik\\S+, о?публик\\S+, 公[开開]`;
const SECRET = `confiden[tc]i\\S+, in confidence, privately, (keep|kept|remain|stay|be|as|is|or)( \\S+){0,3} (private|secret)(?= y| and| or| please|$),
  ^(not )?private( response| y n)?$, withh[eo]ld, dnp, off the record, unpublish\\S*,
  vertraulich\\S*, vertrouwelijk, riservat[oa], poufn\\S+, конфиденциальн\\S+, 保密, 非公開`;
const publish = anyOf(PUBLISH);
const secret = anyOf(SECRET);
const negation =
  anyOf(`not, no, non, never, don ?t, \\S+n t, cannot, object\\S*, opt(ed)? out, refus\\S+, mind, nicht, keine?,
  ne, pas, nao, niet, geen, nie, не, 不, しない`);
const doubleNegation = /\b(?:not|non|no|n t|nicht) (?:\S+ ){0,7}?(?:object\S*|mind|confidential|private|vertraulich)\b/;
const RESPONSE = `responses?, answers?, comments?, submissions?, views?, feedback, words, repl(y|ies), contributions?,
  representations?, antwort(en)?, stellungnahme, beitrag, reponses?, respuestas?, respostas?, rispost[ae], reactie, antwoord(en)?`;
const response = anyOf(`${RESPONSE}, extracts?, excerpts?`);
const RESPONSES = `(?:${RESPONSE.replace(/,\s+/g, "|")})`;
const ownResponse =
  anyOf(`(my|your|this|meine?|ihre?|ma|mes|votre|vos|mis?|sus?|tus?|mijn|uw) (\\S+ ){0,3}${RESPONSES}(?! (on|about|of|regarding) (?!(our|the|this|your) (\\S+ )?(website|consultation|survey))),
  quote (you|me), (to )?be(ing)? quoted, what (you|i) (say|said|write|wrote|have \\S+), (want|like) yours`);
/** Leave is asked, whatever else the heading says. */
const leave =
  anyOf(`(may|can|could) we (\\S+ ){0,2}(publish|quot)\\S*, (consent|permission) (to|for) (\\S+ ){0,4}(publi|quot)\\S*,
  (happy|content) for (\\S+ ){1,4}(publish|quot)\\S*( (this|it|them|these))?$, agree to (publication(?! of)|be \\S+), treat\\S* as confidential`);
const filler =
  anyOf(`a, an, the, do, does, is, be, to, for, of, as, it, if, in, or, and, we, i, am, are, you, my, your, this, may,
  can, ok, okay, yes, y, n, please, tick, keep, kept, treat(ed)?, mark(ed)?, make, made, allow(ed)?, agreed?, consent\\S*, permission,
  permit(ted)?, happy, willing, given?, granted, preferences?, options?, status, choice, request(ed)?, flag, reasons?, opt in, want,
  would, like, us, have, has, will, shared?, used?, included?, on, our, website, report, remain, stay, understand, that, prefer,
  respondents?, asked, approved, cleared, commercially, sensitive, here, box, check, content, from, should, wish, with, without, name, only, full, anonym\\S+, online, q?\\d+, zur?, der, einwilligung, zustimmung, darf, werden, de, la, a, 可`);
const name = anyOf("names?, identity, (personal|contact) (details|information|data), namen?, nom, nombre");
/** A question of policy, such as "Should the council publish your answers to surveys?" */
const policy =
  /^(?:q?\d+ )?(?:should (?!we\b|your\b|this\b|my\b)|do you (?:think|believe|support|feel)|how (?!would you like|do you want|may|can|should we)|why |to what extent)/;

const without = (label: string, patterns: readonly RegExp[]): string =>
  patterns.reduce((rest, pattern) => rest.replace(new RegExp(pattern, "gu"), " "), label).trim();
const mentions = (label: string): boolean => publish.test(label) || secret.test(label);

const OWN = `(?:my|your|this) (?:\\S+ )?${RESPONSES}`;
const REPORT = "(?:the |our |any |a )?(?:\\S+ )?(?:reports?|publication|website)";
/** Everyday verbs mean publishing only in such phrases. "Please share your views" is not one. */
const PARAPHRASES: [RegExp, string][] = [
  [/\b(?:do)?(not|no)(?=publish)/, "$1 "],
  [
    new RegExp(
      `(?<=\\b(?:we|not|don ?t|(?:us|consent|permission|ok) to) )(?:use|share|include|release|show)(?= ${OWN})`,
    ),
    "publish",
  ],
  [/(?<=^(?:do not|don ?t|not for|(?:consent|permission|ok) to) )(?:share|(?:public )?release)$/, "publish"],
  [
    new RegExp(
      `(?<=${OWN} (?:\\S+ ){0,3})(?:shared|released|(?:used|included|appear(?:ing)?|shown) (?:in|on) ${REPORT})\\b`,
    ),
    "published",
  ],
  [new RegExp(`\\b(?:exclude|omit|leave|keep)(?: ${OWN})? (?:from|out of) ${REPORT}\\b|^hide(?= ${OWN})`), "withhold"],
  [/^(?:opt(?:ed)? out|redact(?:ed)?|suppress(?:ed)?|internal(?: use)? only)$/, "withhold"],
];
const labelOf = (text: string): string =>
  PARAPHRASES.reduce((label, [phrase, word]) => label.replace(phrase, word), plain(text.slice(0, 1000)));

export const mentionsPublishing = (text: string): boolean => mentions(labelOf(text));
export const namesResponse = (text: string): boolean => response.test(labelOf(text));

/** Whether some words are about the publishing of the writer's own response, and not of their name or of anything else. */
export function isAboutPublishing(text: string): boolean {
  const label = labelOf(text);
  if (!mentions(label) || (policy.test(label) && /[?？]/.test(text))) return false;
  // "Do you support it? Your answer may be published." asks something else.
  const questions =
    text
      .slice(0, 1000)
      .match(/[^.!?？()]+[?？]/g)
      ?.map(labelOf) ?? [];
  const isElse = (question: string): boolean => !mentions(question) && without(question, [filler]) !== "";
  if (questions.length > 0 && questions.every(isElse)) return false;
  if (ownResponse.test(label)) return true;
  if (name.test(label) && !response.test(label) && !/\bwith(out)?\b|anonym/.test(label)) return false;
  return leave.test(label) || without(label, [secret, publish, negation, response, filler]) === "";
}

/** What a yes or a tick means. Under an `open` heading, such as "Publication", the cells are expected to say more. */
export type Sense = "refuses" | "allows" | "open" | "unclear";

const granting = anyOf(
  "consent\\S*, permission, permit\\S*, allow\\S*, approved?, agreed?, happy, ok, share\\S*, include\\S*, (may|can) we",
);

export function senseOf(heading: string): Sense | undefined {
  const sentences = heading
    .slice(0, 1000)
    .replace(/(?<=\S.{5})\([^()]*\)/g, "")
    .split(/(?<=[.?!？])\s+/)
    .filter((sentence) => mentions(labelOf(sentence)));
  const asking =
    sentences.findLast((one) => /[?？]/.test(one)) ?? sentences.findLast((one) => /\b(tick|check|if)\b/i.test(one));
  const label = labelOf(asking ?? (sentences.join(" ") || heading))
    .replace(/\b(?:yes no|y n|yes or no|or not)\b/g, "")
    .replace(/\b(?:but )?not (?:with )?(?:my|your) name\b|\b(?:my|your) name will not be \S+/g, "");
  if (!mentions(label))
    return granting.test(labelOf(heading)) && !negation.test(labelOf(heading)) ? "allows" : undefined;
  if (
    /\bunless\b/.test(label) ||
    (/\bor\b/.test(label) && secret.test(label) && /\bpubli/.test(label) && !negation.test(label))
  )
    return "unclear";
  if (doubleNegation.test(label) && !publish.test(label.split(/confidential|private/)[0] ?? "")) return "allows";
  if (/\b(?:not|no|n t) (?:object\S*|mind)\b/.test(label)) return "allows";
  if (secret.test(label) || negation.test(label)) return "refuses";
  return /^(?:publication|publishing)(?: (?:preference|option|status|choice)s?)?$/.test(label) ? "open" : "allows";
}

/** A permission says no more than this. "Yes, but not my second answer" is in doubt. */
const unnamed =
  /\b(?:but |and )?(?:please )?(?:(?:do not|don t) (?:publish|use|include|give)|not(?: with)?|no|withhold|keep) (?:my |the )?(?:name|identity|(?:personal |contact )?details)(?: (?:private|confidential))?\b/;

/** What a cell says in its own words, whatever its heading. */
export function wishIn(cell: string): "refuses" | "allows" | undefined {
  const label = labelOf(cell).replace(unnamed, "").trim();
  if (/^(?:not|non) confidential$/.test(label)) return "allows";
  const said = label.replace(/^no (?=(?:you|please|i) )/, "");
  if (secret.test(said) || (publish.test(said) && negation.test(said))) return "refuses";
  const isPlain = without(said, [publish, response, filler, /\bbut\b/]) === "" && !/\bif\b/.test(said);
  return isPlain && (publish.test(said) || /anonym|\bwith(out)? (my )?name/.test(said)) ? "allows" : undefined;
}

export function allows(cell: string, sense: Sense): boolean {
  const isYes = isTick(cell) || (likertStep(cell) ?? 0) > 0;
  const wish = wishIn(cell);
  if (sense === "refuses") {
    if (wish) return wish === "allows" && !/^yes\b/i.test(cell) && mentions(labelOf(cell));
    return isUnticked(cell) || (isUnanswered(cell) && !cell.includes("?"));
  }
  if (wish || sense === "unclear") return wish === "allows";
  return (
    isYes ||
    /^(?:yes|ok|okay|i (?:agree|consent)|consent(?:ed)?|given|granted)(?: please| i (?:agree|consent|do|am))?$/.test(
      labelOf(cell).replace(unnamed, "").trim(),
    )
  );
}

/** What a writer may call their own words. "This" or "it" with a noun after it is something else, such as a plan. */
const MINE = `(?:me\\b|${OWN}|my (?:\\S+ ){1,3}(?:or|and) (?:my )?${RESPONSES}|(?:what|anything) I\\b|(?:(?:any|all) of )?(?:this|it|these|the (?:above|following))(?= ?(?:[.,;:!)\\n]|$|to |not |please|any(?:where|way)|in (?:the|your|any) |as |private|confidential)))`;
const ENDS = "(?= ?(?:[.,;:!)\\]\\n–—-]|$|please))";
const OPENS = "(?:^|[.!?,;:(\\[\\n–—-] ?)";
const PUBLISHED = "(?:published|quoted|made public)";

/** "Please do not publish this", written into an answer. */
const REQUEST = new RegExp(
  [
    `(?:please,? |${OPENS}|\\byou )(?:do not|don['’]?t|never|not|did not|didn['’]?t) (?:to )?(?:publish|quote)(?: ${MINE}|${ENDS})`,
    `I (?:do not|don['’]?t) (?:want|wish|consent to) (?:${MINE}|this|to) (?:to be |being |be )?${PUBLISHED}`,
    `(?:${MINE}|\\b(?:this|it|prefer|rather|wish|ask)) (?:is |are |was |were |should |must )?not (?:to )?(?:be )?${PUBLISHED}${ENDS}`,
    `(?:keep|treat) (?:${MINE}|this) (?:as |in )?(?:strict(?:ly)? )?(?:confiden(?:tial|ce)|private${ENDS})`,
    `(?:${OPENS}|${OWN} is |this is )not (?:for publication|to be ${PUBLISHED})`,
    `(?:^|[.!(\\[\\n] ?|${OWN} is |^this is )(?:strictly |private (?:and|&) )?(?:confidential|in confidence|off the record)${ENDS}`,
  ].join("|"),
  "i",
);

export const asksNotToPublish = (answer: string): boolean => REQUEST.test(answer);
