import type { RecordIndex } from "../../core/record.ts";
import type { Heard } from "../subject.ts";

/** Whoever wrote so many of the first statements, with nobody between, set the conversation up. */
const OPENING_RUN = 5;

/**
 * The positions of the statements that the host put in. A host words all sides, so these are not their views. An
 * export does not say who the host is, so there it is a guess.
 */
export function seedsIn({ step, conversation: { statements } }: Heard, record?: RecordIndex): Set<number> {
  const opening = statements.slice(0, OPENING_RUN).map(({ author }) => author);
  const host = opening.length === OPENING_RUN && new Set(opening).size === 1 ? opening[0] : null;
  const isHost = (author: string | null): boolean =>
    step === null
      ? author !== null && author === host
      : author === null || record?.seats.get(author)?.role === "facilitator";
  return new Set(statements.flatMap(({ author }, at) => (isHost(author) ? [at] : [])));
}
