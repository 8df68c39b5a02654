import { pickPoints } from "../../maths/clusters.ts";
import type { Conversation, Statement, Vote } from "../votes/conversation.ts";
import { placeOfStatement, placesOf } from "./axes.ts";
import { placeAt } from "./continuity.ts";
import { countsOf, votedOn } from "./counts.ts";
import type { Fit, MapSettings } from "./fit.ts";
import { present } from "./present.ts";
import type { OpinionMap } from "./shape.ts";
import { priorityOf } from "./stands.ts";
import { type NewVote, Tracker } from "./tracker.ts";

/** The groups are sought afresh when the votes have grown by this share, which costs each vote a constant. */
const REFIT_AT = 1 / 3;

/**
 * A map that follows a conversation. Counts and places follow every vote. The number of groups, their stability and
 * the finding are those of the last refit.
 */
export class LiveMap {
  private readonly topic: string;
  private readonly people: string[];
  private readonly statements: Statement[];
  private readonly personAt: Map<string, number>;
  private readonly statementAt: Map<string, number>;
  private tracker: Tracker;
  private waiting: NewVote[] = [];
  private isBehind = false;
  private votesUntilRefit: number;

  constructor(
    conversation: Conversation,
    private readonly settings: MapSettings = {},
  ) {
    this.topic = conversation.topic;
    this.people = [...conversation.people];
    this.statements = [...conversation.statements];
    this.personAt = new Map(this.people.map((id, at) => [id, at]));
    this.statementAt = new Map(this.statements.map(({ id }, at) => [id, at]));
    this.tracker = new Tracker(conversation, settings);
    this.votesUntilRefit = REFIT_AT * conversation.votes.values.length;
  }

  /** Adds a statement, or replaces the one with its id, as when a moderator has ruled on it. */
  setStatement(statement: Statement): void {
    const at = this.statementAt.get(statement.id) ?? this.statements.length;
    this.statementAt.set(statement.id, at);
    this.statements[at] = statement;
    this.isBehind = true;
  }

  /** Anyone may vote, known or new. A second vote on a statement replaces the first. */
  vote(person: string, statement: string, vote: Vote): void {
    const column = this.statementAt.get(statement);
    if (column === undefined) throw new Error(`There is no statement "${statement}" to vote on. Add it first.`);
    if (!this.personAt.has(person)) this.personAt.set(person, this.people.push(person) - 1);
    this.waiting.push([this.personAt.get(person) as number, column, vote]);
    this.votesUntilRefit--;
    this.isBehind = true;
  }

  map(): OpinionMap {
    return this.presented(this.current());
  }

  /** Where someone stands, even with too few votes to be in a group. Null if they have none that count. */
  whereIs(id: string): { place: [number, number]; group: string | null } | null {
    const { scores, cast, aside, labels, groups, tallies } = this.current();
    const person = this.personAt.get(id) ?? -1;
    const votes = cast[person];
    if (!votes || aside.has(person)) return null;
    const place = placeAt(
      placesOf(pickPoints(scores, [person]), () => votes, votedOn(this.statements, tallies.all)),
      0,
    );
    return { place, group: groups[labels[person] as number]?.name ?? null };
  }

  /** For everyone, in the order of their first votes: how many they cast, their x and y, and their group or -1. */
  everyone(): { ids: readonly string[]; votes: Int32Array; places: Float32Array; groups: Int32Array } {
    const { scores, cast, labels, tallies } = this.current();
    const { values } = placesOf(scores, (person) => cast[person] ?? 0, votedOn(this.statements, tallies.all));
    return {
      ids: this.people,
      votes: Int32Array.from(this.tracker.totals),
      places: Float32Array.from(values.subarray(0, 2 * this.people.length)),
      groups: Int32Array.from(labels),
    };
  }

  /** Each statement's weight in the draw of what to show next, by id. Removed statements are left out. */
  priorities(): Map<string, number> {
    const { axes, tallies } = this.current();
    const voted = votedOn(this.statements, tallies.all);
    const weights = new Map<string, number>();
    for (const [at, { id, moderated, isMeta }] of this.statements.entries()) {
      const extremity = Math.hypot(...placeOfStatement(axes, at, voted));
      if (moderated !== -1) weights.set(id, priorityOf(countsOf(tallies.placed, at), extremity, isMeta));
    }
    return weights;
  }

  /** Seeks the groups afresh now, at the cost of a fresh map. They keep their names and places. */
  refit(): void {
    const { topic, people, statements } = this;
    this.catchUp();
    const previous = this.presented(this.tracker.fit);
    const votes = this.tracker.votes();
    this.tracker = new Tracker({ topic, description: "", people, statements, votes }, { ...this.settings, previous });
    this.votesUntilRefit = REFIT_AT * votes.values.length;
  }

  private catchUp(): void {
    if (this.isBehind) this.tracker.update(this.people, this.statements, this.waiting);
    this.waiting = [];
    this.isBehind = false;
  }

  private current(): Fit {
    if (this.votesUntilRefit < 0) this.refit();
    else this.catchUp();
    return this.tracker.fit;
  }

  private presented(fit: Fit): OpinionMap {
    return present({ topic: this.topic, people: this.people, statements: this.statements }, fit);
  }
}
