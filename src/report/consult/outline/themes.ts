import { count, list } from "../../phrases.ts";
import { clipped } from "../../quoting.ts";
import { inline } from "../direction.ts";
import { figure, named, REPORTED, shareOf, stancesInWords, themeNames } from "../phrases.ts";
import type { Consultation, Finding, PublishedQuestion, PublishedTheme } from "../shape.ts";
import { type Block, type Chapter, heading, note, panel, paragraph } from "./blocks.ts";
import { answeredInWords, countsTable } from "./counts.ts";
import { POINTS, replyBlocks } from "./points.ts";

const LONGEST_TITLE = 150;
/** A longer reply is printed once, however many questions its theme is raised under. */
const REPEATED_REPLY = 400;

type Replier = (theme: PublishedTheme, question: PublishedQuestion) => Block[];

function replier({ themes, status }: Consultation): Replier {
  const printed = new Map<string, PublishedQuestion>();
  const isBegun = themes.some(({ reply }) => reply);
  return ({ id, reply }, question) => {
    if (!reply) return note(isBegun && status === "draft" && "No reply has been written yet.");
    const first = printed.get(id);
    if (!first) printed.set(id, question);
    return first && reply.length > REPEATED_REPLY
      ? note(`The reply to this theme is under ${named(first.text, LONGEST_TITLE)}.`)
      : replyBlocks(reply);
  };
}

function findingBlocks(finding: Finding, theme: PublishedTheme, question: PublishedQuestion, label: string): Block[] {
  const { all, withoutCampaigns } = finding.count;
  const whole = question.answered.all;
  const without = all === withoutCampaigns ? "" : `, or ${figure(withoutCampaigns)} without campaigns`;
  return [
    heading(theme.name),
    ...paragraph(theme.description),
    ...note(
      `Raised in ${figure(all)} of ${count(whole, "answer")} (${shareOf(all, whole)})${without}.`,
      `Stance: ${stancesInWords(finding.stances)} (${label}).`,
      finding.quotations.length === 0 && "There is no passage that can be quoted.",
    ),
    ...finding.quotations.map(
      ({ text, response, campaign }): Block => ({
        kind: "quotation",
        text,
        by: [
          `Response ${inline(response)}`,
          campaign ? `part of campaign ${campaign}` : [],
          question.isReported ? "reporting an argument that they do not hold" : [],
        ]
          .flat()
          .join(", "),
      }),
    ),
  ];
}

export function questionChapters(view: Consultation): Chapter[] {
  const themes = new Map(view.themes.map((theme) => [theme.id, theme]));
  const nameOf = themeNames(view);
  const replyTo = replier(view);
  const { label } = view.coding;
  return view.questions.map((question) => {
    const { id, text, answered, findings, oneOffs, uncoded, isReported } = question;
    const raised = findings.filter(({ count }) => count.all > 0);
    const unraised = findings.flatMap(({ theme, count }) => (count.all > 0 ? [] : named(nameOf(theme))));
    const title = clipped(text, LONGEST_TITLE);
    const blocks = [
      ...paragraph(title !== clipped(text, text.length) && `The question in full: “${inline(text)}”`),
      ...(isReported ? [panel("caution", "Other people's arguments", REPORTED)] : []),
      ...paragraph(
        answeredInWords(answered, view),
        raised.length > 1 && "An answer can raise several themes.",
        oneOffs.length > 0 &&
          `${count(oneOffs.length, "point")} that no theme covers ${oneOffs.length === 1 ? "is" : "are"} under “${POINTS}”.`,
        uncoded > 0 && `${count(uncoded, "answer was", "answers were")} given no theme and no one-off point.`,
      ),
      ...countsTable(
        view,
        { caption: `Themes, as shares of those who answered (${label})`, head: "Theme", whole: answered },
        raised.map(({ theme, count }) => ({ label: nameOf(theme), count })),
      ),
      ...note(unraised.length > 0 && `Not found in these answers: ${list(unraised)}.`),
      ...raised.flatMap((finding) => {
        const theme = themes.get(finding.theme);
        return theme ? [...findingBlocks(finding, theme, question, label), ...replyTo(theme, question)] : [];
      }),
    ];
    return { id: `question-${id}`, title, blocks };
  });
}

/** Each person once for a theme, and the replies to themes that no question's chapter shows. */
export function overviewChapter(view: Consultation): Chapter[] {
  const raised = view.themes.filter(({ count }) => count.all > 0).sort((a, b) => b.count.all - a.count.all);
  const shown = new Set(
    view.questions.flatMap(({ findings }) => findings.flatMap((one) => (one.count.all > 0 ? one.theme : []))),
  );
  const unshown = view.themes.filter(({ id, reply }) => reply && !shown.has(id));
  const isShared = raised.some(({ questions }) => questions.length > 1);
  if (!isShared && unshown.length === 0) return [];
  const blocks = [
    ...paragraph(
      "A response is counted once for a theme here, however many of its answers raise it.",
      view.questions.some(({ isReported }) => isReported) &&
        "The counts include arguments that people reported and do not hold.",
    ),
    ...countsTable(
      view,
      { caption: `Themes, as shares of all responses (${view.coding.label})`, head: "Theme", whole: view.respondents },
      raised.map(({ name, count }) => ({ label: name, count })),
    ),
    ...unshown.flatMap(({ name, reply }) => [
      heading(name),
      ...note("This theme was not found in any answer."),
      ...replyBlocks(reply),
    ]),
  ];
  return [{ id: "themes", title: "Themes across all questions", blocks }];
}
