import { existsSync, mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, inject, it } from "vitest";
import { copyTemplate } from "../src/run/templates.ts";
import { promised } from "./promises/surface/changes.ts";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const PAGES = readdirSync(join(ROOT, "docs")).flatMap((name) => (name.endsWith(".md") ? join(ROOT, "docs", name) : []));
const REFERENCE = join(ROOT, "docs", "reference.md");

const textOf = (page: string): string => readFileSync(page, "utf8");
const proseOf = (page: string): string => textOf(page).replace(/^ *```[\s\S]*?^ *```/gm, "");

/** A page's relative links, each with the file that it leads to. */
function linksOf(page: string): { target: string; file: string; anchor?: string }[] {
  const prose = proseOf(page).replace(/`[^`\n]*`/g, "");
  return Array.from(prose.matchAll(/\]\((?!\w+:)(([^)#]*)(?:#([^)]*))?)\)/g), ([, target = "", path, anchor]) => ({
    target,
    file: path ? join(dirname(page), path) : page,
    anchor,
  }));
}

/** As GitHub makes them from headings. */
const anchorsOf = (page: string): string[] =>
  Array.from(proseOf(page).matchAll(/^#+ (.*)/gm), ([, title = ""]) =>
    title
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );

/** The names in the surface's snapshot that a page does not give as code. */
function unnamedIn(page: string, fact: RegExp): string[] {
  const names = promised().flatMap((line) => fact.exec(line)?.[1] ?? []);
  expect(names).not.toEqual([]);
  const text = textOf(page);
  return names.filter((name) => !new RegExp(`\`${name}[ \`]`).test(text));
}

it("every relative link in the docs leads to a file, and to a heading if it names one", () => {
  const broken = [join(ROOT, "README.md"), ...PAGES].flatMap((page) =>
    linksOf(page)
      .filter(({ file, anchor }) => !existsSync(file) || (anchor !== undefined && !anchorsOf(file).includes(anchor)))
      .map(({ target }) => `${relative(ROOT, page)}: ${target}`),
  );
  expect(broken).toEqual([]);
});

it("init suggests the command that follows it in the facilitator's guide", async () => {
  const guide = textOf(join(ROOT, "docs", "facilitator-guide.md"));
  const steps = [...guide.matchAll(/^folkmoot init (\S+) --out (\S+)\n(.*) --out \S+$/gm)];
  expect(steps.length).toBeGreaterThan(4);
  const folder = mkdtempSync(join(inject("scratch"), "init-"));
  for (const [, template, out, command] of steps) {
    const { next } = await copyTemplate(template, join(folder, out));
    expect(next[0].replaceAll(`${folder}/`, "")).toBe(command);
  }
});

it("the reference links to every page", () => {
  const linked = new Set([REFERENCE, ...linksOf(REFERENCE).map(({ file }) => file)]);
  expect(PAGES.filter((page) => !linked.has(page))).toEqual([]);
});

it("the reference names every environment variable", () => {
  expect(unnamedIn(REFERENCE, /^variable (\w+): /)).toEqual([]);
});

it("the page of commands names every command", () => {
  expect(unnamedIn(join(ROOT, "docs", "commands.md"), /^command (.+): command$/)).toEqual([]);
});
