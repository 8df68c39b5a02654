import { type ReactNode, useState } from "react";
import type { Rehearsal } from "../../../src/report/scenario/shape.ts";
import type { Home } from "../../../src/rooms/shapes/desk.ts";
import { t } from "../../shared/language.ts";
import { Link, pathTo } from "../address.tsx";
import { Select } from "../fields.tsx";
import { useLoaded } from "../loading.tsx";
import { Trouble } from "../sending.tsx";
import { resultOf } from "./result.ts";

/** The study of which a run is one playing. */
export const rehearsalOf = (run: string, { studies }: Home): string | undefined =>
  studies.find(({ id }) => run.startsWith(`${id}-`))?.id;

/** The way to a rehearsal's single runs, each of which has the page that any run has. */
export function SingleRuns({ study }: { study: string }): ReactNode {
  const { data, failure } = useLoaded(() => resultOf<Rehearsal>(study));
  const [chosen, setChosen] = useState<string>();
  const options = (data?.runs ?? [])
    .filter(({ status }) => status === "finished")
    .map(({ seed, fork, folder }): [string, string] => [
      `${study}-${folder.split("/").at(-1)}`,
      fork === 0 ? t("Seed {seed}", { seed }) : t("Seed {seed}, fork {fork}", { seed, fork }),
    ]);
  const run = chosen ?? options[0]?.[0];
  if (!run) return <Trouble failure={failure} />;
  return (
    <div className="narrow">
      <Select
        label={t("A single run")}
        hint={t("Read what each stakeholder did, audit it, map it or ask about it.")}
        options={options}
        value={run}
        onChange={setChosen}
      />
      <div className="actions">
        <Link to={pathTo("runs", run)} className="button">
          {t("Open this run")}
        </Link>
      </div>
    </div>
  );
}
