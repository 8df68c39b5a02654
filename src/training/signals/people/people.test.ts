import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { eventsIn, without } from "../../../../test/erasing.ts";
import { floor, people } from "../../../../test/floor.ts";
import { BINS, FACILITATOR, groundRoom, LIGHTS, MEDIATOR, SIX, SWINGS, TREES } from "../../../../test/ground.ts";
import { fakeInstruments, fakeModel, promptOf } from "../../../../test/table.ts";
import { rowsOf, SMALLEST } from "../../../../test/training.ts";
import { modelAgent } from "../../../agents/agent.ts";
import { idOf } from "../../../core/events.ts";
import { allocation, choice, fields, ranking, rating, text } from "../../../core/forms.ts";
import { seeded } from "../../../maths/random.ts";
import { seal } from "../../../store/chain.ts";
import { planTraining } from "../../train.ts";
import { peopleIn } from "./answers.ts";
import { clear } from "./clearing.ts";
import { majoritiesOf, roomOf } from "./draftings.ts";
import { mediator } from "./mediator.ts";
import { proxies } from "./proxies.ts";
import { split } from "./split.ts";
import { exchangesFor } from "./standing-in.ts";
import { creditsOf, nearnessOf } from "./verdicts.ts";

const folder = mkdtempSync(join(tmpdir(), "folkmoot-people-"));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

const cleared = async (store) => clear(await eventsIn(store));
/** All that either kind of example is made from. */
async function materialOf(store) {
  const room = await cleared(store);
  return JSON.stringify([peopleIn(room, "").map(proxies.contentOf), roomOf(room, "").map(mediator.contentOf)]);
}

const OWN = {
  ann: "The council should fence the duck pond near the gate.",
  bob: "The council should mow the meadow only once in summer.",
  cy: "The council should open a kiosk beside the bandstand.",
  dee: "The council should paint the benches along the avenue.",
  eve: "The council should widen the entrance for wheelchairs and prams.",
  flo: "The council should house a quokka beside the greenhouse.",
};
const PARAPHRASE = "The council should plant more oak trees for marsupial shade.";
const liking = (draft: string) => (draft.includes("quokka") ? 1 : draft.includes("kiosk") ? 4 : draft.length % 3);

/** Two rounds, in which everyone's own sentence is also their draft. Flo's has the canary. */
async function ground({ agreeing = SIX, first = async (_room, _items) => {}, rate = liking, tag = "", ...setup } = {}) {
  const room = await groundRoom({
    settings: { rounds: 2, ballot: 8, drafts: 1, review: false },
    more: [FACILITATOR],
    draft: PARAPHRASE,
    ...setup,
  });
  for (const id of agreeing) await room.act("consented", { agrees: true }, id);
  const camp = (at: number) => (at < 3 ? `${TREES} ${SWINGS}` : `${BINS} ${LIGHTS}`);
  const items = await room.opine(Object.fromEntries(SIX.map((id, at) => [id, `${camp(at)} ${OWN[id]}${tag}`])));
  for (const id of ["flo", "cy", "ann", "bob"]) await room.answer(id, "opinions", OWN[id], { kind: "draft" });
  await first(room, items);
  await room.close("opinions");
  await room.vote(rate);
  const { initial } = (await room.sight("ann", "improve")).ask.form.fields.rewrite;
  await room.answer("ann", "improve", { response: "rewrite", rewrite: `${initial} It should sell tea.` });
  await room.answer("bob", "improve", { response: "criticise", critique: "It ignores the wombat." });
  await room.answer("flo", "improve", { response: "criticise", critique: "It forgets my numbat." });
  await room.close("improve");
  await room.vote(rate);
  await room.stop();
  return room;
}

const FLOS = /quokka|numbat|marsupial|\[erased\]|\u2060/i;
const ALL_BUT_FLO = SIX.slice(0, 5);

