import fc from "fast-check";
import { expect, it } from "vitest";
import { attendance, countVotes, quorumOf, shareIn } from "./count.ts";

const PLAIN = { perOrganisation: false, quorum: 1, silence: "absent", abstention: "present" };
const VOTES = { f: "for", a: "against", o: "abstain" };

/** Organisations are apart by spaces. Each letter is a voter, and `-` a silent one. */
function count(written, rules = {}, share = undefined) {
  const all = written.split(" ").flatMap((own, at) => [...own].map((letter, i) => [`${at}.${i}`, `${at}`, letter]));
  const places = all.map(([voter, organisation]) => ({ voter, organisation, alternates: [] }));
  const ballots = new Map(all.flatMap(([voter, , letter]) => (VOTES[letter] ? [[voter, VOTES[letter]]] : [])));
  return countVotes(places, ballots, { ...PLAIN, ...rules }, share && shareIn(share));
}

it.each([
  ["fffa", {}, "3/4", true],
  ["ffa", {}, "2/3", true],
  ["ffa", {}, "66.67%", false],
  [`${"f".repeat(55)}${"a".repeat(45)}`, {}, "0.55", true],
  ["fa", {}, undefined, false],
  ["ooo", {}, "3/4", false],
  ["fffao-", {}, "3/4", true],
  ["fffao", { abstention: "against" }, "3/4", false],
  ["fffa-", { silence: "against" }, "3/4", false],
  ["foo", { quorum: 3 }, undefined, true],
  ["foo", { quorum: 3, abstention: "absent" }, undefined, false],
  ["f--", { quorum: 2, silence: "consent" }, undefined, false],
  ["ffff a a", { perOrganisation: true }, undefined, false],
  ["ffa foo fa a", { perOrganisation: true, quorum: 4 }, "2/3", true],
])("%s under %j at %s is carried: %s", (written, rules, share, isCarried) => {
  expect(count(written, rules, share).isCarried).toBe(isCarried);
});

it("a quorum is the least whole number that meets its share", () => {
  expect(["majority", "1/2", "2/3", "55%", "7"].map((text) => quorumOf(text, 100))).toEqual([51, 50, 67, 55, 7]);
  expect(["0", "0%", "3/2", "1/0", "-1", "half"].map((text) => quorumOf(text, 100))).toEqual(Array(6).fill(null));
});

const ballot = fc.constantFrom("for", "against", "abstain", undefined);
const body = fc
  .record({
    rows: fc.array(fc.tuple(fc.nat(4), ballot, fc.array(ballot, { maxLength: 2 })), { minLength: 1, maxLength: 12 }),
    rules: fc.record({
      perOrganisation: fc.boolean(),
      quorum: fc.integer({ min: 1, max: 5 }),
      silence: fc.constantFrom("absent", "consent", "against"),
      abstention: fc.constantFrom("present", "absent", "against"),
    }),
    share: fc.constantFrom("3/4", "2/3", "1", "").map((text) => shareIn(text) ?? undefined),
  })
  .map(({ rows, rules, share }) => {
    const places = rows.map(([organisation, , others], at) => ({
      voter: `${at}`,
      organisation: `${organisation}`,
      alternates: others.map((_, i) => `${at}.${i}`),
    }));
    const all = rows.flatMap(([, own, others], at) => [[`${at}`, own], ...others.map((one, i) => [`${at}.${i}`, one])]);
    const ballots = new Map(all.filter(([, vote]) => vote));
    const recount = (changes = [], among = places) =>
      countVotes(among, new Map([...ballots, ...changes]), rules, share);
    return { places, ballots, rules, recount };
  });
const holds = (law) => () => fc.assert(fc.property(body, law), { seed: 5, numRuns: 500 });

it(
  "every vote is counted once, in any order of the roster, and nobody else's",
  holds(({ places, rules, recount }) => {
    const found = recount();
    const votes = rules.perOrganisation ? new Set(places.map((place) => place.organisation)).size : places.length;
    expect([found.for + found.against + found.abstain + found.silent, found.of]).toEqual([votes, votes]);
    expect(recount([["stranger", "against"]], places.toReversed())).toEqual(found);
  }),
);

it(
  "an alternate changes nothing once their voter has voted",
  holds(({ places, ballots, recount }) => {
    const idle = places.flatMap(({ voter, alternates }) => (ballots.has(voter) ? alternates : []));
    expect(recount(idle.map((seat) => [seat, "against"]))).toEqual(recount());
  }),
);

it(
  "a voter who turns to vote for never costs a text its majority",
  holds(({ places, recount }) => {
    const before = recount();
    for (const { voter } of places) {
      const after = recount([[voter, "for"]]);
      expect(after.isCarried || !after.isQuorate || !before.isCarried).toBe(true);
    }
  }),
);

it(
  "silence alone never makes a quorum or carries anything",
  holds(({ places, rules }) => {
    expect([attendance(places, new Map(), rules).isQuorate, countVotes(places, new Map(), rules).isCarried]).toEqual([
      false,
      false,
    ]);
  }),
);
