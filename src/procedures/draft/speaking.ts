import * as words from "./lexicon.ts";
import { AUXILIARY, BETWEEN, isCapital, isVerb, lowered, type Token, tokensOf } from "./tokens.ts";

// Whether an English sentence gives the view of whoever it names.

/** The words from here on, past "has also" and the like. */
export function predicateAt(tokens: readonly Token[], from: number): { said: string; isPassive: boolean } {
  let at = from;
  while (AUXILIARY.test(tokens[at]?.word ?? "") || (BETWEEN.test(tokens[at]?.word ?? "") && !isVerb(tokens[at]))) at++;
  const [skipped, said] = [tokens.slice(from, at), tokens.slice(at, at + 4)].map((some) =>
    some.map(({ word }) => word).join(" "),
  );
  // "Tenants were told" and "tenants may fear" give no view of theirs.
  const isPassive = /\b(?:is|are|was|were|been)\b/.test(skipped ?? "") && /^(?:\w+ed|told)\b/.test(said ?? "");
  const isGuess = /\b(?:may|might|could|will|should|must|can|would(?!$))\b/.test(skipped ?? "");
  // Nor do "Staff Report" and "flood warning".
  const isNoun = isCapital(tokens[at]) || (at === from && /ing$/.test(tokens[at]?.word ?? ""));
  return { said: isGuess || isNoun ? "" : `${said} `, isPassive };
}

export function speaksAt(tokens: readonly Token[], from: number): boolean {
  const { said, isPassive } = predicateAt(tokens, from);
  if (isPassive) return /^(?:worried|concerned|opposed|divided|alarmed|pleased|disappointed|frustrated)\b/.test(said);
  return words.SAYING.has(said.split(" ")[0] ?? "") || words.SAYING_PHRASE.test(said);
}

/** Whether the verb of the clause that begins here is one of saying, past "we spoke to" or ", who run the market,". */
export function speaksAfter(tokens: readonly Token[], end: number, isSubject: boolean): boolean {
  if (speaksAt(tokens, end)) return true;
  if (!isSubject) return tokens[end]?.word === "who" && speaksAt(tokens, end + 1);
  if (/^[:–—-]$/.test(tokens[end]?.text ?? "")) return speaksAt(tokens.map(lowered), end + 1);
  if (/^[,(]$/.test(tokens[end]?.text ?? "")) {
    const close = tokens.findIndex(({ text }, at) => at > end && /^[,)]$/.test(text));
    if (close > 0 && speaksAt(tokens, close + 1)) return true;
  }
  const isAside = (token: Token, at: number): boolean =>
    /^(?:surveyed|interviewed|consulted|responded)$/.test(token.word) || tokens[at - 1]?.word === "who";
  const verb = tokens.findIndex((token, at) => at >= end && isVerb(token) && !isAside(token, at));
  if (verb < 0 || verb - end > 8) return false;
  // As in "hold most licences, and oppose the charge".
  const second = tokens.findIndex(({ word }, at) => at > verb && /^(?:and|but)$/.test(word) && isVerb(tokens[at + 1]));
  return (
    speaksAt(tokens, verb) ||
    (second > 0 && !words.ALSO_NOUNS.has(tokens[second + 1]?.word ?? "") && speaksAt(tokens, second + 1))
  );
}

/** The words before the verb, in a sentence that reports a view: "Farmers near the town" in "… object to it". */
export function speakerIn(sentence: string): string | undefined {
  const tokens = tokensOf(sentence);
  for (const [at, token] of tokens.entries()) {
    if (at === 0 || tokens[at - 1]?.word === "who" || isCapital(token)) continue;
    if (speaksAt(tokens, at)) return sentence.slice(0, token.from);
    if (AUXILIARY.test(token.word) || words.VERBS.has(token.word)) return undefined;
  }
  return undefined;
}
