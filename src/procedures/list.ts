import type { Procedure } from "../core/procedure.ts";
import { adopt } from "./adopt/adopt.ts";
import { consult } from "./consult/consult.ts";
import { debate } from "./debate/debate.ts";
import { decide } from "./decide/decide.ts";
import { design } from "./design/design.ts";
import { draft } from "./draft/draft.ts";
import { draw } from "./draw.ts";
import { fictitiousPlay } from "./fictitious/fictitious.ts";
import { commonGround } from "./ground/ground.ts";
import { listen } from "./listen/listen.ts";
import { map } from "./map/map.ts";
import { measure } from "./measure.ts";
import { mediate } from "./mediate/mediate.ts";
import { negotiate } from "./negotiate/negotiate.ts";
import { objections } from "./objections/objections.ts";
import { play } from "./play/play.ts";
import { scenario } from "./scenario/scenario.ts";
import { slate } from "./slate/slate.ts";
import { survey } from "./survey/survey.ts";
import { vote } from "./vote/vote.ts";

/** The procedures that a brief can name. */
export const PROCEDURES: readonly Procedure<object, unknown>[] = [
  debate,
  mediate,
  measure,
  map,
  slate,
  draw,
  vote,
  listen,
  commonGround,
  adopt,
  play,
  design,
  fictitiousPlay,
  decide,
  negotiate,
  survey,
  scenario,
  objections,
  draft,
  consult,
];
