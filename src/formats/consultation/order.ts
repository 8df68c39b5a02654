import { ranked } from "../../maths/lists.ts";
import { likertStep } from "../likert.ts";
import { anyOf, plain } from "../wording.ts";

export const OTHER = "Other";

/** "Other", "Other (please specify)" and "Other: by boat", but not "Other people's cars". */
export const isOther = (value: string): boolean =>
  /^(?:others?|something else|sonstiges?|andere[rs]?|autres?|otr[oa]s?|outr[oa]s?|altro|anders|inne|другое|其他|その他)(?:\s*$|\s*[:：(,.…–—-]| please\b)/iu.test(
    value,
  );

const aside = new RegExp(
  `^(?:${
    anyOf(`(i )?(do not|don ?t) know( not sure| no opinion| not applicable)?, (i am |i m )?(not sure|unsure)( don t know)?,
  no (opinion|view|preference|answer), not (applicable|answered|stated), does not apply, (prefer|rather) not (to )?(say|answer),
  none( of (the above|these))?, abstain, wei(ß|ss) nicht, keine angabe, (je )?ne sai[st] pas, sans avis, no (lo )?(se|sabe),
  non so, weet (ik )?niet, geen mening, nie wiem, не знаю, 不知道, わからない`).source
  })$`,
  "u",
);

/** An answer that any closed question may offer, beside its scale or its list. */
export const isAside = (value: string): boolean => value.length < 60 && aside.test(plain(value));

/** From the most to the least; `|` parts the wordings of one point. */
const OFTEN = `always, every day|daily, most days|almost daily, usually|mostly|very often, often|frequently,
  several times a week|a few times a week, twice a week, weekly|once a week|every week, fortnightly|a few times a month,
  monthly|once a month|every month, sometimes, occasionally, a few times a year, yearly|once a year|annually,
  less often|less than monthly|less than once a month, rarely|seldom|hardly ever, never`;
const OTHERS: [words: string, step: number][] = [
  ["excellent|exactly|perfectly|completely|a great deal", 4],
  ["a lot|very much|very well", 2.9],
  ["for|in favour|in favor|approve|better|high|more|too much|too many|too high", 2],
  ["a little|a bit|somewhat|partly|partially|in part|to some extent|probably", 1],
  ["maybe|mixed|moderate|medium|ok|okay|the same|about the same|no change|about right|adequate|satisfactory", 0],
  ["not much|not really|probably not", -1],
  ["object|disapprove|worse|low|less|fewer|too little|too few|too low", -2],
  ["terrible|definitely not", -4],
];
const steps = new Map<string, number>(
  [...OFTEN.split(/,\s+/).map((words, at): [string, number] => [words, 4 - at / 2]), ...OTHERS].flatMap(
    ([words, step]) => words.split("|").map((one): [string, number] => [one, step]),
  ),
);

const DEGREES: [RegExp, number][] = [
  [/^(?:extremely|completely|totally|definitely) /, 4],
  [/^(?:very|strongly|highly|much) /, 3],
  [/^(?:quite|fairly|mostly) /, 1.5],
  [/^(?:somewhat|moderately|tend to|partly|partially|probably) /, 1],
  [/^(?:slightly|a little|a bit) /, 0.5],
  [/^not (?:very|so|too|that) /, -1],
  [/^not at all |^not (?=\S+ at all$)/, -3],
  [/^not /, -2],
];
const quality =
  /^(un|dis|in)?(?:important|likely|safe|satisfied|happy|concerned|worried|useful|helpful|effective|confident|clear|easy|familiar|interested|comfortable|fair|acceptable|supportive|positive|aware|convenient|relevant)$/;

function stepOfWords(words: string): number | undefined {
  const known = likertStep(words) ?? steps.get(words);
  if (known !== undefined) return known;
  if (/^neither \S+ n?or \S+$/.test(words)) return 0;
  if (/^(?:difficult|hard|negative|opposed)$/.test(words)) return -2;
  const match = quality.exec(words);
  return match ? (match[1] ? -2 : 2) : undefined;
}

/** Where some words stand on a scale of agreement, frequency, importance or the like. Higher is more. */
export function stepOf(value: string): number | undefined {
  if (value.length > 60) return undefined;
  const words = plain(value).replace(/^i /, "");
  const whole = likertStep(value) ?? stepOfWords(words);
  if (whole !== undefined) return whole;
  const [pattern, degree = 0] = DEGREES.find(([each]) => each.test(words)) ?? [];
  const step = pattern && stepOfWords(words.replace(pattern, "").replace(/ at all$/, ""));
  return step === undefined ? undefined : Math.sign(step) * degree;
}

/** Where a number, a range such as "Under 18" or a numbered point such as "5 - Agree" stands among its like. */
export function placeOf(value: string): number | undefined {
  const match =
    /^(?:(<|≤|under|below|less than|fewer than|up to|before)|(>|≥|over|above|more than|after))? ?\p{Sc}?([-+]?\d[\d,]*(?:\.\d+)?)|^\D{2,60}\((-?\d+)\)$/iu.exec(
      value.slice(0, 200).replace("−", "-"),
    );
  if (!match) return undefined;
  const number = Number.parseFloat((match[3] ?? match[4] ?? "").replace(/,(?=\d{3}(?!\d))/g, "").replace(",", "."));
  return number + (match[1] ? -0.001 : match[2] ? 0.001 : 0);
}

/** "Yes, with changes" goes after "Yes". */
function qualifiedStep(value: string): number | undefined {
  const step = stepOf(value.split(/[,:(]| [-–] | (?:but|with|if)\b/)[0]?.trim() ?? "");
  return stepOf(value) ?? (step === undefined ? undefined : step * 0.9);
}

/** Numbers upwards and words from the most to the least, or else as given; then "Other", "Don't know" and the like. */
export function inOrder(labels: readonly string[]): string[] {
  const last = [...labels.filter((label) => label === OTHER), ...labels.filter(isAside)];
  const rest = labels.filter((label) => !last.includes(label));
  if (rest.every((label) => placeOf(label) !== undefined))
    return [...ranked(rest, (label) => -(placeOf(label) ?? 0)), ...last];
  const off = rest.filter((label) => qualifiedStep(label) === undefined);
  if (off.length * 3 > rest.length) return [...rest, ...last];
  const on = rest.filter((label) => !off.includes(label));
  return [...ranked(on, (label) => qualifiedStep(label) ?? 0), ...off, ...last];
}
