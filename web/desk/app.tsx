import type { ReactNode } from "react";
import type { Home } from "../../src/rooms/shapes/desk.ts";
import { call, type Failure } from "../shared/api.ts";
import { t, useLanguage } from "../shared/language.ts";
import { LanguageSwitch } from "../shared/language-switch.tsx";
import { Link, useAddress } from "./address.tsx";
import { HomePage } from "./home.tsx";
import { Pending, useLoaded } from "./loading.tsx";
import { NewRoom } from "./new/room.tsx";
import { Ways } from "./new/ways.tsx";
import { Announcements, Page } from "./page.tsx";
import { RoomPage } from "./room/room.tsx";
import { ComparePage } from "./runs/compare.tsx";
import { RunPage } from "./runs/run.tsx";
import { SignedOut, SignOut } from "./session.tsx";

function Addressed({ address, home }: { address: string[]; home: Home }): ReactNode {
  const [place, first, second] = address;
  if (!place) return <HomePage runs={home.runs} />;
  if (place === "new") {
    const template = home.templates.find(({ name }) => name === first);
    if (!template && first !== "brief") return <Ways templates={home.templates} />;
    return <NewRoom key={first} template={template} models={home.models} />;
  }
  if (place === "rooms" && first) return <RoomPage key={first} id={first} tab={second ?? ""} home={home} />;
  if (place === "runs" && first) return <RunPage key={first} id={first} models={home.models} />;
  if (place === "compare" && first && second) return <ComparePage key={address.join()} ids={[first, second]} />;
  return <Page title={t("There is no such page")} back={{ to: "/desk", label: t("All rooms") }} />;
}

export function App({ refusal }: { refusal: Failure | undefined }): ReactNode {
  useLanguage();
  const address = useAddress();
  const home = useLoaded(() => call("GET /api/home"), address.length === 0);
  const isOut = home.failure?.code === "signed-out" || home.failure?.code === "forbidden";
  return (
    <>
      <button type="button" className="skip" onClick={() => document.querySelector("h1")?.focus()}>
        {t("Skip to the content")}
      </button>
      <header className="masthead">
        <Link to="/desk" className="brand">
          Folkmoot
        </Link>
        <LanguageSwitch />
        {home.data && !isOut && <SignOut />}
      </header>
      <main>
        {isOut ? (
          <SignedOut refusal={refusal} />
        ) : home.data ? (
          <Addressed address={address} home={home.data} />
        ) : (
          <Pending {...home} />
        )}
        <Announcements />
      </main>
    </>
  );
}
