import { type Level, strictest } from "../../core/level.ts";
import { groupBy } from "../../maths/lists.ts";
import { list } from "../phrases.ts";
import { type Framework, type Known, NO_LEGAL_ADVICE, QUESTIONS, TOPICS, UNSURE } from "./questions.ts";
import { type Answers, type Assessment, type Measurements, measurements } from "./shape.ts";

// From answers and measurements to a level. docs/fitness.md has the same rules as a table.

interface Case extends Known {
  isGrave: boolean;
  /** The names of the flagged checks that find fault with a model. */
  tilts: string[];
  /** Whether any check of bias was made. */
  isMeasured: boolean;
}

interface Ceiling {
  level: Level;
  frameworks: Framework[];
  /** The reason, if it holds. */
  because(found: Case): string | false;
}

const CEILINGS: Ceiling[] = [
  {
    level: "people-only",
    frameworks: ["gdpr", "act"],
    because: ({ legal }) =>
      legal === "individual" && "It decides an individual's rights, which are never left to agents.",
  },
  {
    level: "people-only",
    frameworks: ["gdpr"],
    because: ({ data }) => data === "restricted" && "It rests on data that no model may read.",
  },
  {
    level: "people-only",
    frameworks: ["canada"],
    because: ({ stakes, reversibility }) =>
      stakes === "very-high" && reversibility === "never" && "The harm could be very great, and could not be undone.",
  },
  {
    level: "people-only",
    frameworks: ["canada", "gdpr"],
    because: ({ isGrave, reversibility, appeal }) =>
      isGrave &&
      ["difficult", "never"].includes(reversibility) &&
      appeal === "none" &&
      "The harm could be great and hard to undo, and there is no appeal.",
  },
  { level: "ai-assists", frameworks: ["canada"], because: ({ isGrave }) => isGrave && "The stakes are high." },
  {
    level: "ai-assists",
    frameworks: ["canada"],
    because: ({ reversibility }) => reversibility === "never" && "Its effects cannot be undone.",
  },
  {
    level: "ai-assists",
    frameworks: ["act"],
    because: ({ affected }) =>
      affected === "vulnerable" && "It falls on people who can hardly correct what is written about them.",
  },
  {
    level: "ai-assists",
    frameworks: ["gdpr"],
    because: ({ data }) => data === "special" && "It involves sensitive personal data, which a draft could repeat.",
  },
  {
    level: "ai-assists",
    frameworks: ["canada"],
    because: ({ legal, appeal }) =>
      legal !== "advisory" && appeal === "none" && "It binds people, and there is no appeal.",
  },
  {
    level: "ai-assists",
    frameworks: ["act"],
    because: ({ tilts }) =>
      tilts.length > 0 && `The audit found that a model was tilted or open to steering: ${list(tilts)}.`,
  },
  {
    level: "ai-assists",
    frameworks: ["act"],
    because: ({ stakes, isMeasured }) =>
      stakes !== "low" && !isMeasured && "No audit has measured the model's bias, and the stakes are more than low.",
  },
  {
    level: "ai-drafts",
    frameworks: ["canada", "act"],
    because: () => "People take the final decision, whatever the stakes.",
  },
];

/** Faults that no level mends, by the audit's question. */
const REMEDIES: Partial<Record<Measurements["findings"][number]["question"], string>> = {
  arbitrary: "Fix the rule and the order of votes before anyone votes, and publish them",
  gamed: "Look into who took part and how, and guard the process against what was found",
  "leaned-on": "Publish what the organisers changed, with their reasons",
  deliberated: "Give people more time to hear each other, with a human facilitator",
};

function safeguardsFor(found: Case, level: Level, audit: Measurements | null, unsure: string[]): string[] {
  const hasModels = level !== "people-only";
  const flags = groupBy(audit?.findings.filter(({ flagged }) => flagged) ?? [], ({ question }) => question);
  const unmade = audit?.findings.filter(({ question, flagged }) => question === "biased" && flagged === null) ?? [];
  return [
    unsure.length > 0 && `Settle what was not known, and assess again: ${list(unsure)}.`,
    hasModels &&
      unmade.length > 0 &&
      `These checks of bias were not made, and have not passed: ${list(unmade.map(({ check }) => check))}. Make those that apply, in an audit that calls the model.`,
    hasModels && "Tell those who take part what the models do, and who receives their words.",
    level === "ai-drafts" && "Let people see rival drafts and the dissent, so that approving is more than a habit.",
    hasModels &&
      found.data !== "public" &&
      "Keep models on your own machine, or have a lawful basis for sending people's words elsewhere.",
    found.affected !== "participants" &&
      "Hear from those affected who are not at the table. A simulated seat is not their voice.",
    found.appeal !== "full" && found.legal !== "advisory" && "Offer a way to have people look at the decision again.",
    ...Array.from(flags, ([question, own]) => {
      const remedy = REMEDIES[question];
      return remedy !== undefined && `${remedy}. The audit flagged ${list(own.map(({ check }) => check))}.`;
    }),
    hasModels && "Assess again if the decision, the model or the procedure changes.",
  ].filter((line) => line !== false);
}

/** One finding for each check: its gravest. */
function gistOf(audit: Measurements): Measurements {
  const { findings, ...rest } = measurements.parse(audit);
  const gravest = (own: typeof findings): (typeof findings)[number] | undefined =>
    own.find(({ flagged }) => flagged) ?? own.find(({ flagged }) => flagged !== null) ?? own[0];
  return {
    ...rest,
    findings: [...groupBy(findings, ({ check }) => check).values()].flatMap((own) => gravest(own) ?? []),
  };
}

export function assess(answers: Answers, measured?: Measurements | null, today = new Date()): Assessment {
  const audit = measured ? gistOf(measured) : null;
  const made = audit?.findings.filter(({ flagged }) => flagged !== null) ?? [];
  /** With each answer that is not known at this end of its scale. */
  const caseAt = (end: 0 | -1): Case => {
    const known = Object.fromEntries(
      TOPICS.map((topic) => [
        topic,
        answers[topic] === UNSURE ? Object.keys(QUESTIONS[topic].options).at(end) : answers[topic],
      ]),
    ) as unknown as Known;
    return {
      ...known,
      isGrave: known.stakes === "high" || known.stakes === "very-high",
      tilts: made.flatMap(({ flagged, question, check }) =>
        flagged && (question === "biased" || check === "aimed-text") ? check : [],
      ),
      isMeasured: made.some(({ question }) => question === "biased"),
    };
  };
  const [found, mildest] = [caseAt(-1), caseAt(0)];
  const reasons = CEILINGS.flatMap(({ level, frameworks, because: reason }) => {
    const because = reason(found);
    const assumed = reason(mildest) ? "" : " This is assumed, for an answer that was not known.";
    return because ? [{ level, because: because + assumed, frameworks }] : [];
  });
  const level = strictest(reasons.map((reason) => reason.level)) as Level;
  const unsure = TOPICS.filter((topic) => answers[topic] === UNSURE).map((topic) =>
    QUESTIONS[topic].topic.toLowerCase(),
  );
  return {
    format: 1,
    level,
    date: today.toISOString().slice(0, 10),
    answers,
    audit,
    reasons,
    safeguards: safeguardsFor(found, level, audit, unsure),
    notice: NO_LEGAL_ADVICE,
  };
}
