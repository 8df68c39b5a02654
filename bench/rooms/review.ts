import { setTimeout as sleep } from "node:timers/promises";
import { sheet } from "../../src/core/csv.ts";
import { range } from "../../src/maths/lists.ts";
import { sample, seeded } from "../../src/maths/random.ts";
import { median } from "../../src/maths/statistics.ts";
import { carryOut, ORDER, plan, RESPONSES, reviewOf, THEMES } from "../../test/consulting.ts";
import { type Folkmoot, startFolkmoot, upload } from "../../test/server.ts";
import { atMost, type Figure } from "../figure.ts";
import { quantile } from "./load.ts";

const [SMALL, LARGE] = [2500, 10_000];

/** Each response has five sentences of 20 of the example's words. Two of the sentences lean on a theme's. */
function tableOf(size: number): string {
  const random = seeded("review");
  const wordsOf = (text: string): string[] => text.match(/\b[a-z]{2,}\b/g) ?? [];
  const [words, themes] = [wordsOf(RESPONSES), THEMES.trim().split("\n").slice(1).map(wordsOf)];
  const sentence = (at: number): string => {
    const lead = at < 2 ? sample(themes, 1, random).flat() : [];
    const rest = range(20).map(() => words[Math.floor(random() * words.length)]);
    return `We ${[...lead, ...rest].slice(0, 19).join(" ")}.`;
  };
  const rows = range(size).map((at) => [`r${at}`, `Ward ${at % 8}`, range(5).map(sentence).join(" ")]);
  return sheet(["id", "Ward", "What do you think?"], rows);
}

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Median milliseconds of what an officer does, and the times of other requests while the saves are under way. */
async function reviewing(server: Folkmoot, size: number) {
  const id = await plan(server, {
    ...ORDER,
    file: upload("responses.csv", tableOf(size)),
    terms: { by: ["Ward"], judge: 0 },
  });
  await carryOut(server, id, 3_600_000);
  const review = reviewOf(server, id);
  const { items } = await review.answers();
  const times = { page: [] as number[], reply: [] as number[], recoding: [] as number[], others: [] as number[] };
  let isSaving = true;
  const probing = (async () => {
    for (; isSaving; await sleep(20)) times.others.push(await timed(() => review.call("GET /api/studies/{study}")));
  })();
  for (const { response, question } of items.slice(0, 3)) {
    times.reply.push(await timed(() => review.change([{ kind: "reply", to: "t1", text: response }])));
    times.recoding.push(await timed(() => review.change([{ kind: "code", response, question, themes: ["t1"] }])));
    times.page.push(await timed(() => review.answers({ offset: "1000" })));
  }
  isSaving = false;
  await probing;
  return times;
}

export async function benchReview(): Promise<Figure[]> {
  const server = await startFolkmoot({ flags: ["--rate-limit", "1000"] });
  try {
    const [small, large] = [await reviewing(server, SMALL), await reviewing(server, LARGE)];
    const growth = (["page", "reply", "recoding"] as const).map((what) => {
      const [before, after] = [median(small[what]), median(large[what])];
      const detail = `${Math.round(after)} ms with ${LARGE} responses, and ${Math.round(before)} with ${SMALL}`;
      return atMost(
        `a ${what}'s time for each response, large over small`,
        after / before / (LARGE / SMALL),
        1.25,
        detail,
      );
    });
    const [wait, save] = [quantile(large.others, 0.99), median(large.recoding)];
    const detail = `${wait.toFixed(1)} ms, of ${large.others.length} requests`;
    return [...growth, atMost("the 99th percentile of other requests, over a recoding", wait / save, 0.05, detail)];
  } finally {
    await server.close();
  }
}
