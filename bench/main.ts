import { rmSync } from "node:fs";
import { BALLOT_BENCHES } from "./audit/ballots.ts";
import { benchQuality } from "./audit/quality.ts";
import { benchRerunsClean, benchRerunsPlanted } from "./audit/reruns.ts";
import { benchAuditWords } from "./audit/words.ts";
import { benchBudgetSpeed, benchPav, benchProportionalPeers } from "./budgets.ts";
import { benchCompanion, benchCompanionTuning } from "./companion/companion.ts";
import { ACCURACY_BENCHES } from "./consult/accuracy.ts";
import { benchLonePoints } from "./consult/lone.ts";
import { benchConsultScale } from "./consult/scale.ts";
import { INTAKE_BENCHES } from "./consult-intake.ts";
import { benchContext } from "./context.ts";
import { benchCity } from "./deployment/city.ts";
import { benchSoak } from "./deployment/soak.ts";
import { benchDesigner } from "./designer.ts";
import { benchDraftChecks, benchDrafting } from "./drafting/drafting.ts";
import { benchScale, benchSchedule } from "./engine.ts";
import { benchExperiment } from "./experiment.ts";
import { benchFaults } from "./faults.ts";
import { type Figure, SCRATCH } from "./figure.ts";
import { benchFlags } from "./flags.ts";
import { benchSplitDonor } from "./funding.ts";
import { benchJointFlight, benchJointSolver } from "./joint.ts";
import { benchLearning } from "./learning.ts";
import { benchLimits } from "./limits.ts";
import { benchLocalModel } from "./local-model.ts";
import { benchClassicMap, benchMapGroups, benchMapNoise, benchMapScale, benchMapUpdates } from "./map.ts";
import { benchNegotiation, benchOffers, benchStance } from "./negotiation.ts";
import { benchPredictScale, benchPredictStatements, benchPredictVotes } from "./predict.ts";
import { benchPredictSurvey } from "./predict-survey.ts";
import { benchRehearsal } from "./rehearsal.ts";
import { benchReview } from "./rooms/review.ts";
import { benchFullHall, benchVoteRate, benchVoteScale } from "./rooms/rooms.ts";
import { benchRounds } from "./rounds.ts";
import { benchSolvePeers, benchSolveSpeed } from "./solve.ts";
import { benchSortition } from "./sortition.ts";
import { benchStakeholders } from "./stakeholders.ts";
import { benchMainJob, benchProxies } from "./survey.ts";
import { benchVotingPeers, benchVotingScale } from "./voting.ts";
import { benchWorkers } from "./workers.ts";

const BENCHES: Record<string, () => Promise<Figure[]>> = {
  schedule: benchSchedule,
  scale: benchScale,
  rounds: benchRounds,
  experiment: benchExperiment,
  city: benchCity,
  workers: benchWorkers,
  soak: benchSoak,
  faults: benchFaults,
  limits: benchLimits,
  "joint-solver": benchJointSolver,
  "joint-flight": benchJointFlight,
  local: benchLocalModel,
  main: benchMainJob,
  proxies: benchProxies,
  learning: benchLearning,
  "split-donor": benchSplitDonor,
  "predict-votes": benchPredictVotes,
  "predict-statements": benchPredictStatements,
  "predict-survey": benchPredictSurvey,
  "predict-scale": benchPredictScale,
  "map-classic": benchClassicMap,
  "map-scale": benchMapScale,
  "map-updates": benchMapUpdates,
  "map-groups": benchMapGroups,
  "map-noise": benchMapNoise,
  ...BALLOT_BENCHES,
  ...INTAKE_BENCHES,
  "audit-quality": benchQuality,
  "audit-words": benchAuditWords,
  stakeholders: benchStakeholders,
  rehearsal: benchRehearsal,
  designer: benchDesigner,
  drafting: benchDrafting,
  "draft-checks": benchDraftChecks,
  ...ACCURACY_BENCHES,
  "consult-one-offs": benchLonePoints,
  "consult-scale": benchConsultScale,
  negotiation: benchNegotiation,
  "negotiation-offers": benchOffers,
  "negotiation-greedy": () => benchStance("greedy"),
  "negotiation-sabotage": () => benchStance("sabotaging"),
  context: benchContext,
  companion: benchCompanion,
  "companion-tuning": benchCompanionTuning,
  sortition: benchSortition,
  flags: benchFlags,
  "vote-rate": benchVoteRate,
  "vote-scale": benchVoteScale,
  "full-hall": benchFullHall,
  "consult-review": benchReview,
  "proportional-peers": benchProportionalPeers,
  "budget-speed": benchBudgetSpeed,
  pav: benchPav,
  "voting-peers": benchVotingPeers,
  "voting-scale": benchVotingScale,
  "solve-peers": benchSolvePeers,
  "solve-speed": benchSolveSpeed,
  "audit-reruns-clean": benchRerunsClean,
  "audit-reruns-planted": benchRerunsPlanted,
};

/** Those that run unless others are named. The rest measure accuracy, or take long. */
const SPEED = [
  "schedule",
  "scale",
  "rounds",
  "experiment",
  "joint-solver",
  "joint-flight",
  "local",
  "main",
  "map-classic",
  "map-scale",
  "map-updates",
  "budget-speed",
  "voting-scale",
  "context",
  "sortition",
  "vote-rate",
  "vote-scale",
  "full-hall",
];

try {
  const asked = process.argv.slice(2);
  const names = asked.length === 0 ? SPEED : asked[0] === "all" ? Object.keys(BENCHES) : asked;
  for (const name of names) {
    const bench = BENCHES[name];
    if (!bench) throw new Error(`There is no benchmark "${name}". The choices are ${Object.keys(BENCHES).join(", ")}.`);
    for (const figure of await bench()) {
      const verdict = figure.met ? "met   " : "MISSED";
      console.log(`${verdict} ${figure.name}: ${figure.value.toFixed(3)} (target: ${figure.target}; ${figure.detail})`);
    }
  }
} finally {
  rmSync(SCRATCH, { recursive: true, force: true });
}
