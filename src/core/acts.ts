import { type Event, type Heading, idOf } from "./events.ts";
import type { Json } from "./json.ts";
import type { Words } from "./words.ts";

export type Marker =
  | "demand"
  | "left-behind"
  | "corrections"
  | "no-progress"
  | "participation"
  | "unequal-voice"
  | "few-reasons"
  | "talking-past"
  | "further-apart"
  | "reason-index"
  | "model-down"
  | "embedder-down";

/** What is done about a room, by the name of the act. Asks and answers are named by id. */
export interface Acts {
  began: Record<string, never>;
  /** While paused, nothing is put to an agent. */
  paused: { paused: boolean };
  /** The facilitator takes an agent's chair, or hands it back. */
  reseated: { seat: string; taken: boolean };
  /** `at` is an ISO time. */
  deadline: { ask: string; at: string | null };
  /** The deadline passed while the server was down, so the ask waits for the facilitator. */
  overdue: { ask: string };
  closed: { ask: string; by: "facilitator" | "deadline" };
  moderated: { answer: string; state: "shown" | "removed"; reason: string };
  /** A model's doubt about an answer. It removes nothing. */
  flagged: {
    answer: string;
    flag: "off-topic" | "contradicted" | "unsupported";
    claim: Words;
    passage: { title: Words; text: Words } | null;
  };
  /** The heading's seat asks for a human mediator, or no longer does. */
  demanded: { wants: boolean };
  /** The heading's seat agrees that models may be trained on what it gave, or withdraws. */
  consented: { agrees: boolean };
  /** The room asks for a human mediator. `count` and `of` are what tripped the marker. */
  "human-wanted": { marker: Marker; count: number; of: number; group?: string };
  reminded: Record<string, never>;
  /** The agenda has met a dead end. Its cause may quote someone, so only the facilitator is told it. */
  stopped: Record<string, never>;
  /** The facilitator made a new link to the heading's seat, which was already in use. */
  relinked: Record<string, never>;
}

export type Act = { [Name in keyof Acts]: { act: Name; detail: Acts[Name] } }[keyof Acts];

/** The act of resuming with other models or limits. */
export const CHANGED_SETUP = "changed-setup";

/** The longest that a step can be set to last: a year. */
export const MOST_MINUTES = 525_600;

/** A telling with this topic reports, in its parts' titles, what the facilitator changed. */
export const FACILITATORS_CHANGES = "changes";

/** The keys of the deadlines that nobody set by hand begin so. */
export const USUAL_DEADLINE = "usual-";
/** Begins the key of a chair's change of hands that the level of AI use made, and not the facilitator. */
export const BY_LEVEL = "level-";

/** Acts are for all to see. An act with a key that the record already holds is dropped. */
export function actOf<Name extends keyof Acts>(
  act: Name,
  detail: Acts[Name],
  place: Pick<Heading, "key"> & Partial<Pick<Heading, "seat" | "audience" | "source">>,
): Event<"acted"> {
  return { type: "acted", step: "", audience: "all", ...place, content: { act, detail: detail as Json } };
}

export type Ruling = Acts["moderated"] & { position: number };

/** Where the acts so far have left a room. */
export class Standing {
  hasBegun = false;
  isPaused = false;
  /** The ids of the agents' chairs that the facilitator holds. */
  readonly taken = new Set<string>();
  readonly deadlines = new Map<string, string | null>();
  readonly overdue = new Set<string>();
  readonly flags = new Map<string, Acts["flagged"][]>();
  readonly demands = new Set<string>();
  /** The seats whose last word on training was to agree. */
  readonly consents = new Set<string>();
  readonly markers: Acts["human-wanted"][] = [];
  /** What each resuming changed in the setup, oldest first. */
  readonly changes: Json[] = [];
  private readonly rulings = new Map<string, (Ruling | { state: "lapsed"; position: number })[]>();

  add(event: Event<"acted">, position: number): void {
    if (event.content?.act === CHANGED_SETUP) this.changes.push(event.content.detail);
    const content = event.content as Act | null;
    switch (content?.act) {
      case "began":
        this.hasBegun = true;
        break;
      case "paused":
        this.isPaused = content.detail.paused;
        break;
      case "reseated":
        this.taken[content.detail.taken ? "add" : "delete"](content.detail.seat);
        break;
      case "deadline":
        this.deadlines.set(content.detail.ask, content.detail.at);
        this.overdue.delete(content.detail.ask);
        break;
      case "overdue":
        this.overdue.add(content.detail.ask);
        break;
      case "moderated": {
        const { answer } = content.detail;
        this.rulings.set(answer, [...(this.rulings.get(answer) ?? []), { ...content.detail, position }]);
        break;
      }
      case "flagged":
        this.flags.set(content.detail.answer, [...(this.flags.get(content.detail.answer) ?? []), content.detail]);
        break;
      case "demanded":
        this.demands[content.detail.wants ? "add" : "delete"](event.seat ?? "");
        break;
      case "consented":
        this.consents[content.detail.agrees ? "add" : "delete"](event.seat ?? "");
        break;
      case "human-wanted":
        this.markers.push(content.detail);
    }
  }

  /** Flags and an acceptance were about the words that a new version replaces. A removal stands. */
  revise(answer: string, position: number): void {
    this.flags.delete(answer);
    const rulings = this.rulings.get(answer);
    if (rulings?.at(-1)?.state === "shown") rulings.push({ state: "lapsed", position });
  }

  /** The moderator's last word on an answer, or the last before a place in the index. */
  rulingOn(answer: Event, before = Number.POSITIVE_INFINITY): Ruling | undefined {
    if (this.rulings.size === 0) return undefined;
    const last = this.rulings.get(idOf(answer))?.findLast(({ position }) => position < before);
    return last?.state === "lapsed" ? undefined : last;
  }
}
