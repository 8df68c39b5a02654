import { isDeepStrictEqual } from "node:util";
import type { Review } from "../../report/consult/review/review.ts";
import { Refusal } from "../refusal.ts";
import type { Edit } from "../shapes/consultations.ts";

// A change may say what its sender saw in its place. If someone has saved something else there since, it is refused.

interface Place {
  /** Tells it from the others that one request changes. */
  key: string;
  /** Whether it holds what the sender saw, or already holds what they want. */
  isFree: boolean;
  /** What it holds, where the sender's page cannot show that. */
  told?: string;
}

const isAmong = (now: unknown, ...values: unknown[]): boolean => values.some((one) => isDeepStrictEqual(now, one));

/** Only an officer's verdicts count, since the model's codes move with every save. */
function placeOfAnswer(edit: Extract<Edit, { kind: "code" | "check" }>, { ledger }: Review): Place | undefined {
  const wording = ledger.wordingOf(edit);
  if (!wording) return undefined;
  const verdicts = [...((edit.kind === "check" ? wording.blind : wording.settled) ?? [])];
  const stances = edit.kind === "code" ? (edit.stances ?? {}) : {};
  const agreesWith = (themes: string[], seen: Record<string, unknown>): boolean =>
    verdicts.every(([theme, has]) => themes.includes(theme) === has) &&
    Object.keys(stances).every((theme) => isAmong(wording.stances.get(theme), undefined, seen[theme]));
  const { was } = edit;
  const isAsSeen = was && typeof was === "object" ? agreesWith(Object.keys(was), was) : verdicts.length === 0;
  const names = verdicts.flatMap(([theme, has]) => (has && ledger.themes.get(theme)?.name) || []);
  return {
    key: `${edit.question} ${edit.response}`,
    isFree: isAsSeen || agreesWith(edit.themes, stances),
    told: `${edit.response}: ${names.join("; ") || "–"}`,
  };
}

/** Undefined for a change that cannot overwrite anything, or that names something unknown, which `amend` reports. */
function placeOf(edit: Edit, review: Review): Place | undefined {
  const { ledger } = review;
  const holding = (key: string, now: unknown, wanted: unknown, told?: string): Place => ({
    ...{ key, told },
    isFree: isAmong(now, edit.was, wanted),
  });
  switch (edit.kind) {
    case "code":
    case "check":
      return placeOfAnswer(edit, review);
    case "reply":
      return ledger.heirs.has(edit.to) ? undefined : holding(edit.to, ledger.replies.get(edit.to) ?? "", edit.text);
    case "statement":
      return holding("", review.view.statement?.text ?? "", edit.text);
    case "rename": {
      const { name, description } = ledger.themes.get(edit.theme) ?? {};
      const wanted = { name: edit.name, description: edit.description ?? description };
      return name === undefined ? undefined : holding(edit.theme, { name, description }, wanted);
    }
    case "flag": {
      const flag = ledger.coding.flags.find(({ id }) => id === edit.flag);
      const now = ledger.decisions.get(edit.flag) ?? null;
      return flag && holding(flag.id, now, edit.decision, `${flag.response}: ${now ?? "–"}`);
    }
    case "exclude": {
      const now = ledger.excluded.get(edit.response) ?? null;
      return holding(edit.response, now, edit.reason, `${edit.response}: ${now ?? "–"}`);
    }
    default:
      return undefined;
  }
}

export function refuseOverwriting(edits: readonly Edit[], review: Review): void {
  const changed = new Set<string>();
  for (const edit of edits) {
    const place = edit.was === undefined ? undefined : placeOf(edit, review);
    // A second change to one place was made in sight of the first.
    if (!place || changed.has(`${edit.kind} ${place.key}`)) continue;
    changed.add(`${edit.kind} ${place.key}`);
    if (place.isFree) continue;
    throw new Refusal(
      "changed",
      ["Someone else has changed this since you saw it.", place.told ?? []].flat().join("\n"),
    );
  }
}
