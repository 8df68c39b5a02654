import { type ReactNode, useId, useState } from "react";
import type { Upload } from "../../../src/rooms/shapes/basics.ts";
import type { Member } from "../../../src/rooms/shapes/desk.ts";
import type { BodyOf } from "../../../src/server/routes.ts";
import { call } from "../../shared/api.ts";
import { t } from "../../shared/language.ts";
import { numbered } from "../../shared/parts.tsx";
import { download } from "../copying.tsx";
import { Files, Select, TABLES, Text, Tick } from "../fields.tsx";
import { announce } from "../page.tsx";
import { Form } from "../sending.tsx";
import type { DeskProps } from "./acting.ts";
import { type Invitation, sheetOf } from "./links.ts";

const BLANK = { name: "", email: "", organisation: "", standing: "voter", alternateFor: "" };
type Row = typeof BLANK;
/** The server reads these in English only. */
const HEADINGS = ["Name", "Email", "Organisation", "Standing", "Alternate for"];

const isBlank = ({ standing: _, ...typed }: Row): boolean => Object.values(typed).every((text) => text.trim() === "");

const memberOf = ({ name, email, organisation, standing, alternateFor }: Row): Member => ({
  name,
  email: email.trim() || undefined,
  organisation: organisation.trim() || undefined,
  standing: standing === "observer" ? "observer" : "voter",
  alternateFor: standing === "alternate" ? alternateFor : undefined,
});

interface RowProps {
  row: Row;
  number: number;
  required: boolean;
  isRostered: boolean;
  /** The id of a list of voters' names. */
  voters: string;
  onChange(row: Row): void;
}

function RowFields({ row, number, required, isRostered, voters, onChange }: RowProps): ReactNode {
  const bound = (name: keyof Row) => ({
    value: row[name],
    onChange: (value: string) => onChange({ ...row, [name]: value }),
  });
  return (
    <fieldset className="member">
      <legend className="label">{t("Person {n}", { n: number })}</legend>
      <Text label={t("Name")} required={required} maxLength={80} {...bound("name")} />
      <Text label={t("Email")} optional type="email" {...bound("email")} />
      <Text label={t("Organisation")} optional maxLength={200} {...bound("organisation")} />
      {isRostered && (
        <Select
          label={t("Standing")}
          options={[
            ["voter", t("Voter")],
            ["observer", t("Observer")],
            ["alternate", t("Alternate")],
          ]}
          {...bound("standing")}
        />
      )}
      {row.standing === "alternate" && (
        <Text label={t("Alternate for")} required list={voters} {...bound("alternateFor")} />
      )}
    </fieldset>
  );
}

interface RosterProps extends DeskProps {
  canMail: boolean;
  isRostered: boolean;
  onLinks(links: Invitation[]): void;
}

export function Roster({ desk, refresh, canMail, isRostered, onLinks }: RosterProps): ReactNode {
  const [isTyped, setTyped] = useState(true);
  const [rows, setRows] = useState([BLANK]);
  const [files, setFiles] = useState<Upload[]>([]);
  const [invite, setInvite] = useState(false);
  const id = useId();
  const people = rows.filter((row) => !isBlank(row)).map(memberOf);
  const seated = desk.seats.filter(({ kind, role }) => kind === "person" && role !== "facilitator");
  const voters = [...seated, ...rows.filter(({ standing }) => standing === "voter")];
  const seat = async (body: BodyOf<"POST /api/rooms/{room}/people">): Promise<void> => {
    const { people } = await call("POST /api/rooms/{room}/people", { params: { room: desk.room.id }, body });
    await refresh();
    onLinks(people);
    setRows([BLANK]);
    setFiles([]);
    announce(
      body.invite
        ? t("They are seated, and their links are on their way.")
        : t("They are seated. Give each their link."),
    );
  };
  return (
    <section>
      <h3>{t("Personal links")}</h3>
      <p className="hint">{t("Each named person gets a seat and a link of their own.")}</p>
      <Form
        submit={t("Seat them and make links")}
        look={isRostered ? "primary" : ""}
        body={isTyped ? { people, invite } : { roster: files[0], invite }}
        sender={seat}
      >
        <fieldset className="actions" aria-label={t("Personal links")}>
          <Tick group={id} label={t("Type their names")} value={isTyped} onChange={() => setTyped(true)} />
          <Tick group={id} label={t("Upload a roster")} value={!isTyped} onChange={() => setTyped(false)} />
        </fieldset>
        {isTyped ? (
          <>
            {numbered(rows).map(([index, row]) => (
              <RowFields
                key={index}
                row={row}
                number={index + 1}
                required={!isBlank(row) || (index === 0 && people.length === 0)}
                isRostered={isRostered}
                voters={id}
                onChange={(next) => setRows(rows.with(index, next))}
              />
            ))}
            <datalist id={id}>
              {[...new Set(voters.map(({ name }) => name))].map((name) => (
                <option key={name} value={name} />
              ))}
            </datalist>
            <button type="button" className="link" onClick={() => setRows([...rows, BLANK])}>
              {t("Add another person")}
            </button>
          </>
        ) : (
          <div className="narrow">
            <Files
              label={t("The roster")}
              hint={t(
                "A spreadsheet with the headings {headings}. Only the first is needed. Standing is “voter” or “observer”.",
                { headings: HEADINGS.join(", ") },
              )}
              accept={TABLES}
              value={files}
              onChange={setFiles}
            />
            <button
              type="button"
              className="link"
              onClick={() => download("roster.csv", "text/csv", sheetOf([HEADINGS]))}
            >
              {t("Download an empty roster")}
            </button>
          </div>
        )}
        {canMail && <Tick label={t("Email each person their link")} value={invite} onChange={setInvite} />}
      </Form>
    </section>
  );
}
