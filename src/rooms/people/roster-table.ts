import { InputError } from "../../core/errors.ts";
import type { Row } from "../../formats/grid.ts";
import { parseTable, type Table } from "../../formats/table.ts";
import { counted, listed, plain, quoted } from "../../formats/wording.ts";
import type { Upload } from "../shapes/basics.ts";
import { type Member, member } from "../shapes/desk.ts";

/** A member, and where they were named. */
export type Listed = Member & { file?: string; place: string };

const MOST_ROWS = 5000;

const HEADINGS = {
  name: /^(?:(?:full|member s?|display|participant s?|delegate s?) )?names?$|^(?:member|participant|person|delegate)s?$/,
  given: /^(?:first|given|fore) ?names?$/,
  family: /^(?:last|family|sur) ?names?$/,
  email: /^(?:e ?)?mails?(?: ?address(?:es)?)?$/,
  organisation: /^(?:organi[sz]ations?|org|company|affiliation|employer)(?: name)?$/,
  standing: /^(?:standing|(?:voting )?status|role|voter|voting|voter (?:or )?observer)$/,
  alternateFor: /^(?:alternate|deputy|substitute|proxy) ?(?:for|of|to)$/,
};
type Field = keyof typeof HEADINGS;

const VOTER = /^(?:voter|voting(?: member)?|member|alternate|yes|y|true|1)$/;
const OBSERVER = /^(?:observer|observing|non ?voting(?: member)?|non ?voter|guest|no|n|false|0)$/;
/** What people and programs put in a cell to say that it is empty. */
const NOTHING = /^(?:[-–—]+|n\/?a|#n\/a|null|none|nan)$/i;

function columnsOf({ file, columns }: Table): Partial<Record<Field, number>> {
  const names = columns.map(({ name }) => name);
  const found: Partial<Record<Field, number>> = {};
  for (const [field, pattern] of Object.entries(HEADINGS) as [Field, RegExp][]) {
    const fits = names.filter((name) => pattern.test(plain(name.replace(/\s*\([^)]*\)\s*$/, ""))));
    if (fits.length > 1)
      throw new InputError(`${listed(fits.map(quoted))} say the same thing.`, { file, fix: "Keep one." });
    if (fits[0] !== undefined) found[field] = names.indexOf(fits[0]);
  }
  // Such a column might name the voter or their stand-in, and a wrong guess would move a vote.
  const unclear = names.find((name, index) => /alternate|deputy/.test(plain(name)) && index !== found.alternateFor);
  if (unclear !== undefined && !/mail|phone/.test(plain(unclear))) {
    const fix = 'Give each alternate a row, with their voter\'s name under "Alternate for".';
    throw new InputError(`It is not clear what the column ${quoted(unclear)} holds.`, { file, fix });
  }
  const unread = found.standing === undefined && names.find((name) => /observer|\bvot(?:e|ing)/.test(plain(name)));
  if (unread) {
    const fix = 'Call it "Standing", and write "voter" or "observer" in it.';
    throw new InputError(`It is not clear what the column ${quoted(unread)} holds.`, { file, fix });
  }
  if ((found.name ?? found.given ?? found.family) !== undefined) return found;
  const fix = `The first row should have the headings Name, and if you wish Email, Organisation, Standing and Alternate for. It has ${listed(names.map(quoted))}.`;
  throw new InputError("No column holds names.", { file, fix });
}

function memberIn(table: Table, columns: Partial<Record<Field, number>>, { number, cells }: Row): Listed {
  const { file, unit } = table;
  const cell = (field: Field): string | undefined => {
    const text = cells[columns[field] ?? -1];
    return text && !NOTHING.test(text) ? text : undefined;
  };
  const fault = (field: Field, cause: string, fix?: string): InputError => {
    const column = table.columns[columns[field] ?? -1]?.name;
    return new InputError(cause, {
      file,
      place: `${unit} ${number}${column ? `, column ${quoted(column)}` : ""}`,
      fix,
    });
  };
  const name = cell("name") ?? [cell("given"), cell("family")].filter(Boolean).join(" ");
  if (!name) throw fault("name", "The name is missing.", `Fill it in, or delete the ${unit}.`);
  const standing = plain(cell("standing") ?? "voter");
  if (!VOTER.test(standing) && !OBSERVER.test(standing)) {
    throw fault("standing", `${quoted(cell("standing") ?? "")} is not a standing.`, 'Write "voter" or "observer".');
  }
  if (standing === "alternate" && !cell("alternateFor")) {
    throw fault("standing", "It does not say whose alternate this is.", 'Name the voter under "Alternate for".');
  }
  const { data, error } = member.safeParse({
    name,
    email: cell("email")?.replace(/^mailto:|^.*<|>$/gi, ""),
    organisation: cell("organisation"),
    standing: OBSERVER.test(standing) ? "observer" : "voter",
    alternateFor: cell("alternateFor"),
  });
  if (data) return { ...data, file, place: `${unit} ${number}` };
  const field = error.issues[0]?.path[0] as Field;
  const cause = field === "email" ? "is not one e-mail address" : "is too long";
  throw fault(field, `${quoted(cell(field) ?? name)} ${cause}.`, "Correct it.");
}

export async function readRoster({ name, base64 }: Upload): Promise<Listed[]> {
  const table = await parseTable(Buffer.from(base64, "base64"), name);
  if (table.rows.length > MOST_ROWS) {
    throw new InputError(`It has over ${counted(MOST_ROWS, "row")}.`, { file: name, fix: "Send it in parts." });
  }
  const columns = columnsOf(table);
  return table.rows.map((row) => memberIn(table, columns, row));
}
