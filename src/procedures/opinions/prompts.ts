export const delegateName = (group: string, size: number): string =>
  `Delegate for ${group} (${size} ${size === 1 ? "person" : "people"})`;

export const HOW_FAR = "How far do you agree with each statement?";

export const GROUP_VOTES = "How the people in your group voted";

export const OPINION = "What is your own view on the question, and why?";

export const YOUR_VIEW = "Your view";
