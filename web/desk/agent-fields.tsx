import type { ReactNode } from "react";
import { t } from "../shared/language.ts";
import { Text } from "./fields.tsx";

export interface Agent {
  name: string;
  persona: string;
}

export const NO_AGENT: Agent = { name: "", persona: "" };

export function AgentFields({ agent, onChange }: { agent: Agent; onChange(agent: Agent): void }): ReactNode {
  return (
    <>
      <Text
        label={t("The agent's name")}
        required
        maxLength={80}
        value={agent.name}
        onChange={(name) => onChange({ ...agent, name })}
      />
      <Text
        label={t("Who it speaks as")}
        hint={t("For example: a wheelchair user who visits the square every day.")}
        required
        rows={3}
        maxLength={2000}
        value={agent.persona}
        onChange={(persona) => onChange({ ...agent, persona })}
      />
    </>
  );
}
