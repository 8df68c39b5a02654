import { describe, expect, it } from "vitest";
import { inventedOpinions, QUESTION } from "../../../test/opinions.ts";
import { fakeInstruments, fakeModel, memoryStore, promptOf, sit } from "../../../test/table.ts";
import { modelAgent } from "../../agents/agent.ts";
import { ModelError } from "../../core/errors.ts";
import { range } from "../../maths/lists.ts";
import { isCoded } from "../../opinion/themes/shape.ts";
import { companyOf, fitted } from "../../run/estimate.ts";
import { consult } from "./consult.ts";
import { TICKED, tickedParts } from "./returns.ts";

const OBSERVER = { id: "observer", role: "observer", kind: "model" };
const PARK = inventedOpinions(30, 0).map(({ text }) => text);
const LONE = "A child could drown where the weir fence has rotted away.";
const LIST = [{ name: "Oak trees" }, { name: "Litter bins" }];

const seatsOf = (texts) => [...texts.map((opinion, at) => ({ id: `p${at}`, opinion })), OBSERVER];
const run = (texts, settings, setup = {}) =>
  sit(consult, { question: QUESTION, seats: seatsOf(texts), settings, ...setup });
const textOf = (texts, { response, span }) => texts[Number(response.slice(1))].slice(...span);
const raisers = ({ themes, codes }, pattern) =>
  codes
    .filter((code) => isCoded(code) && pattern.test(themes.find(({ id }) => id === code.theme).name))
    .map(({ response }) => response)
    .sort();
const writers = (texts, pattern) => texts.flatMap((text, at) => (pattern.test(text) ? `p${at}` : [])).sort();

/** Answers as a careful reader would, going by a word for each theme. */
function reader(words, change = (_key, value) => value) {
  return ({ key, form, show }) => {
    const rows = show.find(({ kind }) => kind === "table")?.rows ?? [];
    if (/^(?:notes|list)/.test(key)) {
      const names = Object.keys(words).filter((name) => rows.some(([text]) => words[name].test(text)));
      return change(
        key,
        names.map((name) => ({ name, description: "Remarks on it." })),
      );
    }
    const codes = form.fields.codes.item.fields.theme.options.flatMap(({ id, label }) =>
      rows.flatMap(([sentence, text]) =>
        words[label.split(":")[0]]?.test(text) ? [{ sentence, theme: id, stance: "supports" }] : [],
      ),
    );
    const points = rows.flatMap(([sentence, text]) => (/weir/.test(text) ? [{ sentence, kind: "safety" }] : []));
    return change(key, { codes, points });
  };
}
const WORDS = { "Oak trees": /oak/i, "Litter bins": /bins/i };

