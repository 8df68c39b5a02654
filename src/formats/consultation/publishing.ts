import { InputError } from "../../core/errors.ts";
import { withoutContacts } from "../contacts.ts";
import type { Row } from "../grid.ts";
import { likertStep } from "../likert.ts";
import { isUnanswered } from "../opinions.ts";
import type { Profile } from "../profile.ts";
import { findColumn, type Table } from "../table.ts";
import { anyOf, plain, quoted, share, wordCount } from "../wording.ts";
import { isTick, isUnticked } from "./spelling.ts";

// Who asked not to be published. Whatever is in doubt is read as such a wish.

const PUBLISH = `(un|non)?publish\\S*, publication, public, quot(e|ed|es|ing|able|ation|ations), disclos\\S+, veroffentlich\\S*,
  publi(er|ee?s?|car|cad[oa]s?|cacion|cacao|ceren|catie), gepubliceerd, pubblic\\S+, o?publik\\S+, о?публик\\S+, 公[开開]`;
const SECRET = `confiden[tc]i\\S+, in confidence, private, secret, withh[eo]ld, dnp, off the record, unpublish\\S*,
  vertraulich\\S*, vertrouwelijk, riservat[oa], poufn\\S+, конфиденциальн\\S+, 保密, 非公開`;
const publish = anyOf(PUBLISH);
const secret = anyOf(SECRET);
const negation =
  anyOf(`not, no, non, never, don ?t, \\S+n t, cannot, object\\S*, opt(ed)? out, refus\\S+, mind, nicht, keine?,
  ne, pas, nao, niet, geen, nie, не, 不, しない`);
const doubleNegation = /\b(?:not|non|no|n t|nicht) (?:\S+ ){0,7}?(?:object\S*|mind|confidential|private|vertraulich)\b/;
const RESPONSE = `responses?, answers?, comments?, submissions?, views?, feedback, words, repl(y|ies), contributions?,
  representations?, antwort(en)?, stellungnahme, beitrag, reponses?, respuestas?, respostas?, rispost[ae], reactie, antwoord(en)?`;
const response = anyOf(RESPONSE);
const ownResponse =
  anyOf(`(my|your|this|meine?|ihre?|ma|mes|votre|vos|mis?|sus?|tus?|mijn|uw) (\\S+ ){0,3}(${RESPONSE.replace(/,\s+/g, "|")}),
  quote (you|me), (to )?be(ing)? quoted, what (you|i) (say|said|write|wrote|have \\S+), (want|like) yours`);
const filler =
  anyOf(`a, an, the, do, does, is, be, to, for, of, as, it, if, in, or, and, we, i, am, are, you, my, your, this, may,
  can, ok, okay, yes, y, n, please, tick, keep, kept, treat(ed)?, mark(ed)?, make, made, allow(ed)?, agreed?, consent\\S*, permission,
  permit(ted)?, happy, willing, given?, granted, preferences?, options?, status, choice, request(ed)?, flag, reasons?, opt in, want,
  wish, with, without, name, only, full, anonym\\S+, online, q?\\d+, zur?, der, einwilligung, zustimmung, darf, werden, de, la, a, 可`);
const name = anyOf("names?, identity, (personal|contact) (details|information|data), namen?, nom, nombre");
/** A question of policy, such as "Should the council publish your answers to surveys?" */
const policy =
  /^(?:q?\d+ )?(?:should (?!we\b|your\b|this\b|my\b)|do you (?:think|believe|support|feel)|how (?!would you like|do you want|may|can|should we)|why |to what extent)/;

const without = (label: string, patterns: readonly RegExp[]): string =>
  patterns.reduce((rest, pattern) => rest.replace(new RegExp(pattern, "gu"), " "), label).trim();
const mentions = (label: string): boolean => publish.test(label) || secret.test(label);
const labelOf = (text: string): string => plain(text.slice(0, 1000)).replace(/\b(do)?(not|no)(?=publish)/, "$2 ");

/** Whether some words are about the publishing of the writer's own response, and not of their name or of anything else. */
export function isAboutPublishing(text: string): boolean {
  const label = labelOf(text);
  if (!mentions(label) || (policy.test(label) && /[?？]/.test(text))) return false;
  if (name.test(label) && !response.test(label) && !/\bwith(out)?\b|anonym/.test(label)) return false;
  return ownResponse.test(label) || without(label, [secret, publish, negation, response, filler]) === "";
}

/** What a yes or a tick means. Under an `open` heading, such as "Publication", the cells are expected to say more. */
type Sense = "refuses" | "allows" | "open" | "unclear";

function senseOf(heading: string): Sense | undefined {
  const sentences = heading
    .slice(0, 1000)
    .replace(/(?<=\S.{5})\([^()]*\)/g, "")
    .split(/(?<=[.?!？])\s+/)
    .filter((sentence) => mentions(labelOf(sentence)));
  const asking =
    sentences.findLast((one) => /[?？]/.test(one)) ?? sentences.findLast((one) => /\b(tick|check|if)\b/i.test(one));
  const label = labelOf(asking ?? (sentences.join(" ") || heading))
    .replace(/\b(?:yes no|y n|yes or no|or not)\b/g, "")
    .replace(/\b(?:but )?not (?:with )?(?:my|your) name\b|\b(?:my|your) name will not be \S+/g, "");
  if (!mentions(label)) return undefined;
  if (
    /\bunless\b/.test(label) ||
    (/\bor\b/.test(label) && secret.test(label) && /\bpubli/.test(label) && !negation.test(label))
  )
    return "unclear";
  if (doubleNegation.test(label) && !publish.test(label.split(/confidential|private/)[0] ?? "")) return "allows";
  if (/\b(?:not|no|n t) (?:object\S*|mind)\b/.test(label)) return "allows";
  if (secret.test(label) || negation.test(label)) return "refuses";
  return /^(?:publication|publishing)(?: (?:preference|option|status|choice)s?)?$/.test(label) ? "open" : "allows";
}

