import type { ReactNode } from "react";
import { t } from "../../shared/language.ts";
import { Link, pathTo } from "../address.tsx";
import { draftsUnder } from "./drafts.ts";
import { Stray } from "./reply.tsx";
import type { Reviewing } from "./saver.ts";

/** The tab that a draft was typed on, from its name. */
function tabOf(name: string): [tab: string, title: string] {
  if (/^(?:reply\/t|rename\/|split\/|add$)/.test(name)) return ["themes", t("Themes")];
  if (/^(?:reply|promote)\//.test(name)) return ["points", t("One-offs")];
  if (name.startsWith("check/")) return ["check", t("Accuracy")];
  return name === "statement" ? ["statement", t("The statement")] : ["recode", t("Recode")];
}

/** All that is typed or ticked on this device and not saved, with where it is. Its field may be gone. */
export function Leftovers({ saver, overview }: Reviewing): ReactNode {
  return draftsUnder(saver.id, "")
    .sort()
    .map((name) => {
      const [tab, title] = tabOf(name);
      const id = name.slice(name.indexOf("/") + 1);
      const isAnswer = tab === "recode" || tab === "check";
      const about = isAnswer
        ? t("Response {id}", { id: name.startsWith("exclude/") ? id : id.slice(id.indexOf("/") + 1) })
        : overview.themes.find((one) => one.id === id)?.name;
      return (
        <Stray key={name} saver={saver} name={name}>
          {t("Not saved")}: <Link to={pathTo("consultations", saver.id, tab)}>{title}</Link>
          {about && " · "}
          <bdi>{about}</bdi>
        </Stray>
      );
    });
}
