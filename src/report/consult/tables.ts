import { type Cell, sheet } from "../../core/csv.ts";
import { STANCES } from "../../opinion/themes/shape.ts";
import { TABLE_FILES } from "./files.ts";
import { HELD_BACK, pointsOf, themeNames } from "./phrases.ts";
import type { Consultation, Count, PublishedQuestion, Cell as Shown } from "./shape.ts";

// The report's figures as CSV files, for publishing. Each row says whether it is signed, since a file travels alone.

interface Sheet {
  head: string[];
  rows: Cell[][];
}

const COUNT = ["responses", "responses_without_campaigns"];
const ANSWERED = ["answered", "answered_without_campaigns"];
const QUESTION = ["question", "own_view"];

const counted = ({ all, withoutCampaigns }: Count): Cell[] => [all, withoutCampaigns];
const asked = ({ text, isReported }: PublishedQuestion): Cell[] => [text, isReported ? "no" : "yes"];
const withColumn = ({ head, rows }: Sheet, name: string, value: string): Sheet => ({
  head: [...head, name],
  rows: rows.map((row) => [...row, value]),
});

function codedSheets(view: Consultation): Record<"themes" | "findings" | "coding" | "quotations" | "points", Sheet> {
  const { themes, questions, campaigns, coding } = view;
  const nameOf = themeNames(view);
  const campaignOf = new Map(campaigns.flatMap(({ id, responses }) => responses.map((response) => [response, id])));
  const findings = questions.flatMap((question) => question.findings.map((finding) => ({ ...finding, question })));
  const labelled = (head: string[], rows: Cell[][]): Sheet => withColumn({ head, rows }, "coding", coding.label);
  return {
    themes: labelled(
      ["id", "name", "description", ...COUNT, "reply", "origin"],
      themes.map(({ id, name, description, count, reply, origin }) => [
        id,
        name,
        description,
        ...counted(count),
        reply,
        origin,
      ]),
    ),
    findings: labelled(
      [...QUESTION, "theme_id", "theme", ...COUNT, ...ANSWERED, ...STANCES],
      findings.map(({ question, theme, count, stances }) => [
        ...[...asked(question), theme, nameOf(theme), ...counted(count), ...counted(question.answered)],
        ...STANCES.map((stance) => stances[stance]),
      ]),
    ),
    coding: labelled(
      ["response", "theme_id", "theme", "campaign"],
      themes.flatMap(({ id, name, responses }) =>
        responses.map((response) => [response, id, name, campaignOf.get(response)]),
      ),
    ),
    quotations: labelled(
      [...QUESTION, "theme_id", "theme", "response", "quotation", "stance", "campaign"],
      findings.flatMap(({ question, theme, quotations }) =>
        quotations.map(({ response, text, stance, campaign }) => [
          ...asked(question),
          theme,
          nameOf(theme),
          response,
          text,
          stance,
          campaign,
        ]),
      ),
    ),
    points: labelled(
      ["id", ...QUESTION, "concern", "response", "point", "not_quoted_because", "reply"],
      pointsOf(view).map(({ id, question, concern, response, text, heldBack, reply }) => [
        ...[id, ...asked(question), concern],
        ...[response, text, heldBack && HELD_BACK[heldBack], reply],
      ]),
    ),
  };
}

function breakdownsSheet(view: Consultation): Sheet {
  const nameOf = themeNames(view);
  const rows = view.breakdowns.flatMap(({ column, groups, themes, closed }) => {
    const across = (kind: string, question: string, item: string, cells: readonly Shown[]): Cell[][] =>
      groups.map(({ label }, index) => {
        const cell = cells[index] ?? null;
        const coding = kind === "theme" ? view.coding.label : "counted directly";
        return [column, label, kind, question, item, cell, cell === null ? "yes" : "no", coding];
      });
    return [
      ...across(
        "all responses",
        "",
        "",
        groups.map(({ size }) => size),
      ),
      ...closed.flatMap(({ question, options }) =>
        options.flatMap(({ label, cells }) => across("answer", question, label, cells)),
      ),
      ...themes.flatMap(({ theme, cells }) => across("theme", "", nameOf(theme), cells)),
    ];
  });
  return { head: ["by", "group", "kind", "question", "item", "responses", "hidden", "coding"], rows };
}

/** By file name, and always the same files. */
export function tablesOf(view: Consultation): Record<string, string> {
  const sheets: Record<keyof typeof TABLE_FILES, Sheet> = {
    ...codedSheets(view),
    closed: {
      head: ["question", "several_allowed", "answer", ...COUNT, ...ANSWERED],
      rows: view.closed.flatMap(({ text, isMultiple, answered, options }) =>
        options.map(({ label, count }) => [
          text,
          isMultiple ? "yes" : "no",
          label,
          ...counted(count),
          ...counted(answered),
        ]),
      ),
    },
    campaigns: {
      head: ["id", "responses", "personalised", "text"],
      rows: view.campaigns.map(({ id, responses, personalised, text }) => [id, responses.length, personalised, text]),
    },
    breakdowns: breakdownsSheet(view),
    // The column of counts adds up to the rows of the table.
    rows: {
      head: ["outcome", "rows", "row_number", "reason", "response"],
      rows: [
        ["used", view.rows.used, null, null, null],
        ...view.unused.map(({ fate, row, reason, response }) => [fate, 1, row, reason, response]),
      ],
    },
    history: {
      head: ["time", "by", "via", "change"],
      rows: view.history.flatMap(({ time, by, via, changes }) => changes.map((change) => [time, by, via, change])),
    },
  };
  const status = view.status === "draft" ? "Draft" : "Signed off";
  return Object.fromEntries(
    Object.entries(TABLE_FILES).map(([key, file]) => {
      const { head, rows } = withColumn(sheets[key as keyof typeof TABLE_FILES], "status", status);
      return [file, sheet(head, rows)];
    }),
  );
}
