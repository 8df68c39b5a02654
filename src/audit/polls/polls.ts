import { pathOf } from "../../core/events.ts";
import type { RecordIndex } from "../../core/record.ts";
import { builtInAt } from "../../report/setup.ts";
import type { Subject } from "../subject.ts";
import { draftPolls } from "./drafts.ts";
import { filedPoll } from "./filed.ts";
import type { Poll, Sealed } from "./poll.ts";
import { rankedPolls } from "./rankings.ts";
import { billingOf, type Step, stepsOf } from "./recorded.ts";
import { slatePoll } from "./slates.ts";
import { votePoll } from "./votes.ts";

const motionsIn = ({ path }: Step): Sealed => ({
  ...billingOf(`The motions in "${path}"`, [], []),
  winners: [],
  lack: "Each was put as yes or no, so the record does not show how members would rank the versions against each other.",
});

type Read = Poll | Sealed | (Poll | Sealed)[];

/** By built-in procedure, at the top of the agenda or within another. */
const READERS = new Map<string, (step: Step) => Read | Promise<Read>>([
  ["vote", votePoll],
  ["mediate", draftPolls],
  ["common-ground", draftPolls],
  ["slate", slatePoll],
  ["adopt", motionsIn],
]);

async function recordedPolls(record: RecordIndex, seed: number): Promise<(Poll | Sealed)[]> {
  const stepAt = stepsOf(record);
  const polls = record.all("started").map(({ step, key, content }) => {
    const path = pathOf(step, key);
    return (content?.procedure && READERS.get(builtInAt(record, path) ?? "")?.(stepAt(path))) ?? [];
  });
  return [...(await Promise.all(polls)).flat(), ...(await rankedPolls(record, seed))];
}

const known = new WeakMap<Subject, { seed: number; polls: Promise<(Poll | Sealed)[]> }>();

/** Every ballot among options that the subject holds, each counted once however many checks ask. */
export function pollsIn(subject: Subject, seed: number): Promise<(Poll | Sealed)[]> {
  const earlier = known.get(subject);
  if (earlier?.seed === seed) return earlier.polls;
  const { ballots, run } = subject;
  const polls = run ? recordedPolls(run.record, seed) : Promise.all(ballots ? [filedPoll(ballots, seed)] : []);
  known.set(subject, { seed, polls });
  return polls;
}
