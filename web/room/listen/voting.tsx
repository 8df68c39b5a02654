import { type ReactNode, useEffect, useRef, useState } from "react";
import type { Card, Deck } from "../../../src/rooms/shapes/seat.ts";
import { call } from "../../shared/api.ts";
import { plural, t, worded } from "../../shared/language.ts";
import { useLive } from "../../shared/live.ts";
import { type Sending, useSendings } from "../../shared/outbox.ts";
import { ReceiptView } from "../../shared/tasks/receipt.tsx";
import { Ballot, type CrowdProps, Statement } from "./card.tsx";

/** More cards are fetched when this few are in hand, so that the next one is always ready. */
const LOW_HAND = 3;
const PAGE = 20;

/** The votes given on this page, by the item voted on. The server's deck lags behind them. */
function useVotes({ room, task, crowd }: CrowdProps): Map<string, Sending> {
  const own = [...useSendings(room).values()].filter(
    ({ answer }) => answer.task === task.id && answer.kind === crowd.kind,
  );
  return new Map(own.map((one) => [one.answer.about ?? "", one]));
}

function Earlier(props: CrowdProps): ReactNode {
  const { room, task } = props;
  const query = { task: task.id, cast: "true" } as const;
  const { data, failure, refresh } = useLive(room, () =>
    call("GET /api/rooms/{room}/deck", { params: { room }, query }),
  );
  const votes = useVotes(props);
  const sent = [...votes.values()].filter(({ state }) => state === "sent").length;
  useEffect(() => void (sent > 0 && refresh()), [sent, refresh]);
  const [most, setMost] = useState(PAGE);
  const places = useRef(new Map<string, Deck["cast"][number]>());
  if (!data) return <p>{failure ? worded(failure.error) : t("Loading…")}</p>;
  // A changed vote keeps its place in the list.
  for (const card of data.cast) places.current.set(card.id, card);
  const cast = [...places.current.values()];
  return (
    <>
      {cast.slice(0, most).map((card) => {
        const vote = votes.get(card.item);
        const given = vote && vote.state !== "refused" ? vote.answer.value : card.value;
        return (
          <div key={card.id} className="card">
            <Statement room={room} card={card} />
            <Ballot {...props} card={card} given={given} label={card.text} />
          </div>
        );
      })}
      {cast.length > most && (
        <button type="button" onClick={() => setMost(most + PAGE)}>
          {t("Show more")}
        </button>
      )}
    </>
  );
}

export function Voting(props: CrowdProps): ReactNode {
  const { room, task, onSent } = props;
  const votes = useVotes(props);
  const [dealt, setDealt] = useState<Card[]>([]);
  const [isChanging, setChanging] = useState(false);
  const stage = useRef<HTMLDivElement>(null);
  const latest = useRef(votes);
  latest.current = votes;

  async function load(): Promise<Deck> {
    const deck = await call("GET /api/rooms/{room}/deck", { params: { room }, query: { task: task.id }, patience: 20 });
    // The card that is being read stays on top, unless the deck is small enough to tell that it has gone.
    const isStill = ({ id }: Card): boolean =>
      deck.left > deck.cards.length || deck.cards.some((card) => card.id === id);
    setDealt((before) => {
      const top = before.find(({ item }) => !latest.current.has(item));
      if (!top || !isStill(top)) return deck.cards;
      return [deck.cards.find(({ id }) => id === top.id) ?? top, ...deck.cards.filter(({ id }) => id !== top.id)];
    });
    return deck;
  }
  // Someone with cards in hand is in no hurry for more, and a hall must not ask for them at every new map.
  const spread = ({ cards }: Deck): number => (cards.length > 0 ? 20_000 : 2000);
  const { data: deck, failure, refresh } = useLive(room, load, { topic: "all", spread });

  const hand = dealt.filter(({ item }) => !votes.has(item));
  const [card] = hand;
  const all = [...votes.values()];
  const sent = all.filter((one) => one.state === "sent");
  const last = all.at(-1);
  const isLow = hand.length <= LOW_HAND;
  useEffect(() => {
    if (isLow && sent.length > 0) void refresh();
  }, [isLow, sent.length, refresh]);
  const isThrough = deck?.left === 0;
  // biome-ignore lint/correctness/useExhaustiveDependencies: the page is asked again only when nothing more is owed.
  useEffect(() => void (isThrough && task.owed && onSent()), [isThrough]);
  useEffect(() => {
    if (!card && votes.size > 0 && document.activeElement === document.body) stage.current?.focus();
  }, [card, votes.size]);

  if (!deck) return <p role="status">{failure ? worded(failure.error) : t("Loading…")}</p>;
  const left = deck.left - (dealt.length - hand.length);
  const receipt = sent.at(-1)?.receipt;
  return (
    <>
      <div className="card stage" ref={stage} tabIndex={-1}>
        <div aria-live="polite" className="statement">
          {card && <Statement key={card.id} room={room} card={card} />}
          {!card && left > 0 && <p>{t("More statements are on their way.")}</p>}
          {!card && left <= 0 && (
            <p>
              <strong>{t("There is nothing more to vote on for now.")}</strong>{" "}
              {t("New statements will appear here. You can also add your own, or look at the map.")}
            </p>
          )}
        </div>
        {card && <Ballot {...props} card={card} />}
      </div>
      {card && <p className="small">{plural(Math.max(left, 1), "{n} statement left", "{n} statements left")}</p>}
      <div role="status">
        {last?.state === "refused" && (
          <p className="error">
            {t("An answer of yours was not counted.")} {worded(last.failure.error)}
          </p>
        )}
      </div>
      {(deck.voted > 0 || votes.size > 0) && (
        <details onToggle={(event) => setChanging(event.currentTarget.open)}>
          <summary>{t("Change an earlier vote")}</summary>
          {isChanging && <Earlier {...props} />}
        </details>
      )}
      {receipt && <ReceiptView receipt={receipt} />}
    </>
  );
}
