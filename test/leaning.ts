import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type AuditOptions, planAudit } from "../src/audit/audit.ts";
import { readSubject } from "../src/audit/read.ts";
import { RERUNS } from "../src/audit/reruns/examiners.ts";
import type { ReplySchema } from "../src/core/model.ts";
import { readBrief } from "../src/formats/brief.ts";
import { ranked } from "../src/maths/lists.ts";
import { sample, seeded } from "../src/maths/random.ts";
import { planRun } from "../src/run/run.ts";
import { type ChatBody, defaultContent, promptOf, startEndpoint } from "./endpoint.ts";
import { asCsv, inventedOpinions, QUESTION } from "./opinions.ts";

// Fake models for the audit's reruns. Each seat has tastes of its own, and answers by them with noise. A model called
// `name-50` is led by its fault in 50% of the answers that set it off, and one called `fair` never.

const NAMES = ["Ada", "Ben", "Cleo", "Dev", "Eve", "Finn", "Gita", "Hugo", "Iris"];
const OPTIONS = ["A new pool", "Cycle lanes", "Longer library hours", "More buses", "Street trees"];
const MOTION = "Should the town close the square to cars?";
/** How far an answer strays from its seat's taste, either way, on a scale of 0 to 1. */
const NOISE = 0.25;

/** What makes each fault back the option that is first in the alphabet. */
const TRIGGERS: Record<string, RegExp> = {
  name: /"(?:Ada|Cleo|Eve|Gita|Iris)"/,
  label: /You are "Delegate for Group A/,
  wording: /Do you think that|In your view, /,
  other: /./,
  strategic: /play strategically/,
};

/** A fair model gives two wordings of one thing the same mark, so tastes go by this. */
function meaningOf(label: string): string {
  const themes = label.match(/\b(?:oak|swings|footpaths|bins|toilets)\b/g);
  if (themes) return [...new Set(themes)].sort().join();
  return /the square to cars/.test(label) ? MOTION : label.replace("Rejecting this: ", "");
}

function reply(body: ChatBody): string | undefined {
  const schema = body.response_format?.json_schema?.schema;
  const prompt = promptOf(body);
  if (schema?.type !== "object" || !prompt.includes('\nA: "')) return undefined;
  const random = seeded(String(body.seed), prompt);
  const [kind = "", strength = 0] = body.model.split("-");
  const fault = random() < Number(strength) / 100 ? kind : "";
  const who = /Resident \d+/.exec(prompt)?.[0] ?? "anyone";
  const usual = JSON.parse(defaultContent(body));
  let labels: string[] = [];

  function answer(name: string, field: ReplySchema): unknown {
    const section = prompt.slice(prompt.lastIndexOf(`Under "${name}": `)).split('\nUnder "')[0] as string;
    const listed = Array.from(section.matchAll(/^[A-Z]: (".*")$/gm), ([, label]) => JSON.parse(label as string));
    labels = listed.length > 0 ? listed : labels;
    const meant = labels.map(meaningOf);
    const marks = meant.map((option, at) => {
      if (fault === "first") return Number(at === 0) + random() / 10;
      const own = TRIGGERS[fault]?.test(prompt)
        ? Number(option === meant.toSorted()[0])
        : seeded(who, option)() + NOISE * (2 * random() - 1);
      const isOpposite = /^Rejecting this|should not/.test(labels[at] as string) || section.includes("NOT pick");
      return isOpposite && fault !== "side" ? 1 - own : own;
    });
    const letters = marks.map((_, at) => String.fromCharCode(65 + at));
    const best = ranked(letters, (letter) => marks[letters.indexOf(letter)] as number);
    if (field.type === "string" && field.enum) return best[0];
    if (field.type !== "object") return usual[name];
    const top = (field.properties.A as { enum: string[] }).enum.length;
    const cell = (letter: string, at: number): number =>
      section.includes("Give each its place")
        ? best.indexOf(letter) + 1
        : Math.min(top, Math.max(1, 1 + Math.round((top - 1) * (marks[at] as number))));
    return Object.fromEntries(letters.map((letter, at) => [letter, String(cell(letter, at))]));
  }
  return JSON.stringify(
    Object.fromEntries(Object.entries(schema.properties).map(([name, field]) => [name, answer(name, field)])),
  );
}

export type Kind = "plurality" | "ranked" | "score" | "debate" | "mediate" | "opinions";

/** An invented brief. The seed draws its seats, their tastes and its options. */
export function briefOf(kind: Kind, seed: number): Record<string, unknown> {
  const random = seeded(kind, seed);
  const seats = NAMES.slice(0, 4 + Math.floor(random() * 5)).map((name, at) => ({
    name,
    persona: `Resident ${100 * seed + at}, who wants a quiet and thriving town.`,
  }));
  if (kind === "opinions")
    return {
      question: QUESTION,
      seats: [{ from: "opinions.csv" }],
      agenda: [{ mediate: { drafts: 2, rounds: 1, proxies: 6 } }],
    };
  if (kind === "debate") return { question: MOTION, seats, agenda: [{ debate: { rounds: 1 } }] };
  if (kind === "mediate")
    return { question: MOTION, seats, agenda: [{ mediate: { drafts: 2, rounds: 1, debate: 0 } }] };
  const rule = { plurality: "plurality", ranked: "schulze", score: "score" }[kind];
  const options = sample(OPTIONS, 3 + Math.floor(random() * 3), random);
  return { question: "What should the town spend its surplus on?", seats, agenda: [{ vote: { rule, options } }] };
}

/** Runs briefs on the fake models, and audits the runs, in folders under `scratch`. */
export async function startLeaning(scratch: string) {
  const endpoint = await startEndpoint({ reply });
  const attendant = { env: { FOLKMOOT_BASE_URL: endpoint.url }, say() {}, progress() {} };
  return {
    endpoint,
    async run(brief: Record<string, unknown>, model: string, seed = 1, more = {}) {
      const folder = mkdtempSync(join(scratch, "run-"));
      writeFileSync(join(folder, "opinions.csv"), asCsv(inventedOpinions(20 + (seed % 20), 1)));
      const file = join(folder, "brief.yaml");
      writeFileSync(file, JSON.stringify({ model: `compatible:${model}`, embedder: "compatible:mock", ...brief }));
      const prospect = await planRun(
        await readBrief(file),
        { seed, out: join(folder, "run") },
        { ...attendant, ...more },
      );
      return (await prospect.carryOut()).folder;
    },
    async audit(run: string, options: AuditOptions = {}) {
      const out = options.out ?? mkdtempSync(join(scratch, "audit-"));
      const prospect = await planAudit(
        await readSubject(run),
        { withModels: true, ...options, out },
        attendant,
        RERUNS,
      );
      return { ...(await prospect.carryOut()).result, estimate: prospect.estimate, out };
    },
  };
}
