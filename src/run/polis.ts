import type { Event } from "../core/events.ts";
import type { RecordIndex } from "../core/record.ts";
import type { Store } from "../core/store.ts";
import { idsIn, withIds } from "../formats/votes/anonymous.ts";
import { type PolisFiles, polisFiles } from "../formats/votes/write.ts";
import { mapOf } from "../opinion/map/map.ts";
import type { Conversation } from "../opinion/votes/conversation.ts";
import { type Cast, conversationsOf } from "../procedures/listen/ballots.ts";
import { statementOf } from "../procedures/listen/listen.ts";
import { BY_AGENT } from "../procedures/listen/prompts.ts";
import { castIn, kindsIn, sourceOf, statementsIn, textOf, timeOf } from "../procedures/listen/recorded.ts";

/** The collections of the record's `listen` steps, open or closed. */
export const listeningsIn = (record: RecordIndex): Event<"asked">[] =>
  record.all("asked").filter(({ step }) => record.startOf(step)?.content?.procedure?.name === "listen");

export const listeningIn = (record: RecordIndex): Event<"asked"> | undefined => listeningsIn(record).at(-1);

/** People's own votes in a `listen` step, under their seats' ids. */
export async function conversationIn(
  record: RecordIndex,
  store: Pick<Store, "read">,
  asked: Event<"asked"> | undefined,
): Promise<Conversation | null> {
  const kinds = asked && kindsIn(asked);
  if (!asked || !kinds) return null;
  const statements = statementsIn(record, asked)
    .filter(({ state }) => state !== "waiting")
    .map((post) => {
      // A removal counts even after the close, so that the text is handed out no more.
      const state = record.standing.rulingOn(post.event)?.state === "removed" ? "removed" : post.state;
      const text = `${sourceOf(record, post.event) === "person" ? "" : BY_AGENT}${textOf(record, asked, post)}`;
      return [post.item, { ...statementOf({ ...post, state }, text), time: timeOf(post.event) ?? null }] as const;
    });
  const votes = async function* (): AsyncGenerator<Cast> {
    for await (const event of store.read({ step: asked.step, crowd: true })) {
      const cast = castIn(record, event, asked, kinds.vote);
      if (cast) yield { ...cast, time: timeOf(event) };
    }
  };
  return (await conversationsOf(record.opening.question, new Map(statements), votes())).people;
}

/**
 * The five Pol.is files of a `listen` step, or null if the record has none. They hold people's votes only, under
 * numbers. It reads every vote and draws the map, so keep it off a server's thread.
 */
export async function polisFilesIn(
  record: RecordIndex,
  store: Pick<Store, "read">,
  asked: Event<"asked"> | undefined = listeningIn(record),
): Promise<PolisFiles | null> {
  const people = await conversationIn(record, store, asked);
  if (!people) return null;
  const conversation = withIds(people, new Map(idsIn(people).map((id, number) => [id, String(number)])));
  return polisFiles(
    conversation,
    mapOf(conversation).groups.map(({ members }) => members),
  );
}
