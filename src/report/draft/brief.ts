import { stringify } from "yaml";
import { oneLine } from "../../procedures/draft/checking.ts";
import type { Missing, Outline, Point, Source, Stakeholder, Tie } from "../../procedures/draft/outline.ts";
import { CHECKED, MISSING, NONE_FOUND, QUESTION_FROM, SUGGESTED, seatedIn, standingOf } from "./words.ts";

// The brief that an analyst edits. Lines that begin "##" explain. Those that begin "# " are YAML, switched off.

const WIDTH = 110;
const LONGEST_NAME = 100;
/** As many as a scenario takes. */
const MOST_STAKEHOLDERS = 40;

const indented = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);
const switchedOff = (lines: readonly string[]): string[] => lines.map((line) => line.replace(/^(?!#)/, "# "));
const cited = ({ quote, place }: Tie): string => `"${quote}" (${place})`;

const yamlOf = (value: unknown): string[] =>
  stringify(value, (_, inner: unknown) => (typeof inner === "string" ? oneLine(inner) : inner), { lineWidth: WIDTH })
    .trimEnd()
    .split("\n");

const note = (text: string): string[] =>
  (oneLine(text).match(new RegExp(`\\S.{0,${WIDTH - 4}}(?= |$)|\\S{1,${WIDTH}}`, "gu")) ?? []).map(
    (line) => `## ${line}`,
  );

/** The paper's own sentence is not given twice. */
const entryOf = ({ text, passage: { quote, place } }: Point): object => ({
  ...(text !== quote && { text }),
  quote,
  place,
});

function seatOf(stakeholder: Stakeholder): string[] {
  const { name, interests, passage } = stakeholder;
  const entries = interests.length > 0 ? interests.map(entryOf) : [{ quote: passage.quote, place: passage.place }];
  return [...note(standingOf(stakeholder)), ...yamlOf([{ name, interests: entries }])];
}

function missingOf({ name, kind, why, passage }: Missing, isListed: boolean): string[] {
  const tie = passage ? ` ${kind === "unheard" ? "See" : "Prompted by"} ${cited(passage)}.` : "";
  if (isListed) return note(`${name}: ${MISSING[kind].toLowerCase()}. They are listed above. ${why}${tie}`);
  return [
    ...note(`${MISSING[kind]}. ${why}${tie}`),
    ...switchedOff(yamlOf([{ name, persona: "Suggested as missing. The paper gives no view of theirs." }])),
  ];
}

function seatsOf(outline: Outline): string[] {
  const { stakeholders, seated, missing } = outline;
  const listed = new Set(stakeholders.map(({ name }) => name));
  const block = (heading: string, items: string[][]): string[] =>
    items.length > 0 ? ["", ...indented([...note(heading), ...items.flat()])] : [];
  return [
    ...note("A model plays each seat, from these interests and the paper. It does not speak for the real group."),
    ...note('To let someone answer for a seat, add "person: true". An interest that you add can be a plain line.'),
    ...(stakeholders.length === 0 ? note(NONE_FOUND) : []),
    "seats:",
    ...indented(seatedIn(outline).flatMap(seatOf)),
    ...block(
      "ALSO IN THE PAPER, which says less of them.",
      stakeholders.slice(seated).map((one) => switchedOff(seatOf(one))),
    ),
    ...block(
      `WHO MAY BE MISSING. ${SUGGESTED} Ask them if you can, since a simulated seat is no substitute.`,
      missing.map((one) => missingOf(one, listed.has(one.name))),
    ),
  ];
}

function optionNamed({ text }: Point): string {
  const line = oneLine(text);
  return line.length > LONGEST_NAME ? `${line.slice(0, LONGEST_NAME - 1).trimEnd()}…` : line;
}

/** Every figure is left as "?", which no run accepts. */
function scenarioOf(outline: Outline): string[] {
  const options = [...new Set(outline.options.map(optionNamed))];
  const names = options.length > 1 ? options : ["Change nothing", options[0] ?? "Go ahead"];
  const stakeholders = seatedIn(outline).slice(0, MOST_STAKEHOLDERS);
  const action = '  actions: [{ name: Something that they could do, effects: { outcome1: "?" } }]';
  const settings = [
    "periods: 4",
    "options:",
    ...indented(names.flatMap((name) => [...yamlOf([{ name }]), '  eachPeriod: { outcome1: "?" }'])),
    "indicators:",
    '  outcome1: { label: What you would measure, start: "?", min: "?", max: "?" }',
    "stakeholders:",
    ...indented(
      stakeholders.flatMap(({ name }, at) => [
        ...yamlOf([{ name }]),
        '  stakes: { outcome1: "?" }',
        ...(at === 0 ? [action] : []),
      ]),
    ),
  ];
  return [
    ...note(
      'TO REHEARSE THE OPTIONS, put this step in place of those above, and give a figure for each "?". "eachPeriod" is how an option moves an indicator. A stake is 1 for those who gain by a rise, and -1 for those who lose. Give "actions" to each stakeholder who could react. Then: folkmoot rehearse brief.yaml',
    ),
    ...(options.length > 1 ? [] : note("No set of options was found in the paper, so check these.")),
    ...switchedOff(["- scenario:", ...indented(indented(settings))]),
    ...(outline.figures.length > 0 ? note("Figures in the paper, which may serve:") : []),
    ...outline.figures.flatMap((tie) => note(`- ${cited(tie)}`)),
  ];
}

function agendaOf(outline: Outline): string[] {
  const options = [...new Set(outline.options.map(optionNamed))];
  const vote = [
    ...note("THE PAPER'S OPTIONS, which the seats can vote on:"),
    ...outline.options.flatMap(({ passage }) => note(`- ${cited(passage)}`)),
    ...switchedOff(yamlOf([{ vote: { options } }])),
  ];
  return [
    "agenda:",
    // Mediation takes two.
    ...indented(outline.seated === 1 ? yamlOf([{ objections: { draft: outline.proposed.text } }]) : ["- mediate"]),
    ...(options.length > 1 ? ["", ...indented(vote)] : []),
    "",
    ...indented(scenarioOf(outline)),
  ];
}

export function briefOf(outline: Outline, { file, notes }: Source): string {
  const { proposed, issues, caveats } = outline;
  const parts = [
    [
      ...note(`A brief drafted from ${file}. Edit it, then: folkmoot run brief.yaml`),
      ...note(`${CHECKED} A "text" beside a "quote" may be a model's summary.`),
      ...note('To use lines that begin with one "#", remove it and the space after it.'),
      ...[...notes, ...caveats].flatMap((caveat) => note(`Note: ${caveat}`)),
    ],
    [
      ...note(QUESTION_FROM[proposed.wording]),
      ...yamlOf({
        question: proposed.text,
        notice: `The stakeholders are simulated from ${file}. Nothing that a model says for them is their own view.`,
        background: [file],
      }),
    ],
    seatsOf(outline),
    issues.length > 0
      ? [...note("Every seat is told these."), ...yamlOf({ issues: issues.map(entryOf) })]
      : [...note("No issue was found in the paper. Every seat is told those that you list."), "issues: []"],
    agendaOf(outline),
  ];
  return `${parts.map((lines) => lines.join("\n")).join("\n\n")}\n`;
}
