import { type ReactNode, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { Post, Task } from "../../../src/rooms/shapes/seat.ts";
import { listOf, t, worded } from "../language.ts";
import { nameOf, type Slot } from "../outbox.ts";
import { seatName } from "../post.tsx";
import { Composer, hasDraft } from "./composer.tsx";
import { Sent, settleFocus, useTaken } from "./sent.tsx";

export type BoardTask = Task & { mode: "board" };
export type Kind = BoardTask["kinds"][number];

export interface BoardProps {
  room: string;
  task: BoardTask;
  onSent(): unknown;
}

type Hearing = Pick<Kind, "heardBy"> & Partial<Pick<Kind, "hearers" | "toAuthor" | "anonymous" | "secret" | "final">>;

export function whoHears({ heardBy, hearers: named = [], toAuthor, anonymous, secret, final }: Hearing): string {
  const names = [...named.map(seatName), ...(toAuthor ? [t("whoever began this thread")] : [])];
  const hearers = {
    all: t("Everyone in the room can read what you send."),
    some:
      names.length > 0
        ? t("What you send can be read by: {names}.", { names: listOf(names) })
        : t("Only some of the room can read what you send."),
    nobody: t("Other participants do not see what you send, unless this step says otherwise."),
  };
  const secrecy =
    heardBy === "some"
      ? t("This is confidential: only whoever it is meant for can read it.")
      : t("This is secret: neither other participants nor the facilitator are shown it.");
  const notes = [
    secret ? secrecy : hearers[heardBy],
    anonymous && heardBy !== "nobody" && t("Other participants are not shown your name with it."),
    final && t("It cannot be changed once sent."),
  ];
  return notes.filter(Boolean).join(" ");
}

interface OffersProps extends BoardProps {
  /** The post to respond to or change. Without one, the offers are those that begin a thread. */
  post?: Post;
  /** Which of those that begin a thread. */
  kinds?: readonly string[];
}

/** What can be sent at one place on a board. What is owed is open, and the rest waits behind its title. */
export function Offers({ room, task, onSent, post, kinds }: OffersProps): ReactNode {
  const whole = useRef<HTMLDivElement>(null);
  const status = useRef<HTMLDivElement>(null);
  const [opened, setOpened] = useState<Record<string, boolean>>({});
  const isHere = ({ kind = "", about, item }: Omit<Slot, "task">): boolean =>
    (item ?? about) === post?.item && (kinds?.includes(kind) ?? true);
  const taken = useTaken(
    room,
    (slot) => slot.task === task.id && isHere(slot),
    async ({ answer }) => {
      settleFocus(status.current, whole.current);
      setOpened((before) => ({ ...before, [nameOf(answer)]: false }));
      await onSent();
      // It may be owed again, if what it responds to changes.
      setOpened(({ [nameOf(answer)]: _, ...rest }) => rest);
    },
  );

  const latest = useTaken(room, (slot) => slot.task === task.id);

  const offers = task.offers.filter(isHere).flatMap(({ owed, ...place }) => {
    const kind = task.kinds.find(({ kind }) => kind === place.kind);
    if (!task.open || !kind || kind.crowd) return [];
    const slot = { task: task.id, ...place };
    const name = nameOf(slot);
    const title = place.item === undefined ? worded(kind.title ?? kind.kind) : t("Change");
    return [{ kind, slot, name, title, owed, isOpen: opened[name] ?? (owed || hasDraft(room, slot)) }];
  });

  function toggle(name: string, isOpen: boolean): void {
    flushSync(() => setOpened({ ...opened, [name]: isOpen }));
    const place = `[data-offer="${offers.findIndex((offer) => offer.name === name)}"]`;
    whole.current?.querySelector<HTMLElement>(isOpen ? `${place} :is(textarea, input, select)` : place)?.focus();
  }

  return (
    <div ref={whole} className="offers">
      <Sent ref={status} taken={taken === latest ? taken : undefined} />
      {offers.map(
        ({ kind, slot, name, title, owed, isOpen }, index) =>
          isOpen && (
            <div key={name} data-offer={index} className={owed ? "offer owed" : "offer"}>
              <p className="label">
                <bdi>{title}</bdi> {owed && <span className="badge">{t("To do")}</span>}
              </p>
              <Composer
                room={room}
                slot={slot}
                form={kind.form}
                given={slot.item === undefined ? undefined : post?.value}
                note={whoHears(kind)}
                onCancel={owed ? undefined : () => toggle(name, false)}
              />
            </div>
          ),
      )}
      <div className="actions">
        {offers.map(
          ({ name, title, isOpen, owed }, index) =>
            !isOpen &&
            !owed && (
              <button key={name} data-offer={index} type="button" onClick={() => toggle(name, true)}>
                {title}
              </button>
            ),
        )}
      </div>
    </div>
  );
}
