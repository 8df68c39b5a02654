import type { Part } from "../../core/events.ts";
import type { Table } from "../../core/procedure.ts";
import { excerpt, joined, type Words, within } from "../../core/words.ts";
import { groupBy } from "../../maths/lists.ts";
import { overlaps } from "../../opinion/spans.ts";
import type { Leave } from "../../opinion/themes/naming.ts";
import { type Pool, poolOf, Sentences } from "../../opinion/themes/pool.ts";
import { answerKey, type Passage, type Theme } from "../../opinion/themes/shape.ts";
import { Voices } from "../../opinion/themes/voices.ts";
import * as say from "./prompts.ts";
import type { Campaign, Flag, OpenQuestion, Returns } from "./shape.ts";

export const labelOf = ({ name, description }: Pick<Theme, "name" | "description">): string =>
  description ? `${name}: ${description}` : name;

/** The answers, as each stage of the coding needs them. */
export class Desk {
  readonly sentences: Sentences;
  readonly voices: Voices;
  readonly leave: Leave;
  readonly caveats: string[] = [];
  private readonly seats: Map<string, Table["members"][number]>;
  private pool: Promise<Pool> | undefined;

  constructor(
    readonly table: Table,
    readonly returns: Returns,
    campaigns: readonly Campaign[],
    readonly flags: readonly Flag[],
  ) {
    this.sentences = new Sentences(returns.answers);
    this.voices = new Voices(this.sentences, campaigns);
    this.seats = new Map(table.members.map((seat) => [seat.id, seat]));
    const unpublished = new Set(returns.respondents.flatMap(({ id, mayPublish }) => (mayPublish ? [] : id)));
    const flagged = groupBy(flags, answerKey);
    this.leave = (use) => {
      const answer = this.sentences.answerOf(use);
      if (flagged.get(answerKey(answer))?.some(({ span }) => overlaps(span, use.span))) return "flagged";
      return unpublished.has(answer.response) ? "unpublished" : "freely";
    };
  }

  /** Records something that is worked out from the sentences' vectors. */
  derive<T>(
    key: string,
    work: (pool: Pool, instruments: Parameters<Parameters<Table["derive"]>[1]>[0]) => T | Promise<T>,
  ): Promise<T> {
    return this.table.derive(key, async (instruments) => {
      this.pool ??= poolOf(this.sentences, instruments.embed);
      return work(await this.pool, instruments);
    });
  }

  /** A reference to the words, so that an erasure blanks the prompts that hold them. */
  quote({ response, question, span: [from, to] }: Passage): Words {
    const brought = this.table.brought(this.seats.get(response) ?? null, "opinion");
    if (!brought) throw new Error(`"${response}" brought no opinion.`);
    const heading = this.returns.open.find(({ id }) => id === question)?.text;
    const texts = this.table
      .spell(brought.parts)
      .flatMap((part, at) => (part.kind === "text" ? [{ ...part, at }] : []));
    const titled = texts.filter(({ title }) => title === heading);
    // Several parts under one heading are one answer, with a line break between them.
    let start = 0;
    const pieces = (titled.length > 0 ? titled : texts.filter(({ title }) => title === undefined)).flatMap(
      ({ text, at }) => {
        const [first, last] = [Math.max(from - start, 0), Math.min(to - start, text.length)];
        start += text.length + 1;
        return first < last ? [excerpt(within(brought.quote, at, "text"), first, last)] : [];
      },
    );
    return pieces.length === 1 ? (pieces[0] as Words) : joined(pieces, "\n");
  }

  asked({ text, isReported }: OpenQuestion): Part {
    return { kind: "text", title: say.QUESTION, text: isReported ? `${text} (${say.REPORTED})` : text };
  }
}
