import { ERASED, type Spelled } from "../../../core/words.ts";
import { flagsIn } from "../../../opinion/identifying.ts";
import { sentencesOf } from "../../../opinion/sentences.ts";
import type { Passage } from "../../../opinion/themes/shape.ts";
import type { Cited } from "../../../procedures/mediate/findings.ts";
import type { Mediation } from "../../../procedures/mediate/mediate.ts";
import { count, IMPASSES, list, supportInWords } from "../../phrases.ts";
import type { PublishedStatement } from "../shape.ts";
import type { Ledger } from "./ledger.ts";
import type { Quoter } from "./quoting.ts";

const DISSENT = 8;

interface Mediated {
  outcome: Spelled<Mediation>;
  models: string[];
}

/** In characters. A shorter sentence of the officer's may match a response by chance. */
const BORROWED = 30;

/** Where people wrote a sentence. A statement may give it a capital, or a full stop. */
function originsOf(sentence: string, ledger: Ledger): Passage[] {
  const core = sentence.slice(1).replace(/[.!?。\s]+$/u, "");
  return ledger.returns.answers.flatMap(({ response, question, text }) => {
    const at = text.indexOf(core);
    return at < 0 ? [] : { response, question, span: [Math.max(at - 1, 0), at + core.length] as const };
  });
}

/** Someone's own sentence passes the same gate as a quotation. */
function quotable(sentence: string, origins: readonly Passage[], quoter: Quoter): string | null {
  for (const origin of origins) {
    const text = quoter.print(origin);
    if (text !== null) return text === quoter.textOf(origin) ? sentence : text;
  }
  return null;
}

/** A mediator's sentence that is nobody's is held back if it repeats a telling detail. */
function printable(sentence: string, ledger: Ledger, quoter: Quoter): string | null {
  if (sentence.includes(ERASED)) return null;
  const origins = originsOf(sentence, ledger);
  if (origins.length > 0) return quotable(sentence, origins, quoter);
  return flagsIn([{ response: "", question: "", text: sentence }]).length > 0 ? null : sentence;
}

/** The officer's text, without any sentence in it that is someone's own and may not be quoted. */
function vetted(text: string, ledger: Ledger, quoter: Quoter): string {
  return sentencesOf(text).reduceRight((rest, { text: sentence, from }) => {
    const origins = sentence.length < BORROWED ? [] : originsOf(sentence, ledger);
    const shown = origins.length > 0 ? (quotable(sentence, origins, quoter) ?? "[…]") : sentence;
    return rest.slice(0, from) + shown + rest.slice(from + sentence.length);
  }, text);
}

/** In a signed report nothing is called a draft, so the mediator's are called texts. */
function mediated({ outcome: mediation, models }: Mediated, ledger: Ledger, quoter: Quoter): PublishedStatement {
  const { statement, impasse, support, participants } = mediation;
  const cleared = (all: readonly Spelled<Cited>[]): PublishedStatement["dissent"] =>
    all.flatMap(({ text: own, sources }) => {
      const text = printable(own, ledger, quoter);
      return text === null ? [] : { text, sources: sources.filter((id) => ledger.mayQuote(id)) };
    });
  const [sentences, objections] = [statement?.sentences ?? [], mediation.dissent.slice(0, DISSENT)];
  const [kept, dissent] = [cleared(sentences), cleared(objections)];
  const held = (all: number, left: number, what: string): string[] =>
    all > left ? [`Held back from publication: ${count(all - left, what)}.`] : [];
  return {
    text: kept.length > 0 ? kept.map(({ text }) => text).join(" ") : null,
    author: "mediator",
    sources: [...new Set(kept.flatMap(({ sources }) => sources))],
    dissent,
    notes: [
      `A model${models.length > 0 ? ` (${list(models)})` : ""} mediated among ${count(participants, "written response")}, leaving out any that were not to be published.`,
      ...(quoter.campaigners.size > 0 ? ["Each copy of a campaign's text weighed as a response."] : []),
      ...(statement ? supportInWords(support) : [IMPASSES[impasse?.reason ?? "rejected"].replace(/\bdraft/g, "text")]),
      ...held(sentences.length, kept.length, "sentence"),
      ...held(objections.length, dissent.length, "objection"),
    ],
  };
}

export function statementOf(
  mediation: Mediated | undefined,
  ledger: Ledger,
  quoter: Quoter,
): PublishedStatement | null {
  const found = mediation && mediated(mediation, ledger, quoter);
  const text = ledger.statement && vetted(ledger.statement, ledger, quoter);
  if (text === null || text === found?.text) return found ?? null;
  if (text === "") return null;
  const unseen = "The respondents have not seen it, and support for it is not measured.";
  const held = text === ledger.statement ? [] : ["Words from a response that may not be quoted are left out."];
  return found?.text
    ? {
        ...found,
        text,
        author: "edited",
        sources: [],
        notes: [`The officer edited a model's statement. ${unseen}`, ...held],
      }
    : {
        text,
        author: "officer",
        sources: [],
        dissent: found?.dissent ?? [],
        notes: [`The officer wrote this statement. ${unseen}`, ...held],
      };
}
