import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { problem } from "../src/rooms/shapes/basics.ts";
import { ROUTES, type RouteName } from "../src/server/routes.ts";
import { consult, plan, RESPONSES } from "./consulting.ts";
import { startMailbox } from "./mailbox.ts";
import { startProvider } from "./provider.ts";
import { type Folkmoot, LARGE_IMAGE, request, startFolkmoot, tokenIn, until, upload } from "./server.ts";

const ROLES = ["nobody", "bad token", "revoked", "sign-in link", "open link", "participant", "stranger", "facilitator"];
const NO_ID = "0".repeat(16);
const PRIVATE = /gravel-pit|quarry-lane|withdrawn-words|ann@example/;
const BRIEF = `
question: What should the town do about traffic?
seats:
  - { name: Ann, person: true, private: She owns the gravel-pit. }
agenda:
  - common-ground: { interview: false }
`;

const mailbox = await startMailbox();
const provider = await startProvider();
let server: Folkmoot;
let study: string;
let consultation: Awaited<ReturnType<typeof consult>>;
let scene: Awaited<ReturnType<typeof setScene>>;

/** A room that listens, in which Ann's one statement was removed, and another room with a participant of its own. */
async function setScene() {
  const start = {
    template: "listen",
    question: "What should the town do about traffic?",
    settings: { statements: ["More trees."] },
    background: [upload("plan.png", LARGE_IMAGE)],
  };
  const [room, other] = [await server.create({ start }), await server.open("listen")];
  const [ann, stranger] = [await room.join(undefined, "ann@example.org"), await other.join()];
  await room.begin();
  const task = await ann.task();
  await ann.answer(task, "Some withdrawn-words.", { kind: "statement" });
  const [removed, post] = (await room.desk()).posts;
  await room.act({ act: "moderate", post: removed.id, state: "removed", reason: "Off topic." });
  const [revoked] = await room.seat({ name: "Rex" });
  await room.call("DELETE /api/rooms/{room}/links/{link}", { params: { link: revoked.link } });
  const annsSeat = (await room.desk()).seats.find(({ email }) => email)?.id as string;
  return { room, ann, annsSeat, stranger, revoked, task: task.id, post, open: tokenIn((await room.link()).url) };
}

const PAPER = `The council proposes to close the high street to cars at weekends, from next spring.

Shopkeepers fear that they will lose trade, and parents want a safer street for their children.`;
const DRAFT = { request: request(), order: { kind: "draft", file: upload("paper.md", PAPER) } } as const;

async function draftBrief() {
  const { call } = server.facilitator;
  const { id } = await call("POST /api/studies", { body: DRAFT });
  const params = { study: id };
  await call("POST /api/studies/{study}/acts", { params, body: { act: "start", request: request() } });
  await until(
    async () => (await call("GET /api/studies/{study}", { params })).state === "finished",
    "the draft",
    100_000,
  );
  return id;
}

beforeAll(async () => {
  server = await startFolkmoot({
    flags: [...mailbox.options.flags, ...provider.flags],
    env: { ...mailbox.options.env, ...provider.env },
    signIn(url) {
      provider.serveFor(url);
      return provider.signIn(url, "cy");
    },
  });
  [scene, study, consultation] = await Promise.all([setScene(), draftBrief(), consult(server)]);
});
afterAll(() => Promise.all([server?.close(), mailbox.close(), provider.close()]));

/** The scene is one facilitator's, and Bob is another. Each has one session, and a new one for ending. */
const sessions = new Map<string, string>();
async function sessionOf(who: string, name?: RouteName): Promise<string> {
  if (name === "DELETE /api/session") return provider.signIn(server.url, who);
  if (!sessions.has(who)) sessions.set(who, await provider.signIn(server.url, who));
  return sessions.get(who) as string;
}
const idsOfScene = () => ({ room: scene.room.id, run: scene.room.id, study, consultation: consultation.id });

async function tokenOf(role: string, name: RouteName): Promise<string | undefined> {
  if (role === "participant") return (await scene.room.join()).token;
  const signIn = tokenIn(server.signIn);
  if (role === "facilitator") return sessionOf("cy", name);
  const { revoked, open, stranger } = scene;
  return {
    "bad token": "x".repeat(43),
    revoked: revoked.token,
    "sign-in link": signIn,
    "open link": open,
    stranger: stranger.token,
  }[role];
}

