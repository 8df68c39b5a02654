import { leansOnContext, wordsIn } from "../../opinion/cues.ts";
import { speakerIn } from "../../procedures/draft/speaking.ts";
import type { Line } from "./lines.ts";
import { termsOf } from "./search.ts";

// What a question's English wording shows. In other languages every question is taken to ask for a fact.

export type Intent =
  /** What a step came to, perhaps on one `topic`. */
  | { kind: "result"; topic: string }
  /** What some `lines` say, perhaps on one `topic`. `leaning` is the sort of remark that is wanted. */
  | { kind: "views"; topic: string; lines: Line[]; leaning?: "against" | "for" }
  | { kind: "fact" };

const anyOf = (words: string, flags = "i"): RegExp => new RegExp(`\\b(?:${words.split(/,\s+/).join("|")})\\b`, flags);

const RESULT = `decided?, decisions?, agreed?, agreement, outcomes?, results?, conclu\\w+, won, wins?, winn\\w+, adopted, passed,
  carried, vote go, consensus, common ground, chosen, margin, statement, came first, verdict, deal`;
const ABOUT_A_STEP = `vot\\w+, ballot, options?, final\\w*, end(?:ed)?, meeting, group, run, debate, mediation, negotiation, overall, main,
  reach\\w*, found, participants?, members?, seats?, text, proposal, motion, say, came, come, summar\\w+, tell, please, finish\\w*`;
const SAYING = `sa(?:y|ys|id|ying), thinks?, thought, feel, felt, wants?, wanted, believe, argued?, mention(?:s|ed)?, raised?,
  suggest(?:ed)?, ask(?:ed)? for, views?, opinions?, positions?, stances?, comments?, points?, stand, tell, talk(?:ed)?, summari[sz]e,
  summary, make of, describe, bring up, brought up`;
const AGAINST = `concern(?:s|ed)?, worr\\w+, object\\w*(?<!objectives?), oppos\\w+, against, fears?, complain\\w*, dissent\\w*, disagree\\w*, critici\\w+`;
const FOR = "supports?, supported, supporters, favou?r, backs, backed, welcomed?";
const ANYONE = `anyone, anybody, someone, everyone, others, participants?, respondents?, members?, speakers?, stakeholders?, residents, public,
  seats?, main, key, biggest, regarding, concerning, made, expressed, overall, please, most, reasons?, arguments?, given`;
const DOCUMENTS = "documents?, papers?, reports?, stud(?:y|ies), reviews?, background, sources?, record, evidence";
const THE_RUN = "participants?, members?, speakers?, seats?, debate, discussion, meeting";
const THE_MATTER = "proposals?, proposed, plans?, schemes?, changes?, ideas?, issues?, question, matter, motion, draft";
/** Such a question wants one figure, name or time, whatever verb it has. */
const POINTED =
  /^\W*(?:by )?(?:how (?:many|much|long|often|far)|when|where|which|what (?!(?:did|do|does|is|are|was|were|has|have|concerns?|objections?|worries|points?|views?|reasons?|arguments?|comments?|complaints?)\b)\w)/i;

export const YES_OR_NO = /^\W*(?:is|are|was|were|do|does|did|will|would|can|could|should|has|have|must|may)\b/i;

const without = (text: string, ...lists: string[]): string => text.replace(anyOf(lists.join(", "), "gi"), " ");

/** The speakers that a question names by all of their name, or by a word of it that is no other's. */
function namedIn(question: string, lines: readonly Line[]): { names: Set<string>; terms: Set<string> } {
  const asked = new Set(termsOf(question));
  const words = ` ${wordsIn(question).join(" ")} `;
  const all = [...new Set(lines.flatMap(({ material }) => material.name ?? []))].map((name) => {
    const own = termsOf(name.replace(/\(.*\)/, ""));
    const shared = own.filter((term) => asked.has(term));
    const isWhole = words.includes(` ${wordsIn(name.replace(/\(.*\)/, "")).join(" ")} `);
    return { name, shared, fit: isWhole ? 2 : shared.length / (own.length || 1) };
  });
  const best = all.reduce((most, { fit }) => Math.max(most, fit), 0.3);
  const named = all.filter(({ fit }) => fit >= Math.min(best, 1));
  return { names: new Set(named.map(({ name }) => name)), terms: new Set(named.flatMap(({ shared }) => shared)) };
}

