import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, it } from "vitest";

const LEVELS = [
  ["cli"],
  ["server", "mcp", "worker"],
  ["monitor"],
  ["rooms"],
  ["audit", "rehearsal", "consult", "training"],
  ["experiments"],
  ["run"],
  ["jobs"],
  ["agents", "models", "store", "formats", "report"],
  ["procedures"],
  ["core", "choice", "opinion", "games"],
  ["maths"],
];
/** From here down, code may compute and nothing else. */
const PURE_FROM = "procedures";
const PURE_PACKAGES = [
  "zod",
  "node:events",
  "node:util",
  "node:crypto",
  "node:timers/promises",
  "highs",
  "diff",
  "fflate",
  "jsep",
];

const levelOf = (layer: string) => LEVELS.findIndex((level) => level.includes(layer));
const layerOf = (path: string) => path.split("/")[0] as string;
const isPure = (path: string) => levelOf(layerOf(path)) >= levelOf(PURE_FROM);

function importsIn(code: string): string[] {
  const statement =
    /^(?:import|export)\b[^;"'`=]*?\bfrom\s*"([^"]+)"|^import\s*"([^"]+)"|\b(?:import|require)\(\s*"([^"]+)"/gm;
  return Array.from(code.matchAll(statement), (match) => match[1] ?? match[2] ?? (match[3] as string));
}

function wrongImports(path: string, code: string): string[] {
  const wrong = importsIn(code).filter((specifier) => {
    if (!specifier.startsWith(".")) return isPure(path) && !PURE_PACKAGES.includes(specifier);
    const target = posix.join(posix.dirname(path), specifier);
    if (target === "../package.json") return isPure(path);
    return layerOf(target) !== layerOf(path) && levelOf(layerOf(target)) <= levelOf(layerOf(path));
  });
  return wrong.map((specifier) => `${path} imports ${specifier}`);
}

const src = new URL("../src/", import.meta.url);
const files = readdirSync(src, { recursive: true, encoding: "utf8" })
  .map((path) => path.replaceAll("\\", "/"))
  .filter((path) => /\.tsx?$/.test(path) && !/\.test\.tsx?$/.test(path) && path !== "index.ts")
  .map((path) => ({ path, code: readFileSync(new URL(path, src), "utf8") }));

it("every source file is in a layer", () => {
  expect(files.map(({ path }) => path)).toContain("core/table.ts");
  expect(files.map(({ path }) => path).filter((path) => levelOf(layerOf(path)) < 0)).toEqual([]);
});

it("layers import only downward, and the lower ones no package that does I/O", () => {
  expect(files.flatMap(({ path, code }) => wrongImports(path, code))).toEqual([]);
});

it("the lower layers read no clock, chance, network or environment of their own", () => {
  const impure =
    /\b(?:process|console|performance)\.\w+|\b(?:fetch|setTimeout|Math\.random|Date\.now|new Date|randomUUID|randomBytes)\(/g;
  const found = files.flatMap(({ path, code }) =>
    isPure(path) ? (code.match(impure) ?? []).map((use) => `${path}: ${use}`) : [],
  );
  expect(found).toEqual([]);
});

it.each([
  ["core/a.ts", 'import type { A } from "../agents/a.ts";', 1],
  ["core/a.ts", 'import {\n  a,\n  b,\n} from "../choice/a.ts";', 1],
  ["models/local/a.ts", 'const a = await import("../../run/a.ts");', 1],
  ["store/a.ts", 'export * from "../index.ts";\nimport "../../test/table.ts";', 2],
  ["core/a.ts", 'import { open } from "node:fs/promises";', 1],
  ["models/local/a.ts", 'import "../b.ts";\nimport { a } from "../../maths/a.ts";\nimport "node:fs";', 0],
])("the check finds what it should in %s: %j", (path, code, faults) => {
  expect(wrongImports(path, code)).toHaveLength(faults);
});