const plain = () => ({});
/** A sound request for every route. Routes that are open to anyone take the caller's token in the body. */
const SAMPLES: Record<RouteName, (token: string, role: string) => object | Promise<object>> = {
  "GET /healthz": plain,
  "GET /readyz": plain,
  "POST /api/session": (token) => ({ body: { token } }),
  "DELETE /api/session": plain,
  "GET /api/sign-in": plain,
  "POST /api/sign-in": () => ({ body: {} }),
  "POST /api/sign-in/return": (token) => ({ body: { query: `?code=${token}&state=${token}` } }),
  "POST /api/rooms/{room}/door": (token) => ({ body: { token } }),
  "POST /api/rooms/{room}/join": (token) => ({ body: { token, request: request() } }),
  "GET /api/rooms/{room}/page": plain,
  "GET /api/rooms/{room}/images/{image}": async () => {
    const [{ parts }] = (await scene.ann.page()).briefing;
    return { params: { image: parts[0].path.split("/").at(-1) } };
  },
  "GET /api/rooms/{room}/live": plain,
  "POST /api/rooms/{room}/answers": () => ({
    body: { task: scene.task, kind: "statement", value: "Slower cars.", request: request() },
  }),
  "GET /api/rooms/{room}/deck": () => ({ query: { task: scene.task, cast: "true" } }),
  "POST /api/rooms/{room}/similar": () => ({ body: { task: scene.task, text: "Some withdrawn words." } }),
  "GET /api/rooms/{room}/map": () => ({ query: { task: scene.task } }),
  "POST /api/rooms/{room}/translations": () => ({ body: { post: scene.post.id, language: "fr" } }),
  "PATCH /api/rooms/{room}/me": () => ({ body: { seen: 3 } }),
  "POST /api/rooms/{room}/me/links": plain,
  "DELETE /api/rooms/{room}/me/session": plain,
  "GET /api/rooms/{room}/me/answers": plain,
  "DELETE /api/rooms/{room}/me": plain,
  "GET /api/rooms/{room}/files/{file}": () => ({ params: { file: "record.jsonl" } }),
  "GET /api/home": plain,
  "POST /api/rooms": () => ({ body: { request: request(), start: { template: "listen", question: "Why?" } } }),
  "GET /api/rooms/{room}/desk": plain,
  "POST /api/rooms/{room}/acts": () => ({ body: { act: "remind", request: request() } }),
  "GET /api/rooms/{room}/people": plain,
  "POST /api/rooms/{room}/people": () => ({ body: { request: request(), people: [{ name: "Pat" }] } }),
  "DELETE /api/rooms/{room}/people/{seat}": async (_, role) => ({
    params: { seat: role === "facilitator" ? (await scene.room.seat({ name: "Gus" }))[0].seat : scene.annsSeat },
  }),
  "POST /api/rooms/{room}/invitations": () => ({ body: { request: request(), seats: [scene.annsSeat] } }),
  "POST /api/rooms/{room}/links": () => ({ body: { request: request(), seat: scene.annsSeat } }),
  "DELETE /api/rooms/{room}/links/{link}": async () => ({ params: { link: (await scene.room.link()).id } }),
  "GET /api/runs/{run}": plain,
  "GET /api/runs/{run}/files/{file}": () => ({ params: { file: "result.json" } }),
  "POST /api/runs/{run}/forks": () => ({ body: { request: request() } }),
  "POST /api/studies": () => ({ body: DRAFT }),
  "GET /api/studies/{study}": plain,
  "POST /api/studies/{study}/acts": () => ({ body: { act: "stop", request: request() } }),
  "DELETE /api/studies/{study}": async (_, role) => ({
    params: role === "facilitator" ? { study: await plan(server, DRAFT.order) } : {},
  }),
  "GET /api/studies/{study}/files/{file}": () => ({ params: { file: "result.json" } }),
  "GET /api/studies/{study}/report": plain,
  "GET /api/studies/{study}/brief": plain,
  "PUT /api/studies/{study}/brief": () => ({ body: { text: "question: Why?" } }),
  "POST /api/columns": () => ({ body: { file: upload("responses.csv", RESPONSES) } }),
  "GET /api/consultations/{consultation}": plain,
  "GET /api/consultations/{consultation}/answers": plain,
  "GET /api/consultations/{consultation}/sample": plain,
  "GET /api/consultations/{consultation}/flags": plain,
  "GET /api/consultations/{consultation}/points": plain,
  "GET /api/consultations/{consultation}/history": plain,
  "GET /api/consultations/{consultation}/report": plain,
  "POST /api/consultations/{consultation}/changes": () => ({
    body: { request: request(), changes: [{ kind: "statement", text: "Noted." }] },
  }),
  "POST /api/consultations/{consultation}/sheets": async (_, role) => ({
    body: {
      request: request(),
      files: [upload("themes.csv", role === "facilitator" ? (await consultation.sheets())["themes.csv"] : "id")],
    },
  }),
  "POST /api/consultations/{consultation}/erasures": () => ({ body: { response: "SR002" } }),
  "GET /api/consultations/{consultation}/files/{file}": () => ({ params: { file: "review-sheets.zip" } }),
};

