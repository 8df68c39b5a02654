import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { amend, openReview } from "../src/consult/amend.ts";
import { changesIn } from "../src/consult/sheets/read.ts";
import { sheetsOf } from "../src/consult/sheets/write.ts";
import { sheet, unguarded } from "../src/core/csv.ts";
import type { Event } from "../src/core/events.ts";
import { parseDelimited } from "../src/formats/delimited.ts";
import { flagsIn } from "../src/opinion/identifying.ts";
import type { Change } from "../src/procedures/consult/changes.ts";
import { QUESTIONNAIRE, questionnaireParts, TICKED, tickedParts } from "../src/procedures/consult/returns.ts";
import { briefing, joining } from "../src/run/briefing.ts";
import { createRecord, publish } from "../src/run/folder.ts";

const LETTER = "Keep our parking spaces, because the shops depend on them.";
export const SECRET = "My landlord would evict me for saying that parking is too dear.";
export const PASTOR = "I have been a pastor for 35 years and my visitors need parking.";
export const LONE = "The culvert under the road is close to collapse.";

/** Invented people: an id, an answer, and the themes that the model gave it with its confidence. */
const PEOPLE: [string, string, Record<string, number>][] = [
  ["a", "There is nowhere to leave a car, and parking charges are too high.", { t1: 0.9 }],
  ["b", "Parking permits for residents would help us all.", { t1: 0.8 }],
  ["c", "A cycle lane would make cycling to school safe.", { t2: 0.95 }],
  ["d", "I would cycle if there were somewhere to lock a bike.", { t2: 0.52, t1: 0.3 }],
  ["e", "The buses are always late in the evening.", { t3: 0.9 }],
  ["007", "=SUM(A1) More buses, and a cycle lane <b>too</b>.", { t3: 0.7, t2: 0.75 }],
  ["secret", SECRET, { t1: 0.99 }],
  ["pastor", PASTOR, { t1: 0.98 }],
  ["lone", LONE, {}],
  ["k1", LETTER, { t1: 0.85 }],
  ["k2", LETTER, { t1: 0.85 }],
  ["k3", LETTER, { t1: 0.85 }],
];

export const HOST = { env: {}, say() {}, progress() {} };

const ATTENDED = { step: "", audience: [] } as const;

function events(mediation?: object): Event[] {
  const question = "What do you think?";
  const answers = PEOPLE.map(([response, text]) => ({ response, question: "q1", text }));
  const whole = (response: string, text: string) => ({ response, question: "q1", span: [0, text.length] });
  const coding = {
    themes: ["Parking", "Cycling", "Buses; trams"].map((name, at) => ({
      ...{ id: `t${at + 1}`, name, description: "" },
      ...{ questions: ["q1"], origin: "found" },
    })),
    codes: PEOPLE.flatMap(([id, text, codes]) =>
      Object.entries(codes).map(([theme, chance]) => ({ ...whole(id, text), theme, chance, stance: "unclear" })),
    ),
    oneOffs: [{ id: "o1", ...whole("lone", LONE), concern: "safety" }],
    campaigns: [{ id: "c1", responses: ["k1", "k2", "k3"], personalised: [], text: whole("k1", LETTER) }],
    flags: flagsIn(answers),
    ...{ method: "sift", doubtful: 0, judged: 0, minCell: 5, caveats: [] },
  };
  const outcomes = { consult: coding, ...(mediation && { mediate: mediation }) };
  const setup = {
    agenda: Object.keys(outcomes).map((key) => ({ key, procedure: key, settings: {} })),
    ...{ model: { spec: "local" }, embedder: "local:words", entailer: null, concurrency: 1, maxCalls: null },
    ...{ players: {}, recipients: [], notes: [], notice: "These people are invented." },
  };
  const questionnaire = questionnaireParts({
    open: [{ text: question, isReported: false }],
    closed: [{ text: "Do you agree?", options: ["Yes", "No"], isMultiple: false }],
    by: ["Ward"],
    doNotPublish: "Do not publish",
    unused: [{ row: 4, fate: "empty", reason: "no answer" }],
  });
  const heard = { from: 0, ids: [] };
  return [
    { type: "opened", step: "", key: "record", audience: "all", content: { question, seed: 1, setup } },
    briefing(QUESTIONNAIRE, questionnaire, { audience: [] }),
    ...PEOPLE.flatMap(([id, text], at) => {
      const ticked = { closed: [[at < 9 ? "Yes" : "No"]], traits: [at === 0 ? "Tiny" : at % 2 ? "East" : "West"] };
      return [
        joining({ id, name: id, role: "member", kind: "respondent" }),
        briefing("opinion", [{ kind: "text", title: question, text }], { seat: id, audience: [id] }),
        briefing(TICKED, tickedParts({ ...ticked, mayPublish: id !== "secret" }), { seat: id, audience: [] }),
      ];
    }),
    ...Object.entries(outcomes).flatMap(([key, outcome]) => [
      {
        type: "started",
        ...ATTENDED,
        key,
        content: { heard, seed: 1, members: 12, procedure: { name: key, version: 1 } },
      },
      { type: "finished", ...ATTENDED, key, content: { heard, outcome } },
    ]),
  ] as Event[];
}

export type Rows = Record<string, string>[];

/** The folder of a small consultation whose coding is known, with ways to review it. */
export async function coded(mediation?: object) {
  const top = mkdtempSync(join(tmpdir(), "folkmoot-"));
  onTestFinished(() => rmSync(top, { recursive: true, force: true }));
  const folder = join(top, "run");
  await createRecord(folder, events(mediation));
  await publish(folder);
  const review = () => openReview(folder);
  return {
    top,
    folder,
    review,
    read: (name: string) => readFileSync(join(folder, name), "utf8"),
    change: async (...changes: Change[]) =>
      (await amend(folder, changes, { by: "Ann", via: "browser" }, HOST)).review.view,
    /** The sheets as they now are, as rows to edit. */
    async sheets() {
      const parsed = Object.entries(sheetsOf(await review())).map(([name, text]) => {
        const [head = [], ...rows] = parseDelimited(text.slice(1).replaceAll("\r", ""), name).rows.map(
          ({ cells }) => cells,
        );
        return [
          name,
          rows.map((row) => Object.fromEntries(head.map((column, at) => [column, unguarded(row[at] ?? "")]))),
        ];
      });
      return Object.fromEntries(parsed) as Record<string, Rows>;
    },
    giveBack(sheets: Record<string, Rows | string | Buffer>) {
      const files = Object.entries(sheets).map(([name, rows]) => {
        const head = Array.isArray(rows) ? Object.keys(rows[0] ?? {}) : [];
        const text = Array.isArray(rows)
          ? sheet(
              head,
              rows.map((row) => head.map((column) => row[column])),
            )
          : rows;
        writeFileSync(join(top, name), text);
        return join(top, name);
      });
      return amend(folder, (now) => changesIn(files, now), { by: "Ann", via: "sheet" }, HOST);
    },
  };
}
