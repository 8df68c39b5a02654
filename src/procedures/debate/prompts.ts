// What the debate asks, in the order that it asks it.

export const POSITION = "What is your position on the question? Give it in one or two sentences.";
export const STANCE = "Where do you stand on this?";
export const STANCES = "How far do you agree with this position?";
export const SCALE = ["Strongly against", "Against", "Undecided", "In favour", "Strongly in favour"];

export const ADVOCATE =
  "You are the devil's advocate. Whatever you privately think, argue against the view that most speakers take, " +
  "and press its weakest point. When you are asked privately where you stand, answer honestly.";

export const YOUR_POSITION = "Your position";
export const CASE = "Make the case for your own position, with your main reason.";
export const CASE_OPENING = "I say so because";
export const RESPOND = "Respond to what the others have said, and offer something that they might accept.";
export const REBUTTAL = "Name the strongest point that another speaker made against your view, and answer it.";
export const REBUTTAL_OPENING = "The strongest point against my view is";
export const CONDITION = "What would change your mind?";
export const CONDITION_OPENING = "I would change my mind if";

export const VERDICT = "Where does the debate stand?";
export const VERDICTS = [
  { id: "open", label: "Still moving: another round could help." },
  { id: "agreement", label: "Agreement: all the speakers accept the same answer." },
  { id: "deadlock", label: "Deadlock: the speakers only repeat themselves." },
];

export const TITLES = {
  position: "Opening position",
  stance: "Where you stand",
  speech: "Speech",
  reply: "Reply to the speeches",
  verdict: "How the debate stands",
};
