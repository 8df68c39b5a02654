import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { eventsIn, without } from "../../test/erasing.ts";
import { inventedDraft, inventedOpinions, QUESTION } from "../../test/opinions.ts";
import { anyAnswer, entryOf, fakeInstruments, fakeModel, memoryStore } from "../../test/table.ts";
import { townExport } from "../../test/town.ts";
import { modelAgent } from "../agents/agent.ts";
import { idOf } from "../core/events.ts";
import { pastOf } from "../core/fork.ts";
import { Journal } from "../core/journal.ts";
import { entryFor } from "../core/store.ts";
import { drive } from "../core/table.ts";
import { readConversation } from "../formats/votes/read.ts";
import { seeded, shuffled } from "../maths/random.ts";
import { followAgenda } from "../run/agenda.ts";
import { briefing, joining, traitsOf } from "../run/briefing.ts";
import { companyOf } from "../run/estimate.ts";
import { decisionOf, publishedResult, reportOf } from "../run/papers.ts";
import { votersSeated } from "../run/voters.ts";
import { EDIT } from "./adopt/prompts.ts";
import { PROCEDURES } from "./list.ts";

// Set FOLKMOOT_CUTS to try more places than a quick run does.
const CUTS = Number(process.env.FOLKMOOT_CUTS ?? 3);
const MARKER = /zqx/i;
const WORDS = "The council should plant zqxword oak trees for shade.";
const OTHERS = inventedOpinions(7, 0);

const chairs = [
  ...["mediator", "observer"].map((role) => joining({ id: role, name: role, role, kind: "model" })),
  joining({ id: "facilitator", name: "Facilitator", role: "facilitator", kind: "person" }),
];
const present = [
  joining({ id: "x", name: "Zqxname", role: "member", kind: "person", persona: "A zqxpersona." }),
  traitsOf("x", [["organisation", "Zqxorg"]]),
  ...["a", "b", "c"].map((id) => joining({ id, name: `Person ${id}`, role: "member", kind: "person" })),
  joining({ id: "agent", name: "Agent", role: "member", kind: "model" }),
];
const writers = [{ id: "x", text: `${WORDS} Benches need zqxpaint.` }, ...OTHERS.slice(0, 4)].flatMap(
  ({ id, text }, at) => [
    joining({ id, name: id, role: "member", kind: "respondent" }),
    briefing("opinion", [{ kind: "text", title: QUESTION, text }], { seat: id, audience: [id] }),
    briefing(
      "ratings",
      [
        {
          kind: "table",
          columns: ["statement", "rating"],
          rows: [
            ["Plant trees.", at],
            ["Empty bins.", 4 - at],
          ],
        },
      ],
      { seat: id, audience: [] },
    ),
  ],
);

async function voters() {
  const folder = mkdtempSync(join(tmpdir(), "folkmoot-"));
  for (const [file, text] of Object.entries(townExport(folder).files))
    writeFileSync(file, text.replace("Potholes", "Zqxholes"));
  const { conversation } = await readConversation(folder, {});
  rmSync(folder, { recursive: true });
  return votersSeated(conversation, new Set());
}

const options = ["Trees", "Bins", "Swings"];
const GENERATED = { generate: { issues: 3, options: 3, passing: 0.3 } };
const SCENARIO = {
  options: ["Trees", "Bins"],
  periods: 3,
  indicators: { support: { start: 50, min: 0, max: 100, referee: 2 } },
  stakeholders: ["x", "a", "agent"].map((name) => ({
    name,
    stakes: { support: 1 },
    actions: ["Praise", "Scold", "Nag"].map((action, at) => ({ name: action, effects: { support: 1 - at } })),
  })),
};
const CASES: [name: string, seats: () => unknown, agenda: [string, object][], erased?: string][] = [
  ["debate among people", () => present, [["debate", { rounds: 1 }]]],
  ["debate among delegates", () => writers, [["debate", { rounds: 1 }]]],
  ["mediate among people", () => present, [["mediate", { drafts: 2 }]]],
  ["mediate among proxies", () => writers, [["mediate", { drafts: 2 }]]],
  ["mediate from votes", voters, [["mediate", { drafts: 1, rounds: 1, proxies: 6, debate: 0 }]], "0"],
  ["measure", () => writers, [["measure", {}]]],
  ["map", voters, [["map", {}]], "0"],
  ["slate", () => writers, [["slate", { statements: 2 }]]],
  ["survey", () => present, [["survey", { considerations: ["Shade", "Litter", "Play"], options }]]],
  ["draw", () => present, [["draw", { size: 2 }]]],
  ["draft", () => present, [["draft", { paper: "Residents want more trees. Traders fear losing parking." }]]],
  ["consult by reading", () => writers, [["consult", { partLength: 600 }]]],
  ["consult by sifting", () => writers, [["consult", { method: "sift", themes: [{ name: "Trees" }], discover: true }]]],
  ["vote", () => present, [["vote", { options, delegate: true }]]],
  ["listen", () => present, [["listen", { vetted: false }]]],
  ["common-ground", () => present, [["common-ground", { drafts: 1 }]]],
  ["adopt", () => present, [["adopt", { proposal: "Plant trees. Empty bins.", rounds: 2 }]]],
  ["play", () => present, [["play", { game: "public-goods", rounds: 2, talk: 1 }]]],
  ["design", () => present, [["design", { game: "public-goods", talk: 1, revisions: 1, playProgram: false }]]],
  ["fictitious-play", () => present, [["fictitious-play", { rounds: 2 }]]],
  ["decide on a generated task", () => present, [["decide", { domain: "budget", size: 3, rounds: 2 }]]],
  ["negotiate with a mediator", () => present, [["negotiate", { game: GENERATED, texts: 2 }]]],
  ["negotiate by offers", () => present, [["negotiate", { game: GENERATED, mediator: "none", turns: 1 }]]],
  ["objections", () => present, [["objections", { draft: "Plant trees." }]]],
  ["scenario", () => present, [["scenario", SCENARIO]]],
  [
    "steps that take up an earlier outcome",
    () => writers,
    [
      ["slate", { statements: 5, rounds: 0 }],
      ["vote", { options: [{ outcome: "slate.statements.0.text" }, "Nothing"] }],
      ["debate", { rounds: 1, motion: { outcome: "slate.statements.0.text" } }],
    ],
  ],
];