const BY_BODY: Partial<Record<RouteName, string[]>> = {
  "GET /healthz": ROLES,
  "GET /readyz": ROLES,
  "POST /api/session": ["sign-in link"],
  "GET /api/sign-in": ROLES,
  "POST /api/sign-in": ROLES,
  "POST /api/sign-in/return": [],
  "POST /api/rooms/{room}/door": ["open link", "participant"],
  "POST /api/rooms/{room}/join": ["open link"],
};
const BY_ROLE = { participant: ["participant"], room: ["participant", "facilitator"], facilitator: ["facilitator"] };

describe.each(Object.keys(ROUTES) as RouteName[])("%s", (name) => {
  const { role: needed, reply } = ROUTES[name];
  const admitted = (needed === "anyone" ? BY_BODY[name] : BY_ROLE[needed]) as string[];

  it.each(ROLES)("for the role %s", async (role) => {
    const token = await tokenOf(role, name);
    const client = server.client(token, idsOfScene());
    const response = await client.send(name, await SAMPLES[name](token ?? "none", role));
    if (!admitted.includes(role)) {
      expect([401, 403]).toContain(response.status);
      expect(response.headers.get("set-cookie")).toBeNull();
      expect(problem.strict().parse(await response.json()).code).toMatch(/signed-out|forbidden/);
      return;
    }
    if (reply === "events") {
      expect([response.status, response.headers.get("content-type")]).toEqual([200, "text/event-stream"]);
      return response.body?.cancel();
    }
    const text = await response.text();
    expect(response.status, text).toBe(200);
    if (reply !== "file") expect(reply.parse(JSON.parse(text))).toEqual(JSON.parse(text));
    if (role === "facilitator") return;
    expect(text).not.toMatch(PRIVATE);
    if (reply !== "file") expect(text).not.toContain(scene.annsSeat);
  });

  if (!admitted.includes("facilitator")) return;
  it("for another facilitator is as if the first had made nothing", async () => {
    const token = await sessionOf("bob", name);
    const sample = await SAMPLES[name](token, "another");
    async function replyFor(ids: Record<string, string>) {
      const response = await server.client(token, ids).send(name, sample);
      return [response.status, await response.text()];
    }
    const [status, text] = await replyFor(idsOfScene());
    expect(text).not.toMatch(new RegExp([...Object.values(idsOfScene()), "traffic"].join("|")));
    expect(status).toBe(name.includes("{") ? 404 : 200);
    const none = Object.fromEntries(Object.keys(idsOfScene()).map((field) => [field, NO_ID]));
    if (status === 404) expect(await replyFor(none)).toEqual([status, text]);
  });
});

it.each<[RouteName, keyof ReturnType<typeof idsOfScene>, (id: string) => object]>([
  ["POST /api/rooms", "study", (assessment) => ({ assessment, start: { template: "listen", question: "Why?" } })],
  ["POST /api/studies", "run", (run) => ({ order: { kind: "audit", run } })],
  ["POST /api/studies", "study", (id) => ({ order: { kind: "stakeholders", run: `${id}-0a` } })],
  ["POST /api/studies", "consultation", (id) => ({ order: { kind: "mediation", consultation: id } })],
])("%s takes another facilitator's %s in its body for a missing one", async (name, field, bodyWith) => {
  const bob = server.client(await sessionOf("bob"));
  const refusalOf = (id: string) =>
    bob.call(name, { body: { request: request(), ...bodyWith(id) } as never }).catch((error) => error);
  const refusal = await refusalOf(idsOfScene()[field]);
  expect(refusal).toMatchObject({ status: 404, message: (await refusalOf(NO_ID)).message });
});

