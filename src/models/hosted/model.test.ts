import { inspect } from "node:util";
import { describe, expect, it } from "vitest";
import { completion } from "../../../test/endpoint.ts";
import {
  compatibleModel,
  errorOf,
  hostWith,
  KEY,
  objectOf,
  prose,
  rating,
  refusal,
  serve,
} from "../../../test/hosted.ts";
import { openModel } from "../open.ts";

const ANSWER = '{"reasons":["a } b","</think>"],"rating":"4"}';

describe("replies", () => {
  it("sends the schema, the settings and the key, and returns the version and the usage", async () => {
    const settings = { temperature: 0.3, options: { top_k: 5 } };
    const { model, requests } = await compatibleModel(() => ANSWER, settings);
    expect(requests).toEqual([]);
    expect(await model.write(rating)).toEqual({ text: ANSWER, version: "m-mock", usage: { input: 16, output: 12 } });
    expect(requests[0]?.headers.authorization).toBe(`Bearer ${KEY}`);
    expect(requests[0]?.body).toEqual({
      model: "m",
      messages: rating.messages,
      response_format: { type: "json_schema", json_schema: { name: "response", strict: true, schema: rating.schema } },
      max_tokens: 100,
      seed: 7,
      temperature: 0.3,
      top_k: 5,
      logprobs: true,
      top_logprobs: 20,
    });
  });

  it.each([
    `\`\`\`json\n${ANSWER}\n\`\`\``,
    `Here is "my {answer}": ${ANSWER} Anything else?`,
    `<think>Perhaps {"reasons":[],"rating":"1"} or {"</think>${ANSWER}`,
    `The template opened {"this.\n</think>\n\n${ANSWER}`,
    `{"reasons":[],"rating":"1"} No, rather ${ANSWER} by {"type":"object"}`,
  ])("finds the JSON in %j", async (content) => {
    const { model } = await compatibleModel(() => content);
    expect((await model.write(rating)).text).toBe(ANSWER);
  });

  it("strips reasoning from prose, but not words about it", async () => {
    const replies = ["<think>Hm.</think>\nYes.", "I typed <think> and </think> there."];
    const { model } = await compatibleModel(() => replies.shift());
    expect((await model.write(prose)).text).toBe("Yes.");
    expect((await model.write(prose)).text).toBe("I typed <think> and </think> there.");
  });

  it.each([
    ["cut-off", { finish_reason: "length" }],
    ["refused", { finish_reason: "content_filter" }],
    ["refused", { message: { role: "assistant", content: null, refusal: "I cannot help." } }],
  ])("reports %s with the usage for %j", async (fault, choice) => {
    const { model, requests } = await compatibleModel((body) => ({ body: completion(body, "Half a", choice) }));
    expect(await errorOf(model.write(prose))).toMatchObject({ fault, usage: { input: 16, output: 2 } });
    expect(requests).toHaveLength(1);
  });

  it("asks once more after an empty reply, and counts both", async () => {
    const replies = ["", "Yes.", " ", ""];
    const { model, requests } = await compatibleModel(() => replies.shift());
    expect(await model.write(prose)).toMatchObject({ text: "Yes.", usage: { input: 32 } });
    expect(await errorOf(model.write(prose))).toMatchObject({ fault: "failed", usage: { input: 32 } });
    expect(requests).toHaveLength(4);
  });

  it("estimates usage that is missing, and counts reasoning that only the total shows", async () => {
    const usages = [undefined, { prompt_tokens: 10, completion_tokens: 2, total_tokens: 62 }];
    const { model } = await compatibleModel((body) => ({
      body: { ...completion(body, "Yes"), usage: usages.shift() },
    }));
    expect((await model.write(prose)).usage).toEqual({ input: 35, output: 1 });
    expect((await model.write(prose)).usage).toEqual({ input: 10, output: 52 });
  });

  it("gives room to a model that turns out to reason, within its context, and counts both calls", async () => {
    const { model, requests } = await compatibleModel(
      (body) =>
        body.max_tokens === 100
          ? { body: completion(body, "<think>Well,", { finish_reason: "length" }) }
          : "<think>Well.</think>Yes.",
      { contextTokens: 4000 },
    );
    expect(await model.write(prose)).toMatchObject({ text: "Yes.", usage: { input: 32, output: 9 } });
    await model.write(prose);
    expect(requests.map(({ body }) => body.max_tokens)).toEqual([100, 3965, 3965]);
  });
});

