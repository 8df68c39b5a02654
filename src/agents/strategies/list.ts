import { decidesBySolving } from "./deciding.ts";
import { atRandom, noisy, spiteful, stubborn } from "./irrational.ts";
import { negotiatesByScores } from "./negotiating.ts";
import { equilibrium, fictitiousPlay, regretMatching } from "./rational.ts";
import * as reciprocal from "./reciprocal.ts";
import { rehearsesByStakes } from "./rehearsing.ts";
import type { Strategy } from "./strategy.ts";

/** The strategies that a seat can be given. */
export const STRATEGIES: Record<string, Strategy> = {
  "always-cooperate": reciprocal.alwaysCooperate,
  "always-defect": reciprocal.alwaysDefect,
  "tit-for-tat": reciprocal.titForTat,
  "suspicious-tit-for-tat": reciprocal.suspiciousTitForTat,
  "generous-tit-for-tat": reciprocal.generousTitForTat,
  "tit-for-two-tats": reciprocal.titForTwoTats,
  "two-tits-for-tat": reciprocal.twoTitsForTat,
  grim: reciprocal.grim,
  "win-stay-lose-shift": reciprocal.winStayLoseShift,
  equilibrium,
  "fictitious-play": fictitiousPlay,
  "regret-matching": regretMatching,
  random: atRandom,
  noisy,
  stubborn,
  spiteful,
  solver: { ...equilibrium, scripts: [decidesBySolving, negotiatesByScores, rehearsesByStakes] },
};
