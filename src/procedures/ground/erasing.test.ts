import { describe, expect, it } from "vitest";
import { without } from "../../../test/erasing.ts";
import { ballotBy, groundRoom, SIX } from "../../../test/ground.ts";
import { quotedIn } from "../../core/erasure/borrowing.ts";

const settings = { items: 4, smallGroups: true, groupSize: 6 };
const openIn = ({ record }) => [...record.openAsks.values()].map(({ key }) => key);
const alike = ({ options }) => Object.fromEntries(options.map(({ id }) => [id, 3]));

async function inSmallGroups() {
  const room = await groundRoom({ settings });
  await room.opine();
  await room.close("opinions");
  const { content } = await room.open("before");
  for (const id of SIX) await room.answer(id, "before", alike(content.form));
  await room.answer("bob", "talk", "Shade matters most.", { kind: "case" });
  const { options } = content.form;
  const author = room.record.get([...quotedIn(options)][0]).seat;
  return { room, author, options };
}

async function erasing(room, seat) {
  await room.stop();
  return groundRoom({ settings, store: await without(room.store, seat) });
}

describe("erasing the author of a rated statement", () => {
  it.each(["during", "after"])(
    "%s small groups sends nobody back, and only that statement is dropped",
    async (when) => {
      const { room: first, author, options } = await inSmallGroups();
      if (when === "after") {
        await first.close("talk");
        await first.open("ballot");
      }
      const room = await erasing(first, author);
      if (when === "during") await room.close("talk");
      const rest = SIX.filter((id) => id !== author);
      await room.until(
        () =>
          openIn(room).includes("ballot") &&
          !JSON.stringify(room.record.spell([...room.record.openAsks.values()])).includes("[erased]"),
      );
      for (const id of rest)
        await room.answer(
          id,
          "ballot",
          ballotBy((await room.ballot(id)).form, () => 4),
        );
      const { ratings } = room.record.spell((await room.open("after")).content.form).fields;
      expect(ratings.options.length).toBeLessThan(options.length);
      expect(JSON.stringify(ratings)).not.toContain("[erased]");
      for (const id of rest) await room.answer(id, "after", { objects: "no", ratings: alike(ratings) });
      const { agreement, smallGroups, rounds } = await room.outcome();
      expect(rounds[0]).toMatchObject({ turnout: { asked: 5, people: 5 }, silent: 0 });
      expect(agreement.items).toEqual(ratings.options.map(({ label }) => label));
      expect(smallGroups).toMatchObject([{ people: 6, cases: author === "bob" && when === "during" ? 0 : 1 }]);
      expect(
        room.store.entries.filter(
          ({ heading }) => heading.type === "asked" && ["before", "talk"].includes(heading.key),
        ),
      ).toHaveLength(2);
    },
  );
});
