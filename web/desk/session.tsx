import { type ReactNode, useState } from "react";
import { call, Failure, failureOf, takeToken } from "../shared/api.ts";
import { keep, keysUnder } from "../shared/kept.ts";
import { t } from "../shared/language.ts";
import { holdsUnsaved } from "./consult/drafts.ts";
import { Page } from "./page.tsx";
import { Trouble, useSending } from "./sending.tsx";

/** Signs in by the link that led here, if one did, and says why if that fails. */
export async function signIn(): Promise<Failure | undefined> {
  const token = takeToken();
  return token === null ? undefined : call("POST /api/session", { body: { token } }).then(() => undefined, failureOf);
}

export function SignOut(): ReactNode {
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
    location.assign("/desk");
  };
  return (
    <>
      <button type="button" className="link" onClick={() => send({}, signOut)}>
        {t("Sign out")}
      </button>
      <Trouble failure={failure} />
    </>
  );
}

export function SignedOut({ refusal }: { refusal: Failure | undefined }): ReactNode {
  return (
    <Page title={t("You are signed out")} narrow>
      <Trouble failure={refusal} />
      <section>
        <h2>{t("If you are the facilitator")}</h2>
        <p>{t("Open your sign-in link. It is printed each time the server is started with this command:")}</p>
        <pre dir="ltr">folkmoot serve</pre>
        <p>{t("If someone else runs the server, ask them for the link.")}</p>
      </section>
      <section>
        <h2>{t("If you came to take part")}</h2>
        <p>{t("Open the link in your invitation, or scan its QR code. You need no account.")}</p>
      </section>
    </Page>
  );
}
