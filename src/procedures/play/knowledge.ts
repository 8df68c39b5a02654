import type { Fold } from "../../core/folding.ts";
import type { Ask, View } from "../../core/view.ts";
import { inStages } from "../../games/course.ts";
import { type Game, type Profile, profileCount } from "../../games/game.ts";
import type { Motives } from "../../games/motives.ts";
import { isInTerms, payoffOn, type Sheet } from "../../games/sheets.ts";
import { OBJECTIVES, type Objective, withObjectives } from "../../games/variations.ts";
import { withFutures } from "../../games/worth.ts";
import { range } from "../../maths/lists.ts";

// The game as one seat knows it, from its view alone, for strategies and tools.

/** The `data` of a match's tellings. Each has one of these keys, and actions are given by their index. */
export interface Observed {
  rules: {
    seats: string[];
    actions: Game["actions"];
    stages: number;
    holding?: Profile;
    pact: (number | null)[];
    /** By player and stage, if payoffs are open. For a player with types, their mean. */
    sheets?: Sheet[][];
  };
  /** To one player. `sheets` are their own payoffs by stage, where the rules do not give them. A script is also told which
   * actions cooperate and defect, as its author would know. */
  own: { objective: Objective; sheets?: Sheet[]; motives?: Motives };
  /** Null for a player who gave no action. */
  played: { stage: number; actions: (number | null)[] };
  /** To one player, after `played`, where the points were not told to all. */
  earned: { stage: number; points: number };
}

/** Newest first. */
export interface Past {
  actions: Profile;
  before: Past | null;
}

/** What a player knows of one stage of the game. */
export interface Position {
  me: number;
  /** With this player's own objective, and what the rest of the round is worth. */
  game: Game;
  motives?: Motives;
  past: Past | null;
  /** By player and action: how often it was played. */
  counts: readonly (readonly number[])[];
  /** The counts came with the ask, so they take no memory. */
  isMixShown?: true;
  /** For each of their own actions: what always playing it would have gained so far. */
  gains: readonly number[];
}

export interface Knowledge extends Pick<Observed, "rules" | "own"> {
  /** Below 0 for a seat that watches. */
  me: number;
  /** Their own points, by stage and profile, where they were not told the payoffs. */
  seen: ReadonlyMap<string, number>;
  stages: readonly Position[];
}

/** In a larger game no profile comes twice, so points are put down to the player's own action. */
const MOST_LEARNED = 4096;

const keyOf = ({ rules, me }: Pick<Knowledge, "rules" | "me">, stage: number, profile: Profile): string =>
  `${stage} ${profileCount(rules) > MOST_LEARNED ? profile[me] : profile}`;

/**
 * Where a player was not told a payoff, they suppose: of their own, that an untried profile beats all they have met,
 * which makes them try it; of another's, that it is what they would get in that player's place.
 */
function gamesFor(known: Omit<Knowledge, "stages">): Game[] {
  const { rules, own, me, seen } = known;
  const { actions, seats } = rules;
  const mine = own.sheets ?? rules.sheets?.[me];
  const hope = Math.max(0, ...seen.values()) + 1;
  const stages = range(rules.stages).map((stage): Game => {
    const sheet = mine?.[stage];
    const toMe = (profile: Profile): number =>
      sheet ? payoffOn(sheet, actions, profile) : (seen.get(keyOf(known, stage, profile)) ?? hope);
    const toOther = (player: number, profile: Profile): number => {
      const theirs = rules.sheets?.[player]?.[stage];
      if (theirs) return payoffOn(theirs, actions, profile);
      if (actions[player]?.length !== actions[me]?.length) return toMe(profile);
      return toMe(profile.with(me, profile[player] as number).with(player, profile[me] as number));
    };
    const anySheet = sheet ?? rules.sheets?.[0]?.[stage];
    return {
      title: "",
      players: seats,
      actions,
      isAdditive: anySheet ? isInTerms(anySheet) : profileCount(rules) > MOST_LEARNED,
      payoffs: (profile) => profile.map((_, player) => (player === me ? toMe(profile) : toOther(player, profile))),
    };
  });
  const objectives = seats.map((_, player) => (player === me ? own.objective : OBJECTIVES.own));
  return withFutures(withObjectives(inStages(stages, rules.holding), objectives));
}

/** The points of each stage with what the rest of the round is worth, whatever anyone aims for. Nothing if they are not open. */
export function openGamesIn({ sheets, actions, seats, stages, holding }: Observed["rules"]): Game[] | undefined {
  const gameAt = (stage: number): Game => ({
    title: "",
    players: seats,
    actions,
    payoffs: (profile) => (sheets ?? []).map((own) => payoffOn(own[stage] as Sheet, actions, profile)),
  });
  return sheets && withFutures(inStages(range(stages).map(gameAt), holding));
}

function believing(known: Omit<Knowledge, "stages">, before: readonly Position[] = []): Knowledge {
  const { me, rules } = known;
  const counts = rules.actions.map((own) => own.map(() => 0));
  const fresh = { me, past: null, counts, gains: counts[me] ?? [] };
  return {
    ...known,
    stages: gamesFor(known).map((game, stage) => ({ ...(before[stage] ?? fresh), game, motives: known.own.motives })),
  };
}

function after({ me, game, motives, past, counts, gains }: Position, actions: Profile): Position {
  const got = gains.length > 0 ? (game.payoffs(actions)[me] as number) : 0;
  return {
    me,
    game,
    motives,
    past: { actions, before: past },
    counts: counts.map((own, player) => own.map((count, action) => count + Number(action === actions[player]))),
    gains: gains.map((gain, action) =>
      action === actions[me] ? gain : gain + (game.payoffs(actions.with(me, action))[me] as number) - got,
    ),
  };
}

const KNOWING: Fold<Knowledge | null> = {
  start: null,
  toldOnly: true,
  add(known, item, seat) {
    if (item.type !== "told" || !item.data) return known;
    const { rules, own, played, earned } = item.data as Partial<Observed>;
    if (rules?.seats && item.topic === "rules") {
      return believing({ rules, own: { objective: OBJECTIVES.own }, me: rules.seats.indexOf(seat), seen: new Map() });
    }
    if (!known) return known;
    if (own) return believing({ ...known, own });
    const position = known.stages[(played ?? earned)?.stage ?? -1];
    if (played && position && !played.actions.includes(null)) {
      return { ...known, stages: known.stages.with(played.stage, after(position, played.actions as Profile)) };
    }
    if (!earned || !position?.past || known.own.sheets || known.rules.sheets) return known;
    const key = keyOf(known, earned.stage, position.past.actions);
    if (known.seen.get(key) === earned.points) return known;
    return believing({ ...known, seen: new Map(known.seen).set(key, earned.points) }, known.stages);
  },
};

/** Of the latest match whose rules the seat was told. Null if there has been none. */
export const knowledgeOf = (view: Pick<View, "fold">): Knowledge | null => view.fold(KNOWING);

/** An ask's `data`. In fictitious play no rounds are told, and `counts` is the mix to answer. */
export type Posed = { stage?: number; isPact?: boolean; counts?: Position["counts"] };

/** Where a player stands at an ask. Nothing if they do not play, or if the ask is about no stage of a game. */
export function positionAt({ data }: Pick<Ask, "data">, view: Pick<View, "fold">): Position | undefined {
  const { stage, counts }: Posed = Object(data);
  const told = stage === undefined ? undefined : knowledgeOf(view)?.stages[stage];
  if (!told || told.me < 0) return undefined;
  return counts ? { ...told, counts, isMixShown: true } : told;
}
