import { isWithin } from "../../../core/events.ts";
import type { RecordIndex } from "../../../core/record.ts";
import type { Words } from "../../../core/words.ts";
import { uniqueBy } from "../../../maths/lists.ts";
import { ownSentences } from "../../../opinion/corpus.ts";
import { bareWords } from "../../../opinion/cues.ts";
import { sentenceTexts } from "../../../opinion/sentences.ts";
import type { Mediation } from "../../../procedures/mediate/mediate.ts";
import type { Representation } from "../../../procedures/slate/slate.ts";
import { type Camp, groupsIn } from "../../../report/proceedings/camps.ts";
import type { Remark } from "../../../report/proceedings/remarks.ts";
import { campsIn, type Ended } from "../../groups.ts";
import type { Owned } from "./likeness.ts";

/** What one step wrote, and from whose words. */
export interface Material {
  /** Each way of dividing the people that has two camps or more. */
  divisions: { by: string; camps: Camp[] }[];
  /** Empty where people only voted. */
  opinions: Owned[];
  /** The published sentences, each with the people whom the run cited for it. */
  statement: { text: string; sources: string[] }[];
  /** Whether the statement is the mediator's. */
  isMediators: boolean;
  /** The sentences of each of the mediator's drafts, as written, before any were cut. */
  drafts: string[][];
}

export const MEDIATED = ["mediate", "common-ground", "slate"];

interface Formed {
  groups?: { name?: string; members?: string[]; voices?: number[] }[];
  sides?: number[];
}

/** A slate's outcome has no groups. Its step does, with people numbered in the order of the members who gave a view. */
function slateDivisions(record: RecordIndex, step: string, opinions: readonly Remark[]): Camp[][] {
  const { groups, sides = [] }: Formed = Object(record.find("derived", step, "groups")?.content).value ?? {};
  const isReal = opinions.some(({ seat }) => seat.kind === "respondent");
  const writers = new Set(opinions.flatMap(({ seat, source }) => (!isReal || source === "person" ? [seat.id] : [])));
  const named = record.startOf(step)?.content?.members;
  const ids = (Array.isArray(named) ? named : record.members.map(({ id }) => id)).filter((id) => writers.has(id));
  if (!groups || groups.some(({ voices }) => voices && ids.length !== sides.length)) {
    return [groupsIn(record, step)];
  }
  const camps = groups.map(({ name, members, voices = [] }, at) => ({
    name: name ?? `Group ${String.fromCharCode(65 + at)}`,
    members: members ?? voices.map((voice) => ids[voice] as string),
  }));
  const taking = (side: number): string[] => ids.filter((_, at) => sides[at] === side);
  const [yes, no] = [taking(1), taking(-1)];
  return [camps, 2 * (yes.length + no.length) >= ids.length ? sidesOf({ yes, no }) : []];
}

const sidesOf = (sides: Mediation["sides"] | undefined): Camp[] =>
  sides
    ? [
        { name: "Those for", members: sides.yes },
        { name: "Those against", members: sides.no },
      ]
    : [];

function publishedIn(record: RecordIndex, { procedure, outcome }: Ended): Pick<Material, "statement" | "isMediators"> {
  const uncited = (text: Words): Material["statement"] =>
    sentenceTexts(record.spell(text)).map((sentence) => ({ text: sentence, sources: [] }));
  if (procedure === "slate") {
    const { statements = [] } = outcome as Partial<Representation>;
    return {
      statement: statements.flatMap(({ text }) => uncited(text)),
      isMediators: statements.some(({ writer }) => writer),
    };
  }
  const { statement, drafts = [], winner } = outcome as Partial<Mediation>;
  return {
    statement: (statement?.sentences ?? []).map(({ text, sources }) => ({ text: record.spell(text), sources })),
    isMediators: Boolean(statement && drafts.find(({ id }) => id === winner)?.source),
  };
}

export function materialOf(record: RecordIndex, ended: Ended, remarks: readonly Remark[]): Material {
  const { step, procedure, outcome } = ended;
  const inStep = remarks.filter(({ event }) => event.step !== "" && isWithin(event.step, step));
  const opinions = [...remarks.filter(({ event }) => event.step === ""), ...inStep].filter(
    ({ event }) => (event.kind ?? event.key) === "opinion",
  );
  const [groups = [], sides = []] =
    procedure === "slate"
      ? slateDivisions(record, step, opinions)
      : [campsIn(ended), sidesOf(outcome.sides as Mediation["sides"])];
  return {
    divisions: [
      { by: "opinion group", camps: groups },
      { by: "side", camps: sides.filter(({ members }) => members.length > 0) },
    ].filter(({ camps }) => camps.length > 1),
    opinions: opinions.flatMap(({ seat, text }) =>
      ownSentences([{ text }]).flatMap((one) => (one.citable ? [{ text: one.text, owner: seat.id }] : [])),
    ),
    ...publishedIn(record, ended),
    drafts: inStep
      .filter(({ seat, event }) => seat.role === "mediator" && event.key.startsWith("draft"))
      .map(({ text }) => uniqueBy(sentenceTexts(text), bareWords)),
  };
}