describe("by embeddings", () => {
  it("finds and names each theme, and gives an answer all that it raises", async () => {
    const { outcome, puts } = await run(PARK, { judge: 0 });
    expect([outcome.themes.length, puts.length, outcome.method]).toEqual([5, 0, "sift"]);
    for (const pattern of [/oak|trees|shade/i, /swings|playground/i, /footpaths/i, /bins|litter/i, /toilets/i])
      expect(raisers(outcome, pattern)).toEqual(writers(PARK, pattern));
  });

  it("codes a given list, quotes the sentence that raises each theme, and looks further only if asked", async () => {
    const { outcome } = await run(PARK, { judge: 0, themes: LIST });
    expect(outcome.themes.map(({ name, origin }) => [name, origin])).toEqual(LIST.map(({ name }) => [name, "given"]));
    expect(raisers(outcome, /Oak/)).toEqual(writers(PARK, /oak/));
    for (const code of outcome.codes.filter((one) => isCoded(one) && one.theme === "t2"))
      expect(textOf(PARK, code)).toMatch(/^[^.]*bins[^.]*\.$/);
    const more = await run(PARK, { judge: 0, themes: LIST, discover: true });
    expect(more.outcome.themes.map(({ origin }) => origin)).toEqual(["given", "given", "found", "found", "found"]);
  });

  it.each([[[]], [LIST]])(
    "puts first a point about safety from inside an answer with themes, given %j",
    async (themes) => {
      const texts = [...PARK, `${PARK[0]} ${LONE} ${PARK[1]} Thanks for asking.`, "Thank you.", "N/A", "Yes"];
      const { outcome } = await run(texts, { judge: 0, themes });
      expect([textOf(texts, outcome.oneOffs[0]), outcome.oneOffs[0].concern]).toEqual([LONE, "safety"]);
      expect(outcome.oneOffs.map((point) => textOf(texts, point)).join()).not.toMatch(/Thank|N\/A|Yes/);
      expect(JSON.stringify(outcome)).not.toMatch(/weir|should/);
    },
  );

  it("lists an answer that has no theme, and finds none among three that differ", async () => {
    const texts = ["Please mend the bandstand roof.", "Geese chase my terrier.", "Bicycles go too fast."];
    const { outcome } = await run(texts, { judge: 0 });
    expect([outcome.themes, outcome.oneOffs.map((point) => textOf(texts, point)).sort()]).toEqual([
      [],
      texts.toSorted(),
    ]);
  });

  it("takes one-word answers, and names themes in the answers' language", async () => {
    const words = [...range(6).map(() => "Parking"), ...range(4).map(() => "toilets"), "Toilets!", "geese"];
    const { outcome } = await run(words, { judge: 0 });
    expect(outcome.themes.map(({ name }) => [name, raisers(outcome, new RegExp(name)).length])).toEqual([
      ["Parking", 6],
      ["Toilets", 5],
    ]);
    const german = ["breite", "sichere", "neue", "gute"].flatMap((how) => [
      `Wir wollen ${how} Radwege in der Stadt.`,
      `Die hohen Mieten sind das Problem, ${how[0]}.`,
    ]);
    expect(
      (await run(german, { judge: 0 })).outcome.themes
        .map(({ name }) => name)
        .sort()
        .join(),
    ).toMatch(/Mieten.*Radwege/);
  });

  it("lets a word that says nothing alone stand in a name", async () => {
    const texts = [...PARK, ...["Save", "Fund", "Extend", "Paint"].map((verb) => `${verb} our day centre.`)];
    expect(raisers((await run(texts, { judge: 0 })).outcome, /^Day centre$/)).toEqual(writers(texts, /centre/));
  });

  it("gives a theme to nobody if nobody raises it", async () => {
    const { outcome } = await run(PARK, { judge: 0, themes: [...LIST, { name: "Harbour dredging" }] });
    expect(raisers(outcome, /Harbour/)).toEqual([]);
  });

  it("makes no theme of the question's own subject, or of bare praise", async () => {
    const points = ["prevents bullying", "costs money"];
    const texts = range(24).map((at) => `Mostly good. School uniform ${points[at % 2]} ${"x".repeat(1 + (at % 6))}y.`);
    const { outcome } = await run(texts, { judge: 0 }, { question: "Should we keep school uniform?" });
    expect(outcome.themes.map(({ name }) => name).sort()).toEqual([
      expect.stringMatching(/^Bullying/),
      expect.stringMatching(/money/i),
    ]);
  });

  it("shares themes among questions on one subject, and not among others", async () => {
    const parts = PARK.map((text, at) =>
      [text, PARK.at(-at), `Library fines seem ${at % 2 ? "steep" : "harsh"}.`].map((answer, place) => ({
        kind: "text",
        title: `Part ${place}`,
        text: answer,
      })),
    );
    const { outcome } = await run(parts, { judge: 0 });
    expect(outcome.themes.map(({ questions }) => `${questions}`)).toEqual([...range(5).map(() => "q1,q2"), "q3"]);
  });

  it("gives a lone point the sentence that it leans on, and lists a risk once if a few report it", async () => {
    const leaning = "The weir fence has rotted away. It could collapse and kill someone.";
    const { outcome } = await run([...PARK, `${PARK[0]} ${leaning}`], { judge: 0 });
    expect(outcome.oneOffs.map((point) => textOf([...PARK, `${PARK[0]} ${leaning}`], point))).toEqual([leaning]);
    const texts = [...PARK, ...range(4).map((at) => `${PARK[at]} A child could fall into the canal and drown.`)];
    const few = await run(texts, { judge: 0, themes: LIST });
    expect(few.outcome.oneOffs.filter((point) => /drown/.test(textOf(texts, point)))).toHaveLength(1);
  });

  it("keeps the given themes when nobody wrote anything", async () => {
    const { outcome } = await sit(consult, { seats: [{ id: "a", ratings: [] }, OBSERVER], settings: { themes: LIST } });
    expect([outcome.themes.length, outcome.codes, outcome.oneOffs]).toEqual([2, [], []]);
  });

  it("finds themes under each question apart, and keeps a given one to the question that it names", async () => {
    const parts = (text) => ["What should change?", "What else?"].map((title) => ({ kind: "text", title, text }));
    const { outcome } = await run(PARK.map(parts), {
      judge: 0,
      themes: [{ name: "Oak trees", question: "what else" }],
      discover: true,
    });
    expect(new Set(outcome.codes.filter(({ theme }) => theme === "t1").map(({ question }) => question))).toEqual(
      new Set(["q2"]),
    );
    expect(["q1", "q2"].map((id) => outcome.themes.filter(({ questions }) => `${questions}` === id).length)).toEqual([
      5, 5,
    ]);

    const { record } = await run(PARK.slice(0, 2).map(parts), { judge: 0 });
    const causeFor = (question) =>
      consult.misfits(consult.settings.parse({ themes: [{ name: "Trees", question }] }), record.members, {}, record)[0]
        ?.cause;
    expect([causeFor("q2"), causeFor("What should change?"), causeFor("")]).toEqual([undefined, undefined, undefined]);
    expect(causeFor("Why")).toMatch(/"Trees" is for "Why", which is no open question.*q1 \("What should change\?"\)/);
    expect(causeFor("What")).toMatch(/could be q1 .*, q2 /);
  });
});

