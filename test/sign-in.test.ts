import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from "vitest";
import { Rooms } from "../src/rooms/rooms.ts";
import { type ServeOptions, type Serving, serve } from "../src/server/serve.ts";
import { DESK, lacksBrowser, openBrowser, visit } from "./browser.ts";
import { check, press, reaches, sees } from "./phones.ts";
import { startProvider } from "./provider.ts";
import { clientOf, request, until } from "./server.ts";

const provider = await startProvider();
const data = mkdtempSync(join(tmpdir(), "folkmoot-"));
const said: string[] = [];
let server: Serving;

async function start(options: ServeOptions = {}): Promise<void> {
  const port = server ? Number(new URL(server.url).port) : 0;
  await server?.close();
  server = await serve({ port, data, runs: data, say: (line) => said.push(line), ...provider.settings, ...options });
}
const client = (token?: string) => clientOf(() => server.url, token);
const signIn = (who: string) => provider.signIn(server.url, who);
const homeOf = (token: string) => client(token).call("GET /api/home");
const listening = (question: string) => ({ body: { request: request(), start: { template: "listen", question } } });

beforeAll(() => start());
afterAll(async () => {
  await server.close();
  provider.close();
  rmSync(data, { recursive: true, force: true });
});

it("starts while the provider is down, says so, and uses it once it is up", async () => {
  await until(() => said.some((line) => /provider of sign-ins cannot be used.*503/.test(line)));
  await expect(client().call("POST /api/sign-in", { body: {} })).rejects.toThrow("cannot be reached");
  provider.serveFor(server.url);
  const { url, setCookie } = await provider.begin(server.url);
  expect(Object.fromEntries(new URL(url).searchParams)).toMatchObject({
    response_type: "code",
    code_challenge_method: "S256",
    scope: "openid email profile groups",
  });
  expect(setCookie).toMatch(/Max-Age=900;.*HttpOnly; SameSite=Strict/);
});

it.each([
  ["ann", { name: "Ann Lee", email: "Ann@Example.org" }],
  ["bob", { name: "Bob Roy", email: "bob@town.example" }],
  ["cy", { name: "Cy Oak", email: null }],
])("lets in %s, by an address, a domain or a group", async (who, account) => {
  expect((await homeOf(await signIn(who))).account).toEqual(account);
});

it.each([
  ["unverified", 403, "no verified address"],
  ["outsider", 403, "That account may not sign in"],
  ["nobody", 401, "cancelled"],
])("turns away %s", async (who, status, message) => {
  await expect(signIn(who)).rejects.toMatchObject({ status, message: expect.stringContaining(message) });
});

it("takes a return only with its own state, nonce and verifier, and only once", async () => {
  const other = (await provider.begin(server.url)).cookie;
  const tries = [0, 1, 2].map((part) => (own: string) => own.split(".").with(part, other.split(".")[part]).join("."));
  for (const changed of [...tries, () => ""]) {
    const { url, cookie } = await provider.begin(server.url);
    const returning = provider.finish(server.url, changed(cookie), await provider.visit(url, "ann"));
    await expect(returning).rejects.toMatchObject({ status: 401 });
  }
  const { url, cookie } = await provider.begin(server.url);
  const query = await provider.visit(url, "ann");
  const headers = { cookie, "sec-fetch-site": "cross-site" };
  expect((await client().send("POST /api/sign-in/return", { body: { query }, headers })).status).toBe(403);
  await provider.finish(server.url, cookie, query);
  await expect(provider.finish(server.url, cookie, query)).rejects.toMatchObject({ status: 401 });
  expect(said.at(-1)).toContain("invalid_grant");
});

it("rooms follow the subject and not the address, and a refusal ends the sessions from before it", async () => {
  const before = await signIn("bob");
  const { id } = await client(before).call("POST /api/rooms", listening("Bob's?"));
  provider.accounts.heir = { ...provider.accounts.bob };
  expect((await homeOf(await signIn("heir"))).runs).toEqual([]);
  provider.accounts.bob.email = "robert@town.example";
  expect((await homeOf(await signIn("bob"))).runs).toMatchObject([{ id }]);
  const stream = await client(before).send("GET /api/rooms/{room}/live", { params: { room: id } });
  provider.accounts.bob.email = "bob@elsewhere.example";
  await expect(signIn("bob")).rejects.toMatchObject({ status: 403 });
  await expect(homeOf(before)).rejects.toMatchObject({ status: 401 });
  await stream.text();
  provider.accounts.bob.email = "robert@town.example";
  await signIn("bob");
  await expect(homeOf(before)).rejects.toMatchObject({ status: 401 });
});

it("a room is its maker's from the moment that it is there, though the reply is never made", async () => {
  const ann = await signIn("ann");
  const failing = vi.spyOn(Rooms.prototype, "get").mockRejectedValue(new Error("The server died."));
  onTestFinished(() => failing.mockRestore());
  await expect(client(ann).call("POST /api/rooms", listening("Whose?"))).rejects.toMatchObject({ status: 500 });
  expect((await homeOf(ann)).runs).toContainEqual(expect.objectContaining({ question: "Whose?" }));
});

it.skipIf(lacksBrowser)("in a browser, comes back from the provider to the page that was asked for", async () => {
  const { id } = await client(await signIn("ann")).call("POST /api/rooms", listening("Where should trees go?"));
  const browser = await openBrowser();
  try {
    const page = await visit(browser, `${server.url}/desk/rooms/${id}`, { viewport: DESK });
    const enterAs = async (who: string) => {
      await press(page, "Sign in");
      await page.getByLabel("Account").fill(who);
      await press(page, "Continue");
    };
    await enterAs("ann");
    await reaches(page, "Where should trees go?");
    await sees(page.getByRole("banner"), "Ann Lee");
    expect(page.url()).toBe(`${server.url}/desk/rooms/${id}`);
    await check(page, "signed-in");
    await press(page, "Sign out");
    await reaches(page, "You are signed out");
    // The provider still knows Ann, and must ask all the same.
    await enterAs("outsider");
    await sees(page, "That account may not sign in here");
    await check(page, "sign-in-refused");
  } finally {
    await browser.close();
  }
});

it("another process finishes a sign-in, and a session ends with the rule that let it in", async () => {
  const [ann, { url, cookie }] = [await signIn("ann"), await provider.begin(server.url)];
  await start({ allow: ["group:clerks"] });
  const cy = await provider.finish(server.url, cookie, await provider.visit(url, "cy"));
  expect((await homeOf(cy)).account?.name).toBe("Cy Oak");
  await expect(homeOf(ann)).rejects.toMatchObject({ status: 401 });
  await start({ allow: [] });
  expect(said).toContain("Nobody may sign in through the provider. Say who may with --allow.");
  await expect(signIn("cy")).rejects.toMatchObject({ status: 403 });
});
