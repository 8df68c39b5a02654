import type { Part } from "../../core/events.ts";
import { choice, fields, list, type Option, text } from "../../core/forms.ts";
import type { Table } from "../../core/procedure.ts";
import { uniqueBy } from "../../maths/lists.ts";
import { type Checker, oneLine } from "./checking.ts";
import { type Finding, keyOf, stakeholdersFrom } from "./groups.ts";
import type { Missing, Point, Stakeholder } from "./outline.ts";
import { capitalised, type Paper, type Stretch } from "./paper.ts";
import { MOST } from "./points.ts";
import * as say from "./prompts.ts";

// A capable model reads the paper part by part, and then looks over what it found.

export interface Read {
  findings: Finding[];
  issues: Point[];
  options: Point[];
  question: string;
}

/** The most that one form lists, which is about what a model can weigh at once. */
const LISTED = 100;
const SUGGESTED = 6;

const quote = text(say.QUOTE, { maxLength: 160 });
const pointsForm = (prompt: string, each: string, most: number) =>
  list(fields({ text: text(each, { maxLength: 160 }), quote }), { prompt, least: 0, most });

/** The forms shrink with the parts, so that a part and the longest answer fit a short context. */
export const itemsFor = (partLength: number): number => Math.max(6, Math.min(30, Math.round(partLength / 300)));

/** Gives a way to check the answers, so that the parts are checked in the paper's order and not as they arrive. */
export async function readPart(
  table: Table,
  { paper, checker, partLength }: { paper: Paper; checker: Checker; partLength: number },
  { from, to, heading }: Stretch,
  [number, parts]: [number, number],
): Promise<() => Read & { hasFailed: boolean }> {
  const show: Part[] = [{ kind: "text", title: say.part(number, parts, heading), text: paper.text.slice(from, to) }];
  const [reader, most] = [table.chair("observer"), itemsFor(partLength)];
  const stake = fields({
    group: text(say.GROUP, { maxLength: 80 }),
    quote,
    interest: text(say.INTEREST, { maxLength: 160, optional: true }),
    standing: choice(say.STANDINGS, { prompt: say.STANDING }),
  });
  const matters = fields({
    issues: pointsForm(say.ISSUES, say.ISSUE, Math.min(8, most)),
    options: pointsForm(say.OPTIONS, say.OPTION, 6),
    question: text(say.QUESTION, { maxLength: 240, optional: true }),
  });
  const { stakes, points } = await table.step(`part-${number}`, async (own) => ({
    stakes:
      (await own.ask("stakes", reader, list(stake, { prompt: say.STAKES, least: 0, most }), { show, probe: true }))
        ?.value ?? null,
    points: (await own.ask("points", reader, matters, { show, probe: true }))?.value ?? null,
  }));
  return () => ({
    findings: (stakes ?? []).flatMap(
      ({ group, interest, quote, standing }) =>
        checker.finding(group, { text: interest, quote }, standing[0] ?? "", from) ?? [],
    ),
    issues: (points?.issues ?? []).flatMap((offer) => checker.point("issue", offer, from) ?? []),
    options: (points?.options ?? []).flatMap((offer) => checker.point("option", offer, from) ?? []),
    question: oneLine(points?.question ?? ""),
    hasFailed: !stakes || !points,
  });
}

const optionsOf = (labels: readonly string[]): Option[] =>
  labels.slice(0, LISTED).map((label, at) => ({ id: `${at}`, label }));

/** Joins the names that different parts gave to one group. */
export async function withNamesJoined(table: Table, findings: readonly Finding[]): Promise<Finding[]> {
  const groups = stakeholdersFrom(findings);
  if (groups.length < 2) return [...findings];
  const options = optionsOf(
    groups.map(({ name, interests: [first] }) => `${name}${first ? `: ${first.text.slice(0, 100)}` : ""}`),
  );
  const names = choice(options, { prompt: say.SAME_NAMES, least: 2, most: Math.min(5, options.length) });
  const answer = await table.ask(
    "same",
    table.chair("observer"),
    list(names, { prompt: say.SAME, least: 0, most: 25 }),
    { probe: true },
  );
  const renamed = new Map<string, string>();
  for (const ids of answer?.value ?? []) {
    const same = ids
      .map(Number)
      .sort((a, b) => a - b)
      .map((at) => (groups[at] as Stakeholder).name);
    const name = renamed.get(keyOf(same[0] as string)) ?? (same[0] as string);
    for (const other of same) if (!renamed.has(keyOf(other))) renamed.set(keyOf(other), name);
  }
  return findings.map((one) => ({ ...one, name: renamed.get(keyOf(one.name)) ?? one.name }));
}

