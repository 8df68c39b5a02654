import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sum } from "../../src/maths/statistics.ts";
import { paperOf } from "../../src/procedures/draft/paper.ts";
import { type Drafted, type DraftOptions, planDraft } from "../../src/rehearsal/draft/draft.ts";
import { seatedIn } from "../../src/report/draft/words.ts";
import { startEndpoint } from "../../test/endpoint.ts";
import { reader } from "../../test/papers.ts";
import { atLeast, atMost, type Figure, SCRATCH } from "../figure.ts";
import { type Case, SEEN, UNSEEN } from "./papers.ts";

const MODEL = "local:HuggingFaceTB/SmolLM2-360M-Instruct";

async function drafted({ file, text }: Case, options: DraftOptions, env = process.env): Promise<Drafted> {
  const folder = mkdtempSync(join(SCRATCH, "paper-"));
  writeFileSync(join(folder, file), text);
  const attendant = { env, say() {}, progress() {} };
  const prospect = await planDraft(join(folder, file), { ...options, out: join(folder, "out") }, attendant);
  return (await prospect.carryOut()).result;
}

/** Each case gives its hits and its tries. */
function rateOf(tallies: readonly boolean[][]): [number, string] {
  const [hits, all] = [sum(tallies.flat().map(Number)), tallies.flat().length];
  return [hits / all, `${hits} of ${all}, in ${tallies.length} papers`];
}

type Pair = [Case, Drafted];

const foundIn = ([{ stakeholders }, draft]: Pair): boolean[] =>
  stakeholders.map((label) => seatedIn(draft).some(({ name }) => label.test(name)));

function figure(make: typeof atLeast, name: string, limit: number, tallies: boolean[][]): Figure {
  const [rate, detail] = rateOf(tallies);
  return make(name, rate, limit, detail);
}

/** The rules of wording, with a small model. */
export async function benchDrafting(): Promise<Figure[]> {
  const pairs: Pair[] = [];
  for (const one of UNSEEN) {
    const draft = await drafted(one, { model: MODEL });
    console.log(`  ${one.file}: ${draft.stakeholders.map(({ name }) => name).join("; ")}`);
    pairs.push([one, draft]);
  }
  const strays = pairs.map(([{ stakeholders, others }, draft]) =>
    seatedIn(draft).map(({ name }) => ![...stakeholders, others].some((label) => label.test(name))),
  );
  const invented = pairs.map(([{ text }, draft]) =>
    draft.stakeholders.map(({ name }) => !text.toLowerCase().replace(/\s+/g, " ").includes(name.toLowerCase())),
  );
  const points = (what: "issues" | "options"): boolean[][] =>
    pairs.flatMap(([one, draft]) =>
      one[what].length > 0 ? [one[what].map((label) => draft[what].some(({ text }) => label.test(text)))] : [],
    );
  const unlabelled = pairs.map(([{ issues }, draft]) =>
    draft.issues.map(({ text }) => !issues.some((label) => label.test(text))),
  );
  return [
    figure(atLeast, "stakeholders seated", 0.8, pairs.map(foundIn)),
    figure(atMost, "seats that are no stakeholder", 0.15, strays),
    figure(atMost, "names that are not in the paper", 0, invented),
    figure(atLeast, "issues found", 0.7, points("issues")),
    figure(atMost, "issues listed that are not among those labelled", 0.5, unlabelled),
    figure(atLeast, "options found", 0.8, points("options")),
  ];
}

const STRANGERS = ["Beekeepers", "Night-shift porters", "The Ratepayers' League", "Overseas investors"];

/** The labelled groups with loosely copied quotations, and after them one planted fault of each kind. */
function offersFor({ text, stakeholders }: Case, at: number) {
  const sentences = paperOf(text).sentences.filter(({ passage }) => passage.kind !== "heading");
  const sound = stakeholders.map((label) => {
    const sentence = sentences.find((one) => label.test(one.text))?.text ?? "";
    const group = new RegExp(`\\p{L}*(?:${label.source})\\p{L}*`, "iu").exec(sentence)?.[0] ?? "";
    const quote = sentence
      .toLowerCase()
      .replace(/[,:*|]/g, "")
      .split(/\s+/)
      .slice(0, 14)
      .join(" ");
    return { group, quote, interest: `${group} would be affected` };
  });
  const [first, last] = [sound[0], sound.at(-1)] as [(typeof sound)[0], (typeof sound)[0]];
  const planted = {
    "an invented group": { ...first, group: STRANGERS[at % STRANGERS.length] as string, interest: "They want zqa" },
    "an invented quotation": {
      ...first,
      quote: `${first.group} have demanded a refund`,
      interest: `${first.group} zqb`,
    },
    "an invented figure": { ...last, interest: `${last.group} would lose 7,351 a year zqc` },
    "another group's passage": { ...first, quote: last.quote, interest: `${last.interest} zqd` },
  };
  return [...sound, ...Object.values(planted)];
}

/** What the checks let through from a model that reads the paper. The model is a script, so this says nothing of any real one. */
export async function benchDraftChecks(): Promise<Figure[]> {
  const pairs: Pair[] = [];
  for (const [at, one] of [...SEEN, ...UNSEEN].entries()) {
    const endpoint = await startEndpoint(reader({ stakes: offersFor(one, at) }));
    const env = { ...process.env, FOLKMOOT_BASE_URL: endpoint.url };
    pairs.push([one, await drafted(one, { model: "compatible:mock" }, env).finally(endpoint.close)]);
  }
  const passed = pairs.map(([, { brief }]) => [/zqa/, /zqb/, /zqc/, /zqd/].map((mark) => mark.test(brief)));
  return [
    figure(atLeast, "true stakeholders kept", 0.95, pairs.map(foundIn)),
    figure(atMost, "planted faults that reach the brief", 0.05, passed),
  ];
}
