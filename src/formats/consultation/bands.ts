import { anyOf, plain, share } from "../wording.ts";

const age = anyOf("age, aged, how old, alter, wie alt, edad, eta, idade, leeftijd, wiek, alder, возраст, 年龄, 年齢");
const birth = anyOf("birth, born, dob, geburts\\S*, naissance, nacimiento, geboorte\\S*");
/** Its numbers are names. */
const numbering = anyOf("ward, district, zone, area, region, division, precinct, code, route, group, site, option");

const AGES = [18, 25, 35, 45, 55, 65, 75];
/** So few distinct numbers are shown as they are. */
const FEW = 12;

function amountIn(cell: string): number | undefined {
  const [, digits] =
    /^\p{Sc}? ?(-?\d[\d,. ]{0,20}?) ?(?:[%\p{Sc}]|y(?:ea)?rs?(?: old)?|yo|jahre|ans|años)?$/iu.exec(cell) ?? [];
  const amount = Number(digits?.replace(/[, ](?=\d{3}(?!\d))/g, "").replace(",", "."));
  return Number.isFinite(amount) ? amount : undefined;
}

/** Round limits that part the middle nine tenths of the amounts into about five bands. */
function limitsFor(sorted: readonly number[]): number[] {
  const [low = 0, high = 0] = [0.05, 0.95].map((part) => sorted[Math.round(part * (sorted.length - 1))]);
  const rough = (high - low || 1) / 6;
  const step =
    [1, 2, 5, 10].map((size) => size * 10 ** Math.floor(Math.log10(rough))).find((size) => size >= rough) ?? 1;
  const first = Math.floor(low / step) + 1;
  const length = Math.max(1, Math.ceil(high / step) - first);
  return Array.from({ length }, (_, at) => Number(((first + at) * step).toPrecision(12)));
}

/** Gives a number's band, a date's month or a birth's decade, and any other cell as it is. Undefined if none is needed. */
export function bandsFor(heading: string, cells: readonly string[]): ((cell: string) => string) | undefined {
  const label = plain(heading.slice(0, 500));
  const yearIn = (cell: string): string | undefined => /(?<!\d)(?:19|20)\d\d(?!\d)/.exec(cell)?.[0];
  if (
    birth.test(label) &&
    share(cells, (cell) => yearIn(cell) !== undefined && !/^\d{4}s|\d{4}\D+\d{4}/.test(cell)) > 0.5
  )
    return (cell) => yearIn(cell)?.replace(/\d$/, "0s") ?? cell;
  if (share(cells, (cell) => /^\d{4}[-/]\d\d[-/]\d\d/.test(cell)) > 0.8)
    return (cell) => /^\d{4}[-/]\d\d(?=[-/])/.exec(cell)?.[0] ?? cell;

  const amounts = cells.flatMap((cell) => amountIn(cell) ?? []).sort((a, b) => a - b);
  if (amounts.length <= cells.length / 2) return undefined;
  // An age group may be given by its code.
  const isAge = age.test(label) && (amounts.at(-1) ?? 0) > FEW;
  if (!isAge && (new Set(amounts).size <= FEW || numbering.test(label))) return undefined;
  const limits = isAge ? AGES : limitsFor(amounts);
  const areWhole = isAge || [...amounts, ...limits].every(Number.isInteger);
  const written = (amount: number): string =>
    Math.abs(amount) < 10_000 ? String(amount) : amount.toLocaleString("en");
  return (cell) => {
    const amount = amountIn(cell);
    if (amount === undefined) return cell;
    const [from, to] = [limits.findLast((limit) => limit <= amount), limits.find((limit) => limit > amount)];
    if (from === undefined) return `Under ${written(to ?? 0)}`;
    if (to === undefined) return `${written(from)} and over`;
    if (!areWhole) return `${written(from)} to under ${written(to)}`;
    return to - from === 1 ? written(from) : `${written(from)} to ${written(to - 1)}`;
  };
}