describe("what may be learnt from a room", async () => {
  const whole = await ground();

  it("is everyone's words and the mediator's if all agreed, and never a name", async () => {
    const material = await materialOf(whole.store);
    for (const word of ["quokka", "numbat", "wombat", "sell tea", "marsupial"]) expect(material).toContain(word);
    const names = (await cleared(whole.store)).agreed.map(({ name }) => name);
    expect(material).not.toMatch(new RegExp(`"name":"(?:${names.join("|")})"`));
  });

  it("is nothing if nobody agreed", async () => {
    const room = await cleared((await ground({ agreeing: [] })).store);
    expect([room.people, room.agreed, room.record.events]).toEqual([6, [], []]);
  });

  const withdrawn = async () => {
    const room = await ground();
    await room.act("consented", { agrees: false }, "flo");
    return room.store;
  };
  it.each([
    ["never agreed", async () => (await ground({ agreeing: ALL_BUT_FLO })).store],
    ["withdrew", withdrawn],
    ["was erased", async () => without(whole.store, "flo")],
  ])("holds no word of someone who %s", async (_, storeOf) => {
    const store = await storeOf();
    const material = await materialOf(store);
    expect(material).not.toMatch(FLOS);
    for (const word of ["kiosk", "wombat", "sell tea"]) expect(material).toContain(word);
    expect(peopleIn(await cleared(store), "").map(({ id }) => id)).toEqual(ALL_BUT_FLO.map((id) => `/${id}`));
  });

  it("leaves out what others wrote about a draft of theirs, and their rewrites of it", async () => {
    const { store } = await ground({ agreeing: ALL_BUT_FLO, rate: (draft) => (draft.includes("quokka") ? 4 : 0) });
    expect(await materialOf(store)).not.toMatch(/quokka|wombat|sell tea|erased/i);
  });

  it("leaves out confidences, interviews and removed posts, though their authors agreed", async () => {
    const { store } = await ground({
      async first(room, items) {
        await room.answer("ann", "opinions", "I secretly keep a pangolin.", { kind: "confidence" });
        await room.answer("bob", "opinions", "My axolotl likes it.", { kind: "reasons", about: items.bob });
        const post = room.record.all("answered").find(({ item }) => item === items.dee);
        await room.act("moderated", { answer: idOf(post), state: "removed", reason: "Rude." });
      },
    });
    const material = await materialOf(store);
    expect(material).not.toMatch(/pangolin|axolotl|paint the benches|marsupial|erased/);
    expect(material).toContain("quokka");
  });

  it("asks a proxy just as the room did, with no word of the answer", async () => {
    const model = fakeModel({ weigh: (_, { labels }) => labels.map(() => 1 / labels.length) });
    const room = await groundRoom({
      model,
      answer: (ask, view, tools) => (ask.key === "guess" ? modelAgent.answer(ask, view, tools) : `${TREES} ${BINS}`),
    });
    for (const id of SIX) await room.act("consented", { agrees: true }, id);
    await room.opine();
    await room.close("opinions");
    await room.vote((draft) => (draft.includes("bins") ? 4 : 0));
    await room.stop();
    const real = model.requests.flatMap((one) => one.questions.map((question) => promptOf(one) + question));
    const [ann] = peopleIn(await cleared(room.store), "");
    const exchanges = await exchangesFor(ann.questions[0], toolsWith(model));
    expect(exchanges.length).toBeGreaterThan(2);
    for (const exchange of exchanges) expect(real).toContain(promptOf(exchange));
  });

  it("hides a person's earlier verdict on a draft that returns", async () => {
    const [first, second] = peopleIn(await cleared(whole.store), "")[2].questions.filter(
      ({ ask }) => ask.key === "ballot",
    );
    const labelsOf = (form) => form.fields.ratings.options.map(({ label }) => label);
    expect(labelsOf(first.ask.form)).toContain(OWN.cy);
    expect(labelsOf(second.ask.form)).toContain(OWN.cy);
    expect(first.view.heard()).toEqual([]);
    expect(labelsOf(second.view.heard()[0].form)).toEqual(labelsOf(first.ask.form).filter((one) => one !== OWN.cy));
  });

  it("prefers the draft that more people ranked higher, and a rewrite to what it rewrote", async () => {
    const [{ draftings }] = roomOf(await cleared(whole.store), "");
    const pairs = majoritiesOf(draftings[0].judgements);
    expect(pairs).toContainEqual({ better: OWN.cy, worse: OWN.flo, by: "ranking" });
    expect(pairs).toContainEqual({ better: `${OWN.cy} It should sell tea.`, worse: OWN.cy, by: "rewrite" });
    const [ab, ba] = [
      ["a", "b"],
      ["b", "a"],
    ].map(([better, worse]) => ({ better, worse, by: "ranking" }));
    expect([majoritiesOf([ab, ba]), majoritiesOf([ab, ba, ba])]).toEqual([[], [ba]]);
  });
});

function toolsWith(model) {
  const seat = { info: model.info, countTokens: model.countTokens, write() {}, weigh: model.weigh };
  return { random: seeded(1), derive: (_, work) => work(fakeInstruments()), model: async () => seat };
}

