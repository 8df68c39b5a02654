import { expect, it } from "vitest";
import { coded } from "../../../../test/coded.ts";
import { deedsIn } from "./deeds.ts";

it("lists an officer's review, and marks only what takes people's words out", async () => {
  const { change, review } = await coded();
  const deeds = async () => deedsIn((await review()).record);
  await change({ kind: "rename", theme: "t1", name: "Cars" });
  expect(await deeds()).toEqual([
    {
      time: expect.stringContaining("UTC"),
      what: `Ann reviewed the consultation. Renamed the model's theme t1 as "Cars".`,
    },
  ]);
  await change({ kind: "exclude", response: "a", reason: "late" }, { kind: "dismiss", point: "o1", isDismissed: true });
  expect((await deeds()).flatMap((deed) => deed.change ?? [])).toEqual([
    "excluded responses",
    "set pressing points aside",
  ]);
});