it("the operator sees everyone's, and keeps what it makes but for a part of another's consultation", async () => {
  const { token } = await server.client().call("POST /api/session", { body: { token: tokenIn(server.signIn) } });
  const operator = server.client(token, idsOfScene());
  const fork = await operator.call("POST /api/runs/{run}/forks", { body: { request: request() } });
  const order = { kind: "mediation", consultation: consultation.id } as const;
  const mediation = await operator.call("POST /api/studies", { body: { request: request(), order } });
  const listedFor = async ({ call }: typeof operator) => {
    const { runs, studies } = await call("GET /api/home");
    return [...runs, ...studies].map(({ id }) => id);
  };
  const [all, own] = [await listedFor(operator), await listedFor(server.facilitator)];
  const bobs = await listedFor(server.client(await sessionOf("bob")));
  expect(own).toEqual(expect.arrayContaining([...Object.values(idsOfScene()), mediation.id]));
  expect(bobs).toHaveLength(2);
  expect(all.sort()).toEqual([...own, ...bobs, fork.id].sort());
});

it("a seat cannot be named in an answer, and a room cannot be reached through another's post or link", async () => {
  const { room, stranger, task, post, annsSeat, open } = scene;
  const body = { task, kind: "statement", value: "Forged.", request: request(), seat: annsSeat };
  await expect((await room.join()).call("POST /api/rooms/{room}/answers", { body })).rejects.toMatchObject({
    status: 400,
  });
  const translating = stranger.call("POST /api/rooms/{room}/translations", { body: { post: post.id, language: "fr" } });
  await expect(translating).rejects.toMatchObject({ status: 404 });
  const joining = stranger.call("POST /api/rooms/{room}/join", { body: { token: open, request: request() } });
  await expect(joining).rejects.toMatchObject({ status: 401 });
  await expect(room.link("facilitator")).rejects.toMatchObject({ status: 404 });
  await expect(room.link("mediator")).rejects.toMatchObject({ status: 404 });
});

it("what a person knows or says in private reaches no other participant, and not the desk", async () => {
  const room = await server.brief(BRIEF);
  const ann = room.person(tokenIn((await room.link("Ann")).url));
  const bob = await room.join("Bob");
  await room.begin();
  const task = await ann.task();
  const kinds = task.mode === "board" ? task.kinds : [];
  const confidence = kinds.find(({ kind }) => kind.startsWith("confiden"));
  expect(confidence).toBeDefined();
  await ann.answer(task, "I live on quarry-lane.", { kind: confidence?.kind });
  expect(JSON.stringify(await ann.page())).toMatch(/gravel-pit.*quarry-lane/);
  const own = await (await ann.send("GET /api/rooms/{room}/me/answers")).text();
  expect(own).toContain("quarry-lane");
  const post = (await ann.task()).posts[0].id;

  async function look() {
    const seen = [
      await bob.send("GET /api/rooms/{room}/page"),
      await bob.send("GET /api/rooms/{room}/me/answers"),
      await bob.send("GET /api/rooms/{room}/files/{file}", { params: { file: "record.jsonl" } }),
      await room.send("GET /api/rooms/{room}/desk"),
      await room.send("GET /api/runs/{run}"),
      await room.send("GET /api/runs/{run}/files/{file}", { params: { file: "report.html" } }),
    ];
    for (const response of seen) {
      expect(response.status, response.url).toBe(200);
      expect(await response.text(), response.url).not.toMatch(PRIVATE);
    }
    for (const client of [bob, room]) {
      const translating = client.call("POST /api/rooms/{room}/translations", { body: { post, language: "fr" } });
      await expect(translating).rejects.toMatchObject({ status: 404 });
    }
  }
  await look();
  await room.close();
  await until(async () => (await bob.page()).news.some(({ type }) => type === "closed"));
  await look();
});
