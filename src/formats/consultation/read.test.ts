import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { range } from "../../maths/lists.ts";
import { type FullOptions, readInFull } from "./read.ts";

const file = join(await mkdtemp(join(tmpdir(), "folkmoot-in-full-")), "survey.csv");
afterAll(() => rm(join(file, ".."), { recursive: true }));

async function read(lines: string[], options?: FullOptions) {
  await writeFile(file, lines.join("\r\n"));
  const { aliases, ...table } = await readInFull(file, options);
  return {
    ...table,
    ids: table.respondents.map(({ id }) => id),
    asked: table.open.map(({ text }) => text),
    fates: table.unused.map(({ row, fate, reason }) => `${row} ${fate}: ${reason}`),
    notes: table.notes.join(" "),
    everything: JSON.stringify(table),
  };
}

const A = "Close it on Saturdays but keep the buses.";
const B = "Keep it open because my customers drive.";
const C = "Try it for one summer first.";
const own = (at: number): string => `${[A, B, C][at % 3]} That is point ${at} of mine.`;
const cell = (text: string): string => `"${text.replaceAll('"', '""')}"`;
const times = (count: number, ...values: string[]): string[] => range(count).flatMap(() => values);
/** A table with one column under test, beside an open question. */
const withColumn = (heading: string, values: string[]): string[] => [
  `id,${cell(heading)},What should change?`,
  ...values.map((value, at) => `p${at + 1},${cell(value)},${own(at)}`),
];

describe("rows", () => {
  it("are each used, empty, duplicate or excluded", async () => {
    const table = await read(
      [
        "id,Email,Ward,Do you agree?,Why?,Test",
        `1,ann@example.org,North,Yes,${A},`,
        "2,bo@example.org,North,No,,no",
        "3,cy@example.org,South,,n/a,",
        ",,,,,",
        `1,ann@example.org,North,yes,${A},`,
        `4,ANN@example.org,North,Yes,${A},`,
        `5,ann@example.org,North,No,${B},`,
        `6,di@example.org,South,Yes,${A},x`,
        `7,ed@example.org,South,Yes,${A},`,
        `8,fay@example.org,South,No,${C},`,
        ",,,,,",
      ],
      { exclude: ["Test", "Email=Fay@example.org"] },
    );
    expect(table.ids).toEqual(["1", "2", "5", "7"]);
    expect(table.fates).toEqual([
      "4 empty: no question was answered",
      "5 empty: the row is blank",
      "6 duplicate: the same id and answers as row 2",
      "7 duplicate: the same e-mail address and answers as row 2",
      '9 excluded: marked in "Test"',
      '11 excluded: an excluded value in "Email"',
    ]);
    expect(table.closed.map(({ text }) => text)).toEqual(["Do you agree?"]);
    expect(table.opinions[1]).toEqual({ id: "2", answers: [] });
    expect(table.everything).not.toMatch(/example/i);
  });

  it("are not doubled by a blank line after each", async () => {
    expect((await read(["id,Why?", "", `1,${A}`, "", `2,${B}`, "", `3,${C}`, ""])).fates).toEqual([]);
  });

  it("of different people are kept, though one site sent them all", async () => {
    const lines = [
      "Name,Email,Why?",
      ...["Ann Lee", "Bo Chen", "Ann Lee"].map((name) => `${name},send@example.org,${A}`),
    ];
    expect((await read(lines)).ids).toEqual(["row-2", "row-3"]);
  });

  it("are duplicates by a reference that others lack, or by the second at which they were sent", async () => {
    const refs = ["Ref,Why?,Publish", ...range(5).map((at) => `A${at},${own(at)},Y`), `,${A},Y`, `A0,${own(0)},N`];
    const byRef = await read(refs);
    expect(byRef.fates).toEqual(["8 duplicate: the same id and answers as row 2"]);
    expect(byRef.respondents[0]).toMatchObject({ id: "A0", mayPublish: false });
    const timed = ["Timestamp,Why?", ...times(2, `2026-03-01 10:04:11,${A}`), ...times(3, `2026-03-02 09:00:05,${B}`)];
    expect((await read(timed)).fates).toEqual(["3 duplicate: the same time and answers as row 2"]);
    const { fates, notes } = await read(["Why?", A, B, A]);
    expect([fates, notes]).toEqual([[], expect.stringContaining("Counted row 4, though the same as an earlier row")]);
  });

  it("are empty where the tool wrote Not Answered", async () => {
    const table = await read(["id,Why?,Confidential", `1,${A},Not Answered`, "2,Not Answered,Not Answered"]);
    expect([table.fates, table.respondents[0]?.mayPublish]).toEqual([["3 empty: no question was answered"], true]);
  });

  it("with one id and different closed answers are refused", async () => {
    const lines = ["id,Do you agree?,Why?", `1,Yes,${A}`, `1,No,${A}`];
    await expect(read(lines)).rejects.toThrow('rows 2 and 3, column "id": The id "1" is used twice.');
    expect((await read(lines, { exclude: ["Do you agree?=no"] })).ids).toEqual(["1"]);
  });

  it("are excluded as previews, and by a value under a heading that holds =", async () => {
    const lines = ["id,Status,Rank (1=low),Why?", `1,Spam,2,${A}`, `2,Complete,1,${B}`, `3,Complete,2,${C}`];
    const table = await read(lines, { exclude: ["Rank (1=low)=1", "Status=Draft"] });
    expect(table.fates).toEqual([
      "2 excluded: marked as a preview, a test or spam",
      '3 excluded: "1" in "Rank (1=low)"',
    ]);
    expect(table.notes).toContain("--exclude fits no row");
  });

  it.each([
    [{ exclude: ["Ward"] }, "Every row is excluded"],
    [{ exclude: ["Wrad=North"] }, '--exclude "Wrad" names no column. Did you mean "Ward"?'],
    [{ by: ["Email"] }, '--by "Email" holds contact details'],
    [{ by: ["id"] }, '--by "id" holds ids'],
    [{ closed: ["Email"] }, '--closed "Email" holds contact details'],
    [{ doNotPublish: "Secret" }, '--do-not-publish "Secret" names no column'],
    [{ text: ["Confidential"] }, '"Confidential" says who may be published'],
  ])("are not read with %j", async (options, message) => {
    const lines = ["id,Email,Ward,Why?,Confidential", `1,a@example.org,North,${A},x`, `2,b@example.org,South,${B},`];
    await expect(read(lines, options)).rejects.toThrow(message);
  });
});

