import { type ReactNode, useEffect, useRef, useState } from "react";
import { pathOf } from "../../shared/api.ts";
import { keep, keyIn, read } from "../../shared/kept.ts";
import { dateOf, t } from "../../shared/language.ts";
import { Text, useKept } from "../fields.tsx";
import { announce } from "../page.tsx";
import { Form } from "../sending.tsx";
import { Report } from "../studies/report.tsx";
import { Leftovers } from "./leftovers.tsx";
import { Sentences } from "./overview.tsx";
import { NAME_KEY, type Reviewing, type Saver } from "./saver.ts";

/** `revision` is that of the report in the frame. */
function Signature({ saver, revision }: { saver: Saver; revision: number }): ReactNode {
  const [value, set] = useKept(keyIn(saver.id, "signer"), { name: read<string>(NAME_KEY) ?? "", role: "" });
  const sign: typeof saver.save = (body) => {
    if (!read(NAME_KEY)) keep(NAME_KEY, value.name);
    return saver.save(body);
  };
  return (
    <Form
      submit={t("Sign the report")}
      body={{ revision, changes: [{ kind: "sign" as const, ...value }] }}
      sender={sign}
      onDone={() => announce(t("The report is signed."))}
    >
      <Text
        label={t("Your name")}
        required
        maxLength={200}
        value={value.name}
        onChange={(name) => set({ ...value, name })}
      />
      <Text
        label={t("Your post")}
        optional
        maxLength={200}
        value={value.role}
        onChange={(role) => set({ ...value, role })}
      />
      <p className="small">{t("You sign the version below. Any later change makes it a draft again.")}</p>
    </Form>
  );
}

/** In place of the signature, once the report is no longer the one in the frame. */
function Moved({ onTake }: { onTake(): void }): ReactNode {
  const notice = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (document.activeElement === document.body) notice.current?.focus({ preventScroll: true });
  }, []);
  return (
    <div ref={notice} tabIndex={-1}>
      <p className="notice" role="alert">
        {t("The report has changed since you saw it. Read it again before you sign.")}
      </p>
      <button type="button" onClick={onTake}>
        {t("Show the new version")}
      </button>
    </div>
  );
}

export function Sign(reviewing: Reviewing): ReactNode {
  const { saver, overview } = reviewing;
  const { signed, revision, outstanding } = overview;
  // Set before the frame is loaded, so the frame is never older. If it is newer, the server refuses the signature.
  const [shown, setShown] = useState<number>();
  useEffect(() => {
    void saver
      .drain()
      .then(saver.load)
      .then(() => setShown((before) => before ?? saver.state.overview?.revision));
  }, [saver]);
  if (shown === undefined) return <p role="status">{t("Loading…")}</p>;
  if (signed && shown !== revision) setShown(revision);
  const take = (): void => {
    setShown(revision);
    announce(t("The new version is shown."));
  };
  const fileAt = (file: string): string =>
    pathOf("GET /api/consultations/{consultation}/files/{file}", { params: { ...saver.params, file } });
  return (
    <>
      {signed ? (
        <>
          <p className="done">{t("Signed by {name} on {date}.", { name: signed.name, date: dateOf(signed.time) })}</p>
          <div className="actions">
            <a className="button primary" href={fileAt("report.docx")} download>
              {t("Download for Word")}
            </a>
            <span className="small">{t("Any later change makes it a draft again.")}</span>
          </div>
        </>
      ) : (
        <div className="sides">
          <section>
            <h3>{t("Still to do")}</h3>
            <Leftovers {...reviewing} />
            <Sentences items={outstanding} />
            <p className="small">
              {outstanding.length > 0 ? t("You can sign all the same.") : t("Nothing is outstanding.")}
            </p>
          </section>
          <section>
            <h3>{t("Sign off")}</h3>
            {shown === revision ? <Signature saver={saver} revision={shown} /> : <Moved onTake={take} />}
          </section>
        </div>
      )}
      <Report key={shown} src={pathOf("GET /api/consultations/{consultation}/report", { params: saver.params })} />
    </>
  );
}
