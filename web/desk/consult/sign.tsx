import type { ReactNode } from "react";
import { pathOf } from "../../shared/api.ts";
import { keep, read } from "../../shared/kept.ts";
import { dateOf, t } from "../../shared/language.ts";
import { Text } from "../fields.tsx";
import { announce } from "../page.tsx";
import { Form } from "../sending.tsx";
import { Report } from "../studies/report.tsx";
import { draftsUnder, useDraft } from "./drafts.ts";
import { Sentences } from "./overview.tsx";
import { NAME_KEY, type Reviewing } from "./saver.ts";

function Signing({ saver, overview }: Reviewing): ReactNode {
  const { revision, outstanding } = overview;
  const { value, set } = useDraft(saver.id, "sign", { name: read<string>(NAME_KEY) ?? "", role: "" });
  const unsaved = ["reply/", "statement"].flatMap((prefix) => draftsUnder(saver.id, prefix)).length;
  const sign: typeof saver.save = (body) => {
    if (!read(NAME_KEY)) keep(NAME_KEY, value.name);
    return saver.save(body);
  };
  return (
    <div className="sides">
      <section>
        <h3>{t("Still to do")}</h3>
        {unsaved > 0 && <p className="notice">{t("Texts typed on this device and not saved: {n}", { n: unsaved })}</p>}
        <Sentences items={outstanding} />
        <p className="small">
          {outstanding.length > 0 ? t("You can sign all the same.") : t("Nothing is outstanding.")}
        </p>
      </section>
      <section>
        <h3>{t("Sign off")}</h3>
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
      </section>
    </div>
  );
}

export function Sign(reviewing: Reviewing): ReactNode {
  const { saver, overview } = reviewing;
  const { signed, revision } = overview;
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
        <Signing {...reviewing} />
      )}
      <Report key={revision} src={pathOf("GET /api/consultations/{consultation}/report", { params: saver.params })} />
    </>
  );
}