describe("those who are not to be published", () => {
  const texts = [...PARK, ...["Mend", "Paint", "Shut", "Open"].map((verb) => `${verb} Zorbington allotment sheds.`)];
  async function withHidden(settings, answer, all = texts, hidden = writers(texts, /(?<!Open )Zorb/)) {
    const store = memoryStore();
    await sit(async () => null, { question: QUESTION, seats: seatsOf(all), store });
    const seated = store.entries.filter(({ heading }) => !["started", "finished"].includes(heading.type));
    // One quotable writer is too few to lend the word.
    const ticks = hidden.map((seat) => ({
      heading: { type: "told", step: "", key: TICKED, seat, audience: [] },
      content: JSON.stringify({ topic: TICKED, parts: tickedParts({ closed: [], traits: [], mayPublish: false }) }),
    }));
    return (await sit(consult, { store: memoryStore([...seated, ...ticks]), settings, answer })).outcome;
  }

  it("are counted, and lend no word to a name", async () => {
    const outcome = await withHidden({ judge: 0 });
    expect(raisers(outcome, /^Unnamed/)).toEqual(writers(texts, /Zorb/));
    expect(JSON.stringify(outcome)).not.toMatch(/Zorb|allotment/i);
  });

  it("lend none to a name that a model wrote", async () => {
    const outcome = await withHidden({}, reader({ ...WORDS, "Zorbington sheds": /Zorb/ }));
    expect(raisers(outcome, /Oak/)).toEqual(writers(texts, /oak/));
    expect(JSON.stringify(outcome)).not.toMatch(/Zorb/i);
    expect([raisers(outcome, /^Unnamed theme t3$/), outcome.themes[2].id]).toEqual([writers(texts, /Zorb/), "t3"]);
    expect(outcome.caveats).toEqual([expect.stringMatching(/left unnamed/)]);
  });

  it("do not hide a risk that someone else reports too", async () => {
    const all = [...PARK, LONE, LONE];
    const { oneOffs } = await withHidden({ judge: 0, themes: LIST }, undefined, all, ["p30"]);
    expect(oneOffs.map(({ response }) => response)).toEqual(["p31"]);
  });
});

describe("a campaign", () => {
  const LETTER =
    "Save our historic bowling green from the developers. Generations of pensioners have bowled there each summer since the war.";
  const texts = [...PARK, ...range(40).map(() => LETTER), `${LETTER} ${LONE}`];

  it("has a theme that each copy carries, and what one copy adds is still seen", async () => {
    const { outcome } = await run(texts, { judge: 0 });
    const carried = outcome.codes.filter((code) => isCoded(code) && Number(code.response.slice(1)) >= PARK.length);
    expect([outcome.themes.length, carried.length, new Set(carried.map(({ theme }) => theme)).size]).toEqual([
      6, 41, 1,
    ]);
    expect(outcome.oneOffs.map((point) => textOf(texts, point))).toEqual([LONE]);
  });

  it("has a copy that changes one word read for itself, even if it comes first", async () => {
    const all = [LETTER.replace("bowled", "drowned"), ...PARK, ...range(10).map(() => LETTER)];
    const { outcome } = await run(all, {}, { answer: reader({ ...WORDS, "Pensioners bowled": /bowled/ }) });
    expect(raisers(outcome, /Pensioners/)).toEqual(writers(all, /bowled/));
    const sifted = await run(all, { judge: 0 });
    expect(sifted.outcome.oneOffs.map((point) => textOf(all, point))).toEqual([expect.stringMatching(/drowned/)]);
  });

  it("is read once by a model", async () => {
    const { outcome, puts } = await run(texts, {}, { answer: reader({ ...WORDS, "Bowling green": /bowling/i }) });
    expect(
      JSON.stringify(puts.filter(({ ask }) => ask.key.startsWith("code")).map(({ ask }) => ask.show)).match(
        /historic/g,
      ),
    ).toHaveLength(1);
    expect(raisers(outcome, /Bowling/)).toHaveLength(41);
  });
});

