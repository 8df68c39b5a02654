import { type ReactNode, useEffect, useState } from "react";
import { answerKey } from "../../../src/opinion/themes/shape.ts";
import type { Answer } from "../../../src/rooms/shapes/consultations.ts";
import { call } from "../../shared/api.ts";
import { t } from "../../shared/language.ts";
import { Select, Text } from "../fields.tsx";
import { announce } from "../page.tsx";
import { SettingAside, type Standing } from "./aside.tsx";
import { type Coded, Coder, Keys } from "./coder.tsx";
import { offeredFor } from "./names.ts";
import { type Leaf, Pages, Turning } from "./paged.tsx";
import type { Reviewing } from "./saver.ts";
import { Source } from "./source.tsx";

const PAUSE_MS = 400;

const codedIn = ({ codes }: Answer): Coded =>
  Object.fromEntries(codes.flatMap(({ theme, has, stance }) => (has ? [[theme, stance]] : [])));

function Answers({ leaf, ...reviewing }: Reviewing & { leaf: Leaf<Answer> }): ReactNode {
  const { saver, overview } = reviewing;
  const { items, offset, total, turnTo } = leaf;
  const [open, setOpen] = useState(0);
  const [saved, setSaved] = useState(new Map<string, Coded>());
  const [standings, setStandings] = useState(new Map<string, Standing>());
  const isRefused = ({ response, question }: Answer): boolean => saver.isRefused({ kind: "code", response, question });
  // Those that have just been reviewed go to the end of the list, and the rest move up.
  const nextAfter = (done: Map<string, Coded>): number =>
    offset + items.filter((one) => one.isReviewed || isRefused(one) || !done.has(answerKey(one))).length;
  const moveTo = (at: number, done = saved): void => {
    setOpen(Math.max(0, at));
    if (at < items.length) return;
    if (offset + items.length < total) turnTo(nextAfter(done));
    else announce(t("That was the last one."));
  };
  const save = (at: number, answer: Answer, coded: Coded): void => {
    const { response, question, codes } = answer;
    const before = saved.get(answerKey(answer));
    const stanceOf = (theme: string): string =>
      before?.[theme] ?? codes.find((one) => one.theme === theme)?.stance ?? "unclear";
    const stances = Object.fromEntries(Object.entries(coded).filter(([theme, stance]) => stance !== stanceOf(theme)));
    const was = before ?? (answer.isReviewed ? codedIn(answer) : null);
    const among = offeredFor(overview, question);
    saver.queue({ kind: "code", response, question, themes: Object.keys(coded), stances, among, was });
    const done = new Map(saved).set(answerKey(answer), coded);
    setSaved(done);
    moveTo(at + 1, done);
  };
  return (
    <>
      <ul className="plain passages-in-review">
        {items.map((loaded, at) => {
          const { response } = loaded;
          const isStandingRefused = (["exclude", "withhold"] as const).some((kind) =>
            saver.isRefused({ kind, response }),
          );
          const answer = { ...loaded, ...(!isStandingRefused && standings.get(response)) };
          const own = saved.get(answerKey(answer));
          return (
            <li key={answerKey(answer)} className={at === open ? "open" : undefined}>
              <Source
                overview={overview}
                of={answer}
                isRefused={isRefused(answer) || isStandingRefused}
                badges={[
                  (answer.isReviewed || own !== undefined) && !isRefused(answer) && [t("Reviewed"), "open"],
                  answer.copies > 1 && [t("Identical answers: {n}", { n: answer.copies })],
                  answer.campaign !== null && [t("Campaign")],
                  !answer.mayPublish && [t("Asked not to be published")],
                  answer.isWithheld && [t("Never quoted")],
                  answer.excluded !== null && [t("Excluded: {reason}", { reason: answer.excluded }), "bad"],
                ]}
              />
              <Coder
                {...reviewing}
                answer={answer}
                codes={answer.codes}
                coded={own ?? codedIn(answer)}
                isOpen={at === open}
                onOpen={() => setOpen(at)}
                onMove={(by) => moveTo(at + by)}
                onSave={(coded) => save(at, answer, coded)}
              />
              {at === open && (
                <SettingAside
                  {...reviewing}
                  answer={answer}
                  onErased={() => turnTo(offset)}
                  onChange={(now) => setStandings(new Map(standings).set(answer.response, now))}
                />
              )}
            </li>
          );
        })}
      </ul>
      <Turning leaf={leaf} next={nextAfter(saved)} />
    </>
  );
}

/** `theme` is the one whose responses to show at first. */
export function Recode({ theme: first = "", ...reviewing }: Reviewing & { theme?: string }): ReactNode {
  const { saver, overview } = reviewing;
  const { questions, themes, answers } = overview;
  const [chosen, setTheme] = useState(first);
  const [question, setQuestion] = useState("");
  const [typed, setTyped] = useState("");
  const [search, setSearch] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setSearch(typed.trim()), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  const theme = chosen === "none" || themes.some(({ id }) => id === chosen) ? chosen : "";
  const filter = { theme: theme || undefined, question: question || undefined, search: search || undefined };
  return (
    <>
      <p>
        {t("The least certain come first. The model learns from each one that you save.")}{" "}
        <strong>{t("Reviewed: {n} of {m}", { n: answers.reviewed, m: answers.all })}</strong>
      </p>
      <search className="finding filters">
        <Text type="search" label={t("Search")} maxLength={500} value={typed} onChange={setTyped} />
        <Select
          label={t("Theme")}
          options={[
            ["", t("Any")],
            ["none", t("No theme")],
            ...themes.map(({ id, name }): [string, string] => [id, name]),
          ]}
          value={theme}
          onChange={setTheme}
        />
        {questions.length > 1 && (
          <Select
            label={t("Question")}
            options={[["", t("Any")], ...questions.map(({ id, text }): [string, string] => [id, text])]}
            value={question}
            onChange={setQuestion}
          />
        )}
      </search>
      <Keys hasStances />
      <Pages
        key={JSON.stringify(filter)}
        saver={saver}
        none={t("Nothing matches.")}
        load={(paging) =>
          call("GET /api/consultations/{consultation}/answers", {
            params: saver.params,
            query: { ...paging, ...filter },
          })
        }
      >
        {(leaf) => <Answers key={leaf.turn} {...reviewing} leaf={leaf} />}
      </Pages>
    </>
  );
}
