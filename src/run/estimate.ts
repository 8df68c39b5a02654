import { availableParallelism } from "node:os";
import { CONTEXT_CAP } from "../agents/context.ts";
import { IMAGE_TOKENS } from "../core/images.ts";
import type { MindSettings } from "../core/mind.ts";
import { costAt, type ModelInfo } from "../core/model.ts";
import type { Company, Work } from "../core/procedure.ts";
import type { RecordIndex } from "../core/record.ts";
import { mean, rounded, sum } from "../maths/statistics.ts";
import { isLocal } from "../models/spec.ts";
import { estimateTokens } from "../models/tokens.ts";
import { sentencesOf } from "../opinion/sentences.ts";
import { rowsIn } from "../procedures/opinions/crowd.ts";
import { count } from "../report/phrases.ts";
import type { AgendaItem, Setup } from "../report/setup.ts";
import { knownSettings } from "./agenda.ts";
import type { AnyProcedure } from "./modules.ts";
import { type Effort, effortsFor, type SeatedMind } from "./thinking.ts";

interface Load {
  calls: number;
  input: number;
  output: number;
  seconds: number;
  /** Agents will search their memories, which takes the embedder. */
  searches?: boolean;
}

export interface Estimate extends Load {
  /** In US dollars, or null where a price is not known. */
  cost: number | null;
  work: (Work & Load & { step: string })[];
  /** Steps whose procedures give no plan, and which the figures therefore leave out. */
  unplanned: string[];
}

/** What an estimate is made from. `models` has the run's own first, then those of particular seats. */
export interface Outlook extends Pick<Setup, "embedder" | "entailer" | "concurrency"> {
  company: Omit<Company, "earlier">;
  /** One for each item of the agenda. Of a finished step only the name is known, since its module may be gone. */
  procedures: readonly (AnyProcedure | { name: string })[];
  models: readonly ModelInfo[];
  /** Of the seats for which a model answers. */
  minds?: readonly SeatedMind[];
  /** What is corrected for those whom a procedure seats. */
  debias?: MindSettings["debias"];
}

/** Rough rates. The time left corrects itself as the run goes. */
const HOSTED = { wait: 1.5, tokensASecond: 60, embed: 0.001 };
const CORE_SECONDS = { embed: 0.02, compare: 0.09 };
/** About how many comparisons a small model's proxy makes for each sentence that it judges. */
const PAIRS_JUDGED = 1;
/** The share of a local model's prompt that an earlier call has not already computed. */
const UNSHARED = 0.65;
const UNSHARED_BY_STAGES = 0.2;
const SAMPLED = 200;

export function companyOf(record: RecordIndex): Outlook["company"] {
  const respondents = record.members.filter(({ kind }) => kind === "respondent");
  const told = record.all("told").filter(({ step }) => step === "");
  const textsOf = (topic: string, most?: number): string[][] =>
    told
      .filter(({ content }) => content?.topic === topic)
      .slice(0, most)
      .map(({ content }) =>
        record.spell(content?.parts ?? []).flatMap((part) => (part.kind === "text" ? [part.text] : [])),
      );
  const images = told.flatMap(({ content }) =>
    content?.topic === "background" ? content.parts.filter(({ kind }) => kind === "image") : [],
  );
  const count = (texts: readonly string[]): number => texts.flatMap(sentencesOf).length;
  const statements = record.spell(rowsIn(record.brought(null, "conversation")?.parts));
  const opinions = textsOf("opinion", SAMPLED);
  const writers = respondents.filter((seat) => record.brought(seat, "opinion")).length;
  const titles = told.flatMap(({ content }) =>
    content?.topic === "opinion" ? content.parts.map(({ title }) => record.spell(title)) : [],
  );
  return {
    question: record.opening.question,
    present: record.members.length - respondents.length,
    agents: record.members.filter(({ kind }) => kind === "model").length,
    respondents: respondents.length,
    sentences: Math.round(mean(opinions.map(count)) * writers),
    questions: Math.max(1, new Set(titles).size),
    opinionTokens: mean(opinions.map((texts) => estimateTokens(texts.join(" ")))),
    backgroundTokens: estimateTokens(textsOf("background").flat().join(" ")) + images.length * IMAGE_TOKENS,
    ratings: { people: textsOf("ratings").length, sentences: count(textsOf("rated").flat().slice(0, 12)) },
    votes: {
      people: respondents.filter((seat) => record.brought(seat, "votes")).length,
      statements: statements.length,
      worded: statements.filter(([, text]) => text !== "").length,
    },
  };
}

