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
