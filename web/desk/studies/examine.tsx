import { type ReactNode, useState } from "react";
import { allows, type Level } from "../../../src/core/level.ts";
import type { Home } from "../../../src/rooms/shapes/desk.ts";
import { keep, keyIn } from "../../shared/kept.ts";
import { t } from "../../shared/language.ts";
import { Select, Text, Tick, useKept } from "../fields.tsx";
import { StudyList } from "./list.tsx";
import { ModelField, Ordering, SeedsField } from "./ordering.tsx";

interface Examined {
  run: string;
  models: string[];
}

export function AskForm({ run, models, label }: Examined & { label: string }): ReactNode {
  const key = keyIn(run, "question");
  const [question, setQuestion] = useKept(key, "");
  const [model, setModel] = useState<string>();
  const order = { kind: "question", run, question, model } as const;
  return (
    <Ordering submit={t("Ask")} look="" order={order} onDone={() => keep(key, undefined)}>
      <Text label={label} required rows={2} maxLength={1000} value={question} onChange={setQuestion} />
      <ModelField models={models} usual={t("The run's own")} value={model} onChange={setModel} />
    </Ordering>
  );
}

function DraftForm({ run, models }: Examined): ReactNode {
  const [draft, setDraft] = useKept(keyIn(run, "draft"), "");
  const [model, setModel] = useState<string>();
  return (
    <Ordering submit={t("Ask for objections")} look="" order={{ kind: "objections", run, draft, model }}>
      <Text label={t("The draft")} required rows={4} maxLength={20_000} value={draft} onChange={setDraft} />
      <ModelField models={models} usual={t("The run's own")} value={model} onChange={setModel} />
    </Ordering>
  );
}

function AuditForm({ run, models }: Examined): ReactNode {
  const [model, setModel] = useState<string>();
  const [second, setSecond] = useState("");
  const [seeds, setSeeds] = useState("");
  const [wording, setWording] = useState("");
  const [whole, setWhole] = useState(false);
  const others = models.filter((one) => one !== model);
  const secondModel = others.includes(second) ? second : undefined;
  const reruns = { seeds: Number(seeds) || undefined, wording: wording.trim() || undefined, whole };
  const order = { kind: "audit", run, model, secondModel, ...reruns } as const;
  return (
    <Ordering submit={t("Audit this run")} look="" order={order}>
      {models.length > 0 && (
        <details>
          <summary>{t("Settings for the further checks")}</summary>
          <ModelField models={models} usual={t("The run's own")} value={model} onChange={setModel} />
          {models.length > 1 && (
            <Select
              label={t("A second model, to compare with")}
              options={[["", t("None")], ...others.map((one): [string, string] => [one, one])]}
              value={second}
              onChange={setSecond}
            />
          )}
          <Text
            label={t("Another wording of the question")}
            optional
            rows={2}
            maxLength={2000}
            value={wording}
            onChange={setWording}
          />
          <SeedsField
            label={t("Seeds for each rerun")}
            hint={t("More seeds show a smaller bias, and cost more.")}
            value={seeds}
            onChange={setSeeds}
          />
          <Tick
            label={t("Whole runs")}
            hint={t("Play the run again from its beginning for every check that can. That costs far more.")}
            value={whole}
            onChange={setWhole}
          />
        </details>
      )}
    </Ordering>
  );
}

interface ExamineProps {
  run: string;
  home: Home;
  level: Level | null;
  /** Whether it has agents, or written opinions whose groups have delegates, to ask for objections. */
  isSimulated: boolean;
}

/** The studies that can be made from a room or a run. It stands under a heading of the second rank. */
export function Examine({ run, home, level, isSimulated }: ExamineProps): ReactNode {
  const usesModels = allows(level ?? undefined, "assist");
  const props = { run, models: usesModels ? home.models : [] };
  const made = home.studies.filter((study) => study.run === run);
  return (
    <>
      <p className="aside">
        {t("Each of these reads the record as it is now, without secret answers. No model is called until you agree.")}
      </p>
      <div className="tools">
        <div className="card">
          <h3>{t("Audit")}</h3>
          <p>{t("Was the result arbitrary, gamed, biased or leaned on? Did people deliberate?")}</p>
          <AuditForm {...props} />
        </div>
        <div className="card">
          <h3>{t("Stakeholder map")}</h3>
          <p>{t("Positions, alliances and conflicts over time, who moved whom, and who is pivotal.")}</p>
          <Ordering submit={t("Map the stakeholders")} look="" order={{ kind: "stakeholders", run }} />
        </div>
        {usesModels && (
          <div className="card">
            <h3>{t("Ask the record")}</h3>
            <p>{t("An answer from what was said in public and from the background documents, with citations.")}</p>
            <AskForm {...props} label={t("Your question")} />
          </div>
        )}
        {usesModels && isSimulated && (
          <div className="card">
            <h3>{t("Try a draft")}</h3>
            <p>{t("Put a proposal to the simulated stakeholders. Their objections are a model's, and no person's.")}</p>
            <DraftForm {...props} />
          </div>
        )}
      </div>
      {made.length > 0 && (
        <section>
          <h3>{t("Studies of this run")}</h3>
          <StudyList studies={made} />
        </section>
      )}
    </>
  );
}
