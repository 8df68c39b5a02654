import { type BadEvent, Chain } from "./chain.ts";
import { BrokenRecord, readRecord } from "./file.ts";

export interface Verification {
  ok: boolean;
  /** The hash of the last event that passed. */
  head: string;
  events: number;
  /** How many of them were erased or are withheld, and whether one that a receipt names is among those. */
  blank: number;
  receiptIsBlank: boolean;
  firstBad?: BadEvent & { line: number };
}

/** Checks the chain, and that it passes through each hash that was given out earlier. */
export async function verifyRecord(
  file: string,
  receipts: readonly { hash: string; from: string }[] = [],
): Promise<Verification> {
  const chain = new Chain();
  const unseen = new Map(receipts.map(({ hash, from }) => [hash.trim().toLowerCase(), from]));
  const found = { blank: 0, receiptIsBlank: false };
  let bad: BadEvent | undefined;
  const atEnd = (reason: string): void => {
    bad ??= { position: chain.length, reason };
  };
  try {
    const onUnended = (_: number, whole: boolean): void => {
      if (!whole) atEnd("It is cut off. If the run was killed while writing it, resuming will mend it.");
    };
    for await (const event of readRecord(file, chain, onUnended)) {
      const isNamed = unseen.delete(event.hash);
      if (event.content !== null) continue;
      found.blank++;
      found.receiptIsBlank ||= isNamed;
    }
  } catch (error) {
    if (!(error instanceof BrokenRecord)) throw error;
    bad = error.bad;
  }
  if (chain.length === 0) atEnd("The record is empty.");
  for (const from of unseen.values())
    atEnd(`No event has the hash from ${from}: the record was cut short or rewritten.`);
  return {
    ok: !bad,
    head: chain.head,
    events: chain.length,
    ...found,
    ...(bad && { firstBad: { ...bad, line: bad.position + 1 } }),
  };
}
