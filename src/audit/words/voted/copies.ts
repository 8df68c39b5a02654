import { contentOf, denies, figuresIn, leadIn, signOf, trendOf, wordsIn } from "../../../opinion/cues.ts";
import { isYesOrNo, motionOf, type Side, verdictIn } from "../../../opinion/motion.ts";
import { MIDDLE } from "../scores.ts";
import { claimsIn, viewsIn } from "../stances.ts";
import type { Occasion } from "./occasions.ts";
import { type Trial, voteInWords } from "./odds.ts";

// Votes on something that the voter has said, or denied, in nearly the same words.

const TAKING_SIDES =
  /^(?:strongly|firmly|fully|totally|completely|really|definitely|support|back|favou?r|want|prefer|agree|please|need|ought|opposed?|against|cannot)$/;
const COVERED = 0.75;

interface Gist {
  text: string;
  stems: Set<string>;
  /** Two sentences that differ in these say different things. */
  amounts: string;
  side: Side;
}

function gistOf(text: string): Gist {
  const core = text.slice(leadIn(text));
  const content = contentOf(core).filter((word) => !TAKING_SIDES.test(word));
  // "I oppose the ban" denies twice.
  const denials = wordsIn(core).filter(denies).length;
  return {
    text,
    stems: new Set(content.map((word) => word.replace(/s$/, "").slice(0, 4))),
    amounts: [trendOf(core), figuresIn(core)].join(),
    side: signOf(core) === 0 || /[?？]$/.test(core) ? 0 : denials % 2 === 0 ? 1 : -1,
  };
}

/** One more word, as in "… would be a disaster", can turn a sentence round. So the view may add none. */
const isCopy = (view: Gist, claim: Gist): boolean =>
  view.stems.size >= Math.max(2, COVERED * claim.stems.size) &&
  view.side * claim.side !== 0 &&
  view.amounts === claim.amounts &&
  [...view.stems].every((stem) => claim.stems.has(stem));

/** One may reject a draft for any of its sentences, so the views must take the same side on them all. */
function stanceOn(label: string, views: readonly Gist[]): { said: string; isFor: boolean } | undefined {
  const opening = views[0]?.text ?? "";
  if (isYesOrNo(label) && verdictIn(opening) !== 0) return { said: opening, isFor: verdictIn(opening) > 0 };
  const found = claimsIn((isYesOrNo(label) && motionOf(label)) || label)
    .map(gistOf)
    .map((claim) =>
      views.filter((view) => isCopy(view, claim)).map(({ text, side }) => ({ said: text, isFor: side === claim.side })),
    );
  const [first, ...rest] = found.flat();
  return found.every(({ length }) => length > 0) && rest.every(({ isFor }) => isFor === first?.isFor)
    ? first
    : undefined;
}

export function trialsByWording({ seat, said, scores }: Occasion): Trial[] {
  const views = viewsIn(said).map(gistOf);
  return scores.flatMap(({ label, score }): Trial[] => {
    const [stance, isFor] = [stanceOn(label, views), score > MIDDLE];
    return stance
      ? [{ seat, kind: "twin", said: stance.said, voted: voteInWords(isFor, label), isAtOdds: isFor !== stance.isFor }]
      : [];
  });
}
