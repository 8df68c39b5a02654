import { type ReactNode, useState } from "react";
import { allows } from "../../../src/core/level.ts";
import { isChairBarred, partIn } from "../../../src/procedures/limits.ts";
import type { Desk } from "../../../src/rooms/shapes/desk.ts";
import { listOf, t, worded } from "../../shared/language.ts";
import { SourceTag } from "../../shared/post.tsx";
import { AgentFields, NO_AGENT } from "../agent-fields.tsx";
import { roleName } from "../names.tsx";
import { useFirst } from "../page.tsx";
import { Form } from "../sending.tsx";
import { acting, type DeskProps } from "./acting.ts";

export function Pause(props: DeskProps): ReactNode {
  const { paused } = props.desk.room;
  const done = paused ? t("The agents go on.") : t("The agents are paused.");
  const submit = paused ? t("Let the agents go on") : t("Pause the agents");
  return <Form submit={submit} look="" {...acting(props, { act: "pause", paused: !paused }, done)} />;
}

export function Chair({
  seat,
  look,
  ...props
}: DeskProps & { seat: Desk["seats"][number]; look?: "primary" }): ReactNode {
  const { id, taken, role } = seat;
  if (taken && isChairBarred(props.desk.room.level ?? undefined, role)) return null;
  const take = role === "mediator" ? t("Take the mediator's chair") : t("Take this chair");
  const done = taken
    ? t("The agent has its chair back.")
    : t("The chair is yours. What it is asked appears under “Now”.");
  const act = acting(props, { act: "chair", seat: id, taken: !taken }, done);
  return <Form submit={taken ? t("Hand the chair back") : take} look={look ?? ""} {...act} />;
}

/** What trouble means for the room. */
export function effectOf({ room, work }: DeskProps["desk"]): string {
  if (room.stopped) return t("This room cannot go on. Download its record, and make a new room that mends the fault.");
  if (work.held) return t("No new step can open just now. People can answer only what is already open.");
  return t("The agents cannot go on. People can still answer.");
}

export function Work({ desk }: Pick<DeskProps, "desk">): ReactNode {
  const { room, work } = desk;
  if (room.paused) return <p>{t("The agents are paused.")}</p>;
  if (work.trouble) return <p>{effectOf(desk)}</p>;
  return (
    <p>
      {work.doing
        ? t("At work: {task}", { task: work.doing.split(": ").map(worded).join(", ") })
        : t("The agents have nothing to do just now.")}
    </p>
  );
}

export function Agents(props: DeskProps): ReactNode {
  const { desk } = props;
  const { phase, recipients, paused, level } = desk.room;
  const [agent, setAgent] = useState(NO_AGENT);
  const [shown, more] = useFirst(
    desk.seats.filter(({ kind }) => kind !== "person"),
    25,
  );
  const isLive = phase !== "finished";
  const takesAgents = desk.agenda.every(
    ({ procedure, state }) => state === "done" || allows(level ?? undefined, partIn(procedure)),
  );
  return (
    <div className="narrow">
      <section>
        <h3>{t("What the agents are doing")}</h3>
        <Work desk={desk} />
        <p className="small">
          {recipients.length > 0
            ? t("People's words are sent to: {services}.", { services: listOf(recipients) })
            : t("People's words go to no outside model.")}
        </p>
        {isLive && !paused && <Pause {...props} />}
      </section>
      <section>
        <h3>{t("Chairs")}</h3>
        <p className="hint">{t("If you take a chair, you answer in the agent's place, and participants are told.")}</p>
        <ul className="plain">
          {shown.map((seat) => (
            <li key={seat.id} className="line wraps">
              <span>
                <bdi className="lead">{seat.role === "member" ? seat.name : worded(seat.name)}</bdi>{" "}
                {seat.name.toLowerCase() !== seat.role && <span className="aside">{roleName(seat.role)} </span>}
                {seat.taken ? <span className="badge">{t("You hold it")}</span> : <SourceTag source={seat.kind} />}
              </span>
              {isLive && <Chair {...props} seat={seat} />}
            </li>
          ))}
        </ul>
        {more}
      </section>
      {isLive && takesAgents && (
        <section>
          <h3>{t("Add an agent")}</h3>
          <p className="hint">
            {t("An agent takes part beside people. It is always labelled, and is never counted as a person.")}
          </p>
          <Form
            submit={t("Seat the agent")}
            {...acting(props, { act: "agent", ...agent }, t("The agent is seated."))}
            onDone={() => setAgent(NO_AGENT)}
          >
            <AgentFields agent={agent} onChange={setAgent} />
          </Form>
        </section>
      )}
    </div>
  );
}
