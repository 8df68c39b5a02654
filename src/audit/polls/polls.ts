import { pathOf } from "../../core/events.ts";
import type { RecordIndex } from "../../core/record.ts";
import { builtInAt } from "../../report/setup.ts";
import type { Subject } from "../subject.ts";
import { draftPolls } from "./drafts.ts";
import { filedPoll } from "./filed.ts";
import type { Poll, Sealed } from "./poll.ts";
import { rankedPolls } from "./rankings.ts";
import { stepsOf } from "./recorded.ts";
import { votePoll } from "./votes.ts";

/** The paths of the steps that ran any of these built-in procedures, at the top or within another. */
export const stepsRunning = (record: RecordIndex, ...procedures: string[]): string[] =>
  record
    .all("started")
    .flatMap(({ step, key, content }) => (content?.procedure ? pathOf(step, key) : []))
    .filter((path) => procedures.includes(builtInAt(record, path) ?? ""));

async function recordedPolls(record: RecordIndex, seed: number): Promise<(Poll | Sealed)[]> {
  const stepAt = stepsOf(record);
  const polls = stepsRunning(record, "vote", "mediate", "common-ground").map((path) =>
    builtInAt(record, path) === "vote" ? votePoll(stepAt(path)) : draftPolls(stepAt(path)),
  );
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
