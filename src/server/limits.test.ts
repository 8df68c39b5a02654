import { expect, it } from "vitest";
import { Guard } from "./guard.ts";
import { Limiter } from "./limits.ts";

function allowed(limiter, rate, caller, now) {
  let count = 0;
  try {
    for (; ; count++) limiter.spend(rate, caller, now);
  } catch ({ seconds }) {
    return [count, seconds];
  }
}

it("allows a burst, and then a steady rate, to each caller apart", () => {
  const limiter = new Limiter(1);
  expect(allowed(limiter, "costly", "ann", 0)).toEqual([20, 20]);
  expect(allowed(limiter, "costly", "bob", 0)).toEqual([20, 20]);
  expect(allowed(limiter, "costly", "ann", 70_000)).toEqual([3, 10]);
  expect(allowed(new Limiter(10), "costly", "ann", 0)).toEqual([200, 2]);
});

it("believes only the address that a trusted proxy added, and counts a /64 as one", () => {
  const from = (trustProxy, forwarded) =>
    new Guard({ origin: "http://127.0.0.1", host: "127.0.0.1", trustProxy }).addressOf({
      headers: { "x-forwarded-for": forwarded },
      socket: { remoteAddress: "127.0.0.1" },
    });
  expect(from(false, "192.0.2.1")).toBe("127.0.0.1");
  expect(from(true, "192.0.2.1, 192.0.2.2")).toBe("192.0.2.2");
  expect(from(true, "2001:db8::1")).toBe(from(true, "2001:db8:0:0:1:2:3:4"));
  expect(from(true, "2001:db8::1")).not.toBe(from(true, "2001:db8:0:1::1"));
});
