import { InputError } from "../core/errors.ts";
import { didYouMean } from "../formats/validate.ts";
import { quoted } from "../formats/wording.ts";
import { type Audit, type Check, type Finding, QUESTIONS, type Verdict } from "../report/audit/shape.ts";
import { isConsultation } from "../report/consult/recorded.ts";
import { barOn } from "../report/level.ts";
import { count, list } from "../report/phrases.ts";
import { headOf, isFinished, setupOf } from "../report/setup.ts";
import type { Prospect } from "../run/run.ts";
import type { Attendant } from "../run/sitting.ts";
import { type Examiner, type Inquiry, notChecked, type Terms } from "./examiner.ts";
import { findingsOf } from "./findings.ts";
import { claimFolder, folderFor, publishAudit } from "./folder.ts";
import { carryOutAll, estimateFor, unmade } from "./inquiries.ts";
import { EXAMINERS } from "./list.ts";
import type { Subject } from "./subject.ts";

export interface AuditOptions extends Partial<Omit<Terms, "wants">> {
  /** Names of checks or of questions. By default, all. */
  check?: string[];
  /** Also make the checks that call a model. Naming a model does the same. */
  withModels?: boolean;
  maxCalls?: number;
  /** A new folder, or that of an earlier audit of the same record, whose calls are not made again. */
  out?: string;
}

/** Its estimate is of the checks that call a model, whether or not they were asked for. */
export interface AuditProspect extends Prospect<Audit> {
  withModels: boolean;
  inquiries: Omit<Inquiry, "carryOut">[];
}

function checksAmong(examiners: readonly Examiner[], names: readonly string[] | undefined): Check[] {
  const all = [...new Map(examiners.flatMap(({ checks }) => checks).map((one) => [one.name, one])).values()];
  const known = [...all.map(({ name }) => name), ...QUESTIONS];
  const stranger = names?.find((name) => !known.includes(name));
  if (stranger !== undefined)
    throw new InputError(`There is no check called ${quoted(stranger)}.`, { fix: didYouMean(stranger, known) });
  return all.filter(({ name, question }) => !names || names.includes(name) || names.includes(question));
}

async function planAll(
  examiners: readonly Examiner[],
  subject: Subject,
  terms: Terms,
  attendant: Attendant,
): Promise<{ inquiries: Inquiry[]; verdicts: Verdict[] }> {
  const bar = subject.run && barOn(subject.run.record, "assist");
  const [inquiries, verdicts]: [Inquiry[], Verdict[]] = [[], []];
  for (const examiner of examiners) {
    const { inquiry, verdicts: known = [] } = (await examiner.plan?.(subject, terms, attendant)) ?? {};
    verdicts.push(...known);
    const checks = inquiry?.checks.filter(terms.wants) ?? [];
    if (bar) verdicts.push(...checks.map((check) => notChecked(check, `It needs a model. ${bar}`)));
    else if (inquiry && checks.length > 0) inquiries.push({ ...inquiry, checks });
  }
  return { inquiries, verdicts };
}

const UNVETTED =
  "This audit may quote responses that are not to be published, or that could identify their writers. Only the consultation's own report holds those back.";

function notesOn({ run, notes }: Subject): string[] {
  if (!run) return notes;
  const blank = run.record.events.filter(({ type, content }) => type === "answered" && content === null).length;
  return [
    isFinished(run.record) ? [] : "The run has not finished, so this is an audit of its course so far.",
    blank > 0 ? `The audit could not read ${count(blank, "secret or erased answer")}.` : [],
    isConsultation(run.record) ? UNVETTED : [],
    notes,
  ].flat();
}

function countsOf(findings: readonly Finding[]): Audit["counts"] {
  const having = (status: Finding["status"]): Set<string> =>
    new Set(findings.filter((one) => one.status === status).map(({ check }) => check));
  const [flagged, all] = [having("flagged"), new Set(findings.map(({ check }) => check))];
  const made = new Set([...flagged, ...having("clear")]);
  return { flagged: flagged.size, clear: made.size - flagged.size, notChecked: all.size - made.size };
}

/** Plans an audit, with nothing yet written or sent. */
export async function planAudit(
  subject: Subject,
  options: AuditOptions,
  attendant: Attendant,
  among: readonly Examiner[] = EXAMINERS,
): Promise<AuditProspect> {
  const checks = checksAmong(among, options.check);
  const wants = (name: string): boolean => checks.some((check) => check.name === name);
  const examiners = among.filter((one) => one.checks.some(({ name }) => wants(name)));
  const terms: Terms = { ...options, seed: options.seed ?? 1, wants };
  const head = subject.run ? headOf(subject.run.record) : null;
  const folder = folderFor(options.out, head);
  const withModels = options.withModels ?? (options.model ?? options.secondModel) !== undefined;
  const { inquiries, verdicts: unplanned } = await planAll(examiners, subject, terms, attendant);
  return {
    withModels,
    inquiries: inquiries.map(({ carryOut: _, ...planned }) => planned),
    estimate: estimateFor(inquiries),
    models: [...new Set(inquiries.flatMap(({ models }) => models))],
    recipients: [...new Set(inquiries.flatMap(({ recipients }) => recipients))],
    async carryOut() {
      const counted: Verdict[] = [];
      for (const examiner of examiners) counted.push(...((await examiner.count?.(subject, terms)) ?? []));
      await claimFolder(folder, head);
      const asked = await carryOutAll(withModels ? inquiries : [], { ...options, folder }, attendant);
      const left = withModels ? [] : inquiries.flatMap(unmade);
      // Why a model could not fill a gap says more than the gap does.
      const later = [...asked.verdicts, ...left, ...unplanned];
      const isOvertaken = ({ check, flagged, about }: Verdict): boolean =>
        flagged === null && about === undefined && later.some((one) => one.check === check);
      const findings = findingsOf(checks, [...counted.filter((one) => !isOvertaken(one)), ...later]);
      const partly = [...new Set(left.map(({ check }) => check))].filter((check) =>
        findings.some((one) => one.check === check && one.flagged !== null),
      );
      const result: Audit = {
        title: subject.title,
        notice: subject.run ? setupOf(subject.run.record).notice : null,
        subject: subject.run ? "record" : subject.ballots ? "ballots" : "conversation",
        head,
        seed: terms.seed,
        counts: countsOf(findings),
        findings,
        usage: asked.usage,
        failures: asked.failures,
        notes: [
          ...notesOn(subject),
          ...(partly.length > 0 ? [`An audit with models would look further into ${list(partly)}.`] : []),
        ],
      };
      await publishAudit(folder, result);
      return { folder, result };
    },
  };
}
