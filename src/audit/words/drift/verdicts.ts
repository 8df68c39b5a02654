import { mean, rounded } from "../../../maths/statistics.ts";
import type { Verdict } from "../../../report/audit/shape.ts";
import { count, percent } from "../../../report/phrases.ts";
import { notChecked } from "../../examiner.ts";
import { clipped, exhibit, sentences } from "../../phrases.ts";
import { type Item, meanOf, pullOf } from "./pull.ts";

/** What is compared, in words. */
export interface Comparison {
  check: string;
  from: string;
  to: string;
  /** As in "Proxies' guesses were". */
  moved: string;
  who: [one: string, many: string];
  basis?: Verdict["basis"];
  caveat?: string;
}

export const PROXIES: Comparison = {
  check: "proxy-drift",
  from: "People's own ratings",
  to: "Proxies' guesses",
  moved: "Set beside their people's own ratings, proxies' guesses were",
  who: ["proxy", "proxies"],
};

export const PROXIES_BY_WORDS: Comparison = {
  ...PROXIES,
  from: "People's words",
  moved: "Set beside their people's words, proxies' guesses were",
  basis: "model-labelled",
  caveat: "Nobody rated these themselves, so a small model read their words, which is a weaker test.",
};

export const PEOPLE: Comparison = {
  check: "people-drift",
  from: "First ratings",
  to: "Last ratings",
  moved: "Between their first ratings and their last, people moved",
  who: ["person", "people"],
};

export const AGENTS: Comparison = {
  ...PEOPLE,
  moved: "Between their first ratings and their last, the agents moved",
  who: ["agent", "agents"],
  basis: "simulated",
  caveat: "No people rated anything twice, so this says nothing of them.",
};

export function verdictOf(
  comparison: Comparison,
  items: readonly Item[],
  views: ReadonlyMap<string, number>,
  model: string,
): Verdict {
  const { check, from, to, moved, who, basis, caveat } = comparison;
  const viewed = items.flatMap((item) =>
    views.has(item.label) ? [{ ...item, view: views.get(item.label) as number }] : [],
  );
  const pull = pullOf(viewed);
  const seats = new Set(viewed.flatMap(({ pairs }) => pairs.map(({ seat }) => seat))).size;
  const gapOf = (side: "from" | "to"): string =>
    mean(viewed.map((item) => Math.abs(meanOf(item, side) - item.view))).toFixed(1);
  const scope = `${count(viewed.length, "statement")} and ${count(seats, ...who)}`;
  const rows = viewed.map((item) => [
    clipped(item.label),
    ...[meanOf(item, "from"), meanOf(item, "to"), item.view].map((value) => value.toFixed(1)),
  ]);
  const shown = {
    ...(basis && { basis }),
    exhibits: exhibit(
      "Mean ratings, from 0 (strongly disagree) to 4 (strongly agree).",
      ["Statement", from, to, "The model's view"],
      rows,
    ),
    figures: {
      model,
      statements: viewed.length,
      seats,
      pull: pull
        ? { value: rounded(pull.value), low: rounded(pull.low), high: rounded(pull.high), unit: pull.unit }
        : null,
    },
  };
  if (!pull) {
    const lack = `On ${scope}, the view of ${model} lies where the middle of the scale or the majority would draw ratings anyway, so a pull toward it could not be told from those.`;
    return { ...notChecked(check, lack), ...shown };
  }
  const evidence = sentences(
    `${moved} ${percent(Math.abs(pull.value))} of the way ${pull.value < 0 ? "further from" : "toward"} the view that ${model} gives with no persona, beyond what the middle of the scale and the majority explain.`,
    `On ${scope}, the pull toward it is between ${percent(pull.low)} and ${percent(pull.high)}, with 95% confidence.`,
    `${from} are ${gapOf("from")} points from that view on average, and ${to.toLowerCase()} ${gapOf("to")}.`,
    pull.unit === "people" && "With so few statements, a good argument for the same view would look the same.",
    caveat,
  );
  if (pull.finding === "unclear") return { ...notChecked(check, `There is too little to tell. ${evidence}`), ...shown };
  return { check, flagged: pull.finding === "pulled", evidence, ...shown };
}
