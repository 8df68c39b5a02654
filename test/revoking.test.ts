import { afterAll, expect, it } from "vitest";
import { startMailbox } from "./mailbox.ts";
import { request, startFolkmoot, tokenIn, until } from "./server.ts";

const mailbox = await startMailbox();
const server = await startFolkmoot(mailbox.options);
afterAll(() => Promise.all([server.close(), mailbox.close()]));

it("revoking a link ends the links that were mailed, and clears any address but the roster's", async () => {
  const room = await server.open("listen");
  const [ann, bob] = await room.seat(...["Ann", "Bob"].map((name) => ({ name, email: `${name}@example.org` })));
  await ann.call("PATCH /api/rooms/{room}/me", { body: { email: "finder@example.org" } });
  await bob.call("PATCH /api/rooms/{room}/me", { body: { seen: 1 } });
  await room.call("POST /api/rooms/{room}/invitations", { body: { request: request(), seats: [ann.seat] } });
  const { text } = await until(() => mailbox.letters.find(({ to }) => to === "finder@example.org"));
  const mailed = room.person(tokenIn(text).split("\n")[0]);
  const onward = room.person(tokenIn((await mailed.call("POST /api/rooms/{room}/me/links")).url));
  for (const { link } of [ann, bob]) await room.call("DELETE /api/rooms/{room}/links/{link}", { params: { link } });
  for (const old of [ann, mailed, onward]) await expect(old.page()).rejects.toMatchObject({ code: "signed-out" });
  const { seats, links } = await room.desk();
  expect([ann, bob].map(({ seat }) => seats.find(({ id }) => id === seat).email)).toEqual([null, "Bob@example.org"]);
  expect(links).toEqual([]);
});

it("a repeat of the request that made a link does not bring it back once revoked, even after a restart", async () => {
  const room = await server.open("listen");
  const [open, roster] = [{ request: request() }, { request: request(), people: [{ name: "Cy" }] }];
  const made = await room.call("POST /api/rooms/{room}/links", { body: open });
  const { people } = await room.call("POST /api/rooms/{room}/people", { body: roster });
  for (const { id } of [made, ...people])
    await room.call("DELETE /api/rooms/{room}/links/{link}", { params: { link: id } });
  await server.stop();
  await server.start();
  await expect(room.call("POST /api/rooms/{room}/links", { body: open })).rejects.toMatchObject({ code: "closed" });
  expect(await room.call("POST /api/rooms/{room}/people", { body: roster })).toEqual({ people: [] });
  expect((await room.desk()).links).toEqual([]);
});