describe("closed questions", () => {
  it.each([
    [
      "How far do you agree?",
      ["Disagree", "strongly  agree", "Don't know", "Agree", "Strongly agree", "AGREE", "Neither agree nor disagree"],
      ["Strongly agree", "Agree", "Neither agree nor disagree", "Disagree", "Don't know"],
    ],
    ["Support", ["no", "No", "Yes", "N", "y", "Not sure"], ["Yes", "No", "Not sure"]],
    ["Rate the plan", ["5", "1", "2", "5", "4", "-99"], ["1", "2", "3", "4", "5"]],
    ["Q3", ["5 - Very good", "1 - Very poor", "3", "3", "5 - Very good"], ["1 - Very poor", "3", "5 - Very good"]],
    [
      "How often do you visit?",
      ["Never", "Weekly", "Never", "Daily", "Monthly"],
      ["Daily", "Weekly", "Monthly", "Never"],
    ],
    [
      "How safe is it?",
      ["Not at all safe", "Very safe", "Not very safe", "Fairly safe"],
      ["Very safe", "Fairly safe", "Not very safe", "Not at all safe"],
    ],
    ["How many minutes would you walk?", times(3, "Over 10", "5-10", "Under 5"), ["Under 5", "5-10", "Over 10"]],
    [
      "Which option?",
      [...times(15, "Option B"), ...times(9, "Option A"), "Option C"],
      ["Option B", "Option A", "Option C"],
    ],
    ["Preferred location", times(3, "The green", "The quay", "The green"), ["The green", "The quay"]],
    ["Should it go ahead?", times(3, "No", "Yes, with changes", "Yes"), ["Yes", "Yes, with changes", "No"]],
    [
      "Which do you prefer?",
      times(4, "Close the street to all cars at weekends.", "Leave the street just as it is now."),
      ["Close the street to all cars at weekends.", "Leave the street just as it is now."],
    ],
    ["Should the council publish its spending?", ["Yes", "No", "Yes"], ["Yes", "No"]],
    ["Would you like to share your views?", ["Yes", "No", "Yes"], ["Yes", "No"]],
    ["Can we use the car park for a market?", ["Yes", "No", "Yes"], ["Yes", "No"]],
    ["Your view on public transport", ["Good", "Poor", "Good"], ["Good", "Poor"]],
    ["Your views on private cars and confidentiality", ["Good", "Poor", "Good"], ["Good", "Poor"]],
    ["Do you support the plan? (Your answer may be published.)", ["Yes", "No", "Yes"], ["Yes", "No"]],
  ])("are found under %s, with their options in order", async (text, values, options) => {
    const table = await read(withColumn(text, values));
    expect(table.closed).toEqual([{ text, options, isMultiple: false }]);
    expect([table.asked, table.doNotPublish]).toEqual([["What should change?"], null]);
  });

  it.each([";", "; ", ", ", ",", "|", "\n"])("may have several ticks parted by %j", async (separator) => {
    const [bus, parks, bikes] = ["Buses", "Parks, gardens and trees", "Bikes (hired, owned)"] as const;
    const ticks = [[bus, parks], [parks], [bikes, bus], [bus], [parks, bikes], [bus, "my own donkey Dobbin"]];
    const table = await read(
      withColumn(
        "What matters to you?",
        ticks.map((some) => some.join(separator)),
      ),
    );
    expect(table.closed).toEqual([
      { text: "What matters to you?", options: [bus, parks, bikes, "Other"], isMultiple: true },
    ]);
    expect(table.respondents.map(({ closed }) => closed[0])).toEqual([...ticks.slice(0, -1), [bus, "Other"]]);
  });

  it.each([
    [
      "SurveyMonkey",
      ["Respondent ID,How do you travel?,,,,Why?", ",Bus,Car,Tram,Other (please specify),Open-Ended Response"],
      ["Bus,Car,,", ",Car,,", ",,,Dobbin"],
    ],
    [
      "Qualtrics",
      [
        "ResponseId,Q1_1,Q1_2,Q1_3,Q1_4,Q1_4_TEXT,Q2",
        `Response ID,${["Bus", "Car", "Tram", "Other"].map((one) => `How do you travel? - Selected Choice - ${one}`)},How do you travel? - Other - Text,Why?`,
      ],
      ["1,1,,,", "0,1,0,0,", "-99,,,1,Dobbin"],
    ],
    [
      "REDCap",
      [`id,${["Bus", "Car", "Tram", "Other"].map((one) => `How do you travel? (choice=${one})`)},Why?`],
      [
        "Checked,Checked,Unchecked,Unchecked",
        "Unchecked,Checked,Unchecked,Unchecked",
        "Unchecked,Unchecked,Unchecked,Checked",
      ],
    ],
  ])("are gathered from %s's columns", async (_, header, rows) => {
    const table = await read([...header, ...rows.map((row, at) => `${101 + at},${row},${own(at)}`)]);
    expect(table.closed).toEqual([
      { text: "How do you travel?", options: ["Car", "Bus", "Tram", "Other"], isMultiple: true },
    ]);
    expect(table.respondents.map(({ closed }) => closed[0])).toEqual([["Bus", "Car"], ["Car"], ["Other"]]);
    expect(table.everything).not.toContain("Dobbin");
  });

  it("are gathered from columns that are headed by the option alone", async () => {
    const { closed } = await read(["id,Bus,Car,Why?", `1,Bus,Car,${A}`, `2,,Car,${B}`]);
    expect(closed).toEqual([{ text: "Bus / Car", options: ["Car", "Bus"], isMultiple: true }]);
  });

  it("count only the first choice of a ranking", async () => {
    const table = await read(withColumn("Priorities", ["Trees;Seats;Bins;", "Seats;Bins;Trees;", "Trees;Bins;Seats;"]));
    expect(table.closed).toEqual([
      { text: "Priorities (first choice)", options: ["Trees", "Seats", "Bins"], isMultiple: false },
    ]);
    expect(table.respondents.flatMap(({ closed }) => closed)).toEqual([["Trees"], ["Seats"], ["Trees"]]);
  });

  it("in a grid stay apart", async () => {
    const table = await read(["id,Do you want [Trees],Do you want [Benches]", "1,Yes,No", "2,No,Yes", "3,,"]);
    expect(table.closed.map(({ text }) => text)).toEqual(["Do you want [Trees]", "Do you want [Benches]"]);
    expect([table.asked, table.ids, table.fates]).toEqual([[], ["1", "2"], ["4 empty: no question was answered"]]);
  });

  it("count people's own words as Other, and read a whole sentence as an answer", async () => {
    const point = "I stopped walking because the wall by the school is leaning";
    const table = await read(
      withColumn("How do you travel?", [...times(15, "Bus", "Car"), "Horse", "Other: ferry", point]),
    );
    expect(table.closed[0]?.options).toEqual(["Bus", "Car", "Other"]);
    expect(table.asked).toEqual(["What should change?", "How do you travel? - Other"]);
    expect(table.opinions.at(-1)?.answers.map(({ text }) => text)).toContain(point);
    expect(table.everything).not.toMatch(/Horse|ferry/);
  });

  it.each([
    ["Age", ["25-34", "35-44"]],
    ["What is your age?", ["3", "4"]],
    ["Ward", ["North", "South"]],
    ["Parish", ["Upton", "Norton"]],
    ["Job", ["Nurse", "Driver"]],
    ["Do you consider yourself to have a disability?", ["Yes", "No"]],
    ["Which of these best describes you?", ["A resident of the town", "A business in the town"]],
    ["Are you responding as an individual or an organisation?", ["Individual", "Organisation"]],
    ["Organisation name (if applicable)", ["Castle Traders Ltd", "Friends of the Park"]],
    ["Visited Pages - About you", ["True"]],
    ["Remarks", ["checked"]],
    ["Finished", ["True", "False"]],
    ["I have read the privacy notice", ["Yes"]],
    ["May we publish your name?", ["Yes", "No"]],
    ["Postcode", ["LS6 2AB", "LS7 3CD"]],
  ])("do not include %s", async (heading, values) => {
    const table = await read(withColumn(heading, times(4, ...values)));
    expect([table.closed, table.asked, table.doNotPublish]).toEqual([[], ["What should change?"], null]);
  });

  it("include what --closed names, and with none only that", async () => {
    const lines = ["id,Ward,Do you agree?,Why?", `1,North,Yes,${A}`, `2,South,No,${B}`, `3,north,No,${C}`];
    const textsWith = async (closed: string[]) => (await read(lines, { closed })).closed.map(({ text }) => text);
    expect(await textsWith(["Ward"])).toEqual(["Ward", "Do you agree?"]);
    expect(await textsWith(["none", "Ward"])).toEqual(["Ward"]);
  });

  const letter = "I object to the plan, which will close our shops, and I ask you to think again.";
  it.each([
    ["one letter from all", times(40, letter)],
    ["one letter from most", [...times(97, letter), A, B, C]],
    ["a letter and its variants", [...times(30, letter), ...times(5, `${letter} Thanks, and good luck.`), A]],
    ["two letters", [...times(20, letter, `${A} ${B} ${C}`), C]],
    ["a slogan", [...times(40, "Save our library"), "No", "No", A, B, C]],
  ])("are not made of %s", async (_, values) => {
    for (const heading of ["Q4", "What is your view of the library?", "Which parts matter most to you?"]) {
      const table = await read(withColumn(heading, values));
      expect([table.closed, table.asked]).toEqual([[], [heading, "What should change?"]]);
    }
  });

  it("are not made of comments that mostly say no", async () => {
    const table = await read(withColumn("Any other comments?", [...times(20, "No", "None"), A]));
    expect([table.closed, table.asked]).toEqual([[], ["Any other comments?", "What should change?"]]);
  });
});

