// All that stakeholders and the referee are told. Users' words stand apart from it, so that a room can translate it.

export const SIMULATED =
  "This is a rehearsal, not a forecast. Its stakeholders are simulated, and its figures follow from the brief's own formulas and assumptions.";
export const WITH_PEOPLE =
  "This is a rehearsal, not a forecast. Its stakeholders are simulated or are parts that people played, and its figures follow from the brief's own formulas and assumptions.";

export const RULES =
  "An option is played forward as if it had been chosen. In each period every stakeholder takes one action or waits, and then the indicators move.";
export const NOTICE =
  "This is a rehearsal, not a forecast. Each option is played on its own. Your answer will be shown to the others.";

export const period = (number: number): string => `Period ${number}`;
export const turn = (period: number, option: number): string => `Period ${period}, option ${option}`;
export const periodOf = (number: number, of: number): string => `Period ${number} of ${of}`;

export const TITLES = {
  gains: "You gain when these rise",
  losses: "You lose when these rise",
  option: "The option being played",
  indicators: "How things stand",
  shocks: "This has just happened",
  actions: "What your actions would do",
  ruling: "This period, before your ruling",
};

export const COLUMNS = {
  indicators: ["Indicator", "Before", "Now"],
  deeds: ["Who", "What", "Why"],
};

export const happened = (number: number): string => `What happened in period ${number}`;
export const CHANCE = "Chance";
export const REFEREE = "Referee";
export const NO_ANSWER = "No answer";

export const WAIT = { id: "wait", label: "Wait and see" };
export const ACT = "What do you do now?";
export const WHY = "Why?";

export const RULING =
  "You are the referee, and take no side. The formulas, shocks and actions are already counted. Move an indicator only for something that they miss, by at most the amount beside it.";

/** Their first words differ, so that a local model names one in a single call. */
export const MOVES = [
  { id: "-1", label: "Lower it by the full amount" },
  { id: "-0.5", label: "Trim it by half the amount" },
  { id: "0", label: "Keep it as it is" },
  { id: "0.5", label: "Nudge it up by half the amount" },
  { id: "1", label: "Raise it by the full amount" },
];
export const CALLS = [
  { id: "no", label: "No, it does not happen" },
  { id: "yes", label: "Yes, it happens now" },
];
