import type { Conversation } from "../../opinion/votes/conversation.ts";
import type { Verdict } from "../../report/audit/shape.ts";
import { type Examiner, type Found, lacking, notChecked } from "../examiner.ts";
import { isSealed, type Poll, type Sealed, verdictOn } from "../polls/poll.ts";
import { pollsIn } from "../polls/polls.ts";
import type { Subject } from "../subject.ts";
import { blocIn } from "./bloc.ts";
import { burstIn } from "./burst.ts";
import { repeatsIn } from "./repeats.ts";

/** Makes one check of every conversation in the subject. A file of ballots has `ofBallots` instead. */
function ofEachCrowd(
  name: string,
  title: string,
  examine: (conversation: Conversation, seed: number) => Found,
  ofBallots: (subject: Subject, seed: number) => Promise<Verdict>,
): Examiner {
  return {
    checks: [{ name, question: "gamed", title }],
    async count(subject, { seed }) {
      const { conversations, run, ballots } = subject;
      if (ballots) return [await ofBallots(subject, seed)];
      if (conversations.length === 0) return [notChecked(name, "The record holds no crowd's votes on statements.")];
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
  ofEachCrowd("bloc", "Do some accounts vote as copies of one another?", blocIn, async (subject, seed) => {
    const [poll] = (await pollsIn(subject, seed)) as [Poll | Sealed];
    return verdictOn(poll, "bloc", isSealed(poll) ? lacking(poll.lack) : await repeatsIn(poll));
  }),
  ofEachCrowd("burst", "Did accounts arrive in a burst that no audience would make?", burstIn, async () =>
    notChecked("burst", "The times at which ballots were cast are not read."),
  ),
];
