import { expect, it } from "vitest";
import { missingInWords, UNCOUNTED, uncountedInWords } from "./phrases.ts";

it("tells people who did not vote from ballots that failed", () => {
  expect(missingInWords({ failed: 2, silent: 2 })).toEqual(["2 people did not vote."]);
  expect(missingInWords({ failed: 3, silent: 2 })).toEqual([
    "2 people did not vote.",
    "1 ballot failed, and did not count.",
  ]);
});

it("says that a last ballot had no count, but not of a round that had no ballot", () => {
  const counted = { count: { winner: "1" }, failed: 0 };
  expect(uncountedInWords([counted, { count: null, failed: 3 }])).toEqual([UNCOUNTED]);
  expect(uncountedInWords([counted, { count: null, failed: 0 }])).toEqual([]);
});
