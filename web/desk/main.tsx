import { createRoot } from "react-dom/client";
import { actAsFacilitator } from "../shared/api.ts";
import "../shared/base.css";
import { addCatalogues, startLanguage } from "../shared/language.ts";
import { App } from "./app.tsx";
import "./desk.css";
import { signIn } from "./session.tsx";

actAsFacilitator();
addCatalogues({ es: () => import("./languages/es.ts"), ar: () => import("./languages/ar.ts") });

const root = createRoot(document.getElementById("root") as HTMLElement);
let starts = 0;

async function start(): Promise<void> {
  const [refusal] = await Promise.all([signIn(), startLanguage()]);
  root.render(<App key={starts++} refusal={refusal} />);
}

// A link pasted over this page differs only in its fragment, so the browser loads nothing.
addEventListener("hashchange", () => location.hash.startsWith("#t=") && start());
void start();
