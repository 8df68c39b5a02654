import type { Interval } from "../../maths/statistics.ts";
import { STANCES, type Stance } from "../../opinion/themes/shape.ts";
import { count, list, percent } from "../phrases.ts";
import { clipped } from "../quoting.ts";
import { inline } from "./direction.ts";
import type { Consultation, Count, PublishedPoint, PublishedQuestion } from "./shape.ts";

// What the documents, the CSV files and the terminal all say in the same words.

export const SELF_SELECTED =
  "Respondents chose to take part. The counts describe those who responded, and are no measure of public opinion.";

export const REPORTED = "People were asked here for arguments that they do not hold. These are not their own views.";

export const HELD_BACK: Record<NonNullable<PublishedPoint["heldBack"]>, string> = {
  "do-not-publish": "the response is not for publication",
  flagged: "the words could identify someone",
};

export const figure = (number: number): string => number.toLocaleString("en");

/** A few are never rounded to nobody, nor nearly all to everybody. */
export function shareOf(part: number, whole: number): string {
  const rounded = percent(whole > 0 ? part / whole : 0);
  if (rounded === "0%" && part > 0) return "<1%";
  return rounded === "100%" && part < whole ? ">99%" : rounded;
}

export const named = (text: string, most?: number): string => `“${inline(clipped(text, most))}”`;

export const dayOf = (time: string): string =>
  new Date(time).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const countInWords = ({ all, withoutCampaigns }: Count): string =>
  all === withoutCampaigns ? figure(all) : `${figure(all)}, or ${figure(withoutCampaigns)} without campaigns`;

const STANCE_WORDS: Record<Stance, string> = {
  supports: "in support",
  opposes: "against",
  mixed: "mixed",
  unclear: "unclear",
};

export const stancesInWords = (stances: Record<Stance, number>): string =>
  STANCES.flatMap((stance) => (stances[stance] > 0 ? `${figure(stances[stance])} ${STANCE_WORDS[stance]}` : [])).join(
    ", ",
  );

export function signatureOf({ name, role, time }: NonNullable<Consultation["signed"]>): string {
  return `${inline(name)}${role ? `, ${inline(role)},` : ""} on ${dayOf(time)}.`;
}

export function campaignsInWords({ campaigns, respondents }: Consultation): string | false {
  const copies = respondents.all - respondents.withoutCampaigns;
  const source = campaigns.length === 1 ? "a campaign's text" : `the texts of ${figure(campaigns.length)} campaigns`;
  return (
    campaigns.length > 0 &&
    `Of the ${count(respondents.all, "response")}, ${figure(copies)} ${copies === 1 ? "is a copy" : "are copies"} of ${source}, which leaves ${figure(respondents.withoutCampaigns)} without campaigns.`
  );
}

export const intervalInWords = ({ value, low, high }: Interval): string =>
  `${percent(value)} (95% interval ${percent(low)} to ${percent(high)})`;

export function accuracyInWords({ label, accuracy, answers }: Consultation["coding"]): string {
  if (answers === 0) return "There were no written answers to code.";
  if (!accuracy) return `The coding is ${label}, and its accuracy is not measured.`;
  const { checked, precision, recall, exact } = accuracy;
  const found = [
    precision ? `${intervalInWords(precision)} of the themes given were right` : [],
    recall ? `${intervalInWords(recall)} of the themes raised were found` : [],
  ].flat();
  const measured = list(found) || `${intervalInWords(exact)} were coded just as the officer coded them`;
  return `The coding is ${label}. In a random sample of ${count(checked, "answer")} that the officer checked, ${measured}.`;
}

export interface AskedPoint extends PublishedPoint {
  question: PublishedQuestion;
}

/** Ids run from the most pressing, across all questions. */
export const pointsOf = ({ questions }: Consultation): AskedPoint[] =>
  questions
    .flatMap((question) => question.oneOffs.map((point) => ({ ...point, question })))
    .sort((a, b) => Number(a.concern === null) - Number(b.concern === null) || BY_NUMBER.compare(a.id, b.id));

const BY_NUMBER = new Intl.Collator("en", { numeric: true });

export function concernsInWords(points: readonly PublishedPoint[]): string | false {
  const concerns = points.flatMap(({ concern }) => concern ?? []);
  const kinds = [...new Set(concerns)];
  const each = kinds.map((kind) => `${figure(concerns.filter((one) => one === kind).length)} about ${kind}`);
  const raised = `${count(concerns.length, "one-off point")} may raise a concern`;
  return concerns.length > 0 && (kinds.length === 1 ? `${raised} about ${kinds[0]}.` : `${raised}: ${list(each)}.`);
}

export function themeNames({ themes }: Consultation): (id: string) => string {
  const names = new Map(themes.map(({ id, name }) => [id, name]));
  return (id) => names.get(id) ?? id;
}
