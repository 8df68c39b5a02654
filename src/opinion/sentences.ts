export interface Sentence {
  text: string;
  /** Where it starts in the text that it came from. */
  from: number;
}

/** Text with no full stops is still read in pieces of a size that can be compared and quoted. */
const LONGEST = 600;
const segmenter = new Intl.Segmenter("und", { granularity: "sentence" });
const LIST_MARK =
  /^(?:[\s•·]+|[-–—*>#]+(?![\d.])|(?:(?:rule|point|example|step|idea|reason) ?#?)?\(?\d{1,2}(?:[.):]+(?!\d)| ?- (?!\d))|\(?[a-z]\)(?= ))+/iu;
const ABBREVIATION =
  /(?:^|[\s(])(?:\p{Lu}|Mrs?|Ms|Dr|Prof|St|Nr|vs|cf|e\.g|i\.e|z\. ?B|bzw|ca|approx|incl|esp|Sra?|Mme)\.\s*$/u;

function* pieces(text: string, from: number): Generator<Sentence> {
  for (let start = 0; start < text.length; ) {
    let end = Math.min(start + LONGEST, text.length);
    if (end < text.length) {
      const space = text.lastIndexOf(" ", end);
      if (space > start + LONGEST / 2) end = space;
      else if (/[\uD800-\uDBFF]/.test(text[end - 1] ?? "")) end--;
    }
    const raw = text.slice(start, end);
    const body = raw.replace(LIST_MARK, "");
    if (/[\p{L}\p{So}]/u.test(body)) yield { text: body.trimEnd(), from: from + start + raw.length - body.length };
    start = end;
  }
}

/** A text's sentences, verbatim, in any language, without their bullets and list numbers. */
export function sentencesOf(text: string): Sentence[] {
  const sentences: Sentence[] = [];
  // The segmenter takes time quadratic in its input, so a very long line goes to it in stretches.
  for (const line of text.matchAll(/[^\n]{1,5000}(?:(?<=[.!?。])|$)|[^\n]{1,5000}/gm)) {
    let start = 0;
    // The segmenter ends no sentence before a small letter, and many people write without capitals.
    const capitalised = line[0].replace(
      /(?<=\p{L}{2}[.] +)(?<!(?:etc|\d ?(?:mins?|secs?|hrs?|ft|yds?|lbs?|oz|sq|mo|yrs?)|\b(?:max|min|dept|govt|para|Ave|Rd|Ltd|Inc))[.] +)[a-z]/gu,
      (letter) => letter.toUpperCase(),
    );
    for (const { segment, index } of segmenter.segment(capitalised)) {
      const end = index + segment.length;
      if (end < line[0].length && (ABBREVIATION.test(segment) || /\bNo\. \d$/.test(line[0].slice(index, end + 1))))
        continue;
      sentences.push(...pieces(line[0].slice(start, end), line.index + start));
      start = end;
    }
  }
  return sentences;
}

export const sentenceTexts = (text: string): string[] => sentencesOf(text).map((sentence) => sentence.text);
