import type { RecordIndex } from "../core/record.ts";
import type { Store } from "../core/store.ts";
import { type PolisFiles, polisFiles } from "../formats/votes/write.ts";
import { mapOf } from "../opinion/map/map.ts";
import type { OpinionMap } from "../opinion/map/shape.ts";
import type { Outline } from "../procedures/draft/outline.ts";
import { everyoneAt } from "../procedures/opinions/crowd.ts";
import { WORD_FILE } from "../report/consult/files.ts";
import { Review } from "../report/consult/review/review.ts";
import { type Result, resultOf, shapeOf } from "../report/result.ts";
import { headOf, setupOf } from "../report/setup.ts";
import { forReaders } from "../report/withheld.ts";
import { polisFilesIn } from "./polis.ts";

// What is made from a record to be handed out, whether it is written to a folder or downloaded.

/** `about` heads the page, for what its record cannot know, such as its place in a benchmark. */
export async function reportOf(record: RecordIndex, isPrivate = false, about?: string): Promise<string> {
  const review = isPrivate ? undefined : Review.of(record);
  if (review) return (await import("../report/consult/page.tsx")).renderConsultation(review.view, aboutOf(record));
  const { renderReport } = await import("../report/report.tsx");
  return renderReport(record, { private: isPrivate, about });
}

export function publishedResult(record: RecordIndex): Result {
  const plain = resultOf(forReaders(record));
  const view = Review.of(record)?.view;
  if (view) {
    // A mediation's own outcome quotes people without the officer's leave.
    const steps = plain.steps.map((step) => ({
      ...step,
      outcome: step.procedure === "consult" ? view : view.statement,
    }));
    const { question, notice, finished, passedOver, usage, head } = plain;
    return { ...view, question, notice, finished, passedOver, steps, usage, head };
  }
  // A map has its notes, whether or not it was made as a step.
  return plain.steps.at(-1)?.procedure === "map" ? { ...plain, notes: setupOf(record).notes } : plain;
}

const aboutOf = (record: RecordIndex): { head: string; notices: string[] } => ({
  head: headOf(record),
  notices: [setupOf(record).notice ?? []].flat(),
});

/** A consultation's Word file and tables, by name. */
export async function consultationFilesOf(record: RecordIndex): Promise<Record<string, string | Uint8Array>> {
  const view = Review.of(record)?.view;
  if (!view) return {};
  const [{ wordOf }, { tablesOf }] = await Promise.all([
    import("../report/consult/word.ts"),
    import("../report/consult/tables.ts"),
  ]);
  return { ...tablesOf(view), [WORD_FILE]: await wordOf(view, aboutOf(record)) };
}

export const resultText = (result: object): string => `${JSON.stringify(result, null, 2)}\n`;

export async function decisionOf(record: RecordIndex): Promise<string | null> {
  return (await import("../report/adopt/decision.ts")).renderDecision(forReaders(record));
}

/** Of a run that `folkmoot draft` made. */
export async function draftedBriefOf({ steps }: Result): Promise<string | null> {
  const outline = steps.find((step) => shapeOf(step) === "draft 1")?.outcome as Outline | undefined;
  return outline?.source ? (await import("../report/draft/brief.ts")).briefOf(outline, outline.source) : null;
}

/** Of the latest `listen` step, or else of the votes that the seats brought, in the groups of the run's own map. */
export async function polisOf(record: RecordIndex, source: Pick<Store, "read">): Promise<PolisFiles | null> {
  const heard = await polisFilesIn(record, source);
  const conversation = heard ? undefined : everyoneAt(record)?.conversation;
  if (!conversation) return heard;
  const mapped = record
    .all("finished")
    .findLast(({ step, key }) => step === "" && record.startOf(key)?.content?.procedure?.name === "map");
  const { groups } = (mapped?.content?.outcome as OpinionMap | undefined) ?? mapOf(conversation);
  return polisFiles(
    conversation,
    groups.map(({ members }) => members),
  );
}
