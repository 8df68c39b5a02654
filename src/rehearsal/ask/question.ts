import { join } from "node:path";
import { costAt, type Usage } from "../../core/model.ts";
import { tellsOfLoss } from "../../formats/documents/document.ts";
import { listed } from "../../formats/wording.ts";
import { rounded, sum } from "../../maths/statistics.ts";
import { describeModel } from "../../models/open.ts";
import { estimateTokens } from "../../models/tokens.ts";
import { needsMultilingual } from "../../opinion/languages.ts";
import { count } from "../../report/phrases.ts";
import { factsIn, headOf, setupOf } from "../../report/setup.ts";
import { Equipment } from "../../run/equipment.ts";
import { freeFolder, makeFolder, replace } from "../../run/folder.ts";
import { recipientsOf } from "../../run/models.ts";
import type { Prospect } from "../../run/run.ts";
import type { Attendant } from "../../run/sitting.ts";
import { answerFrom } from "./answer.ts";
import { ROOM } from "./compose.ts";
import type { Eyes } from "./eyes.ts";
import { type Line, linesSeenBy } from "./lines.ts";
import { readersOf, setupFor } from "./means.ts";
import { EMBEDDED } from "./search.ts";
import type { Answer, AskRequest } from "./shape.ts";

const SAMPLED = 300;
/** Rough, for the estimate: tokens of instructions and of a source's label, and seconds to embed a line. */
const USUAL = { rules: 350, label: 25, embed: 0.025, reading: 5 };

function sampleOf(lines: readonly Line[]): string[] {
  const own = lines.filter(({ material }) => material.kind === "document" || material.kind === "said");
  return own.filter((_, at) => at % Math.ceil(own.length / SAMPLED) === 0).map(({ reading }) => reading);
}

/** What the user would take for granted, and should not. */
function warnings(eyes: Eyes, answered: boolean): string[] {
  const { record } = eyes;
  const unseen = record.members
    .flatMap((seat) => record.find("told", "", "opinion", seat.id) ?? [])
    .filter((told) => told.content && !eyes.sees(told));
  const pictures = record
    .briefingOf(eyes.seat)
    .flatMap(({ content }) => content?.parts ?? [])
    .filter(({ kind }) => kind === "image");
  return [
    factsIn(record).map((fact) => `This run supposes: ${fact}`),
    unseen.length > 0
      ? `Of ${count(unseen.length, "written response")}, only what the public report quotes was read.`
      : [],
    !answered && pictures.length > 0
      ? `The background has ${count(pictures.length, "picture")}, which cannot be searched.`
      : [],
    answered ? [] : setupOf(record).notes.filter(tellsOfLoss),
  ].flat();
}

export async function planAnswer(
  eyes: Eyes,
  question: string,
  request: AskRequest,
  attendant: Attendant,
): Promise<Prospect<Answer>> {
  const { record } = eyes;
  const folder = request.out === undefined ? "" : freeFolder(request.out, "ask");
  const lines = linesSeenBy(eyes);
  const setup = setupFor(record, request, !needsMultilingual([record.opening.question, ...sampleOf(lines)]));
  const info = await describeModel(setup.model, attendant);
  // A small model garbles what it sums up, so it is not asked.
  const calls = Number(!info.small && setup.maxCalls !== 0 && lines.length > 0);
  const sources = sum(lines.slice(0, EMBEDDED).map(({ reading }) => 2 * estimateTokens(reading) + USUAL.label));
  const [input, output] = [calls * (USUAL.rules + Math.min(sources, ROOM.sources)), calls * ROOM.reply];
  const writing = info.speed ? input / info.speed.read + output / 3 / info.speed.write : 6 * calls;
  const seconds = Math.ceil(USUAL.reading + USUAL.embed * Math.min(lines.length, EMBEDDED) + writing);
  const cost = calls === 0 ? 0 : costAt(info.price, { input, output });
  const recipients = await recipientsOf(calls > 0 ? setup : { ...setup, model: { spec: "local" } }, attendant);
  return {
    estimate: { calls, input, output, seconds, cost: cost && rounded(cost, 4), work: [], unplanned: [] },
    models: calls > 0 ? [info.spec] : [],
    recipients,
    async carryOut() {
      const { models, workbench } = new Equipment(setup, attendant);
      const readers = readersOf(workbench, setup, attendant);
      try {
        if (recipients.length > 0) attendant.say(`Passages go to ${listed(recipients)}.`);
        const opened = calls > 0 ? await models.open(setup.model) : undefined;
        attendant.progress("Reading the sources", 0, 1);
        const { notes } = await workbench.prepareEmbedder();
        const used: Usage[] = [];
        const asked = { question, subject: record.opening.question, seed: request.seed ?? 1, signal: attendant.signal };
        const writer =
          opened && !opened.info.small ? { model: opened, spent: (usage: Usage) => used.push(usage) } : undefined;
        const found = await answerFrom(lines, asked, readers, writer);
        const tokens = { input: sum(used.map((one) => one.input)), output: sum(used.map((one) => one.output)) };
        const result: Answer = {
          kind: "answer",
          question,
          ...found,
          scope: eyes.scope,
          notes: [
            setup.notice ?? [],
            found.notes,
            warnings(eyes, found.answered),
            notes,
            readers.notes,
            setup.notes,
          ].flat(),
          usage: { calls: used.length, ...tokens, cost: writer ? costAt(writer.model.info.price, tokens) : 0 },
          head: headOf(record),
        };
        if (folder) {
          await makeFolder(folder);
          await replace(
            join(folder, "result.json"),
            `${JSON.stringify(result, null, 2)}\n`,
            eyes.isPublic ? undefined : 0o600,
          );
        }
        return { folder, result };
      } finally {
        await Promise.all([models.close(), workbench.close(), readers.close()]);
      }
    },
  };
}
