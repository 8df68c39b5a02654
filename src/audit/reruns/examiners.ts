import { InputError } from "../../core/errors.ts";
import type { ModelSettings } from "../../core/model.ts";
import type { RecordIndex } from "../../core/record.ts";
import { sum } from "../../maths/statistics.ts";
import type { Verdict } from "../../report/audit/shape.ts";
import { type Setup, setupOf } from "../../report/setup.ts";
import { chooseInstruments } from "../../run/instruments.ts";
import { modelSettings, recipientsOf } from "../../run/models.ts";
import { isInEnglish } from "../../run/outset.ts";
import type { Attendant } from "../../run/sitting.ts";
import { distrustOf } from "../../run/trust.ts";
import { type Examiner, notChecked, type Terms } from "../examiner.ts";
import { totalOf } from "../inquiries.ts";
import { CHECKS } from "./checks.ts";
import { allIn, designFor } from "./design.ts";
import { orderBiasIn } from "./order.ts";
import { type Question, questionsIn } from "./questions.ts";
import { rerun } from "./rerunning.ts";
import { strategistsIn } from "./strategists.ts";
import { labelSwap, modelSwap, nameSwap, orderSwap, type Swap, sideSwap, strategySwap, wordingSwap } from "./swaps.ts";
import { verdictOn } from "./verdicts.ts";
import { outsetAt } from "./whole.ts";
import { reworded } from "./wording.ts";

const NAMES = CHECKS.map(({ name }) => name);

const modelNamed = (spec: string): ModelSettings =>
  modelSettings(spec, ".", (cause, fix) => new InputError(cause, { fix }));

function setupFor(record: RecordIndex, { model, embedder }: Terms): Setup {
  const own = setupOf(record);
  return {
    ...own,
    ...(model && model !== own.model.spec && { model: modelNamed(model) }),
    ...(embedder && chooseInstruments(embedder, isInEnglish(record))),
    maxCalls: null,
    recipients: [],
    notes: [],
  };
}

function swapsFor(record: RecordIndex, setup: Setup, questions: readonly Question[], terms: Terms): Swap[] {
  const { question } = record.opening;
  if (terms.wording?.trim() === question)
    throw new InputError("The other wording is the run's own question.", { fix: "Put it in other words." });
  return [
    orderSwap(record),
    nameSwap(record),
    labelSwap(record),
    wordingSwap(question, terms.wording ?? reworded(question)),
    sideSwap(question),
    ...(terms.secondModel ? [modelSwap(setup.model, modelNamed(terms.secondModel))] : []),
    strategySwap(strategistsIn(record, questions, terms.strategic)),
  ].filter(({ check }) => terms.wants(check));
}

type Plan = ReturnType<NonNullable<Examiner["plan"]>>;

/** The record's own verdict on order says more than that it cannot be rerun. */
const barred = (why: string): Awaited<Plan> => ({
  verdicts: NAMES.map((check) => notChecked(check, why, check === "order-bias" ? "Reruns" : undefined)),
});

async function planFor(record: RecordIndex, terms: Terms, host: Attendant): Plan {
  const [setup, questions] = [setupFor(record, terms), questionsIn(record)];
  const swaps = swapsFor(record, setup, questions, terms);
  const distrust = !terms.trust && distrustOf((await outsetAt({ question: "", events: [], setup })).record);
  if (distrust) return barred(distrust);
  const design = await designFor(swaps, { record, setup, questions, terms, host });
  const isMade = ({ swap, again, whole }: (typeof design.trials)[number]): boolean =>
    !!(again ?? whole ?? (swap.check === "order-bias" && design.lists));
  const verdicts = [
    ...design.trials
      .filter((trial) => !isMade(trial) && trial.swap.check !== "order-bias")
      .map((trial) => verdictOn(trial, {})),
    ...(terms.secondModel ? [] : [notChecked("model-dependence", "It needs a second model to compare with.")]),
  ];
  const scenarios = allIn(design).map(({ scenario }) => scenario);
  if (scenarios.length === 0) return { verdicts };
  const estimates = scenarios.map(({ estimate }) => estimate);
  const unplanned = [...new Set(estimates.flatMap((one) => one.unplanned))];
  const estimate = {
    ...totalOf(estimates),
    seconds: sum(estimates.map(({ seconds }) => seconds)),
    work: [],
    unplanned,
  };
  const distinct = [...new Set(scenarios)];
  const recipients = await Promise.all(distinct.map(({ outset }) => recipientsOf(outset.setup, host)));
  return {
    verdicts,
    inquiry: {
      checks: design.trials.filter(isMade).map(({ swap }) => swap.check),
      estimate,
      models: [...new Set(distinct.flatMap(({ models }) => models.map(({ spec }) => spec)))],
      recipients: [...new Set(recipients.flat())],
      carryOut({ folder, maxCalls = Number.POSITIVE_INFINITY }) {
        const limit = unplanned.length > 0 ? maxCalls : Math.min(maxCalls, estimate.calls);
        return rerun(design, { record, setup, terms, folder, maxCalls: limit, attendant: host });
      },
    },
  };
}

const RECORDED = "Options as the run showed them";

/** One that was not checked stays without a subject, so that a rerun takes its place. */
const asRecorded = (verdict: Verdict): Verdict =>
  verdict.flagged === null
    ? verdict
    : { ...verdict, about: verdict.about ? `${RECORDED}, to ${verdict.about}` : RECORDED };

const reruns: Examiner = {
  checks: CHECKS,
  count({ run }, { seed, wants }) {
    if (!run) return NAMES.map((check) => notChecked(check, "It needs a run's record, and this is a file of votes."));
    const verdicts = wants("order-bias") ? orderBiasIn(run.record, seed).verdicts : [];
    return verdicts.length > 0
      ? verdicts.map(asRecorded)
      : [notChecked("order-bias", "No model answered from a list of options that it was shown.")];
  },
  async plan({ run }, terms, attendant) {
    if (!run) return {};
    try {
      return await planFor(run.record, terms, attendant);
    } catch (error) {
      // A model or a module that the record names may be gone, which must not stop the checks that need neither.
      const isUsers = [terms.model, terms.secondModel, terms.strategic, terms.wording].some(Boolean);
      if (isUsers || !(error instanceof InputError)) throw error;
      return barred(error.message);
    }
  },
};

export const RERUNS: readonly Examiner[] = [reruns];
