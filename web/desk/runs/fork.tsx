import { type ReactNode, useState } from "react";
import type { Run } from "../../../src/rooms/shapes/desk.ts";
import type { BodyOf } from "../../../src/server/routes.ts";
import { call } from "../../shared/api.ts";
import { t, worded } from "../../shared/language.ts";
import { go, pathTo } from "../address.tsx";
import { Select, Text } from "../fields.tsx";
import { procedureName } from "../names.tsx";
import { linesOf } from "../new/settings.ts";
import { announce } from "../page.tsx";
import { Asking } from "../sending.tsx";

function stepName(step: string): string {
  const [first = "", ...inner] = step.split("/");
  const [, procedure = first, repeat] = /^(.+)-(\d+)$/.exec(first) ?? [];
  const inWords = (key: string): string =>
    worded(key.replaceAll("-", " ").replace(/^./, (letter) => letter.toUpperCase()));
  return [procedureName(procedure) + (repeat ? ` (${repeat})` : ""), ...inner.map(inWords)].join(" › ");
}

export function Fork({ run, models }: { run: Run; models: string[] }): ReactNode {
  const [typed, setTyped] = useState({ at: run.steps[0] ?? "", seed: "", model: "", facts: "" });
  const bound = (name: keyof typeof typed) => ({
    value: typed[name],
    onChange: (value: string) => setTyped({ ...typed, [name]: value }),
  });
  const { at, seed, model, facts } = typed;
  const body = {
    at: at || undefined,
    seed: seed ? Number(seed) : undefined,
    model: model || undefined,
    facts: linesOf(facts),
  };
  const fork = async (body: BodyOf<"POST /api/runs/{run}/forks">): Promise<void> => {
    const { id } = await call("POST /api/runs/{run}/forks", { params: { run: run.id }, body });
    go(pathTo("rooms", id));
    announce(t("This is the fork."));
  };
  return (
    <Asking label={t("Make a fork")} title={t("Make a fork")} submit={t("Make the room")} body={body} sender={fork}>
      {run.steps.length > 0 && (
        <Select
          label={t("Start again from")}
          options={run.steps.map((step) => [step, stepName(step)])}
          {...bound("at")}
        />
      )}
      <Text
        label={t("Added facts")}
        hint={`${t("Everyone in the fork is told them.")} ${t("Write one on each line.")}`}
        optional
        rows={3}
        {...bound("facts")}
      />
      <Select
        label={t("Model")}
        options={[["", t("As before")], ...models.map((name): [string, string] => [name, name])]}
        {...bound("model")}
      />
      <Text
        label={t("Seed")}
        hint={t("Another number gives other random draws. It was {seed}.", { seed: String(run.seed) })}
        optional
        type="number"
        min={0}
        {...bound("seed")}
      />
    </Asking>
  );
}
