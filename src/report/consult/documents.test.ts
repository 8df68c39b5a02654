import { strFromU8, unzipSync } from "fflate";
import mammoth from "mammoth";
import { describe, expect, it } from "vitest";
import { ABOUT, consultation, point, signed } from "../../../test/invented-consultation.ts";
import { stretchesOf } from "./direction.ts";
import { renderConsultation } from "./page.tsx";
import { shareOf } from "./phrases.ts";
import type { Consultation, PublishedPoint } from "./shape.ts";
import { tablesOf } from "./tables.ts";
import { wordOf } from "./word.ts";
import { consultationLines } from "./words.ts";

const ENTITIES: Record<string, string> = { lt: "<", gt: ">", quot: '"', "#x27": "'", amp: "&" };

const wordsIn = (html: string) =>
  html
    .replace(/<head>.*<\/head>/s, "")
    .replace(/<[^>]+>/g, " ")
    .replace(/&(\w+|#x27);/g, (_, name) => ENTITIES[name] ?? "")
    .replace(/[\u200e\u2068\u2069]/g, "")
    .replace(/\s+/g, " ")
    .trim();

const textOf = (view: Consultation) => wordsIn(renderConsultation(view, ABOUT));

async function word(view: Consultation) {
  const bytes = await wordOf(view, ABOUT);
  const parts = Object.fromEntries(Object.entries(unzipSync(bytes)).map(([name, part]) => [name, strFromU8(part)]));
  const { value: html } = await mammoth.convertToHtml({ buffer: Buffer.from(bytes) });
  return { parts, html, xml: parts["word/document.xml"] as string };
}

function withPoints(oneOffs: PublishedPoint[]): Consultation {
  const view = consultation();
  return { ...view, questions: view.questions.slice(0, 1).map((question) => ({ ...question, oneOffs })) };
}

describe("the page and the Word file", () => {
  it.each([consultation(), signed()])("say the same, word for word, when $status", async (view) => {
    expect(wordsIn((await word(view)).html)).toBe(textOf(view));
  });

  it("say Draft in the title, the banner and the head of each page until signed, and then nowhere", async () => {
    const { parts } = await word(consultation());
    expect(parts["word/header1.xml"]).toContain("Draft: Changes to Station Road");
    expect(renderConsultation(consultation(), ABOUT)).toContain("<title>Draft: Changes to Station Road</title>");
    expect(textOf(consultation())).toMatch(/Draft No officer has signed.*1 flagged passage awaits a decision\.$/);
    expect(consultationLines(consultation())[0]).toBe("Draft: Changes to Station Road");

    const view = signed();
    const files = [renderConsultation(view, ABOUT), (await word(view)).parts, tablesOf(view), consultationLines(view)];
    expect(JSON.stringify(files)).not.toMatch(/draft|awaits a decision/i);
    expect(textOf(view)).toContain("Signed off By Sam Okoro, Head of Transport, on 6 March 2025.");
  });

  it("keep users' text as text, and drop only what XML forbids", async () => {
    const view = withPoints([point("o1", "<img src=x> & </w:t>\u0000\u0008\ud83d\uffff 🚲\tend")]);
    const { html, parts } = await word({ ...view, title: "A\u0001B" });
    expect(wordsIn(html)).toContain("<img src=x> & </w:t> 🚲 end");
    expect(Object.values(parts).join("")).not.toMatch(/(?![\n\r])[\p{Cc}\ufffd\uffff]/u);
    expect(renderConsultation(view, ABOUT)).not.toContain("<img");
  });
});

describe("the Word file", () => {
  it("is A4, with real headings, repeating table headers, page numbers and links that lead somewhere", async () => {
    const { html, xml, parts } = await word(consultation());
    expect(html).toMatch(/<h1>Summary<\/h1>.*<h2>Parking<\/h2>/);
    expect(xml).toContain('<w:pgSz w:w="11906" w:h="16838"');
    expect(xml.match(/<w:tblHeader/g)).toHaveLength(xml.match(/w:val="Caption"/g)?.length ?? -1);
    expect(parts["word/footer1.xml"]).toMatch(/PAGE.*NUMPAGES/);
    const all = (pattern: RegExp) => Array.from(xml.matchAll(pattern), ([, found]) => found);
    expect(all(/w:anchor="(\w+)"/g)).toEqual(all(/<w:bookmarkStart[^>]* w:name="(\w+)"/g));
    expect(new Set(all(/<w:bookmarkStart[^>]* w:id="(\d+)"/g)).size).toBe(11);
  });

  it("sets a right-to-left quotation from the right, with its Latin words left to right", async () => {
    const quotation = (await word(consultation())).xml.split("<w:p>").find((one) => one.includes("Mill Lane"));
    expect(quotation).toMatch(/<w:bidi\/>.*<w:rtl\/>.*<w:r><w:t[^>]*>Mill Lane</);
    expect(stretchesOf("By \u2068רובע א\u2069 (12)", false)).toEqual([
      { text: "By ", isRightToLeft: false },
      { text: "רובע א", isRightToLeft: true },
      { text: "\u200e (12)", isRightToLeft: false },
    ]);
  });
});

describe("the report", () => {
  const text = textOf(consultation());

  it("opens with the caution, the main counts and the points that may need action", () => {
    const [summary] = text.split("Contents");
    expect(summary).toContain("no measure of public opinion");
    expect(summary).toContain("Parking (20, or 8 without campaigns); Buses (9).");
    expect(summary).toContain("Arguments that people reported, and do not hold: Parking (6).");
    expect(summary).toMatch(/could collapse\. Point o1, about safety.*Point o2, about law: not quoted/);
  });

  it("accounts for every row", () => {
    expect(text).toContain("Used 60 Empty 1 Duplicate 1 Excluded 1 All rows 63");
    expect(text).toContain("Duplicate: the same id and answers as row 18 Row 19 1");
  });

  it("gives totals without campaigns only if there is one", () => {
    expect(text).toContain("Parking 20 40% 8 (21%)");
    const none = JSON.stringify(consultation({ campaigns: [] }), (_, value) =>
      value?.withoutCampaigns ? { ...value, withoutCampaigns: value.all } : value,
    );
    expect(textOf(JSON.parse(none))).not.toMatch(/without campaigns/i);
  });

  it("gives the measured accuracy with its intervals, or says that there is none", () => {
    expect(text).toContain("The coding is model-labelled, and its accuracy is not measured.");
    expect(textOf(signed())).toContain(
      "80% (95% interval 58% to 92%) of the themes given were right and 64% (95% interval 45% to 80%) of the themes raised",
    );
  });

  it("prints every reply, even to a theme that nobody raised", () => {
    for (const reply of ["review them in a year", "The drains will be renewed", "An engineer will inspect it"])
      expect(text).toContain(reply);
  });

  it("marks hidden counts, and names no group outside the breakdowns", () => {
    expect(text).toContain("Parking 14 * * 1 row is left out, with every count hidden.");
    expect(text.slice(0, text.lastIndexOf("Results by group"))).not.toMatch(/Castle|Riverside|r44|health/);
  });

  it("lists some of thousands of one-off points, but all that have a concern or a reply", () => {
    const view = withPoints([
      ...Array.from({ length: 3000 }, (_, index) => point(`o${index + 100}`, `Plain point ${index}.`)),
      ...Array.from({ length: 60 }, (_, index) => point(`o${index + 1}`, `Danger ${index}.`, { concern: "safety" })),
      point("o4000", "The last one.", { reply: "We agree." }),
      point("o4001", null, { heldBack: "do-not-publish" }),
    ]);
    const points = textOf(view).split("5. One-off points").at(-1) ?? "";
    expect([points.match(/Danger/g)?.length, points.match(/Plain point/g)?.length]).toEqual([60, 40]);
    expect(points).toMatch(/The last one\. Point o4000\. Response r4000 Reply We agree\./);
    expect(points).toContain("2,960 more points are in one-off-points.csv");
    expect(points).toContain("Counted but not quoted: 1 because the response is not for publication.");
    expect(tablesOf(view)["one-off-points.csv"]?.match(/^"o\d+"/gm)).toHaveLength(3062);
  });

  it("has something sensible to say when every respondent has gone", () => {
    const nobody = { all: 0, withoutCampaigns: 0 };
    const { questions } = consultation();
    const view = consultation({
      ...{ respondents: nobody, campaigns: [], themes: [], closed: [], statement: null, history: [] },
      questions: questions.map((question) => ({ ...question, answered: nobody, findings: [], oneOffs: [] })),
      breakdowns: [{ column: "Ward", groups: [], themes: [], closed: [] }],
    });
    const said = [textOf(view), ...consultationLines(view)].join("\n");
    expect(said).toMatch(/No theme was found.*No group is large enough/);
    expect(said).not.toMatch(/NaN|undefined|null|false|Infinity/);
  });

  it("rounds no share to nobody or to everybody", () => {
    expect([0, 1, 500, 999, 1000].map((part) => shareOf(part, 1000))).toEqual(["0%", "<1%", "50%", ">99%", "100%"]);
  });
});
