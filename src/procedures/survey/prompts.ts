// What a survey asks. Pages translate these by matching the English.

export const TITLE = "Your reasons and your preferences";
export const ONLY_TOTALS = "Other participants see only the totals.";