/** Three people speak in turn, and then answer one form. Cy does not agree. */
async function spoken(form, value, { speeches = {}, options = {}, by = (event) => event } = {}) {
  const room = await floor(
    async (table) => {
      for (const seat of table.members) await table.ask(`speech-${seat.id}`, seat, text("Speak."), { heardBy: "all" });
      await table.askAll("poll", table.members, form, options);
    },
    {
      seats: [
        ...people("cy", "ann", "bob").map((seat) => ({ ...seat, name: `${seat.id.toUpperCase()} Lee` })),
        MEDIATOR,
      ],
    },
  );
  const said = { cy: "My okapi grazes on the lawn each morning.", ann: "More trees.", bob: "More bins.", ...speeches };
  for (const id of ["ann", "bob"]) await room.act("consented", { agrees: true }, id);
  for (const [id, speech] of Object.entries(said)) await room.answer(id, `speech-${id}`, speech);
  for (const id of Object.keys(said)) await room.answer(id, "poll", value);
  await room.done;
  return peopleIn(await clear((await eventsIn(room.store)).map(by)), "");
}

describe("a person's answer", () => {
  const [pick, ids] = [choice(["oak", "elm"]), (all) => all.map(({ id }) => id)];

  it("is not used if it was secret, or a model or a script gave it", async () => {
    expect(ids(await spoken(pick, "elm"))).toEqual(["/ann", "/bob"]);
    expect(await spoken(pick, "elm", { options: { secret: true } })).toEqual([]);
    for (const source of ["model", "script"]) {
      const by = (event) => (event.key === "poll" && event.seat === "ann" ? { ...event, source } : event);
      expect(ids(await spoken(pick, "elm", { by }))).toEqual(["/bob"]);
    }
  });

  it.each(["I hear that an OKAPI grazes on the lawn, each morning!", "I side with CY Lee."])(
    "has nothing to go on if all that they wrote was %j",
    async (ann) => expect(ids(await spoken(pick, "elm", { speeches: { ann } }))).toEqual(["/bob"]),
  );

  const options = ["oak", "elm", "ash"];
  const form = fields({
    rated: rating(options),
    ranked: ranking(options),
    one: choice(options),
    some: choice(options, { most: 2 }),
    spent: allocation(options, { budget: 5 }),
  });
  const value = {
    rated: { oak: 0, elm: 4, ash: 1 },
    ranked: [["ash"], ["oak"], ["elm"]],
    one: ["elm"],
    some: ["oak"],
    spent: { oak: 0, elm: 5, ash: 0 },
  };

  it("becomes the labels that a local model is weighed on", async () => {
    const [{ questions }] = await spoken(form, value);
    const exchanges = await exchangesFor(questions[0], toolsWith(fakeModel({ weigh: () => [] })));
    const replies = exchanges.map(({ messages, reply }) => {
      const asked = messages.at(-1).content;
      if (asked.endsWith("letter.")) return new RegExp(`${reply}: "(\\w+)"`).exec(asked)[1];
      return `${/"(\w+)"\n[^\n]*$/.exec(asked)[1]} ${reply}`;
    });
    expect([[0, 3], [3, 5], [5, 6], [6, 9], [9]].map((span) => replies.slice(...span).sort())).toEqual([
      ["ash 2", "elm 5", "oak 1"],
      ["ash Yes", "elm No"],
      ["elm"],
      ["ash No", "elm No", "oak Yes"],
      ["ash No", "elm Yes", "oak No"],
    ]);
  });

  it("becomes the sheet that a hosted model would have to write to give that answer", async () => {
    const [{ questions }] = await spoken(form, value);
    const [{ reply }] = await exchangesFor(questions[0], toolsWith(fakeModel()));
    const tools = toolsWith(fakeModel());
    const model = { ...(await tools.model()), write: async () => ({ text: reply }) };
    expect(
      await modelAgent.answer(questions[0].ask, questions[0].view, { ...tools, model: async () => model }),
    ).toEqual(value);
  });

  it("is met by a guess pair by pair, and a tie earns a half", () => {
    const [own, guess] = [
      { oak: 4, elm: 0, ash: 4 },
      { oak: 2, elm: 2, ash: 1 },
    ].map((one) => ({ form: rating(options), value: one }));
    expect(creditsOf(own, guess)).toEqual([0.5, 0]);
    expect(nearnessOf(own, guess)).toEqual([0.5, 0.5, 0.25]);
  });
});

it("deals no case to both sides, and drops or refuses those with a tested person's words", () => {
  const request = (cases = {}) => ({ seed: 1, training: { cases, fault: (_, cause) => new Error(cause) } });
  const all = Array.from({ length: 12 }, (_, at) => ({ id: `p${at}`, words: [`${TREES} ${at}`] }));
  const nouns = ["person", "people"];
  const { train, test } = split(all, request(), nouns);
  expect([train.length, test.length, new Set([...train, ...test]).size]).toEqual([9, 3, 12]);
  const twinned = (n: number) =>
    all.map((one) => (train.slice(0, n).includes(one) ? { ...one, words: test[0].words } : one));
  expect(split(twinned(1), request(), nouns).train).toEqual(train.slice(1));
  expect(() => split(twinned(2), request(), nouns)).toThrow("overlap: 2 of 9 people");
  expect(() => split(all, request({ train: 10, test: 3 }), nouns)).toThrow("Only 12 people can be used");
  expect(() => split(all, request({ test: [1] }), nouns)).toThrow("must be a number of people");
});

