import type { Kysely } from "kysely";
import { InputError } from "../core/errors.ts";
import { listed } from "../formats/wording.ts";
import { sum } from "../maths/statistics.ts";
import { HOSTED, isLocal, parseSpec } from "../models/spec.ts";
import type { Tables } from "../store/sql/schema.ts";
import { briefly } from "../store/sql/turns.ts";

// The limits that an operator states, and how processes share one.

/** Requests are spread over the minute, but those of so short a time may go together. */
const BURST_MS = 250;
/** The claim of a process that was killed lapses after this. */
export const CLAIM_MS = 8000;

export interface Limit {
  /** A provider, or one model's spec. */
  name: string;
  perMinute: number | null;
  atOnce: number | null;
}

function nameOf(typed: string): string {
  if (HOSTED.includes(typed)) return typed;
  if (isLocal(typed) || !typed.includes(":")) {
    throw new InputError(`"${typed}" is not a hosted provider.`, {
      fix: `The providers are ${listed([...HOSTED])}. For one model, give PROVIDER:NAME.`,
    });
  }
  const { provider, name } = parseSpec(typed);
  return `${provider.id}:${name}`;
}

/** Replaces what was stated before. With neither number the limit is lifted. */
export async function setLimit(sql: Kysely<Tables>, { name: typed, perMinute, atOnce }: Limit): Promise<void> {
  const name = nameOf(typed);
  const row = { name, per_minute: perMinute, at_once: atOnce, next: 0 };
  const stating = sql.insertInto("limits").values(row);
  await (perMinute === null && atOnce === null
    ? sql.deleteFrom("limits").where("name", "=", name).execute()
    : stating.onConflict((on) => on.column("name").doUpdateSet(row)).execute());
}

export function limitsIn(sql: Kysely<Tables>): Promise<Limit[]> {
  return sql
    .selectFrom("limits")
    .select(["name", "per_minute as perMinute", "at_once as atOnce"])
    .orderBy("name")
    .execute();
}

type Claim = Omit<Tables["claims"], "since" | "expires">;

/**
 * Renews a claim, and gives how many of its waiting requests may go now. Room is left for the claims ahead of it: the
 * urgent, and then those that were served longest ago.
 */
export function renew(sql: Kysely<Tables>, claim: Claim): Promise<number> {
  const { id, name, flying, waiting, urgent } = claim;
  return briefly(sql, `limit ${name}`, async (within, now) => {
    const limit = await within.selectFrom("limits").selectAll().where("name", "=", name).executeTakeFirst();
    const all = await within.selectFrom("claims").selectAll().where("name", "=", name).execute();
    const own = all.find((one) => one.id === id);
    const since = own?.waiting ? own.since : now;
    const others = all.filter((one) => one !== own && one.expires > now);
    const ahead = others.filter((one) => (one.urgent === urgent ? one.since < since : one.urgent > urgent));

    const gapMs = (60_000 + BURST_MS) / (limit?.per_minute ?? Number.POSITIVE_INFINITY);
    const from = Math.max(limit?.next ?? 0, now - BURST_MS);
    const room = Math.min(
      gapMs > 0 ? Math.floor((now - from) / gapMs) + 1 : Number.POSITIVE_INFINITY,
      (limit?.at_once ?? Number.POSITIVE_INFINITY) - flying - sum(others.map((one) => one.flying)),
    );
    const granted = Math.max(0, Math.min(waiting, room - sum(ahead.map((one) => one.waiting))));
    if (granted > 0 && gapMs > 0) {
      const next = from + granted * gapMs;
      await within.updateTable("limits").set({ next }).where("name", "=", name).execute();
    }

    const replaced = [id, ...all.filter(({ expires }) => expires <= now).map((one) => one.id)];
    await within.deleteFrom("claims").where("id", "in", replaced).execute();
    if (flying + waiting === 0) return 0;
    const times = { since: granted > 0 ? now : since, expires: now + CLAIM_MS };
    const row = { ...claim, ...times, flying: flying + granted, waiting: waiting - granted };
    await within.insertInto("claims").values(row).execute();
    return granted;
  });
}
