import { assign, meansOf, type Points, pickPoints } from "../../maths/clusters.ts";
import { range } from "../../maths/lists.ts";
import { type Conversation, isInPlay, type Statement, type Vote, type Votes } from "../votes/conversation.ts";
import { placesOf } from "./axes.ts";
import { Bearings, type Column, padded } from "./bearings.ts";
import { isInBloc } from "./blocs.ts";
import { cellOf, count, countsOf, type Tally, totalOf, votedOn } from "./counts.ts";
import { type Fit, fitOf, type MapSettings } from "./fit.ts";
import type { Grouping } from "./grouping.ts";
import { GrowingVotes } from "./growing.ts";
import { lengthOf, type Rows, rowsOf, whoIsPlaced } from "./rows.ts";
import { isRun, isStraightLine, runOf } from "./straight.ts";

export type NewVote = readonly [person: number, statement: number, vote: Vote];

/**
 * A statement's weights are learnt again when its votes have grown by so much, which costs each vote a constant. One
 * that has doubled its votes since the fit is still gaining on the others, and its weights with it.
 */
const RELEARN_AT = { settled: 1.25, gaining: 1.05 };

function bump(counts: Int32Array | number[], at: number, by: number): void {
  counts[at] = (counts[at] as number) + by;
}

/** Keeps a fit true to the votes as they come. Counts are exact. The groups stay those that the fit found. */
export class Tracker {
  readonly fit: Fit;
  private readonly grouping: Grouping;
  private readonly positions: number[];
  private readonly growing: GrowingVotes;
  private readonly bearings: Bearings;
  private readonly labels: number[];
  /** For each person: all their votes, and how many of those in play gave each answer. */
  readonly totals: number[];
  private answers: Tally;
  private isPlaced: Int32Array;
  private readonly isWriter: boolean[];
  private readonly isAskedAside: boolean[];
  private authors: Set<string | null>;
  private readonly asked: Set<string>;
  /** For each statement: whether its votes are in the bearings, and how many it had when its weights were learnt. */
  private readonly inPlay: boolean[];
  private readonly learntAt: number[];
  private readonly fittedAt: readonly number[];

  constructor(
    conversation: Conversation,
    private readonly settings: MapSettings,
  ) {
    const { people, statements, votes } = conversation;
    const { fit, grouping, positions } = fitOf(conversation, settings);
    const rows = rowsOf(conversation);
    this.labels = Array.from(fit.labels);
    this.fit = { ...fit, labels: this.labels, cast: people.map((_, person) => lengthOf(rows, person)) };
    this.grouping = grouping;
    this.positions = positions;
    this.growing = new GrowingVotes(votes, statements.length);
    this.bearings = new Bearings(rows, fit.axes, grouping.split?.factors ?? null);
    this.totals = people.map((_, person) => lengthOf(votes, person));
    this.answers = new Int32Array(3 * people.length);
    for (let person = 0; person < people.length; person++) {
      for (let at = rows.starts[person] as number; at < (rows.starts[person + 1] as number); at++) {
        bump(this.answers, cellOf(person, rows.values[at] as number), 1);
      }
    }
    this.isPlaced = new Int32Array(people.length);
    for (const person of fit.placed) this.isPlaced[person] = 1;
    this.authors = new Set(statements.map(({ author }) => author));
    this.isWriter = people.map((id) => this.authors.has(id));
    this.asked = new Set(settings.setAside);
    this.isAskedAside = people.map((id) => this.asked.has(id));
    this.inPlay = statements.map(isInPlay);
    this.learntAt = statements.map((_, statement) => totalOf(countsOf(fit.everyone, statement)));
    this.fittedAt = [...this.learntAt];
  }

  votes(): Votes {
    return this.growing.votes(this.totals.length, this.inPlay.length);
  }

  /** Takes new votes, with the people and statements as they now are. Those lists only ever grow. */
  update(people: readonly string[], statements: readonly Statement[], votes: readonly NewVote[]): void {
    const touched = new Set<number>();
    this.reserve(people, statements.length);
    this.noteWriters(people, statements);
    for (const [statement, now] of statements.map(isInPlay).entries()) {
      if (now === this.inPlay[statement]) continue;
      this.inPlay[statement] = now;
      this.learntAt[statement] = 0;
      this.growing.visitVoters(statement, (person, vote) => {
        this.weigh(person, statement, vote, now ? 1 : -1);
        touched.add(person);
      });
    }
    for (const [person, statement, vote] of votes) {
      const before = this.growing.set(person, statement, vote);
      if (before !== undefined) this.enter(person, statement, before, -1);
      this.enter(person, statement, vote, 1);
      touched.add(person);
    }
    for (const person of touched) this.judgeRun(person, people.length);
    this.relearn(touched);
    this.place(statements, touched);
  }

  private reserve(people: readonly string[], statements: number): void {
    const { fit, labels } = this;
    const { all, placed, writers, groups } = fit.tallies;
    const wide = (tally: Tally): Tally => padded(tally, 3 * statements);
    fit.everyone = wide(fit.everyone);
    fit.tallies = { all: wide(all), placed: wide(placed), writers: wide(writers), groups: groups.map(wide) };
    this.bearings.reserve(people.length, statements);
    this.answers = padded(this.answers, 3 * people.length);
    this.isPlaced = padded(this.isPlaced, people.length);
    for (const id of people.slice(labels.length)) {
      if (this.asked.has(id)) fit.aside.add(labels.length);
      this.isAskedAside.push(this.asked.has(id));
      this.isWriter.push(this.authors.has(id));
      labels.push(-1);
      fit.cast.push(0);
      this.totals.push(0);
    }
  }

