import { z } from "zod";
import { defineProcedure, type Table, type Work } from "../../core/procedure.ts";
import { uniqueBy } from "../../maths/lists.ts";
import { Checker } from "./checking.ts";
import { candidatesIn, type Finding, keyOf, stakeholdersFrom } from "./groups.ts";
import { unheardAmong, usuallyAffected } from "./missing.ts";
import type { Missing, Outline, Point } from "./outline.ts";
import { type Paper, paperOf, stretchesOf, titleOf } from "./paper.ts";
import { distinctAmong, figuresIn, issueCandidates, MOST, optionsIn, questionIn } from "./points.ts";
import { itemsFor, mainAmong, overlookedAmong, readPart, suggestedFor, withNamesJoined } from "./reading.ts";
import { batchesFor, doubtfulAmong, sifted } from "./sifting.ts";

const settings = z.strictObject({
  paper: z.string().min(1).describe("The paper's text."),
  method: z
    .enum(["read", "sift"])
    .default("read")
    .describe("read: the model reads it all. sift: rules find candidates in English, and models judge the doubtful."),
  partLength: z.int().min(500).max(100_000).default(9000).describe("The characters that the model reads at a time."),
  question: z.string().trim().min(1).max(2000).optional().describe("What is to be decided, if not the paper's own."),
  seats: z.int().min(1).max(100).default(16).describe("The most stakeholders that the brief seats."),
  source: z
    .strictObject({ file: z.string(), pages: z.int().nullable(), words: z.int(), notes: z.array(z.string()) })
    .optional()
    .describe("Set by folkmoot draft, for the brief that it writes."),
});

export type Settings = z.infer<typeof settings>;

interface Found extends Pick<Outline, "issues" | "options" | "dropped" | "caveats"> {
  findings: Finding[];
  suggested: Missing[];
  proposed: Outline["proposed"] | null;
}

const startsOf = (points: readonly (Point | null)[]): Set<number> =>
  new Set(points.flatMap((point) => point?.passage.from ?? []));

const issuesByRules = (paper: Paper, options: readonly Point[], findings: readonly Finding[]): Point[] =>
  issueCandidates(paper, {
    never: startsOf(options),
    voiced: startsOf(findings.map(({ kind, interest }) => (kind === "voice" ? interest : null))),
  });

async function sift(table: Table, paper: Paper): Promise<Found> {
  const findings = await sifted(table, candidatesIn(paper));
  const options = optionsIn(paper);
  const candidates = issuesByRules(paper, options, findings);
  const kept = await table.derive("distinct", ({ embed }) => distinctAmong(candidates, embed));
  const issues = candidates.filter((_, at) => kept.includes(at));
  const caveats = [
    "The paper was read by rules of wording, with small models to judge doubtful names. Expect some groups to be missed, split in two or wrongly listed. A larger model reads the paper itself.",
  ];
  return { findings, issues, options, proposed: questionIn(paper), suggested: [], dropped: [], caveats };
}

async function read(table: Table, paper: Paper, partLength: number): Promise<Found> {
  const stretches = stretchesOf(paper, partLength);
  const reading = { paper, checker: new Checker(paper), partLength };
  const answered = await Promise.all(
    stretches.map((stretch, at) => readPart(table, reading, stretch, [at + 1, stretches.length])),
  );
  const parts = answered.map((check) => check());
  const candidates = candidatesIn(paper);
  const caveats: string[] = [];
  // Where the model gave nothing that holds, the part is not left unread.
  const byRules = stretches.flatMap(({ from, to }, at) => {
    const own = candidates.filter(({ passage, isSure }) => isSure && passage.from >= from && passage.from < to);
    const { findings = [], hasFailed } = parts[at] ?? {};
    const isLost = findings.length === 0 && own.some(({ kind }) => kind !== "aside");
    const where = `Part ${at + 1} of ${parts.length}, from ${paper.tie({ text: "", from }).place}`;
    if (isLost)
      caveats.push(`${where}: the model found no group that the paper bears out, so rules of wording were used.`);
    else if (hasFailed) caveats.push(`${where}: the model failed to answer, so something there may be missed.`);
    return isLost ? own : [];
  });
  const own = parts.flatMap(({ findings }) => findings);
  const known = new Set([...own, ...byRules].map(({ name }) => keyOf(name)));
  const spare = own.length > 0 ? candidates.filter(({ name }) => !known.has(keyOf(name))) : [];
  const all = [...own, ...byRules, ...(await overlookedAmong(table, spare, [...own, ...byRules]))];
  const isLong = parts.length > 1;
  const findings = isLong && own.length > 0 ? await withNamesJoined(table, all) : all;
  const main = async (what: keyof typeof MOST, otherwise: () => Point[]): Promise<Point[]> => {
    const points = parts.flatMap((part) => part[what]);
    return points.length === 0
      ? otherwise().slice(0, MOST[what])
      : isLong
        ? mainAmong(table, what, points)
        : uniqueBy(points, ({ text }) => text);
  };
  const options = await main("options", () => optionsIn(paper));
  const issues = await main("issues", () => issuesByRules(paper, options, findings));
  const { checker } = reading;
  const question = parts
    .map((part) => part.question)
    .find((text) => /[?؟？]$/.test(text) && !checker.hasOwnFigures(text));
  const suggested = own.length > 0 ? await suggestedFor(table, reading, stakeholdersFrom(findings), issues) : [];
  const proposed = question && own.length > 0 ? { text: question, wording: "model" as const } : questionIn(paper);
  return { findings, issues, options, proposed, suggested, dropped: checker.dropped, caveats };
}

