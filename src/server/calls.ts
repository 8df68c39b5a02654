import type { Seat } from "../core/events.ts";
import type { Monitor } from "../monitor/monitor.ts";
import type { Hub } from "../rooms/hub.ts";
import type { Grant } from "../rooms/people/tokens.ts";
import type { Download } from "../rooms/ports.ts";
import type { Room } from "../rooms/room.ts";
import type { Account, Accounts } from "./facilitators/accounts.ts";
import type { Owners } from "./facilitators/owners.ts";
import type { Rate } from "./limits.ts";
import type { ParamsOf, ParsedBodyOf, QueryOf, ReplyOf, ROUTES, RouteName } from "./routes.ts";

interface Callers<Name extends RouteName> {
  anyone: unknown;
  participant: { grant: Grant; room: Room; seat: Seat };
  /** With no seat it is the facilitator. */
  room: { grant: Grant; room: Room; seat?: Seat };
  /** With no account it is the operator. */
  facilitator: { grant: Grant; account: Account | null } & ("room" extends keyof ParamsOf<Name>
    ? { room: Room }
    : unknown);
}

/** A request that has passed every check of its route. */
type Call<Name extends RouteName> = Callers<Name>[(typeof ROUTES)[Name]["role"]] & {
  hub: Hub;
  monitor: Monitor;
  accounts: Accounts;
  owners: Owners;
  params: ParamsOf<Name>;
  query: QueryOf<Name>;
  body: ParsedBodyOf<Name>;
  /** Sets a room's cookie, or with no room the desk's. With no token it clears it. */
  setCookie(room: string | null, token: string | null): void;
  /** The browser's attempt to sign in through the provider. Setting null clears it. */
  attempt: { get(): string | undefined; set(value: string | null): void };
  /** Counts the request against one more of the caller's rates. */
  spend(rate: Rate): void;
};

type Result<Name extends RouteName> = (typeof ROUTES)[Name]["reply"] extends "file" ? Download : ReplyOf<Name>;

export type Handlers = { [Name in RouteName]: (call: Call<Name>) => Result<Name> | Promise<Result<Name>> };
