import type { Kysely } from "kysely";
import { z } from "zod";
import { digest, idFor } from "../../rooms/digest.ts";
import { Refusal } from "../../rooms/refusal.ts";
import { rehearsalOf } from "../../rooms/studies/cabinet.ts";
import type { Tables } from "../../store/sql/schema.ts";
import type { ROUTES, RouteName } from "../routes.ts";
import type { Account } from "./accounts.ts";

/** The fields of a path, a query or a body that name something with an owner, and what each names. */
export const OWNED: Record<string, string> = {
  room: "room",
  run: "run",
  study: "study",
  audit: "study",
  assessment: "study",
  consultation: "consultation",
};

type Named = [field: string, id: string];

/** A path's first part counts whatever it is called, so a new kind of thing is the operator's until it has an owner. */
export const namedInPath = (params: Record<string, string>, pattern: string): Named[] =>
  Array.from(pattern.matchAll(/\{(\w+)\}/g), ([, field = ""]): Named => [field, params[field] ?? ""]).filter(
    ([field], index) => index === 0 || Object.hasOwn(OWNED, field),
  );

/** It follows the schema, since the keys of an answer or of a template's settings are anyone's to choose. */
export function namedIn(schema: unknown, value: unknown, field = ""): Named[] {
  if (typeof value === "string") return Object.hasOwn(OWNED, field) ? [[field, value]] : [];
  if (typeof value !== "object" || value === null) return [];
  if (schema instanceof z.ZodObject) {
    return Object.entries(value).flatMap(([key, inner]) =>
      Object.hasOwn(schema.shape, key) ? namedIn(schema.shape[key], inner, key) : [],
    );
  }
  if (schema instanceof z.ZodUnion) return schema.options.flatMap((option) => namedIn(option, value, field));
  if (schema instanceof z.ZodArray) {
    return Array.isArray(value) ? value.flatMap((item) => namedIn(schema.element, item, field)) : [];
  }
  const inner = (schema as { def?: { innerType?: unknown } } | undefined)?.def?.innerType;
  return inner ? namedIn(inner, value, field) : [];
}

/** What is made takes its id from the request's, so one facilitator's repeat of another's must not be the same. */
export const ownRequest = ({ id }: Account, request: string): string => digest("request", id, request);

type Making = { [Name in RouteName]: (typeof ROUTES)[Name] extends { makes: true } ? Name : never }[RouteName];

const MADE: Record<Making, (request: string, params: Record<string, string>) => string> = {
  "POST /api/rooms": (request) => idFor("room", request),
  "POST /api/runs/{run}/forks": (request, { run = "" }) => idFor("fork", run, request),
  "POST /api/studies": (request) => idFor("study", request),
};

/** The id that a route with `makes` will give. */
export const idMadeBy = (name: RouteName, request: string, params: Record<string, string>): string =>
  MADE[name as Making](request, params);

/** Whose each room and study is. What has no owner is the operator's. */
export class Owners {
  constructor(private readonly sql: Kysely<Tables>) {}

  /** Another's is refused in the very way that one which does not exist is. */
  async check(account: Account, named: Named[]): Promise<void> {
    for (const [id, field] of new Map(named.map(([field, id]) => [id, field]))) {
      if ((await this.ownerOf(rehearsalOf(id) ?? id)) === account.id) continue;
      throw new Refusal("missing", `There is no such ${OWNED[field] ?? field}.`);
    }
  }

  async ownerOf(id: string): Promise<string | undefined> {
    const row = await this.sql.selectFrom("owners").select("facilitator").where("id", "=", id).executeTakeFirst();
    return row?.facilitator;
  }

  async give(id: string, facilitator: string): Promise<void> {
    await this.sql
      .insertInto("owners")
      .values({ id, facilitator })
      .onConflict((clash) => clash.doNothing())
      .execute();
  }

  /** Those of a list that are an account's own. The operator has them all. */
  async among<Item extends { id: string }>(account: Account | null, items: Item[]): Promise<Item[]> {
    if (!account) return items;
    const rows = await this.sql.selectFrom("owners").select("id").where("facilitator", "=", account.id).execute();
    const own = new Set(rows.map(({ id }) => id));
    return items.filter(({ id }) => own.has(id));
  }
}
