import { expect, it } from "vitest";
import { Handouts } from "./handouts.ts";

it("reads a download only as far as it is asked for, and lets go of one that is dropped", async () => {
  let [made, isReleased] = [0, false];
  async function* endless() {
    try {
      for (;;) yield String(made++ % 10).repeat(1000);
    } finally {
      isReleased = true;
    }
  }
  const handouts = new Handouts();
  const handle = handouts.add(endless());
  const piece = await handouts.next(handle);
  expect(piece).toHaveLength(made * 1000);
  await handouts.drop(handle);
  expect(isReleased).toBe(true);
  await expect(handouts.next(handle)).rejects.toThrow("broken off");
});

it("cuts a long text into pieces that join up again", async () => {
  const text = "ünï😀".repeat(300_000);
  const handouts = new Handouts();
  const handle = handouts.add(text);
  const pieces = [];
  for (let piece = await handouts.next(handle); piece; piece = await handouts.next(handle)) pieces.push(piece);
  expect(pieces.length).toBeGreaterThan(2);
  expect(Buffer.concat(pieces).toString() === text).toBe(true);
});
