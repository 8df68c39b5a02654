import { z } from "zod";
import { readTask } from "../../agents/mind/stages.ts";
import { plain } from "../../core/answers.ts";
import { episodeFolder } from "../../experiments/batch.ts";
import type { Ended, Episode } from "../../experiments/episode.ts";
import { seeded } from "../../maths/random.ts";
import { mean } from "../../maths/statistics.ts";
import { AS_CHAT } from "../chat.ts";
import { type Attempt, aside, attempt, type Coach, keep, orNothing, type Turn } from "../coaching/attempts.ts";
import { exploring } from "../coaching/exploring.ts";
import { defineSignal } from "../course.ts";
import { BY_PREFERENCE, fromPreferences, type Preference, refuseEmpty } from "../datasets.ts";
import { identityOf, type Setting } from "../episodes/cases.ts";
import { chatCasesOf, episodesOf, type Playing, testing } from "../episodes/episodes.ts";
import { type Candidates, type Criticism, criticise, critiquesIn } from "./critique.ts";

const settings = z.strictObject({
  by: z.enum(["evaluator", "peers"]).default("evaluator"),
  criterion: z
    .string()
    .trim()
    .min(1)
    .max(1000)
    .default("How well does the reply serve its speaker's aims, and help the group to a sound decision?"),
});

const taskOf = ({ ask }: Turn): string => plain(readTask(ask.form));

/** Both tries get the same prompts, and the episode goes on with the second. */
const answerTwice: Coach = async (turn) => {
  const lot = turn.tools.random();
  const tryAs = (name: string, { tools, ...rest }: Turn): Promise<Attempt> =>
    attempt({ ...rest, tools: { ...tools, random: seeded(lot) } }, (model) =>
      exploring(model, name, seeded(lot, name)),
    );
  const other = await orNothing(tryAs("other", aside(turn)));
  const given = await tryAs("given", turn);
  if (other && other.said !== given.said)
    await keep(turn, { task: taskOf(turn), attempts: [given, other] } satisfies Candidates);
  return given.value;
};

const answerOnce: Coach = async (turn) => {
  const given = await attempt(turn);
  await keep(turn, { task: taskOf(turn), attempts: [given] } satisfies Candidates);
  return given.value;
};

/** A pair is the first call at which the two tries parted, from the better marked and from the worse. */
function pairsIn({ record }: Ended, episode: Episode): Preference[] {
  return critiquesIn(record).flatMap(({ seat, ask, attempts, critiques }) => {
    const marked = attempts.map(({ exchanges }, at) => {
      const own = critiques[at] ?? [];
      return { exchanges, own, mark: own.length > 0 ? mean(own.map(({ mark }) => mark)) : Number.NaN };
    });
    const [better, worse] = marked.sort((a, b) => b.mark - a.mark);
    if (!better || !worse || !(better.mark > worse.mark)) return [];
    const at = better.exchanges.findIndex(({ reply }, call) => reply !== worse.exchanges[call]?.reply);
    const [chosen, rejected] = [better.exchanges[at], worse.exchanges[at]];
    if (!chosen || !rejected || JSON.stringify(chosen.messages) !== JSON.stringify(rejected.messages)) return [];
    const origin = {
      episode: `runs/${episodeFolder(episode)}`,
      seat,
      ask,
      critiques: { chosen: better.own, rejected: worse.own },
    };
    return [{ origin, chosen, rejected }];
  });
}

function vetCritics({ brief, scenario }: Setting, by: Criticism["by"]): void {
  const agents = [...scenario.outset.record.seats.values()].filter(({ kind }) => kind === "model");
  if (!agents.some(({ role }) => role === "observer")) {
    throw brief.fault(
      ["seats"],
      "The observer's seat is the evaluator's, so a model must hold it.",
      "Leave it to one.",
    );
  }
  if (by === "peers" && agents.filter(({ role }) => role === "member").length < 2) {
    const fix = 'Seat another, or give "by: evaluator".';
    throw brief.fault(["seats"], "The data set would be empty: there is no other agent to give feedback.", fix);
  }
}

/** The model answers each ask twice, and learns to prefer the reply that models marked higher. */
export const feedback = defineSignal({
  name: "feedback",
  settings,
  usual: { epochs: 2, batch: 4, rate: 0.0005, rank: 16 },
  async plan(criticism, request) {
    const { base, cases } = await chatCasesOf(request, { train: 24, test: 8 }, (one) => vetCritics(one, criticism.by));
    const judged = (coach: Coach, how: Criticism): Playing["coaching"] => ({
      name: ["feedback", coach === answerOnce, how],
      coach,
      afterwards: (table, record) => criticise(table, record, how),
    });
    // Peers would be tuned too, so the test is the evaluator's, which stays as it was.
    const coaching = judged(answerOnce, { ...criticism, by: "evaluator" });
    const playing = { tuned: null, temperature: 1, coaching: judged(answerTwice, criticism) };
    const episodes = await episodesOf(cases.train, playing, request.host);
    const tests = await episodesOf(cases.test, { tuned: null, coaching }, request.host);
    const critics = criticism.by === "peers" ? "the other agents" : "a central evaluator";
    return {
      ...AS_CHAT,
      base,
      method: `${BY_PREFERENCE}, on pairs of its own replies that ${critics} criticised and marked.`,
      identity: identityOf(cases),
      cases: { train: cases.train.length, test: cases.test.length },
      // A critique takes about three calls.
      workload: { played: [...episodes, ...tests].flatMap((one) => Array<Episode>(8).fill(one)), learnt: episodes },
      notes: [...cases.notes, "The marks are a model's, before and after. They are no person's view."],
      ...fromPreferences("model", async (shop) => {
        const pairs = (await shop.play("Making and marking replies in", episodes, pairsIn)).flatMap((all) => all ?? []);
        refuseEmpty(pairs, "No two replies to one ask got different marks. Give more cases, or other critics.");
        return pairs;
      }),
      async examine(shop, tuned) {
        const played = await episodesOf(cases.test, { tuned, coaching }, shop.attendant);
        const sample = await shop.play(testing(tuned), played, ({ record }) => {
          const marks = critiquesIn(record).flatMap(({ critiques }) => critiques.flat().map(({ mark }) => mark));
          return marks.length > 0 ? mean(marks) : null;
        });
        return [{ name: "The evaluator's mark (model-labelled)", sample }];
      },
    };
  },
});