describe("--by", () => {
  const groupsOf = async (heading: string, values: string[]) =>
    (await read(withColumn(heading, values), { by: [heading] })).respondents.map(({ traits }) => traits[0]);

  it("joins spellings, and bands ages and other numbers", async () => {
    expect(await groupsOf("Ward", ["Old Town", "old  town", "", "Quay", "n/a"])).toEqual([
      "Old Town",
      "Old Town",
      "",
      "Quay",
      "",
    ]);
    expect(await groupsOf("Age", ["17", "18", "34 years", "75", "Prefer not to say"])).toEqual([
      "Under 18",
      "18 to 24",
      "25 to 34",
      "75 and over",
      "Prefer not to say",
    ]);
    expect(await groupsOf("Year of birth", ["1958", "1990"])).toEqual(["1950s", "1990s"]);
    const incomes = await groupsOf(
      "Income",
      range(30).map((at) => `£${10 + at},500`),
    );
    expect([incomes[0], incomes[12], incomes[29]]).toEqual(["Under 15,000", "20,000 to 24,999", "35,000 and over"]);
    expect(
      await groupsOf(
        "Ward",
        range(20).map((at) => `${20 - at}`),
      ),
    ).toContain("13");
  });

  it("leaves a closed question one", async () => {
    const table = await read(withColumn("Do you agree?", ["Yes", "no", "No"]), { by: ["Do you agree"] });
    expect(table.by).toEqual(["Do you agree?"]);
    expect(table.respondents[1]).toEqual({ id: "p2", closed: [["No"]], traits: ["No"], mayPublish: true });
  });
});

