import type { Conversation } from "../../opinion/votes/conversation.ts";
import { type Examiner, type Found, notChecked } from "../examiner.ts";
import { blocIn } from "./bloc.ts";
import { burstIn } from "./burst.ts";

/** Makes one check of every conversation in the subject. `lack` says why a file of ballots will not do. */
function ofEachCrowd(
  name: string,
  title: string,
  examine: (conversation: Conversation, seed: number) => Found,
  lack: string,
): Examiner {
  return {
    checks: [{ name, question: "gamed", title }],
    count({ conversations, run }, { seed }) {
      if (conversations.length === 0)
        return [notChecked(name, run ? "The record holds no crowd's votes on statements." : lack)];
      return conversations.map(({ step, conversation }) => {
        const about = run && (step === null ? "The votes that the brief brought" : `The votes in "${step}"`);
        const found = examine(conversation, seed);
        return found.flagged === null
          ? notChecked(name, found.evidence, about)
          : { check: name, ...found, ...(about && { about }) };
      });
    },
  };
}

export const CROWDS: readonly Examiner[] = [
  ofEachCrowd(
    "bloc",
    "Do some accounts vote as copies of one another?",
    blocIn,
    "Honest voters often cast the same ballot, so it takes votes on many statements to tell copies from allies.",
  ),
  ofEachCrowd(
    "burst",
    "Did accounts arrive in a burst that no audience would make?",
    burstIn,
    "The ballots have no times.",
  ),
];