describe("a training", async () => {
  const attendant = { env: { FOLKMOOT_BASE_URL: "http://127.0.0.1" }, say() {}, progress() {} };
  function save(name: string, { entries }, begun = [] as string[]) {
    const lines = [...begun];
    for (const entry of entries.slice(begun.length))
      lines.push(seal(entry, lines.length, lines.length > 0 ? JSON.parse(lines.at(-1)).hash : "").line);
    writeFileSync(join(folder, name), `${lines.join("\n")}\n`);
    return lines;
  }
  async function train(from: string[], tune: string, out: string, more = {}, flags = {}) {
    const file = join(folder, "training.yaml");
    writeFileSync(file, JSON.stringify({ model: "openai:gpt-4.1-mini", signal: { people: { from, tune } }, ...more }));
    const prospect = await planTraining(file, { dataOnly: true, out: join(folder, out), ...flags }, attendant);
    return prospect.carryOut();
  }
  const [one, two] = [await ground({ agreeing: ALL_BUT_FLO }), await ground({ agreeing: ALL_BUT_FLO, tag: " Soon." })];
  const lines = save("one.jsonl", one.store);
  save("two.jsonl", two.store);
  const both = ["one.jsonl", "two.jsonl"];

  it.each(["proxies", "mediator"])("of the %s writes files that name nobody and hold no barred word", async (tune) => {
    const { data, notes } = await train(both, tune, tune);
    expect(data.examples).toBeGreaterThan(3);
    expect(notes[0]).toContain("Of 12 people in 2 rooms, 10 agreed to training.");
    const read = (name: string) => readFileSync(join(folder, tune, "data", name), "utf8");
    const everything = readdirSync(join(folder, tune, "data"))
      .map(read)
      .join();
    expect(everything).toContain("kiosk");
    expect(everything).not.toMatch(FLOS);
    expect(everything).not.toMatch(/\b(?:ann|bob|cy|dee|eve|flo)\b/i);
    expect(rowsOf(read("origins.jsonl"))).toHaveLength(data.examples);
  });

  it.each(["proxies", "mediator"])("of the %s counts its tests' calls in the estimate", async (tune) => {
    const file = join(folder, "estimated.yaml");
    writeFileSync(file, JSON.stringify({ model: `local:${SMALLEST}`, signal: { people: { from: both, tune } } }));
    const host = { ...attendant, env: { FOLKMOOT_PYTHON: "true" } };
    const estimateOf = async (dataOnly: boolean) =>
      (await planTraining(file, { dataOnly, out: join(folder, "estimated") }, host)).estimate;
    const { calls, input } = await estimateOf(false);
    expect(calls).toBeGreaterThanOrEqual(4);
    expect(input).toBeGreaterThan(10 * calls);
    expect((await estimateOf(true)).calls).toBe(0);
  });

  it("is not carried on once someone has withdrawn, even beside an older export", async () => {
    await train(both, "proxies", "again");
    await train(both, "proxies", "again");
    await one.act("consented", { agrees: false }, "eve");
    save("later.jsonl", one.store, lines);
    const from = ["later.jsonl", ...both];
    expect((await train(from, "proxies", "afresh")).notes[0]).toContain("Of 12 people in 2 rooms, 9 agreed");
    save("one.jsonl", one.store, lines);
    await expect(train(both, "proxies", "again")).rejects.toThrow(/someone withdraws.*delete this folder/);
  });

  it("says what is wrong before any work", async () => {
    save("none.jsonl", (await ground({ agreeing: [] })).store);
    const refusal = (...given: Parameters<typeof train>) => expect(train(...given)).rejects;
    await refusal(["none.jsonl"], "proxies", "x").toThrow("The data set is empty. Of 6 people in 1 room, 0 agreed");
    await refusal(["postgres:///rooms"], "proxies", "x").toThrow("folkmoot backup");
    await refusal(["two.jsonl"], "mediator", "x").toThrow("Only 1 room can be used");
    await refusal(["two.jsonl", "nowhere"], "proxies", "x").toThrow(/training\.yaml.*nowhere.*There is no room here/);
    await refusal(both, "proxies", "x", { brief: { question: "Why?" } }).toThrow(
      "learns from rooms, and plays nothing",
    );
    await refusal(both, "proxies", "x", {}, { embedder: "openai:any" }).toThrow("hosted embedder");
  });
});