function plan({ paper: text, method, partLength }: Settings): Work[] {
  const paper = paperOf(text);
  const asked = { role: "observer", doing: "Reading the paper" };
  if (method === "sift") {
    const { length } = doubtfulAmong(candidatesIn(paper));
    return [
      { key: "likeness", doing: "Judging names", derivations: 1, embeds: length + 32, compares: 0 },
      { ...asked, key: "sift", doing: "Judging names", answers: batchesFor(length), reads: 750, writes: 5 },
      {
        key: "distinct",
        doing: "Choosing the issues",
        derivations: 1,
        embeds: Math.min(80, paper.sentences.length / 3),
        compares: 0,
      },
    ];
  }
  const parts = stretchesOf(paper, partLength).length;
  const [reads, joins] = [500 + Math.ceil(text.length / parts / 3.5), Number(parts > 1)];
  const last = { ...asked, doing: "Looking over what was found", reads: 600 + 400 * Math.min(parts, 8), writes: 100 };
  return [
    { ...asked, key: "stakes", answers: parts, reads, writes: 55 * itemsFor(Math.min(partLength, 2 * text.length)) },
    { ...asked, key: "points", answers: parts, reads, writes: 550, fields: 3 },
    { ...last, key: "overlooked", answers: 1 },
    { ...last, key: "same", answers: joins },
    { ...last, key: "issues", answers: joins * Math.ceil(parts / 11) },
    { ...last, key: "options", answers: joins * Math.ceil(parts / 15) },
    { ...last, key: "absent", answers: 1, writes: 300 },
  ];
}

/** Who has a stake in a paper's decision, in what, and who may be missing. Every tie to the paper is made by code. */
export const draft = defineProcedure({
  name: "draft",
  version: 1,
  settings,
  async run(table, { paper: text, method, partLength, question, seats, source }): Promise<Outline> {
    const paper = paperOf(text);
    const { findings, suggested, issues, proposed, ...rest } = await (method === "sift"
      ? sift(table, paper)
      : read(table, paper, partLength));
    const groups = stakeholdersFrom(findings);
    const [unasked, unheard] = unheardAmong(groups, paper);
    const missing = [
      ...unasked,
      ...suggested,
      ...usuallyAffected(paper).slice(0, suggested.length > 0 ? 3 : undefined),
      ...unheard,
    ];
    const stakeholders = groups.filter(({ interests, decides }) => interests.length > 0 || decides);
    const subject = titleOf(paper) ?? source?.file ?? "the paper";
    return {
      source: source ?? null,
      proposed: question
        ? { text: question, wording: "given" }
        : (proposed ?? { text: `What should be decided on "${subject}"?`, wording: "title" }),
      stakeholders,
      seated: Math.min(seats, stakeholders.length),
      ...rest,
      figures: figuresIn(paper),
      issues: issues.toSorted((a, b) => a.passage.from - b.passage.from),
      missing: uniqueBy(missing, ({ name }) => keyOf(name)),
    };
  },
  plan,
});
