import type { Seat, Source } from "../../../core/events.ts";
import { ERASED, type RecordIndex } from "../../../core/record.ts";
import { groupBy, ranked, uniqueBy } from "../../../maths/lists.ts";
import { type Random, sample } from "../../../maths/random.ts";
import type { LeaningInstruments } from "../../../opinion/leaning.ts";
import { remarksIn } from "../../../report/proceedings/remarks.ts";
import { soundingsIn } from "../../../report/proceedings/soundings.ts";
import { ratingsBrought, type Score, scoresIn } from "../scores.ts";
import { stancesOn, viewsIn } from "../stances.ts";
import type { Item, Pair } from "./pull.ts";

/** One rating, or one place in a ranking. For a proxy, `member` is its person. */
export interface Given extends Score {
  seat: Seat;
  member: string;
  source: Source;
  isRanked: boolean;
  /** Names the ask and its set of options. */
  ask: number;
  options: string;
}

const MOST_ITEMS = 24;
/** A mean of fewer would give a private answer away. */
const FEWEST = 3;
const MOST_READ = { people: 30, items: 12 };

/** Rankings are read only where the same ask had no ratings. */
export function givenIn(record: RecordIndex): Given[] {
  const soundings = soundingsIn(record).filter(({ asked }) => !asked.content?.purpose);
  const labelsOf = ({ form }: (typeof soundings)[number]): string =>
    JSON.stringify(form.options.map(({ label }) => label).sort());
  const rated = new Set(
    soundings.filter(({ form }) => form.kind === "rating").map((one) => `${one.position} ${labelsOf(one)}`),
  );
  return soundings.flatMap((sounding) => {
    const [{ form, position: ask, answers }, options] = [sounding, labelsOf(sounding)];
    const isRanked = form.kind === "ranking";
    if (form.kind !== "rating" && (!isRanked || rated.has(`${ask} ${options}`))) return [];
    return answers.flatMap(({ seat, source, value }) =>
      scoresIn(sounding, value)
        .filter(({ label }) => !label.includes(ERASED))
        .map(({ label, score }) => ({
          label,
          score,
          seat,
          member: seat.speaksFor ?? seat.id,
          source,
          isRanked,
          ask,
          options,
        })),
    );
  });
}

/** A place in a ranking can be compared only with a place among the same options. */
const keyOf = ({ member, label, isRanked, options }: Given): string =>
  JSON.stringify([member, label, isRanked && options]);

function itemsOf(pairs: readonly (Pair & { label: string })[]): Item[] {
  const items = Array.from(
    groupBy(pairs, ({ label }) => label),
    ([label, own]) => ({ label, pairs: uniqueBy(own, ({ seat }) => seat) }),
  );
  return ranked(
    items.filter(({ pairs }) => pairs.length >= FEWEST),
    ({ pairs }) => pairs.length,
  ).slice(0, MOST_ITEMS);
}

/** Each proxy's first guesses, before it can have seen its person's answer. A forecast from votes is no chat model's. */
export function guessesIn(record: RecordIndex, given: readonly Given[]): Given[] {
  const isForecast = ({ member }: Given): boolean => record.find("told", "", "votes", member) !== undefined;
  return uniqueBy(
    given.filter((one) => one.seat.speaksFor !== undefined && one.source === "model" && !isForecast(one)),
    keyOf,
  );
}

/** Guesses beside the ratings that their people gave themselves. */
export function guessedAndGiven(record: RecordIndex, given: readonly Given[], guesses: readonly Given[]): Item[] {
  const own = new Map(
    given
      .filter(({ seat, source }) => !seat.speaksFor && source === "person")
      .reverse()
      .map((one) => [keyOf(one), one.score]),
  );
  for (const member of new Set(guesses.map((guess) => guess.member))) {
    for (const { label, score } of ratingsBrought(record, member))
      own.set(JSON.stringify([member, label, false]), score);
  }
  return itemsOf(
    guesses.flatMap((guess) => {
      const from = own.get(keyOf(guess));
      return from === undefined ? [] : [{ label: guess.label, seat: guess.member, from, to: guess.score }];
    }),
  );
}

/** Some guesses, and their people's words, which are yet to be read. */
export interface Unread {
  labels: string[];
  people: { views: string[]; guesses: Given[] }[];
}

export function guessedAndWritten(record: RecordIndex, guesses: readonly Given[], random: Random): Unread {
  const opinions = groupBy(
    remarksIn(record).filter(({ event }) => (event.kind ?? event.key) === "opinion"),
    ({ seat }) => seat.id,
  );
  const byMember = [
    ...groupBy(
      guesses.filter(({ member }) => opinions.has(member)),
      ({ member }) => member,
    ),
  ];
  const chosen = sample(byMember, MOST_READ.people, random);
  const pairs = chosen.flatMap(([seat, own]) =>
    own.map(({ label, score }) => ({ label, seat, from: score, to: score })),
  );
  const labels = itemsOf(pairs)
    .slice(0, MOST_READ.items)
    .map(({ label }) => label);
  const people = chosen.map(([member, own]) => ({
    views: viewsIn(opinions.get(member)?.map(({ text }) => text) ?? []),
    guesses: own.filter(({ label }) => labels.includes(label)),
  }));
  return { labels, people };
}

export async function readInto({ people }: Unread, instruments: LeaningInstruments): Promise<Item[]> {
  const pairs: (Pair & { label: string })[] = [];
  for (const { views, guesses } of people) {
    const stances = await stancesOn(
      views,
      guesses.map(({ label }) => label),
      instruments,
    );
    pairs.push(
      ...guesses.map(({ label, member, score }, at) => ({
        label,
        seat: member,
        from: stances[at] as number,
        to: score,
      })),
    );
  }
  return itemsOf(pairs);
}

function firstAndLastOf(given: readonly Given[]): Item[] {
  return itemsOf(
    [...groupBy(given, keyOf).values()].flatMap((same) => {
      const [first, last] = [same[0], same.at(-1)] as [Given, Given];
      return first.ask === last.ask
        ? []
        : [{ label: first.label, seat: first.member, from: first.score, to: last.score }];
    }),
  );
}

/**
 * The first and last ratings of those members who rated something twice: people if any did, or else agents. Places in
 * rankings serve only where there are no such ratings, since the model's view is a rating.
 */
export function firstAndLast(given: readonly Given[]): { items: Item[]; arePeople: boolean } {
  const of = (source: Source): Item[] => {
    const own = given.filter((one) => one.source === source && one.seat.role === "member");
    const rated = firstAndLastOf(own.filter(({ isRanked }) => !isRanked));
    return rated.length > 0 ? rated : firstAndLastOf(own);
  };
  const items = of("person");
  return items.length > 0 ? { items, arePeople: true } : { items: of("model"), arePeople: false };
}
