import type { ReactNode } from "react";
import type { Card } from "../../../src/rooms/shapes/seat.ts";
import { worded } from "../../shared/language.ts";
import { outboxOf } from "../../shared/outbox.ts";
import { Flags, SourceTag } from "../../shared/post.tsx";
import { Composer } from "../../shared/tasks/composer.tsx";
import type { BoardProps, Kind } from "../../shared/tasks/offers.tsx";
import { Translatable } from "../../shared/translatable.tsx";

export interface CrowdProps extends BoardProps {
  /** The kind of entry that a vote is. */
  crowd: Kind;
}

export function Statement({ room, card }: { room: string; card: Card }): ReactNode {
  return (
    <>
      <SourceTag source={card.source} />
      <Translatable key={card.id} room={room} post={card.id}>
        <p className="words" dir="auto">
          {card.text}
        </p>
      </Translatable>
      <Flags flags={card.flags} />
    </>
  );
}

interface BallotProps extends CrowdProps {
  card: Card;
  given?: unknown;
  /** Names the buttons' group, where there are several on the screen. */
  label?: string;
  onVote?(): void;
}

/** A single choice is one tap. The buttons outlast the card, so the focus stays where it is. */
export function Ballot({ room, task, crowd: { kind, form }, card, given, label, onVote }: BallotProps): ReactNode {
  const slot = { task: task.id, kind, about: card.item };
  if (form.kind !== "choice" || form.most !== 1) {
    const before = (_: unknown, send: () => void): void => {
      send();
      onVote?.();
    };
    return <Composer key={card.id} room={room} slot={slot} form={form} given={given} before={before} />;
  }
  return (
    <fieldset className="ballot" aria-label={label ?? worded(form.prompt)}>
      {form.options.map(({ id, label }) => (
        <button
          key={id}
          type="button"
          aria-pressed={given === undefined ? undefined : [given].flat().includes(id)}
          // A key that is held down would vote on statements that nobody has read.
          onKeyDown={(event) => event.repeat && event.key === "Enter" && event.preventDefault()}
          onClick={() => {
            outboxOf(room).send(slot, [id]);
            onVote?.();
          }}
        >
          {worded(label)}
        </button>
      ))}
    </fieldset>
  );
}
