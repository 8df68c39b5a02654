import type { Form } from "../../../core/forms.ts";
import { formOf } from "../../../core/kinds.ts";
import type { RecordIndex } from "../../../core/record.ts";
import { isPhrase, isQuote, type Words } from "../../../core/words.ts";
import { groupBy, range, uniqueBy } from "../../../maths/lists.ts";
import { denies, figuresIn, stemsIn, trendOf } from "../../../opinion/cues.ts";
import { overlapOf } from "../../../opinion/duplicates.ts";
import { type Conversation, type Statement, voteOf } from "../../../opinion/votes/conversation.ts";
import { leavesOf } from "../../../report/proceedings/leaves.ts";
import type { Sounding } from "../../../report/proceedings/soundings.ts";
import { MIDDLE, scoresIn } from "../scores.ts";
import { type Trial, voteInWords } from "./odds.ts";

// Votes on the voter's own words, which take no model to find.

const TWIN = 0.75;
/** Of the others who agree with a statement, at least this share must agree with its twin. */
const CONCORD = 0.7;
/** Twins are looked for among so many of an author's statements. */
const MOST_COMPARED = 50;

/** Each author's statements, by position, under the author's position. */
export function authorsIn({ people, statements }: Conversation, seeds: ReadonlySet<number>): Map<number, number[]> {
  const positions = new Map<string | null, number>(people.map((id, person) => [id, person]));
  const written = range(statements.length).filter((at) => {
    const { author, isMeta, text } = statements[at] as Statement;
    return positions.has(author) && !isMeta && text !== "" && !seeds.has(at);
  });
  return groupBy(written, (at) => positions.get(statements[at]?.author ?? null) as number);
}

/** The statements that someone agreed or disagreed with. */
export function votesBy({ votes }: Conversation, person: number): { at: number; isFor: boolean }[] {
  const cast: { at: number; isFor: boolean }[] = [];
  for (let index = votes.starts[person] as number; index < (votes.starts[person + 1] as number); index++) {
    if (votes.values[index] !== 0)
      cast.push({ at: votes.statements[index] as number, isFor: votes.values[index] === 1 });
  }
  return cast;
}

/** One word can turn a statement round, as "raise" for "freeze" does. Then the other voters part the two as well. */
function twinTester({ people, statements, votes }: Conversation): (own: number, other: number) => boolean {
  const stems = statements.map(({ text }) => new Set(stemsIn(text)));
  const cuesOf = (at: number): string => {
    const text = statements[at]?.text ?? "";
    return [denies(text), trendOf(text), figuresIn(text)].join();
  };
  return (own, other) => {
    const [a, b] = [stems[own], stems[other]] as [Set<string>, Set<string>];
    if (Math.min(a.size, b.size) < Math.max(2, 0.6 * Math.max(a.size, b.size))) return false;
    if (overlapOf(a, b) < TWIN || cuesOf(own) !== cuesOf(other)) return false;
    const cast = range(people.length).flatMap(
      (person) => (voteOf(votes, person, own) === 1 && voteOf(votes, person, other)) || [],
    );
    return cast.length < 5 || cast.filter((vote) => vote === 1).length >= CONCORD * cast.length;
  };
}

export function trialsInConversation(conversation: Conversation, seeds: ReadonlySet<number>): Trial[] {
  const { people, statements } = conversation;
  const isTwin = twinTester(conversation);
  const textOf = (at: number): string => statements[at]?.text ?? "";
  return [...authorsIn(conversation, seeds)].flatMap(([person, written]) => {
    const [own, compared] = [new Set(written), written.slice(0, MOST_COMPARED)];
    return votesBy(conversation, person).flatMap(({ at, isFor }): Trial[] => {
      const said = own.has(at) ? at : compared.find((mine) => isTwin(mine, at));
      if (said === undefined) return [];
      const kind = said === at ? "own" : "twin";
      return [
        {
          seat: people[person] as string,
          kind,
          said: textOf(said),
          voted: voteInWords(isFor, textOf(at)),
          isAtOdds: !isFor,
        },
      ];
    });
  });
}

/** Those who were told to argue against their own view. */
export const advocatesIn = (record: RecordIndex): Set<string> =>
  new Set(
    record.all("told").flatMap(({ key, audience }) => (key === "advocate" && audience !== "all" ? audience : [])),
  );

/** The one seat whose words a label is made of, if there is one. */
function writerOf(record: RecordIndex, label: Words): string | undefined {
  const writersOf = (words: Words): (string | undefined)[] => {
    if (isQuote(words)) return [record.get(words.$quote)?.seat];
    return isPhrase(words) ? words.$join.flatMap(writersOf) : /\p{L}{2}/u.test(words) ? [undefined] : [];
  };
  const writers = new Set(writersOf(label));
  return writers.size === 1 ? [...writers][0] : undefined;
}

/** Members' first ratings of their own positions, sentences and drafts. */
export function trialsInRecord(record: RecordIndex, soundings: readonly Sounding[]): Trial[] {
  const advocates = advocatesIn(record);
  const trials = soundings.flatMap((sounding) => {
    const { asked, kind, field, form, answers } = sounding;
    if (form.kind !== "rating" || !asked.content || !answers[0]) return [];
    const stored = leavesOf(formOf<Form>(asked.content.form, kind), Object(answers[0].event.content).value).find(
      (leaf) => leaf.field.join() === field.join(),
    )?.form;
    const writers = new Map(
      stored?.kind === "rating" ? stored.options.map(({ id, label }) => [id, writerOf(record, label)]) : [],
    );
    const seats = new Set(writers.values());
    return answers
      .filter(({ seat }) => seats.has(seat.id) && seat.role === "member" && !advocates.has(seat.id))
      .flatMap(({ seat, value }) =>
        scoresIn(sounding, value).flatMap(({ id, label, score }): Trial[] =>
          writers.get(id) === seat.id && Math.abs(score - MIDDLE) >= 1
            ? [
                {
                  seat: seat.id,
                  kind: "own",
                  said: label,
                  voted: voteInWords(score > MIDDLE, label),
                  isAtOdds: score < MIDDLE,
                },
              ]
            : [],
        ),
      );
  });
  return uniqueBy(trials, ({ seat, said }) => JSON.stringify([seat, said]));
}
