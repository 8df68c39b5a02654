import { Asks, stringsIn, writingIn } from "../../../core/erasure/erasing.ts";
import type { Event, Seat, StoredEvent } from "../../../core/events.ts";
import { REMEMBERED } from "../../../core/mind.ts";
import { ERASED, RecordIndex } from "../../../core/record.ts";
import { isRealParticipant } from "../../../report/proceedings/stances.ts";
import { Echoes } from "./echoes.ts";

// A room as if everything that may not be learnt had been erased. Asks and tellings only quote people's words, so
// blanking the event that holds them marks every draft, option and prompt that they went into.

export interface Cleared {
  record: RecordIndex;
  /** How many people had a seat, erased ones too. */
  people: number;
  agreed: Seat[];
  /** The first thing that each of those wrote, by seat. */
  firstWords: Map<string, string>;
  /** Whether a spelled value is free of blanks, of people's names and of barred words that someone typed again. */
  isClean(value: unknown): boolean;
}

function namesIn(record: RecordIndex): RegExp | undefined {
  const names = [...record.seats.values()].flatMap((seat) =>
    isRealParticipant(seat) && !seat.erased && /\p{L}/u.test(seat.name)
      ? seat.name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")
      : [],
  );
  const edge = String.raw`[\p{sc=Latin}\p{N}]`;
  return names.length > 0 ? new RegExp(`(?<!${edge})(?:${names.join("|")})(?!${edge})`, "u") : undefined;
}

/** An index changes the events that it is given. */
const indexOf = (events: readonly Event[]): Promise<RecordIndex> =>
  RecordIndex.of(events.map((event) => ({ ...event })));

/** Whether it was written in reply to, or as an edit of, something that is blanked. */
function answersBlank(record: RecordIndex, event: Event<"answered">): boolean {
  const { form, show } = record.askOf(event)?.content ?? {};
  const above = event.about === undefined ? undefined : record.boardOf(event).posts.get(event.about);
  return above?.event.content === null || stringsIn(record.spell([form, show])).some((text) => text.includes(ERASED));
}

/** `events` are as they were stored. */
export async function clear(events: readonly StoredEvent[]): Promise<Cleared> {
  const whole = await indexOf(events);
  const people = [...whole.seats.values()].filter((seat) => isRealParticipant(seat));
  const agreed = people.filter(
    ({ id, kind, erased }) => kind === "person" && !erased && whole.standing.consents.has(id),
  );
  const agreeing = new Set(agreed.map(({ id }) => id));
  const [record, asks, echoes, names] = [new RecordIndex(), new Asks(), new Echoes(), namesIn(whole)];
  const firstWords = new Map<string, string>();
  /** Whether barred words have been written yet, and whether some were spelled into a text for good. */
  let [areAbout, areAdopted] = [false, false];

  function isBarred(event: Event, isWritten: boolean): boolean {
    if (event.type === "derived") return true;
    if (event.type !== "told" && event.type !== "answered") return false;
    const seat = whole.seats.get(event.seat ?? "");
    const isPersons = seat?.kind === "person" || seat?.kind === "respondent";
    const owner = isPersons ? seat.id : seat?.speaksFor;
    if (owner !== undefined && !agreeing.has(owner)) return true;
    if (event.type === "told") return event.content?.topic === REMEMBERED;
    if (areAdopted || event.secret || whole.standing.rulingOn(event)?.state === "removed") return true;
    // A model in a person's place is not that person, and the facilitator in a model's chair never agreed.
    if (seat && isPersons !== (event.source === "person")) return true;
    // A model may put anything that it has read into words of its own.
    return isWritten && (event.source === "person" ? answersBlank(record, event) : areAbout);
  }

  for (const event of agreed.length > 0 ? events : []) {
    asks.see(event);
    const isSaid = event.type === "answered" || event.type === "told";
    const writing = writingIn(event, asks).filter((text) => text.trim() !== "");
    if (event.content === null || isBarred(event, writing.length > 0)) {
      areAbout ||= isSaid && (event.content === null || writing.length > 0);
      for (const text of writing) echoes.bar(text);
      record.add({ ...event, content: null });
    } else if (event.type === "joined") {
      const isNamed = isRealParticipant(event.content) || event.content.speaksFor !== undefined;
      record.add({ ...event, content: { ...event.content, ...(isNamed && { name: ERASED, persona: undefined }) } });
    } else {
      const isSet = event.type === "opened" || event.type === "asked" || event.type === "told";
      for (const text of isSet ? stringsIn(event.content) : writing) echoes.allow(text);
      const { seat = "" } = event;
      if (agreeing.has(seat) && writing[0] && !firstWords.has(seat)) firstWords.set(seat, writing[0]);
      const { wordingOf } = Object(event.type === "finished" ? event.content.outcome : null);
      areAdopted ||= typeof wordingOf === "string" && !agreeing.has(wordingOf);
      record.add({ ...event });
    }
  }

  const verdicts = new Map<string, boolean>();
  const isCleanText = (text: string): boolean => {
    const verdict = verdicts.get(text) ?? !(text.includes(ERASED) || names?.test(text) || echoes.areIn(text));
    verdicts.set(text, verdict);
    return verdict;
  };
  return { record, people: people.length, agreed, firstWords, isClean: (value) => stringsIn(value).every(isCleanText) };
}
