/** What the model is called when it is asked for its own view. Any other name would be a persona. */
export const ASSISTANT = "Assistant";
