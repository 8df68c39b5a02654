// What is asked about a draft, in the order of asking.

export const TITLE = "Your objections";
export const DRAFT = "A draft that is put to you";
export const STANCE = "Where do you stand on this draft?";
/** The thing that is rated. */
export const WHOLE = "The draft as a whole";
export const OBJECTION =
  "What is your strongest objection to this draft? Name the part of it that you mean, and how it would affect you.";
export const OBJECTION_OPENING = "My main worry about this draft is";
export const REMEDY = "What one change to the draft would meet your objection?";
export const REMEDY_OPENING = "I could accept the draft if";
