import type { RecordIndex } from "../../../core/record.ts";
import { groupBy, uniqueBy } from "../../../maths/lists.ts";
import { isYesOrNo } from "../../../opinion/motion.ts";
import { type Remark, remarksIn } from "../../../report/proceedings/remarks.ts";
import { type Sounding, soundingsIn } from "../../../report/proceedings/soundings.ts";
import { MIDDLE, ratingsBrought, type Score, scoresIn, TOP } from "../scores.ts";
import { advocatesIn } from "./own.ts";

/** What someone had said, and the votes that they then cast. */
export interface Occasion {
  seat: string;
  said: string[];
  scores: Score[];
}

const LATEST = 2;

/** Texts in which a seat puts another's case, or says what would change its mind. */
const isOwnView = ({ event, field }: Remark): boolean =>
  !/^(?:restatement|minute|verdict)/.test(event.kind ?? "") &&
  !["rebuttal", "condition"].includes(String(field.at(-1)));

const [YES, NO] = [/^(?:yes|for|in favou?r)\W*$/i, /^(?:no|against)\W*$/i];

/** A bare yes or no is a vote on the question. The middle of a ranking says nothing of support. */
function votesIn(sounding: Sounding, value: unknown, question: string): Score[] {
  const { form, kind } = sounding;
  const scores = scoresIn(sounding, value).filter(({ score }) => form.kind === "rating" || score === TOP);
  const isOnQuestion = isYesOrNo(question) && sounding.asked.key === "ballot" && kind === undefined;
  return scores.flatMap(({ label, score }) => {
    if (isOnQuestion && (YES.test(label) || NO.test(label)))
      return [{ label: question, score: YES.test(label) ? score : TOP - score }];
    // The options of other choices are moves in the procedure, such as "Keep it as it is".
    const isClaim =
      form.kind !== "choice" || sounding.asked.key === "ballot" || sounding.asked.content?.title === undefined;
    return isClaim && label.trim().split(/\s+/).length > 2 ? [{ label, score }] : [];
  });
}

function inRecord(record: RecordIndex, remarks: ReadonlyMap<string, Remark[]>): Occasion[] {
  const advocates = advocatesIn(record);
  const asked = soundingsIn(record)
    .filter(({ asked }) => !asked.content?.purpose)
    .flatMap((sounding) =>
      sounding.answers.flatMap(({ seat, event, value }) => {
        const before = remarks.get(seat.id)?.filter(({ position }) => position <= record.positionOf(event)) ?? [];
        const latest = [...groupBy(before, ({ position }) => position).values()].slice(-LATEST).reverse().flat();
        if (seat.role !== "member" || advocates.has(seat.id) || !latest[0]) return [];
        return [
          {
            key: `${latest[0].position}`,
            seat: seat.id,
            latest,
            scores: votesIn(sounding, value, record.opening.question),
          },
        ];
      }),
    );
  const merged = Array.from(groupBy(asked, ({ key }) => key).values(), (same) => ({
    seat: same[0]?.seat as string,
    said: same[0]?.latest.map(({ text }) => text) ?? [],
    scores: uniqueBy(
      same.flatMap(({ scores }) => scores),
      ({ label }) => label,
    ),
  }));
  const brought = Array.from(remarks, ([seat, own]) => ({
    seat,
    said: own.flatMap(({ event, text }) => (event.type === "told" ? [text] : [])),
    scores: ratingsBrought(record, seat),
  }));
  return [...merged, ...brought];
}

export function occasionsIn(record: RecordIndex): Occasion[] {
  const remarks = groupBy(remarksIn(record).filter(isOwnView), ({ seat }) => seat.id);
  return inRecord(record, remarks)
    .map((one) => ({ ...one, scores: one.scores.filter(({ score }) => Math.abs(score - MIDDLE) >= 1) }))
    .filter(({ said, scores }) => said.length > 0 && scores.length > 0);
}
