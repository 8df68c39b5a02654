import type { ReactNode } from "react";
import { LEVELS, type Level } from "../../../src/core/level.ts";
import type { StudySummary } from "../../../src/rooms/shapes/studies.ts";
import { t } from "../../shared/language.ts";
import { levelWords } from "../../shared/level.tsx";
import { Select } from "../fields.tsx";

// One field holds either a level or the id of an assessment.

const named = (choice: string): Level | undefined => LEVELS.find((level) => level === choice);

export const levelIn = (choice: string, studies: StudySummary[]): Level | undefined =>
  named(choice) ?? studies.find(({ id }) => id === choice)?.level ?? undefined;

/** An assessment that has gone is still sent, and refused, so that no room is made without the level that was meant. */
export const askedIn = (choice: string): { level?: Level; assessment?: string } =>
  named(choice) ? { level: named(choice) } : { assessment: choice || undefined };

interface LevelProps {
  studies: StudySummary[];
  value: string;
  onChange(value: string): void;
}

export function LevelField({ studies, value, onChange }: LevelProps): ReactNode {
  const level = levelIn(value, studies);
  const options: [string, string][] = [
    ["", t("No limit is set here")],
    ...LEVELS.map((one): [string, string] => [one, levelWords(one).name]),
    ...studies.flatMap(({ id, title, level }): [string, string][] =>
      level ? [[id, t("As assessed: {title} ({level})", { title, level: levelWords(level).name })]] : [],
    ),
  ];
  if (value && !level) options.push([value, t("An assessment that was deleted")]);
  return (
    <Select
      label={t("How far AI may take part")}
      hint={level ? levelWords(level).meaning : t("The room enforces a level, and participants are told of it.")}
      options={options}
      value={value}
      onChange={onChange}
    />
  );
}
