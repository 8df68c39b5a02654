import { passagesOf, placeInWords, placesIn, rowInWords } from "../../core/passages.ts";
import { sentencesOf } from "../../opinion/sentences.ts";
import { isConsultation } from "../../report/consult/recorded.ts";
import { Review } from "../../report/consult/review/review.ts";
import { reportedIn } from "./consulted.ts";
import type { Eyes } from "./eyes.ts";
import { heardBy } from "./heard.ts";
import { outcomesIn } from "./outcomes.ts";
import type { Citation } from "./shape.ts";
import type { Material } from "./source.ts";

/** The least that can be cited: a sentence, a row of a table or a finding. */
export interface Line {
  material: Material;
  /** Verbatim. */
  text: string;
  /** As it reads on its own: on one line, and a row with its columns' names. */
  reading: string;
  /** What it stands under, or who said it. */
  lead: string;
  place(): string;
  /** The sentence before it in its paragraph, or the one that brings its list in. */
  before?: Line;
}

const MARK = /^\W*\[(?:erased|removed|secret)\]\W*$/;
const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();
/** Besides its own number. */
const hasFigure = (heading: string): boolean => /\d/.test(heading.replace(/^\d{1,2}(?:\.\d+)*[.)]?\s/, ""));

function documentLines(material: Material): Line[] {
  const { text: document, place: name } = material;
  const passages = passagesOf(document);
  const placeAt = placesIn(document, passages);
  const lines: Line[] = [];
  let opener: Line | undefined;
  for (const [index, passage] of passages.entries()) {
    const { kind, text, from, under } = passage;
    const lineAt = (start: number, length: number, reading?: string, before?: Line): Line => {
      const own = document.slice(start, start + length);
      const place = (): string => `${name}, ${placeInWords(placeAt(start))}`;
      return { material, text: own, reading: reading ?? oneLine(own), lead: under.at(-1) ?? "", place, before };
    };
    if (kind !== "item") opener = undefined;
    if (passages[index + 1]?.head === passage) continue;
    if (kind === "row") lines.push(lineAt(from, text.trimEnd().length, rowInWords(passage)));
    // A short line with nothing under it may only look like a heading.
    else if (kind !== "heading" || (passages[index + 1]?.kind ?? "heading") === "heading" || hasFigure(text)) {
      let before: Line | undefined = opener;
      for (const sentence of sentencesOf(text)) {
        before = lineAt(from + sentence.from, sentence.text.length, undefined, before);
        lines.push(before);
      }
      if (kind === "paragraph" && text.trimEnd().endsWith(":")) opener = before;
    }
  }
  return lines;
}

function linesOf(material: Material): Line[] {
  if (material.kind === "document") return documentLines(material);
  const { kind, text, place, name, title = "" } = material;
  const lead =
    kind === "said" || (kind === "finding" && material.speaker) ? [name, title].filter(Boolean).join(", ") : title;
  const texts = kind === "finding" ? [text.trim()] : sentencesOf(text).map((sentence) => sentence.text);
  let before: Line | undefined;
  return texts.map((own) => {
    before = { material, text: own, reading: oneLine(own), lead, place: () => place, before };
    return before;
  });
}

function materialFor(eyes: Eyes): Material[] {
  const { record, isPublic } = eyes;
  if (!isConsultation(record)) return [...heardBy(eyes), ...outcomesIn(record)];
  const view = Review.of(record)?.view;
  // A mediation's drafts are heard by all, and repeat passages that the officer may have held back.
  return [...(isPublic ? [] : heardBy(eyes)), ...(view ? reportedIn(record, view) : [])];
}

/** All that the user may see. Words that are shown again later are cited where they were first written or said. */
export function linesSeenBy(eyes: Eyes): Line[] {
  const all = materialFor(eyes);
  const [seen, own] = [new Set<string>(), new Set<string>()];
  const order = [...all.filter(({ kind }) => kind !== "told"), ...all.filter(({ kind }) => kind === "told")];
  return order.flatMap(linesOf).filter(({ material: { kind, speaker, isResult }, reading, lead }) => {
    const key = JSON.stringify([reading, speaker, isResult, kind === "said" ? "" : lead]);
    if (reading === "" || MARK.test(reading) || own.has(key) || (kind === "told" && seen.has(reading))) return false;
    own.add(key);
    seen.add(reading);
    return true;
  });
}

/** A line as the encoders read it. */
export function glossOf({ material, lead, reading }: Line, withBefore?: Line): string {
  const text = withBefore ? `${withBefore.reading} ${reading}` : reading;
  return lead ? `${lead}${material.kind === "said" ? " said" : ""}: ${text}` : text;
}

export function citationOf({ material: { voice, speaker, event }, text, place }: Line): Citation {
  return { quote: text, place: place(), voice, speaker: speaker ?? null, event };
}
