import type { ReactNode } from "react";
import type { Home } from "../../../src/rooms/shapes/desk.ts";
import { t, worded } from "../../shared/language.ts";
import { Link, pathTo } from "../address.tsx";
import { Page } from "../page.tsx";

export type Template = Home["templates"][number];

function Way({ name, title, description }: Pick<Template, "name" | "title" | "description">): ReactNode {
  return (
    <li className="card">
      <h3>
        <Link to={pathTo("new", name)}>{title}</Link>
      </h3>
      <p>{description}</p>
    </li>
  );
}

export function Ways({ templates }: { templates: Template[] }): ReactNode {
  const waysOf = (withTable: boolean): ReactNode =>
    templates
      .filter(({ needs }) => (needs === "table") === withTable)
      .map(({ name, title, description }) => (
        <Way key={name} name={name} title={worded(title)} description={worded(description)} />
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
            name="brief"
            title={t("Use a brief")}
            description={t("Upload a file that someone has prepared, with the question, the seats and the agenda.")}
          />
        </ul>
      </section>
    </Page>
  );
}
