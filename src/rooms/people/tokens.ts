import { randomBytes } from "node:crypto";
import type { Kysely, Selectable } from "kysely";
import { sha256 } from "../../core/digest.ts";
import { pagesOf } from "../../store/sql/rows.ts";
import type { Tables } from "../../store/sql/schema.ts";

/** What a token lets its holder do. Its id is `LINK.USE.RANDOM`: all that comes of one link is revoked with it. */
export type Grant = Selectable<Tables["tokens"]>;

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

export const linkOf = ({ id }: Grant): string => id.split(".")[0] as string;
export const purposeOf = ({ id }: Grant): string | undefined => id.split(".")[1];

/** Every token's hash is in memory as well as on disk, so a lookup reads nothing and a revocation is at once. */
export class Tokens {
  private readonly byHash = new Map<string, Grant>();
  private readonly byLink = new Map<string, Set<Grant>>();
  private readonly retired = new Set<string>();
  private readonly listeners = new Set<() => void>();

  private constructor(private readonly sql: Kysely<Tables>) {}

  static async open(sql: Kysely<Tables>): Promise<Tokens> {
    const tokens = new Tokens(sql);
    await sql.deleteFrom("tokens").where("expires", "<", new Date().toISOString()).execute();
    for (const grant of await sql.selectFrom("tokens").selectAll().orderBy("created").execute()) tokens.keep(grant);
    for (const { link } of await sql.selectFrom("revoked").selectAll().execute()) tokens.retired.add(link);
    return tokens;
  }

  find(token: string): Grant | undefined {
    const grant = this.byHash.get(sha256(token));
    return grant && this.holds(grant) ? grant : undefined;
  }

  holds({ hash, expires }: Grant): boolean {
    return this.byHash.has(hash) && (expires === null || Date.parse(expires) > Date.now());
  }

  /** Oldest first. */
  where(test: (grant: Grant) => boolean): Grant[] {
    return [...this.byHash.values()].filter(test);
  }

  ofLink(link: string): Grant[] {
    return [...(this.byLink.get(link) ?? [])];
  }

  /** Tells when any are revoked. */
  listen(listener: () => void): void {
    this.listeners.add(listener);
  }

  async mint(wanted: Wanted): Promise<string> {
    const [token] = await this.mintAll([wanted]);
    await this.revoke(
      this.ofLink(wanted.link)
        .filter((grant) => purposeOf(grant) === wanted.use)
        .slice(0, -MOST),
    );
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
      for (const grant of batch) this.keep(grant);
    }
    return tokens;
  }

  async revoke(grants: readonly Grant[]): Promise<void> {
    if (grants.length === 0) return;
    for (const ids of pagesOf(grants.map(({ id }) => id))) {
      await this.sql.deleteFrom("tokens").where("id", "in", ids).execute();
    }
    for (const grant of grants) {
      const others = this.byLink.get(linkOf(grant));
      others?.delete(grant);
      if (others?.size === 0) this.byLink.delete(linkOf(grant));
      this.byHash.delete(grant.hash);
    }
    for (const listener of this.listeners) listener();
  }

  /** Notes that a link is being revoked for good. */
  async retire(link: string): Promise<void> {
    this.retired.add(link);
    await this.sql
      .insertInto("revoked")
      .values({ link })
      .onConflict((clash) => clash.doNothing())
      .execute();
  }

  isRetired(link: string): boolean {
    return this.retired.has(link);
  }

  private keep(grant: Grant): void {
    this.byHash.set(grant.hash, grant);
    this.byLink.set(linkOf(grant), (this.byLink.get(linkOf(grant)) ?? new Set<Grant>()).add(grant));
  }
}