  private noteWriters(people: readonly string[], statements: readonly Statement[]): void {
    const authors = new Set(statements.map(({ author }) => author));
    if (authors.size === this.authors.size && [...authors].every((author) => this.authors.has(author))) return;
    this.authors = authors;
    for (const [person, id] of people.entries()) {
      if (authors.has(id) === this.isWriter[person]) continue;
      this.recount(person, () => {
        this.isWriter[person] = authors.has(id);
      });
    }
  }

  private talliesWith(person: number): Tally[] {
    const { everyone, aside, tallies } = this.fit;
    const found = [everyone];
    const group = tallies.groups[this.labels[person] as number];
    if (this.isPlaced[person]) found.push(tallies.placed);
    if (group) found.push(group);
    if (!aside.has(person)) found.push(tallies.all);
    if (!aside.has(person) && this.isWriter[person]) found.push(tallies.writers);
    return found;
  }

  /** Moves someone's votes between tallies, around a change in where they belong. */
  private recount(person: number, change: () => void): void {
    const before = this.talliesWith(person);
    change();
    const after = this.talliesWith(person);
    const row = this.growing.rowOf(person, this.inPlay.length);
    for (const tally of before) if (!after.includes(tally)) count(tally, row, 0, -1);
    for (const tally of after) if (!before.includes(tally)) count(tally, row, 0, 1);
  }

  private enter(person: number, statement: number, vote: Vote, sign: 1 | -1): void {
    for (const tally of this.talliesWith(person)) bump(tally, cellOf(statement, vote), sign);
    bump(this.totals, person, sign);
    if (this.inPlay[statement]) this.weigh(person, statement, vote, sign);
  }

  private weigh(person: number, statement: number, vote: Vote, sign: 1 | -1): void {
    bump(this.fit.cast, person, sign);
    bump(this.answers, cellOf(person, vote), sign);
    this.bearings.weigh(person, statement, vote, sign);
  }

  private rowInPlay(person: number): Rows {
    return this.growing.rowOf(person, this.inPlay.length, (statement) => this.inPlay[statement] === true);
  }

  private judgeRun(person: number, people: number): void {
    const { runs, aside, cast, everyone } = this.fit;
    const { agree, disagree, pass } = countsOf(this.answers, person);
    const run =
      isRun(Math.max(agree, disagree, pass), cast[person] as number) && runOf(this.rowInPlay(person), 0, everyone);
    if (run && isStraightLine(run, people)) runs.set(person, run);
    else runs.delete(person);
    if (!this.settings.setAsideStraightLiners || this.isAskedAside[person] || aside.has(person) === runs.has(person))
      return;
    this.recount(person, () => (runs.has(person) ? aside.add(person) : aside.delete(person)));
  }

  private relearn(touched: Set<number>): void {
    const { growing, bearings, fit } = this;
    const votesOn = (statement: number): number => totalOf(countsOf(fit.everyone, statement));
    const due = range(this.inPlay.length).filter((statement) => {
      const votes = votesOn(statement);
      const growth = RELEARN_AT[votes > 2 * (this.fittedAt[statement] ?? 0) ? "gaining" : "settled"];
      return this.inPlay[statement] && votes > growth * (this.learntAt[statement] as number);
    });
    const columns = due.map((statement) => {
      const column: Column = { statement, voters: [], votes: [] };
      growing.visitVoters(statement, (person, vote) => {
        column.voters.push(person);
        column.votes.push(vote);
        touched.add(person);
      });
      this.learntAt[statement] = votesOn(statement);
      return column;
    });
    if (columns.length > 0) bearings.relearn(columns, (person) => !fit.aside.has(person));
  }

  /** Places everyone, and finds the group of each person who has moved or has just been placed. */
  private place(statements: readonly Statement[], touched: ReadonlySet<number>): void {
    const { fit, labels } = this;
    const voted = votedOn(statements, fit.tallies.all);
    Object.assign(fit, this.bearings.current());
    const places = placesOf(fit.scores, (person) => fit.cast[person] as number, voted);
    const counted = this.totals.map((total, person) => (fit.cast[person] && !fit.aside.has(person) ? total : 0));
    const placed = whoIsPlaced(counted, voted.inPlay.length);
    const isPlaced = new Int32Array(labels.length);
    for (const person of placed) isPlaced[person] = 1;
    const moved = placed.filter((person) => touched.has(person) || !this.isPlaced[person]);
    const groups = this.groupsOf(moved, places);
    const seat = (person: number, group: number): void => {
      if (group === labels[person] && isPlaced[person] === this.isPlaced[person]) return;
      this.recount(person, () => {
        labels[person] = group;
        this.isPlaced[person] = isPlaced[person] as number;
      });
    };
    for (const person of fit.placed) if (!isPlaced[person]) seat(person, -1);
    for (const [at, person] of moved.entries()) seat(person, groups[at] as number);
    fit.placed = placed;
  }

  private groupsOf(people: readonly number[], places: Points): number[] {
    const { positions, labels } = this;
    const { split, blocs } = this.grouping;
    const large = positions.length - blocs.length;
    const outlooks = this.bearings.outlooks(people);
    // Places spread as votes and statements are added, so centres among them must follow. Outlooks keep their scale.
    const centres = outlooks
      ? split?.centres
      : pickPoints(meansOf(places, labels, positions.length), positions.slice(0, large));
    const nearest = split && centres && assign(pickPoints(outlooks ?? places, people), centres).labels;
    return people.map((person, at) => {
      const row = blocs.length > 0 && !this.fit.runs.has(person) && this.rowInPlay(person);
      const bloc = row ? blocs.findIndex((each) => isInBloc(row, 0, each)) : -1;
      return positions[bloc >= 0 ? large + bloc : (nearest?.[at] ?? 0)] ?? -1;
    });
  }
}
