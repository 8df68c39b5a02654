import type { ReactNode } from "react";
import type { Upload } from "../../../src/rooms/shapes/basics.ts";
import type { Home } from "../../../src/rooms/shapes/desk.ts";
import { t, worded } from "../../shared/language.ts";
import { Link, pathTo } from "../address.tsx";
import { Files } from "../fields.tsx";
import { Page } from "../page.tsx";

export type Template = Home["templates"][number];

export function Way({ to, title, description }: { to: string } & Pick<Template, "title" | "description">): ReactNode {
  return (
    <li className="card">
      <h3>
        <Link to={to}>{title}</Link>
      </h3>
      <p>{description}</p>
    </li>
  );
}

interface BriefProps {
  main: Upload[];
  others: Upload[];
  setMain(files: Upload[]): void;
  setOthers(files: Upload[]): void;
}

export function BriefFiles({ main, others, setMain, setOthers }: BriefProps): ReactNode {
  return (
    <>
      <Files label={t("The brief")} accept=".yaml,.yml,.json" value={main} onChange={setMain} />
      <Files
        label={t("The files that it names")}
        hint={t("Tables and background documents. A brief cannot read the server's own files.")}
        optional
        multiple
        value={others}
        onChange={setOthers}
      />
    </>
  );
}

/** A query, which names an assessment, is handed on to the form. */
export function Ways({ templates }: { templates: Template[] }): ReactNode {
  const waysOf = (withTable: boolean): ReactNode =>
    templates
      .filter(({ needs }) => (needs === "table") === withTable)
      .map(({ name, title, description }) => (
        <Way
          key={name}
          to={pathTo("new", name) + location.search}
          title={worded(title)}
          description={worded(description)}
        />
      ));
  return (
    <Page title={t("New room")} back={{ to: "/desk", label: t("All rooms") }}>
      <section>
        <h2>{t("What does the group need to do?")}</h2>
        <ul className="plain ways">{waysOf(false)}</ul>
      </section>
      <section>
        <h2>{t("Or start from a file")}</h2>
        <ul className="plain ways">
          {waysOf(true)}
          <Way
            to={pathTo("new", "brief") + location.search}
            title={t("Use a brief")}
            description={t("Upload a file that someone has prepared, with the question, the seats and the agenda.")}
          />
        </ul>
      </section>
    </Page>
  );
}
