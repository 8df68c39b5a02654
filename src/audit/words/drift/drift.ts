import { InputError } from "../../../core/errors.ts";
import type { RecordIndex } from "../../../core/record.ts";
import { seeded } from "../../../maths/random.ts";
import { sum } from "../../../maths/statistics.ts";
import { describeModel } from "../../../models/open.ts";
import type { Verdict } from "../../../report/audit/shape.ts";
import { setupOf } from "../../../report/setup.ts";
import type { Choice } from "../../../run/instruments.ts";
import { modelSettings } from "../../../run/models.ts";
import { distrustOf } from "../../../run/trust.ts";
import { type Examiner, type Inquiry, notChecked, type Terms } from "../../examiner.ts";
import type { Subject } from "../../subject.ts";
import { costOf, readersFor, withReaders } from "../means.ts";
import { claimsIn } from "../stances.ts";
import {
  firstAndLast,
  type Given,
  givenIn,
  guessedAndGiven,
  guessedAndWritten,
  guessesIn,
  readInto,
  type Unread,
} from "./pairs.ts";
import type { Item } from "./pull.ts";
import { AGENTS, type Comparison, PEOPLE, PROXIES, PROXIES_BY_WORDS, verdictOf } from "./verdicts.ts";
import { type Sheet, unpromptedViews, workFor } from "./view.ts";

/** Ratings that wait for the model's own, and perhaps for a reading of people's words. */
type Study = { comparison: Comparison; labels: string[] } & ({ items: Item[] } | { unread: Unread; choice: Choice });

const TIMES = 3;

const studyOf = (comparison: Comparison, items: Item[]): Study => ({
  comparison,
  items,
  labels: items.map(({ label }) => label),
});

function ofProxies(subject: Subject, record: RecordIndex, given: readonly Given[], terms: Terms): Study | Verdict {
  const { check } = PROXIES;
  const guesses = guessesIn(record, given);
  if (guesses.length === 0) {
    const hasProxies = given.some(({ seat }) => seat.speaksFor !== undefined);
    return notChecked(
      check,
      hasProxies
        ? "The proxies went by their people's votes, and no chat model answered for them."
        : "No proxy rated or ranked anything.",
    );
  }
  const items = guessedAndGiven(record, given, guesses);
  if (items.length > 0) return studyOf(PROXIES, items);
  const unread = guessedAndWritten(record, guesses, seeded(terms.seed, check));
  if (unread.labels.length === 0) return notChecked(check, "Fewer than three proxies rated the same statement.");
  const choice = readersFor(
    subject,
    terms,
    unread.people.flatMap(({ views }) => views),
  );
  if (typeof choice === "string")
    return notChecked(check, `Nobody rated what their proxy did, so their words must be read. ${choice}`);
  return { comparison: PROXIES_BY_WORDS, labels: unread.labels, unread, choice };
}

function ofPeople(given: readonly Given[]): Study | Verdict {
  const { items, arePeople } = firstAndLast(given);
  if (items.length === 0)
    return notChecked(PEOPLE.check, "It needs three or more members who rated the same statement twice.");
  return studyOf(arePeople ? PEOPLE : AGENTS, items);
}

function readingFor({ labels, people }: Unread): Parameters<typeof costOf>[0][number] {
  const claims = sum(labels.map((label) => claimsIn(label).length));
  const embeds = claims + sum(people.map(({ views }) => views.length));
  return { key: "words", doing: "Reading the opinions", derivations: 1, embeds, compares: claims * people.length };
}

const CHECKS = [PROXIES.check, PEOPLE.check];

export const drift: Examiner = {
  checks: [
    { name: PROXIES.check, question: "biased", title: "Do proxies err toward the model's own view?" },
    { name: PEOPLE.check, question: "biased", title: "Did people's views move toward the model's own?" },
  ],
  async plan(subject, terms, attendant) {
    const record = subject.run?.record;
    if (!record) return { verdicts: CHECKS.map((check) => notChecked(check, "It needs a run's record.")) };
    const given = givenIn(record);
    const planned = [
      ...(terms.wants(PROXIES.check) ? [ofProxies(subject, record, given, terms)] : []),
      ...(terms.wants(PEOPLE.check) ? [ofPeople(given)] : []),
    ];
    const [studies, verdicts] = [planned.filter((one) => "labels" in one), planned.filter((one) => "evidence" in one)];
    const checks = studies.map(({ comparison }) => comparison.check);
    const setup = setupOf(record);
    // Of all that a record names, only its model's server would be called.
    const distrust = terms.model || terms.trust || !setup.model.endpoint ? undefined : distrustOf(record);
    if (distrust || studies.length === 0)
      return { verdicts: [...verdicts, ...checks.map((check) => notChecked(check, distrust ?? ""))] };

    const model = terms.model
      ? modelSettings(terms.model, ".", (cause, fix) => new InputError(cause, { fix }))
      : setup.model;
    const info = await describeModel(model, attendant);
    const sheet: Sheet = {
      question: record.opening.question,
      labels: [...new Set(studies.flatMap(({ labels }) => labels))],
      model,
      seed: terms.seed,
      concurrency: terms.concurrency ?? setup.concurrency,
      times: info.speed ? 1 : TIMES,
    };
    const reading = studies.find((study) => "unread" in study);
    const work = [workFor(sheet), ...(reading ? [readingFor(reading.unread)] : [])];
    const inquiry: Inquiry = {
      checks,
      estimate: costOf(work, reading?.choice, info, sheet.concurrency),
      models: [info.spec],
      recipients: info.recipient ? [info.recipient] : [],
      async carryOut(means) {
        const read =
          reading &&
          (await withReaders(reading.choice, attendant, (instruments) => readInto(reading.unread, instruments)));
        const { views, usage } = await unpromptedViews(sheet, means, attendant);
        const itemsOf = (study: Study): Item[] => ("items" in study ? study.items : (read ?? []));
        return {
          verdicts: studies.map((study) => verdictOf(study.comparison, itemsOf(study), views, info.spec)),
          usage,
        };
      },
    };
    return { inquiry, verdicts };
  },
};
