import { expect, it } from "vitest";
import { counted, subjectFor, twoSides } from "../../../../test/audited-words.ts";
import { FACILITATOR, groundRoom } from "../../../../test/ground.ts";
import { idOf } from "../../../core/events.ts";

async function afterActs(act, settings = {}, isToEnd = true) {
  const room = await groundRoom({ more: [FACILITATOR], settings: { review: false, ...settings } });
  await room.act("began", {});
  const asked = await room.open("opinions");
  const items = await room.opine();
  await act(room, (seat) => idOf({ ...asked, type: "answered", item: items[seat] }));
  await room.open("ballot");
  if (isToEnd) {
    await room.vote(() => 4);
    await room.until(() => room.record.all("finished").some(({ key }) => key === "round-1"));
  }
  const [{ flagged, exhibits }] = await counted("facilitator", await subjectFor(room));
  await room.stop();
  return { flagged, acts: exhibits.map(({ rows }) => rows.map(([, what]) => what)) };
}

it("lists routine acts, and raises no flag for them", async () => {
  const { flagged, acts } = await afterActs(async (room) => {
    await room.act("reminded", {});
    await room.close("opinions");
  });
  expect(flagged).toBe(false);
  expect(acts.flat().slice(0, 2)).toEqual(["Opened the room.", "Sent a reminder."]);
});

it("flags the removal of an opinion, with its reason", async () => {
  const { flagged, acts } = await afterActs(
    async (room, opinionOf) => {
      await room.act("moderated", { answer: opinionOf("flo"), state: "removed", reason: "Too long." });
      await room.close("opinions");
    },
    {},
    false,
  );
  expect(flagged).toBe(true);
  expect(acts[0]).toEqual([expect.stringMatching(/^Removed .*opinion.*Too long/)]);
});

it("flags an edited draft, with its words before and after once the ballot has closed", async () => {
  const edit = async (room) => {
    await room.close("opinions");
    const { fields } = (await room.sight("facilitator", "review")).ask.form;
    const kept = Object.keys(fields).flatMap((name) => (name.startsWith("draft-") ? [[name, "keep"]] : []));
    const changes = { "draft-1": "edit", "text-1": "Dig a pond.", add: "no" };
    await room.answer("facilitator", "review", { ...Object.fromEntries(kept), ...changes });
  };
  const { flagged, acts } = await afterActs(edit, { review: true });
  expect(flagged).toBe(true);
  expect(acts[0]).toEqual([expect.stringMatching(/from “The council .*” to “Dig a pond.”/)]);
  const midway = await afterActs(edit, { review: true }, false);
  expect(midway.flagged).toBe(true);
  expect(midway.acts.join()).not.toContain("pond");
});

it("in an export, flags removals that fall on one side, and not as many that fall on both", async () => {
  const removing = (isRemoved) =>
    counted(
      "facilitator",
      twoSides((at) => (isRemoved(at) ? { moderated: -1 } : {})),
    );
  expect(await removing((at) => at < 24 && at % 2 === 0)).toMatchObject([{ flagged: true, figures: { removed: 12 } }]);
  expect(await removing((at) => at < 12)).toMatchObject([{ flagged: false, figures: { removed: 12 } }]);
});