function loadOf(work: Work, { models, minds = [], debias, embedder, entailer, concurrency, company }: Outlook): Load {
  const cores = Math.min(availableParallelism(), 6) ** 0.85;
  const instruments = (embeds: number, compares: number): Load => ({
    calls: 0,
    input: 0,
    output: 0,
    seconds:
      embeds * (isLocal(embedder) ? CORE_SECONDS.embed / cores : HOSTED.embed) +
      (entailer ? (compares * CORE_SECONDS.compare) / cores : 0),
  });
  if ("derivations" in work) return instruments(work.derivations * work.embeds, work.derivations * work.compares);
  const { answers, reads, writes, fields = 1, judges } = work;
  const { small, speed, contextTokens } = models[0] as ModelInfo;
  if (small && judges !== undefined) {
    const embeds = judges > 0 ? company.sentences / Math.max(company.respondents, 1) / 4 : 0;
    return {
      ...instruments(answers * embeds, answers * judges * PAIRS_JUDGED),
      calls: speed && judges > 0 ? answers : 0,
    };
  }
  const efforts = effortsFor(work, minds, small, debias);
  const each = (key: Exclude<keyof Effort, "recalls">): number => mean(efforts.map((effort) => effort[key]));
  // A local model weighs all the orders in one call, in which they share their beginning.
  const replies = speed ? each("answers") : mean(efforts.map(({ answers, orders }) => answers * orders));
  const prompts = replies + each("calls");
  const read = Math.min(reads, small && !work.joint ? CONTEXT_CAP.small + 450 : 2 * CONTEXT_CAP.large) + each("reads");
  const input = answers * prompts * Math.min(read, contextTokens);
  const written = replies * (small && writes > 70 ? 70 : writes) + each("writes");
  // The stages of one answer read the same beginning.
  const unread = (input * (each("answers") * UNSHARED + each("calls") * UNSHARED_BY_STAGES)) / (prompts || 1);
  // A game's rounds wait on each other, so no more calls are made at a time than there are players.
  const atOnce = work.joint ? 1 : work.purpose ? Math.min(concurrency, efforts.length) : concurrency;
  const waited = prompts * HOSTED.wait + (replies * writes + each("writes")) / HOSTED.tokensASecond;
  return {
    // A local model may take two calls to name its plan: whether it has one, and which.
    calls: answers * (replies * (speed ? fields + Number(work.purpose === "talk") : 1) + each("calls")),
    input,
    output: answers * written,
    seconds: speed ? unread / speed.read + (answers * written) / speed.write : Math.ceil(answers / atOnce) * waited,
    // A hosted embedder must be named as a recipient. A local one is not worth loading for a game that is soon over.
    searches: efforts.some(({ recalls }) => recalls) && answers > (isLocal(embedder) ? 2 * efforts.length : 0),
  };
}

export function estimateOf(agenda: readonly AgendaItem[], outlook: Outlook): Estimate {
  const plans = agenda.map(({ key, settings }, index) => {
    const procedure = outlook.procedures[index];
    if (!procedure || !("run" in procedure)) return { step: key, plan: [] };
    const known = knownSettings(procedure, settings);
    const earlier = outlook.procedures.slice(0, index).map(({ name }) => name);
    return { step: key, plan: known && procedure.plan?.(known, { ...outlook.company, earlier }) };
  });
  const work = plans.flatMap(({ step, plan = [] }) => plan.map((one) => ({ ...one, ...loadOf(one, outlook), step })));
  const total = (key: Exclude<keyof Load, "searches">): number => Math.ceil(sum(work.map((load) => load[key])));
  const [input, output] = [total("input"), total("output")];
  // Which seats will do most of the talking is not known, so the dearest model prices it all.
  const costs = outlook.models.map(({ price }) => costAt(price, { input, output }) ?? Number.NaN);
  const cost = Math.max(...costs);
  return {
    calls: total("calls"),
    input,
    output,
    seconds: total("seconds"),
    cost: Number.isNaN(cost) ? null : rounded(cost, 4),
    work,
    unplanned: plans.flatMap(({ step, plan }) => (plan ? [] : [step])),
  };
}

/** A model on this machine gets about so long, if a smaller run can manage it. */
const LOCAL_SECONDS = 480;
/** Saving time stops here. Only a cap on calls justifies the deeper savings. */
const TIME_SAVINGS = 4;

/** The fullest settings that fit the cap on calls and, for a local model, a few minutes. What the user set stays. */
export function fitted(
  agenda: readonly AgendaItem[],
  outlook: Outlook,
  maxCalls: number | null,
): { agenda: AgendaItem[]; estimate: Estimate; notes: string[] } {
  const ladders = outlook.procedures.map((procedure) => ("run" in procedure && procedure.savings) || []);
  const deepest = Math.max(...ladders.map(({ length }) => length));
  const [model] = outlook.models;
  const suited = outlook.procedures.map(
    (procedure): Record<string, unknown> => ({ ...("run" in procedure && model && procedure.suited?.(model)) }),
  );
  for (let level = 0; ; level++) {
    const cuts = agenda.map(({ settings }, index) => {
      const savings = ladders[index] ?? [];
      return Object.entries(savings[Math.min(level, savings.length) - 1] ?? {}).filter(
        ([key, value]) => !(key in settings) && value !== suited[index]?.[key],
      );
    });
    const trial = agenda.map((item, index) => ({
      ...item,
      settings: { ...suited[index], ...Object.fromEntries(cuts[index] ?? []), ...item.settings },
    }));
    const estimate = estimateOf(trial, outlook);
    const isOver = estimate.calls > (maxCalls ?? Number.POSITIVE_INFINITY);
    const asking = sum(estimate.work.map((work) => ("answers" in work ? work.seconds : 0)));
    const isSlow = outlook.models[0]?.speed !== undefined && asking > LOCAL_SECONDS && level < TIME_SAVINGS;
    if ((isOver || isSlow) && level < deepest) continue;
    const reason = maxCalls === null ? "To finish in minutes on this machine" : `To stay within ${maxCalls} calls`;
    const notes = cuts.flatMap((cut, index) => {
      const list = cut.map(([key, value]) => `${key}: ${value}`).join(", ");
      return list ? [`${reason}, ${agenda[index]?.key} was cut down to ${list}.`] : [];
    });
    if (isOver)
      notes.push(
        `${notes.length > 0 ? "Even so it" : "It"} may need ${count(estimate.calls, "call")}. It will stop at ${maxCalls}, and can be resumed.`,
      );
    return { agenda: trial, estimate, notes };
  }
}
