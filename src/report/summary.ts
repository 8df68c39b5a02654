import { join } from "node:path";
import type { Drawing } from "../choice/sortition/shape.ts";
import type { Spelled } from "../core/words.ts";
import type { Adoption } from "../procedures/adopt/outcome.ts";
import { isAbandoned } from "../procedures/casting.ts";
import type { Debate } from "../procedures/debate/floor.ts";
import type { Design } from "../procedures/design/outcome.ts";
import type { Outline } from "../procedures/draft/outline.ts";
import type { Listening } from "../procedures/listen/listen.ts";
import type { Mapping } from "../procedures/map/map.ts";
import type { Measurement } from "../procedures/measure.ts";
import type { Cited } from "../procedures/mediate/findings.ts";
import type { Mediation } from "../procedures/mediate/mediate.ts";
import type { Objected } from "../procedures/objections/objections.ts";
import type { Play } from "../procedures/play/outcome.ts";
import type { Representation } from "../procedures/slate/slate.ts";
import type { Survey } from "../procedures/survey/survey.ts";
import type { Ballot } from "../procedures/vote/vote.ts";
import { adoptionLines } from "./adopt/summary.ts";
import type { Consultation } from "./consult/shape.ts";
import { consultationLines } from "./consult/words.ts";
import { type Decided, decidedLines } from "./decide/words.ts";
import { castInWords, decisionLines } from "./decision/words.ts";
import { BRIEF_FILE, outlineLines } from "./draft/words.ts";
import { designLines } from "./games/design-words.ts";
import { fictitiousLines, type Planning } from "./games/fictitious-words.ts";
import { playLines } from "./games/play-words.ts";
import { type Ground, groundLines } from "./ground/words.ts";
import { listeningInWords } from "./listen-words.ts";
import { summaryInWords } from "./map/summary.ts";
import { negotiationLines, type Talks } from "./negotiation/words.ts";
import { objectionLines } from "./objections-words.ts";
import { panelInWords } from "./panel-words.ts";
import {
  ABANDONED_STEP,
  accuracyInWords,
  agreementInWords,
  count,
  dissentInWords,
  ENDINGS,
  IMPASSES,
  list,
  percent,
  reachInWords,
  sidesInWords,
  slateInWords,
  spendingInWords,
  supportInWords,
  typed,
} from "./phrases.ts";
import { type Result, type Step, shapeOf } from "./result.ts";
import { type Run, scenarioLines } from "./scenario/run-words.ts";
import { surveyLines } from "./survey-words.ts";

const DISSENT_SHOWN = 5;

function backingOf({ sources, voted: [first] = [], estimate }: Spelled<Cited>, { groups }: Spelled<Mediation>): string {
  if (!estimate) return first ? agreementInWords(first.all) : count(sources.length, "source");
  return `new; estimated agreement: ${groups.map(({ name }, index) => `${name} ${percent(estimate[index] ?? 0)}`).join(", ")}`;
}

function divisionOf({ text, voted: [first] = [] }: Spelled<Cited>, { groups }: Spelled<Mediation>): string {
  const counts = first?.byGroup.map(
    (own, index) => `${groups[index]?.name}: ${own.agree} for, ${own.disagree} against`,
  );
  return `  - "${text}"\n    ${counts?.join("; ")}`;
}

function mediationLines(outcome: Spelled<Mediation>): string[] {
  const { statement, impasse, dissent, support, opinions, basis } = outcome;
  const lines = statement
    ? [
        "Statement",
        ...statement.sentences.map(
          (sentence, index) => `  ${index + 1}. ${sentence.text} [${backingOf(sentence, outcome)}]`,
        ),
        basis === "votes" ? "" : `\n${reachInWords(statement, opinions)}`,
      ]
    : [
        `${impasse?.reason === "no-ballots" ? "No statement" : "No common ground"}. ${IMPASSES[impasse?.reason ?? "rejected"]}`,
      ];
  const objections = dissent.slice(0, DISSENT_SHOWN).map((one) => {
    if (one.voted) return divisionOf(one, outcome);
    const { did, mark } = dissentInWords(one);
    const isSimulated = one.citations.some(({ source }) => source !== "person");
    const marks = [mark?.toLowerCase() ?? [], isSimulated ? "simulated" : []].flat();
    return `  - ${list(one.sources, 6)} ${did}${marks.length > 0 ? ` (${marks.join(", ")})` : ""}:\n    "${one.text}"`;
  });
  const more = dissent.length > DISSENT_SHOWN ? [`  and ${dissent.length - DISSENT_SHOWN} more in the report`] : [];
  return [
    ...lines,
    ...sidesInWords(outcome),
    ...supportInWords(support),
    ...(dissent.length > 0 ? ["\nDissent", ...objections, ...more] : []),
    ...(outcome.untested.length > 0 ? ["\nNew statements to put to a vote"] : []),
    ...outcome.untested.map((one) => `  - ${one.text} [${backingOf(one, outcome)}]`),
  ];
}

