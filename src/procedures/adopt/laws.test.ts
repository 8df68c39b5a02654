import fc from "fast-check";
import { expect, it } from "vitest";
import { CHAIR, committee, MEDIATOR, PROPOSAL } from "../../../test/committee.ts";
import { memoryStore } from "../../../test/table.ts";
import { idOf } from "../../core/events.ts";
import { RecordIndex } from "../../core/record.ts";
import { redline } from "../../opinion/edits.ts";
import { amended, editsBetween, overlap, plainly, wordsOf } from "./wording.ts";

const record = new RecordIndex();
const editsTo = (base, text) => editsBetween(record, plainly(base), plainly(text)).edits;
const merged = (base, ...edits) => record.spell(wordsOf(amended(plainly(base), edits.flat())));
const SEEDED = { seed: 5, numRuns: 400 };

it("an amendment's edits give its text exactly, and so does its redline", () => {
  const bit = fc.constantFrom(
    "The fee",
    "is",
    "due.",
    "No!",
    " ",
    " ",
    "\n",
    "\n\n",
    "1. ",
    "- ",
    "会費。",
    "😀",
    "é",
    "9",
  );
  const text = fc.array(bit, { maxLength: 40, size: "max" }).map((bits) => bits.join(""));
  const law = (before, after) => {
    expect(merged(before, editsTo(before, after))).toBe(after);
    const without = (left) => redline(before, after).map(({ text, is }) => (is === left ? "" : text));
    expect([without("added").join(""), without("struck").join("")]).toEqual([before, after]);
  };
  fc.assert(fc.property(text, text, law), SEEDED);
});

it("amendments to different sentences merge, and those to one sentence clash", () => {
  const change = fc.constantFrom(
    (sentence) => [sentence.replace("holds", "lapses")],
    (sentence) => [sentence.replace("Rule", "Former rule")],
    () => [],
  );
  const place = fc.nat(5);
  const law = (gap, [i, one], [j, other]) => {
    const text = (...changes) =>
      ["one", "two", "three", "four", "five", "six"]
        .flatMap((name, at) => (new Map(changes).get(at) ?? Array.of)(`Rule ${name} holds.`))
        .join(gap);
    const [a, b] = [editsTo(text(), text([i, one])), editsTo(text(), text([j, other]))];
    // Striking out the first sentence takes the space before the second with it.
    const isShared = i + j === 1 && (i === 0 ? one : other)("").length === 0;
    if (!isShared) expect(overlap(a, b)).toBe(i === j);
    if (!overlap(a, b)) expect(merged(text(), a, b)).toBe(text([i, one], [j, other]));
  };
  fc.assert(
    fc.property(fc.constantFrom(" ", "\n", "\n\n"), fc.tuple(place, change), fc.tuple(place, change), law),
    SEEDED,
  );
});

it("sentences added at one point all go in, beside a change to the sentence before", () => {
  const texts = [`${PROPOSAL} Tea is free.`, PROPOSAL.replace("public", "secret"), `${PROPOSAL} Cake is not.`];
  expect(merged(PROPOSAL, ...texts.map((text) => editsTo(PROPOSAL, text)))).toBe(
    `${texts[1]} Tea is free. Cake is not.`,
  );
});

it("resumes from every event of a meeting to the same outcome", async () => {
  const roster = ["ann", "bob", { id: "al", traits: { "alternate for": "bob" } }, { id: "bot", kind: "script" }];
  const setup = {
    answer: ({ entry }) => (entry.kind === "view" ? "Hm." : { passage: "end", wording: "Tea is free." }),
  };
  const room = await committee([...roster, CHAIR, MEDIATOR], {}, setup);
  const answered = (count) =>
    room.until(() => room.record.all("answered").filter(({ source }) => source !== "person")[count - 1]);
  await answered(1);
  await room.post("bob", "confirmation", "confirm", await room.minute("bob", "object"));
  await room.post("al", "minuted-taking-up", "move", (await answered(2)).item);
  for (const fee of ["5", "7"]) await room.amend("ann", PROPOSAL.replace("10", fee));
  await room.close("review");
  for (const number of [2, 1]) await room.vote(`amendment-${number}`, { ann: "for", al: "for" });
  await answered(3);
  await room.agree("ann", "al");
  await room.close("review");
  await room.answer("bob", "fate", "sustained");
  await room.vote("vote", { ann: "for", bob: "abstain", al: "against" });
  const whole = await room.outcome();
  expect(whole).toMatchObject({ result: "carried", text: `${PROPOSAL.replace("10", "5")} Tea is free.` });

  const { entries } = room.store;
  const events = entries.map(({ heading, content }) => ({ ...heading, content: JSON.parse(content) }));
  for (let kept = events.findIndex(({ type }) => type === "started"); kept < entries.length; kept++) {
    const again = await committee([], {}, { ...setup, store: memoryStore(entries.slice(0, kept)) });
    // People send again what came after the break. The store drops a close that the driver has made itself.
    for (const event of events.slice(kept)) {
      if (event.source === "person" || event.type === "closed") await again.submit(event);
      else await again.until(() => again.record.get(idOf(event)), `${idOf(event)} after ${kept}`);
    }
    expect(await again.outcome()).toEqual(whole);
  }
});
