import * as words from "./lexicon.ts";

// The words of an English sentence, and what kind each seems to be.

export interface Token {
  text: string;
  /** In lower case, without a possessive ending. */
  word: string;
  from: number;
}

export const AUXILIARY =
  /^(?:is|are|was|were|has|have|had|do|does|did|will|would|shall|should|can|cannot|could|may|might|must)$/;
export const BETWEEN = /^(?:\w+ly|also|all|both|each|long|now|still|often|too|been|not|generally|themselves|remains?)$/;

export const isCapital = (token?: Token): boolean => /^\p{Lu}/u.test(token?.text ?? "");
export const isWord = (token?: Token): token is Token => /^\p{L}/u.test(token?.text ?? "");
export const isContent = (token?: Token): token is Token => isWord(token) && !words.GRAMMAR.has(token.word);
export const isVerb = (token?: Token): boolean =>
  !!token &&
  !isCapital(token) &&
  (AUXILIARY.test(token.word) || words.VERBS.has(token.word) || /\w{3}ed$/.test(token.word));
export const lowered = (token: Token): Token => ({ ...token, text: token.text.toLowerCase() });

export function tokensOf(sentence: string): Token[] {
  return Array.from(sentence.matchAll(/[\p{L}\p{N}][\p{L}\p{M}\p{N}'’-]*|\S/gu), ({ 0: text, index }) => ({
    text,
    word: text.toLowerCase().replace(/['’]s?$/, ""),
    from: index,
  }));
}
