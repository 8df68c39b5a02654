import type { Check } from "../../report/audit/shape.ts";
import { type Examiner, notChecked } from "../examiner.ts";
import { pollsIn } from "../polls/polls.ts";
import { measuresOf } from "./measures.ts";
import { conversationIn } from "./statements.ts";
import { unservedIn } from "./unserved.ts";

const NO_TALK = "There is no talk here in which people or seats heard each other.";

const CHECKS: [name: string, title: string, lack: string][] = [
  ["voice", "Did a few do most of the talking?", NO_TALK],
  ["reasons", "Were claims made without reasons?", "There are no remarks or opinions here to read."],
  ["engagement", "Did the sides talk past each other?", NO_TALK],
  [
    "agreement",
    "Did people end further apart than they began?",
    "No three people or seats rated the same things twice.",
  ],
  [
    "worst-off",
    "Is a group left out of the result?",
    "There is no statement, text, deal or single winner here whose support could be counted.",
  ],
  [
    "reason-index",
    "Are people's preferences unrelated to their reasons?",
    "The survey for the Deliberative Reason Index was not asked. Put a survey step before and after the talk.",
  ],
];

const quality: Examiner = {
  checks: CHECKS.map(([name, title]): Check => ({ name, question: "deliberated", title })),
  async count(subject, { seed }) {
    const { run, ballots, conversations } = subject;
    const verdicts = [
      ...(run ? measuresOf(run.record, seed) : []),
      ...conversations.flatMap((heard) => conversationIn(heard, seed)),
      ...(ballots ? await pollsIn(subject, seed) : []).map((poll) => unservedIn(poll, seed)),
    ];
    const unmade = CHECKS.filter(([name]) => !verdicts.some(({ check }) => check === name));
    return [...verdicts, ...unmade.map(([name, , lack]) => notChecked(name, lack))];
  },
};

export const DELIBERATED: readonly Examiner[] = [quality];
