import type { Missing, Outline, Stakeholder } from "../../procedures/draft/outline.ts";
import { count } from "../phrases.ts";

export const BRIEF_FILE = "brief.yaml";

export const NONE_FOUND = "No stakeholder was found in the paper. Add at least one seat before you run the brief.";
export const CHECKED =
  "Each quotation was cut from the paper by code. Whether it bears out what stands beside it is for you to judge.";
export const SUGGESTED = "These are suggestions, and not findings of the paper.";

export const QUESTION_FROM: Record<Outline["proposed"]["wording"], string> = {
  given: "As you gave it.",
  paper: "Made from the paper's own words. Check that it is neutral.",
  model: "In a model's words. Check that it is the decision, and that it is neutral.",
  title: "The paper's question was not found. Write the decision here.",
};

export const standingOf = ({ decides, voice }: Stakeholder): string =>
  decides
    ? "They seem to have written the paper, or to take the decision."
    : voice
      ? "The paper reports their own view."
      : "The paper speaks about them, and no view of their own was found in it.";

export const MISSING: Record<Missing["kind"], string> = {
  unheard: "Named in the paper, but not heard",
  unmentioned: "Not found in the paper",
};

export const seatedIn = ({ stakeholders, seated }: Outline): Stakeholder[] => stakeholders.slice(0, seated);

const SHOWN = 8;
const short = (text: string): string => (text.length > 110 ? `${text.slice(0, 109)}…` : text);

function listing(title: string, items: readonly string[], most = SHOWN): string[] {
  const more = items.length > most ? [`  and ${items.length - most} more`] : [];
  return items.length > 0 ? ["", title, ...items.slice(0, most).map((item) => `  - ${item}`), ...more] : [];
}

/** For the terminal. `brief` is the path of the one that was written. */
export function outlineLines(outline: Outline, brief: string): string[] {
  const { proposed, stakeholders, seated, issues, options, missing, dropped, caveats, source } = outline;
  const placed = (points: Outline["issues"]): string[] =>
    points.map(({ text, passage }) => `${short(text)} (${passage.place})`);
  const next = `Edit ${brief}, then: folkmoot run ${/^[\w./-]+$/.test(brief) ? brief : JSON.stringify(brief)}`;
  return [
    `Question: ${proposed.text}`,
    ...listing(
      "Stakeholders",
      stakeholders.map(({ name, passage }) => `${name} (${passage.place})`),
      seated,
    ),
    ...listing("Issues", placed(issues)),
    ...listing("Options", placed(options)),
    ...listing(
      "Who may be missing (suggestions)",
      missing.map(({ name, kind }) => `${name}: ${MISSING[kind].toLowerCase()}`),
      2 * SHOWN,
    ),
    "",
    ...(stakeholders.length === 0 ? [NONE_FOUND] : []),
    ...(dropped.length > 0 ? [`The paper did not bear out ${count(dropped.length, "offer")} of the model's.`] : []),
    ...caveats,
    ...(source ? [next] : []),
  ];
}
