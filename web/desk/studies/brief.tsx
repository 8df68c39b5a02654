import { type ReactNode, useEffect, useId, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { Upload } from "../../../src/rooms/shapes/basics.ts";
import type { DraftedBrief } from "../../../src/rooms/shapes/studies.ts";
import { call, type Failure, failureOf } from "../../shared/api.ts";
import { keep, keyIn, read } from "../../shared/kept.ts";
import { listOf, t } from "../../shared/language.ts";
import { Link, pathTo } from "../address.tsx";
import { Pending, useLoaded } from "../loading.tsx";
import { Page } from "../page.tsx";
import { Trouble } from "../sending.tsx";
import { switched } from "./comments.ts";
import { RehearsalForm } from "./new.tsx";

const PAUSE_MS = 600;
const RETRY_MS = 5000;

/** What is typed stays on the device until the server has it. */
const unsavedKey = (study: string): string => keyIn(study, "brief");

/** A drafted brief, with whatever was typed on this device and not yet saved. */
export async function loadBrief(study: string): Promise<DraftedBrief> {
  const { text, files } = await call("GET /api/studies/{study}/brief", { params: { study } });
  return { text: read<string>(unsavedKey(study)) ?? text, files };
}

export function briefFileOf(text: string): Upload {
  const bytes = Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte));
  return { name: "brief.yaml", base64: btoa(bytes.join("")) };
}

interface Saved {
  text?: string;
  fault?: string | null;
  failure?: Failure;
}

/** Saves and checks the text whenever the typing pauses. One request goes at a time, so that none overtakes another. */
function useSaved(study: string, text: string): Saved {
  const [saved, setSaved] = useState<Saved>({});
  const isSending = useRef(false);
  useEffect(() => {
    if (saved.text === text) return;
    const save = async (): Promise<void> => {
      if (isSending.current) return;
      isSending.current = true;
      const next = await call("PUT /api/studies/{study}/brief", { params: { study }, body: { text } }).then(
        ({ fault }): Saved => ({ text, fault }),
        (error: unknown): Saved => ({ failure: failureOf(error) }),
      );
      if (!next.failure && read(unsavedKey(study)) === text) keep(unsavedKey(study), undefined);
      isSending.current = false;
      setSaved(next);
    };
    const timer = setTimeout(save, saved.failure ? RETRY_MS : PAUSE_MS);
    return () => clearTimeout(timer);
  }, [study, text, saved]);
  return saved;
}

function selectLine(area: HTMLTextAreaElement, line: number): void {
  const lines = area.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((length, one) => length + one.length + 1, 0);
  // A browser scrolls to a caret when it gains the focus, and not to a selection.
  area.setSelectionRange(start, start);
  area.focus();
  area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
}

function Editor({ study, drafted, models }: { study: string; drafted: DraftedBrief; models: string[] }): ReactNode {
  const [text, setText] = useState(drafted.text);
  const { text: checked, fault, failure } = useSaved(study, text);
  const area = useRef<HTMLTextAreaElement>(null);
  const id = useId();
  const line = Number(/^brief\.yaml, line (\d+)/.exec(fault ?? "")?.[1] ?? 0);
  const type = (typed: string): void => {
    keep(unsavedKey(study), typed);
    setText(typed);
  };
  const switchLines = (): void => {
    if (!area.current) return;
    const next = switched(text, area.current.selectionStart, area.current.selectionEnd);
    flushSync(() => type(next.text));
    area.current.setSelectionRange(next.from, next.to);
    area.current.focus();
  };
  const status = fault ? t("Saved, but it has a fault.") : t("Saved. No fault was found.");
  return (
    <>
      <div className="field">
        <label htmlFor={id}>{t("The brief")}</label>
        <p className="hint" id={`${id}-hint`}>
          {t("A model drafted it. Check each stakeholder against the paper, and add whoever is missing.")}{" "}
          {drafted.files.length > 0 &&
            t("It comes with: {files}.", { files: listOf(drafted.files.map(({ name }) => name)) })}
        </p>
        <textarea
          ref={area}
          id={id}
          className="code"
          dir="ltr"
          wrap="off"
          spellCheck={false}
          autoCapitalize="off"
          aria-describedby={`${id}-hint ${id}-fault`}
          aria-invalid={Boolean(fault)}
          value={text}
          onChange={({ target }) => type(target.value)}
        />
      </div>
      <div className="actions">
        <button type="button" onClick={switchLines}>
          {t("Switch the selected lines on or off")}
        </button>
      </div>
      <p className="small" role="status">
        {failure ? t("Not saved yet. This device keeps what you typed.") : checked === text ? status : t("Saving…")}
      </p>
      <Trouble failure={failure} />
      <div id={`${id}-fault`} aria-live="polite">
        {fault && (
          <div className="trouble">
            <p dir="auto">{fault}</p>
            {line > 0 && (
              <button type="button" className="link" onClick={() => area.current && selectLine(area.current, line)}>
                {t("Go to line {n}", { n: line })}
              </button>
            )}
          </div>
        )}
      </div>
      <div className="tools">
        <section className="card">
          <h2>{t("Rehearse it")}</h2>
          <p>{t("Simulated stakeholders play each option forward. It is a rehearsal, not a forecast.")}</p>
          <p>{t("First switch on the “scenario” step at the brief's end, and give a figure for each “?”.")}</p>
          <RehearsalForm file={briefFileOf(text)} files={drafted.files} models={models} />
        </section>
        <section className="card">
          <h2>{t("Take it to people")}</h2>
          <p>{t("The brief's seats become AI agents, and the people whom you invite sit beside them.")}</p>
          <p>{t("To let a person play a seat, give it “person: true”, and send them that seat's link.")}</p>
          <div className="actions">
            <Link to={pathTo("new", "brief", study)} className="button">
              {t("Make a room from it")}
            </Link>
          </div>
        </section>
      </div>
    </>
  );
}

export function BriefPage({ id, models }: { id: string; models: string[] }): ReactNode {
  const loaded = useLoaded(() => loadBrief(id));
  if (!loaded.data) return <Pending {...loaded} />;
  return (
    <Page title={t("Edit the brief")} back={{ to: pathTo("studies", id), label: t("Drafted brief") }}>
      <Editor study={id} drafted={loaded.data} models={models} />
    </Page>
  );
}
