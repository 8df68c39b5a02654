import type { ReactNode } from "react";
import type { Study } from "../../../src/rooms/shapes/studies.ts";
import { call } from "../../shared/api.ts";
import { forgetKept } from "../../shared/kept.ts";
import { t } from "../../shared/language.ts";
import { go } from "../address.tsx";
import { announce } from "../page.tsx";
import { Asking } from "../sending.tsx";

export function Delete({ id, title, kind }: Pick<Study, "id" | "title" | "kind">): ReactNode {
  const remove = async (): Promise<void> => {
    await call("DELETE /api/studies/{study}", { params: { study: id } });
    forgetKept(id);
    go("/desk");
    announce(t("The study is deleted."));
  };
  return (
    <Asking
      label={t("Delete")}
      title={t("Delete this study?")}
      submit={t("Delete")}
      look="danger"
      body={{}}
      sender={remove}
    >
      <blockquote dir="auto">{title}</blockquote>
      <p>{t("Its report and files are deleted, and any work on it stops. This cannot be undone.")}</p>
      {kind === "consultation" && <p>{t("So are its record, your coding and your replies.")}</p>}
    </Asking>
  );
}
