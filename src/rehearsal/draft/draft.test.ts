import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { parse } from "yaml";
import { promptOf, startEndpoint } from "../../../test/endpoint.ts";
import { PAPER, paragraphOf, reader, wordOf } from "../../../test/papers.ts";
import { readBrief } from "../../formats/brief.ts";
import { planResume, planRun } from "../../run/run.ts";
import { planDraft } from "./draft.ts";

const MOCK = { model: "compatible:mock", embedder: "compatible:mock" };
const OFFERS = {
  stakes: [
    { group: "Market traders", quote: "fear that takings would fall", interest: "Want to keep their takings" },
    { group: "Beekeepers", quote: "fear that takings would fall", interest: "Want more flowers" },
  ],
  issues: [{ text: "Will the grant be renewed?", quote: "not known whether the grant" }],
  absent: [{ group: "Shift workers", why: "They travel at weekends." }],
  question: "Should Bridge Street close at weekends?",
};

async function desk(paper: string | Buffer = PAPER, answers = {}, name = "paper.md") {
  const folder = mkdtempSync(join(tmpdir(), "folkmoot-"));
  const endpoint = await startEndpoint(answers);
  onTestFinished(() => endpoint.close().then(() => rmSync(folder, { recursive: true })));
  const said = [];
  const attendant = { env: { FOLKMOOT_BASE_URL: endpoint.url }, say: (note) => said.push(note), progress() {} };
  const [file, out, brief] = [name, "out", "out/brief.yaml"].map((own) => join(folder, own));
  writeFileSync(file, paper);
  const plan = (options = {}) => planDraft(file, { ...MOCK, out, ...options }, attendant);
  return {
    ...{ file, out, brief, said, endpoint, attendant, plan },
    draft: async (options = {}) => (await (await plan(options)).carryOut()).result,
    edit: (change) => writeFileSync(brief, change(readFileSync(brief, "utf8"))),
    planRun: async () => planRun(await readBrief(brief), { ...MOCK, out: join(folder, "run") }, attendant),
  };
}

it("a model's reading becomes a brief of what the paper bears out, at no more than the calls planned", async () => {
  const { plan, out, endpoint } = await desk(PAPER, reader(OFFERS));
  const prospect = await plan();
  expect([existsSync(out), endpoint.requests.length]).toEqual([false, 0]);
  const { brief, dropped } = (await prospect.carryOut()).result;
  expect(endpoint.requests.length).toBeLessThanOrEqual(prospect.estimate.calls);
  const quote = "Market traders fear that takings would fall by 20%.";
  expect(parse(brief)).toMatchObject({
    question: OFFERS.question,
    notice: expect.stringContaining("simulated"),
    seats: [
      {
        name: "Market traders",
        interests: [{ text: "Want to keep their takings", quote, place: 'line 7, under "Views"' }],
      },
    ],
    issues: [{ text: "Will the grant be renewed?", place: 'line 20, under "Risks"' }],
  });
  expect(brief).toMatch(/WHO MAY BE MISSING.*suggestions[\s\S]*# - name: Shift workers/);
  expect(brief).not.toContain("Beekeepers");
  expect(dropped.map(({ text }) => text)).toEqual(["Beekeepers"]);
});

it("a model that answers nonsense leaves the paper to the rules, and the brief says so", async () => {
  const { stakeholders, brief } = await (await desk(PAPER, { reply: () => "No." })).draft();
  expect(stakeholders.map(({ name }) => name)).toContain("Market traders");
  expect(brief).toContain("rules of wording");
});

it("a brief from Word runs as it is, and its seats are told their interests and the issues", async () => {
  const lines = PAPER.split("\n").map((line) => paragraphOf(line.replace(/^#+ /, ""), line[0] === "#" && "Heading1"));
  const { draft, planRun, endpoint, said } = await desk(wordOf(lines.join("")), {}, "paper.docx");
  const { stakeholders, missing } = await draft({ method: "sift" });
  const names = ["Clerks' union", "Market traders", "Northam Town Council", "Wheelchair users"];
  expect(stakeholders.map(({ name }) => name).sort()).toEqual(names);
  expect(missing[0]).toMatchObject({ name: "Taxi drivers", why: expect.stringContaining("not asked") });
  expect((await (await planRun()).carryOut()).result.finished).toBe(true);
  const prompts = endpoint.requests.map(({ body }) => promptOf(body));
  expect(prompts).toContainEqual(
    expect.stringMatching(/issues in the brief[\s\S]*You are "Market traders".*van access/),
  );
  expect(said.join()).not.toContain("in no background document");
});

it("a run says which quotation an edit has parted from the paper", async () => {
  const { draft, edit, planRun, said } = await desk(PAPER, reader(OFFERS));
  await draft();
  edit((text) => text.replace("would fall by 20%", "would fall by 50%"));
  await planRun();
  expect(said).toContainEqual(expect.stringMatching(/50%.* of "Market traders", which is in no background document/));
});

it("all that is commented out can be switched on, and the scenario asks for its figures", async () => {
  const { draft, edit, planRun } = await desk();
  await draft({ method: "sift", seats: 2 });
  edit((text) => text.replace(/^( *)# /gm, "$1"));
  await expect(planRun()).rejects.toThrow(/brief\.yaml, line \d+.*number/);
  edit((text) => text.replaceAll('min: "?"', "min: 0").replaceAll('"?"', "1"));
  const steps = (await planRun()).estimate.work.map(({ step }) => step);
  expect(steps).toContain("vote");
});

it("a stopped draft carries on, and nothing overwrites the analyst's edits", async () => {
  const { draft, plan, edit, brief, file, out, attendant, endpoint } = await desk(PAPER, reader(OFFERS));
  await expect(draft({ maxCalls: 1 })).rejects.toThrow(/--max-calls/);
  await draft({ maxCalls: 20 });
  expect(new Set(endpoint.requests.map(({ body }) => promptOf(body))).size).toBe(endpoint.requests.length);
  edit(() => "question: Mine\n");
  await draft();
  await (await planResume(out, {}, attendant)).carryOut();
  writeFileSync(file, `${PAPER}\nMore.`);
  await expect(plan()).rejects.toThrow(/never overwritten/);
  expect(readFileSync(brief, "utf8")).toBe("question: Mine\n");
});

it("a paper's text stays text in the brief and the page, and its name cannot take the brief's", async () => {
  const odd = 'Tenants fear "this": # 1 < 2 & [more\u2028agenda: x\u0085level: y.\n';
  const { draft, out, planRun } = await desk(`${PAPER}\n${odd}`, {}, "brief.yaml");
  const { brief } = await draft({ method: "sift" });
  expect(Object.keys(parse(brief))).toEqual(["question", "notice", "background", "seats", "issues", "agenda"]);
  expect(parse(brief).seats.map(({ name }) => name)).toContain("Tenants");
  expect(readFileSync(join(out, "report.html"), "utf8")).toContain("# 1 &lt; 2 &amp;");
  expect((await planRun()).estimate.calls).toBeGreaterThan(0);
});

it.each([
  ["Too short.", /too little text/],
  ["<!DOCTYPE html><p>Tenants object.</p>", /web page.*PDF/],
  [
    "Los vecinos de la calle temen el ruido de las obras, y los comerciantes quieren que se mantengan las plazas de aparcamiento.",
    /not in English.*--model/,
  ],
])("rules refuse %j before anything is written", async (paper, cause) => {
  const { plan, out } = await desk(paper);
  await expect(plan({ method: "sift" })).rejects.toThrow(cause);
  expect(existsSync(out)).toBe(false);
});
