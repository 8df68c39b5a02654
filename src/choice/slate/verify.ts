// The definition of balanced justified representation (Fish and others, arXiv 2309.01291), checked word for word.
// It imports nothing, so that a mistake in the code that chooses slates cannot also hide here.

const MOST_PEOPLE_VERIFIED = 20;

/** What is wrong with a slate, in a sentence, or null. It tries every coalition, so it is for small cases. */
export function faultByBruteForce(
  utilities: readonly (readonly number[])[],
  k: number,
  seats: readonly { candidate: number; people: readonly number[] }[],
): string | null {
  const n = utilities.length;
  if (n > MOST_PEOPLE_VERIFIED) throw new RangeError(`Brute force takes at most ${MOST_PEOPLE_VERIFIED} people.`);
  const candidates = [...(utilities[0] ?? []).keys()];
  if (seats.length !== k) return `There are ${seats.length} seats, not ${k}.`;
  for (const { candidate, people } of seats) {
    if (!candidates.includes(candidate)) return `There is no candidate ${candidate}.`;
    if (people.length !== Math.floor(n / k) && people.length !== Math.ceil(n / k)) {
      return `A seat stands for ${people.length} of ${n} people, which is not an equal share.`;
    }
  }
  const matched = seats.flatMap(({ people }) => people).sort((a, b) => a - b);
  if (matched.length !== n || matched.some((person, place) => person !== place)) {
    return "Not everyone is matched to exactly one seat.";
  }

  const own = utilities.map((row, person) => row[seats.find(({ people }) => people.includes(person))?.candidate ?? 0]);
  for (let subset = 1; subset < 2 ** n; subset++) {
    const coalition = matched.filter((person) => subset & (1 << person));
    if (coalition.length * k < n) continue;
    for (const candidate of candidates) {
      // If any threshold serves, so does the highest that they all reach.
      const threshold = Math.min(...coalition.map((person) => utilities[person]?.[candidate] as number));
      if (coalition.every((person) => (own[person] as number) < threshold)) {
        return `People ${coalition.join(", ")} all rate candidate ${candidate} at ${threshold} or more, and their own lower.`;
      }
    }
  }
  return null;
}
