// What people and agents are asked while a room listens.

export const TITLE = "Vote on statements, and add your own";
export const GUIDE =
  "Agree, disagree or pass on each statement. There are no replies. Other participants are not shown your name.";

export const STATEMENT_TITLE = "Add a statement";
export const STATEMENT = "Write one short statement that others can agree or disagree with. Keep to one idea.";

export const VOTE_TITLE = "Vote";
export const VOTE = "Do you agree with this statement?";
export const CHOICES = [
  { id: "agree", label: "Agree" },
  { id: "disagree", label: "Disagree" },
  { id: "pass", label: "Pass" },
];

// The outcome in brief.

export const SIMULATION = "This is a simulation. Only agents voted.";
export const NO_VOTES = "Nobody voted.";
export const TURNOUT = "Who took part";
export const TURNOUT_COLUMNS = ["People", "Votes", "Statements", "Groups"];
export const AGENT_VOTES = "Agents' votes, counted apart";
export const AGENT_COLUMNS = ["Agents", "Votes"];
export const COMMON = "Common ground";
export const DIVISIVE = "What divides people";
export const EACH = "Votes on each statement";
export const inReport = (all: number): string => `The report has the votes on all ${all} statements.`;
export const COLUMNS = ["Statement", "Written by", "Agree", "Disagree", "Pass"];
export const DOUBT = "A model's doubt";
export const DOUBTS = {
  "off-topic": "Off the topic",
  contradicted: "Contradicted by the documents",
  unsupported: "Not supported by the documents",
};
export const WRITERS = { person: "A person", agent: "An agent" };
/** Leads an agent's statement where there is no other place for a label. */
export const BY_AGENT = "[By an agent] ";
