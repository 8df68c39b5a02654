// What a vote asks.

export const TITLE = "Vote";
export const PICK = "Which one do you vote for?";
export const RANK = "Put the options in order, with the best first.";
export const APPROVE = "Choose every option that you approve of.";
export const SCORE = "How do you rate each option?";
export const SCALE = ["Very bad", "Bad", "Middling", "Good", "Very good"];
export const POINTS = "Share your points among the options.";
export const VOTES = "Cast votes for or against the options. On one option, n votes cost n times n credits.";
export const GIVE = "How much do you give to each project? Gifts are matched from a pool, the more so where many give.";

export const budget = (amount: number): string => `The budget for all the projects is ${amount}.`;
export const costing = (cost: number): string => ` (costs ${cost})`;

export const DELEGATE = "Will you vote on this yourself, or pass your vote to someone whom you trust on it?";
export const MYSELF = "I will vote myself.";
export const passTo = (name: string): string => `I pass my vote to ${name}.`;
export const OPTION = "An option in the coming vote";
