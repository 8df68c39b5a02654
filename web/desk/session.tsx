import { type ReactNode, useState } from "react";
import type { Home } from "../../src/rooms/shapes/desk.ts";
import { call, Failure, failureOf, takeToken } from "../shared/api.ts";
import { keep, keysUnder, read } from "../shared/kept.ts";
import { t } from "../shared/language.ts";
import { holdsUnsaved } from "./consult/drafts.ts";
import { useLoaded } from "./loading.tsx";
import { Page } from "./page.tsx";
import { Trouble, useSending } from "./sending.tsx";

/** The page from which the browser left for the provider. */
const LEFT = "folkmoot/sign-in/left";
/** Set by signing out, so that the provider does not let the next user of this browser in as the last. */
const AFRESH = "folkmoot/sign-in/afresh";

/** Coming from another site, this page was sent no cookie. Its own request is. */
async function comeBack(): Promise<void> {
  const query = location.search;
  history.replaceState(null, "", read<string>(LEFT) ?? "/desk");
  keep(LEFT, undefined);
  await call("POST /api/sign-in/return", { body: { query } });
  keep(AFRESH, undefined);
}

/** Signs in by the link or the provider that led here, if one did, and says why if that fails. */
export async function signIn(): Promise<Failure | undefined> {
  if (location.pathname === "/desk/return") return comeBack().then(() => undefined, failureOf);
  const token = takeToken();
  return token === null ? undefined : call("POST /api/session", { body: { token } }).then(() => undefined, failureOf);
}

export function SignOut({ account }: Pick<Home, "account">): ReactNode {
  const { send, failure } = useSending();
  const [isWarned, setWarned] = useState(false);
  const signOut = async (): Promise<void> => {
    if (!isWarned && holdsUnsaved()) {
      setWarned(true);
      const error = t("A consultation has work that is not saved. Press “Sign out” again to discard it.");
      throw new Failure({ error, code: "invalid" });
    }
    await call("DELETE /api/session").catch((error: unknown) => {
      if (failureOf(error).code !== "signed-out") throw error;
    });
    // Open links and half-written drafts are not for the next user of this browser.
    for (const key of keysUnder("folkmoot/")) if (key.split("/")[2] === "facilitator") keep(key, undefined);
    if (account) keep(AFRESH, true);
    location.assign("/desk");
  };
  return (
    <>
      <span className="account">
        <bdi title={account?.email ?? undefined}>
          {account ? (account.name ?? account.email ?? t("Facilitator")) : t("Operator")}
        </bdi>
        <button type="button" className="link" onClick={() => send({}, signOut)}>
          {t("Sign out")}
        </button>
      </span>
      <Trouble failure={failure} />
    </>
  );
}

function SignIn({ provider, wasRefused }: { provider: string; wasRefused: boolean }): ReactNode {
  const { send, failure } = useSending();
  const leave = async (): Promise<void> => {
    const { url } = await call("POST /api/sign-in", { body: { afresh: wasRefused || read(AFRESH) === true } });
    keep(LEFT, location.pathname);
    location.assign(url);
  };
  return (
    <section>
      <h2>{t("If you are a facilitator")}</h2>
      <p>{t("Sign in with your account at {provider}.", { provider })}</p>
      <div className="actions">
        <button type="button" className="primary" onClick={() => send({}, leave)}>
          {t("Sign in")}
        </button>
      </div>
      <Trouble failure={failure} />
    </section>
  );
}

export function SignedOut({ refusal }: { refusal: Failure | undefined }): ReactNode {
  const provider = useLoaded(() => call("GET /api/sign-in")).data?.provider;
  return (
    <Page title={t("You are signed out")} narrow>
      <Trouble failure={refusal} />
      {provider && <SignIn provider={provider} wasRefused={refusal?.code === "forbidden"} />}
      <section>
        <h2>{provider ? t("If you run this server") : t("If you are the facilitator")}</h2>
        <p>{t("Open your sign-in link. It is printed each time the server is started with this command:")}</p>
        <pre dir="ltr">folkmoot serve</pre>
        <p>
          {t(
            "If you have lost it and the server is running, stop that with Ctrl+C and start it again. Rooms and their links carry on.",
          )}
        </p>
        {!provider && <p>{t("If someone else runs the server, ask them for the link.")}</p>}
      </section>
      <section>
        <h2>{t("If you came to take part")}</h2>
        <p>{t("Open the link in your invitation, or scan its QR code. You need no account.")}</p>
      </section>
    </Page>
  );
}
