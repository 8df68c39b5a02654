import { InputError } from "../../core/errors.ts";
import { sum } from "../../maths/statistics.ts";
import { afterthought } from "../answers.ts";
import { isNumber, isSentence, textLabel } from "../header.ts";
import { isUnanswered } from "../opinions.ts";
import { asksOpinion, isBackground, type Kind, type Profile } from "../profile.ts";
import { findColumn, type Table } from "../table.ts";
import { anyOf, plain, quoted, share, wordCount } from "../wording.ts";
import { type Choices, choicesIn, isLetter, isOnScale } from "./choices.ts";
import { isOther } from "./order.ts";
import { allowsSeveral } from "./ticks.ts";

// Which of a table's columns are open questions, which are closed ones, and which are neither.

/** What consultations ask about the respondent, and survey tools add, beyond what the profile knows. */
const personal =
  anyOf(`parish, area, neighbou?rhood, borough, county, constituency, village, zone, suburb, state, province,
  post ?code, postal, disability, disabled, ethnic\\S*, race, faith, sexual\\S*, orientation, pronouns?, pregnan\\S+, carer, veteran,
  sector, capacity, stakeholder, resident, residency, group, cohort, segment, age, gender, sex, ward, ortsteil, stadtteil, quartier, barrio`);
const personalFiller = anyOf(
  "your, the, of, or, type, name, status, home, local, sexual, district, band, range, origin, q?\\d+",
);
const asksWho =
  anyOf(`(are you|you are|i am) (responding|replying|answering|completing|filling), responding as, in what capacity,
  (best )?describes? (you|yourself), consider yourself, do you identify, (do you have|have you) (a|an|any) (\\S+ ){0,4}(disabilit\\S+|illness\\S*|conditions?|impairments?),
  are you (disabled|pregnant|married|a carer|aged|over \\d+|under \\d+), your (ethnic\\S*|sexual\\S*|sex|religio\\S+|faith),
  (do )?you (live|work) in$, (which|what) (\\S+ ){1,4}do you (live|work), how did you (hear|find out)`);
const housekeeping =
  anyOf(`privacy (notice|statement), (read|accept|agree to) (and \\S+ )?(the|our) (privacy|terms|data protection), gdpr,
  (may|can) we (contact|e ?mail|publish), (be|being) (contacted|kept (informed|updated)), keep (me|you) (informed|updated), mailing list,
  (join|receive|subscribe to|sign up (to|for)) (\\S+ ){0,2}(newsletter|updates), prize draw, (re)?captcha, remain anonymous, i (consent|confirm),
  ^visited pages, (organi[sz]ation|company|business|group)( s)? name, name of (the |your )?(organi[sz]ation|company|business|group),
  (publish|use) (my|your) name, (my|your) name (\\S+ ){0,3}published,
  ^(exclude\\S*|spam|test|duplicate|valid|complete\\S*|anonymous|newsletter|subscribe\\S*|last page|total points|points|start language|distribution channel)$`);
const choosing = anyOf("which, select, choose, tick, pick, prefer\\S*, options?, choice, main, most, vote, priority");
const explaining = anyOf(
  `why, explain, describe, tell us, specify, own words, details?, warum, pourquoi, por que, waarom, perche`,
);

function isAboutRespondent({ name, kind }: Profile): boolean {
  const label = plain(name.slice(0, 500));
  if (housekeeping.test(label) || asksWho.test(label)) return true;
  if (asksOpinion(name) || /\b(?:prefer\S*|option|choice)\b/.test(label)) return false;
  const rest = label.replace(new RegExp(personal, "gu"), "").replace(new RegExp(personalFiller, "gu"), "");
  return kind === "metadata" || isBackground(name) || (personal.test(label) && rest.trim() === "");
}

const isProse = (value: string): boolean => wordCount(value) >= 4 && !isOnScale(value);
const asks = (name: string): boolean => /[?？]/.test(name) || wordCount(name) > 4;

const isParagraph = (value: string): boolean => isLetter(value) && /[.!?。]/.test(value);
/** The box beside "Other". */
const specifies = (name: string): boolean =>
  (name.includes(" - ") && isOther(name.split(" - ").at(-1) ?? "")) || / - Text$/.test(name);

function invitesWriting(name: string): boolean {
  const label = plain(name.slice(0, 500));
  if (allowsSeveral(name)) return false;
  if (specifies(name) || afterthought.test(label)) return true;
  return (explaining.test(label) || textLabel.test(label)) && !choosing.test(label);
}

const MOST_OPTIONS = 40;

