import { type ReactNode, useEffect, useState } from "react";
import type { Upload } from "../../../src/rooms/shapes/basics.ts";
import type { Columns } from "../../../src/rooms/shapes/consultations.ts";
import { TERMS, withFieldNames } from "../../../src/rooms/shapes/reading.ts";
import type { Study } from "../../../src/rooms/shapes/studies.ts";
import { call, Failure } from "../../shared/api.ts";
import { keep, keyIn, read } from "../../shared/kept.ts";
import { t, worded } from "../../shared/language.ts";
import { go, pathTo } from "../address.tsx";
import { Files, Select, TABLES, Text, Tick, useKept } from "../fields.tsx";
import { useLoaded } from "../loading.tsx";
import { Form, Trouble } from "../sending.tsx";
import { ModelField, Ordering } from "../studies/ordering.tsx";
import { themesIn } from "./drafts.ts";

const KEY = keyIn("desk", "consultation");
const TYPED = {
  question: "",
  themes: "",
  exclude: "",
  doNotPublish: "",
  id: "",
  minCell: "",
  method: "",
  judge: "",
  sheet: "",
  headerRow: "",
  encoding: "",
  model: "",
};
const TICKED = { by: [] as string[], text: [] as string[], closed: [] as string[], notOwn: [] as string[] };
const NO_FILES = { table: [] as Upload[], list: [] as Upload[] };
const BLANK = { ...TYPED, ...TICKED, discover: false, mediate: false, fileNames: { table: "", list: "" } };

/** Where a form is kept as it was sent, until its study is started. */
const sentKey = (study: string): string => keyIn(study, "consultation");
/** By the key of their form. Files are too large to keep with it, so these last only until the page is closed. */
const held = new Map<string, typeof NO_FILES>();

function forget(key: string): void {
  keep(key, undefined);
  held.delete(key);
}

function copy(from: string, to: string): void {
  keep(to, read(from));
  held.set(to, held.get(from) ?? NO_FILES);
}

const explain = (fault: string): string => withFieldNames(fault, worded, TERMS);
const numberIn = (text: string): number | undefined => (text === "" ? undefined : Number(text));
const some = <Item,>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);

interface TicksProps {
  label: string;
  hint?: string;
  names: string[];
  value: string[];
  onChange(names: string[]): void;
}

function Ticks({ label, hint, names, value, onChange }: TicksProps): ReactNode {
  if (names.length === 0) return null;
  return (
    <fieldset className="field column-ticks">
      <legend>{label}</legend>
      {hint && <p className="hint">{hint}</p>}
      <div>
        {names.map((name) => (
          <Tick
            key={name}
            label={name}
            value={value.includes(name)}
            onChange={(isOn) => onChange(isOn ? [...value, name] : value.filter((one) => one !== name))}
          />
        ))}
      </div>
    </fieldset>
  );
}

/** Once a study has been started, its form is forgotten. What has been typed for another since then stays. */
export function useFormUntilStarted(study: Study | undefined): void {
  const key = study && study.state !== "planned" ? sentKey(study.id) : undefined;
  useEffect(() => {
    if (!key || !read(key)) return;
    if (JSON.stringify(read(key)) === JSON.stringify(read(KEY))) forget(KEY);
    forget(key);
  }, [key]);
}

/** Takes a consultation that has not been started back to its form, for when the table was misread. */
export function Reopen({ study }: { study: string }): ReactNode {
  const key = sentKey(study);
  if (!read(key)) return null;
  const reopen = async (): Promise<void> => {
    await call("DELETE /api/studies/{study}", { params: { study } });
    copy(key, KEY);
    forget(key);
    go(pathTo("studies", "new", "consultation"), "replaceState");
  };
  return <Form submit={t("Go back and change the form")} look="link" body={{}} sender={reopen} />;
}

