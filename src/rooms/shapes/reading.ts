// The readers of files name the flag that would settle a doubt. At the desk each flag is a field.

export const FIELDS = {
  rule: "The rule that the ballots were counted by",
  seats: "How many winners",
  ballots: "What the marks are",
  column: "The ballot's columns",
  id: "The column of voters' ids",
  weight: "The column of voters' weights",
  sheet: "The workbook's sheet",
  headerRow: "The row of headings",
  scale: "The range of scores",
  budget: "The budget",
  credits: "Each voter's credits",
  projects: "The table of projects",
  agree: "The number that means agree",
  encoding: "The text's encoding",
} as const;

/** Those of a consultation. */
export const TERMS = {
  question: "What the consultation is about",
  by: "Break the results down by",
  doNotPublish: "The do-not-publish column",
  themes: "Your themes",
  discover: "Also look for other themes",
  text: "Columns of written answers",
  closed: "Columns of closed questions",
  notOwn: "Columns in which people give a view that is not their own",
  id: "The column of respondents' ids",
  exclude: "Rows to exclude",
  minCell: "The smallest count to show for a group",
  method: "Who reads the answers",
  judge: "The most doubtful cases to put to the chat model",
  mediate: "Also mediate a common statement",
  sheet: FIELDS.sheet,
  headerRow: FIELDS.headerRow,
  encoding: FIELDS.encoding,
} as const;

export const MARKS = {
  ranking: "Places in a ranking",
  approval: "Approvals",
  score: "Scores",
  points: "Points shared out",
  votes: "Quadratic votes",
} as const;

const FLAG = new RegExp(`(?<!\\S)--(?:ballots (${Object.keys(MARKS).join("|")})\\b|([a-z][a-z-]*))`, "g");

/** Names the field in the place of each flag. `worded` translates its label. */
export function withFieldNames(
  message: string,
  worded = (label: string): string => label,
  fields: Record<string, string> = FIELDS,
): string {
  return message.replace(FLAG, (flag, mark?: keyof typeof MARKS, name?: string) => {
    if (mark) return `“${worded(FIELDS.ballots)}: ${worded(MARKS[mark])}”`;
    const key = (name as string).replace(/-([a-z])/g, (_, letter: string) => letter.toUpperCase());
    return Object.hasOwn(fields, key) ? `“${worded(fields[key] as string)}”` : flag;
  });
}
