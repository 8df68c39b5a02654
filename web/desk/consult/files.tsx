import { type ReactNode, useState } from "react";
import { TABLE_FILES } from "../../../src/report/consult/files.ts";
import type { Upload } from "../../../src/rooms/shapes/basics.ts";
import { call, pathOf } from "../../shared/api.ts";
import { t } from "../../shared/language.ts";
import { Files, TABLES } from "../fields.tsx";
import { Form } from "../sending.tsx";
import type { Reviewing } from "./saver.ts";

function Guide(): ReactNode {
  const sheets = [
    [
      "themes.csv",
      t("Edit “name”, “description” and “reply”. Fill in “merge into”, “split into” or “remove”, or add a row."),
    ],
    ["sample.csv", t("Do this before you open coding.csv. From the top, fill in “your themes”, or “none”.")],
    ["coding.csv", t("Correct “themes”, with a semicolon between them, or put “yes” under “confirm”.")],
    ["points.csv", t("Write a “reply”, or put “yes” under “dismiss”.")],
    ["flagged.csv", t("Under “decision”, put “publish”, “mask” or “withhold”.")],
    ["statement.csv", t("Edit the statement, or write one.")],
  ];
  return (
    <details>
      <summary>{t("How to fill them in")}</summary>
      <p className="small">{t("Unzip them first. Keep the columns of ids, and “version”.")}</p>
      <ul className="plain exports">
        {sheets.map(([name, guide]) => (
          <li key={name}>
            <strong>
              <bdi>{name}</bdi>
            </strong>
            <p className="small">{guide}</p>
          </li>
        ))}
      </ul>
    </details>
  );
}

export function Papers({ saver, overview }: Reviewing): ReactNode {
  const { params } = saver;
  const [files, setFiles] = useState<Upload[]>([]);
  const [made, setMade] = useState<number>();
  const fileAt = (file: string): string =>
    pathOf("GET /api/consultations/{consultation}/files/{file}", { params: { ...params, file } });
  const about = new Map([
    ["report.docx", t("The report, for Word")],
    ["report.html", t("The report, as one web page")],
    [TABLE_FILES.themes, t("Each theme, with its count and your reply")],
    [TABLE_FILES.findings, t("Counts and stances under each question")],
    [TABLE_FILES.coding, t("The themes of each response, by its id")],
    [TABLE_FILES.quotations, t("The report's quotations")],
    [TABLE_FILES.points, t("One-off points, with your replies")],
    [TABLE_FILES.closed, t("Counts for the closed questions")],
    [TABLE_FILES.campaigns, t("Each campaign, and how many sent it")],
    [TABLE_FILES.breakdowns, t("Results by group, with small counts hidden")],
    [TABLE_FILES.rows, t("What became of the table's rows")],
    [TABLE_FILES.history, t("The changes made in review")],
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
              <p className="small">{about.get(file)}</p>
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
        <Guide />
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
