import { ranked, uniqueBy } from "../../maths/lists.ts";
import { isUsable, keyOf } from "./groups.ts";
import { NOT_ASKED } from "./lexicon.ts";
import type { Missing, Stakeholder } from "./outline.ts";
import type { Paper } from "./paper.ts";
import { ANYWHERE, SUBJECTS } from "./usual.ts";

const MOST = { unheard: 20, usual: 8, subjects: 3 };
/** A paper is on a subject if it uses so many of its words, and not far less often than those of its main subject. */
const LEAST = { cues: 2, uses: 3, share: 0.3 };

/** Those who are named and have no view in the paper: any that it admits were not asked, and the others. */
export function unheardAmong(groups: readonly Stakeholder[], paper: Paper): [admitted: Missing[], others: Missing[]] {
  const admissions = paper.sentences.filter(({ text }) => NOT_ASKED.test(text));
  const unheard = groups
    .filter(({ voice, decides }) => !voice && !decides)
    .map(({ name, passage, interests: [stake], chosenBy }) => {
      const admission = admissions.find(({ text }) => ` ${keyOf(text)} `.includes(` ${keyOf(name)} `));
      const why = admission
        ? "The paper says that they were not asked, or did not answer."
        : stake
          ? "The paper says how they may be affected, but no view of their own was found in it."
          : "The paper names them in passing, and no view of theirs was found in it.";
      const tie = admission ? paper.tie(admission) : (stake?.passage ?? passage);
      return { isAdmitted: !!admission, one: { name, kind: "unheard" as const, why, passage: tie, chosenBy } };
    });
  const those = (admitted: boolean): Missing[] =>
    unheard.flatMap(({ isAdmitted, one }) => (isAdmitted === admitted ? one : [])).slice(0, MOST.unheard);
  return [those(true), those(false)];
}

/** Groups that the paper's subjects usually affect, and that it nowhere names. */
export function usuallyAffected(paper: Paper): Missing[] {
  const all = SUBJECTS.map((subject) => ({ subject, uses: paper.text.match(subject.cues) ?? [] }));
  const often = Math.max(LEAST.uses, LEAST.share * Math.max(...all.map(({ uses }) => uses.length)));
  const touched = all.filter(({ uses }) => uses.length >= often && new Set(uses.map(keyOf)).size >= LEAST.cues);
  const prose = paper.sentences.filter((sentence) => sentence.passage.kind !== "heading" && isUsable(sentence));
  const lists = ranked(touched, ({ uses }) => uses.length)
    .slice(0, MOST.subjects)
    .map(({ subject }) => {
      const [cue] = ranked(prose, ({ text }) => text.match(subject.cues)?.length ?? 0);
      return {
        groups: subject.groups,
        lead: `Decisions on ${subject.name} usually affect them.`,
        passage: cue ? paper.tie(cue) : null,
      };
    });
  const flat = paper.text.replace(/\s+/g, " ");
  const suggested = (
    lists.length > 0 ? lists : [{ groups: ANYWHERE, lead: "Most public decisions affect them.", passage: null }]
  ).flatMap(({ groups, lead, passage }) =>
    groups.flatMap(([name, named, why]): Missing[] =>
      named.test(flat) ? [] : [{ name, kind: "unmentioned", why: `${lead} ${why}`, passage, chosenBy: "rules" }],
    ),
  );
  return uniqueBy(suggested, ({ name }) => name).slice(0, MOST.usual);
}
