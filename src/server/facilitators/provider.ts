import type { Configuration } from "openid-client";
import { InputError, messageOf } from "../../core/errors.ts";
import { Refusal } from "../../rooms/refusal.ts";
import { type Identity, isGroup, ruleIn } from "./admission.ts";

const PATIENCE_SECONDS = 10;
/** A page, since only a request from one of our own pages carries the cookies and passes the guard. */
const RETURN = "/desk/return";

export interface ProviderOptions {
  oidcIssuer?: string;
  oidcClient?: string;
  oidcSecret?: string;
  /** The claim that lists a person's groups. */
  oidcGroups?: string;
  /** Who may sign in. */
  allow?: readonly string[];
}

export interface ProviderSettings {
  issuer: URL;
  client: string;
  secret: string;
  groupsClaim: string;
  rules: string[];
}

export function providerSettings(options: ProviderOptions): ProviderSettings | undefined {
  const { oidcIssuer, oidcClient: client, oidcSecret: secret, oidcGroups, allow = [] } = options;
  if (oidcIssuer === undefined) {
    if (client === undefined && oidcGroups === undefined && allow.length === 0) return undefined;
    throw new InputError("--allow, --oidc-client and --oidc-groups need a provider.", { fix: "Add --oidc-issuer." });
  }
  const fault = (cause: string, fix: string): InputError => new InputError(cause, { place: "--oidc-issuer", fix });
  const issuer = URL.canParse(oidcIssuer) ? new URL(oidcIssuer) : undefined;
  const isNear = issuer?.protocol === "http:" && /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(issuer.hostname);
  if (!issuer || !(issuer.protocol === "https:" || isNear) || issuer.href !== issuer.origin + issuer.pathname) {
    throw fault("This must be an https URL, unless it is on this machine.", "Give one such as https://id.example.org.");
  }
  // The library would take it for the document's own address, and not check the issuer.
  if (issuer.pathname.includes("/.well-known/")) throw fault("This is not the issuer.", "Leave out /.well-known/….");
  if (!client) throw fault("The provider needs to know this server's client id.", "Add --oidc-client.");
  if (!secret) throw fault("The provider needs this server's client secret.", "Set FOLKMOOT_OIDC_SECRET.");
  return { issuer, client, secret, groupsClaim: oidcGroups ?? "groups", rules: allow.map(ruleIn) };
}

type Claims = Record<string, unknown>;

const textOf = (value: unknown): string | null => (typeof value === "string" && value.trim() ? value : null);

/** An address counts only beside its own `email_verified`, which some providers send as text. */
function identityIn(subject: string, sources: Claims[], groupsClaim: string): Identity {
  const first = (claim: string): unknown => sources.find((claims) => claims[claim] !== undefined)?.[claim];
  const verified = sources.find((claims) => [true, "true"].includes(claims.email_verified as string));
  return {
    subject,
    name: (textOf(first("name")) ?? textOf(first("preferred_username")))?.slice(0, 200) ?? null,
    email: textOf(verified?.email),
    groups: [first(groupsClaim)].flat().filter((group) => typeof group === "string"),
  };
}

/** Its message with the OAuth or system code, which is what tells an operator the cause. */
function causeOf(error: unknown): string {
  const { error: oauth, cause } = Object(error);
  const detail = oauth ?? cause?.[0]?.parameters?.error ?? cause?.code ?? cause?.status;
  return `${messageOf(error)}${detail ? ` (${detail})` : ""}`;
}

/**
 * An OpenID Connect provider. The `attempt` that ties a return to its start is kept by the browser, so any server can
 * finish what another began.
 */
export class Provider {
  private configuration?: Promise<Configuration>;
  private readonly returnTo: string;

  constructor(
    readonly settings: ProviderSettings,
    origin: string,
    private readonly say: (message: string) => void,
  ) {
    this.returnTo = origin + RETURN;
  }

