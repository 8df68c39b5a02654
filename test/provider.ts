import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import Provider from "oidc-provider";
import { clientOf } from "./server.ts";

const SECRET = "a secret: with/odd+signs";
const FORM = `<!doctype html><html lang="en"><title>Provider</title>
<form><label>Account <input name="who"></label><button>Continue</button></form>`;

/** Invented people, by their subjects. */
const people = (): Record<string, Record<string, unknown>> => ({
  ann: { name: "Ann Lee", email: "Ann@Example.org", email_verified: true },
  bob: { name: "Bob Roy", email: "bob@town.example", email_verified: true },
  cy: { name: "Cy Oak", groups: ["staff", "clerks"] },
  unverified: { email: "ann@example.org", email_verified: false },
  outsider: { email: "eve@example.org", email_verified: true, groups: ["staff"] },
});

/** A real OpenID Connect provider on loopback. It is down until it is told of its client by `serveFor`. */
export async function startProvider() {
  const accounts = people();
  let provider: Provider | undefined;
  let callback: ReturnType<Provider["callback"]> | undefined;

  async function interact(within: Provider, incoming: IncomingMessage, outgoing: ServerResponse) {
    const accountId = new URL(incoming.url ?? "", issuer).searchParams.get("who");
    if (accountId === null) return outgoing.setHeader("content-type", "text/html").end(FORM);
    if (!accounts[accountId]) return within.interactionFinished(incoming, outgoing, { error: "access_denied" });
    const grant = new within.Grant({ accountId, clientId: "folkmoot" });
    grant.addOIDCScope("openid email profile groups");
    const consent = { grantId: await grant.save() };
    await within.interactionFinished(incoming, outgoing, { login: { accountId }, consent });
  }
  const server = createServer((incoming, outgoing) => {
    if (!provider || !callback) outgoing.writeHead(503).end();
    else if (incoming.url?.startsWith("/interaction/")) void interact(provider, incoming, outgoing);
    else void callback(incoming, outgoing);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  // To a browser this is another site than 127.0.0.1, as a real provider is.
  const issuer = `http://localhost:${(server.address() as AddressInfo).port}`;

  function serveFor(origin: string): void {
    const key = generateKeyPairSync("ec", { namedCurve: "P-256" }).privateKey.export({ format: "jwk" });
    provider = new Provider(issuer, {
      clients: [{ client_id: "folkmoot", client_secret: SECRET, redirect_uris: [`${origin}/desk/return`] }],
      clientDefaults: { id_token_signed_response_alg: "ES256" },
      jwks: { keys: [key] },
      cookies: { keys: ["for the test"] },
      pkce: { required: () => true },
      claims: { email: ["email", "email_verified"], profile: ["name"], groups: ["groups"] },
      features: { devInteractions: { enabled: false } },
      ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
      findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...accounts[sub] }) }),
    });
    callback = provider.callback();
  }

  /** Does what a browser does at the provider, and gives the query that it is sent back with. */
  async function visit(url: string, who: string): Promise<string> {
    const jar = new Map<string, string>();
    let at = new URL(url);
    while (at.origin === issuer) {
      if (at.pathname.startsWith("/interaction/")) at.searchParams.set("who", who);
      const response = await fetch(at, { redirect: "manual", headers: { cookie: [...jar.values()].join("; ") } });
      for (const [pair] of response.headers.getSetCookie().map((one) => one.split(";")))
        jar.set(pair.split("=")[0], pair);
      const [next, text] = [response.headers.get("location"), await response.text()];
      if (!next) throw new Error(`The provider replied: ${text}`);
      at = new URL(next, at);
    }
    return at.search;
  }

  async function begin(server: string) {
    const response = await clientOf(() => server).send("POST /api/sign-in", { body: {} });
    const [setCookie] = response.headers.getSetCookie();
    return { url: (await response.json()).url as string, setCookie, cookie: setCookie.split(";")[0] };
  }
  const finish = async (server: string, cookie: string, query: string): Promise<string> =>
    (await clientOf(() => server).call("POST /api/sign-in/return", { body: { query }, headers: { cookie } })).token;

  const allow = ["ann@example.org", "@town.example", "group:clerks"];
  return {
    ...{ issuer, accounts, serveFor, visit, begin, finish },
    /** For `serve`. */
    settings: { oidcIssuer: issuer, oidcClient: "folkmoot", oidcSecret: SECRET, allow },
    /** For `startFolkmoot`. */
    flags: ["--oidc-issuer", issuer, "--oidc-client", "folkmoot", ...allow.flatMap((rule) => ["--allow", rule])],
    env: { FOLKMOOT_OIDC_SECRET: SECRET },
    /** Gives the facilitator's token. */
    async signIn(server: string, who: string): Promise<string> {
      const { url, cookie } = await begin(server);
      return finish(server, cookie, await visit(url, who));
    },
    close: () => server.close().closeAllConnections(),
  };
}
