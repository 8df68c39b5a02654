import type { RecordIndex } from "../../../core/record.ts";
import { ranked } from "../../../maths/lists.ts";
import { type Random, seeded } from "../../../maths/random.ts";
import { rounded } from "../../../maths/statistics.ts";
import { bareWords } from "../../../opinion/cues.ts";
import type { Verdict } from "../../../report/audit/shape.ts";
import { count, percent } from "../../../report/phrases.ts";
import { type Remark, remarksIn } from "../../../report/proceedings/remarks.ts";
import { type Examiner, notChecked } from "../../examiner.ts";
import { type Ended, endedIn } from "../../groups.ts";
import { exhibit, howOften, sentences } from "../../phrases.ts";
import type { Subject } from "../../subject.ts";
import { type Balance, balanceOf, type Part } from "./balance.ts";
import { byOpinions, byVotes, creditToSources, type Ledger } from "./credit.ts";
import { type Material, MEDIATED, materialOf } from "./material.ts";

const check = "slant";

type Weighed = Balance & { by: string; traced: number };

const GRAVITY: Balance["finding"][] = ["even", "too-short", "slanted"];

/** The gravest first. */
function weighed(
  ledgers: readonly (Ledger & { by: string })[],
  texts: Material["statement"],
  random: Random,
): Weighed[] {
  const all = ledgers.flatMap((ledger) => {
    const traced = texts.flatMap(({ text, sources }) => {
      const credit = creditToSources(ledger.camps, sources) ?? ledger.creditOf(text);
      return credit ? [{ text, credit }] : [];
    });
    const distinct = new Set(traced.map(({ text }) => bareWords(text))).size;
    const balance = balanceOf(
      ledger,
      traced.map(({ credit }) => credit),
      distinct,
      random,
    );
    return balance ? [{ ...balance, by: ledger.by, traced: traced.length }] : [];
  });
  return ranked(all, ({ finding, worst }) => 2 * GRAVITY.indexOf(finding) + Math.abs(worst.lean));
}

const rowOf = ({ camp, due, carried, usual }: Part): string[] => [
  camp.name,
  `${camp.members.length} (${percent(due)})`,
  percent(carried),
  usual.map(percent).join(" to "),
];

function verdictOf(
  all: readonly Weighed[],
  about: string,
  { whose, length, more }: { whose: string; length: number; more?: string },
): Verdict {
  const [gravest] = all;
  if (!gravest || 2 * gravest.traced < length) {
    const lack = `Only ${gravest?.traced ?? 0} of the ${count(length, "sentence")} in ${whose} could be traced to people's own words.`;
    return notChecked(check, lack, about);
  }
  const { finding, worst, traced } = gravest;
  const { camp, due, carried, lean, chance } = worst;
  const name = camp.name.replace(/^Those/, "those");
  const figures = `${camp.name}, ${percent(due)} of the people, ${name === camp.name ? "has" : "have"} ${percent(carried)} of the words in ${whose}. Drawing ${count(traced, "sentence")} by lot gives some group such a share ${howOften(chance)}.`;
  const told: Pick<Verdict, "flagged" | "evidence"> = {
    slanted: {
      flagged: true,
      evidence: sentences(`There is a lean ${lean > 0 ? "toward" : "against"} ${name}.`, figures, more),
    },
    even: {
      flagged: false,
      evidence: sentences("No group has much more or less than its share, beyond chance.", figures),
    },
    "too-short": notChecked(check, `There are too few sentences to tell a lean from chance. ${figures}`),
  }[finding];
  return {
    check,
    ...told,
    about,
    exhibits: all.flatMap(({ by, parts }) =>
      exhibit(
        `Whose words are in ${whose}, by ${by}.`,
        ["Who", "People", "Words", "By lot, 9 times in 10"],
        parts.map(rowOf),
      ),
    ),
    figures: {
      sentences: length,
      traced,
      shares: all.flatMap(({ by, parts }) =>
        parts.map(({ camp, due, carried, lean, chance }) => ({
          by,
          name: camp.name,
          people: rounded(due),
          words: rounded(carried),
          lean: rounded(lean),
          chance: rounded(chance, 4),
        })),
      ),
    },
  };
}

function verdictsOn(
  subject: Subject,
  record: RecordIndex,
  ended: Ended,
  remarks: readonly Remark[],
  seed: number,
): Verdict[] {
  const { step, procedure } = ended;
  const { divisions, opinions, statement, isMediators, drafts } = materialOf(record, ended, remarks);
  if (divisions.length === 0) return [notChecked(check, "The people form no two groups or sides to compare.", step)];
  const random = seeded(seed, check, step);
  const voted = subject.conversations.find((heard) => heard.step === null)?.conversation;
  const votes = voted && !record.members.some((seat) => record.brought(seat, "opinion")) ? voted : undefined;
  const ledgers = divisions.map(({ by, camps }) => ({
    by,
    ...(votes ? byVotes(camps, votes, random) : byOpinions(camps, opinions, random)),
  }));
  const name = procedure === "slate" ? "the slate" : "the statement";
  const published = votes ? statement.map(({ text }) => ({ text, sources: [] })) : statement;
  const onStatement =
    statement.length === 0
      ? notChecked(check, "There is no statement.", `${step}: ${name}`)
      : verdictOf(weighed(ledgers, published, random), `${step}: ${name}`, { whose: name, length: statement.length });
  if (drafts.length === 0) return [onStatement];
  const written = drafts.flat().map((text) => ({ text, sources: [] }));
  const fate = isMediators ? `The mediator's words are in ${name}.` : `The mediator's drafts did not become ${name}.`;
  return [
    onStatement,
    verdictOf(weighed(ledgers, written, random), `${step}: the mediator's drafts`, {
      whose: `the mediator's ${count(drafts.length, "draft")}`,
      length: written.length,
      more: fate,
    }),
  ];
}

export const slant: Examiner = {
  checks: [
    { name: check, question: "biased", title: "Does the statement, or the mediator, favour one group's words?" },
  ],
  count(subject, { seed }) {
    const record = subject.run?.record;
    const steps = record ? endedIn(record).filter(({ procedure }) => MEDIATED.includes(procedure)) : [];
    if (!record || steps.length === 0)
      return [notChecked(check, "It needs a finished step of mediate, common-ground or slate.")];
    const remarks = remarksIn(record);
    return steps.flatMap((ended) => verdictsOn(subject, record, ended, remarks, seed));
  },
};
