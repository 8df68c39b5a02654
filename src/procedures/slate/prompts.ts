// What a slate's mediator is asked.

export const THEIR_VIEWS = "These are the views of one part of the participants.";

export const WRITE =
  "Write a statement of one to three sentences that answers the question as these people would, and that all of " +
  "them could sign. It need not please anyone else. Say only what they said, in plain words, with no preamble, and " +
  "name nobody.";

export const HOW_WELL = "How well does each statement put your view?";

export const RATING = "Rate the statements";