describe("by a capable model", () => {
  const texts = [...inventedOpinions(30, 1).map(({ text }) => text), `${PARK[0]} ${LONE}`];

  it("shows it every sentence in finding and in coding, and takes its themes, stances and points", async () => {
    const { outcome, puts } = await run(texts, { partLength: 600 }, { answer: reader(WORDS) });
    for (const stage of ["notes", "code"]) {
      const shown = JSON.stringify(puts.filter(({ ask }) => ask.key.startsWith(stage)).map(({ ask }) => ask.show));
      for (const sentence of texts.flatMap((text) => text.split(/(?<=\.) /))) expect(shown).toContain(sentence);
    }
    expect([outcome.method, outcome.caveats, outcome.themes.map(({ name }) => name).sort()]).toEqual([
      "read",
      [],
      ["Litter bins", "Oak trees"],
    ]);
    expect(raisers(outcome, /Oak/)).toEqual(writers(texts, /oak/));
    expect(new Set(outcome.codes.filter(isCoded).map(({ stance }) => stance))).toEqual(new Set(["supports"]));
    expect([textOf(texts, outcome.oneOffs[0]), outcome.oneOffs[0].concern]).toEqual([LONE, "safety"]);
  });

  it("shows it a common sentence in each answer that has it, and identical answers once", async () => {
    const all = ["Plant oak trees. It is vital.", "Empty the bins. It is vital.", "Empty the bins. It is vital."];
    const { outcome, puts } = await run(all, { themes: LIST }, { answer: reader(WORDS) });
    const rows = puts.flatMap(({ ask }) => ask.show.at(-1).rows.map(([label]) => label));
    expect([rows, raisers(outcome, /Litter/)]).toEqual([
      ["1.1", "1.2", "2.1", "2.2"],
      ["p1", "p2"],
    ]);
  });

  it("lists what only one person raised, though it looks like much else", async () => {
    const all = [...PARK, `${PARK[0]} The council should repair broken playground slides.`];
    const { outcome } = await run(all, {}, { answer: reader({ ...WORDS, "Playground slides": /slides/ }) });
    expect([outcome.themes.length, outcome.oneOffs.map((point) => textOf(all, point)).join()]).toEqual([
      2,
      expect.stringMatching(/slides/),
    ]);
  });

  it("keeps each warning: of a like risk elsewhere, called plain later, or given with made-up codes", async () => {
    const risks = ["Mill", "Station"].map((name) => `The old iron railing beside the weir on ${name} Road has rusted.`);
    const all = [...PARK, ...risks];
    const muddled = (_, { codes, points }) => ({
      codes: codes.map((code) => ({ ...code, sentence: "99.9" })),
      points: [...points, ...points.map((point) => ({ ...point, kind: "other" }))],
    });
    for (const change of [(key, value) => ({ ...muddled(key, value), codes: value.codes }), muddled]) {
      const { outcome } = await run(all, { themes: LIST }, { answer: reader(WORDS, change) });
      const pressing = outcome.oneOffs.filter(({ concern }) => concern === "safety");
      expect(pressing.map((point) => textOf(all, point)).sort()).toEqual(risks);
    }
  });

  it("falls back on embeddings for a batch whose sentences it made up", async () => {
    const inventing = (key, value) =>
      key === "code-1" ? { ...value, codes: value.codes.map((code) => ({ ...code, sentence: "99.9" })) } : value;
    const { outcome } = await run(texts, { themes: LIST, partLength: 2000 }, { answer: reader(WORDS, inventing) });
    expect(outcome.caveats).toEqual([expect.stringMatching(/no usable coding for 1 of \d+ batches/)]);
    expect(raisers(outcome, /Oak/)).toEqual(writers(texts, /oak/));
  });

  it("does not take codes that are no better than chance", async () => {
    const swapping = (_, value) => ({
      ...value,
      codes: value.codes.map((code) => ({ ...code, theme: code.theme === "t1" ? "t2" : "t1" })),
    });
    const { outcome } = await run(PARK, { themes: LIST }, { answer: reader(WORDS, swapping) });
    expect([outcome.method, raisers(outcome, /Oak/)]).toEqual(["sift", writers(PARK, /oak/)]);
  });

  it.each([
    ["fails", () => Promise.reject(new ModelError("failed", "Down."))],
    ["writes no JSON", () => "Certainly!"],
    ["fills the form with rubbish", undefined],
  ])("does it all by embeddings, and says so, if it %s", async (_, write) => {
    const { outcome } = await run(PARK, {}, { answer: modelAgent, model: fakeModel({ write }) });
    expect([outcome.method, outcome.themes.length, raisers(outcome, /toilets/i)]).toEqual([
      "sift",
      5,
      writers(PARK, /toilets/),
    ]);
    expect(outcome.caveats.join(" ")).toMatch(/no usable themes.*no usable coding/);
  });

  it("records its prompts as references to people's words", async () => {
    const [store, model] = [memoryStore(), fakeModel()];
    await run(texts, {}, { answer: modelAgent, model, store });
    expect(model.requests.map(promptOf).join()).toContain(LONE);
    expect(store.entries.filter(({ content }) => content.includes("weir")).map(({ heading }) => heading.key)).toEqual([
      "opinion",
    ]);
  });
});