describe("features that a server rejects", () => {
  it.each([
    ["by name", 400, "'response_format.type' is not supported"],
    ["without saying why", 422, "Bad request"],
    ["with a 500", 500, "1 validation error: response_format"],
  ])("steps 32 calls in flight down to json_object, and no further, when rejected %s", async (_, status, message) => {
    const { model, requests, host } = await compatibleModel(({ response_format }) =>
      response_format?.type === "json_schema" ? refusal(status, message) : ANSWER,
    );
    const replies = await Promise.all(Array.from({ length: 32 }, () => model.write(rating)));
    expect(new Set(replies.map(({ text }) => text))).toEqual(new Set([ANSWER]));
    const before = requests.length;
    await model.write(rating);
    expect(requests.slice(before)).toMatchObject([
      { body: { response_format: { type: "json_object" }, logprobs: true } },
    ]);
    expect(requests.at(-1)?.body.messages.at(-1)?.content).toContain(JSON.stringify(rating.schema));
    expect(host.said).toEqual(["compatible:m does not take a JSON schema; describing it in the prompt instead."]);
  });

  it("asks in the prompt alone when there is no JSON mode either", async () => {
    const { model, requests } = await compatibleModel((body) => (body.response_format ? refusal(400, "No.") : ANSWER));
    await model.write(rating);
    const before = requests.length;
    expect((await model.write(rating)).text).toBe(ANSWER);
    expect(requests).toHaveLength(before + 1);
  });

  it("spells the schema out once a server has ignored it", async () => {
    const { model } = await compatibleModel(({ messages }) =>
      messages[1]?.content.includes("JSON") ? ANSWER : "Four.",
    );
    expect((await model.write(rating)).text).toBe("Four.");
    expect((await model.write(rating)).text).toBe(ANSWER);
  });

  it("keeps schemas for other calls when one schema is rejected", async () => {
    const { model, requests } = await compatibleModel((body) =>
      JSON.stringify(body.response_format).includes("huge") ? refusal(400, "The schema is too complex") : undefined,
    );
    await model.write(rating);
    await model.write({ ...prose, schema: objectOf({ huge: { type: "string" } }) });
    await model.write(rating);
    expect(requests.at(-1)?.body).toEqual(requests[0]?.body);
  });

  it.each([
    ["logprobs", 400, "logprobs is not supported with this model"],
    ["logprobs", 403, "You are not allowed to request logprobs from this model"],
    ["logprobs", 400, "Invalid request"],
    ["seed", 422, "Extra inputs are not permitted: seed"],
    ["temperature", 400, "Unsupported value: 'temperature' does not support 0.2 with this model."],
    ["max_tokens", 400, "'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."],
    ["reasoning_effort", 400, "Unrecognized request argument supplied: reasoning_effort"],
    ["maxLength", 400, "'maxLength' is not permitted in the schema"],
  ])("does without %s after %i %s, and remembers", async (field, status, message) => {
    const { model, requests } = await compatibleModel(
      (body) => (JSON.stringify(body).includes(`"${field}"`) ? refusal(status, message) : ANSWER),
      { temperature: 0.2, reasoning: "low" },
    );
    await model.write(rating);
    await model.write(rating);
    expect(requests).toHaveLength(3);
    expect(requests[2]?.body.response_format?.type).toBe("json_schema");
    expect(requests[2]?.body.max_tokens ?? requests[2]?.body.max_completion_tokens).toBeGreaterThanOrEqual(100);
  });

  it("asks for probabilities only when a field can have them", async () => {
    const { model, requests } = await compatibleModel();
    await model.write(prose);
    await model.write({ ...prose, schema: objectOf({ draft: { type: "string", enum: ["draft-1", "draft-2"] } }) });
    expect(requests.map(({ body }) => body.logprobs)).toEqual([undefined, undefined]);
  });
});

describe("what a server says of itself", () => {
  it.each(["max_model_len", "context_length", "context_window"])("takes the context from %s", async (field) => {
    const server = await serve(() => ({
      body: {
        data: [
          { id: "other", [field]: 1 },
          { id: "m", [field]: 8192 },
        ],
      },
    }));
    const open = (contextTokens?: number) =>
      openModel({ spec: "compatible:m", endpoint: server.url, contextTokens }, hostWith({}));
    expect((await open()).info.contextTokens).toBe(8192);
    expect((await open(4096)).info.contextTokens).toBe(4096);
    expect((await open(100_000)).info.contextTokens).toBe(8192);
  });
});

describe("secrets", () => {
  it("shows no key, login or query value, even when the server repeats them", async () => {
    let status = 401;
    const server = await serve<never>(({ path, headers }) => {
      const echo = `${path} ${headers.authorization} p@ss-word-of-mine ${KEY} sk-test-********cdef`;
      const body = completion({ model: KEY, messages: [] }, echo.replace(/sk-test-\*.*/, ""));
      return status === 200 ? { body } : refusal(status, echo);
    });
    const address = `${server.url.replace("//", "//me:p%40ss-word-of-mine@")}/v1/?api-version=2025&key=query-secret-123`;
    const host = hostWith({ FOLKMOOT_BASE_URL: address, FOLKMOOT_API_KEY: KEY });
    const model = await openModel({ spec: "compatible:m" }, host);
    const error = await errorOf(model.write(prose));
    status = 200;
    const shown = inspect([model, error, await model.write(prose), host.said], { depth: 10 });

    const basic = Buffer.from("me:p@ss-word-of-mine").toString("base64");
    expect(server.requests.at(-1)).toMatchObject({
      path: "/v1/chat/completions?api-version=2025&key=query-secret-123",
      headers: { authorization: `Basic ${basic}` },
    });
    for (const secret of ["sk-test", "cdef", "word-of-mine", "query-secret", basic])
      expect(shown).not.toContain(secret);
    expect(model.info.recipient).toBe(`Chat-completions server (${new URL(server.url).host})`);
  });

  it("leaves a reply alone when the key is a placeholder word", async () => {
    const { endpoint } = await compatibleModel(() => "I want none of it.");
    const model = await openModel(
      { spec: "compatible:m", endpoint: endpoint.url },
      hostWith({ FOLKMOOT_API_KEY: "none" }),
    );
    expect((await model.write(prose)).text).toBe("I want none of it.");
  });

  it("sends no other provider's key", async () => {
    const { endpoint, requests } = await compatibleModel();
    const model = await openModel({ spec: "compatible:m", endpoint: endpoint.url }, hostWith({ OPENAI_API_KEY: KEY }));
    await model.write(prose);
    expect(JSON.stringify(requests)).not.toContain(KEY);
  });

  it("follows no redirect", async () => {
    const elsewhere = await serve(() => ({}));
    const { model } = await compatibleModel(() => ({ status: 307, headers: { location: elsewhere.url } }));
    expect(await errorOf(model.write(prose))).toMatchObject({
      fault: "unavailable",
      message: expect.stringContaining("redirects"),
    });
    expect(elsewhere.requests).toEqual([]);
  });
});
