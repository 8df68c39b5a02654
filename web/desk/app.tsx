import type { ReactNode } from "react";
import type { Home } from "../../src/rooms/shapes/desk.ts";
import { call, type Failure } from "../shared/api.ts";
import { t, useLanguage } from "../shared/language.ts";
import { LanguageSwitch } from "../shared/language-switch.tsx";
import { Link, useAddress } from "./address.tsx";
import { ReviewPage } from "./consult/review.tsx";
import { HomePage } from "./home.tsx";
import { Pending, useAgain, useLoaded } from "./loading.tsx";
import { NewRoom } from "./new/room.tsx";
import { Ways } from "./new/ways.tsx";
import { Announcements, Page } from "./page.tsx";
import { RoomPage } from "./room/room.tsx";
import { ComparePage } from "./runs/compare.tsx";
import { RunPage } from "./runs/run.tsx";
import { SignedOut, SignOut } from "./session.tsx";
import { BriefPage, briefFileOf, loadBrief } from "./studies/brief.tsx";
import { isBusy } from "./studies/names.tsx";
import { NewStudy } from "./studies/new.tsx";
import { StudyPage } from "./studies/study.tsx";

const LOOK_MS = 3000;

function DraftedRoom({ study, home }: { study: string; home: Home }): ReactNode {
  const loaded = useLoaded(() => loadBrief(study));
  if (!loaded.data) return <Pending {...loaded} />;
  const { text, files } = loaded.data;
  return <NewRoom template={undefined} home={home} given={{ brief: briefFileOf(text), files }} />;
}

function Addressed({ address, home }: { address: string[]; home: Home }): ReactNode {
  const [place, first, second, third] = address;
  if (!place) return <HomePage {...home} />;
  if (place === "new" && first === "brief" && second) return <DraftedRoom key={second} study={second} home={home} />;
  if (place === "new") {
    const template = home.templates.find(({ name }) => name === first);
    if (!template && first !== "brief") return <Ways templates={home.templates} />;
    return <NewRoom key={first} template={template} home={home} />;
  }
  if (place === "studies" && first) {
    if (first === "new") return <NewStudy key={address.join()} kind={second} audit={third} home={home} />;
    if (second === "brief") return <BriefPage key={first} id={first} models={home.models} />;
    return <StudyPage key={first} id={first} home={home} />;
  }
  if (place === "consultations" && first)
    return <ReviewPage key={first} id={first} tab={second ?? ""} theme={third} home={home} />;
  if (place === "rooms" && first) return <RoomPage key={first} id={first} tab={second ?? ""} home={home} />;
  if (place === "runs" && first) return <RunPage key={first} id={first} home={home} />;
  if (place === "compare" && first && second) return <ComparePage key={address.join()} ids={[first, second]} />;
  return <Page title={t("There is no such page")} back={{ to: "/desk", label: t("All rooms") }} />;
}

export function App({ refusal }: { refusal: Failure | undefined }): ReactNode {
  useLanguage();
  const address = useAddress();
  const home = useLoaded(() => call("GET /api/home"), address.slice(0, 2).join());
  const listsStudies = address.length === 0 || address[0] === "runs" || address[2] === "examine";
  useAgain(home.refresh, listsStudies && (home.data?.studies.some(isBusy) ?? false) && LOOK_MS);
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
        {home.data && !isOut && <SignOut account={home.data.account} />}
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