export function ConsultationForm({ models }: { models: string[] }): ReactNode {
  const [files, setFiles] = useState(held.get(KEY) ?? NO_FILES);
  const [form, setForm] = useKept(KEY, BLANK);
  const { table, list } = files;
  const [startsOpen] = useState(form.themes !== "" || form.fileNames.list !== "");
  const model = models.find((one) => one === form.model);
  const pick = (field: keyof typeof files, picked: Upload[]): void => {
    // A file takes a while to read, and more may have been typed meanwhile.
    const [now, next] = [read<typeof BLANK>(KEY) ?? BLANK, { ...(held.get(KEY) ?? NO_FILES), [field]: picked }];
    held.set(KEY, next);
    setFiles(next);
    setForm({ ...now, fileNames: { ...now.fileNames, [field]: picked[0]?.name ?? "" } });
  };
  const lost = (field: keyof typeof files): ReactNode =>
    files[field].length === 0 &&
    form.fileNames[field] !== "" && (
      <p className="notice">
        {t("What you typed was kept, but not the file. Choose “{name}” again.", { name: form.fileNames[field] })}
      </p>
    );
  const [file] = table;
  const reading = {
    sheet: form.sheet.trim() || undefined,
    encoding: form.encoding.trim() || undefined,
    headerRow: numberIn(form.headerRow),
  };
  const [picks, setPicks] = useState(0);
  const { data, failure } = useLoaded<Columns | null>(
    async () => (file ? call("POST /api/columns", { body: { file, ...reading } }) : null),
    JSON.stringify([picks, reading]),
  );
  const columns = failure ? [] : (data?.columns ?? []);
  const all = columns.map(({ name }) => name);
  const names = columns.flatMap(({ name, kind }) => (kind === "empty" || kind === "contact" ? [] : name));
  const groupings = columns.flatMap(({ name, isGrouping }) => (isGrouping ? name : []));
  const bound = <Key extends keyof typeof TERMS & keyof typeof BLANK>(key: Key) => ({
    label: worded(TERMS[key]),
    value: form[key],
    onChange: (value: (typeof BLANK)[Key]) => setForm({ ...form, [key]: value }),
  });
  // What was chosen for another table, and is not shown, is not sent.
  const within = (shown: string[], chosen: string[]): string[] | undefined =>
    some(chosen.filter((one) => shown.includes(one)));
  const themes = list.length === 0 ? some(themesIn(form.themes)) : undefined;
  const hasThemes = list.length > 0 || themes !== undefined;
  const terms = {
    ...reading,
    question: form.question.trim() || undefined,
    by: within(groupings, form.by),
    text: within(names, form.text),
    closed: within(names, form.closed),
    notOwn: within(names, form.notOwn),
    id: within(["none", ...all], [form.id])?.[0],
    doNotPublish: within(["none", ...all], [form.doNotPublish])?.[0],
    exclude: some(form.exclude.split("\n").filter((line) => line.trim())),
    minCell: numberIn(form.minCell),
    method: (["read", "sift"] as const).find((one) => one === form.method),
    judge: form.method === "read" ? undefined : numberIn(form.judge),
    themes,
    discover: hasThemes ? form.discover : undefined,
    mediate: form.mediate,
  };
  const options: [string, string][] = [
    ["", t("As the file suggests")],
    ["none", t("None")],
    ...all.map((name): [string, string] => [name, name]),
  ];
  const order = { kind: "consultation", file: file as Upload, files: list, terms, model } as const;
  const onPlanned = (study: string): void => {
    setForm({ ...form, fileNames: { table: file?.name ?? "", list: list[0]?.name ?? "" } });
    copy(KEY, sentKey(study));
  };
  return (
    <Ordering submit={t("See the cost")} order={order} explain={explain} onPlanned={onPlanned}>
      <Files
        label={t("The responses")}
        hint={t("A spreadsheet with a row for each response. Columns of contact details are left out.")}
        accept={TABLES}
        value={table}
        onChange={(picked) => {
          pick("table", picked);
          setPicks(picks + 1);
        }}
      />
      {lost("table")}
      <Trouble failure={failure && new Failure({ ...failure, error: explain(failure.error) })} />
      <p className="small" role="status">
        {file &&
          !failure &&
          (data ? t("Rows: {n}. Columns: {m}.", { n: data.rows, m: data.columns.length }) : t("Loading…"))}
      </p>
      <Text
        {...bound("question")}
        hint={t("It heads the report, and is the question of any mediation.")}
        optional
        maxLength={2000}
      />
      <Ticks {...bound("by")} hint={t("Groups small enough to identify someone are hidden.")} names={groupings} />
      {names.length > 0 && (
        <Select {...bound("doNotPublish")} hint={t("Those who ask are counted, and never quoted.")} options={options} />
      )}
      <details open={startsOpen}>
        <summary>{t("Start from your own themes")}</summary>
        {list.length === 0 && (
          <Text
            {...bound("themes")}
            hint={t("One on each line. A description may follow a colon.")}
            optional
            rows={5}
          />
        )}
        <Files
          label={t("Or a file that lists them")}
          optional
          value={list}
          onChange={(picked) => pick("list", picked)}
        />
        {lost("list")}
        {hasThemes && <Tick {...bound("discover")} />}
      </details>
      <details>
        <summary>{t("How to read the file")}</summary>
        <p className="hint">{t("Leave these empty unless a message asks for one.")}</p>
        <Ticks {...bound("text")} names={names} />
        <Ticks {...bound("closed")} names={names} />
        <Ticks {...bound("notOwn")} names={names} />
        {names.length > 0 && <Select {...bound("id")} options={options} />}
        <Text {...bound("sheet")} maxLength={500} />
        <Text {...bound("headerRow")} type="number" min={0} />
        <Text {...bound("encoding")} hint={t("Such as {example}.", { example: "windows-1252" })} maxLength={40} />
      </details>
      <details>
        <summary>{t("What to leave out")}</summary>
        <Text
          {...bound("exclude")}
          hint={t("One on each line, such as {example}.", { example: "Status=Test" })}
          rows={2}
        />
        <Text {...bound("minCell")} hint={t("By default 5.")} type="number" min={2} max={1000} />
      </details>
      <details>
        <summary>{t("Speed and cost")}</summary>
        <Select
          {...bound("method")}
          options={[
            ["", t("As suits the model")],
            ["read", t("The chat model reads them all")],
            ["sift", t("A quick model reads them all, and the chat model judges doubtful cases")],
          ]}
        />
        {form.method !== "read" && (
          <Text
            {...bound("judge")}
            hint={t("With 0, no chat model is used, which is much the quickest.")}
            optional
            type="number"
            min={0}
            max={100_000}
          />
        )}
      </details>
      <Tick {...bound("mediate")} hint={t("It takes much longer. You can also do it after review.")} />
      <ModelField models={models} value={model} onChange={(one = "") => setForm({ ...form, model: one })} />
    </Ordering>
  );
}