function isClosed({ name, kind }: Profile, cells: readonly string[], { common, rare, isMultiple }: Choices): boolean {
  const given = (some: Choices["common"]): number => sum(some.map(({ count }) => count));
  const all = given(common) + given(rare);
  if (common.length === 0 || common.length > MOST_OPTIONS) return false;
  const written = rare.filter(({ label }) => isProse(label));
  // "No" and "None" may be most of the answers to "Any other comments?"
  if (invitesWriting(name) && (written.length > 0 || common.some(({ label }) => isProse(label) && isSentence(label))))
    return false;
  if (share(cells, isNumber) > 0.8 && !isMultiple)
    return share(cells, (cell) => /^-?(?:10|\d)(?:[.,][05])?$/.test(cell) || isOnScale(cell) !== isNumber(cell)) > 0.9;
  if (given(common.filter(({ label }) => isOnScale(label))) > 0.7 * all) return true;
  // A campaign's letter is sent often too. It is long, or it stands alone among answers that people wrote themselves.
  if (given(common.filter(({ label }) => isLetter(label))) > 0.1 * all) return false;
  const [first, ...others] = common;
  if (!first || (others.length === 0 && (rare.length === 0 || written.length > 0 || isProse(first.label))))
    return rare.length === 0 && asks(name) && !invitesWriting(name) && !isProse(first?.label ?? "");
  if (given(written) >= given(others) && written.length > 0) return false;
  if (common.some(({ label }) => isSentence(label)))
    return given(written) <= 0.05 * all && (choosing.test(plain(name)) || kind === "closed");
  if (invitesWriting(name) && (kind === "text" || rare.length > common.length)) return false;
  return given(common) >= (cells.length <= 20 ? 0.5 : 0.7) * all;
}

export interface Questions {
  /** The profiles, in which the open questions are `text` and what is no question is `metadata`. */
  profiles: Profile[];
  closed: (Choices & { column: Profile })[];
}

export interface Sorting {
  /** What `--closed` gave. */
  closed: readonly string[];
  /** The positions of the columns that a flag names as open, and of those that break the results down. */
  open: ReadonlySet<number>;
  by: ReadonlySet<number>;
  /** Those that have another job, such as marking rows. */
  taken: ReadonlySet<number>;
  offered: ReadonlyMap<string, string[]>;
}

/** A closed question's options, or else the kind of a column that is not one. */
function sort(column: Profile, cells: readonly string[], sorting: Sorting): Choices | Kind {
  const { index, name, kind, idRank } = column;
  const offered = sorting.offered.get(name);
  if (sorting.taken.has(index)) return ["text", "closed", "empty"].includes(kind) ? "metadata" : kind;
  if (sorting.open.has(index) || kind === "empty" || (kind === "contact" && !offered)) return kind;
  if ((kind === "time" || (idRank > 0 && kind !== "text")) && !asks(name)) return kind;
  const isWritten =
    !offered && kind === "text" && share(cells, isProse) > 0.5 && new Set(cells).size > cells.length / 2;
  if (isAboutRespondent(column) && !isWritten) return kind === "number" || kind === "code" ? kind : "metadata";

  // Thousands of different paragraphs need no closer look.
  const choices = isWritten && share(cells, isParagraph) > 0.5 ? undefined : choicesIn(name, cells, offered);
  if (choices && (offered || isClosed(column, cells, choices))) return choices;
  if (sorting.by.has(index)) return "metadata";
  if (kind !== "closed" && kind !== "short" && !(kind === "text" && specifies(name))) return kind;
  // The same word all the way down is someone's tick, whatever the heading.
  if (cells.length > 2 && cells.every((cell) => cell === cells[0]) && !isProse(cells[0] ?? "")) return "short";
  const prose = [...new Set(cells)].filter(isProse);
  if (specifies(name)) return prose.length > 0 ? "text" : "short";
  return invitesWriting(name) || asks(name) || prose.length > 0.3 * new Set(cells).size ? "text" : "short";
}

export function questionsIn(table: Table, profiles: readonly Profile[], sorting: Sorting): Questions {
  const isOff = (name: string): boolean => name === "none" && !profiles.some((column) => column.name === name);
  const named = sorting.closed.flatMap((name) => {
    const column = isOff(name) ? undefined : profiles[findColumn(table, name, "--closed")];
    if (!column || (column.kind !== "contact" && !sorting.taken.has(column.index))) return column ?? [];
    const holds = column.kind === "contact" ? "contact details" : "ids or marks on responses";
    throw new InputError(`--closed ${quoted(name)} holds ${holds}, which are never published.`, {
      file: table.file,
      fix: "Name another column.",
    });
  });
  const closed: Questions["closed"] = [];
  const sorted = profiles.map((column): Profile => {
    const cells = table.rows.map((row) => row.cells[column.index] ?? "").filter((cell) => !isUnanswered(cell));
    const isNamed = named.includes(column);
    const found = isNamed
      ? choicesIn(column.name, cells, sorting.offered.get(column.name))
      : sort(column, cells, sorting);
    if (typeof found === "string") return { ...column, kind: found };
    if (isNamed || !sorting.closed.some(isOff)) closed.push({ ...found, column });
    return { ...column, kind: "closed" };
  });
  return { profiles: sorted, closed };
}
