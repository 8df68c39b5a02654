import { type ReactNode, useId, useState } from "react";
import type { Desk } from "../../../src/rooms/shapes/desk.ts";
import { dateOf, t, worded } from "../../shared/language.ts";
import { Duration, Text, Tick } from "../fields.tsx";
import { useFirst } from "../page.tsx";
import { Asking } from "../sending.tsx";
import { type Act, acting, type DeskProps } from "./acting.ts";

type Step = Desk["steps"][number];
type StepsProps = DeskProps & { steps: Step[]; title: string };

const total = (steps: Step[], key: "asked" | "answered"): number => steps.reduce((sum, step) => sum + step[key], 0);
const isAnswered = (steps: Step[]): boolean => steps.every(({ asked, answered }) => asked > 0 && answered === asked);
const deadlinesOf = (steps: Step[]): string[] => steps.flatMap(({ deadline }) => deadline ?? []).sort();

function Deadline({ steps, title, label, ...props }: StepsProps & { label?: string }): ReactNode {
  const [way, setWay] = useState<"after" | "at" | "none">("after");
  const [minutes, setMinutes] = useState("1440");
  const [typed, setTyped] = useState("");
  const group = useId();
  const last = deadlinesOf(steps).at(-1);
  const isRunning = last !== undefined && Date.parse(last) > Date.now();
  const timeOf = (): string | null => {
    const time =
      way === "at" ? new Date(typed).getTime() : (isRunning ? Date.parse(last) : Date.now()) + Number(minutes) * 60_000;
    return way === "none" || !Number.isFinite(new Date(time).getTime()) ? null : new Date(time).toISOString();
  };
  const at = timeOf();
  const done = way === "none" ? t("The deadline is lifted.") : t("The deadline is set.");
  const { body, sender } = acting(props, { act: "deadline", steps: steps.map(({ id }) => id), at }, done);
  const choice = (name: typeof way, label: string): ReactNode => (
    <Tick group={group} label={label} value={way === name} onChange={() => setWay(name)} />
  );
  return (
    <Asking
      label={label ?? (last ? t("Extend or change the deadline") : t("Set a deadline"))}
      about={label ? undefined : title}
      title={t("Deadline")}
      submit={t("Save")}
      body={{ way, minutes, typed }}
      // The dialog may have stood open for a while, and "from now" means from when it is saved.
      sender={({ request }) => sender({ ...body, at: timeOf(), request } as Act & { request: string })}
    >
      <fieldset>
        <legend className="lead">
          <bdi>{title}</bdi>
        </legend>
        {choice("after", isRunning ? t("Give more time") : t("Close some time from now"))}
        {choice("at", t("Close at a set time"))}
        {last && choice("none", t("Have no deadline"))}
      </fieldset>
      {way === "after" && <Duration label={t("How long")} required value={minutes} onChange={setMinutes} />}
      {way === "at" && (
        <Text label={t("Date and time")} type="datetime-local" required value={typed} onChange={setTyped} />
      )}
      {at && <p>{t("It will close on {time}.", { time: dateOf(at) })}</p>}
    </Asking>
  );
}

function Close({ steps, title, label, ...props }: StepsProps & { label?: string }): ReactNode {
  const counts = { answered: total(steps, "answered"), asked: total(steps, "asked") };
  return (
    <Asking
      label={label ?? t("Close this step")}
      opener={isAnswered(steps) ? "primary" : undefined}
      about={label ? undefined : title}
      title={t("Close “{title}”?", { title })}
      submit={t("Close it now")}
      {...acting(props, { act: "close", steps: steps.map(({ id }) => id) }, t("Closed: {title}", { title }))}
    >
      <p className="lead">{t("{answered} of {asked} have answered", counts)}</p>
      <p>{t("The room goes on with the answers so far. A closed step cannot be opened again.")}</p>
    </Asking>
  );
}

/** One step, or several of one name that run side by side. */
function StepCard(props: StepsProps): ReactNode {
  const { steps, title } = props;
  const [answered, asked] = [total(steps, "answered"), total(steps, "asked")];
  const isOverdue = steps.some(({ overdue }) => overdue);
  const [deadline] = deadlinesOf(steps);
  const id = useId();
  return (
    <li className={isOverdue ? "card step overdue" : "card step"}>
      <h3>
        <bdi>{title}</bdi> {isOverdue && <span className="badge bad">{t("Overdue")}</span>}
      </h3>
      <p id={id} className="lead">
        {t("{answered} of {asked} have answered", { answered, asked })}
      </p>
      <progress aria-labelledby={id} value={answered} max={Math.max(asked, 1)} />
      <p className={isOverdue ? "error" : "aside"}>
        {isOverdue
          ? t("Its deadline passed while the server was down. Extend it or close it.")
          : deadline
            ? t("Open until {time}", { time: dateOf(deadline) })
            : t("No deadline.")}
      </p>
      {steps.length > 1 && <p className="aside">{t("Running side by side: {n}.", { n: steps.length })}</p>}
      {isAnswered(steps) && <p>{t("Everyone so far has answered. Close the step when you are ready to go on.")}</p>}
      <div className="actions">
        <Deadline {...props} />
        <Close {...props} />
      </div>
    </li>
  );
}

function byTitle(steps: Step[]): [string, Step[]][] {
  const groups = new Map<string, Step[]>();
  for (const step of steps) groups.set(step.title, groups.get(step.title)?.concat(step) ?? [step]);
  return [...groups];
}

/** `isQuiet` if something else already says what the room is waiting for. */
export function Steps({ isQuiet, ...props }: DeskProps & { isQuiet: boolean }): ReactNode {
  const open = props.desk.steps.toSorted((a, b) => Number(b.overdue) - Number(a.overdue));
  const forPeople = open.filter((step) => step.forPeople);
  const groups = byTitle(forPeople);
  const [shown, more] = useFirst(groups, 10);
  const others = byTitle(open.filter((step) => !step.forPeople));
  const all = { ...props, steps: forPeople, title: t("All open steps") };
  // A new step of the same name gets a new card, so a dialog left open cannot close it by mistake.
  const keyOf = (steps: Step[]): string | undefined => steps.map(({ id }) => id).sort()[0];
  return (
    <>
      {groups.length === 0 && !isQuiet && <p className="card">{t("Nothing is asked of participants just now.")}</p>}
      {groups.length > 1 && (
        <div className="actions" key={keyOf(forPeople)}>
          <Deadline {...all} label={t("Set one deadline for all")} />
          <Close {...all} label={t("Close all")} />
        </div>
      )}
      <ul className="plain">
        {shown.map(([title, steps]) => (
          <StepCard key={keyOf(steps)} {...props} steps={steps} title={worded(title)} />
        ))}
      </ul>
      {more}
      {others.length > 0 && (
        <details>
          <summary>{t("Steps for agents or for you: {n}", { n: others.length })}</summary>
          <ul className="plain">
            {others.map(([title, steps]) => (
              <li key={keyOf(steps)} className="line wraps">
                <bdi>{worded(title)}</bdi>
                <Close {...props} steps={steps} title={worded(title)} />
              </li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}
