import type { ReactNode } from "react";
import type { Drawing } from "../choice/sortition/shape.ts";
import type { StoredEvent } from "../core/events.ts";
import type { RecordIndex } from "../core/record.ts";
import type { Spelled } from "../core/words.ts";
import type { Debate } from "../procedures/debate/floor.ts";
import type { Design } from "../procedures/design/outcome.ts";
import type { Outline } from "../procedures/draft/outline.ts";
import type { Listening } from "../procedures/listen/listen.ts";
import type { Mapping } from "../procedures/map/map.ts";
import type { Measurement } from "../procedures/measure.ts";
import type { Mediation } from "../procedures/mediate/mediate.ts";
import type { Objected } from "../procedures/objections/objections.ts";
import type { SolvedPlay } from "../procedures/play/outcome.ts";
import type { Representation } from "../procedures/slate/slate.ts";
import type { Survey } from "../procedures/survey/survey.ts";
import type { Ballot } from "../procedures/vote/vote.ts";
import { AccuracySection } from "./accuracy.tsx";
import { nameIn } from "./act-words.ts";
import { ActsSection } from "./acts.tsx";
import { ADOPT_EXTRAS, AdoptionSections } from "./adopt/page.tsx";
import { BlocsSection, DivisionSection } from "./bridge.tsx";
import { DebateSection } from "./debate.tsx";
import { DECIDED_EXTRAS, DecidedSections } from "./decide/page.tsx";
import type { Decided } from "./decide/words.ts";
import { DECISION_EXTRAS, DecisionSections } from "./decision/page.tsx";
import { castInWords, withNames } from "./decision/words.ts";
import { OutlineSections } from "./draft/page.tsx";
import { DraftsSection } from "./drafts.tsx";
import { ForecastsSection } from "./forecasts.tsx";
import { DesignSections } from "./games/design.tsx";
import { FictitiousSection } from "./games/fictitious.tsx";
import type { Planning } from "./games/fictitious-words.ts";
import { PLAY_EXTRAS, PlaySections } from "./games/play.tsx";
import { GroundSections } from "./ground/page.tsx";
import type { Ground } from "./ground/words.ts";
import { GroupsSection } from "./groups.tsx";
import { AgentVotesSection, ListeningSections } from "./listen.tsx";
import { MAP_EXTRAS, MapSections } from "./map/page.tsx";
import { MethodSection } from "./method.tsx";
import { MindsSection } from "./minds.tsx";
import { NegotiationSection } from "./negotiation/page.tsx";
import type { Talks } from "./negotiation/words.ts";
import { ObjectionsSection } from "./objections.tsx";
import { type Extras, pageOf } from "./page.tsx";
import { PANEL_EXTRAS, PanelSection } from "./panel.tsx";
import { Notices, Seats, Section } from "./parts.tsx";
import { ABANDONED_STEP, count, list } from "./phrases.ts";
import { PLOT_EXTRAS } from "./plots.tsx";
import { callsIn, resultOf, type Step, shapeOf } from "./result.ts";
import { SCENARIO_EXTRAS, ScenarioSection } from "./scenario/run.tsx";
import type { Run } from "./scenario/run-words.ts";
import { factsIn, setupOf } from "./setup.ts";
import { CandidatesSection, SlateSection } from "./slate.tsx";
import { DissentSection, SourcesSection, StatementSection } from "./statement.tsx";
import { SurveySection } from "./survey.tsx";
import { PrivateSection, StepSection } from "./transcript.tsx";
import { forReaders } from "./withheld.ts";

/** A step's sections, by where they go: findings lead, simulation stands apart, and sources come last. */
type Sections = Partial<Record<"findings" | "simulation" | "appendix", ReactNode>> & { extras?: Extras | Extras[] };

const LEADS = ["objections 1", "mediate 1", "common-ground 1", "slate 1", "vote 1", "adopt 1", "decide 1"];

