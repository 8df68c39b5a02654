import { stateOf } from "../../core/entries.ts";
import type { Event, Seat } from "../../core/events.ts";
import { hears, idOf } from "../../core/events.ts";
import { hasCrowd } from "../../core/kinds.ts";
import type { Said } from "../../core/reader.ts";
import { answersModeratedBy, answersSeenBy } from "../../core/seeing.ts";
import { textsIn } from "../../core/texts.ts";
import { forPages } from "../../report/withheld.ts";
import type { Crowds } from "../ports.ts";
import { FACILITATOR, handleOf, isParticipant, type Room } from "../room.ts";
import type { Post } from "../shapes/seat.ts";

/** The desk lists the newest so many, and any older that wait or are flagged. */
const MOST_MODERATED = 2000;

const answerBehind = ({ record }: Room, { id }: Said): Event<"answered"> => record.get(id) as Event<"answered">;

/** Of secrets, the facilitator reads the entries that are addressed to a chair that they hold, and never a ballot. */
export function isFor(room: Room, said: Said, seat: Seat): boolean {
  const answer = answerBehind(room, said);
  if (isParticipant(seat) || !answer.secret || answer.seat === seat.id) return true;
  const isConfided = answer.item !== undefined && answer.audience !== "all" && answer.audience.includes(seat.id);
  return isConfided && seat.id !== FACILITATOR.id;
}

function standingOf({ record }: Room, asked: Event<"asked">, answer: Event<"answered">): Post["state"] | null {
  if (answer.item === undefined) return record.standing.rulingOn(answer)?.state ?? "shown";
  const post = record.boardOf(asked).posts.get(answer.item);
  return post ? stateOf(record, asked, post) : null;
}

/** `said` must have come from a view. Tallies are for the author and the moderator. */
export function postOf(room: Room, asked: Event<"asked">, said: Said, seat: Seat, crowds?: Crowds): Post {
  const { record } = room;
  const answer = answerBehind(room, said);
  const { speaker, source, form, value, entry } = said;
  const tally = entry && crowds && hasCrowd(asked) ? crowds.tallyOf(room, asked, entry.item) : undefined;
  const ruling = record.standing.rulingOn(answer);
  return {
    id: handleOf(answer),
    name: speaker.name || null,
    ...(answer.seat === undefined && { seed: true }),
    source,
    mine: answer.seat === seat.id,
    form,
    value,
    ...entry,
    state: standingOf(room, asked, answer) ?? "shown",
    reason: ruling?.reason || null,
    ...(ruling && { ruled: true }),
    flags: (record.standing.flags.get(said.id) ?? []).map(({ flag, claim, passage }) =>
      record.spell({ flag, claim, passage }),
    ),
    ...(tally && { tally: { agree: tally.agree, disagree: tally.disagree, pass: tally.pass } }),
  };
}

/** The last `most` answers that a close revealed, and the reader's own. A board's posts stay with its task. */
export function revealed(room: Room, asked: Event<"asked">, seat: Seat, most: number): Post[] {
  const { record } = room;
  const others = hears(asked.audience, seat) && most > 0 ? (asked.seats ?? []) : [];
  const answerBy = (id: string): Event<"answered">[] => {
    const answer = record.find("answered", asked.step, asked.key, id);
    return answer ? [answer] : [];
  };
  const given = others.flatMap(answerBy).slice(-most);
  // Several asks may share a key, one for each seat.
  const own = (asked.seats?.includes(seat.id) ? answerBy(seat.id) : []).filter(
    (answer) => answer.item === undefined && !given.includes(answer),
  );
  return answersSeenBy(forPages(record), asked, seat, [...own, ...given])
    .filter((said) => isFor(room, said, seat))
    .map((said) => postOf(room, asked, said, seat));
}

function answersTo({ record }: Room, asked: Event<"asked">): Event<"answered">[] {
  if (asked.content?.kinds) return Array.from(record.boardOf(asked).posts.values(), ({ event }) => event);
  return (asked.seats ?? []).flatMap((seat) => record.find("answered", asked.step, asked.key, seat) ?? []);
}

/** How the moderator reads each answer, which never changes. Null if it is not theirs to moderate. */
const readings = new WeakMap<Event, Said | null>();

/** Only words can be moderated, so nobody's ballot can be struck out. */
function moderated(room: Room, asked: Event<"asked">, answers: readonly Event<"answered">[]): Said[] {
  const unread = answers.filter((answer) => !readings.has(answer));
  for (const answer of unread) readings.set(answer, null);
  for (const said of answersModeratedBy(room.record, asked, FACILITATOR, unread)) {
    const isVetted = asked.content?.kinds?.[said.entry?.kind ?? ""]?.vetted;
    if (isVetted || textsIn(said.form, said.value).length > 0) readings.set(answerBehind(room, said), said);
  }
  return answers.flatMap((answer) => (standingOf(room, asked, answer) && readings.get(answer)) || []);
}

interface Listed {
  asked: Event<"asked">;
  said: Said;
  answer: Event<"answered">;
  position: number;
}

/** What a closed ask has to moderate changes only with a ruling. */
const settled = new WeakMap<Event, { rulings: number; listed: Listed[] }>();

function listedIn(room: Room, asked: Event<"asked">): Listed[] {
  const { record, rulings } = room;
  const known = settled.get(asked);
  if (known?.rulings === rulings) return known.listed;
  const listed = moderated(room, asked, answersTo(room, asked)).map((said) => {
    const answer = answerBehind(room, said);
    return { asked, said, answer, position: record.positionOf(answer) };
  });
  if (!record.openAsks.has(idOf(asked))) settled.set(asked, { rulings, listed });
  return listed;
}

export function postsToModerate(room: Room, crowds: Crowds): Post[] {
  const { record } = room;
  return room.aloud
    .flatMap((asked) => listedIn(room, asked))
    .sort((a, b) => b.position - a.position)
    .filter(
      ({ asked, said, answer }, index) =>
        index < MOST_MODERATED || record.standing.flags.has(said.id) || standingOf(room, asked, answer) === "waiting",
    )
    .map(({ asked, said }) => postOf(room, asked, said, FACILITATOR, crowds));
}

/** The post that a request names, if these seats see it, or if `moderating` and it is one to moderate. */
export function postNamed(room: Room, handle: string, seats: readonly Seat[], moderating = false): Said | undefined {
  const answer = room.lookUp("answered", handle);
  const asked = answer && room.record.askOf(answer);
  if (!answer || !asked) return undefined;
  const seen = seats.flatMap((seat) =>
    answersSeenBy(forPages(room.record), asked, seat, [answer]).filter((said) => isFor(room, said, seat)),
  );
  return seen[0] ?? (moderating ? moderated(room, asked, [answer])[0] : undefined);
}
