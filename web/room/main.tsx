import { createRoot } from "react-dom/client";
import "../shared/base.css";
import "./room.css";
import { startLanguage } from "../shared/language.ts";
import { Entrance, holdToken } from "./entrance.tsx";

const room = decodeURIComponent(location.pathname.split("/")[2] ?? "");
holdToken(room);
// A link that differs only in its token does not load the page again by itself.
window.addEventListener("hashchange", () => location.hash.startsWith("#t=") && location.reload());
await startLanguage();
createRoot(document.getElementById("root") as HTMLElement).render(<Entrance room={room} />);