function sectionsOf(record: RecordIndex, taken: Step, isPrivate: boolean): Sections {
  const { step } = taken;
  switch (shapeOf(taken)) {
    case "mediate 1": {
      const outcome = taken.outcome as Spelled<Mediation>;
      const { accuracy, trial } = outcome.support;
      const isShownAlready = !record.find("finished", step, "measure");
      const isByVotes = outcome.basis === "votes";
      const [Dissent, Groups] = isByVotes ? [DivisionSection, BlocsSection] : [DissentSection, GroupsSection];
      const names = outcome.groups.map(({ name }) => name);
      return {
        findings: (
          <>
            <StatementSection outcome={outcome} step={step} />
            <Dissent outcome={outcome} step={step} />
            <Groups outcome={outcome} step={step} />
            {trial && <ForecastsSection trial={trial} names={names} step={step} />}
            <DraftsSection outcome={outcome} step={step} />
            {accuracy && !isShownAlready && <AccuracySection accuracy={accuracy} step={step} />}
          </>
        ),
        simulation: outcome.debate && <DebateSection debate={outcome.debate} step={step} />,
        appendix: !isByVotes && <SourcesSection outcome={outcome} step={step} />,
      };
    }
    case "common-ground 1": {
      const props = { outcome: taken.outcome as Ground, step };
      return { findings: <GroundSections {...props} />, appendix: <SourcesSection {...props} /> };
    }
    case "slate 1": {
      const outcome = taken.outcome as Spelled<Representation>;
      const { accuracy, trial, statements } = outcome;
      const names = statements.map((_, index) => `Those in place ${index + 1} of the slate`);
      return {
        findings: (
          <>
            <SlateSection outcome={outcome} step={step} />
            {trial && <ForecastsSection trial={trial} names={names} step={step} />}
            {record.find("finished", step, "measure") && <AccuracySection accuracy={accuracy} step={step} />}
          </>
        ),
        appendix: <CandidatesSection outcome={outcome} step={step} />,
      };
    }
    case "map 1": {
      const map = taken.outcome as Spelled<Mapping>;
      const model = callsIn(record).find(({ event }) => event.step === step)?.call.model;
      const portraits = map.portraits?.map((portrait) => ({ ...portrait, model: model ?? `a ${portrait.source}` }));
      return { findings: <MapSections map={map} step={step} portraits={portraits} />, extras: MAP_EXTRAS };
    }
    case "listen 1": {
      const outcome = taken.outcome as Spelled<Listening>;
      return {
        findings: <ListeningSections outcome={outcome} step={step} />,
        simulation: <AgentVotesSection outcome={outcome} step={step} />,
        extras: MAP_EXTRAS,
      };
    }
    case "vote 1": {
      const ballot = withNames(taken.outcome as Ballot, (id) => (setupOf(record).room ? nameIn(record, id) : id));
      const mark = ballot.cast.proxies > 0 ? "Estimate" : ballot.cast.simulated > 0 ? "Simulation" : undefined;
      return {
        findings: <DecisionSections decision={ballot} step={step} caveats={castInWords(ballot)} mark={mark} />,
        extras: DECISION_EXTRAS,
      };
    }
    case "adopt 1":
      return { findings: <AdoptionSections record={record} step={step} />, extras: ADOPT_EXTRAS };
    case "decide 1":
      return {
        findings: <DecidedSections record={record} step={step} outcome={taken.outcome as Decided} />,
        extras: DECIDED_EXTRAS,
      };
    case "design 1":
      return { findings: <DesignSections design={taken.outcome as Design} step={step} />, extras: PLOT_EXTRAS };
    case "fictitious-play 1":
      return { findings: <FictitiousSection outcome={taken.outcome as Planning} step={step} />, extras: PLOT_EXTRAS };
    case "play 1":
      return {
        findings: <PlaySections record={record} step={step} play={taken.outcome as Spelled<SolvedPlay>} />,
        extras: PLAY_EXTRAS,
      };
    case "negotiate 1":
      return { findings: <NegotiationSection {...{ record, step, isPrivate }} outcome={taken.outcome as Talks} /> };
    case "scenario 1":
      return { findings: <ScenarioSection run={taken.outcome as Run} step={step} />, extras: SCENARIO_EXTRAS };
    case "objections 1":
      return {
        findings: <ObjectionsSection record={record} step={step} outcome={taken.outcome as Spelled<Objected>} />,
      };
    case "survey 1":
      return { findings: <SurveySection outcome={taken.outcome as Spelled<Survey>} step={step} /> };
    case "draft 1":
      return { findings: <OutlineSections outline={taken.outcome as Outline} step={step} /> };
    case "draw 1":
      return { findings: <PanelSection outcome={taken.outcome as Drawing} step={step} />, extras: PANEL_EXTRAS };
    case "debate 1":
      return { simulation: <DebateSection debate={taken.outcome as Spelled<Debate>} step={step} /> };
    case "measure 1":
      return { findings: <AccuracySection accuracy={taken.outcome as Spelled<Measurement> | null} step={step} /> };
    case "abandoned":
      return {
        findings: (
          <Section id={step} title={`The step ${step}`}>
            <p>{ABANDONED_STEP}</p>
          </Section>
        ),
      };
    default:
      return { findings: <StepSection record={record} step={taken} />, extras: ADOPT_EXTRAS };
  }
}

