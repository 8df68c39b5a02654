import { type ReactNode, useState } from "react";
import type { Upload } from "../../../src/rooms/shapes/basics.ts";
import type { Home } from "../../../src/rooms/shapes/desk.ts";
import { t } from "../../shared/language.ts";
import { pathTo } from "../address.tsx";
import { ConsultationForm } from "../consult/new.tsx";
import { Files, Tick } from "../fields.tsx";
import { BriefFiles, Way } from "../new/ways.tsx";
import { Page } from "../page.tsx";
import { AssessmentForm } from "./assessment.tsx";
import { FileAuditForm } from "./ballots.tsx";
import { ModelField, Ordering, SeedsField } from "./ordering.tsx";

function PaperForm({ models }: { models: string[] }): ReactNode {
  const [paper, setPaper] = useState<Upload[]>([]);
  const [model, setModel] = useState<string>();
  return (
    <Ordering submit={t("See the cost")} order={{ kind: "draft", file: paper[0] as Upload, model }}>
      <Files
        label={t("The policy paper")}
        hint={t("PDF, Word, Markdown or plain text. A scan cannot be read.")}
        accept=".pdf,.docx,.md,.markdown,.txt"
        value={paper}
        onChange={setPaper}
      />
      <ModelField models={models} value={model} onChange={setModel} />
    </Ordering>
  );
}

interface RehearsalProps {
  file: Upload;
  files: Upload[];
  models: string[];
  children?: ReactNode;
}

export function RehearsalForm({ file, files, models, children }: RehearsalProps): ReactNode {
  const [seeds, setSeeds] = useState("");
  const [model, setModel] = useState<string>();
  const [scripted, setScripted] = useState(false);
  const order = { kind: "rehearsal", file, files, model, scripted, seeds: Number(seeds) || undefined } as const;
  return (
    <Ordering submit={t("See the cost")} order={order}>
      {children}
      <SeedsField
        label={t("How many times to play each option")}
        hint={t("The report calls these seeds. It takes 5 to tell who gains, and 12 to look for warning signs.")}
        value={seeds}
        onChange={setSeeds}
      />
      <Tick
        label={t("Use no model")}
        hint={t("Each stakeholder then does what its stakes favour. That is quick and free, and tests the formulas.")}
        value={scripted}
        onChange={setScripted}
      />
      {!scripted && <ModelField models={models} usual={t("The brief's own")} value={model} onChange={setModel} />}
    </Ordering>
  );
}

function BriefForm({ models }: { models: string[] }): ReactNode {
  const [main, setMain] = useState<Upload[]>([]);
  const [others, setOthers] = useState<Upload[]>([]);
  return (
    <RehearsalForm file={main[0] as Upload} files={others} models={models}>
      <BriefFiles {...{ main, setMain, others, setOthers }} />
    </RehearsalForm>
  );
}

/** The studies that start from no run. With no such `kind`, it is the page that lists them. `audit` is one to join. */
export function NewStudy({ kind, audit, home }: { kind?: string; audit?: string; home: Home }): ReactNode {
  const ways = [
    {
      kind: "consultation",
      title: t("Report on a consultation"),
      description: t("A model sorts the responses into themes. You check and correct it, reply, and sign the report."),
      form: <ConsultationForm models={home.models} />,
    },
    {
      kind: "assessment",
      title: t("Is AI fit for this decision?"),
      description: t("Answer a few questions about the decision. You get a documented level, which a room can carry."),
      form: <AssessmentForm home={home} audit={audit} />,
    },
    {
      kind: "draft",
      title: t("Draft a brief from a paper"),
      description: t("A model finds the stakeholders, their interests and the issues. You then edit its draft."),
      form: <PaperForm models={home.models} />,
    },
    {
      kind: "rehearsal",
      title: t("Rehearse a brief"),
      description: t("Simulated stakeholders play each option forward. It is a rehearsal, not a forecast."),
      form: <BriefForm models={home.models} />,
    },
    {
      kind: "file-audit",
      title: t("Audit ballots or a Pol.is export"),
      description: t("See whether a result from elsewhere was arbitrary or gamed."),
      form: <FileAuditForm rules={home.rules} />,
    },
  ];
  const way = ways.find((one) => one.kind === kind);
  if (way) {
    return (
      <Page title={way.title} back={{ to: pathTo("studies", "new"), label: t("New study") }} narrow>
        <p className="aside">{way.description}</p>
        {way.form}
      </Page>
    );
  }
  return (
    <Page title={t("New study")} back={{ to: "/desk", label: t("All rooms") }}>
      <section>
        <h2>{t("What do you want to find out?")}</h2>
        <ul className="plain ways paired">
          {ways.map(({ kind, title, description }) => (
            <Way key={kind} to={pathTo("studies", "new", kind)} title={title} description={description} />
          ))}
        </ul>
        <p>{t("To audit a room, map its stakeholders or ask about it, open the room and choose “Examine”.")}</p>
      </section>
    </Page>
  );
}
