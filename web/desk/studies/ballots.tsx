import { type ReactNode, useState } from "react";
import type { Upload } from "../../../src/rooms/shapes/basics.ts";
import { FIELDS, MARKS, withFieldNames } from "../../../src/rooms/shapes/reading.ts";
import { t, worded } from "../../shared/language.ts";
import { Files, Select, Text } from "../fields.tsx";
import { type Order, Ordering } from "./ordering.tsx";

type Reading = NonNullable<Extract<Order, { kind: "file-audit" }>["reading"]>;
type Typed = Partial<Record<keyof Reading, string>>;

const NUMBERS = ["seats", "budget", "credits", "headerRow", "agree"];
const SCALE = /^ *(-?\d+) *(?:-|–) *(-?\d+) *$/;

function read(key: string, text: string): unknown {
  if (key === "column") return text.split("\n").filter((line) => line.trim());
  if (key !== "scale") return NUMBERS.includes(key) ? Number(text) : text;
  const [, low, high] = SCALE.exec(text) ?? [];
  return { low: Number(low), high: Number(high) };
}

function readingOf(typed: Typed): Reading {
  const given = Object.entries(typed).filter(([, text]) => text.trim() !== "");
  return Object.fromEntries(given.map(([key, text]) => [key, read(key, text)]));
}

export function FileAuditForm({ rules }: { rules: string[] }): ReactNode {
  const [files, setFiles] = useState<Upload[]>([]);
  const [typed, setTyped] = useState<Typed>({});
  const bound = (key: keyof Typed) => ({
    label: worded(FIELDS[key]),
    value: typed[key] ?? "",
    onChange: (text: string) => setTyped({ ...typed, [key]: text }),
  });
  const choose = (chosen: Upload[]): void => {
    setFiles(chosen);
    if (!chosen.some(({ name }) => name === typed.projects)) setTyped((now) => ({ ...now, projects: "" }));
  };
  const explain = (fault: string): string => {
    const shown = withFieldNames(fault, worded);
    // Unfolding the fields here would push the message off the screen.
    return shown === fault ? fault : `${shown} ${t("Open “How to read the file”.")}`;
  };
  const guess: [string, string] = ["", t("As the file suggests")];
  const order = { kind: "file-audit", files, reading: readingOf(typed) } as const;
  return (
    <Ordering submit={t("Audit it")} order={order} explain={explain}>
      <Files
        label={t("Ballots or votes")}
        hint={t("One file of ballots, or a Pol.is export as a zip or as its tables.")}
        multiple
        value={files}
        onChange={choose}
      />
      <Select
        {...bound("rule")}
        optional
        options={[["", t("Not known, or not ballots")], ...rules.map((one): [string, string] => [one, one])]}
      />
      <Text {...bound("seats")} optional type="number" min={1} max={1000} />
      <details>
        <summary>{t("How to read the file")}</summary>
        <p className="hint">{t("Leave these empty unless a message asks for one.")}</p>
        <Select
          {...bound("ballots")}
          options={[guess, ...Object.entries(MARKS).map(([kind, label]): [string, string] => [kind, worded(label)])]}
        />
        <Text {...bound("column")} hint={t("One on each line.")} rows={2} />
        <Text {...bound("id")} maxLength={500} />
        <Text {...bound("weight")} maxLength={500} />
        <Text {...bound("sheet")} maxLength={500} />
        <Text {...bound("headerRow")} type="number" min={0} />
        <Text {...bound("scale")} hint={t("Such as {example}.", { example: "0-10" })} pattern={SCALE.source} />
        <Text {...bound("budget")} type="number" min={0} step="any" />
        <Text {...bound("credits")} type="number" min={1} />
        <Select
          {...bound("projects")}
          hint={t("Send it with the ballots, and choose it here.")}
          options={[["", t("None")], ...files.map(({ name }): [string, string] => [name, name])]}
        />
        <Select {...bound("agree")} options={[guess, ["1", "1"], ["-1", "\u2066−1\u2069"]]} />
        <Text {...bound("encoding")} hint={t("Such as {example}.", { example: "windows-1252" })} maxLength={40} />
      </details>
    </Ordering>
  );
}
