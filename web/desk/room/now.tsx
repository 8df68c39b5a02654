import type { ReactNode } from "react";
import type { Desk, Home } from "../../../src/rooms/shapes/desk.ts";
import { listOf, t } from "../../shared/language.ts";
import { numbered } from "../../shared/parts.tsx";
import { TaskView } from "../../shared/task.tsx";
import { Link, pathTo } from "../address.tsx";
import { Copy } from "../copying.tsx";
import { personName, procedureName } from "../names.tsx";
import { useFirst } from "../page.tsx";
import { Asking, Form } from "../sending.tsx";
import { acting, type DeskProps, needsLook } from "./acting.ts";
import { Work } from "./agents.tsx";
import { Steps } from "./steps.tsx";

function Preparing(props: DeskProps): ReactNode {
  const { room, links, respondents } = props.desk;
  const isReady = room.people > 0 || links.length > 0 || respondents > 0;
  return (
    <ol className="plain stages">
      <li className="card">
        <h3>{t("First, invite people")}</h3>
        {respondents > 0 && <p>{t("Those in the table already have seats. You need invite nobody else.")}</p>}
        {room.people > 0 && <p>{t("People seated so far: {n}.", { n: room.people })}</p>}
        {room.people + respondents === 0 && <p>{t("Nobody has a seat yet.")}</p>}
        <div className="actions">
          <Link to={pathTo("rooms", room.id, "invite")} className={isReady ? "button" : "button primary"}>
            {t("Invite people")}
          </Link>
        </div>
      </li>
      <li className="card">
        <h3>{t("Then begin")}</h3>
        <p>{t("Until you do, those who join see the question and wait.")}</p>
        <div className="actions">
          <Asking
            label={t("Begin")}
            opener={isReady ? "primary" : undefined}
            title={t("Begin now?")}
            submit={t("Begin")}
            {...acting(props, { act: "begin" }, t("The room has begun."))}
          >
            <p>{t("People seated so far: {n}.", { n: room.people })}</p>
            <p>
              {t(
                "Those who join later take part from the next step, or at once if the step is open to all. If the group is adopting a text, its roster is fixed from now on.",
              )}
            </p>
          </Asking>
        </div>
      </li>
    </ol>
  );
}

function Tasks({ desk, refresh }: DeskProps): ReactNode {
  // The order does not depend on what is owed, so a task stays put while it is being answered.
  const [shown, more] = useFirst(
    desk.tasks.filter(({ open }) => open),
    10,
  );
  return (
    <>
      {shown.map((task) => (
        <div key={task.id} className={task.owed ? "card yours owed" : "card yours"}>
          <p className="kicker">{task.owed ? t("Waiting for you") : t("You can take part")}</p>
          <TaskView room={desk.room.id} task={task} onSent={refresh} level={3} />
        </div>
      ))}
      {more}
    </>
  );
}

function Agenda({ agenda }: Desk): ReactNode {
  const states = { done: t("Done"), now: t("Now"), later: t("To come") };
  return (
    <section>
      <h3>{t("Agenda")}</h3>
      <ol className="plain">
        {numbered(agenda).map(([index, { procedure, state }]) => (
          <li key={index} className="line" aria-current={state === "now" ? "step" : undefined}>
            {procedureName(procedure)}
            <span className={state === "now" ? "badge open" : "small"}>{states[state]}</span>
          </li>
        ))}
      </ol>
    </section>
  );
}

function Reminding({ sends, ...props }: DeskProps & { sends: Home["sends"] }): ReactNode {
  const { desk } = props;
  const { owing } = desk;
  const canRemind = sends.mail || sends.webhook;
  const names = owing.names.map(personName);
  if (owing.count > names.length) names.push(t("{n} more", { n: owing.count - names.length }));
  if (desk.tasks.some(({ open, owed }) => open && owed)) names.unshift(t("You"));
  return (
    <section>
      <h3>{t("Yet to answer")}</h3>
      <p>{names.length > 0 ? listOf(names) : t("Nobody owes an answer.")}</p>
      <Link to={pathTo("rooms", desk.room.id, "people")}>{t("See everyone")}</Link>
      {owing.count > 0 && canRemind && (
        <Form
          submit={t("Send a reminder")}
          look=""
          {...acting(props, { act: "remind" }, t("The reminder is on its way."))}
        />
      )}
      {owing.count > 0 && !canRemind && (
        <p className="small">
          {t("This server sends no mail. To remind people, paste the message where they will see it.")}
        </p>
      )}
      <details>
        <summary>{t("A message to paste")}</summary>
        <pre dir="auto">{desk.message}</pre>
        <Copy text={desk.message} label={t("Copy the message")} />
      </details>
    </section>
  );
}

export function Now({ sends, ...props }: DeskProps & { sends: Home["sends"] }): ReactNode {
  const { desk } = props;
  const { id, phase } = desk.room;
  const waiting = desk.posts.filter(needsLook).length;
  const isOwed = desk.tasks.some(({ owed }) => owed);
  return (
    <div className="columns">
      <div>
        {phase === "waiting" && <Preparing {...props} />}
        {phase === "finished" && (
          <div className="card">
            <h3>{t("This room has finished.")}</h3>
            <div className="actions">
              <Link to={pathTo("rooms", id, "results")} className="button primary">
                {t("See and export the results")}
              </Link>
            </div>
          </div>
        )}
        {waiting > 0 && phase === "open" && (
          <p className="notice">
            <Link to={pathTo("rooms", id, "posts")}>{t("Posts for you to look at: {n}", { n: waiting })}</Link>
          </p>
        )}
        {phase === "open" && <Steps {...props} isQuiet={isOwed} />}
        <Tasks {...props} />
      </div>
      <div className="side">
        <Agenda {...desk} />
        {phase === "open" && (
          <>
            <Reminding {...props} sends={sends} />
            <section>
              <h3>{t("AI agents")}</h3>
              <Work desk={desk} />
            </section>
          </>
        )}
      </div>
    </div>
  );
}
