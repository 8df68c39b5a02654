import { pathOf } from "../core/events.ts";
import { isObject } from "../core/json.ts";
import type { RecordIndex } from "../core/record.ts";
import { groupBy, ranked } from "../maths/lists.ts";
import { classicMap } from "../opinion/map/classic.ts";
import type { Conversation } from "../opinion/votes/conversation.ts";
import type { Camp } from "../report/proceedings/camps.ts";
import { builtInAt } from "../report/setup.ts";

export interface Ended {
  step: string;
  procedure: string;
  outcome: Record<string, unknown>;
}

/** The finished steps that ran a built-in procedure, in order. Their quotations are not spelled out. */
export function endedIn(record: RecordIndex): Ended[] {
  return record.all("finished").flatMap(({ step: outer, key, content }) => {
    const procedure = outer === "" ? builtInAt(record, pathOf(outer, key)) : undefined;
    return procedure && isObject(content?.outcome) ? [{ step: key, procedure, outcome: content.outcome }] : [];
  });
}

/** The groups in an outcome. Those of `listen` name no seats, and so are left out. */
export function campsIn({ procedure, outcome }: Pick<Ended, "procedure" | "outcome">): Camp[] {
  const groups = procedure !== "listen" && Array.isArray(outcome.groups) ? (outcome.groups as Partial<Camp>[]) : [];
  return groups.flatMap(({ name, members }) => (name && members?.length ? [{ name, members }] : []));
}

const FEWEST_VOTERS = 6;

/** By the method of Pol.is, which takes a fraction of the time of a whole map. The largest is first. */
export function campsByVotes(conversation: Conversation, seed: number): Camp[] {
  if (conversation.people.length < FEWEST_VOTERS || conversation.statements.length < 2) return [];
  const { placed, labels } = classicMap(conversation, { seed });
  return ranked(groupBy(placed, (person) => labels[person]).values(), ({ length }) => length).map((members, at) => ({
    name: `Group ${String.fromCharCode(65 + at)}`,
    members: members.map((person) => conversation.people[person] as string),
  }));
}
