import { closing, putTo } from "./answering.ts";
import { answerIn } from "./asking.ts";
import { attend, type Due, isInPerson } from "./attending.ts";
import { offersTo, seedsOf, stateOf, takesPart } from "./entries.ts";
import { countsAs, type Event, idOf, type Seat } from "./events.ts";
import type { Journal } from "./journal.ts";
import { type Collected, type EntryKind, hasCrowd, type Posted, type State } from "./kinds.ts";
import type { Sitting } from "./sitting.ts";

/** An agent responds to the first so many entries that are put to a crowd, which bounds its bill. */
export const CROWD_SHARE = 100;

/** Stands as the author of a seed. */
const SEEDER: Seat = { id: "", name: "", role: "facilitator", kind: "person" };

/** Holds a collection open until it closes. */
async function hold(sitting: Sitting, asked: Event<"asked">, declared: Record<string, EntryKind>): Promise<void> {
  const { journal, cast } = sitting;
  const { record } = journal;
  const { kinds = {}, among, held } = asked.content ?? {};
  const isAway = (seat: Seat): boolean => cast.isLive === true && isInPerson(record, seat);
  const seatsThat = (test: (seat: Seat) => boolean): Seat[] =>
    [...record.seats.values()].filter((seat) => test(seat) && takesPart(asked, seat));
  const screened = (answer: Event<"answered">): Event<"answered"> => {
    const { source, kind = "", about = "", content } = answer;
    if (source !== "model" || !content || !("value" in content)) return answer;
    const above = record.boardOf(asked).posts.get(about)?.event.content;
    const failure = declared[kind]?.flawIn?.(content.value, above && "value" in above ? above.value : undefined);
    return failure === undefined ? answer : { ...answer, content: { failure } };
  };
  const sent = new Set<string | undefined>();
  const owedBy = (seat: Seat): Due[] =>
    Object.entries(kinds).flatMap(([kind, { crowd, optional }]) =>
      (optional === true ? [] : offersTo(record, asked, seat, kind, !isAway(seat)))
        .slice(0, crowd ? CROWD_SHARE : undefined)
        .flatMap((offer) => (offer.owed && !sent.has(offer.item) ? [{ seat, offer }] : [])),
    );
  const due = (): Due[] => seatsThat((seat) => !isAway(seat)).flatMap(owedBy);
  const agents = hasCrowd(asked) ? seatsThat((seat) => !isAway(seat)) : [];
  // A room's store finds a seat's entries among millions. A file is read whole, so once does for all.
  for (const seat of cast.isLive ? agents.map(({ id }) => id) : agents.length > 0 ? [undefined] : []) {
    for await (const { item } of journal.crowd({ step: asked.step, seat })) sent.add(item);
  }

  if (cast.isLive) {
    const waits = (): boolean =>
      held ? !among || seatsThat(isAway).length > 0 : seatsThat(isAway).some((seat) => owedBy(seat).length > 0);
    return attend(sitting, asked, { due, waits, screened, onAnswer: ({ item }) => sent.add(item) });
  }
  // A kind responds only to earlier ones. Each is written in the seats' order, so timing changes nothing.
  for (const kind of Object.keys(kinds)) {
    const wave = due().filter(({ offer }) => offer?.kind === kind);
    const answers = wave.map(({ seat, offer }) => sitting.track(putTo(sitting, asked, seat, { offer })));
    for (const answer of await Promise.all(answers)) journal.put(answer && screened(answer));
    await journal.keepUp();
  }
  journal.put(closing(asked));
}

/** What a closed collection holds. A later ruling does not change what its procedure was given. */
function collected<Kinds extends Record<string, EntryKind>>(journal: Journal, asked: Event<"asked">): Collected<Kinds> {
  const { record } = journal;
  const end = record.positionOf(closing(asked));
  const all = <Value>(kind: keyof Kinds): (Posted<Value> & { state: State })[] =>
    record
      .boardOf(asked)
      .of(kind as string)
      .flatMap((post, index) => {
        const [seat, state] = [
          post.seat === "" ? SEEDER : record.seats.get(post.seat),
          stateOf(record, asked, post, end),
        ];
        const answer = seat && answerIn<Value>(post.event, seat);
        const sent = record.positionOf(post.event);
        return answer && state ? [{ ...answer, item: post.item, index, sent, about: post.about, state }] : [];
      });
  return {
    entries: (kind) => all<never>(kind).flatMap(({ state, ...entry }) => (state === "shown" ? [entry] : [])),
    withheld: (kind) => all<never>(kind).filter(({ state }) => state !== "shown"),
    async *crowd(kind) {
      for await (const event of journal.crowd({ step: asked.step })) {
        const { seat = "", source = "script", about = "", content } = event;
        const isWanted = event.step === asked.step && event.key === asked.key && event.kind === kind;
        if (isWanted && content && "value" in content)
          yield {
            seat,
            source: countsAs({ seat: record.seats.get(seat), source }),
            about,
            value: content.value as never,
          };
      }
    },
  };
}

export async function gather<Kinds extends Record<string, EntryKind>>(
  sitting: Sitting,
  asked: Event<"asked">,
  kinds: Kinds,
): Promise<Collected<Kinds>> {
  const { journal } = sitting;
  if (journal.record.openAsks.has(idOf(asked))) {
    for (const seed of seedsOf(asked, kinds)) if (!journal.record.get(idOf(seed))) journal.put(seed);
    await hold(sitting, asked, kinds);
  }
  return collected(journal, asked);
}
