import { type ReactNode, useEffect, useState } from "react";
import { call } from "../../shared/api.ts";
import { t } from "../../shared/language.ts";
import { Text } from "../fields.tsx";
import { Pending, useAgain, useLoaded } from "../loading.tsx";
import { announce } from "../page.tsx";
import { Asking, Form } from "../sending.tsx";
import { Work } from "../studies/cost.tsx";
import { isBusy } from "../studies/names.tsx";
import { ModelField } from "../studies/ordering.tsx";
import { useDraft } from "./drafts.ts";
import { Sentences } from "./overview.tsx";
import type { Reviewing } from "./saver.ts";
import { Unsaved } from "./unsaved.tsx";

const LOOK_MS = 1000;

function Mediating({ saver, study: id }: Reviewing & { study: string }): ReactNode {
  const loaded = useLoaded(() => call("GET /api/studies/{study}", { params: { study: id } }));
  const { data: study, refresh } = loaded;
  useAgain(refresh, study !== undefined && isBusy(study) && LOOK_MS);
  const isOver = study?.state === "finished";
  useEffect(() => void (isOver && saver.load()), [isOver, saver]);
  if (!study) return <Pending {...loaded} />;
  const cancel = (): Promise<void> => call("DELETE /api/studies/{study}", { params: { study: id } }).then(saver.load);
  return (
    <>
      <Work study={study} refresh={refresh} />
      <Sentences className="small" items={study.notes} />
      {study.state === "planned" && <Form submit={t("Cancel")} look="link" body={{}} sender={cancel} />}
    </>
  );
}

function Mediation(props: Reviewing & { models: string[] }): ReactNode {
  const { saver, overview, models } = props;
  const { study } = overview.mediation;
  const [model, setModel] = useState<string>();
  const order = { kind: "mediation", consultation: saver.id, model } as const;
  const plan = async (body: { order: typeof order; request: string }): Promise<void> => {
    await saver.drain();
    await call("POST /api/studies", { body });
    await saver.load();
  };
  return (
    <section>
      <h3>{t("Mediation")}</h3>
      <p>
        {t("A model looks for a statement that most respondents would accept, and keeps the dissent. Do this last.")}
      </p>
      {study ? (
        <Mediating key={study} {...props} study={study} />
      ) : (
        <Form submit={t("See the cost")} look="" isSlow body={{ order }} sender={plan}>
          <ModelField models={models} usual={t("The run's own")} value={model} onChange={setModel} />
        </Form>
      )}
    </section>
  );
}

export function Statement(props: Reviewing & { models: string[] }): ReactNode {
  const { saver, overview } = props;
  const { statement, mediation } = overview;
  const saved = statement?.text ?? "";
  const draft = useDraft(saver.id, "statement", saved);
  const saving = (text: string | null) => ({
    body: { changes: [{ kind: "statement" as const, text, was: saved }] },
    sender: saver.save,
    onDone(): void {
      draft.drop();
      announce(t("The statement is saved."));
    },
  });
  const hints = {
    mediator: saved
      ? t("A model drafted it. If you edit it, the report says so.")
      : t("The mediation gave no statement, for the reason below. You can write your own."),
    edited: t("This is your version of the mediator's statement."),
    officer: t("What you conclude from the responses, for the report."),
  };
  return (
    <div className="narrow">
      <Form submit={t("Save the statement")} {...saving(draft.value)}>
        <Text
          label={t("The statement")}
          hint={hints[statement?.author ?? "officer"]}
          rows={9}
          maxLength={20_000}
          value={draft.value}
          onChange={draft.set}
        />
        <Unsaved draft={draft} saved={saved} theirs={saved} />
      </Form>
      {mediation.isDone && statement?.author !== "mediator" && (
        <Asking
          label={t("Restore the mediator's")}
          opener="link"
          title={t("Restore the mediator's")}
          submit={t("Restore")}
          {...saving(null)}
        >
          <p>{t("Your version leaves the report.")}</p>
        </Asking>
      )}
      <Sentences className="small" items={statement?.notes ?? []} />
      {!!statement?.dissent.length && (
        <section>
          <h3>{t("Dissent")}</h3>
          <ul>
            {statement.dissent.map((text) => (
              <li key={text} dir="auto">
                {text}
              </li>
            ))}
          </ul>
        </section>
      )}
      {!mediation.isDone && <Mediation {...props} />}
    </div>
  );
}
