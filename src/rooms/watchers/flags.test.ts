import { afterAll, expect, it } from "vitest";
import { REPORT } from "../../../test/claims.ts";
import { floor, people } from "../../../test/floor.ts";
import { text } from "../../core/forms.ts";
import { Journal } from "../../core/journal.ts";
import { chooseInstruments, Workbench } from "../../run/instruments.ts";
import { flagger } from "./flags.ts";

// Invented posts, read by the real sentence models.
const workbench = new Workbench(chooseInstruments(undefined, true), { env: process.env, say() {}, progress() {} });
const instruments = workbench.instruments(() => {});
afterAll(() => workbench.close());

async function library() {
  const room = await floor(
    async (table) => {
      const heard = await table.collect("talk", {
        post: { form: text("Say."), most: 9, heardBy: "all" },
        aside: { form: text("Tell the mediator."), heardBy: [table.chair("mediator")] },
      });
      return heard.entries("post").length;
    },
    {
      question: "What should change at the town library next year?",
      background: [{ kind: "text", title: "report.md", text: REPORT.join(" ") }],
      seats: [...people("ann", "bob"), { id: "m", role: "mediator" }],
    },
  );
  await room.open("talk");
  const on = { journal: await Journal.open(room.store), instruments, signal: new AbortController().signal };
  async function flags(watch = flagger()) {
    await on.journal.catchUp();
    await watch(on);
    return on.journal.record.spell([...on.journal.record.standing.flags.values()].flat());
  }
  return { room, flags, post: (seat, value, more = {}) => room.answer(seat, "talk", value, { kind: "post", ...more }) };
}

it("flags a claim with the passage against it, once, and removes nothing", async () => {
  const { room, flags, post } = await library();
  await post("ann", "We must save money. The library had only 20,000 visits last year.");
  await post("bob", "There were 84,000 visits to the library last year. Spend 20,000 pounds more on books.");
  await post("bob", "Studies show that libraries cut crime by 30 percent.");
  await post("bob", "The roof is in terrible condition.", { kind: "aside" });
  await flags();
  expect(await flags()).toMatchObject([
    {
      flag: "contradicted",
      claim: "The library had only 20,000 visits last year.",
      passage: { title: "report.md", text: REPORT[0] },
    },
    { flag: "unsupported", claim: "Studies show that libraries cut crime by 30 percent." },
  ]);
  const acts = room.store.entries.filter(({ heading }) => heading.type === "acted");
  expect(JSON.stringify(acts)).not.toContain("20,000");
  await room.close("talk");
  expect((await room.done).outcome).toBe(3);
});

it("drops a flag when its post is corrected", async () => {
  const { room, flags, post } = await library();
  const watch = flagger();
  const { item } = await post("ann", "The nearest other library is two miles away.");
  expect(await flags(watch)).toHaveLength(1);
  await post("ann", "The nearest other library is eleven miles away.", { item });
  expect(await flags(watch)).toEqual([]);
  await room.stop();
});

it("flags a post that is like neither the question nor the others", async () => {
  const { room, flags, post } = await library();
  const usual = ["Longer opening hours", "More books for children", "Quiet study desks", "Faster computers", "A lift"];
  for (const wish of usual) await post("ann", `${wish} would help people who use the library.`);
  await post("bob", "I agree.");
  await post("bob", "Simmer the onions gently with garlic, then stir in chopped tomatoes.");
  expect(await flags()).toMatchObject([{ flag: "off-topic", claim: expect.stringContaining("onions") }]);
  await room.stop();
});

it("does not take a claim for borne out because it has a passage's figures", async () => {
  const { room, flags, post } = await library();
  await post("ann", "Borrowing of printed books has risen every year since 2015.");
  expect(await flags()).toMatchObject([{ flag: "contradicted", passage: { text: REPORT[5] } }]);
  await room.stop();
});
