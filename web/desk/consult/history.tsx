import type { ReactNode } from "react";
import { call } from "../../shared/api.ts";
import { dateOf, t } from "../../shared/language.ts";
import { Sentences } from "./overview.tsx";
import { Pages, Turning } from "./paged.tsx";
import type { Reviewing } from "./saver.ts";

export function History({ saver }: Reviewing): ReactNode {
  const ways = new Map([
    ["browser", t("In the browser")],
    ["sheet", t("From returned sheets")],
    ["command", t("From the command line")],
  ]);
  return (
    <Pages
      saver={saver}
      none={t("Nothing has been changed yet.")}
      load={(query) => call("GET /api/consultations/{consultation}/history", { params: saver.params, query })}
    >
      {(leaf) => (
        <div className="narrow">
          <ul className="news">
            {leaf.items.map(({ time, by, via, changes }) => (
              <li key={`${time} ${changes.join()}`}>
                <p className="byline">
                  <strong>{dateOf(time)}</strong> <bdi>{by}</bdi> <span className="aside">{ways.get(via)}</span>
                </p>
                <Sentences items={changes} />
              </li>
            ))}
          </ul>
          <Turning leaf={leaf} />
        </div>
      )}
    </Pages>
  );
}
