import type { Accuracy } from "../../opinion/accuracy.ts";
import type { Heads } from "../../opinion/quality/support.ts";
import type { Tally } from "../mediate/ballot.ts";
import type { Said } from "../mediate/from-opinions.ts";
import type { Material } from "../mediate/material.ts";
import type { Mediation, Round } from "../mediate/mediate.ts";
import type { Group } from "../opinions/delegates.ts";
import type { Voter } from "../opinions/panel.ts";
import type { Agreement } from "./agreement.ts";
import type { Hearing } from "./opinions.ts";
import type { Change } from "./review.ts";
import type { Settings } from "./settings.ts";
import type { SmallGroup } from "./small-groups.ts";

/** What every round starts from. */
export interface Footing {
  chosen: Settings;
  hearing: Hearing;
  material: Material & Said;
  groups: readonly Group[];
  /** The respondents' proxies. */
  panel: readonly Voter[];
}

/** Proxies' guesses, beside the ballots that their people then gave. */
export interface Corrections {
  compared: number;
  /** People whose ratings were, on average, more than a point from the guess. */
  corrected: number;
  /** The mean gap, in points from 0 to 4. */
  gap: number;
  accuracy: Pick<Accuracy, "own" | "others" | "gain" | "people" | "shareError"> | null;
}

export interface Poll extends Pick<Round, "count" | "tallies" | "failed" | "silent" | "isEstimate"> {
  /** The people who were asked, and the ballots of each kind. */
  turnout: { asked: number; people: number; standIns: number; respondents: number; agents: number };
  /** By people's own ballots: the draft that they alone would pick, and how they rated the one that won. */
  alone: (Heads & { winner: string }) | null;
  /** The same for the opinion groups in which enough people voted. */
  byGroup: (Heads & { name: string })[];
  /** How the agents rated the winner. */
  agents: Tally | null;
  corrections: Corrections | null;
}

export interface GroundRound extends Round, Poll {
  changes: Change[];
  /** People's drafts for which the ballot had no room. */
  waiting: number;
}

export interface CommonGround extends Mediation {
  rounds: GroundRound[];
  agreement: Agreement | null;
  smallGroups: SmallGroup[];
  /** How many people did each. */
  took: { interviews: number; confidences: number; drafts: number };
}
