import { randomBytes } from "node:crypto";
import type { Kysely } from "kysely";
import { sha256 } from "../../core/digest.ts";
import type { Peers } from "../../store/sql/peers.ts";
import { pagesOf } from "../../store/sql/rows.ts";
import type { Tables } from "../../store/sql/schema.ts";
import { type Grant, type Grants, rememberedGrants, storedGrants } from "./grants.ts";

export { type Grant, linkOf } from "./grants.ts";

export interface Wanted extends Pick<Grant, "kind"> {
  link: string;
  /** A `session` belongs to one device, and ends when it signs out. */
  use: "link" | "session";
  room?: string;
  seat?: string;
  hours?: number;
}

/** A link keeps only its newest tokens of each use, so that nobody can fill the table. */
const MOST = 100;

export const purposeOf = ({ id }: Grant): string | undefined => id.split(".")[1];

/** A request that took no longer is not checked again, unless a revocation was heard of meanwhile. */
const FRESH_MS = 1000;

const isCurrent = ({ expires }: Grant): boolean => expires === null || Date.parse(expires) > Date.now();

/** Only hashes are kept. A token that is minted or revoked is so at once, on every server. */
export class Tokens {
  private readonly listeners = new Set<(isRevoked: (grant: Grant) => boolean) => void>();
  private found = new WeakMap<Grant, number>();

  private constructor(
    private readonly sql: Kysely<Tables>,
    private readonly grants: Grants,
    private readonly peers?: Peers,
  ) {
    peers?.listen("revoked", (id) => this.announce((grant) => grant.id === id));
  }

  static async open(sql: Kysely<Tables>, peers?: Peers): Promise<Tokens> {
    await sql.deleteFrom("tokens").where("expires", "<", new Date().toISOString()).execute();
    return new Tokens(sql, peers ? storedGrants(sql) : await rememberedGrants(sql), peers);
  }

  async find(token: string): Promise<Grant | undefined> {
    const [found, began] = [this.found, performance.now()];
    const grant = await this.grants.withHash(sha256(token));
    if (grant && this.peers) found.set(grant, began);
    return grant && isCurrent(grant) ? grant : undefined;
  }

  /** Whether one that was found is still good. */
  async holds(grant: Grant): Promise<boolean> {
    const isFresh = performance.now() - (this.found.get(grant) ?? -FRESH_MS) < FRESH_MS;
    return isCurrent(grant) && (isFresh || (await this.grants.withHash(grant.hash)) !== undefined);
  }

  /** Oldest first, as are those of each link in the next three. */
  async ofLink(link: string): Promise<Grant[]> {
    return this.grants.ofLink(link);
  }

  /** Of a room's open links. */
  async openIn(room: string): Promise<Grant[]> {
    return this.grants.openIn(room);
  }

  async ofSeats(room: string, seats: readonly string[]): Promise<Grant[]> {
    return this.grants.ofSeats(room, new Set(seats));
  }

  /** Of the links whose names begin so. */
  async under(prefix: string): Promise<Grant[]> {
    return this.grants.under(prefix);
  }

  /** Tells when any are revoked. Word from another server may be lost. */
  listen(listener: (isRevoked: (grant: Grant) => boolean) => void): void {
    this.listeners.add(listener);
  }

  async mint(wanted: Wanted): Promise<string> {
    const [token] = await this.mintAll([wanted]);
    const alike = (await this.ofLink(wanted.link)).filter((grant) => purposeOf(grant) === wanted.use);
    await this.revoke(alike.slice(0, -MOST));
    return token as string;
  }

  async mintAll(wanted: readonly Wanted[]): Promise<string[]> {
    const now = Date.now();
    const tokens = wanted.map(() => randomBytes(32).toString("base64url"));
    const grants = wanted.map(
      ({ kind, link, use, room = null, seat = null, hours }, index): Grant => ({
        id: `${link}.${use}.${randomBytes(9).toString("base64url")}`,
        hash: sha256(tokens[index] as string),
        kind,
        room,
        seat,
        created: new Date(now).toISOString(),
        expires: hours === undefined ? null : new Date(now + hours * 3_600_000).toISOString(),
      }),
    );
    for (const batch of pagesOf(grants)) {
      await this.sql.insertInto("tokens").values(batch).execute();
      for (const grant of batch) this.grants.keep?.(grant);
    }
    return tokens;
  }

  async revoke(grants: readonly Grant[]): Promise<void> {
    if (grants.length === 0) return;
    for (const ids of pagesOf(grants.map(({ id }) => id))) {
      await this.sql.deleteFrom("tokens").where("id", "in", ids).execute();
    }
    for (const grant of grants) {
      this.grants.drop?.(grant);
      this.peers?.tell("revoked", grant.id);
    }
    const ids = new Set(grants.map(({ id }) => id));
    this.announce(({ id }) => ids.has(id));
  }

  /** For erased seats, whose tokens the erasure may already have deleted. */
  async revokeSeats(room: string, seats: ReadonlySet<string>): Promise<void> {
    await this.revoke(await this.grants.ofSeats(room, seats));
    this.announce((grant) => grant.room === room && seats.has(grant.seat ?? ""));
  }

  /** Notes that a link is being revoked for good. */
  async retire(link: string): Promise<void> {
    await this.sql
      .insertInto("revoked")
      .values({ link })
      .onConflict((clash) => clash.doNothing())
      .execute();
  }

  async retiredAmong(links: readonly string[]): Promise<Set<string>> {
    const retired = new Set<string>();
    for (const page of pagesOf(links)) {
      for (const { link } of await this.sql.selectFrom("revoked").select("link").where("link", "in", page).execute()) {
        retired.add(link);
      }
    }
    return retired;
  }

  private announce(isRevoked: (grant: Grant) => boolean): void {
    this.found = new WeakMap();
    for (const listener of this.listeners) listener(isRevoked);
  }
}