  /** `afresh` has the provider ask who it is, even if it remembers. */
  async begin(afresh: boolean): Promise<{ url: string; attempt: string }> {
    const [oidc, configuration] = await Promise.all([import("openid-client"), this.discover()]);
    const { rules, groupsClaim } = this.settings;
    const [state, nonce, verifier] = [oidc.randomState(), oidc.randomNonce(), oidc.randomPKCECodeVerifier()];
    const hasScope = rules.some(isGroup) && configuration.serverMetadata().scopes_supported?.includes(groupsClaim);
    const url = oidc.buildAuthorizationUrl(configuration, {
      redirect_uri: this.returnTo,
      scope: `openid email profile${hasScope ? ` ${groupsClaim}` : ""}`,
      state,
      nonce,
      code_challenge: await oidc.calculatePKCECodeChallenge(verifier),
      code_challenge_method: "S256",
      ...(afresh && { prompt: "login" }),
    });
    return { url: url.href, attempt: [state, nonce, verifier].join(".") };
  }

  /** `query` is what the provider sent the browser back with. */
  async finish(attempt: string | undefined, query: string): Promise<Identity> {
    const [expectedState, expectedNonce, pkceCodeVerifier] = attempt?.split(".") ?? [];
    const url = Object.assign(new URL(this.returnTo), { search: query });
    if (!expectedNonce || !pkceCodeVerifier || url.searchParams.get("state") !== expectedState) {
      throw new Refusal("signed-out", "This sign-in took too long, or was begun somewhere else. Try again.");
    }
    if (url.searchParams.get("error") === "access_denied") {
      throw new Refusal("signed-out", "The sign-in was cancelled, or the provider turned it down.");
    }
    const [oidc, configuration] = await Promise.all([import("openid-client"), this.discover()]);
    try {
      const checks = { expectedState, expectedNonce, pkceCodeVerifier, idTokenExpected: true };
      const tokens = await oidc.authorizationCodeGrant(configuration, url, checks);
      const claims = tokens.claims() as Claims & { sub: string };
      const { rules, groupsClaim } = this.settings;
      const needed = ["email", "email_verified", ...(rules.some(isGroup) ? [groupsClaim] : [])];
      const asksMore = needed.some((claim) => !(claim in claims)) && configuration.serverMetadata().userinfo_endpoint;
      const more = asksMore ? [await oidc.fetchUserInfo(configuration, tokens.access_token, claims.sub)] : [];
      return identityIn(claims.sub, [claims, ...more], groupsClaim);
    } catch (error) {
      this.say(`A sign-in was not confirmed by the provider: ${JSON.stringify(causeOf(error).slice(0, 300))}`);
      throw new Refusal("signed-out", "The provider did not confirm this sign-in. Try again.");
    }
  }

  /** Rooms do not need the provider, so a failure stops nothing, and the next sign-in tries again. */
  discover(): Promise<Configuration> {
    this.configuration ??= this.configure().catch((error: unknown) => {
      this.configuration = undefined;
      this.say(`The provider of sign-ins cannot be used: ${causeOf(error)}. Check --oidc-issuer.`);
      throw new Refusal("failed", "The provider cannot be reached. Try again later.");
    });
    return this.configuration;
  }

  private async configure(): Promise<Configuration> {
    const oidc = await import("openid-client");
    const { issuer, client, secret } = this.settings;
    const [basic, post] = [oidc.ClientSecretBasic(secret), oidc.ClientSecretPost(secret)];
    return oidc.discovery(
      issuer,
      client,
      undefined,
      (server, ...rest) => {
        const takesBasic = server.token_endpoint_auth_methods_supported?.includes("client_secret_basic") ?? true;
        return (takesBasic ? basic : post)(server, ...rest);
      },
      { timeout: PATIENCE_SECONDS, execute: issuer.protocol === "http:" ? [oidc.allowInsecureRequests] : [] },
    );
  }
}
