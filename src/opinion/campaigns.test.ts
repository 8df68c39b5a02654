import { expect, it } from "vitest";
import { range } from "../maths/lists.ts";
import { seeded } from "../maths/random.ts";
import { campaignsIn } from "./campaigns.ts";
import type { Written } from "./themes/shape.ts";

const FIRST = "I object to the closure of the library, which is the last free place to study in our town.";
const SECOND = "The savings are small and the harm to children would last for years. Please think again.";
const LETTER = `${FIRST} ${SECOND}`;
const OTHER =
  "Build the cycle lane now, with a kerb along its whole length, so that children can ride to school safely.";

const written = (...people: (string | string[])[]): Written[] =>
  people.flatMap((texts, at) =>
    [texts].flat().map((text, question) => ({ response: `p${at + 1}`, question: `q${question + 1}`, text })),
  );
const groupsIn = (...people: (string | string[])[]): string[] =>
  campaignsIn(written(...people)).map(({ responses }) => responses.join(" "));

/** Words that nobody else has in that order. */
function ownWords(seed: number, count: number): string {
  const random = seeded(seed);
  return `${range(count)
    .map(() => `w${Math.floor(random() ** 3 * 3000)}x`)
    .join(" ")}.`;
}

it("finds exact and near copies, and quotes the letter alone", () => {
  const answers = written(
    `Dear councillors, ${LETTER} Yours, a reader`,
    LETTER,
    LETTER.toUpperCase().replaceAll(",", ""),
    [FIRST, SECOND],
    [LETTER, LETTER, "No"],
    `${FIRST} My own children learned to read there. ${SECOND}`,
    LETTER.replace("small", "tiny").replace("town", "village").replace("object to", "oppose"),
    [LETTER, ownWords(1, 300)],
    "I object to the closure of the library because I go there every week to read the papers.",
    OTHER,
  );
  expect(campaignsIn(answers)).toEqual([
    {
      id: "c1",
      responses: range(8).map((at) => `p${at + 1}`),
      personalised: ["p1", "p6", "p7", "p8"],
      text: { response: "p2", question: "q1", span: [0, LETTER.length] },
    },
  ]);
});

it("leaves a copy's personal words out of the text where every copy has some", () => {
  const answers = written(...range(4).map((at) => `${ownWords(at, 6)} ${LETTER} ${ownWords(at + 9, 6)}`));
  const [{ text }] = campaignsIn(answers) as [ReturnType<typeof campaignsIn>[number]];
  expect(answers.find(({ response }) => response === text.response)?.text.slice(...text.span)).toBe(LETTER);
});

it("finds a whole letter within a long answer, but not a part of it", () => {
  const [whole, part] = [`${LETTER} ${ownWords(1, 200)}`, `${FIRST} The savings are small. ${ownWords(2, 200)}`];
  expect(groupsIn(LETTER, LETTER, LETTER, whole, part)).toEqual(["p1 p2 p3 p4"]);
});

it("tells campaigns apart, the largest first, though they open alike", () => {
  const opening = "Dear Sir or Madam, I am writing about your consultation.";
  const [one, other] = [`${opening} ${OTHER}`, `${opening} ${LETTER}`];
  expect(groupsIn(one, other, one, other, one, other, other)).toEqual(["p2 p4 p6 p7", "p1 p3 p5"]);
});

it.each([
  ["Chinese", "我反对关闭图书馆，因为这是我们镇上唯一可以免费学习的地方，请重新考虑这个决定。", "我每周都去。"],
  ["Thai", "ฉันคัดค้านการปิดห้องสมุดเพราะเป็นสถานที่เดียวในเมืองที่เด็กสามารถเรียนได้ฟรีโปรดพิจารณาอีกครั้ง", "ขอบคุณมาก"],
  [
    "Russian",
    "Я против закрытия библиотеки, потому что это единственное бесплатное место для учёбы в нашем городе.",
    "Спасибо.",
  ],
  [
    "Arabic",
    "أعترض على إغلاق المكتبة لأنها المكان المجاني الوحيد للدراسة في مدينتنا وأرجو إعادة النظر في القرار",
    "شكرا لكم",
  ],
])("finds a letter in %s", (_, letter, more) => {
  expect(groupsIn(letter, OTHER, `${letter} ${more}`, letter)).toEqual(["p1 p3 p4"]);
});

it.each([
  ["short answers", () => ["I agree", "No"]],
  ["a plain verdict", () => "I do not agree with this proposal at all."],
  [
    "verdicts under several questions",
    () => ["I agree with the proposal", "I have no further comments", "Parking is too expensive"],
  ],
  ["a quoted sentence", (at: number) => `${ownWords(at, 30)} "${OTHER}" ${ownWords(at + 99, 30)}`],
  [
    "the question's words",
    (at: number) => `I think the most important change to the high street would be ${ownWords(at, 12)}`,
  ],
])("makes no campaign of %s", (_, answerOf) => {
  expect(groupsIn(...range(30).map(answerOf))).toEqual([]);
});

it("makes no campaign of a couple", () => {
  expect(groupsIn(LETTER, LETTER, OTHER)).toEqual([]);
});

it("finds three copies that are far apart among a thousand others", () => {
  const people = range(1000).map((at) =>
    at % 400 === 7 ? OTHER : at % 2 ? `${LETTER} ${ownWords(at, 9)}` : ownWords(at, 40),
  );
  const [large, small, ...rest] = campaignsIn(written(...people));
  expect([large?.responses.length, small?.responses, rest]).toEqual([497, ["p8", "p408", "p808"], []]);
});