function Header({ record, notices }: { record: RecordIndex; notices: readonly string[] }): ReactNode {
  const of = (...kinds: string[]): number =>
    record.members.filter(({ kind, erased }) => kinds.includes(kind) && !erased).length;
  const voters = record.members.filter(
    (seat) => record.brought(seat, "votes") && !record.brought(seat, "opinion"),
  ).length;
  const company = [
    count(of("respondent") - voters, "written response"),
    count(voters, "voter"),
    count(of("person"), "person at the table", "people at the table"),
    count(of("model", "script"), setupOf(record).room ? "agent" : "simulated seat"),
  ].filter((phrase) => !phrase.startsWith("0 "));
  const { time } = record.events[0] as StoredEvent;
  return (
    <header>
      <p className="kicker">Folkmoot report</p>
      <h1 dir="auto">{record.opening.question}</h1>
      <p className="small">
        {company.length > 0 && `${list(company)} · `}
        {new Date(time).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" })}
      </p>
      <Notices notices={notices} />
    </header>
  );
}

/** Made from the record alone. */
export function renderReport(whole: RecordIndex, options: { private: boolean; about?: string }): string {
  const record = options.private ? whole : forReaders(whole);
  const result = resultOf(record);
  const notices = [
    options.about ?? [],
    setupOf(record).notice ?? [],
    result.finished ? [] : "This run has not finished. Only its finished steps are shown.",
    result.passedOver.map(
      (step) => `The step ${step} was passed over, because an earlier one gave nothing for it to take up.`,
    ),
    options.private ? "This copy holds private facts, answers and prompts. Do not hand it out." : [],
    factsIn(record).map((fact) => `This run supposes: ${fact}`),
  ].flat();
  const steps = result.steps.map((step) => ({
    key: step.step,
    isLead: LEADS.includes(shapeOf(step)),
    ...sectionsOf(record, step, options.private),
  }));
  const latestFirst = steps.toReversed().toSorted((a, b) => Number(b.isLead) - Number(a.isLead));
  const all = (place: Exclude<keyof Sections, "extras">, order: typeof steps): ReactNode =>
    order.map((step) => step[place] && <div key={step.key}>{step[place]}</div>);
  const extras = [...new Set(steps.flatMap((step) => step.extras ?? []))];
  return pageOf(
    record.opening.question,
    <Seats value={record.seats}>
      <Header record={record} notices={notices} />
      <main>
        {all("findings", latestFirst)}
        {all("simulation", steps)}
        <MindsSection record={record} isPrivate={options.private} />
        <ActsSection record={record} />
        <MethodSection record={record} result={result} />
        {all("appendix", latestFirst)}
        {options.private && <PrivateSection record={record} />}
      </main>
    </Seats>,
    { style: extras.map(({ style }) => style).join(""), script: extras.find(({ script }) => script)?.script },
  );
}
