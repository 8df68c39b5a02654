import { DeadEnd } from "../../core/errors.ts";
import type { Seat } from "../../core/events.ts";
import { type Company, defineProcedure, type Table, type Work } from "../../core/procedure.ts";
import { goesOn } from "../../games/course.ts";
import { courseOf, playersOf } from "../../games/described.ts";
import { analyse } from "../../games/theory/analysis.ts";
import type { Random } from "../../maths/random.ts";
import { loadSolver } from "../../maths/solver.ts";
import { presentAmong } from "../casting.ts";
import { settled, withGenerated } from "./generated.ts";
import { type Match, matchOf } from "./match.ts";
import { Minutes } from "./minutes.ts";
import { askMoves, formsOf, tellResult } from "./moves.ts";
import type { Play, SolvedPlay } from "./outcome.ts";
import * as say from "./prompts.ts";
import { tellRules } from "./rules.ts";
import { misfitsOf } from "./seating.ts";
import { type Settings, talkIn } from "./settings.ts";
import { holdTalk, offerPact } from "./talk.ts";

/** With a chance of `noise`, any other action. Two numbers are always drawn, so that a seed's slips fall alike. */
function trembled(action: number | null, count: number, noise: number, random: Random): number | null {
  const [lot, other] = [random(), random()];
  return action === null || lot >= noise || count < 2 ? action : (action + 1 + Math.floor(other * (count - 1))) % count;
}

export async function playOut(table: Table, match: Match): Promise<Play> {
  const { seats, actions, common, talk, pact } = match;
  const { rounds, endKnown, noise } = match.settings;
  const [minutes, forms, accidents] = [new Minutes(match, await loadSolver()), formsOf(match), table.random("noise")];
  const nobody = seats.map(() => undefined);
  const hasPact = pact.some((action) => action !== undefined);
  tellRules(table, match);
  // An erased player's moves are gone from every round, so there is nothing to go on from.
  if (seats.some(({ erased }) => erased)) return { ...minutes.close(), abandoned: true };

  for (let [round, turn] = [1, 1]; round <= rounds; round++) {
    const moment = (period?: number): string => say.moment(round, endKnown ? rounds : null, period);
    const words = talk.turns > 0 ? await holdTalk(table, match, round, moment()) : nobody;
    const signed = hasPact ? await offerPact(table, match, round, moment()) : nobody;
    for (let stage = 0, isOn = true; isOn; stage++, turn++) {
      const now = { turn, stage, at: moment(common.stages.length > 1 ? stage + 1 : undefined) };
      // A word is about the round's first move. A pact holds for all of it.
      const given = stage === 0 ? words : nobody;
      const bound = signed.map(
        (pledge, player) => pledge ?? (talk.binding && given[player]?.isFormal ? given[player] : undefined),
      );
      const moves = await askMoves(table, match, forms, now, bound);
      const meant = moves.map(({ action }) => action);
      const played = meant.map((action, player) =>
        trembled(action, actions[player]?.length ?? 0, bound[player] === undefined ? noise : 0, accidents),
      );
      const points = minutes.note({ round, stage, words: given, bound, moves, played });
      tellResult(table, match, now, { meant, played, points, totals: minutes.totals });
      isOn = points !== null && goesOn(common, stage, played as number[]);
    }
    minutes.endRound(round);
  }
  return minutes.close();
}

export function planPlay(given: Settings, { present, agents }: Company): Work[] {
  const players = playersOf(given.game) ?? present;
  const { stages } = courseOf(given.game, Math.max(players, 2));
  const { turns, every, length } = talkIn(given);
  const each = { doing: "Playing", role: "member", reads: 700 + 60 * players * Math.min(turns, 2) };
  const [moves, pacts] = [Math.min(players, agents) * given.rounds, Object.keys(given.pact).length > 0 ? 1 : 0];
  const messages = Math.min(players, agents) * turns * Math.ceil(given.rounds / every);
  return [
    { ...each, key: "talk", purpose: "talk", answers: messages, writes: length / 4, fields: 2 },
    { ...each, key: "pact", purpose: "move", answers: moves * pacts, writes: 5 },
    { ...each, key: "move", purpose: "move", answers: moves * stages.length, writes: 5 },
  ];
}

/** The members play a game, each in the part that their place at the table gives them. */
export const play = defineProcedure({
  name: "play",
  version: 1,
  settings: withGenerated,
  async run(table, written): Promise<SolvedPlay> {
    const given = settled(written, table.random("game"));
    const seats: Seat[] = presentAmong(table.members);
    const [misfit] = misfitsOf(given, seats);
    if (misfit) throw new DeadEnd(misfit.cause);
    const match = matchOf(given, seats, (key) => table.random(key));
    return { ...(await playOut(table, match)), theory: await analyse(match.bare.whole) };
  },
  misfits: (written, members) => misfitsOf(settled(written), members),
  plan: (written, company) => planPlay(settled(written), company),
});
