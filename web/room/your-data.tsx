import { type ReactNode, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { Erasure } from "../../src/rooms/shapes/seat.ts";
import { call, pathOf } from "../shared/api.ts";
import { t } from "../shared/language.ts";
import { useAttempt } from "./attempt.tsx";
import { OwnConsent } from "./consent.tsx";
import { isAddress, Line } from "./door.tsx";
import { Files } from "./files.tsx";
import type { RoomProps } from "./room.tsx";

export function Remains({ remains }: Pick<Erasure, "remains">): ReactNode {
  const words = {
    tallies: t("Totals and decisions that have already counted your answers."),
    wording: t("Wording of yours that the group has already taken into a text to adopt. It stays without your name."),
    paraphrases: t("What a model or another person wrote in their own words after reading yours."),
    copies: t("Copies that were already downloaded or sent."),
  };
  if (remains.length === 0) return null;
  return (
    <>
      <p>{t("Erasing cannot take back:")}</p>
      <ul>
        {remains.map((what) => (
          <li key={what}>{words[what]}</li>
        ))}
      </ul>
    </>
  );
}

function WayBack({ room }: { room: string }): ReactNode {
  const field = useRef<HTMLInputElement>(null);
  const [url, setUrl] = useState<string>();
  const [isCopied, setCopied] = useState(false);
  const [attempt, error] = useAttempt();

  async function make(): Promise<void> {
    const link = await call("POST /api/rooms/{room}/me/links", { params: { room } });
    flushSync(() => setUrl(link.url));
    field.current?.focus();
  }

  // Without TLS a browser has no `navigator.clipboard`.
  async function copy(): Promise<void> {
    field.current?.select();
    const copying = navigator.clipboard?.writeText(url ?? "").then(() => true);
    setCopied((await copying?.catch(() => false)) || document.execCommand("copy"));
  }

  return (
    <>
      <h3>{t("A link to come back by")}</h3>
      <p>{t("This device remembers you. For another one, use your own link. Whoever has it can answer as you.")}</p>
      {url && (
        <div className="field">
          <input ref={field} readOnly dir="ltr" value={url} aria-label={t("A link to come back by")} />
        </div>
      )}
      <button type="button" onClick={() => attempt(url ? copy : make)}>
        {url ? t("Copy the link") : t("Make my link")}
      </button>{" "}
      <span role="status">{isCopied && t("Copied.")}</span>
      {error}
    </>
  );
}

function Notices({ room, page, refresh }: RoomProps): ReactNode {
  const [email, setEmail] = useState(page.me.email ?? "");
  const [state, setState] = useState<"mistyped" | "saved">();
  const [attempt, error] = useAttempt();

  async function save(): Promise<void> {
    if (email.trim() !== "" && !isAddress(email.trim())) return setState("mistyped");
    await call("PATCH /api/rooms/{room}/me", { params: { room }, body: { email: email.trim() || null } });
    setState("saved");
    await refresh();
  }

  return (
    <form
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        void attempt(save);
      }}
    >
      <h3>{t("Notices by e-mail")}</h3>
      <Line
        kind="email"
        label={t("E-mail address")}
        hint={t("You will hear when a step opens or changes. Leave it empty for no mail.")}
        value={email}
        fault={state === "mistyped" && t("Give an address such as name@example.org.")}
        onChange={(next) => {
          setEmail(next);
          setState(undefined);
        }}
      />
      <button type="submit">{t("Save")}</button> <span role="status">{state === "saved" && t("Saved.")}</span>
      {error}
    </form>
  );
}

interface GraveProps {
  action: string;
  confirmation: string;
  act(): Promise<void>;
  children: ReactNode;
}

/** Something that cannot be undone, so it is asked twice. */
function Grave({ action, confirmation, act, children }: GraveProps): ReactNode {
  const whole = useRef<HTMLDivElement>(null);
  const [isAsking, setAsking] = useState(false);
  const [attempt, error] = useAttempt();

  function ask(to: boolean): void {
    flushSync(() => setAsking(to));
    whole.current?.querySelector<HTMLElement>(":scope > *")?.focus();
  }

  return (
    <div ref={whole}>
      {isAsking ? (
        <div className="card" tabIndex={-1}>
          {children}
          {error}
          <div className="actions">
            <button type="button" className="danger" onClick={() => attempt(act)}>
              {confirmation}
            </button>
            <button type="button" className="link" onClick={() => ask(false)}>
              {t("Cancel")}
            </button>
          </div>
        </div>
      ) : (
        <button type="button" onClick={() => ask(true)}>
          {action}
        </button>
      )}
    </div>
  );
}

export function YourData({ onLeave, ...props }: RoomProps & { onLeave(erasure?: Erasure): void }): ReactNode {
  const { room, page } = props;
  const params = { room };
  return (
    <section>
      <h2 tabIndex={-1}>{t("Your data")}</h2>
      <p>{t("You are here as {name}.", { name: page.me.name })}</p>
      <WayBack room={room} />
      {page.me.canBeMailed && <Notices {...props} />}
      <OwnConsent {...props} />
      <h3>{t("What you gave")}</h3>
      <p>{t("All your answers, each with its receipt.")}</p>
      <a className="button" href={pathOf("GET /api/rooms/{room}/me/answers", { params })} download>
        {t("Download my answers")}
      </a>
      <Files room={room} page={page} />
      <h3>{t("Leaving")}</h3>
      <div className="leaving">
        <Grave
          action={t("Sign out on this device")}
          confirmation={t("Yes, sign out")}
          act={() => call("DELETE /api/rooms/{room}/me/session", { params }).then(() => onLeave())}
        >
          <p>
            {t("Your answers will still count, but you will need your own link to come back. Unsent text is lost.")}
          </p>
        </Grave>
        <Grave
          action={t("Erase all that I gave")}
          confirmation={t("Yes, erase it all")}
          act={() => call("DELETE /api/rooms/{room}/me", { params }).then(onLeave)}
        >
          <p className="lead">{t("This erases your name and answers, and gives up your seat. It cannot be undone.")}</p>
          {page.room.phase === "open" && (
            <p>{t("Steps that drew on the erased words may reopen, and others may have to answer them again.")}</p>
          )}
          <Remains remains={["tallies", "wording", "paraphrases", "copies"]} />
        </Grave>
      </div>
    </section>
  );
}
