import { type AnswerId, answerKey } from "../../opinion/themes/shape.ts";
import type { Review } from "../../report/consult/review/review.ts";
import { isFinished, setupOf } from "../../report/setup.ts";
import { isStudy } from "../../store/studies.ts";
import type { Answer, Drawn, Finding, Paged, Paging } from "../shapes/consultations.ts";
import { TERMS, withFieldNames } from "../shapes/reading.ts";
import type { Standing } from "./line.ts";
import { PUBLISHED } from "./places.ts";

// What the desk is sent of a review. None of it grows with the number of responses.

export function pageOf<Item>(items: readonly Item[], wanted: Paging): Paged<Item> {
  const [offset, limit] = [Number(wanted.offset ?? 0), Number(wanted.limit ?? 20)];
  return { total: items.length, offset, items: items.slice(offset, offset + limit) };
}

export function answersIn(review: Review, wanted: Finding): Paged<Answer> {
  const { question, theme, search } = wanted;
  if (theme !== "none") return pageOf(review.answers({ question, theme, search }).answers, wanted);
  const bare = review.answers({ question, search }).answers.filter(({ codes }) => !codes.some(({ has }) => has));
  return pageOf(bare, wanted);
}

/** Each comes with its whole answer, since a sentence alone may not be understood. */
export function passagesIn<Passage extends AnswerId>(
  { ledger }: Review,
  passages: readonly Passage[],
  wanted: Paging,
): Paged<Passage & { answer: string }> {
  const { items, ...page } = pageOf(passages, wanted);
  return { ...page, items: items.map((one) => ({ ...one, answer: ledger.answers.get(answerKey(one))?.text ?? "" })) };
}

export function sampleIn(review: Review, { offset, limit }: Paging): Paged<Drawn> {
  const drawn = review.sample(Number.POSITIVE_INFINITY);
  const unchecked = drawn.findIndex(({ themes }) => themes === null);
  return pageOf(drawn, { offset: offset ?? String(Math.max(unchecked, 0)), limit });
}

export function standingOf(id: string, review: Review): Standing {
  const { view, record } = review;
  const { title, revision, signed, rows, respondents, coding, statement, outstanding } = view;
  const notes = [...view.notes, ...coding.caveats];
  return {
    ...{ title, revision, signed, rows, respondents, outstanding },
    study: isStudy(id) ? id : null,
    questions: view.questions.map(({ id, text, answered, uncoded }) => ({ id, text, answered, uncoded })),
    themes: view.themes.map(({ responses: _, ...theme }) => theme),
    answers: { all: coding.answers, reviewed: coding.reviewed },
    accuracy: coding.accuracy,
    statement: statement && {
      ...{ text: statement.text, author: statement.author, notes: statement.notes },
      dissent: statement.dissent.map(({ text }) => text),
    },
    isMediated: isFinished(record) && setupOf(record).agenda.some(({ procedure }) => procedure === "mediate"),
    waiting: review.waiting,
    notes: isStudy(id) ? notes.map((note) => withFieldNames(note, undefined, TERMS)) : notes,
    files: PUBLISHED,
  };
}
