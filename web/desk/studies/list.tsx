import type { ReactNode } from "react";
import type { StudySummary } from "../../../src/rooms/shapes/studies.ts";
import { dateOf } from "../../shared/language.ts";
import { levelWords } from "../../shared/level.tsx";
import { Link } from "../address.tsx";
import { useFirst } from "../page.tsx";
import { kindName, pageOfStudy, State } from "./names.tsx";

export function StudyList({ studies }: { studies: StudySummary[] }): ReactNode {
  const [shown, more] = useFirst(studies, 10);
  return (
    <>
      <ul className="plain runs">
        {shown.map((study) => (
          <li key={study.id}>
            <div>
              <Link to={pageOfStudy(study)} className="question">
                <span className="kind">{kindName(study.kind)}</span> <bdi>{study.title}</bdi>
              </Link>
              <p className="small">
                <State {...study} />{" "}
                {[...(study.level ? [levelWords(study.level).name] : []), dateOf(study.created)].join(" · ")}
              </p>
            </div>
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}
