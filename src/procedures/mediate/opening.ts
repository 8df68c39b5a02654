import type { Part } from "../../core/events.ts";
import type { Table } from "../../core/procedure.ts";
import { range, ranked } from "../../maths/lists.ts";
import { sample } from "../../maths/random.ts";
import { mean } from "../../maths/statistics.ts";
import type { Debate } from "../debate/floor.ts";
import type { Group } from "../opinions/delegates.ts";
import type { Voices } from "../opinions/voices.ts";
import { commission, type Proposal } from "./drafts.ts";
import type { Material } from "./material.ts";
import * as say from "./prompts.ts";
import { HANDED_OVER } from "./settings.ts";

/** Tells the mediator what respondents wrote, which it has not heard. */
export function handOver(table: Table, voices: Voices): void {
  const absent = voices.all.filter(({ seat }) => seat.kind === "respondent");
  for (const { seat, writings } of sample(absent, HANDED_OVER, table.random("handed"))) {
    const main = writings.filter(({ reported }) => !reported).slice(0, 1);
    const parts = main.map(
      ({ quote, question }): Part => ({ kind: "text", title: question ?? undefined, text: quote }),
    );
    table.tell(`opinion-${seat.id}`, parts, [table.chair("mediator")]);
  }
}

/** How far each speaker ended the debate from the balance of the rest. */
export function distancesIn(debate: Debate | null): number[] {
  return (debate?.speakers ?? []).map(({ after }) =>
    mean(Object.entries(after ?? {}).map(([id, stance]) => Math.abs(stance - (debate?.balance.after?.[id] ?? stance)))),
  );
}

/** The mediator's first drafts, each with another aim, and those that the participants' own sentences make. */
export async function firstDrafts(
  table: Table,
  material: Material,
  { groups, debate }: { groups: readonly Group[]; debate: Debate | null },
  count: number,
): Promise<Proposal[]> {
  const { voices, size, shown, filled } = material;
  const distances = distancesIn(debate);
  const holdouts = ranked(debate ? groups.entries() : [], ([index]) => distances[index] ?? 0);
  const aims = [
    say.WIDEST,
    ...material.aims,
    ...(debate || table.earlier.some(({ procedure }) => procedure === "debate") ? [say.MEETS_CONDITIONS] : []),
    say.CONCRETE,
    ...holdouts.map(([, { name }]) => say.winsOver(name)),
  ];
  const own = material.assembled(debate);
  const requests = range(count).map((index) => ({
    prompt: say.draft(aims[index % aims.length] as string),
    show: shown,
  }));
  const written = await commission(table, voices, requests, { size, filled, like: own[0]?.sentences ?? [] });
  return [...own, ...(await material.screened(table, written))];
}
