import { createContext, type ReactNode } from "react";
import type { Level } from "../../src/core/level.ts";
import { t } from "./language.ts";

/** That of the room on the page, so that nothing is offered which it rules out. */
export const RoomLevel = createContext<Level | undefined>(undefined);

export function levelWords(level: Level): { name: string; meaning: string } {
  switch (level) {
    case "people-only":
      return { name: t("People only"), meaning: t("No model reads, writes or answers anything.") };
    case "ai-assists":
      return {
        name: t("AI assists"),
        meaning: t("Models may sort, search, translate and rehearse. People write every draft and cast every vote."),
      };
    case "ai-drafts":
      return {
        name: t("AI drafts for people to approve"),
        meaning: t("Models may assist and write drafts. Only people's own votes decide."),
      };
  }
}

export function LevelLine({ level }: { level: Level }): ReactNode {
  const { name, meaning } = levelWords(level);
  return (
    <p>
      <span className="badge">{name}</span> {meaning}
    </p>
  );
}
