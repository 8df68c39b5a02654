import { type ReactNode, useEffect, useRef, useState } from "react";
import { allows } from "../../../src/core/level.ts";
import type { Home } from "../../../src/rooms/shapes/desk.ts";
import { call } from "../../shared/api.ts";
import { numeral, plural, t } from "../../shared/language.ts";
import { LevelLine, RoomLevel } from "../../shared/level.tsx";
import { useLive } from "../../shared/live.ts";
import { LiveMap } from "../../shared/map.tsx";
import { NewsList } from "../../shared/news.tsx";
import { Link, pathTo } from "../address.tsx";
import { Pending, useLoaded } from "../loading.tsx";
import { Phase } from "../names.tsx";
import { Page, useFirst } from "../page.tsx";
import { RunView } from "../runs/run.tsx";
import { Trouble } from "../sending.tsx";
import { Examine } from "../studies/examine.tsx";
import { type DeskProps, needsLook } from "./acting.ts";
import { Agents } from "./agents.tsx";
import { Alerts } from "./alerts.tsx";
import { FreshLinks } from "./fresh-links.tsx";
import type { Invitation } from "./links.ts";
import { Moderation } from "./moderation.tsx";
import { Now } from "./now.tsx";
import { OpenLinks, Poster } from "./open-links.tsx";
import { People } from "./people.tsx";
import { Roster } from "./roster.tsx";

function Log({ desk }: DeskProps): ReactNode {
  const [shown, more] = useFirst(desk.news.toReversed(), 50);
  return (
    <div className="narrow">
      <p className="aside">{t("Everything that you do as facilitator is on the record, for participants to see.")}</p>
      <NewsList room={desk.room.id} news={shown.toReversed()} />
      {more}
    </div>
  );
}

function Results({ desk: { room, agenda }, models }: DeskProps & { models: string[] }): ReactNode {
  const version = JSON.stringify([room.phase, agenda]);
  const run = useLoaded(() => call("GET /api/runs/{run}", { params: { run: room.id } }), version);
  return run.data ? <RunView run={run.data} models={models} level={3} /> : <Pending {...run} />;
}

interface Tab {
  name: string;
  title: string;
  /** How many things there wait for the facilitator. */
  count?: number;
  body: ReactNode;
}

function Tabs({ room, tabs, name }: { room: string; tabs: Tab[]; name: string }): ReactNode {
  const current = tabs.find((tab) => tab.name === name) ?? (tabs[0] as Tab);
  const heading = useRef<HTMLHeadingElement>(null);
  const before = useRef(name);
  useEffect(() => {
    if (before.current !== name) heading.current?.focus();
    before.current = name;
  }, [name]);
  return (
    <>
      <nav className="tabs" aria-label={t("This room")}>
        {tabs.map((tab) => (
          <Link key={tab.name} to={pathTo("rooms", room, tab.name)} aria-current={tab === current ? "page" : undefined}>
            {tab.title}
            {!!tab.count && (
              <span className="count">
                <span className="unseen">, {t("Waiting for you")}: </span>
                {numeral(tab.count)}
              </span>
            )}
          </Link>
        ))}
      </nav>
      <h2 className="unseen" ref={heading} tabIndex={-1}>
        {current.title}
      </h2>
      <div key={current.name} className="tab">
        {current.body}
      </div>
    </>
  );
}

export function RoomPage({ id, tab, home }: { id: string; tab: string; home: Home }): ReactNode {
  const load = () => call("GET /api/rooms/{room}/desk", { params: { room: id } });
  // A desk lists every seat, so a large room's is fetched less often.
  const live = useLive(id, load, { topic: "all", spread: ({ seats }) => 300 + 2 * seats.length });
  const [fresh, setFresh] = useState<Invitation[]>([]);
  const { data: desk, failure, refresh } = live;
  if (!desk) return <Pending {...live} />;
  if (tab === "poster") return <Poster desk={desk} />;

  const { room, tasks, posts, maps, steps } = desk;
  const props = { desk, refresh };
  const onLinks = (links: Invitation[]): void => setFresh((before) => [...links, ...before]);
  const freshLinks = <FreshLinks desk={desk} links={fresh} />;
  const isRostered = desk.agenda.some(({ procedure }) =>
    home.templates.some(({ name, needs }) => name === procedure && needs === "roster"),
  );
  const inviting = [
    <OpenLinks key="open" {...props} isRostered={isRostered} />,
    <Roster key="roster" {...props} canMail={home.sends.mail} isRostered={isRostered} onLinks={onLinks} />,
  ];
  const tabs: Tab[] = [
    {
      name: "",
      title: t("Now"),
      count: tasks.filter(({ owed }) => owed).length + steps.filter(({ overdue }) => overdue).length,
      body: <Now {...props} sends={home.sends} />,
    },
    {
      name: "invite",
      title: t("Invite"),
      body: (
        <>
          {freshLinks}
          {isRostered ? inviting.toReversed() : inviting}
        </>
      ),
    },
    {
      name: "people",
      title: t("People"),
      body: (
        <>
          {freshLinks}
          <People {...props} canMail={home.sends.mail} onLinks={onLinks} />
        </>
      ),
    },
    { name: "posts", title: t("Moderate"), count: posts.filter(needsLook).length, body: <Moderation {...props} /> },
    ...(maps.length > 0
      ? [{ name: "map", title: t("Map"), body: maps.map((task) => <LiveMap key={task} room={id} task={task} />) }]
      : []),
    { name: "agents", title: t("Agents"), body: <Agents {...props} /> },
    { name: "log", title: t("Log"), body: <Log {...props} /> },
    { name: "results", title: t("Results"), body: <Results {...props} models={home.models} /> },
    {
      name: "examine",
      title: t("Examine"),
      body: <Examine run={id} home={home} level={room.level} isSimulated={room.agents.length + desk.respondents > 0} />,
    },
  ];
  const level = room.level ?? undefined;
  const isHidden: Record<string, boolean> = { invite: room.phase === "finished", agents: !allows(level, "assist") };
  return (
    <Page title={room.question} back={{ to: "/desk", label: t("All rooms") }}>
      <p className="aside">
        <Phase phase={room.phase} origin="room" />{" "}
        {[
          ...(room.people > 0 || desk.respondents === 0 ? [plural(room.people, "{n} person", "{n} people")] : []),
          ...(room.agents.length > 0 ? [t("AI agents: {n}", { n: room.agents.length })] : []),
          ...(desk.respondents > 0 ? [t("From the table: {n}", { n: desk.respondents })] : []),
        ].join(" · ")}
      </p>
      {room.level && <LevelLine level={room.level} />}
      <Trouble failure={failure} />
      <Alerts {...props} />
      <RoomLevel value={level}>
        <Tabs room={id} tabs={tabs.filter(({ name }) => !isHidden[name])} name={tab} />
      </RoomLevel>
    </Page>
  );
}
