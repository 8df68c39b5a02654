import type { Stance } from "../../../src/opinion/themes/shape.ts";
import type { Overview } from "../../../src/rooms/shapes/consultations.ts";
import { t } from "../../shared/language.ts";

export function stanceName(stance: Stance): string {
  return { supports: t("Supports"), opposes: t("Opposes"), mixed: t("Mixed"), unclear: t("Unclear") }[stance];
}

/** Why a passage is flagged, or a point is pressing. */
export function reasonName(reason: string): string {
  const names = new Map([
    ["job", t("A job")],
    ["years", t("A span of years")],
    ["age", t("An age")],
    ["health", t("Health")],
    ["family", t("Family")],
    ["place", t("A place")],
    ["name", t("A name")],
    ["organisation", t("An organisation")],
    ["background", t("A background")],
    ["unique", t("The only one of a kind")],
    ["personal", t("A personal detail")],
    ["safeguarding", t("Safeguarding")],
    ["safety", t("Safety")],
    ["law", t("Law")],
    ["equality", t("Equality")],
  ]);
  return names.get(reason) ?? reason;
}

/** The themes that the officer has before them, which may be fewer than a colleague has made since. */
export const offeredFor = ({ themes }: Overview, question: string): string[] =>
  themes.flatMap(({ id, questions }) => (questions.includes(question) ? id : []));

/** Nothing, where there is only one. */
export function questionText({ questions }: Overview, id: string): string | undefined {
  return questions.length > 1 ? questions.find((one) => one.id === id)?.text : undefined;
}
