import type { Kysely, Selectable } from "kysely";
import { pagesOf } from "../../store/sql/rows.ts";
import type { Tables } from "../../store/sql/schema.ts";

/** What a token lets its holder do. Its id is `LINK.USE.RANDOM`: all that comes of one link is revoked with it. */
export type Grant = Selectable<Tables["tokens"]>;

export const linkOf = ({ id }: Grant): string => id.split(".")[0] as string;

type Soon<T> = T | Promise<T>;

/** Where grants are looked up. Lists are oldest first, and may hold some that have expired. */
export interface Grants {
  withHash(hash: string): Soon<Grant | undefined>;
  /** Those whose ids begin so. */
  under(prefix: string): Soon<Grant[]>;
  ofLink(link: string): Soon<Grant[]>;
  openIn(room: string): Soon<Grant[]>;
  ofSeats(room: string, seats: ReadonlySet<string>): Soon<Grant[]>;
  /** These two are told what this server has written. */
  keep?(grant: Grant): void;
  drop?(grant: Grant): void;
}

/** For a server that has its database to itself, where a lookup need read nothing. */
export async function rememberedGrants(sql: Kysely<Tables>): Promise<Grants> {
  const byHash = new Map<string, Grant>();
  const byLink = new Map<string, Map<string, Grant>>();
  function keep(grant: Grant): void {
    byHash.set(grant.hash, grant);
    byLink.set(linkOf(grant), (byLink.get(linkOf(grant)) ?? new Map<string, Grant>()).set(grant.id, grant));
  }
  for (const grant of await sql.selectFrom("tokens").selectAll().orderBy("created").execute()) keep(grant);
  return {
    withHash: (hash) => byHash.get(hash),
    under: (prefix) => [...byHash.values()].filter(({ id }) => id.startsWith(prefix)),
    ofLink: (link) => [...(byLink.get(link)?.values() ?? [])],
    openIn: (room) => [...byHash.values()].filter((one) => one.room === room && one.seat === null),
    ofSeats: (room, seats) => [...byHash.values()].filter((one) => one.room === room && seats.has(one.seat ?? "")),
    keep,
    drop(grant) {
      const others = byLink.get(linkOf(grant));
      others?.delete(grant.id);
      if (others?.size === 0) byLink.delete(linkOf(grant));
      byHash.delete(grant.hash);
    },
  };
}

/** For servers that share a database. Nothing is kept, and lookups that arrive together share a query. */
export function storedGrants(sql: Kysely<Tables>): Grants {
  const all = sql.selectFrom("tokens").selectAll();
  const wanted = new Set<string>();
  let next: Promise<Map<string, Grant>> | undefined;
  async function lookUp(): Promise<Map<string, Grant>> {
    await new Promise(setImmediate);
    const hashes = [...wanted];
    wanted.clear();
    next = undefined;
    const found = new Map<string, Grant>();
    for (const page of pagesOf(hashes)) {
      for (const grant of await all.where("hash", "in", page).execute()) found.set(grant.hash, grant);
    }
    return found;
  }
  const inRoom = (room: string): typeof all => all.where("room", "=", room).orderBy("created");
  // An id is ASCII, and is compared by its bytes.
  const under = (prefix: string): Promise<Grant[]> =>
    all.where("id", ">=", prefix).where("id", "<", `${prefix}\x7f`).orderBy("created").execute();
  return {
    async withHash(hash) {
      wanted.add(hash);
      next ??= lookUp();
      return (await next).get(hash);
    },
    under,
    ofLink: async (link) => (link.includes(".") ? [] : under(`${link}.`)),
    openIn: (room) => inRoom(room).where("seat", "is", null).execute(),
    async ofSeats(room, seats) {
      const found: Grant[] = [];
      for (const page of pagesOf([...seats])) found.push(...(await inRoom(room).where("seat", "in", page).execute()));
      return found;
    },
  };
}
