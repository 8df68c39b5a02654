import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { desk, MOCK, ROOT } from "./command.ts";
import { AGREEABLE, promptOf } from "./endpoint.ts";

const consult = (...more) => ["consult", "responses.csv", "--themes", "themes.csv", "--by", "Ward", ...MOCK, ...more];
const outcomeOf = ({ head, folder, usage, date, steps, ...rest }) => rest;
/** From a response that is not to be published. */
const WITHHELD = "box-ticking";

/** A model that codes by one word. */
function reply(body, request) {
  const prompt = promptOf(body);
  const theme = /^(\w): "Parking/m.exec(prompt)?.[1];
  if (!theme) return AGREEABLE.reply?.(body, request);
  const stance = /^(\w): "Opposes/m.exec(prompt)?.[1];
  const codes = Array.from(prompt.matchAll(/^"(\d+\.\d+)" .*parking/gim), ([, sentence]) => ({
    sentence,
    theme,
    stance,
  }));
  return JSON.stringify({ codes, points: [] });
}

async function example(options = {}) {
  const place = await desk({}, options);
  cpSync(join(ROOT, "examples/consultation"), place.path("."), { recursive: true });
  const json = async (...args) => {
    const { code, out, err } = await place.folkmoot([...args, "--json"]);
    expect(code, err).toBe(0);
    return JSON.parse(out);
  };
  return { ...place, json };
}

it("takes a table through coding, a round trip of sheets, mediation and a signature", async () => {
  const { folkmoot, json, read, write, endpoint } = await example({ reply });
  const first = await json(...consult("--out", "run"));
  expect(first).toMatchObject({
    status: "draft",
    rows: { used: 78, empty: 1, duplicate: 1, excluded: 0 },
    respondents: { all: 78, withoutCampaigns: 66 },
    coding: { label: "model-labelled", method: "read", accuracy: null },
  });
  expect(first.themes.find(({ name }) => name === "Parking").responses).toEqual(
    expect.arrayContaining(["SR002", "SR068"]),
  );
  expect(first.usage.calls).toBe(endpoint.requests.length);

  expect((await folkmoot(consult("--out", "run"))).out).toMatch(/serve --runs run\n.*already running.*first stop it/);

  const { sheets } = await json("review", "run");
  const [themes, coding] = [read(`${sheets}/themes.csv`), read(`${sheets}/coding.csv`)];
  const record = read("run/record.jsonl");
  write(`${sheets}/themes.csv`, themes.replace('"Cost"', '"Value for money"'));
  write(`${sheets}/coding.csv`, coding.replace(/\n"SR\d+"/, '\n"nobody"'));
  const refused = await folkmoot(["review", "run", sheets]);
  expect([refused.code, refused.err]).toEqual([2, expect.stringMatching(/coding\.csv.*row 2.*"nobody"/is)]);
  expect(read("run/record.jsonl")).toBe(record);

  write(`${sheets}/coding.csv`, coding);
  expect(await json("review", "run", sheets, "--officer", "Ann")).toMatchObject({
    changes: [{ kind: "rename", name: "Value for money" }],
    history: [{ by: "Ann", via: "sheet" }],
  });
  expect((await json("review", "run", "--sign", "Ann")).status).toBe("signed");
  expect(read("run/report.html")).not.toContain("Draft");

  const before = endpoint.requests.length;
  const mediated = await json("consult", "run", "--mediate");
  expect(mediated).toMatchObject({ status: "draft", statement: { author: "mediator" } });
  expect(mediated.themes.map(({ name }) => name)).toContain("Value for money");
  expect(JSON.stringify(endpoint.requests.slice(before))).not.toContain(WITHHELD);
  expect(read("run/report.html") + read("run/result.json") + read("run/one-off-points.csv")).not.toContain(WITHHELD);
  expect(await json("verify", "run")).toMatchObject({ ok: true, head: mediated.head });
});

it("estimates first, carries on after a kill with the same command, and never overwrites another run", async () => {
  let stop = async () => {};
  const { folkmoot, json, events, endpoint, path } = await example({ reply: () => stop() });
  const estimate = await json(...consult("--dry-run", "--out", "whole"));
  expect([endpoint.requests.length, existsSync(path("whole"))]).toEqual([0, false]);
  const whole = await json(...consult("--out", "whole", "--concurrency", "1"));
  expect(estimate.calls).toBeGreaterThanOrEqual(whole.usage.calls);

  const running = folkmoot(consult("--out", "run", "--concurrency", "1"));
  const callsKept = () => events("run").filter(({ content }) => content?.call).length;
  stop = async () => {
    if (endpoint.requests.length !== whole.usage.calls + 2) return;
    await vi.waitUntil(callsKept, 30_000);
    running.child.kill("SIGKILL");
    await running;
  };
  await running;
  expect((await folkmoot(["review", "run"])).err).toContain("folkmoot resume run");
  const before = endpoint.requests.length;
  expect(outcomeOf(await json(...consult("--out", "run")))).toEqual(outcomeOf(whole));
  expect(endpoint.requests.length - before).toBe(whole.usage.calls - 1);

  const other = await folkmoot(consult("--out", "run", "--min-cell", "3"));
  expect([other.code, other.err]).toEqual([2, expect.stringContaining("never overwritten")]);
});
