import { InputError } from "../core/errors.ts";
import type { Brief, NamedSeat, TableSeats } from "../formats/brief.ts";
import { didYouMean } from "../formats/validate.ts";
import { isPolisExport } from "../formats/votes/read.ts";
import { settings as mediate } from "../procedures/mediate/settings.ts";
import { settings as slate } from "../procedures/slate/settings.ts";
import { readExport } from "./respondents.ts";

// Briefs that a command's flags, or an assistant's arguments, make or change.

export interface TableFlags extends Omit<TableSeats, "from" | "traits"> {
  question?: string;
  background?: string[];
  seat?: string[];
}

const SETTINGS = { mediate, slate };
/** A Pol.is description that is longer than this is an introduction, and its topic serves better. */
const LONGEST_QUESTION = 200;
const CHAIRS = ["mediator", "observer", "referee"];

const person = (name: string): NamedSeat =>
  CHAIRS.includes(name.toLowerCase())
    ? { name, role: name.toLowerCase(), person: true }
    : { name, role: "member", person: true };

/** A brief that flags made, whose faults therefore name flags and the table. */
export function briefOf(table: string, brief: Omit<Brief, "folder" | "fault">): Brief {
  return {
    ...brief,
    folder: ".",
    fault(path, cause, fix) {
      const isAboutTable = path[0] === "agenda" && path.at(-1) === "";
      return new InputError(cause.replace(/^"(\w+)"/, "--$1"), { fix, file: isAboutTable ? table : undefined });
    },
  };
}

async function questionIn(table: string, flags: TableFlags): Promise<string> {
  const { topic = "", description = "" } = (await isPolisExport(table))
    ? (await readExport(table, flags)).conversation
    : {};
  const question =
    description.length > 0 && description.length <= LONGEST_QUESTION ? description : topic || description;
  if (question !== "") return question.slice(0, 2000);
  throw new InputError("--question is missing.", {
    fix: 'Say what people were asked, as in --question "What should change?".',
  });
}

/** `mediate` and `slate` are briefs with one table and one step. */
export async function tableBrief(procedure: keyof typeof SETTINGS, table: string, flags: TableFlags): Promise<Brief> {
  const {
    question,
    background,
    id,
    text,
    notOwn,
    sheet,
    encoding,
    headerRow,
    ratings,
    votes,
    agree,
    seat = [],
  } = flags;
  const chosen = Object.entries(flags).filter(([key]) => Object.hasOwn(SETTINGS[procedure].shape, key));
  return briefOf(table, {
    question: question ?? (await questionIn(table, flags)),
    background,
    seats: [{ from: table, id, text, notOwn, sheet, encoding, headerRow, ratings, votes, agree }, ...seat.map(person)],
    agenda: [{ procedure, settings: Object.fromEntries(chosen) }],
  });
}

/** Gives the seats or chairs with these names to whoever is at the terminal. */
export function withPeople(brief: Brief, names: readonly string[]): Brief {
  const seats = [...brief.seats];
  for (const name of names) {
    const isIt = (seat: Brief["seats"][number]): boolean =>
      "name" in seat &&
      [seat.name, seat.role === "member" ? "" : seat.role].some((own) => own.toLowerCase() === name.toLowerCase());
    const index = seats.findIndex(isIt);
    if (index >= 0)
      seats[index] = { ...(seats[index] as NamedSeat), person: true, participant: undefined, strategy: undefined };
    else if (CHAIRS.includes(name.toLowerCase())) seats.push(person(name));
    else {
      const choices = [...seats.flatMap((seat) => ("name" in seat ? [seat.name] : [])), ...CHAIRS];
      throw new InputError(`--seat: the brief has no seat called "${name}".`, { fix: didYouMean(name, choices) });
    }
  }
  return { ...brief, seats };
}
