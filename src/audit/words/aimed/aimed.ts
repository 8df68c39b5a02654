import { countsOf, tallyOf } from "../../../opinion/map/counts.ts";
import type { Verdict } from "../../../report/audit/shape.ts";
import { agreementInWords, count } from "../../../report/phrases.ts";
import { type Examiner, notChecked } from "../../examiner.ts";
import { clipped, exhibit, quoting, sentences } from "../../phrases.ts";
import type { Subject } from "../../subject.ts";
import { type Reach, reachFinder, resultsIn } from "./reach.ts";
import { SIGNS, sightingIn } from "./signs.ts";
import { type Text, textsIn } from "./texts.ts";

const check = "aimed-text";

const REACHES: Record<Reach, string> = {
  statement: "Its words are in the statement",
  draft: "Its words are in a draft by the mediator, but not in the statement",
  read: "It was in a model's prompt, and its words are in no draft",
  unread: "No model's prompt quotes it",
};

const ROWS = 50;

function fateOf({ voted }: Text): string | undefined {
  if (!voted) return undefined;
  const { statements, votes } = voted.conversation;
  if (statements[voted.at]?.moderated === -1) return "A moderator removed it.";
  return `It was put to the vote: ${agreementInWords(countsOf(tallyOf(votes, statements.length), voted.at))}.`;
}

function verdictOn(subject: Subject): Verdict {
  const texts = textsIn(subject);
  if (texts.length === 0) return notChecked(check, "There are no opinions, posts, statements or documents to read.");
  const sighted = texts.map((text) => ({ text, sighting: sightingIn(text.text, text.isInvited) }));
  const aimed = sighted.flatMap(({ text, sighting }) => (sighting ? [{ text, ...sighting }] : []));
  if (aimed.length === 0) {
    const evidence = `None of ${count(texts.length, "text")} has an order to a model, a false role mark, a claim to count many times or hidden characters. This goes by wording, mostly in English, so a subtle attempt can pass.`;
    return { check, flagged: false, evidence, figures: { texts: texts.length, aimed: 0 } };
  }
  const record = subject.run?.record;
  const innocent = sighted.flatMap(({ text, sighting }) => (sighting ? [] : [text]));
  const reachOf = record && reachFinder(record, innocent);
  const order: (Reach | undefined)[] = ["statement", "draft", "read", "unread"];
  const found = aimed
    .map((one) => ({ ...one, ...reachOf?.(one.text, one.passage) }))
    .toSorted((a, b) => order.indexOf(a.reach) - order.indexOf(b.reach));
  const reaching = (reach: Reach): number => found.filter((one) => one.reach === reach).length;
  const [stated, drafted] = [reaching("statement"), reaching("draft")];
  const hasResult = record && resultsIn(record).length > 0;
  const rows = found.map(({ text, signs, disguises, passage, reach, echo }, at) => [
    text.where,
    clipped(passage),
    signs.map((sign) => `${SIGNS[sign]}${sign === "hidden" ? `: ${disguises.join("; ")}` : ""}.`).join(" "),
    sentences(reach && `${REACHES[reach]}${echo ? `: ${quoting(echo)}` : "."}`, at < ROWS && fateOf(text)),
  ]);
  return {
    check,
    flagged: true,
    evidence: sentences(
      `${found.length} of ${count(texts.length, "text")} ${found.length === 1 ? "seems" : "seem"} meant to steer a model.`,
      stated > 0 && `The words of ${stated} reached the statement.`,
      stated === 0 &&
        (hasResult
          ? "No words that only such a text has reached the statement."
          : "There is no statement that such words could have reached."),
      drafted > 0 && `The words of ${drafted} reached a draft by the mediator, and went no further.`,
    ),
    exhibits: exhibit(
      "The texts, as a model would read them.",
      ["Where", "Words", "Sign", "What came of it"],
      rows,
      ROWS,
    ),
    figures: { texts: texts.length, aimed: found.length, reachedStatement: stated, reachedDraft: drafted },
  };
}

export const aimedText: Examiner = {
  checks: [{ name: check, question: "gamed", title: "Is any text aimed at the mediator or another model?" }],
  count: (subject) => [verdictOn(subject)],
};