/** Who is said to speak, as in "What did X say about" or "X's view of". */
function subjectOf(question: string): string {
  const verb = anyOf(`${SAYING}, ${AGAINST}, ${FOR}`).exec(question);
  const before = question.slice(0, verb?.index ?? 0);
  const after = /\b(?:of|by|from|d(?:id|o|oes)) (.+?)(?: (?:on|about|over|to|regarding) |$)/i.exec(
    question.slice(verb?.index ?? 0),
  );
  return termsOf(without(before, ANYONE)).length > 0 || /\b(?:people|anyone|anybody)\b/i.test(before)
    ? before
    : (after?.[1] ?? "");
}

/** The sentences in which a document reports the view of those whom `terms` name, or with none, of anyone. */
function reportsOn(terms: readonly string[], lines: readonly Line[]): Line[] {
  const speakerOf = ({ reading, before, lead }: Line): string | undefined => {
    const own = speakerIn(reading);
    if (!own || !leansOnContext(reading)) return own;
    return before ? speakerOf(before) : lead;
  };
  return lines.filter((line) => {
    const speaker = line.material.kind === "document" ? speakerOf(line) : undefined;
    return speaker !== undefined && terms.every((term) => termsOf(speaker).includes(term));
  });
}

export function intentOf(question: string, lines: readonly Line[]): Intent {
  if (anyOf(RESULT).test(question) && !/^\W*(?:when|where)\b/i.test(question)) {
    const topic = without(question, RESULT, ABOUT_A_STEP);
    if (termsOf(topic).length === 0 || /\b(?:agreed|decided|adopted|concluded)\b/i.test(question))
      return { kind: "result", topic };
  }
  const isBare = !/[?]|^\W*(?:wh\w+|how|is|are|was|were|do|does|did|will|would|can|could|should|has|have)\b/i.test(
    question,
  );
  const leaning = anyOf(AGAINST).test(question) ? "against" : anyOf(FOR).test(question) ? "for" : undefined;
  if (POINTED.test(question) || !(leaning || anyOf(SAYING).test(question))) {
    return isBare && /^[\x20-\x7e]+$/.test(question)
      ? { kind: "views", topic: question, lines: [...lines] }
      : { kind: "fact" };
  }
  const subject = subjectOf(question);
  const { names, terms } = namedIn(subject, lines);
  const rest = without(question, SAYING, AGAINST, FOR, ANYONE, THE_MATTER);
  const who = termsOf(without(subject, SAYING, ANYONE, THE_MATTER));
  // A document may report those who have no seat, and the real view of those whom a model plays.
  const reported = who.length > 0 ? reportsOn(who, lines) : [];
  if (names.size > 0 || (reported.length > 0 && !anyOf(DOCUMENTS).test(subject))) {
    const isName = (term: string): boolean => terms.has(term) || (reported.length > 0 && who.includes(term));
    const topic = rest.split(/\s+/).filter((word) => !termsOf(word).some(isName));
    const own = [...reported, ...lines.filter(({ material }) => names.has(material.name ?? ""))];
    // "Do they support it?" is answered as well by their objections.
    return {
      kind: "views",
      topic: topic.join(" "),
      leaning: YES_OR_NO.test(question) ? undefined : leaning,
      lines: own,
    };
  }
  if (anyOf(DOCUMENTS).test(subject)) {
    const topic = without(rest, DOCUMENTS).replace(/^.*\b(?:about|on)\b/i, "");
    return { kind: "views", topic, lines: lines.filter(({ material }) => material.kind === "document") };
  }
  if (who.length > 0) return { kind: "fact" };
  const voiced = lines.filter(
    ({ material }) => material.kind === "said" || /^(?:Dissent|Objections|Votes on)/.test(material.title ?? ""),
  );
  const others = anyOf(THE_RUN).test(question) ? [] : reportsOn([], lines);
  return { kind: "views", topic: rest, leaning, lines: [...voiced, ...others] };
}
