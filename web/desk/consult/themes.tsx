import { type ReactNode, useState } from "react";
import { matches } from "../../../src/core/matching.ts";
import type { Edit, Overview } from "../../../src/rooms/shapes/consultations.ts";
import { Failure } from "../../shared/api.ts";
import { percent, t } from "../../shared/language.ts";
import { Link, pathTo } from "../address.tsx";
import { Select, Text } from "../fields.tsx";
import { announce, useFirst } from "../page.tsx";
import { Asking } from "../sending.tsx";
import { type Draft, themesIn, useDraft } from "./drafts.ts";
import { Reply, Strays } from "./reply.tsx";
import type { Reviewing } from "./saver.ts";
import { Unsaved } from "./unsaved.tsx";

type Theme = Overview["themes"][number];
type ThemeProps = Reviewing & { theme: Theme };

export const UNNAMED = { name: "", description: "" };

export function Naming({ draft: { value, set } }: { draft: Draft<typeof UNNAMED> }): ReactNode {
  return (
    <>
      <Text
        label={t("The theme's name")}
        required
        maxLength={200}
        value={value.name}
        onChange={(name) => set({ ...value, name })}
      />
      <Text
        label={t("What belongs in it")}
        hint={t("The model codes by this, so use the words that respondents would.")}
        optional
        rows={3}
        maxLength={2000}
        value={value.description}
        onChange={(description) => set({ ...value, description })}
      />
    </>
  );
}

/** The props of a dialog that makes one change. */
function making({ saver }: Reviewing, change: Edit, said: string, draft?: Pick<Draft<unknown>, "drop">) {
  const onDone = (): void => {
    draft?.drop();
    announce(said);
  };
  return { body: { changes: [change] }, sender: saver.save, onDone };
}

function Add(props: Reviewing): ReactNode {
  const { saver, overview } = props;
  const draft = useDraft(saver.id, "add", UNNAMED);
  const [question, setQuestion] = useState("");
  const change = { kind: "add", ...draft.value, questions: question ? [question] : undefined } as const;
  return (
    <Asking
      label={t("Add a theme")}
      title={t("Add a theme")}
      submit={t("Add it")}
      {...making(props, change, t("The theme is added."), draft)}
    >
      <Naming draft={draft} />
      {overview.questions.length > 1 && (
        <Select
          label={t("Question")}
          options={[["", t("Any")], ...overview.questions.map(({ id, text }): [string, string] => [id, text])]}
          value={question}
          onChange={setQuestion}
        />
      )}
    </Asking>
  );
}

function Reshaping(props: ThemeProps): ReactNode {
  const { saver, overview, theme } = props;
  const { id, name, description } = theme;
  const was = { name, description };
  const named = useDraft(saver.id, `rename/${id}`, was);
  const parts = useDraft(saver.id, `split/${id}`, "");
  const others = overview.themes.filter((one) => one.id !== id);
  const [chosen, setChosen] = useState("");
  const into = others.some((one) => one.id === chosen) ? chosen : "";
  const opening = { about: name, opener: "link small" };
  const split = making(
    props,
    { kind: "split", theme: id, into: themesIn(parts.value) },
    t("The theme is split."),
    parts,
  );
  const tooFew = new Failure({ error: t("Give at least two themes, one on each line."), code: "invalid" });
  return (
    <>
      <Asking
        {...opening}
        label={t("Rename")}
        title={t("Rename “{theme}”", { theme: name })}
        submit={t("Save")}
        {...making(props, { kind: "rename", theme: id, ...named.value, was }, t("The theme is renamed."), named)}
      >
        <Naming draft={named} />
        {named.isOvertaken && <Unsaved draft={named} saved={was} theirs={`${name}\n${description}`} />}
      </Asking>
      {others.length > 0 && (
        <Asking
          {...opening}
          label={t("Merge")}
          title={t("Merge “{theme}”", { theme: name })}
          submit={t("Merge")}
          {...making(props, { kind: "merge", theme: id, into }, t("The themes are merged."))}
        >
          <Select
            label={t("Into the theme")}
            hint={t("That one keeps its name, and gains this one's responses.")}
            required
            options={[["", t("Choose a theme")], ...others.map((one): [string, string] => [one.id, one.name])]}
            value={into}
            onChange={setChosen}
          />
        </Asking>
      )}
      <Asking
        {...opening}
        label={t("Split")}
        title={t("Split “{theme}”", { theme: name })}
        submit={t("Split")}
        {...split}
        sender={(body) => (themesIn(parts.value).length < 2 ? Promise.reject(tooFew) : split.sender(body))}
      >
        <Text
          label={t("Into the themes")}
          hint={t("One on each line. A description may follow a colon.")}
          required
          rows={4}
          value={parts.value}
          onChange={parts.set}
        />
        <p>{t("The model shares its responses among them, and you can then correct that.")}</p>
      </Asking>
      <Asking
        {...opening}
        label={t("Remove")}
        title={t("Remove “{theme}”?", { theme: name })}
        submit={t("Remove")}
        look="danger"
        {...making(props, { kind: "remove", theme: id }, t("The theme is removed."))}
      >
        <p>{t("Its coding and its reply leave the report. The responses stay.")}</p>
      </Asking>
    </>
  );
}

function ThemeCard(props: ThemeProps): ReactNode {
  const { saver, overview, theme } = props;
  const { id, name, description, count, reply, origin } = theme;
  const share = count.all / (overview.respondents.all || 1);
  return (
    <li className="card sides">
      <div>
        <h3>
          <bdi>{name}</bdi> {origin === "found" && <span className="tag">{t("Found by a model")}</span>}
        </h3>
        {description && <p dir="auto">{description}</p>}
        <p className="small">
          {t("Raised by {n} ({share})", { n: count.all, share: percent(share) })}
          {count.withoutCampaigns < count.all && ` · ${t("Without campaigns: {n}", { n: count.withoutCampaigns })}`}
        </p>
        <div className="actions">
          <Link to={pathTo("consultations", saver.id, "recode", id)}>
            {t("See its responses")}
            <span className="unseen">: {name}</span>
          </Link>
          <Reshaping {...props} />
        </div>
      </div>
      <Reply saver={saver} to={id} about={name} saved={reply} />
    </li>
  );
}

export function Themes(props: Reviewing): ReactNode {
  const [sought, setSought] = useState("");
  const found = props.overview.themes
    .filter(({ name, description }) => matches(sought, [name, description]))
    .sort((a, b) => b.count.all - a.count.all);
  const [shown, more] = useFirst(found, 40);
  return (
    <>
      <div className="spread foot">
        <search className="finding">
          <Text type="search" label={t("Search")} value={sought} onChange={setSought} />
        </search>
        <div className="actions">
          <Add {...props} />
        </div>
      </div>
      <Strays {...props} />
      {found.length === 0 && <p className="card">{sought ? t("Nothing matches.") : t("There are no themes yet.")}</p>}
      <ul className="plain">
        {shown.map((theme) => (
          <ThemeCard key={theme.id} {...props} theme={theme} />
        ))}
      </ul>
      {more}
    </>
  );
}
