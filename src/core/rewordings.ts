import { isDeepStrictEqual } from "node:util";

// What the built-in procedures say otherwise than they did, with the same meaning. A record that is under way keeps
// what it was asked, and carries on.

/** Each is the later wording, and then the earlier. The latest change comes first. */
const REWORDINGS: readonly (readonly [string, string])[] = [
  ["Other participants are not shown your name.", "Your name is not shown."],
  [
    "They are not published. If a person takes the interviewer's or the mediator's chair, they can read them.",
    "They are not published.",
  ],
  ["It may go on the ballot, without your name.", "It may go on the ballot, and nobody is told who wrote it."],
  [
    "Your version may go on the ballot, without your name.",
    "Your version may go on the ballot, and nobody is told who wrote it.",
  ],
  ["and the ballot does not say who wrote which.", "and nobody is told who wrote which until the end."],
  ["no longer count. Voters are asked for theirs again.", "no longer count. Please give yours again."],
  [
    "as you would have it. If it is carried, your wording stays in the text even if you later erase what you gave.",
    "as you would have it.",
  ],
  // The rule that a review takes no position from someone who has confirmed a minute of theirs.
  [',"unless":{"kind":"confirmation","when":{"is":["confirm"]}}', ""],
];

const asFirstWorded = (value: unknown): unknown =>
  JSON.parse(REWORDINGS.reduce((text, [is, was]) => text.replaceAll(is, was), JSON.stringify(value)));

/** Whether two values from JSON are the same, but for those changes. */
export function saysTheSame(now: unknown, then: unknown): boolean {
  if (isDeepStrictEqual(now, then)) return true;
  return now !== undefined && then !== undefined && isDeepStrictEqual(asFirstWorded(now), asFirstWorded(then));
}
