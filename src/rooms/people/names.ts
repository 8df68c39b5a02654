import type { Seat } from "../../core/events.ts";
import { plain } from "../../formats/wording.ts";
import { Refusal } from "../refusal.ts";

/** Cyrillic and Greek letters, digits and Latin letters that pass for one another. */
const ALIKE = new Map(
  Object.entries({ a: "аα", b: "вβ", c: "сϲ", d: "ԁ", e: "еε", h: "нһ", i: "іιıl1ӏ", k: "кκ", m: "мμ", o: "оο0" })
    .concat(Object.entries({ p: "рρ", r: "г", s: "ѕ", t: "тτ", v: "ν", x: "хχ", y: "у" }))
    .flatMap(([letter, others]) => [...others].map((other) => [other, letter] as const)),
);

const folded = (text: string): string => [...text].map((letter) => ALIKE.get(letter) ?? letter).join("");

/** The same for two names that look the same. */
export function likenessOf(name: string): string {
  // Most names are this simple, and a restart goes through them all.
  if (/^[a-z\d][a-z\d ]*$/i.test(name)) return name.toLowerCase().replace(/[ l10]/g, (sign) => ALIKE.get(sign) ?? "");
  const bare = name.replace(/\p{Default_Ignorable_Code_Point}/gu, "").toLowerCase();
  return folded(plain(bare).replaceAll(" ", "")) || bare;
}

const CHAIRS = ["facilitator", "mediator", "moderator"].map(folded);

/** Without control characters, and without those that turn the text around it. */
export function tidyName(name: string): string {
  return name
    .normalize("NFC")
    .replace(/[\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]/g, "")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
}

/** Whether it is what `claim` gives to someone who has no name. */
export const isNumbered = (name: string): boolean => /^Participant \d+$/.test(name);

/** The names in one room. Nobody may pass for a chair or an agent, and no two people look alike. */
export class Names {
  private readonly people = new Set<string>();
  private readonly others = new Set<string>();
  /** Of those who are joining. */
  private readonly claimed = new Set<string>();
  private count = 0;

  /** A seat that was erased still takes up its number. */
  add(seat: Seat | null): void {
    if (!seat || (seat.kind === "person" && seat.role === "member")) this.count++;
    if (!seat || seat.kind === "respondent" || seat.role === "proxy") return;
    (seat.kind === "person" && seat.role === "member" ? this.people : this.others).add(likenessOf(seat.name));
  }

  /** Why a newcomer cannot go by a name, even with a number after it. */
  faultIn(name: string): string | undefined {
    const likeness = likenessOf(name);
    if (!/[\p{L}\p{N}]/u.test(likeness)) return "A name needs a letter or a digit.";
    const isTaken = this.others.has(likeness) || CHAIRS.some((chair) => likeness.includes(chair));
    return isTaken ? "That name could be taken for a chair's or an agent's. Choose another." : undefined;
  }

  has(name: string): boolean {
    const likeness = likenessOf(name);
    return this.people.has(likeness) || this.claimed.has(likeness);
  }

  /** Sets a name aside at once, so that two who join together differ. */
  claim(wanted?: string): string {
    const fault = wanted === undefined ? undefined : this.faultIn(wanted);
    if (fault) throw new Refusal("unfit", fault);
    const nameFor = (tries: number): string =>
      wanted === undefined ? `Participant ${this.count + tries}` : tries === 1 ? wanted : `${wanted} (${tries})`;
    let tries = 1;
    while (this.has(nameFor(tries)) || this.others.has(likenessOf(nameFor(tries)))) tries++;
    this.claimed.add(likenessOf(nameFor(tries)));
    return nameFor(tries);
  }

  /** Ends a claim. The name stays taken if its seat has been added. */
  release(name: string): void {
    this.claimed.delete(likenessOf(name));
  }
}
