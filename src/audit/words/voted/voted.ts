import { groupBy, uniqueBy } from "../../../maths/lists.ts";
import { sample, seeded } from "../../../maths/random.ts";
import { sum } from "../../../maths/statistics.ts";
import type { LeaningInstruments } from "../../../opinion/leaning.ts";
import { nameIn } from "../../../report/act-words.ts";
import type { Verdict } from "../../../report/audit/shape.ts";
import { people } from "../../../report/phrases.ts";
import { soundingsIn } from "../../../report/proceedings/soundings.ts";
import { type Examiner, notChecked } from "../../examiner.ts";
import type { Subject } from "../../subject.ts";
import { seedsIn } from "../hosts.ts";
import { costOf, readersFor, withReaders } from "../means.ts";
import { sentences } from "../phrases.ts";
import { trialsByCompany } from "./company.ts";
import { trialsByWording } from "./copies.ts";
import { check, type Trial, verdictOn } from "./odds.ts";
import { trialsInConversation, trialsInRecord } from "./own.ts";
import { MOST_VOTES, type Occasion, occasionsIn, trialsOf } from "./read.ts";

const MOST_VOTERS = 300;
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

export async function readVerdict(
  subject: Subject,
  occasions: readonly Occasion[],
  instruments: LeaningInstruments,
): Promise<Verdict> {
  const trials: Trial[] = [];
  for (const occasion of occasions) trials.push(...(await trialsOf(occasion, instruments)));
  const verdict = judged(
    subject,
    trials,
    "The entailment model found too few votes on which the voter's words take a side.",
  );
  return { ...verdict, about: "As a model reads the words", basis: "model-labelled" };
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
    return [{ ...verdict, evidence: sentences(verdict.evidence, caveat), about: "By wording and votes" }];
  },
  async plan(subject, terms, attendant) {
    if (!subject.run) return {};
    const voters = [...groupBy(occasionsIn(subject.run.record), ({ seat }) => seat).values()];
    const occasions = sample(voters, MOST_VOTERS, seeded(terms.seed, check)).flat();
    if (sum(occasions.map(({ scores }) => scores.length)) < 2) return {};
    const said = occasions.flatMap((one) => one.said);
    const choice = readersFor(subject, terms, said);
    if (typeof choice === "string") return { verdicts: [notChecked(check, choice)] };
    const labels = new Set(occasions.flatMap(({ scores }) => scores.map(({ label }) => label)));
    const embeds = Math.ceil(sum([...said, ...labels].map(({ length }) => 1 + length / 100)));
    const compares = sum(occasions.map(({ scores }) => Math.min(scores.length, MOST_VOTES)));
    const estimate = costOf([{ key: check, doing: "Reading votes", derivations: 1, embeds, compares }], choice);
    const carryOut = async () => {
      const verdict = await withReaders(choice, attendant, (instruments) =>
        readVerdict(subject, occasions, instruments),
      );
      const sampled = voters.length > MOST_VOTERS && `A sample of ${MOST_VOTERS} of ${people(voters.length)} was read.`;
      const verdicts = [{ ...verdict, evidence: sentences(verdict.evidence, sampled) }];
      return { verdicts, usage: { calls: 0, input: 0, output: 0, cost: 0 } };
    };
    return { inquiry: { checks: [check], estimate, models: [], recipients: [], carryOut } };
  },
};
