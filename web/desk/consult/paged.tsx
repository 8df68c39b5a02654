import { type ReactNode, useEffect, useRef, useState, useSyncExternalStore } from "react";
import type { Paged, Paging } from "../../../src/rooms/shapes/consultations.ts";
import { t } from "../../shared/language.ts";
import { Pending, useLoaded } from "../loading.tsx";
import { Trouble } from "../sending.tsx";
import type { Saver } from "./saver.ts";

const SIZE = 20;

export interface Leaf<Item> extends Paged<Item> {
  /** Differs each time a page is loaded. */
  turn: number;
  /** Goes to the page that starts here. With no offset, the server chooses. */
  turnTo(offset?: number): void;
  /** Loads its items again, within the same turn. */
  refresh(): Promise<void>;
}

interface PagesProps<Item> {
  saver: Saver;
  load(query: Paging): Promise<Paged<Item>>;
  /** What is said when there is nothing. */
  none: string;
  children(leaf: Leaf<Item>): ReactNode;
}

function Listing<Item>({ saver, load, none, children }: PagesProps<Item>): ReactNode {
  const [wanted, setWanted] = useState<{ offset?: number; turn: number }>({ turn: 0 });
  const top = useRef<HTMLDivElement>(null);
  const loaded = useLoaded(async () => {
    await saver.drain();
    const page = await load({ offset: wanted.offset?.toString(), limit: String(SIZE) });
    return { ...page, turn: wanted.turn };
  }, wanted);
  const { data, failure, refresh } = loaded;
  useEffect(() => void (data?.turn && top.current?.scrollIntoView()), [data?.turn]);
  if (!data) return <Pending {...loaded} />;
  const turnTo = (offset?: number): void => setWanted({ offset, turn: wanted.turn + 1 });
  const isTurning = data.turn !== wanted.turn && !failure;
  return (
    <div ref={top} aria-busy={isTurning}>
      {data.total === 0 ? <p className="card">{none}</p> : children({ ...data, turnTo, refresh })}
      <Trouble failure={failure} />
      <p role="status">{isTurning && t("Loading…")}</p>
    </div>
  );
}

/** A long list, a page at a time. Queued changes are sent first, so that the page shows them. */
export function Pages<Item>(props: PagesProps<Item>): ReactNode {
  const { saver } = props;
  const discarded = useSyncExternalStore(saver.subscribe, () => saver.state.discarded);
  return <Listing key={discarded} {...props} />;
}

/** `next` is where the next page starts, if some of this one will have moved. */
export function Turning({ leaf, next }: { leaf: Leaf<unknown>; next?: number }): ReactNode {
  const { total, offset, items, turnTo } = leaf;
  const end = offset + items.length;
  if (offset === 0 && end === total) return null;
  return (
    <div className="actions">
      {offset > 0 && (
        <button type="button" onClick={() => turnTo(Math.max(0, offset - SIZE))}>
          {t("Previous page")}
        </button>
      )}
      {end < total && (
        <button type="button" onClick={() => turnTo(next ?? end)}>
          {t("Next page")}
        </button>
      )}
      <span className="small">{t("{from} to {to} of {total}", { from: offset + 1, to: end, total })}</span>
    </div>
  );
}
