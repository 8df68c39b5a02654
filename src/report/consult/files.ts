/** The CSV files that are published with a report. Every report has all of them, even those with no rows. */
export const TABLE_FILES = {
  themes: "themes.csv",
  findings: "themes-by-question.csv",
  coding: "themes-by-response.csv",
  quotations: "quotations.csv",
  points: "one-off-points.csv",
  closed: "closed-questions.csv",
  campaigns: "campaigns.csv",
  breakdowns: "breakdowns.csv",
  rows: "rows.csv",
  history: "corrections.csv",
} as const;

export const WORD_FILE = "report.docx";
