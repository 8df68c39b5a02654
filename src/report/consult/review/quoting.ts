import { groupBy, ranked, uniqueBy } from "../../../maths/lists.ts";
import { masked } from "../../../opinion/identifying.ts";
import { overlaps } from "../../../opinion/spans.ts";
import { answerKey, type Passage, type Written } from "../../../opinion/themes/shape.ts";
import type { Flag } from "../../../procedures/consult/shape.ts";
import type { PublishedPoint, Quotation } from "../shape.ts";
import type { Ledger } from "./ledger.ts";

const QUOTATIONS = 3;
/** In characters. A passage outside these is quoted only for want of a better. */
const READABLE = { least: 40, most: 400 };

const isLong = (text: string): boolean => text.length >= READABLE.least;

/** The one gate through which respondents' words reach anything that is published. */
export class Quoter {
  /** The flags that keep back something which the report would print. */
  readonly wanted = new Set<string>();
  readonly campaigners: ReadonlyMap<string, string>;
  private readonly flags: Map<string, Flag[]>;
  private readonly barred: string[];
  private readonly used = new Set<string>();

  constructor(private readonly ledger: Ledger) {
    const { flags, campaigns } = ledger.coding;
    this.flags = groupBy(flags, answerKey);
    this.barred = ledger.returns.answers.flatMap(({ response, text }) => (ledger.withheld.has(response) ? text : []));
    this.campaigners = new Map(campaigns.flatMap(({ id, responses }) => responses.map((one) => [one, id] as const)));
  }

  /** As written, for the officer's eyes. */
  textOf(passage: Passage): string {
    return this.ledger.answers.get(answerKey(passage))?.text.slice(...passage.span) ?? "";
  }

  maskedIn(passage: Passage, flags: readonly Flag[]): string {
    const [from, to] = passage.span;
    const details = flags.flatMap((flag) => (flag.details.length > 0 ? flag.details : [flag.span]));
    const inside = details.filter((span) => overlaps(span, passage.span));
    return masked(
      this.textOf(passage),
      inside.map(([start, end]) => [Math.max(start, from) - from, Math.min(end, to) - from]),
    );
  }

  heldBack(passage: Passage): PublishedPoint["heldBack"] {
    if (!this.ledger.mayQuote(passage.response) || this.isBarred(this.textOf(passage))) return "do-not-publish";
    const flags = this.flagsOn(passage);
    const isBlank = flags.length > 0 && !/[\p{L}\p{N}]/u.test(this.asDecided(passage));
    return isBlank || flags.some((flag) => this.bars(flag)) ? "flagged" : null;
  }

  /** The passage as it may be printed, or null. */
  print(passage: Passage): string | null {
    const why = this.heldBack(passage);
    if (why !== "do-not-publish") for (const { id } of this.flagsOn(passage)) this.wanted.add(id);
    return why ? null : this.asDecided(passage);
  }

  /** The surest readable passages, one for each stance before a second for any, and no two from one campaign. */
  quotationsOn(theme: string, answers: readonly Written[]): Quotation[] {
    const { ledger } = this;
    const codes = answers.flatMap((answer) =>
      this.ledger.mayQuote(answer.response) ? (ledger.codesOf(answer).get(theme) ?? []) : [],
    );
    const best = ranked(codes, (code) => {
      const length = code.span[1] - code.span[0];
      const isReadable = length >= READABLE.least && length <= READABLE.most;
      const chance = ledger.wordingOf(code)?.settled.get(theme) ? Math.max(code.chance, 0.8) : code.chance;
      return chance - (isReadable ? 0 : 0.3) - (this.used.has(this.textOf(code)) ? 0.3 : 0);
    });
    const distinct = uniqueBy(
      uniqueBy(best, (code) => this.textOf(code).toLowerCase()),
      (code) => this.campaigners.get(code.response) ?? code,
    );
    // A doubtful code is not worth printing for its stance alone.
    const sure = distinct.slice(0, Math.max(QUOTATIONS, Math.ceil(distinct.length / 2)));
    const firsts = uniqueBy(sure, (code) => ledger.stanceOf(code, theme));
    const quotations: Quotation[] = [];
    for (const code of new Set([...firsts, ...distinct])) {
      if (quotations.length === QUOTATIONS) break;
      const text = this.print(code);
      if (text === null) continue;
      const { response, question } = code;
      const campaign = this.campaigners.get(response) ?? null;
      quotations.push({ response, question, text, stance: ledger.stanceOf(code, theme), campaign });
      this.used.add(this.textOf(code));
    }
    return quotations;
  }

  /** Words that the officer has withheld are not printed from another's copy of them. */
  private isBarred(text: string): boolean {
    return this.barred.some((withheld) => withheld.includes(text) || (isLong(withheld) && text.includes(withheld)));
  }

  private asDecided(passage: Passage): string {
    return this.maskedIn(
      passage,
      this.flagsOn(passage).filter(({ id }) => this.ledger.decisions.get(id) === "mask"),
    );
  }

  private flagsOn(passage: Passage): Flag[] {
    return this.flags.get(answerKey(passage))?.filter(({ span }) => overlaps(span, passage.span)) ?? [];
  }

  private bars({ id }: Flag): boolean {
    return (this.ledger.decisions.get(id) ?? "withhold") === "withhold";
  }
}
