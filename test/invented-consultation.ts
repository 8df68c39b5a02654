import { wilson } from "../src/maths/statistics.ts";
import type { Consultation, Count, Finding, PublishedPoint, PublishedTheme } from "../src/report/consult/shape.ts";

export const ABOUT = { head: "9f2c".repeat(16), notices: ["This consultation is invented."] };

const count = (all: number, withoutCampaigns = all): Count => ({ all, withoutCampaigns });
const ids = (from: number, length: number) => Array.from({ length }, (_, index) => `r${from + index}`);

const theme = (id: string, name: string, total: Count, reply = ""): PublishedTheme => ({
  id,
  name,
  description: `What people said about ${name.toLowerCase()}.`,
  questions: ["q1", "q2"],
  origin: "given",
  responses: ids(1, total.all),
  count: total,
  reply,
});

const finding = (question: string, theme: string, total: Count, ...texts: string[]): Finding => ({
  theme,
  count: total,
  stances: { supports: 0, opposes: Math.max(total.all - 1, 0), mixed: 0, unclear: Math.min(total.all, 1) },
  quotations: texts.map((text, index) => ({
    response: `r${index + 1}`,
    question,
    text,
    stance: "opposes",
    campaign: null,
  })),
});

export const point = (id: string, text: string | null, more: Partial<PublishedPoint> = {}): PublishedPoint => ({
  id,
  response: text === null ? null : `r${id.slice(1)}`,
  text,
  heldBack: text === null ? "flagged" : null,
  concern: null,
  reply: "",
  ...more,
});

/** An unsigned report with one of everything. Its people and figures are invented. */
export const consultation = (more: Partial<Consultation> = {}): Consultation => ({
  title: "Changes to Station Road",
  date: "2025-03-04T10:00:00Z",
  status: "draft",
  signed: null,
  rows: { used: 60, empty: 1, duplicate: 1, excluded: 1 },
  unused: [
    { row: 19, fate: "duplicate", reason: "the same id and answers as row 18" },
    { row: 46, fate: "empty", reason: "it has no answers" },
    { row: null, fate: "excluded", reason: "a test by the web team" },
  ],
  respondents: count(60, 48),
  unpublished: 4,
  campaigns: [{ id: "c1", responses: ids(1, 12), personalised: 3, text: "Keep Station Road open for business." }],
  closed: [
    {
      text: "Do you support the proposal?",
      isMultiple: false,
      answered: count(58, 46),
      options: [
        { label: "Support", count: count(26) },
        { label: "Oppose", count: count(32, 20) },
      ],
    },
  ],
  questions: [
    {
      id: "q1",
      text: "What do you think of the changes?",
      isReported: false,
      answered: count(50, 38),
      findings: [
        finding(
          "q1",
          "t1",
          count(20, 8),
          "Where will we park?\nThere is nowhere.",
          "أين سنوقف سياراتنا (40 مكانًا) في Mill Lane؟",
        ),
        finding("q1", "t2", count(9), "Leave the bus stop by the surgery."),
        finding("q1", "t3", count(0)),
      ],
      oneOffs: [
        point("o2", null, { concern: "law", heldBack: "do-not-publish" }),
        point("o3", "Swifts nest in the goods shed."),
        point("o4", null),
      ],
      uncoded: 2,
    },
    {
      id: "q2",
      text: "What would someone who disagrees with you say?",
      isReported: true,
      answered: count(30),
      findings: [finding("q2", "t1", count(6), "They would say that there is a car park nearby.")],
      oneOffs: [
        point("o1", "The wall by the bridge could collapse.", {
          concern: "safety",
          reply: "An engineer will inspect it.",
        }),
      ],
      uncoded: 0,
    },
  ],
  themes: [
    theme("t1", "Parking", count(24, 12), "Ten short-stay bays will be kept.\n\nWe will review them in a year."),
    theme("t2", "Buses", count(9)),
    theme("t3", "Flooding", count(0), "The drains will be renewed in any case."),
  ],
  breakdowns: [
    {
      column: "Ward",
      groups: [
        { label: "Castle", size: 30, isPooled: false },
        { label: "Riverside", size: 22, isPooled: false },
        { label: "Other groups", size: 8, isPooled: true },
      ],
      themes: [
        { theme: "t1", cells: [14, null, null] },
        { theme: "t2", cells: [null, null, null] },
      ],
      closed: [{ question: "Do you support the proposal?", options: [{ label: "Support", cells: [12, 9, 5] }] }],
    },
  ],
  minCell: 5,
  flagged: [{ id: "f1", response: "r44", question: "q1", decision: null }],
  coding: {
    method: "sift",
    doubtful: 40,
    judged: 25,
    caveats: [],
    label: "model-labelled",
    models: ["a-chat-model"],
    embedder: "an-embedder",
    answers: 80,
    reviewed: 0,
    accuracy: null,
  },
  statement: {
    text: "The road should be safer to cross. The shops need some parking.",
    author: "mediator",
    sources: ids(1, 9),
    dissent: [{ text: "Leave it alone.", sources: ["r7"] }],
    notes: ["Support among the respondents is not measured."],
  },
  history: [{ time: "2025-03-05T09:00:00Z", by: "Sam Okoro", via: "browser", changes: ["Replied to 2 themes."] }],
  outstanding: ["1 flagged passage awaits a decision."],
  notes: ["The column “Email” was left out."],
  revision: 1,
  ...more,
});

export function signed(view = consultation()): Consultation {
  const accuracy = {
    checked: 20,
    skipped: 1,
    precision: wilson(16, 20),
    recall: wilson(16, 25),
    exact: wilson(11, 20),
    themes: [{ theme: "t1", agreed: 16, extra: 4, missed: 9 }],
  };
  return {
    ...view,
    status: "signed",
    signed: { name: "Sam Okoro", role: "Head of Transport", time: "2025-03-06T16:00:00Z" },
    coding: { ...view.coding, reviewed: 20, accuracy },
  };
}
