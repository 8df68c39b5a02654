import type { Instruments } from "../core/procedure.ts";
import { relearn } from "../opinion/themes/learning.ts";
import { type AnswerId, answerKey, type Code, isCoded } from "../opinion/themes/shape.ts";
import type { Ledger } from "../report/consult/review/ledger.ts";

/** A smaller move in a code's chance is not worth its place on the record. */
const NOTABLE = 0.1;

const pairKey = (code: Code): string => `${code.theme} ${answerKey(code)}`;

/** What differs between the model's codes as they were and as they now are. */
function differences(before: readonly Code[], after: readonly Code[]): Code[] {
  const [old, kept] = [new Map(before.map((code) => [pairKey(code), code])), new Set(after.map(pairKey))];
  const moved = after.filter((code) => {
    const was = old.get(pairKey(code));
    return !was || isCoded(was) !== isCoded(code) || Math.abs(was.chance - code.chance) >= NOTABLE;
  });
  return [...moved, ...before.flatMap((code) => (kept.has(pairKey(code)) ? [] : { ...code, chance: 0, first: 0 }))];
}

/**
 * Has the model learn from the changes that a ledger has taken, and takes the result in. `changed` counts the answers
 * whose themes it altered, of those that the officer has not reviewed.
 */
export async function learn(
  ledger: Ledger,
  embed: Instruments["embed"],
): Promise<{ recoded: Code[]; changed: number }> {
  const { answers, open } = ledger.returns;
  const [touched, splits] = [new Set(ledger.unlearnt.themes), [...ledger.unlearnt.splits]];
  if (touched.size === 0) return { recoded: [], changed: 0 };
  const codes = ledger.allCodes;
  const fresh = await relearn(
    {
      answers,
      questions: open,
      themes: [...ledger.themes.values()],
      codes,
      lessons: ledger.lessons,
      touched: [...touched],
      described: ledger.unlearnt.described,
      splits,
    },
    embed,
  );
  // A split shares a theme's answers out, and brings in no others.
  const shares = new Map(
    splits.flatMap((split) => split.into.map((id) => [id, new Set(split.answers.map(answerKey))])),
  );
  const within = fresh.map((code) =>
    shares.get(code.theme)?.has(answerKey(code)) === false ? { ...code, chance: Math.min(code.chance, 0.49) } : code,
  );
  const recoded = differences(
    codes.filter(({ theme }) => touched.has(theme)),
    within,
  );
  const others = answers.filter((answer) => !ledger.wordingOf(answer)?.isReviewed);
  const themesOf = (answer: AnswerId): string => ledger.carriedBy(answer).sort().join();
  const before = others.map(themesOf);
  ledger.recode(recoded);
  return { recoded, changed: others.filter((answer, at) => themesOf(answer) !== before[at]).length };
}
