import { type ReactNode, useEffect, useState } from "react";
import { allows } from "../../../src/core/level.ts";
import { partIn, settingsAt } from "../../../src/procedures/limits.ts";
import type { Upload } from "../../../src/rooms/shapes/basics.ts";
import type { Home } from "../../../src/rooms/shapes/desk.ts";
import type { BodyOf } from "../../../src/server/routes.ts";
import { call } from "../../shared/api.ts";
import { keep, keyIn, read } from "../../shared/kept.ts";
import { LANGUAGES, t, useLanguage, worded } from "../../shared/language.ts";
import { numbered } from "../../shared/parts.tsx";
import { go, pathTo } from "../address.tsx";
import { type Agent, AgentFields, NO_AGENT } from "../agent-fields.tsx";
import { Duration, Files, Select, TABLES, Text, Tick } from "../fields.tsx";
import { Page } from "../page.tsx";
import { Form } from "../sending.tsx";
import { askedIn, LevelField, levelIn } from "./level.tsx";
import { SettingField } from "./setting.tsx";
import { type Schema, settingsOf, valuesOf } from "./settings.ts";
import { BriefFiles, type Template } from "./ways.tsx";

type Body = Omit<BodyOf<"POST /api/rooms">, "request">;

/** All that is typed. It is kept on the device until the room is made. */
const BLANK = {
  question: "",
  settings: {} as Record<string, string>,
  agents: [] as Agent[],
  model: "",
  language: "",
  minutes: "",
  humanShare: "25",
  asksName: "",
  asksTraining: false,
  trainer: "",
  /** A level, or the id of an assessment. */
  level: "",
};
type Draft = typeof BLANK;

interface DraftProps {
  draft: Draft;
  change(changes: Partial<Draft>): void;
}

function Agents({ draft: { agents }, change }: DraftProps): ReactNode {
  return (
    <details open={agents.length > 0 || undefined}>
      <summary>{t("AI agents")}</summary>
      <p className="hint">
        {t("An agent takes part beside people. It is always labelled, and is never counted as a person.")}
      </p>
      {numbered(agents).map(([index, agent]) => (
        <fieldset key={index} className="item">
          <legend className="label">{t("Agent {n}", { n: index + 1 })}</legend>
          <AgentFields agent={agent} onChange={(next) => change({ agents: agents.with(index, next) })} />
          <button type="button" className="link" onClick={() => change({ agents: agents.toSpliced(index, 1) })}>
            {t("Remove")}
          </button>
        </fieldset>
      ))}
      <div className="actions">
        <button type="button" onClick={() => change({ agents: [...agents, NO_AGENT] })}>
          {t("Add an agent")}
        </button>
      </div>
    </details>
  );
}

function RoomSettings({ draft, change, models }: DraftProps & { models: string[] }): ReactNode {
  const bound = (name: "model" | "language" | "humanShare" | "asksName") => ({
    value: draft[name],
    onChange: (value: string): void => change({ [name]: value }),
  });
  return (
    <details>
      <summary>{t("Language, names and the model")}</summary>
      <Select
        label={t("The room's language")}
        options={Object.entries(LANGUAGES).map(([tag, { name }]) => [tag, name])}
        {...bound("language")}
      />
      <Select
        label={t("Ask people for a name when they join")}
        options={[
          ["", t("If the process needs one")],
          ["true", t("Yes")],
          ["false", t("No")],
        ]}
        {...bound("asksName")}
      />
      {models.length > 0 && (
        <Select
          label={t("Model")}
          hint={t("Participants are told if their words go to an outside service.")}
          options={models.map((model, index) => [index === 0 ? "" : model, model])}
          {...bound("model")}
        />
      )}
      <Text
        label={`${t("Share of participants who can demand a human mediator")} (%)`}
        type="number"
        required
        min={1}
        max={100}
        {...bound("humanShare")}
      />
    </details>
  );
}

function Training({ draft: { asksTraining, trainer }, change }: DraftProps): ReactNode {
  const [isOpenAtFirst] = useState(asksTraining);
  return (
    <details open={isOpenAtFirst}>
      <summary>{t("Training AI models")}</summary>
      <Tick
        label={t("Ask people whether their answers may be used to train models")}
        hint={t(
          "Each chooses for themselves, and you are not shown who agreed. What you put to them, files included, is used too.",
        )}
        value={asksTraining}
        onChange={(asksTraining) => change({ asksTraining })}
      />
      {asksTraining && (
        <Text
          label={t("Who would train them")}
          hint={t("The organisation or person, as participants will read it.")}
          required
          maxLength={200}
          value={trainer}
          onChange={(trainer) => change({ trainer })}
        />
      )}
    </details>
  );
}