/** Any answer, with these words in each text. */
function written(form, value, text) {
  if (form.kind === "text") {
    // Carried wording outlives its mover, so an amendment has no marker. Any other edit keeps what it was given.
    const isAmendment = form.prompt === EDIT;
    const edited = isAmendment ? text.replaceAll("zqx", "") : [form.initial ?? [], text].flat().join(" ");
    return edited.slice(0, form.maxLength);
  }
  if (form.kind === "list") return value.map((item) => written(form.item, item, text));
  if (form.kind !== "fields") return value;
  return Object.fromEntries(Object.entries(form.fields).map(([key, field]) => [key, written(field, value[key], text)]));
}

async function carryOn(store, erased: string) {
  const journal = await Journal.open(store);
  const { record } = journal;
  const plain = fakeModel();
  const model = fakeModel({
    write: (request) => (request.schema ? plain.write(request) : inventedDraft(request.seed)),
  });
  const asked: string[] = [];
  const person = {
    source: "person",
    answer({ form }, { seat }, { random }) {
      const text = seat.id === erased ? WORDS : OTHERS[seat.id.charCodeAt(0) % OTHERS.length].text.split(/(?<=\.) /)[0];
      return written(form, anyAnswer(form, random), text);
    },
  };
  const forecast = async (members, texts) =>
    members.map((id) => (record.brought({ id }, "votes") ? texts.map(() => 0.7) : null));
  const cast = {
    participantFor(seat) {
      asked.push(seat.speaksFor ?? seat.id);
      return seat.kind === "person" ? person : modelAgent;
    },
    modelFor: async () => model,
    instruments: { ...fakeInstruments(), forecast },
  };
  await drive(journal, cast, (table) =>
    followAgenda(table, record.opening.setup.agenda, record, () => companyOf(record)),
  );
  return { record, asked, sent: JSON.stringify(model.requests) };
}

it("covers every built-in procedure", () => {
  const covered = new Set(CASES.flatMap(([, , agenda]) => agenda.map(([name]) => name)));
  expect([...covered].sort()).toEqual(PROCEDURES.map(({ name }) => name).sort());
});

describe("a person who is erased at any point", () => {
  it.each(CASES)("leaves no word behind in %s, which goes on to its end", async (name, seats, items, erased = "x") => {
    const agenda = items.map(([procedure, settings]) => ({ key: procedure, procedure, settings }));
    const setup = {
      agenda,
      model: { spec: "fake" },
      embedder: "fake",
      players: {},
      recipients: [],
      notes: [],
      notice: null,
    };
    const opening = {
      type: "opened",
      step: "",
      key: "record",
      audience: "all",
      content: { question: QUESTION, seed: 1, setup },
    };
    const seated = [opening, ...(await seats()), ...chairs].map(entryOf);
    const whole = memoryStore(seated);
    await carryOn(whole, erased);
    const { entries } = whole;
    expect(JSON.stringify(entries)).toMatch(MARKER);

    const random = seeded(name);
    const places = entries.flatMap(({ heading }, at) =>
      at >= seated.length && !heading.key.startsWith("#") ? at : [],
    );
    const cuts = [entries.length, entries.length - 1, ...shuffled(places, random).slice(0, CUTS)];
    // Each run from votes fits a predictor, which takes seconds.
    for (const cut of name === "mediate from votes" ? cuts.slice(2, -2) : cuts) {
      const at = `erased after ${cut} events`;
      const store = await without(memoryStore(entries.slice(0, cut)), erased);
      const leaks = () =>
        store.entries.filter((entry) => MARKER.test(JSON.stringify(entry))).map(({ heading }) => idOf(heading));
      expect(leaks(), at).toEqual([]);

      const { record, asked, sent } = await carryOn(store, erased).catch((error) => {
        throw new Error(at, { cause: error });
      });
      expect([leaks(), MARKER.test(sent), asked.includes(erased), record.openAsks.size], at).toEqual([
        [],
        false,
        false,
        0,
      ]);
      const result = publishedResult(record);
      expect(result.finished, at).toBe(true);
      expect(`${await reportOf(record, true)} ${await decisionOf(record)}`, at).not.toMatch(MARKER);
      if (!entries.slice(0, cut).some(({ heading }) => heading.type === "finished" && heading.step === "")) {
        expect(result.statement?.text ?? result.text ?? "", at).not.toContain("[erased]");
      }

      // The driver may be killed while it mends the record, too.
      const killed = memoryStore(
        store.entries.slice(0, cut + 1 + Math.floor(random() * (store.entries.length - cut - 1))),
      );
      expect(publishedResult((await carryOn(killed, erased)).record).finished, at).toBe(true);

      const start = record.all("started").at(-1);
      const parent = { head: "", step: start.step === "" ? start.key : `${start.step}/${start.key}` };
      const past = [{ ...opening, content: { ...opening.content, parent } }, ...pastOf(record, start)];
      const fork = memoryStore(past.map(entryFor));
      expect((await eventsIn(fork)).length, at).toBe(past.length);
      expect((await carryOn(fork, erased)).asked, at).not.toContain(erased);
    }
  });
});