function slateLines(slate: Spelled<Representation>): string[] {
  const { statements, source } = slate;
  const lines = statements.map(({ text, members, utility }, index) => {
    const rating = `${source === "model" ? "estimated " : ""}rating ${utility.toFixed(1)} of 4`;
    return `  ${index + 1}. ${text} [${count(members.length, "person", "people")}, ${rating}]`;
  });
  return [...(lines.length > 0 ? ["Slate", ...lines, ""] : []), ...slateInWords(slate)];
}

function mapLines(map: Spelled<Mapping>): string[] {
  const portraits = map.groups.map(({ name }) => {
    const portrait = map.portraits?.find(({ group }) => group === name);
    return portrait
      ? `${name}, in a ${portrait.source}'s words: ${portrait.text}`
      : `${name} has no portrait: none passed its checks.`;
  });
  return [...summaryInWords(map), ...(map.portraits ? portraits : [])];
}

function stepLines({ procedure, isOwn, step, outcome }: Step, folder: string): string[] {
  const whole = (): string[] => [`${step}: ${JSON.stringify(outcome, null, 2)}`];
  if (isOwn) return whole();
  if (isAbandoned(outcome)) return [`${step}: ${ABANDONED_STEP}`];
  if (procedure === "mediate") return mediationLines(outcome as Spelled<Mediation>);
  if (procedure === "consult") return consultationLines(outcome as Consultation);
  if (procedure === "common-ground") return groundLines(outcome as Ground);
  if (procedure === "vote") return [...decisionLines(outcome as Ballot), ...castInWords(outcome as Ballot)];
  if (procedure === "adopt") return adoptionLines(outcome as Spelled<Adoption>);
  if (procedure === "decide") return decidedLines(outcome as Decided);
  if (procedure === "design") return designLines(outcome as Design);
  if (procedure === "fictitious-play") return fictitiousLines(outcome as Planning);
  if (procedure === "play") return playLines(outcome as Spelled<Play>);
  if (procedure === "negotiate") return negotiationLines(outcome as Talks);
  if (procedure === "scenario") return scenarioLines(outcome as Run);
  if (procedure === "draft") return outlineLines(outcome as Outline, join(folder, BRIEF_FILE));
  if (procedure === "objections") return objectionLines(outcome as Spelled<Objected>);
  if (procedure === "draw") return panelInWords(outcome as Drawing);
  if (procedure === "slate") return slateLines(outcome as Spelled<Representation>);
  if (procedure === "listen") return listeningInWords(outcome as Spelled<Listening>);
  if (procedure === "map") return mapLines(outcome as Spelled<Mapping>);
  if (procedure === "survey") return surveyLines(outcome as Spelled<Survey>);
  if (procedure === "measure") return [accuracyInWords(outcome as Measurement | null)];
  if (procedure !== "debate") return whole();
  const { rounds, ending } = outcome as Debate;
  return [`Debate (a simulation): after ${count(rounds.length, "round")} ${ENDINGS[ending]}.`];
}

function reviewLines({ status }: Result, folder: string): string[] {
  const ways = [
    `a spreadsheet: folkmoot review ${typed(folder)}`,
    `the browser: folkmoot serve --runs ${typed(folder)}\n  If a server is already running here, first stop it with Ctrl+C. Its rooms carry on in the new one.`,
  ];
  return [
    "Beside it are report.docx and the CSV files.",
    ...(status === "draft" ? ways : []).map((way) => `To review it in ${way}`),
  ];
}

export function summaryOf(result: Result, folder: string): string {
  const consulted = result.steps.find((step) => shapeOf(step) === "consult 1");
  // A consultation's summary takes in its mediation.
  const steps = (consulted ? [consulted] : result.steps).map((step) => stepLines(step, folder).join("\n"));
  return [
    ...(result.notice ? [result.notice] : []),
    ...steps,
    ...result.passedOver.map((step) => `${step} was passed over: an earlier step gave nothing for it.`),
    [
      spendingInWords(result.usage),
      `Report: ${join(folder, "report.html")}`,
      ...(consulted ? reviewLines(result, folder) : []),
    ].join("\n"),
  ].join("\n\n");
}