interface NewRoomProps {
  /** With none, the room comes from a brief. */
  template: Template | undefined;
  home: Home;
  /** A brief and its files, to start with. */
  given?: { brief: Upload; files: Upload[] };
}

export function NewRoom({ template, home: { models, studies }, given }: NewRoomProps): ReactNode {
  const key = keyIn("new", template?.name ?? "brief");
  const language = useLanguage();
  const [draft, setDraft] = useState<Draft>(() => {
    const level = new URLSearchParams(location.search).get("assessment");
    return { ...BLANK, language, ...read<Draft>(key), ...(level && { level }) };
  });
  const [main, setMain] = useState<Upload[]>(given ? [given.brief] : []);
  const [others, setOthers] = useState<Upload[]>(given?.files ?? []);
  useEffect(() => keep(key, draft), [key, draft]);
  const change = (changes: Partial<Draft>): void => setDraft({ ...draft, ...changes });

  const level = levelIn(draft.level, studies);
  const fixed = settingsAt(level, template?.name);
  const settings = settingsOf((template?.settings ?? {}) as Schema).filter(({ name }) => !(name in fixed));
  const fieldsOf = (essential: boolean): ReactNode[] =>
    settings
      .filter((setting) => setting.essential === essential)
      .map((setting) => (
        <SettingField
          key={setting.name}
          setting={setting}
          value={draft.settings[setting.name] ?? setting.initial}
          onChange={(value) => change({ settings: { ...draft.settings, [setting.name]: value } })}
        />
      ));
  const { question, agents, model, minutes, humanShare, asksName } = draft;
  const takesAgents = allows(level, template ? partIn(template.name) : "assist");
  const body = {
    start: template
      ? {
          template: template.name,
          question,
          settings: valuesOf(settings, draft.settings),
          table: main[0],
          background: others,
        }
      : { brief: main[0], files: others },
    ...askedIn(draft.level),
    agents: takesAgents ? agents : [],
    model: models.includes(model) ? model : undefined,
    language: draft.language,
    minutes: minutes ? Number(minutes) : undefined,
    humanShare: Number(humanShare) / 100,
    asksName: asksName ? asksName === "true" : undefined,
    trainer: draft.asksTraining ? draft.trainer : undefined,
  } as Body;
  const make = async (body: Body & { request: string }): Promise<void> => {
    const { id } = await call("POST /api/rooms", { body });
    keep(key, undefined);
    go(pathTo("rooms", id));
  };

  return (
    <Page
      title={template ? worded(template.title) : t("Use a brief")}
      back={{ to: pathTo("new"), label: t("New room") }}
      narrow
    >
      <Form submit={t("Make the room")} body={body} sender={make}>
        {template ? (
          <>
            <p className="aside">{worded(template.description)}</p>
            <Text
              label={t("The question")}
              hint={t("Everyone sees it first. Keep it short and even-handed.")}
              required
              rows={2}
              maxLength={2000}
              value={question}
              onChange={(question) => change({ question })}
            />
            {template.needs === "table" && (
              <Files
                label={t("The table")}
                hint={t("A spreadsheet with a row for each person's opinion, or a Pol.is export as a zip.")}
                accept={`${TABLES},.zip`}
                value={main}
                onChange={setMain}
              />
            )}
            {fieldsOf(true)}
            <Files
              label={t("Background documents")}
              hint={t(
                "PDF, Word, plain text, Markdown or images. Everyone can see them, and factual claims are checked against the texts.",
              )}
              accept=".pdf,.docx,.txt,.md,.markdown,.png,.jpg,.jpeg,.webp,.gif"
              optional
              multiple
              value={others}
              onChange={setOthers}
            />
          </>
        ) : (
          <BriefFiles {...{ main, setMain, others, setOthers }} />
        )}
        {!settings.some(({ kind }) => kind === "duration") && (
          <Duration
            label={t("How long each step stays open")}
            hint={t("You can extend or close a step at any time.")}
            optional
            value={minutes}
            onChange={(minutes) => change({ minutes })}
          />
        )}
        <LevelField studies={studies} value={draft.level} onChange={(level) => change({ level })} />
        <div className="folds">
          {settings.some(({ essential }) => !essential) && (
            <details open={template?.needs === "roster" || undefined}>
              <summary>{t("Rules of the process")}</summary>
              {fieldsOf(false)}
            </details>
          )}
          {takesAgents && <Agents draft={draft} change={change} />}
          <RoomSettings draft={draft} change={change} models={allows(level, "assist") ? models : []} />
          <Training draft={draft} change={change} />
        </div>
        <p>{t("Next you invite people. Nothing is asked of them until you begin.")}</p>
      </Form>
    </Page>
  );
}
