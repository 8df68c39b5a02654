import type { Election, Spoiled } from "../choice/election.ts";
import type { RecordIndex } from "../core/record.ts";
import type { Store } from "../core/store.ts";
import type { Conversation } from "../opinion/votes/conversation.ts";
import { everyoneAt } from "../procedures/opinions/crowd.ts";
import { forReaders } from "../report/withheld.ts";
import { conversationIn, listeningsIn } from "../run/polis.ts";

/** People's votes on statements. */
export interface Heard {
  /** The step in which they were cast, or null if they came in a file. */
  step: string | null;
  conversation: Conversation;
}

/** What is audited: a record, a file of ballots or a Pol.is export. */
export interface Subject {
  title: string;
  notes: string[];
  /** Without its secret answers. `source` has the crowds' entries. */
  run?: { record: RecordIndex; source: Pick<Store, "read"> };
  /** The rule and the seats are those that the user named, if any. */
  ballots?: { election: Election; spoiled: Spoiled[]; rule?: string; seats?: number };
  conversations: Heard[];
}

export async function subjectOf(whole: RecordIndex, source: Pick<Store, "read">): Promise<Subject> {
  const record = forReaders(whole);
  const brought = everyoneAt(record)?.conversation;
  const conversations: Heard[] = brought ? [{ step: null, conversation: brought }] : [];
  for (const asked of listeningsIn(record)) {
    const conversation = await conversationIn(record, source, asked);
    if (conversation) conversations.push({ step: asked.step, conversation });
  }
  return { title: record.opening.question, notes: [], run: { record, source }, conversations };
}
