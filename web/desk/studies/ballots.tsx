import { type ReactNode, useState } from "react";
import type { Upload } from "../../../src/rooms/shapes/basics.ts";
import { t } from "../../shared/language.ts";
import { Files, Select, Text } from "../fields.tsx";
import { type Order, Ordering } from "./ordering.tsx";

type Reading = NonNullable<Extract<Order, { kind: "file-audit" }>["reading"]>;
type Typed = Partial<Record<keyof Reading, string>>;

const NUMBERS = ["seats", "budget", "credits", "headerRow", "agree"];

function readingOf(typed: Typed): Reading {
  const given = Object.entries(typed).filter(([, text]) => text.trim() !== "");
  const read = (key: string, text: string): unknown =>
    key === "column" ? text.split("\n").filter((line) => line.trim()) : NUMBERS.includes(key) ? Number(text) : text;
  return Object.fromEntries(given.map(([key, text]) => [key, read(key, text)]));
}

export function FileAuditForm({ rules }: { rules: string[] }): ReactNode {
  const [files, setFiles] = useState<Upload[]>([]);
  const [typed, setTyped] = useState<Typed>({});
  const bound = (key: keyof Typed, label: string) => ({
    label,
    value: typed[key] ?? "",
    onChange: (text: string) => setTyped({ ...typed, [key]: text }),
  });
  // A fault in a file names the flag that would settle it.
  const flagged = (key: keyof Typed, label: string) => ({
    ...bound(key, label),
    hint: `\u2066--${key.replace(/[A-Z]/, (capital) => `-${capital.toLowerCase()}`)}\u2069`,
  });
  const guess: [string, string] = ["", t("As the file suggests")];
  return (
    <Ordering submit={t("Audit it")} order={{ kind: "file-audit", files, reading: readingOf(typed) }}>
      <Files
        label={t("Ballots or votes")}
        hint={t("One file of ballots, or a Pol.is export as a zip or as its tables.")}
        multiple
        value={files}
        onChange={setFiles}
      />
      <Select
        {...bound("rule", t("The rule that the ballots were counted by"))}
        optional
        options={[["", t("Not known, or not ballots")], ...rules.map((one): [string, string] => [one, one])]}
      />
      <Text {...bound("seats", t("How many winners"))} optional type="number" min={1} max={1000} />
      <details>
        <summary>{t("How to read the file")}</summary>
        <p className="hint">{t("Leave these empty unless a message asks for one.")}</p>
        <Select
          {...flagged("ballots", t("What the marks are"))}
          options={[
            guess,
            ["ranking", t("Places in a ranking")],
            ["approval", t("Approvals")],
            ["score", t("Scores")],
            ["points", t("Points shared out")],
            ["votes", t("Quadratic votes")],
          ]}
        />
        <Text {...flagged("column", t("The ballot's columns, one on each line"))} rows={2} />
        <Text {...flagged("id", t("The column of voters' ids"))} maxLength={500} />
        <Text {...flagged("weight", t("The column of voters' weights"))} maxLength={500} />
        <Text {...flagged("sheet", t("The workbook's sheet"))} maxLength={500} />
        <Text {...flagged("headerRow", t("The row of headings"))} type="number" min={0} />
        <Text {...flagged("budget", t("The budget"))} type="number" min={0} step="any" />
        <Text {...flagged("credits", t("Each voter's credits"))} type="number" min={1} />
        <Select
          {...flagged("agree", t("In votes on statements, the number that means agree"))}
          options={[guess, ["1", "1"], ["-1", "\u2066−1\u2069"]]}
        />
      </details>
    </Ordering>
  );
}
