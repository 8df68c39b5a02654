import type { Kysely } from "kysely";
import { digest } from "../../rooms/digest.ts";
import { type Grant, linkOf, type Tokens } from "../../rooms/people/tokens.ts";
import { Refusal } from "../../rooms/refusal.ts";
import type { Tables } from "../../store/sql/schema.ts";
import { type Identity, rulesMetBy } from "./admission.ts";
import type { Provider } from "./provider.ts";

/** The link of the operator's sessions. That of any other facilitator's is their account's id. */
export const OPERATOR = "desk";
/** The provider is asked only at a sign-in, so this is how long someone whom it has dropped can stay. */
export const ACCOUNT_HOURS = 12;

export type Account = Pick<Tables["facilitators"], "id" | "name" | "email">;

/** The facilitators who sign in through a provider. */
export class Accounts {
  constructor(
    private readonly sql: Kysely<Tables>,
    private readonly tokens: Tokens,
    readonly provider: Provider | undefined,
  ) {}

  /** Gives the account's id. It comes of the provider's subject, since an address can pass to someone else. */
  async admit({ settings }: Provider, identity: Identity): Promise<string> {
    const { subject, name, email } = identity;
    const issuer = settings.issuer.href;
    const id = digest("facilitator", issuer, subject);
    const met = rulesMetBy(identity, settings.rules);
    const known = { name, email, rules: JSON.stringify(met) };
    if (met.length === 0) {
      await this.sql.updateTable("facilitators").set(known).where("id", "=", id).execute();
      // Otherwise its streams would stay open, and its sessions would hold again if it were ever let back in.
      await this.tokens.revoke(await this.tokens.ofLink(id));
      throw new Refusal(
        "forbidden",
        email
          ? "That account may not sign in here. Ask whoever runs this server."
          : "That account has no verified address, and may not sign in here. Ask whoever runs this server.",
      );
    }
    await this.sql
      .insertInto("facilitators")
      .values({ id, issuer, subject, ...known })
      .onConflict((clash) => clash.column("id").doUpdateSet(known))
      .execute();
    return id;
  }

  /** Whose a facilitator's session is, or null for the operator's. It holds only while a rule that let it in does. */
  async behind(grant: Grant): Promise<Account | null> {
    const id = linkOf(grant);
    if (id === OPERATOR) return null;
    const settings = this.provider?.settings;
    const row = await this.sql.selectFrom("facilitators").selectAll().where("id", "=", id).executeTakeFirst();
    if (row && row.issuer === settings?.issuer.href) {
      const met = JSON.parse(row.rules) as string[];
      if (met.some((rule) => settings.rules.includes(rule))) return { id, name: row.name, email: row.email };
    }
    throw new Refusal("signed-out", "You are no longer signed in.");
  }
}