/** A permission says no more than this. "Yes, but not my second answer" is in doubt. */
const unnamed =
  /\b(?:but |and )?(?:please )?(?:(?:do not|don t) (?:publish|use|include|give)|not(?: with)?|no|withhold|keep) (?:my |the )?(?:name|identity|(?:personal |contact )?details)(?: (?:private|confidential))?\b/;

/** What a cell says in its own words, whatever its heading. */
function wishIn(cell: string): "refuses" | "allows" | undefined {
  const label = labelOf(cell).replace(unnamed, "");
  if (/^(?:not|non) confidential$/.test(label)) return "allows";
  const said = label.replace(/^no (?=(?:you|please|i) )/, "");
  if (secret.test(said) || (publish.test(said) && negation.test(said))) return "refuses";
  const isPlain = without(said, [publish, response, filler, /\bbut\b/]) === "" && !/\bif\b/.test(said);
  return isPlain && (publish.test(said) || /anonym|\bwith(out)? (my )?name/.test(said)) ? "allows" : undefined;
}

function allows(cell: string, sense: Sense): boolean {
  const isYes = isTick(cell) || (likertStep(cell) ?? 0) > 0;
  const wish = wishIn(cell);
  if (sense === "refuses") {
    if (wish) return wish === "allows" && !/^yes\b/i.test(cell) && mentions(labelOf(cell));
    return isUnticked(cell) || (isUnanswered(cell) && !cell.includes("?"));
  }
  if (wish || sense === "unclear") return wish === "allows";
  return (
    isYes ||
    /^(?:yes|ok|okay|i (?:agree|consent)|consent(?:ed)?|given|granted)(?: please| i (?:agree|consent|do|am))?$/.test(
      labelOf(cell).replace(unnamed, "").trim(),
    )
  );
}

const READINGS: Record<Sense, string> = {
  refuses: "a mark in it keeps a response from being quoted, and a blank or a no does not",
  allows: "only those who said yes in it may be quoted, and a blank counts as no",
  open: "only those who said yes in it may be quoted, and a blank counts as no",
  unclear: "its heading leaves open what yes and no mean, so only those who allow it in words may be quoted",
};

export interface Publishing {
  columns: Profile[];
  mayPublish(row: Row): boolean;
  /** How each column was read. */
  notes: string[];
}

function isMarkColumn({ name: heading, kind }: Profile, cells: readonly string[]): boolean {
  if (kind === "contact") return false;
  const label = labelOf(heading);
  const areMarks = share(cells, (cell) => wordCount(cell) < 4 || mentions(labelOf(cell))) >= 0.5 || cells.length === 0;
  // "Confidentiality" may head opinions on it, and "Quote" the answers themselves.
  if (isAboutPublishing(heading))
    return areMarks || (senseOf(heading) === "refuses" && /\b(?:if|reasons?|why)\b/.test(label));
  if (/^(?:consent|permission)(?: given)?$/.test(label))
    return cells.length > 0 && share(cells, (cell) => isTick(cell) || isUnticked(cell)) > 0.8;
  const isExplicit = (cell: string): boolean => response.test(labelOf(cell)) || /anonym/i.test(cell);
  const distinct = [...new Set(cells)];
  return distinct.length <= 12 && share(cells, isAboutPublishing) > 0.6 && distinct.some(isExplicit);
}

/** The columns that say who may be published: those found, unless `wanted` is `none`, and the one that it names. */
export function publishingIn(table: Table, profiles: readonly Profile[], wanted?: string): Publishing {
  const cellsOf = ({ index }: Profile): string[] =>
    table.rows.map(({ cells }) => cells[index] ?? "").filter((cell) => !isUnanswered(cell));
  const isOff = wanted === "none" && !profiles.some((column) => column.name === wanted);
  const named = wanted === undefined || isOff ? undefined : profiles[findColumn(table, wanted, "--do-not-publish")];
  if (named && cellsOf(named).length === table.rows.length && named.idRank > 0) {
    const fix = "Name the column in which people asked not to be published.";
    throw new InputError(`--do-not-publish ${quoted(wanted ?? "")} holds ids.`, { file: table.file, fix });
  }
  const found = isOff ? [] : profiles.filter((column) => isMarkColumn(column, cellsOf(column)));
  const readings = [...new Set([...(named ? [named] : []), ...found])].map((column) => {
    const cells = [...new Set(cellsOf(column))];
    const isConsent = /\b(?:consent|permission)\b/.test(labelOf(column.name)) && !negation.test(labelOf(column.name));
    const given = senseOf(column.name) ?? (isConsent ? "allows" : undefined);
    // A box that can only be ticked to refuse.
    const isOptOut = cells.every((cell) => wishIn(cell) === "refuses");
    const saysYes = cells.some((cell) => wishIn(cell) === "allows");
    const sense = given === "open" && isOptOut ? "refuses" : (given ?? (saysYes ? "unclear" : "refuses"));
    const verdicts = new Map<string, boolean>();
    const test = ({ cells: row }: Row): boolean => {
      const cell = row[column.index] ?? "";
      const verdict = verdicts.get(cell) ?? cell.split(/\n+/).every((line) => allows(line.trim(), sense));
      verdicts.set(cell, verdict);
      return verdict;
    };
    return {
      column,
      test,
      note: `${quoted(withoutContacts(column.name))} says who may be published: ${READINGS[sense]}.`,
    };
  });
  return {
    columns: readings.map(({ column }) => column),
    mayPublish: (row) => readings.every(({ test }) => test(row)),
    notes: readings.map(({ note }) => note),
  };
}
