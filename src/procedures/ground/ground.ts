import { defineProcedure, type Table } from "../../core/procedure.ts";
import { range } from "../../maths/lists.ts";
import { seatVoters } from "../mediate/ballot.ts";
import { fromOpinions } from "../mediate/from-opinions.ts";
import { handOver } from "../mediate/opening.ts";
import { isEnough, supportFor } from "../mediate/support.ts";
import { formGroups } from "../opinions/delegates.ts";
import { askBefore } from "./agreement.ts";
import { conclude } from "./ending.ts";
import { hearOpinions, voicesIn } from "./opinions.ts";
import { holdRound, type Progress } from "./round.ts";
import { misfits, plan, savings, settings } from "./settings.ts";
import type { CommonGround, Footing, GroundRound } from "./shape.ts";
import { BINDING, talkInSmallGroups } from "./small-groups.ts";

/** They end early when nothing new is proposed, or nobody votes. The last winner then stands. */
async function holdRounds(table: Table, footing: Footing): Promise<Progress & { rounds: GroundRound[] }> {
  let progress: Progress = { drafts: [], waiting: [] };
  const rounds: GroundRound[] = [];
  for (const index of range(footing.chosen.rounds)) {
    const { round, fresh, waiting, polled } = await table.step(`round-${index + 1}`, (inner) =>
      holdRound(inner, footing, progress),
    );
    rounds.push(round);
    progress = { ...progress, drafts: [...progress.drafts, ...fresh], waiting };
    const winner = progress.drafts.find(({ id }) => id === round.count?.winner);
    if (!winner || !polled) break;
    progress = { ...progress, winner, polled };
  }
  return { ...progress, rounds };
}

/** Mediation after Tessler and others (2024), in which people write, talk, rank and criticise for themselves. */
export const commonGround = defineProcedure({
  name: "common-ground",
  version: 1,
  settings,
  async run(table, chosen): Promise<CommonGround> {
    const hearing = await table.step("views", (inner) => hearOpinions(inner, chosen));
    const voices = voicesIn(table, hearing);
    const unmet: CommonGround = {
      participants: new Set([...table.members, ...hearing.opinions.map(({ seat }) => seat)].map(({ id }) => id)).size,
      basis: "opinions",
      opinions: voices.all.length,
      statement: null,
      dissent: [],
      support: supportFor(undefined, [], [], { accuracy: null, trial: null }),
      impasse: { reason: "few-opinions", closest: null },
      leftOut: [],
      untested: [],
      groups: [],
      separation: 0,
      distinct: false,
      sides: null,
      silent: [],
      drafts: [],
      winner: null,
      rounds: [],
      debate: null,
      agreement: null,
      smallGroups: [],
      took: {
        interviews: hearing.opinions.filter(({ reasons }) => reasons.length > 0).length,
        confidences: hearing.confidences.length,
        drafts: hearing.drafts.length,
      },
    };
    if (voices.all.length < 2) return unmet;

    handOver(table, voices);
    const { groups, ...structure } = await formGroups(table, voices, chosen.groups);
    const material = await fromOpinions(table, voices, { groups, ...structure }, chosen);
    const panel = seatVoters(table, groups, chosen.proxies).filter(({ seat }) => seat.speaksFor !== undefined);
    const footing: Footing = { chosen, hearing, material, groups, panel };

    const baseline = await table.step("start", (inner) => askBefore(inner, material, groups, chosen), BINDING);
    const smallGroups = chosen.smallGroups
      ? await table.step("small-groups", (inner) => talkInSmallGroups(inner, groups, chosen), BINDING)
      : [];
    const { drafts, rounds, winner, polled } = await holdRounds(table, footing);
    const held: CommonGround = {
      ...unmet,
      ...structure,
      groups: groups.map((group) => {
        const counted = polled?.tallies.find(({ members }) => members.join() === group.members.join());
        return { ...group, tally: counted?.tally ?? null };
      }),
      drafts,
      rounds,
      smallGroups,
    };
    if (!winner || !polled)
      return { ...held, impasse: { reason: drafts.length > 0 ? "no-votes" : "no-drafts", closest: null } };

    const { support, models } = polled;
    const { findings, agreement } = await table.step("end", (inner) =>
      conclude(inner, footing, { winner, models, baseline }),
    );
    return {
      ...held,
      ...findings,
      statement: isEnough(support) ? findings.statement : null,
      impasse: isEnough(support) ? null : { reason: "rejected", closest: findings.statement },
      support,
      winner: winner.id,
      agreement,
    };
  },
  misfits,
  plan,
  savings,
});