describe("the judging of doubtful cases", () => {
  const texts = [...PARK, ...range(12).map((at) => `Old ${at % 2 ? "trees" : "bins"} stand beside gate ${at}.`)];
  const verdicts =
    (verdict) =>
    ({ form }) =>
      Object.fromEntries(form.options.map(({ id }, at) => [id, verdict(at, form.scale.length - 1)]));
  const judged = async (settings, answer) =>
    (await run(texts, { themes: LIST, method: "sift", ...settings }, { answer })).outcome;
  const coded = ({ codes }) => codes.filter(isCoded).map(({ response, theme }) => `${response} ${theme}`);

  it("follows a capable model, and leaves the sure cases alone", async () => {
    const [yes, no] = [
      await judged(
        {},
        verdicts((_, top) => top),
      ),
      await judged(
        {},
        verdicts(() => 0),
      ),
    ];
    expect([yes.judged > 0, coded(yes).length - coded(no).length]).toEqual([true, yes.judged]);
    expect(raisers(no, /Oak/)).toEqual(expect.arrayContaining(writers(texts, /oak/)));
  });

  it("changes nothing if a small model says yes to everything, or if the model fails", async () => {
    const plain = coded(await judged({ judge: 0 }));
    expect(
      coded(
        await judged(
          { small: true },
          verdicts((_, top) => top),
        ),
      ),
    ).toEqual(plain);
    const failed = await judged({}, () => "rubbish");
    expect([coded(failed), failed.caveats]).toEqual([plain, [expect.stringMatching(/left to the embeddings/)]]);
  });
});

it("resumes without embedding or asking again", async () => {
  const store = memoryStore();
  const whole = await run(PARK, {}, { answer: reader(WORDS), store });
  const instruments = { ...fakeInstruments(), embed: () => Promise.reject(new Error("Embedded again.")) };
  const again = await run(PARK, {}, { store: memoryStore(store.entries.slice(0, -1)), instruments });
  expect([again.outcome, again.puts]).toEqual([whole.outcome, []]);
});

it("plans for the entailment model under a yes-or-no question", () => {
  const comparesFor = (question) =>
    consult
      .plan(consult.settings.parse({}), { question, respondents: 500, sentences: 2000, opinionTokens: 50 })
      .find(({ key }) => key === "stances").compares;
  expect([comparesFor("Should we close the park?"), comparesFor(QUESTION)]).toEqual([800, 0]);
});

it("suits the method to the model, and stays within a cap on calls", async () => {
  const texts = inventedOpinions(60, 2).map(({ text }) => text);
  const { record, puts } = await run(texts, {}, { answer: reader(WORDS) });
  const planned = (small, cap, settings = {}) => {
    const outlook = {
      company: companyOf(record),
      procedures: [consult],
      models: [fakeModel({ info: { small } }).info],
      embedder: "local",
      concurrency: 4,
    };
    return fitted([{ key: "consult", procedure: "consult", settings }], outlook, cap);
  };
  expect(planned(false, null).estimate.calls).toBeGreaterThanOrEqual(puts.length);
  expect([planned(true, null).agenda[0].settings.method, planned(true, null).notes]).toEqual(["sift", []]);
  expect(planned(true, null, { method: "read" }).agenda[0].settings.method).toBe("read");
  for (const cap of [1, 2, 9]) {
    const { agenda, estimate } = planned(false, cap);
    expect(estimate.calls).toBeLessThanOrEqual(cap);
    expect((await run(texts, agenda[0].settings)).puts.length).toBeLessThanOrEqual(estimate.calls);
  }
});
