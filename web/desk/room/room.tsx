import { type ReactNode, useState } from "react";
import { allows } from "../../../src/core/level.ts";
import type { Home } from "../../../src/rooms/shapes/desk.ts";
import { call } from "../../shared/api.ts";
import { plural, t } from "../../shared/language.ts";
import { LevelLine, RoomLevel } from "../../shared/level.tsx";
import { useLive } from "../../shared/live.ts";
import { LiveMap } from "../../shared/map.tsx";
import { NewsList } from "../../shared/news.tsx";
import { Pending, useLoaded } from "../loading.tsx";
import { Phase } from "../names.tsx";
import { Page, useFirst } from "../page.tsx";
import { RunView } from "../runs/run.tsx";
import { Trouble } from "../sending.tsx";
import { Examine } from "../studies/examine.tsx";
import { type Tab, Tabs } from "../tabs.tsx";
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

export function RoomPage({ id, tab, home }: { id: string; tab: string; home: Home }): ReactNode {
  const load = () => call("GET /api/rooms/{room}/desk", { params: { room: id }, query: { people: "500" } });
  // A desk counts everyone, so a large room's is fetched less often.
  const live = useLive(id, load, {
    topic: "all",
    spread: ({ seats, room }) => 300 + 2 * seats.length + room.people / 10,
  });
  const [fresh, setFresh] = useState<Invitation[]>([]);
  const { data: desk, failure, refresh } = live;
  if (!desk) return <Pending {...live} />;
  if (tab === "poster") return <Poster desk={desk} />;

  const { room, tasks, posts, maps, steps } = desk;
  const props = { desk, refresh };
  const onLinks = (links: Invitation[]): void => setFresh((before) => [...links, ...before]);
  const onRevoked = (seat: string): void => setFresh((before) => before.filter((link) => link.seat !== seat));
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
          <People {...props} canMail={home.sends.mail} onLinks={onLinks} onRevoked={onRevoked} />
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
        <Tabs
          base={["rooms", id]}
          label={t("This room")}
          tabs={tabs.filter(({ name }) => !isHidden[name])}
          name={tab}
        />
      </RoomLevel>
    </Page>
  );
}
