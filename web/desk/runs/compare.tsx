import type { ReactNode } from "react";
import type { Run } from "../../../src/rooms/shapes/desk.ts";
import { call } from "../../shared/api.ts";
import { changesOf } from "../../shared/difference.tsx";
import { t, worded } from "../../shared/language.ts";
import { numbered, type Part, Parts, Table } from "../../shared/parts.tsx";
import { Link } from "../address.tsx";
import { Pending, useLoaded } from "../loading.tsx";
import { pageOf, procedureName } from "../names.tsx";
import { Page } from "../page.tsx";
import { paired } from "./differences.ts";
import { factsOf } from "./facts.ts";

const sideNames = (): string[] => [t("First run"), t("Second run")];
const isSame = (one: unknown, other: unknown): boolean => JSON.stringify(one) === JSON.stringify(other);

function Verdict({ pair: [left, right] }: { pair: unknown[] }): ReactNode {
  return isSame(left, right) ? (
    <span className="badge finished">{t("The same")}</span>
  ) : (
    <span className="badge waiting">{t("Differs")}</span>
  );
}

/** A part, with what the other run does not have marked. */
function Marked({ part, other }: { part: Part | undefined; other: Part | undefined }): ReactNode {
  if (!part) return <p className="aside">{t("Not in this run.")}</p>;
  if (part.kind === "table" && other?.kind === "table") {
    const isMarked = (row: number, column: number): boolean => {
      const cells = part.rows[row] ?? [];
      // A row is known by its first cell, so a new order marks nothing.
      const alike = other.rows.filter(([first]) => first === cells[0]);
      return !alike.some((others) => others[column] === cells[column]);
    };
    return <Table part={part} isMarked={isMarked} />;
  }
  if (part.kind !== "text" || other?.kind !== "text") return <Parts parts={[part]} />;
  return (
    <div className={part.title ? "part titled" : "part"}>
      {part.title && <p className="label">{worded(part.title)}</p>}
      <p className={part.title ? "words" : "lines"} dir="auto">
        {numbered(changesOf(worded(other.text), worded(part.text))).map(([index, { kind, text }]) =>
          kind === "added" ? <mark key={index}>{text}</mark> : kind === "same" && text,
        )}
      </p>
    </div>
  );
}

function Outcomes({ pair }: { pair: (Run["outcomes"][number] | undefined)[] }): ReactNode {
  const [left = [], right = []] = pair.map((outcome) => outcome?.parts);
  const parts = paired(left, right, ({ kind, title }) => `${kind} ${title}`);
  return (
    <section>
      <h2>
        {procedureName((pair[0] ?? pair[1])?.procedure ?? "")} {parts.length > 0 && <Verdict pair={[left, right]} />}
      </h2>
      {parts.length === 0 && <p>{t("Its outcome is in the report.")}</p>}
      {numbered(parts).map(([index, both]) => (
        <div key={index} className="sides">
          {numbered(sideNames()).map(([side, name]) => (
            <div key={side}>
              <p className={index === 0 ? "small lead" : "small lead repeated"}>{name}</p>
              <Marked part={both[side]} other={both[1 - side]} />
            </div>
          ))}
        </div>
      ))}
    </section>
  );
}

export function ComparePage({ ids }: { ids: [string, string] }): ReactNode {
  const loaded = useLoaded(() => Promise.all(ids.map((run) => call("GET /api/runs/{run}", { params: { run } }))));
  if (!loaded.data) return <Pending {...loaded} />;
  const runs = loaded.data as [Run, Run];
  const [lefts = [], rights = []] = runs.map((run) => [[t("The question"), run.question], ...factsOf(run)]);
  const outcomes = paired(runs[0].outcomes, runs[1].outcomes, ({ procedure }) => procedure);
  return (
    <Page title={t("Two runs side by side")} back={{ to: "/desk", label: t("All rooms") }}>
      <p className="aside">{t("What differs is highlighted and underlined.")}</p>
      <table className="compared">
        <thead>
          <tr>
            <td />
            {numbered(runs).map(([side, run]) => (
              <th key={side} scope="col">
                <Link to={pageOf(run)}>{sideNames()[side]}</Link>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {numbered(lefts).map(([row, [label, left]]) => {
            const values = [left, rights[row]?.[1]];
            const differs = values[0] !== values[1];
            return (
              <tr key={row}>
                <th scope="row">
                  {label}
                  {differs && <span className="unseen">: {t("Differs")}</span>}
                </th>
                {numbered(values).map(([side, value]) => (
                  <td key={side}>
                    <bdi>{differs ? <mark>{value}</mark> : value}</bdi>
                  </td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
      {outcomes.length === 0 && <p className="card">{t("There is no outcome yet.")}</p>}
      {numbered(outcomes).map(([index, pair]) => (
        <Outcomes key={index} pair={pair} />
      ))}
    </Page>
  );
}
