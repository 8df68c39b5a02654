import type { Claim } from "./claims.ts";
import { isEqual } from "./plans.ts";
import { beliefFrom, type Hand, type Scene } from "./task.ts";

// Who said which fact, as one agent keeps it.

interface Entry {
  claim: Claim;
  /** Null for what the agent was shown itself. */
  speaker: number | null;
}

export interface Ledger {
  /** One for each fact, in the order in which they were learned. */
  entries: Entry[];
  /** By agent, as far as they are known. */
  hands: Hand[];
  belief: number[];
  /** The agents whose hands are not known to be whole. */
  missing: number[];
  /** What its hearers may not have heard, its own facts first. */
  unsaid: Claim[];
  /** It knows all, there is no talk, or it has taken two turns since it last learned anything. */
  isSettled: boolean;
}

export interface Listener {
  scene: Scene;
  me: number;
  hands: readonly (Hand | null)[];
  hearers: readonly (readonly number[])[];
  /** The longest message. */
  length: number;
}

const keyOf = (claim: Claim): string =>
  `${claim.holder} ${claim.kind} ${claim.kind === "figure" ? claim.quantity : claim.kind === "note" ? claim.text : ""}`;

const isSame = (one: Claim, other: Claim): boolean =>
  one.kind !== "figure" || other.kind !== "figure" || isEqual(one.amount, other.amount);

/** Room for the words around a note, and for its escapes. */
const AROUND_NOTE = 24;

/** A note that is too long for one message goes in several, parted between words. */
function piecesOf(note: string, room: number): string[] {
  const pieces = [""];
  for (const word of JSON.stringify(note).length <= room ? [note] : note.split(/\s+/)) {
    const longer = `${pieces.at(-1)} ${word}`.trim();
    if (JSON.stringify(longer).length <= room) pieces[pieces.length - 1] = longer;
    else pieces.push(word);
  }
  return pieces.filter(Boolean);
}

function claimsOf({ scene, length }: Listener, hand: Hand, holder: number): Claim[] {
  const room = length > 0 ? length - AROUND_NOTE - (scene.agents[holder]?.name.length ?? 0) : Infinity;
  return [
    ...hand.figures.map(([quantity, amount]): Claim => ({ kind: "figure", holder, quantity, amount })),
    ...hand.notes.flatMap((note) => piecesOf(note, room)).map((text): Claim => ({ kind: "note", holder, text })),
    { kind: "end", holder },
  ];
}

/**
 * What an agent was shown outranks what it hears, and a holder's own word outranks hearsay. Otherwise the latest
 * stands, so that a slip can be corrected. A figure from someone who cannot hold one is dropped.
 */
export function ledgerOf(listener: Listener, heard: readonly { speaker: number; claims: readonly Claim[] }[]): Ledger {
  const { scene, me, hands: shown, hearers } = listener;
  const entries = new Map<string, Entry>();
  /** For each fact as it now stands, those who have surely heard it. */
  const knowers = new Map<string, Set<number>>();
  for (const [holder, hand] of shown.entries()) {
    for (const claim of hand ? claimsOf(listener, hand, holder) : []) {
      entries.set(keyOf(claim), { claim, speaker: null });
      // Another's hand is shown only where all see everything.
      knowers.set(keyOf(claim), new Set(shown.includes(null) ? [me] : scene.agents.keys()));
    }
  }
  let quietTurns = 0;
  for (const { speaker, claims } of heard) {
    if (speaker === me) quietTurns++;
    for (const claim of claims) {
      if (claim.kind === "figure" && !scene.quantities[claim.quantity]?.holders.includes(claim.holder)) continue;
      const key = keyOf(claim);
      const known = entries.get(key);
      const isNews = !known || !isSame(known.claim, claim);
      const isOutranked = shown[claim.holder] || (known?.speaker === claim.holder && speaker !== claim.holder);
      if (isNews && isOutranked) continue;
      if (isNews) {
        entries.set(key, { claim, speaker });
        knowers.set(key, new Set([claim.holder]));
        quietTurns = 0;
      }
      for (const agent of [speaker, ...(hearers[speaker] ?? [])]) knowers.get(key)?.add(agent);
    }
  }
  const claims = Array.from(entries.values(), ({ claim }) => claim);
  const hands = scene.agents.map((_, agent): Hand => {
    const own = claims.filter(({ holder }) => holder === agent);
    return (
      shown[agent] ?? {
        figures: own.flatMap((one): Hand["figures"] => (one.kind === "figure" ? [[one.quantity, one.amount]] : [])),
        notes: own.flatMap((one) => (one.kind === "note" ? [one.text] : [])),
      }
    );
  });
  const missing = [...scene.agents.keys()].filter((holder) => !entries.has(keyOf({ kind: "end", holder })));
  const isUnsaid = (claim: Claim): boolean => hearers[me]?.some((one) => !knowers.get(keyOf(claim))?.has(one)) ?? false;
  return {
    entries: [...entries.values()],
    hands,
    belief: beliefFrom(scene, hands),
    missing,
    unsaid: listener.length === 0 ? [] : claims.filter(isUnsaid),
    isSettled: missing.length === 0 || listener.length === 0 || quietTurns >= 2,
  };
}
