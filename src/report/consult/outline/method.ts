import { count, list } from "../../phrases.ts";
import { TABLE_FILES } from "../files.ts";
import { accuracyInWords, figure, intervalInWords, themeNames } from "../phrases.ts";
import type { Consultation } from "../shape.ts";
import { type Block, bullets, type Chapter, heading, numbers, paragraph, table } from "./blocks.ts";

/** With fewer answers checked than this, a reader is told to go by the intervals. */
const SMALL_SAMPLE = 30;

function codingBlocks({ coding, themes }: Consultation): Block[] {
  const { method, answers, doubtful, judged, reviewed } = coding;
  const origins = Object.entries({
    given: "came from the officer's list",
    found: "came from a model's reading of the responses",
    added: "came from the officer's review",
  }).flatMap(([origin, words]) => {
    const { length } = themes.filter((theme) => theme.origin === origin);
    return length > 0 ? `${figure(length)} ${words}` : [];
  });
  const every = `every written answer (${figure(answers)} in all)`;
  return [
    heading("How the answers were coded"),
    ...paragraph(
      "Coding is deciding which themes each answer raises.",
      method === "read"
        ? `A language model read ${every}.`
        : `A model compared the meaning of ${every} with each theme.`,
      method === "sift" &&
        doubtful > 0 &&
        `It was in doubt in ${count(doubtful, "case")}, and a language model judged ${judged === 0 ? "none" : figure(judged)} of them.`,
      reviewed > 0
        ? `The officer has corrected, confirmed or checked ${count(reviewed, "answer")}.`
        : "The officer has not corrected or confirmed the coding of any answer.",
    ),
    ...paragraph(
      origins.length > 0 && `Of the themes, ${list(origins)}.`,
      "A stance is a model's reading of whether a passage is for or against what the question asks about. It is not a vote.",
      "The search for one-off points can miss some, above all a risk that is only implied or that is told in the words of a theme.",
    ),
    ...bullets(coding.caveats),
  ];
}

function accuracyBlocks(view: Consultation): Block[] {
  const { accuracy } = view.coding;
  const opening = [heading("Accuracy of the coding")];
  if (!accuracy) {
    const advice = "The officer has not checked a random sample of it, so take the counts of themes as a guide.";
    return [...opening, ...paragraph(accuracyInWords(view.coding), view.coding.answers > 0 && advice)];
  }
  const { checked, skipped, exact, themes } = accuracy;
  const nameOf = themeNames(view);
  return [
    ...opening,
    ...paragraph(
      accuracyInWords(view.coding),
      `The two agreed on every theme of an answer in ${intervalInWords(exact)} of cases.`,
    ),
    ...paragraph(
      "The model does not learn from the sample. The check covers themes, and the accuracy of stances is not measured.",
      checked < SMALL_SAMPLE && "The sample is small, so go by the intervals.",
      skipped > 0 &&
        `${count(skipped, "answer")} drawn for the sample ${skipped === 1 ? "was" : "were"} passed over, which may bias the figures.`,
    ),
    ...table({
      caption: "Answers in the sample, by who gave them each theme",
      columns: [{ head: "Theme" }, ...numbers("Both", "Model only", "Officer only")],
      rows: themes
        .filter(({ agreed, extra, missed }) => agreed + extra + missed > 0)
        .map(({ theme, agreed, extra, missed }) => [nameOf(theme), ...[agreed, extra, missed].map(figure)]),
    }),
  ];
}

function quotingBlocks({ flagged }: Consultation): Block[] {
  const decisions = [
    ["publish", "cleared by the officer"],
    ["mask", "cleared with details masked"],
    ["withhold", "withheld"],
    [null, "held back without review"],
  ].flatMap(([decision, words]) => {
    const { length } = flagged.filter((flag) => flag.decision === decision);
    return length > 0 ? `${figure(length)} ${words}` : [];
  });
  return [
    heading("Quotations"),
    ...paragraph(
      "Quotations are in the writers' own words, but for contact details and anything masked. They illustrate a theme, and may be part of a longer answer. None is shown with its writer's group.",
      flagged.length > 0 &&
        `An automatic check flagged ${count(flagged.length, "passage")} that could identify someone: ${list(decisions)}.`,
    ),
  ];
}

export function methodChapter(view: Consultation, head: string): Chapter {
  const { models, embedder } = view.coding;
  const notes = bullets([...new Set(view.notes)]);
  return {
    id: "method",
    title: "Method",
    blocks: [
      ...codingBlocks(view),
      ...accuracyBlocks(view),
      ...quotingBlocks(view),
      ...(notes.length > 0 ? [heading("Notes on the table of responses"), ...notes] : []),
      heading("Checking this report"),
      ...paragraph(
        "The responses, the coding and every correction are kept in a record. Whoever holds it can show that nothing has changed since this report, by giving the hash below to the command “folkmoot verify”.",
      ),
      {
        kind: "facts",
        facts: [
          ["Language model", list(models) || "None was used for the coding"],
          ["Sentence model", embedder],
          ["Data files", list(Object.values(TABLE_FILES))],
          ["Record's hash", head],
        ],
      },
    ],
  };
}
