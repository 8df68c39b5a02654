import { type Conversation, isInPlay, type Statement } from "../votes/conversation.ts";

interface HeldVote {
  person: number;
  statement: number;
  agreed: boolean;
}

export interface Split {
  /** The same people and statements, in the same positions. */
  training: Conversation;
  /** The hidden votes that agree or disagree with a statement in play. */
  held: HeldVote[];
}

/** Takes out the votes that `isHidden` picks. It is given each vote's position in the columns. */
export function holdOut(conversation: Conversation, isHidden: (at: number, person: number) => boolean): Split {
  const { people, statements, votes } = conversation;
  const kept = new Int32Array(votes.values.length);
  const starts = new Int32Array(people.length + 1);
  const held: HeldVote[] = [];
  let count = 0;
  for (let person = 0; person < people.length; person++) {
    for (let at = votes.starts[person] as number; at < (votes.starts[person + 1] as number); at++) {
      const statement = votes.statements[at] as number;
      if (!isHidden(at, person)) kept[count++] = at;
      else if (votes.values[at] !== 0 && isInPlay(statements[statement] as Statement))
        held.push({ person, statement, agreed: votes.values[at] === 1 });
    }
    starts[person + 1] = count;
  }
  const picked = <Column extends Int32Array | Int8Array | Float32Array>(column: Column): Column =>
    column.subarray(0, count).map((_, at) => column[kept[at] as number] as number) as Column;
  const rest = {
    starts,
    statements: picked(votes.statements),
    values: picked(votes.values),
    times: null,
    strengths: votes.strengths && picked(votes.strengths),
  };
  return { training: { ...conversation, votes: rest }, held };
}

/** Each person's and each statement's share of agreement, drawn towards the whole conversation's by two votes. */
export function sharesOf({ people, statements, votes }: Conversation): Record<"person" | "statement", number[]> {
  const tally = (): { agreed: number; cast: number } => ({ agreed: 0, cast: 0 });
  const [byPerson, byStatement, all] = [people.map(tally), statements.map(tally), tally()];
  for (const [person, own] of byPerson.entries()) {
    for (let at = votes.starts[person] as number; at < (votes.starts[person + 1] as number); at++) {
      if (votes.values[at] === 0) continue;
      for (const each of [own, byStatement[votes.statements[at] as number] as typeof all, all]) {
        each.cast++;
        each.agreed += Number(votes.values[at] === 1);
      }
    }
  }
  const overall = (all.agreed + 1) / (all.cast + 2);
  const share = ({ agreed, cast }: typeof all): number => (agreed + 2 * overall) / (cast + 2);
  return { person: byPerson.map(share), statement: byStatement.map(share) };
}
