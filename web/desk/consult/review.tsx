import { type ReactNode, useEffect, useSyncExternalStore } from "react";
import type { Home } from "../../../src/rooms/shapes/desk.ts";
import { t } from "../../shared/language.ts";
import { Link, pathTo } from "../address.tsx";
import { Pending } from "../loading.tsx";
import { Page } from "../page.tsx";
import { Trouble } from "../sending.tsx";
import { Delete } from "../studies/delete.tsx";
import { type Tab, Tabs } from "../tabs.tsx";
import { Check } from "./check.tsx";
import { Papers } from "./files.tsx";
import { Flags } from "./flags.tsx";
import { History } from "./history.tsx";
import { Start } from "./overview.tsx";
import { Points } from "./points.tsx";
import { Recode } from "./recode.tsx";
import { saverFor } from "./saver.ts";
import { Sign } from "./sign.tsx";
import { Statement } from "./statement.tsx";
import { Status } from "./status.tsx";
import { Themes } from "./themes.tsx";

interface ReviewProps {
  id: string;
  tab: string;
  theme?: string;
  home: Home;
}

export function ReviewPage({ id, tab, theme, home }: ReviewProps): ReactNode {
  const saver = saverFor(id);
  const state = useSyncExternalStore(saver.subscribe, () => saver.state);
  // biome-ignore lint/correctness/useExhaustiveDependencies: each tab starts from what colleagues have saved meanwhile
  useEffect(() => void saver.load(), [saver, tab]);
  useEffect(() => {
    addEventListener("focus", saver.load);
    return () => removeEventListener("focus", saver.load);
  }, [saver]);
  const { overview, failure } = state;
  if (!overview || failure?.code === "missing") return <Pending failure={failure} refresh={saver.load} />;

  const { title, study, signed, waiting } = overview;
  const props = { saver, overview };
  const tabs: Tab[] = [
    { name: "", title: t("Overview"), body: <Start {...props} /> },
    { name: "themes", title: t("Themes"), count: waiting.themes, body: <Themes {...props} /> },
    { name: "recode", title: t("Recode"), body: <Recode key={theme} {...props} theme={theme} /> },
    { name: "check", title: t("Accuracy"), body: <Check {...props} /> },
    { name: "points", title: t("One-offs"), count: waiting.points, body: <Points {...props} /> },
    { name: "flags", title: t("Quotations"), count: waiting.flags, body: <Flags {...props} /> },
    { name: "statement", title: t("The statement"), body: <Statement {...props} models={home.models} /> },
    { name: "sign", title: t("Sign off"), body: <Sign {...props} /> },
    { name: "files", title: t("Files"), body: <Papers {...props} /> },
    { name: "history", title: t("History"), body: <History {...props} /> },
  ];
  const action = study && tab === "" && <Delete id={study} title={title} kind="consultation" />;
  return (
    <Page title={title} back={{ to: "/desk", label: t("All rooms") }} action={action}>
      <p className="aside">
        <span className={signed ? "badge open" : "badge waiting"}>{signed ? t("Signed") : t("Draft")}</span>{" "}
        <span className="tag">{t("Model-labelled")}</span> {t("Responses: {n}", { n: overview.respondents.all })}
        {!study && (
          <>
            {" · "}
            <Link to={pathTo("runs", id)}>{t("From the command line")}</Link>
          </>
        )}
      </p>
      <Trouble failure={failure} />
      <div className="review">
        <Tabs base={["consultations", id]} label={t("This consultation")} tabs={tabs} name={tab}>
          <Status saver={saver} state={state} />
        </Tabs>
      </div>
    </Page>
  );
}
