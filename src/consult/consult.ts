import { existsSync } from "node:fs";
import { basename, extname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { InputError } from "../core/errors.ts";
import { RecordIndex } from "../core/record.ts";
import type { Brief, TableSeats } from "../formats/brief.ts";
import { readThemes } from "../formats/themes.ts";
import { counted, quoted } from "../formats/wording.ts";
import { returnsIn } from "../procedures/consult/returns.ts";
import type { Settings } from "../procedures/consult/settings.ts";
import { isConsultation } from "../report/consult/recorded.ts";
import { Review } from "../report/consult/review/review.ts";
import { type AgendaItem, setupOf } from "../report/setup.ts";
import { misfitsIn } from "../run/agenda.ts";
import { briefOf } from "../run/briefs.ts";
import { companyOf } from "../run/estimate.ts";
import { freeFolder, loadRecord, recordIn } from "../run/folder.ts";
import { type Outset, outsetOf } from "../run/outset.ts";
import { type Prospect, planResume, prospectIn, type ResumeOptions, type RunOptions } from "../run/run.ts";
import type { Attendant } from "../run/sitting.ts";

type Reading =
  "id" | "text" | "notOwn" | "sheet" | "encoding" | "headerRow" | "by" | "closed" | "doNotPublish" | "exclude";

export interface ConsultOptions
  extends RunOptions,
    Pick<TableSeats, Reading>,
    Partial<Pick<Settings, "discover" | "method" | "judge" | "minCell">> {
  /** What the consultation is about. */
  question?: string;
  /** The officer's own, or a file of them. */
  themes?: string | Settings["themes"];
  mediate?: boolean;
}

export function notAConsultation(folder: string, record: RecordIndex): InputError {
  return isConsultation(record)
    ? new InputError("Its responses are not all coded yet.", {
        file: folder,
        fix: `Carry on with: folkmoot resume ${folder}`,
      })
    : new InputError("This run is not a consultation.", { file: folder, fix: "Make one with: folkmoot consult TABLE" });
}

/** A statement is made of people's own sentences, so only those who may be quoted take part. */
async function mediationAfter(record: RecordIndex, file: string, attendant: Attendant): Promise<AgendaItem[]> {
  const { agenda, level } = setupOf(record);
  if (agenda.some(({ procedure }) => procedure === "mediate")) return [];
  const { open, answers, respondents } = returnsIn(record);
  const ledger = Review.of(record)?.ledger;
  const own = new Set(open.flatMap(({ id, isReported }) => (isReported ? [] : id)));
  const writers = new Set(answers.flatMap(({ response, question }) => (own.has(question) ? response : [])));
  const among = respondents.flatMap(({ id, mayPublish }) =>
    writers.has(id) && (ledger?.mayQuote(id) ?? mayPublish) ? id : [],
  );
  if (among.length < 2) {
    const cause = `Mediation needs two written responses that may be published, and there ${among.length === 1 ? "is one" : "are none"}.`;
    throw new InputError(cause, { file });
  }
  const step = { key: "mediate", procedure: "mediate", settings: { among } };
  const [misfit] = await misfitsIn([step], { record, company: companyOf(record), level });
  if (misfit) throw new InputError(misfit, { file });
  attendant.say(`${counted(among.length, "response")} will be mediated on ${quoted(record.opening.question)}.`);
  return [step];
}

async function consultationOf(table: string, options: ConsultOptions, attendant: Attendant): Promise<Outset> {
  const { id, text, notOwn, sheet, encoding, headerRow, by, closed, doNotPublish, exclude } = options;
  const { themes: given, discover, method, judge, minCell } = options;
  const themes = typeof given === "string" ? await readThemes(given, (note) => attendant.say(note)) : given;
  const brief = (question: string): Brief =>
    briefOf(table, {
      question,
      seats: [{ from: table, id, text, notOwn, sheet, encoding, headerRow, by, closed, doNotPublish, exclude }],
      agenda: [
        { procedure: "consult", settings: JSON.parse(JSON.stringify({ themes, discover, method, judge, minCell })) },
      ],
    });
  const outset = await outsetOf(brief(options.question ?? basename(table, extname(table))), options);
  // Only the table can say what it asks.
  const asked = returnsIn(outset.record).open.find(({ isReported }) => !isReported)?.text;
  return options.question === undefined && asked ? outsetOf(brief(asked.slice(0, 2000)), options) : outset;
}

const essenceOf = (record: RecordIndex, [step]: readonly AgendaItem[]): unknown => {
  const { themes, discover, minCell } = step?.settings ?? {};
  return [record.opening.question, returnsIn(record), themes, discover, minCell];
};

/** Plans a run that codes a table of responses. The same call carries on one that was stopped. */
export async function planConsult(table: string, options: ConsultOptions, attendant: Attendant): Promise<Prospect> {
  const { out } = options;
  const isBegun = out !== undefined && existsSync(recordIn(out));
  const folder = isBegun ? out : freeFolder(out, "consult");
  const outset = await consultationOf(table, options, attendant);
  if (isBegun) {
    const record = await loadRecord(folder);
    const [before, now] = [essenceOf(record, setupOf(record).agenda), essenceOf(outset.record, outset.setup.agenda)];
    if (!isConsultation(record) || !isDeepStrictEqual(before, now)) {
      const cause =
        "This holds another run, or a consultation from another table or with other flags, and is never overwritten.";
      throw new InputError(cause, { file: folder, fix: "Give another --out." });
    }
    return options.mediate ? planMediation(folder, options, attendant) : planResume(folder, options, attendant);
  }
  if (!options.mediate) return prospectIn(folder, outset, options, attendant);
  const last = await mediationAfter(await RecordIndex.of(outset.events(outset.setup)), table, attendant);
  const setup = { ...outset.setup, agenda: [...outset.setup.agenda, ...last] };
  return prospectIn(folder, { ...outset, setup }, options, attendant);
}

/** Plans a mediation as the last step of a consultation, which may have been reviewed by now. */
export function planMediation(folder: string, options: ResumeOptions, attendant: Attendant): Promise<Prospect> {
  return planResume(folder, options, attendant, (record) => {
    if (!isConsultation(record)) throw notAConsultation(folder, record);
    return mediationAfter(record, folder, attendant);
  });
}
