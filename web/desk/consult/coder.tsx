import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { matches } from "../../../src/core/matching.ts";
import { STANCES, type Stance, type Written } from "../../../src/opinion/themes/shape.ts";
import type { Answer } from "../../../src/rooms/shapes/consultations.ts";
import { numeral, percent, t } from "../../shared/language.ts";
import { useDraft } from "./drafts.ts";
import { Marked } from "./marked.tsx";
import { stanceName } from "./names.ts";
import type { Reviewing } from "./saver.ts";

/** The themes that an answer raises, each with its stance. */
export type Coded = Record<string, Stance>;

export interface CoderProps extends Reviewing {
  answer: Written;
  coded: Coded;
  /** The model's. There are none in a blind check, where no stance is asked for either. */
  codes?: Answer["codes"];
  isOpen: boolean;
  onOpen(): void;
  onSave(coded: Coded): void;
  onMove(by: 1 | -1): void;
}

const KEYED = 9;
const MOVES: Record<string, 1 | -1> = { KeyJ: 1, KeyK: -1 };

export function Keys({ hasStances }: { hasStances: boolean }): ReactNode {
  const keys = [
    ["1–9", t("Tick a theme")],
    ...(hasStances ? [["Shift+1–9", t("Change its stance")]] : []),
    ["F", t("Find a theme")],
    ["Enter", t("Save and go on")],
    ["J K", t("Next and previous")],
  ];
  return (
    <ul className="plain keys small">
      {keys.map(([key, meaning]) => (
        <li key={key}>
          <kbd dir="ltr">{key}</kbd> {meaning}
        </li>
      ))}
    </ul>
  );
}

/** One answer in a list: its text and its themes, which can be changed while it is the open one. */
export function Coder(props: CoderProps): ReactNode {
  const { saver, overview, answer, coded, codes, isOpen, onOpen, onSave, onMove } = props;
  const draft = useDraft(saver.id, `${codes ? "code" : "check"}/${answer.question}/${answer.response}`, coded);
  const [sought, setSought] = useState("");
  const group = useRef<HTMLFieldSetElement>(null);
  const finder = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (!isOpen || document.activeElement?.closest("search")) return;
    group.current?.focus({ preventScroll: true });
    group.current?.closest("li")?.scrollIntoView({ block: "nearest" });
  }, [isOpen]);

  const codeOf = (theme: string): Answer["codes"][number] | undefined => codes?.find((code) => code.theme === theme);
  // The order holds still while themes are ticked, and in a blind check it owes nothing to the model.
  const themes = overview.themes
    .filter(({ questions }) => questions.includes(answer.question))
    .sort((a, b) => (codeOf(b.id)?.chance ?? 0) - (codeOf(a.id)?.chance ?? 0) || a.name.localeCompare(b.name));
  const ticked = themes.filter(({ id }) => id in draft.value);
  const markings = themes.flatMap(({ id }, at) => {
    const [code, has] = [codeOf(id), id in draft.value];
    return code && (has || isOpen) ? { span: code.span, has, number: isOpen ? numeral(at + 1) : undefined } : [];
  });
  const text = <Marked text={answer.text} markings={markings} />;
  if (!isOpen) {
    return (
      <>
        {text}
        <div className="actions carried">
          {ticked.map(({ id, name }) => (
            <span key={id} className="badge">
              <bdi>{name}</bdi>
            </span>
          ))}
          {draft.isUnsaved && <span className="badge waiting">{t("Not saved")}</span>}
          <button type="button" className="link small" onClick={onOpen}>
            {t("Choose its themes")}
            <span className="unseen">: {answer.response}</span>
          </button>
        </div>
      </>
    );
  }

  const found = themes.filter(({ name, description }) => matches(sought, [name, description]));
  const setStance = (id: string, stance: Stance): void => draft.set({ ...draft.value, [id]: stance });
  const toggle = (id: string): void => {
    const { [id]: stance, ...others } = draft.value;
    draft.set(stance ? others : { ...others, [id]: codeOf(id)?.stance ?? "unclear" });
  };
  const save = (): void => {
    onSave(Object.fromEntries(ticked.map(({ id }) => [id, draft.value[id] as Stance])));
    draft.drop();
  };
  const leaveFinder = (event: KeyboardEvent): void => {
    if (event.nativeEvent.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
    event.preventDefault();
    const first = found.find(({ name }) => matches(sought, [name])) ?? found[0];
    if (event.key === "Enter" && sought !== "" && first) toggle(first.id);
    setSought("");
    group.current?.focus({ preventScroll: true });
  };
  // By the key's place, so that it works in any script.
  const actionFor = ({ code, key, shiftKey, target, repeat }: KeyboardEvent): (() => void) | undefined => {
    if (key === "Enter") return repeat || (target as Element).matches("button, select") ? undefined : save;
    if (code === "KeyF") return () => finder.current?.focus();
    const [move, theme] = [MOVES[code], themes[Number(/^(?:Digit|Numpad)([1-9])$/.exec(code)?.[1]) - 1]];
    if (move) return () => onMove(move);
    if (!theme) return undefined;
    const now = draft.value[theme.id];
    if (!(shiftKey && codes && now)) return () => toggle(theme.id);
    return () => setStance(theme.id, STANCES[(STANCES.indexOf(now) + 1) % STANCES.length] as Stance);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const isFinding = event.target === finder.current;
    if (isFinding) leaveFinder(event);
    const action = isFinding ? undefined : actionFor(event);
    if (action) event.preventDefault();
    action?.();
  };

  return (
    <fieldset ref={group} className="coder" tabIndex={-1} onKeyDown={onKeyDown}>
      <legend className="unseen">{t("The themes of response {id}", { id: answer.response })}</legend>
      {text}
      <div>
        <input
          ref={finder}
          type="search"
          aria-label={t("Find a theme")}
          placeholder={t("Find a theme")}
          value={sought}
          onChange={({ target }) => setSought(target.value)}
        />
        <ul className={themes.length > KEYED ? "plain choices many" : "plain choices"}>
          {found.map((theme) => {
            const { id, name, description } = theme;
            const [number, code, stance] = [themes.indexOf(theme) + 1, codeOf(id), draft.value[id]];
            return (
              <li key={id}>
                <label className="tick" title={description || undefined}>
                  <input type="checkbox" checked={stance !== undefined} onChange={() => toggle(id)} />
                  <span aria-hidden="true" className={number > KEYED ? "number" : "number keyed"}>
                    {numeral(number)}
                  </span>
                  <span>
                    <bdi>{name}</bdi>{" "}
                    {code && code.chance > 0 && code.chance < 1 && (
                      <span className="tag">{t("Model: {share}", { share: percent(code.chance) })}</span>
                    )}
                  </span>
                </label>
                {codes && stance && (
                  <select
                    aria-label={t("Stance in “{theme}”", { theme: name })}
                    value={stance}
                    onChange={({ target }) => setStance(id, target.value as Stance)}
                  >
                    {STANCES.map((one) => (
                      <option key={one} value={one}>
                        {stanceName(one)}
                      </option>
                    ))}
                  </select>
                )}
              </li>
            );
          })}
        </ul>
        <div className="actions">
          <button type="button" className="primary" onClick={save}>
            {ticked.length > 0 ? t("Save and go on") : t("Save with no theme")}
          </button>
          <button type="button" className="link" onClick={() => onMove(1)}>
            {t("Skip")}
          </button>
        </div>
      </div>
    </fieldset>
  );
}