const foundIn = (groups: readonly Stakeholder[]): Part => ({
  kind: "text",
  title: say.FOUND,
  text: groups
    .slice(0, 2 * LISTED)
    .map(({ name }) => name)
    .join("; "),
});

/** Rules find groups that a model passed over, and the model says which of them count. */
export async function overlookedAmong(
  table: Table,
  spare: readonly Finding[],
  found: readonly Finding[],
): Promise<Finding[]> {
  const groups = stakeholdersFrom(spare).slice(0, LISTED / 2);
  if (groups.length === 0) return [];
  const options = optionsOf(groups.map(({ name, passage }) => `${name}, in: ${passage.quote.slice(0, 140)}`));
  const form = choice(options, { prompt: say.OVERLOOKED, least: 0, most: options.length });
  const answer = await table.ask("overlooked", table.chair("observer"), form, {
    show: [foundIn(stakeholdersFrom(found))],
    probe: true,
  });
  const keys = new Set(answer?.value.map((id) => keyOf(groups[Number(id)]?.name ?? "")));
  return spare.flatMap((one): Finding[] => (keys.has(keyOf(one.name)) ? [{ ...one, chosenBy: "model" }] : []));
}

/** Of all parts' issues or options, those that the model holds to be the main ones. */
export async function mainAmong(table: Table, what: keyof typeof MOST, all: readonly Point[]): Promise<Point[]> {
  let points = uniqueBy(all, (point) => point.text.toLowerCase());
  // A very long paper has more than one form can list, so they go through in heats.
  for (let heat = 1; points.length > 2; heat++) {
    const [field, waiting] = [points.slice(0, LISTED), points.slice(LISTED)];
    const prompt = what === "issues" ? say.MAIN_ISSUES : say.MAIN_OPTIONS;
    const form = choice(optionsOf(field.map((point) => point.text)), {
      prompt,
      least: 2,
      most: Math.min(MOST[what], field.length),
    });
    const answer = await table.ask(`${what}-${heat}`, table.chair("observer"), form, { probe: true });
    const chosen = answer ? field.filter((_, at) => answer.value.includes(`${at}`)) : field.slice(0, MOST[what]);
    if (waiting.length === 0) return chosen;
    points = [...waiting, ...chosen];
  }
  return points;
}

/** One that the paper does name after all is no suggestion, but a group without a voice. */
export async function suggestedFor(
  table: Table,
  { paper, checker }: { paper: Paper; checker: Checker },
  groups: readonly Stakeholder[],
  issues: readonly Point[],
): Promise<Missing[]> {
  const item = fields({
    group: text(say.ABSENT_GROUP, { maxLength: 80 }),
    why: text(say.ABSENT_WHY, { maxLength: 240 }),
  });
  const show: Part[] = [
    foundIn(groups),
    { kind: "text", title: say.ITS_ISSUES, text: issues.map((issue) => issue.text).join("\n") },
  ];
  const answer = await table.ask(
    "absent",
    table.chair("observer"),
    list(item, { prompt: say.ABSENT, least: 0, most: SUGGESTED }),
    { show, probe: true },
  );
  const known = new Set(groups.map(({ name }) => keyOf(name)));
  return (answer?.value ?? []).flatMap(({ group, why }): Missing[] => {
    const name = capitalised(oneLine(group));
    if (known.has(keyOf(name)) || checker.hasOwnFigures(why)) return [];
    const named = checker.naming(name, 0, 1);
    return [
      {
        name,
        kind: named ? "unheard" : "unmentioned",
        why: oneLine(why),
        passage: named ? paper.tie(named) : null,
        chosenBy: "model",
      },
    ];
  });
}
