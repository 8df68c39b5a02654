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

export const MARKS = {
  ranking: "Places in a ranking",
  approval: "Approvals",
  score: "Scores",
  points: "Points shared out",
  votes: "Quadratic votes",
} as const;

const FLAG = new RegExp(`(?<!\\S)--(?:ballots (${Object.keys(MARKS).join("|")})\\b|([a-z][a-z-]*))`, "g");

/** Names the field in the place of each flag. `worded` translates its label. */
export function withFieldNames(message: string, worded = (label: string): string => label): string {
  return message.replace(FLAG, (flag, mark?: keyof typeof MARKS, name?: string) => {
    if (mark) return `“${worded(FIELDS.ballots)}: ${worded(MARKS[mark])}”`;
    const key = name === "header-row" ? "headerRow" : (name as string);
    return Object.hasOwn(FIELDS, key) ? `“${worded(FIELDS[key as keyof typeof FIELDS])}”` : flag;
  });
}
