import type { ReactNode } from "react";
import { t, worded } from "../../shared/language.ts";
import { markerWords } from "../../shared/news.tsx";
import type { DeskProps } from "./acting.ts";
import { Chair, effectOf, Pause } from "./agents.tsx";

/** What cannot wait for the facilitator to find it, so it stands above every tab. */
export function Alerts(props: DeskProps): ReactNode {
  const { room, work, seats, mapsStalled } = props.desk;
  const { markers, demands, mediator, paused, phase } = room;
  const chair = seats.find(({ role, kind }) => role === "mediator" && kind !== "person");
  const takeChair = chair && mediator === "model" && <Chair {...props} seat={chair} look="primary" />;
  const isWanted = markers.length > 0 || demands.count > 0;
  return (
    <div aria-live="polite" hidden={phase === "finished"}>
      {isWanted && (
        <div className="notice alert">
          <div>
            <p className="lead">
              {mediator === "person"
                ? t("A human mediator was asked for. You hold the chair.")
                : markers.length > 0
                  ? t("The room asks for a human mediator.")
                  : t("Some participants want a human mediator.")}
            </p>
            {markers.map(({ marker, group }) => (
              <p key={marker}>
                {markerWords(marker)} {group && <bdi>({worded(group)})</bdi>}
              </p>
            ))}
            {demands.count > 0 && <p>{t("Demands so far: {count}. At {needed}, the chair passes to you.", demands)}</p>}
          </div>
          {takeChair}
        </div>
      )}
      {work.trouble && (
        <div className="trouble alert">
          <div>
            <p className="lead">{effectOf(props.desk)}</p>
            <p dir="auto">{worded(work.trouble)}</p>
          </div>
          {!isWanted && !work.held && takeChair}
        </div>
      )}
      {mapsStalled && (
        <p className="notice alert">
          {t(
            "No worker is drawing maps. People can vote, but the map and the counts of votes stand still until a worker is started.",
          )}
        </p>
      )}
      {paused && (
        <div className="notice alert">
          <p className="lead">{t("The agents are paused.")}</p>
          <Pause {...props} />
        </div>
      )}
    </div>
  );
}
