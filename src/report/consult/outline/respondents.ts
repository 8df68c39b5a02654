import { groupBy } from "../../../maths/lists.ts";
import { count, list } from "../../phrases.ts";
import { clipped } from "../../quoting.ts";
import { inline } from "../direction.ts";
import { TABLE_FILES } from "../files.ts";
import { campaignsInWords, capitalised, figure, SELF_SELECTED } from "../phrases.ts";
import type { Consultation } from "../shape.ts";
import { type Block, type Chapter, heading, note, numbers, paragraph, table } from "./blocks.ts";
import { answeredInWords, countsTable } from "./counts.ts";

const MOST_REASONS = 12;
const MOST_CAMPAIGNS = 20;

const naming = (noun: string, some: readonly string[]): string | undefined =>
  some.length > 0 ? `${noun}${some.length === 1 ? "" : "s"} ${list(some, 5)}` : undefined;

function rowBlocks({ rows, unused }: Consultation): Block[] {
  const { used, empty, duplicate, excluded } = rows;
  const fates = Object.entries({ used, empty, duplicate, excluded, "all rows": used + empty + duplicate + excluded });
  const reasons = [...groupBy(unused, ({ fate, reason }) => `${capitalised(fate)}: ${reason}`)].sort(
    ([, a], [, b]) => b.length - a.length,
  );
  return [
    ...table({
      caption: "What became of every row of the table of responses",
      columns: [{ head: "Outcome" }, ...numbers("Rows")],
      rows: fates.map(([fate, number]) => [capitalised(fate), figure(number)]),
      hasTotal: true,
    }),
    ...table({
      caption: "Why rows were not used",
      columns: [{ head: "Reason" }, { head: "Where" }, ...numbers("Rows")],
      rows: reasons.slice(0, MOST_REASONS).map(([reason, alike]) => {
        const places = alike.flatMap(({ row }) => (row === null ? [] : String(row)));
        const ids = alike.flatMap(({ response }) => (response === undefined ? [] : inline(response)));
        return [reason, naming("Row", places) ?? naming("Response", ids) ?? "Not given", figure(alike.length)];
      }),
    }),
    ...note(
      reasons.length > MOST_REASONS &&
        `These are the commonest reasons. ${TABLE_FILES.rows} has every row that was not used.`,
    ),
  ];
}

function campaignBlocks(view: Consultation): Block[] {
  const { campaigns } = view;
  if (campaigns.length === 0) return paragraph("No campaign of copied responses was detected.");
  return [
    heading("Campaigns"),
    ...paragraph(
      campaignsInWords(view),
      "Every copy is counted as a response. Totals are also given without campaigns, which leaves out all the copies, including those with words of their own.",
    ),
    ...campaigns.slice(0, MOST_CAMPAIGNS).flatMap(({ id, responses, personalised, text }): Block[] => {
      const by = `Campaign ${id}: ${count(responses.length, "copy", "copies")}${personalised > 0 ? `, ${figure(personalised)} of them personalised` : ""}`;
      return text === null
        ? paragraph(`${by}. Its text is not published.`)
        : [{ kind: "quotation", text: clipped(text, 1200), by }];
    }),
    ...note(
      campaigns.length > MOST_CAMPAIGNS &&
        `These are the ${MOST_CAMPAIGNS} largest. ${TABLE_FILES.campaigns} has them all.`,
    ),
  ];
}

export function respondentsChapter(view: Consultation): Chapter {
  const { unpublished } = view;
  return {
    id: "respondents",
    title: "Who responded",
    blocks: [
      ...paragraph(SELF_SELECTED, "People who did not respond may think differently."),
      ...rowBlocks(view),
      ...paragraph(
        unpublished > 0 &&
          `${count(unpublished, "response is", "responses are")} counted but never quoted, at the writer's wish or the officer's.`,
      ),
      ...campaignBlocks(view),
    ],
  };
}

export function closedChapter(view: Consultation): Chapter[] {
  if (view.closed.length === 0) return [];
  const blocks = view.closed.flatMap(({ text, isMultiple, answered, options }) => [
    heading(text),
    ...paragraph(
      answeredInWords(answered, view),
      isMultiple && "People could choose several answers, so the shares may add up to more than 100%.",
    ),
    ...countsTable(
      view,
      { caption: "Answers, as shares of those who answered", head: "Answer", whole: answered },
      options,
    ),
  ]);
  const opening = paragraph("These answers were counted directly, with no model.");
  return [{ id: "closed", title: "Closed questions", blocks: [...opening, ...blocks] }];
}
