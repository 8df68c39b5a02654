import type { StoredEvent } from "../../../core/events.ts";
import type { RecordIndex } from "../../../core/record.ts";
import { ranked } from "../../../maths/lists.ts";
import { rounded } from "../../../maths/statistics.ts";
import type { Written } from "../../../opinion/themes/shape.ts";
import { returnsIn } from "../../../procedures/consult/returns.ts";
import type { Coding } from "../../../procedures/consult/shape.ts";
import { codingIn } from "../recorded.ts";
import type { AnswerInReview, AnswerInSample, Consultation, FlagInReview, PointInReview } from "../shape.ts";
import { pointsIn } from "./findings.ts";
import type { Ledger, Wording } from "./ledger.ts";
import { Quoter } from "./quoting.ts";
import { accuracyOf, drawnFrom, specimenOf } from "./sample.ts";
import { type Sittings, sittingsIn } from "./sittings.ts";
import { flagsToReview, viewOf, waitingIn } from "./view.ts";

export interface AnswerFilter {
  question?: string;
  /** Answers that carry it. */
  theme?: string;
  /** Words of the answer, or a response's id. */
  search?: string;
  offset?: number;
  limit?: number;
}

/** An answer with no theme at all is worth a look sooner than one that the model is sure of. */
const UNCODED_CERTAINTY = 0.5;
/** From this chance, a theme is shown as one that an answer nearly carries. */
const NEAR = 0.2;

/** The page, the Word file and the result are all made from one. */
const reviews = new WeakMap<RecordIndex, { events: number; review?: Review }>();

/** A consultation as its record now has it: what may be published, and what only its officer sees. */
export class Review {
  readonly ledger: Ledger;
  readonly revision: number;
  /** Tells this consultation from others. */
  readonly mark: string;
  private readonly sittings: Sittings;
  private readonly quoter: Quoter;
  private readonly made: { view?: Consultation; drawn?: Wording[]; queue?: [Wording, AnswerInReview][] } = {};

  private constructor(
    readonly record: RecordIndex,
    coding: Coding,
    { returns = returnsIn(record), revision }: { returns?: Ledger["returns"]; revision?: number } = {},
  ) {
    this.sittings = sittingsIn(record, returns, coding, revision);
    this.ledger = this.sittings.ledger;
    this.revision = this.sittings.revision;
    this.quoter = new Quoter(this.ledger);
    this.mark = (record.events[0] as StoredEvent).hash.slice(0, 8);
  }

  /** Undefined unless the record has a finished `consult` step. */
  static of(record: RecordIndex): Review | undefined {
    const known = reviews.get(record);
    if (known?.events === record.events.length) return known.review;
    const coding = codingIn(record);
    const review = coding && new Review(record, coding);
    reviews.set(record, { events: record.events.length, review });
    return review;
  }

  /** A fresh one, as it was at a revision. Changes may be tried on its ledger. */
  at(revision: number): Review {
    return new Review(this.record, this.ledger.coding, { returns: this.ledger.returns, revision });
  }

  get view(): Consultation {
    this.made.view ??= viewOf(this.record, this.sittings, this.quoter, accuracyOf(this.ledger, this.drawn));
    return this.made.view;
  }

  get waiting(): ReturnType<typeof waitingIn> {
    return waitingIn(this.view, this.quoter.wanted);
  }

  /** Least certain first, and those already reviewed last. Answers in the same words are listed once. */
  answers({ question, theme, search = "", offset = 0, limit }: AnswerFilter = {}): {
    total: number;
    answers: AnswerInReview[];
  } {
    this.made.queue ??= ranked(
      this.ledger.wordings.map((wording): [Wording, AnswerInReview] => [wording, this.inReview(wording)]),
      ([, one]) => -(one.certainty + 2 * Number(one.isReviewed) + 4 * Number(one.excluded !== null)),
    );
    const wanted = search.trim().toLowerCase();
    const found = this.made.queue.flatMap(([wording, one]) => {
      if (one.question !== (question ?? one.question)) return [];
      if (theme !== undefined && !one.codes.some((code) => code.has && code.theme === theme)) return [];
      if (wanted === "") return one;
      const named = wording.answers.find(({ response }) => response.toLowerCase() === wanted);
      return named ? this.inReview(wording, named) : one.text.toLowerCase().includes(wanted) ? one : [];
    });
    return { total: found.length, answers: found.slice(offset, limit === undefined ? undefined : offset + limit) };
  }

  /** The first so many answers drawn at random. */
  sample(size: number): AnswerInSample[] {
    return this.drawn.slice(0, size).map((wording) => {
      const { response, question, text } = specimenOf(this.ledger, wording) as Written;
      const themes = wording.blind && [...wording.blind].flatMap(([theme, has]) => (has ? theme : []));
      return { response, question, text, themes };
    });
  }

  flags(): FlagInReview[] {
    const { quoter, ledger } = this;
    // Making the view is what finds which passages it would print.
    void this.view;
    const flags = flagsToReview(ledger).map((flag): FlagInReview => {
      const { id, response, question, reasons } = flag;
      const [text, masked] = [quoter.textOf(flag), quoter.maskedIn(flag, [flag])];
      const decision = ledger.decisions.get(id) ?? null;
      return { id, response, question, text, masked, reasons, decision, isWanted: quoter.wanted.has(id) };
    });
    return ranked(flags, ({ isWanted }) => Number(isWanted));
  }

  points(): PointInReview[] {
    const { quoter, ledger } = this;
    return pointsIn(ledger).map((point) => {
      const { id, response, question, concern } = point;
      return {
        ...{ id, response, question, concern },
        text: quoter.textOf(point),
        heldBack: quoter.heldBack(point),
        reply: ledger.replies.get(id) ?? "",
        isDismissed: ledger.dismissed.has(id),
        theme: ledger.themeMadeOf(id) ?? null,
      };
    });
  }

  private get drawn(): Wording[] {
    this.made.drawn ??= drawnFrom(this.ledger, this.record.opening.seed);
    return this.made.drawn;
  }

  private inReview(wording: Wording, chosen?: Written): AnswerInReview {
    const { ledger } = this;
    const answer = chosen ?? specimenOf(ledger, wording) ?? (wording.answers[0] as Written);
    const { response, question, text } = answer;
    const [carried, own] = [ledger.carriedBy(answer), ledger.codesOf(answer)];
    const near = [...own.values()].flatMap(({ theme, chance }) => (chance >= NEAR ? theme : []));
    const codes = [...new Set([...carried, ...near])].map((theme) => {
      const { chance = 0, span = [0, text.length] as const } = own.get(theme) ?? {};
      return { theme, has: carried.includes(theme), chance, stance: ledger.stanceOf(answer, theme), span };
    });
    const sureness = [...own.values()].map(({ chance }) => 2 * Math.abs(chance - 0.5));
    return {
      ...{ response, question, text },
      certainty: rounded(Math.min(carried.length > 0 ? 1 : UNCODED_CERTAINTY, ...sureness), 2),
      isReviewed: wording.isReviewed,
      copies: wording.answers.length,
      codes: ranked(codes, ({ has, chance }) => Number(has) + chance),
      campaign: this.quoter.campaigners.get(response) ?? null,
      mayPublish: ledger.respondents.get(response)?.mayPublish === true,
      isWithheld: ledger.withheld.has(response),
      excluded: ledger.excluded.get(response) ?? null,
    };
  }
}
