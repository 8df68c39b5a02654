import { EventEmitter } from "node:events";
import { expect, it, onTestFinished, vi } from "vitest";
import { Live } from "./live.ts";

function opened(places: [room: string, seat: string | null][]) {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval"] });
  const tokens = { listen() {}, holds: vi.fn(async () => true) };
  const live = new Live(tokens);
  onTestFinished(() => {
    live.close();
    vi.useRealTimers();
  });
  const heard = places.map(([room, seat]) => {
    const lines: string[] = [];
    const response = { writeHead() {}, end() {}, write: (text: string) => lines.push(...text.split("\n")) };
    live.open(room, { seat }, Object.assign(new EventEmitter(), response));
    return (start: string) => lines.filter((line) => line.startsWith(start));
  });
  return { live, tokens, heard };
}

it("tells a room's streams once of all that came together, and no other room's", () => {
  const { live, heard } = opened([
    ["hall", "ann"],
    ["hall", "bob"],
    ["hall", null],
    ["yard", "cy"],
  ]);
  for (let joined = 0; joined < 100; joined++) live.ping("hall", "news", "all");
  live.ping("hall", "map", ["bob"]);
  vi.advanceTimersByTime(5000);
  const both = ["event: map", "event: news"];
  expect(heard.map((lines) => lines("event").sort())).toEqual([["event: news"], both, both, []]);
});

it("gives each stream one heartbeat in 20 seconds, but not all in the same second", () => {
  const { tokens, heard } = opened(Array.from({ length: 400 }, (_, at) => ["hall", `seat-${at}`]));
  for (let second = 0; second < 20; second++) {
    tokens.holds.mockClear();
    vi.advanceTimersByTime(1000);
    expect(tokens.holds.mock.calls.length).toBeLessThan(100);
  }
  expect(heard.map((lines) => lines(": still here").length)).toEqual(heard.map(() => 1));
});
