import { stagesOf } from "../../core/mind.ts";
import { episodeFolder } from "../../experiments/batch.ts";
import { mindOf } from "../../report/setup.ts";
import { AS_CHAT, type ChatBase } from "../chat.ts";
import { type Attempt, keptIn } from "../coaching/attempts.ts";
import type { Course, Request } from "../course.ts";
import { fromDemonstrations, refuseEmpty, SUPERVISED } from "../datasets.ts";
import { type Cases, identityOf, type Setting } from "../episodes/cases.ts";
import { episodesOf, type Playing } from "../episodes/episodes.ts";

// A course in which the solver answers for the learners, and the model learns its replies.

/** Whether a model has anything to write while the solver answers. */
function needsModel({ scenario, learners, brief }: Setting): boolean {
  const { setup } = scenario.outset;
  const minds = learners.map((id) => stagesOf(mindOf(setup, id), true));
  return (
    minds.some(({ thinking, reflection, recall }) => thinking || reflection || recall) ||
    Object.values(setup.players).some(({ model }) => model) ||
    brief.agenda.some(({ procedure, settings }) => procedure !== "play" || settings.talk)
  );
}

export async function tutoredCourse(
  { base, cases }: { base: ChatBase; cases: Cases },
  { host }: Request,
  { on, coaching, examine }: { on: string; coaching: Playing["coaching"] } & Pick<Course, "examine">,
): Promise<Course> {
  const episodes = await episodesOf(cases.train, { tuned: null, coaching }, host);
  const tests = await episodesOf(cases.test, { tuned: null }, host);
  return {
    ...AS_CHAT,
    base,
    method: `${SUPERVISED}, on ${on}.`,
    identity: identityOf(cases),
    cases: { train: cases.train.length, test: cases.test.length },
    workload: { played: [...(cases.settings.some(needsModel) ? episodes : []), ...tests, ...tests], learnt: episodes },
    notes: cases.notes,
    ...fromDemonstrations("solver", async (shop) => {
      const found = await shop.play("Making examples in", episodes, ({ record }, episode) =>
        keptIn<Attempt>(record).map(({ seat, ask, exchanges }) => ({
          origin: { episode: `runs/${episodeFolder(episode)}`, seat, ask },
          exchanges,
        })),
      );
      const answers = found.flatMap((all) => all ?? []).filter(({ exchanges }) => exchanges.length > 0);
      refuseEmpty(answers, "In no training case was the model's seat asked anything that the solver could answer.");
      return answers;
    }),
    examine,
  };
}
