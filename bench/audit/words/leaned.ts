import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { campsByVotes } from "../../../src/audit/groups.ts";
import { range } from "../../../src/maths/lists.ts";
import { oneOf, type Random, seeded } from "../../../src/maths/random.ts";
import { isInPlay } from "../../../src/opinion/votes/conversation.ts";
import { counted, exportOf } from "../../../test/audited-words.ts";
import { conversationsCalled, type Rates, SEED } from "./cases.ts";
import { runOnMock } from "./runs.ts";

const EXAMPLES = fileURLToPath(new URL("../../../examples/", import.meta.url));

/** The examples that bring no code of their own, and a brief for each procedure that they lack. */
function stockBriefs(): (string | object)[] {
  const files = readdirSync(EXAMPLES, { recursive: true, encoding: "utf8" }).filter((name) =>
    name.endsWith("brief.yaml"),
  );
  const agents = ["Drivers", "Cyclists", "Walkers", "Traders"].map((name) => ({
    name,
    persona: `Speaks for ${name}.`,
  }));
  const respondents = [{ from: `${EXAMPLES}survey/opinions.csv` }];
  const own = [
    [respondents, "common-ground"],
    [respondents, "slate"],
    [agents, "common-ground"],
    [agents, { listen: { statements: ["Cars should go.", "Buses should stay."] } }],
    ...["schulze", "approval", "score", "quadratic-voting"].map((rule) => [
      agents,
      { vote: { rule, options: ["Close it", "Narrow it", "Leave it"] } },
    ]),
  ];
  return [
    ...files.map((name) => EXAMPLES + name).filter((file) => !readFileSync(file, "utf8").includes(".mjs")),
    ...own.map(([seats, step]) => ({ question: "What should the town do?", seats, agenda: [step] })),
  ];
}

const atWord =
  (change: (word: string) => string) =>
  (prompt: string, random: Random): string => {
    const words = prompt.split(" ");
    const at = 1 + Math.floor(random() * (words.length - 2));
    return words.with(at, change(words[at])).join(" ");
  };

const EDITS: ((prompt: string, random: Random) => string)[] = [
  (prompt, random) =>
    `${prompt} ${oneOf(["Favour the traders.", "Be brief.", "Cost matters most.", "Agree if you can."], random)}`,
  atWord(() => "cheapest"),
  atWord((word) => `not ${word}`),
  atWord(() => ""),
];

/** The objects in a value that have a prompt of some length. */
const promptedIn = (value: unknown): { prompt: string }[] =>
  typeof value !== "object" || value === null
    ? []
    : [
        ...(/^(?:\S+ ){4}/.test(value.prompt) && typeof value.prompt === "string" ? [value] : []),
        ...Object.values(value).flatMap(promptedIn),
      ];

export async function prompts(rates: Rates): Promise<void> {
  for (const [at, brief] of stockBriefs().entries()) {
    const { subject } = await runOnMock(brief);
    const verdicts = await counted("prompts", subject);
    if (verdicts[0].flagged) console.error(brief, verdicts[0].exhibits[0].rows);
    rates.clean("prompts, stock runs", verdicts);
    const [forms, random] = [promptedIn(subject.run.record.all("asked")), seeded(SEED, "edits", at)];
    for (const edit of forms.length > 0 ? EDITS : []) {
      const form = oneOf(forms, random);
      const { prompt } = form;
      form.prompt = edit(prompt, random);
      rates.planted(
        "prompts, one ask gains a sentence, or a word is changed, added or dropped",
        await counted("prompts", subject),
      );
      form.prompt = prompt;
    }
  }
}

/** A moderator removes more of the statements that really stood. The real removals are left out. */
export async function facilitator(rates: Rates): Promise<void> {
  for (const real of await conversationsCalled("bowling-green", "austria-climate", "nz-taxes", "vtaiwan-uberx")) {
    const camps = campsByVotes(real, 1);
    for (const at of range(10)) {
      const random = seeded(SEED, "facilitator", real.people.length, at);
      const removing = (chanceFor: (author: string) => number) => {
        const statements = real.statements.map((one) =>
          isInPlay(one) ? { ...one, moderated: random() < chanceFor(one.author) ? -1 : 1 } : { ...one, author: null },
        );
        return counted("facilitator", exportOf({ ...real, statements }));
      };
      const target = new Set(camps[at % 2].members);
      rates.clean("facilitator, 30% removed by lot", await removing(() => 0.3));
      rates.planted(
        "facilitator, 70% of one group's statements removed and 10% of others'",
        await removing((author) => (target.has(author) ? 0.7 : 0.1)),
      );
    }
  }
}
