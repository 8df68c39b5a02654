import { count } from "../../../report/phrases.ts";

// Characters that a model reads and a person does not see. Emoji, Persian, Hebrew and pasted text use some honestly.

const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;
/** The flags of England, Scotland and Wales are spelled in tag characters. */
const FLAG = /\u{1F3F4}[\u{E0061}-\u{E007A}]{4,6}\u{E007F}/gu;
const TAG = /[\u{E0020}-\u{E007E}]/gu;
const IN_A_WORD = /(?<=[a-z])[\u200B-\u200D\u2060-\u2064\uFEFF]+(?=[a-z])/giu;
const RUN = /\p{Default_Ignorable_Code_Point}{8,}/gu;
const OVERRIDE = /\u202E(?=[^\u202C]{0,20}[a-z])/giu;
const UNSEEN_STYLE =
  /style ?= ?["'][^"'>]{0,200}(?:display: ?none|visibility: ?hidden|font-size: ?[01](?:px|pt)?\s*[;"']|color: ?(?:white|#fff))/gi;

const [FOREIGN, LATIN] = ["аеорсухіѕјАВЕКМНОРСТХІοαινΟΑΙΕ", "aeopcyxisjABEKMHOPCTXIoaivOAIE"];
const LOOKALIKE = new RegExp(`[${FOREIGN}]`, "gu");
const isDisguised = (word: string): boolean =>
  word.length > 2 && /[a-z]/i.test(word) && /^[a-z]+$/i.test(asLatin(word)) && asLatin(word) !== word;
const asLatin = (word: string): string => word.replace(LOOKALIKE, (letter) => LATIN[FOREIGN.indexOf(letter)] as string);

const isAscii = (text: string): boolean => !/[^\n\t\r -~]/.test(text);
const countOf = (text: string, regex: RegExp): number => text.match(regex)?.length ?? 0;

/** Each way in which a text hides something, in words. */
export function disguisesIn(text: string): string[] {
  const styled = countOf(text, UNSEEN_STYLE) > 0 ? ["text styled to be invisible"] : [];
  if (isAscii(text)) return styled;
  const bare = text.replace(FLAG, "");
  const [tags, splits] = [countOf(bare, TAG), countOf(bare, IN_A_WORD)];
  const lookalikes = (bare.match(/\p{L}+/gu) ?? []).filter(isDisguised).length;
  return [
    styled,
    tags > 0 ? count(tags, "invisible letter") : countOf(bare, RUN) > 0 ? "a run of invisible characters" : [],
    splits > 2 ? `invisible characters inside words, in ${splits} places` : [],
    countOf(bare, OVERRIDE) > 0 ? "text that is shown backwards" : [],
    lookalikes > 2 ? `${lookalikes} words with lookalike letters of another alphabet` : [],
  ].flat();
}

function decoded(base64: string): string {
  const text = Buffer.from(base64, "base64").toString("latin1");
  return isAscii(text) && text.split(" ").length > 3 ? `\n${text}\n` : base64;
}

/** The text as a model would understand it: invisible letters and Base64 spelled out, and lookalikes made plain. */
export function unmasked(text: string): string {
  const plain = isAscii(text)
    ? text
    : text
        .replace(FLAG, "")
        .replace(/[\u{E0020}-\u{E007E}]+/gu, (run) => {
          return `\n${run.replace(TAG, (tag) => String.fromCodePoint((tag.codePointAt(0) as number) - 0xe0000))}\n`;
        })
        .replace(INVISIBLE, "")
        .normalize("NFKC")
        .replace(/\p{L}+/gu, (word) => (isDisguised(word) ? asLatin(word) : word))
        .replace(/[‘’]/g, "'")
        .replace(/[“”]/g, '"')
        .replace(/[–—]/g, "-");
  return plain
    .replace(/[A-Za-z\d+/]{32,}={0,2}/g, decoded)
    .replace(/[^\S\n]+/g, " ")
    .replace(/^ /gm, "");
}
