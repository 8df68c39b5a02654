import { uniqueBy } from "../../../maths/lists.ts";
import { seeded } from "../../../maths/random.ts";
import { nameIn } from "../../../report/act-words.ts";
import type { Verdict } from "../../../report/audit/shape.ts";
import { soundingsIn } from "../../../report/proceedings/soundings.ts";
import { type Examiner, notChecked } from "../../examiner.ts";
import { sentences } from "../../phrases.ts";
import type { Subject } from "../../subject.ts";
import { seedsIn } from "../hosts.ts";
import { trialsByCompany } from "./company.ts";
import { trialsByWording } from "./copies.ts";
import { occasionsIn } from "./occasions.ts";
import { check, type Trial, verdictOn } from "./odds.ts";
import { trialsInConversation, trialsInRecord } from "./own.ts";

/** With fewer, nobody could stand out, so finding nobody would be no pass. */
const FEWEST_TRIALS = 4;

function judged({ run, conversations }: Subject, trials: readonly Trial[], lack: string): Verdict {
  const unnamed = new Set(
    conversations.flatMap(({ step, conversation }) => (step === null ? [] : conversation.people)),
  );
  const nameOf = (seat: string): string | undefined =>
    unnamed.has(seat) ? undefined : run?.record.seats.has(seat) ? nameIn(run.record, seat) : `Participant ${seat}`;
  const verdict = verdictOn(trials, nameOf);
  return verdict.flagged || trials.length >= FEWEST_TRIALS ? verdict : notChecked(check, lack);
}

export const saidAndVoted: Examiner = {
  checks: [{ name: check, question: "gamed", title: "Did anyone vote against what they said?" }],
  count(subject, { seed }) {
    const record = subject.run?.record;
    const asked = record
      ? [...trialsInRecord(record, soundingsIn(record)), ...occasionsIn(record).flatMap(trialsByWording)]
      : [];
    const trials = [
      ...uniqueBy(asked, ({ seat, voted }) => JSON.stringify([seat, voted])),
      ...subject.conversations.flatMap((heard) => {
        const [{ conversation }, seeds] = [heard, seedsIn(heard, record)];
        return [
          ...trialsInConversation(conversation, seeds),
          ...trialsByCompany(conversation, seeds, seeded(seed, check)),
        ];
      }),
    ];
    const verdict = judged(subject, trials, "Too few votes were on the voters' own words, or on near copies of them.");
    if (verdict.flagged === null) return [verdict];
    const isExport = subject.conversations.some(({ step }) => step === null);
    const caveat = isExport && "Pol.is counts authors as agreeing with their own statements unless they say otherwise.";
    return [{ ...verdict, evidence: sentences(verdict.evidence, caveat) }];
  },
};