describe("the wish not to be published", () => {
  const marks = ["x", "Yes", "TRUE", "1", "✓", "?", "only the first part", "Do not publish my response"];
  const consents = ["Yes", "y", "TRUE", "1", "x", "Publish anonymously", "Yes, but without my name", "I agree"];
  const refusals = ["No", "FALSE", "0", "", "maybe", "Yes, but not my second answer", "Do not publish my response"];
  it.each([
    ...[
      "Do not publish",
      "do_not_publish",
      "DoNotPublish",
      "donotpublish",
      "Confidential",
      "Not for publication (Y/N)",
      "Do you want your response to be treated as confidential?",
      "We publish all responses. Tick here if you don't want yours published.",
      "Do you object to your comments being published?",
      "I would like this kept private",
      "Nicht veröffentlichen",
      "Exclude from publication",
      "do_not_share",
      "Do not use my comments",
      "Redact",
      "Tick this box if you do not want your comments to appear in the report",
      "Keep my answers out of the report",
      "Respondent asked not to be published",
      "Please treat as confidential under FOI",
    ].map((heading) => [heading, ["", "No", "FALSE", "0", "n/a"], marks] as const),
    ...[
      "May we publish your response?",
      "Consent to publish",
      "publish",
      "Permission to quote",
      "We will not publish your name. Can we quote you?",
      "Are you happy for your response to be published? (Choose No to keep it confidential)",
      "I do not object to publication",
      "Are you happy for us to publish?",
      "Can your comments be made public?",
      "is_public",
      "Approved for publication",
      "May we share your comments?",
      "Can we use anonymised quotes in the committee report?",
      "Are you content for the Department to publish this?",
      "Your response will be published on our website. Do you agree?",
    ].map((heading) => [heading, consents, refusals] as const),
    ["Q9", ["Publish response with name", "Publish response only (without name)"], ["Do not publish response", ""]],
    ["Visibility", ["Public"], ["Private", ""]],
    ["Publishing preference", [""], ["Do not publish my response"]],
    [
      "Should we publish your response or keep it confidential?",
      ["Publish"],
      ["Yes", "No", "", "Keep it confidential"],
    ],
    ["If you want your response kept confidential, please say why", [""], ["My employer would know who I am from it."]],
  ])("is read under %s", async (heading, allowing, refusing) => {
    const values = [...allowing, ...refusing];
    const table = await read(withColumn(heading, values));
    expect(values.filter((_, at) => table.respondents[at]?.mayPublish)).toEqual(allowing);
    expect([table.doNotPublish, table.closed, table.asked]).toEqual([heading, [], ["What should change?"]]);
    expect(table.notes).toContain(`Never quoted: ${refusing.length} of ${values.length} responses.`);
  });

  const mayPublish = async (lines: string[], options?: FullOptions) =>
    (await read(lines, options)).respondents.map((one) => one.mayPublish);

  it("is read from the column that is named, or from none", async () => {
    expect(await mayPublish(withColumn("Q7", ["yes", "no", ""]), { doNotPublish: "Q7" })).toEqual([false, true, true]);
    expect(await mayPublish(withColumn("Private", ["yes", "no"]), { doNotPublish: "none" })).toEqual([true, true]);
  });

  it("is read the other way from a named column that asks leave", async () => {
    const lines = withColumn("Share", ["yes", "no", ""]);
    expect(await mayPublish(lines, { doNotPublish: "Share" })).toEqual([true, false, false]);
  });

  it("is pointed out under a heading that leaves it in doubt", async () => {
    const { notes } = await read(withColumn("Publish in the parish newsletter", ["Yes", "No"]));
    expect(notes).toContain("name it with --do-not-publish");
  });

  it("is read from an answer", async () => {
    const asking = [
      "It floods. Please don't publish my comments.",
      "Not for publication: it floods.",
      "It floods, but I do not want to be quoted.",
      "It floods. Treat this as confidential.",
    ];
    const others = ["They do not publish this data.", "Keep this private road open.", "Don't publish this plan yet."];
    const answers = [...asking, ...others];
    const allowed = await mayPublish(withColumn("Why?", answers));
    expect(answers.filter((_, at) => allowed[at])).toEqual(others);
  });

  it("is not looked for in comments that mostly say none", async () => {
    const table = await read(withColumn("Your comments (may be published)", [...times(5, "None", "No"), A, B]));
    expect([table.doNotPublish, table.asked.length]).toEqual([null, 2]);
  });

  it("holds from a duplicate row, from any of a person's rows, and from one box among others", async () => {
    expect(await mayPublish(["id,Why?,Confidential", `1,${A},`, `2,${B},`, `1,${A},x`])).toEqual([false, true]);
    const long = ["id,question,answer,Confidential", `1,Why?,${A},`, `1,How?,${B},x`, `2,Why?,${C},`, `2,How?,${A},`];
    expect(await mayPublish(long)).toEqual([false, true]);
    const boxes = ["id,Why?,Tick: Keep me updated,Tick: Do not publish my response", `1,${A},x,`, `2,${B},,x`];
    expect(await mayPublish(boxes)).toEqual([true, false]);
    const spread = [
      "id,Why?,May we publish your response? - Yes,May we publish your response? - No",
      `1,${A},Yes,`,
      `2,${B},,No`,
    ];
    expect(await mayPublish(spread)).toEqual([true, false]);
  });

  it.each(["Confidentiality", "Your comments (not published if you ask)"])(
    "is not looked for in opinions under %s",
    async (heading) => {
      const table = await read(
        withColumn(heading, ["Records should be kept confidential by law.", "Never publish what patients say.", C]),
      );
      expect([table.doNotPublish, table.asked]).toEqual([null, [heading, "What should change?"]]);
    },
  );
});

describe("words that would be printed as labels", () => {
  it("are Other if only those who asked not to be published gave them", async () => {
    const rows = [...times(4, "Bus,", "Tram,"), "Sack the mayor,yes", "Don't know,yes"];
    const { closed, respondents, everything } = await read(
      ["id,Which do you prefer?,Do not publish,Why?", ...rows.map((row, at) => `p${at},${row},${own(at)}`)],
      { closed: ["Which do you prefer?"] },
    );
    expect(closed[0]?.options.toSorted()).toEqual(["Bus", "Don't know", "Other", "Tram"]);
    expect(respondents[8]?.closed).toEqual([["Other"]]);
    expect(everything).not.toContain("mayor");
  });

  it("are never groups", async () => {
    const asked = ["What should change?"];
    await expect(read(withColumn("Ward", times(3, "East", "West")), { text: asked, by: asked })).rejects.toThrow(
      "holds written answers",
    );
  });
});
