import { type ReactNode, useState } from "react";
import type { Upload } from "../../../src/rooms/shapes/basics.ts";
import { call, pathOf } from "../../shared/api.ts";
import { t } from "../../shared/language.ts";
import { Files, TABLES } from "../fields.tsx";
import { Form } from "../sending.tsx";
import type { Reviewing } from "./saver.ts";

export function Papers({ saver, overview }: Reviewing): ReactNode {
  const { params } = saver;
  const [files, setFiles] = useState<Upload[]>([]);
  const [made, setMade] = useState<number>();
  const fileAt = (file: string): string =>
    pathOf("GET /api/consultations/{consultation}/files/{file}", { params: { ...params, file } });
  const about = new Map([
    ["report.docx", t("The report, for Word")],
    ["report.html", t("The report, as one web page")],
    ["result.json", t("The outcomes as data, for other programs.")],
  ]);
  const send = async (body: { files: Upload[]; request: string }): Promise<void> => {
    setMade(undefined);
    const saved = await saver.after((by) =>
      call("POST /api/consultations/{consultation}/sheets", { params, body: { ...body, by } }),
    );
    setMade(saved.made);
    setFiles([]);
  };
  return (
    <div className="sides">
      <section>
        <h3>{t("To publish")}</h3>
        {!overview.signed && <p className="notice">{t("The report says Draft until it is signed off.")}</p>}
        <ul className="plain exports">
          {overview.files.map((file) => (
            <li key={file}>
              <a href={fileAt(file)} download={file}>
                <bdi>{file}</bdi>
              </a>
              <p className="small">{about.get(file) ?? t("A table, for a spreadsheet")}</p>
            </li>
          ))}
        </ul>
      </section>
      <section>
        <h3>{t("Review in a spreadsheet")}</h3>
        <p>
          {t("The review sheets hold every answer in full, even those that may not be published. Keep them private.")}
        </p>
        <div className="actions">
          <a className="button" href={fileAt("review-sheets.zip")} download>
            {t("Download the review sheets")}
          </a>
        </div>
        <Form submit={t("Make their changes")} body={{ files }} sender={send}>
          <Files
            label={t("Returned sheets")}
            hint={t("Any of them, once edited. If a row is faulty, it is named and nothing changes.")}
            accept={TABLES}
            multiple
            value={files}
            onChange={setFiles}
          />
        </Form>
        <div role="status">
          {made !== undefined && (
            <p className="done">
              {made > 0 ? t("Changes made: {n}", { n: made }) : t("The sheets hold no new change.")}
            </p>
          )}
        </div>
      </section>
    </div>
  );
}
