import { z } from "zod";
import { digestOf } from "../../../core/digest.ts";
import { stagesOf } from "../../../core/mind.ts";
import type { Instruments } from "../../../core/procedure.ts";
import { episodeFolder } from "../../../experiments/batch.ts";
import type { Episode } from "../../../experiments/episode.ts";
import { quoted } from "../../../formats/wording.ts";
import { seeded } from "../../../maths/random.ts";
import { openEmbedder } from "../../../models/open.ts";
import { mindOf } from "../../../report/setup.ts";
import { inModelFlag, modelSettings } from "../../../run/models.ts";
import { AS_CHAT } from "../../chat.ts";
import { defineSignal, type Request } from "../../course.ts";
import { refuseEmpty } from "../../datasets.ts";
import {
  type Case,
  type Cases,
  casesOf,
  identityOf,
  type Setting,
  settingsOf,
  withModel,
} from "../../episodes/cases.ts";
import { episodesOf, testing } from "../../episodes/episodes.ts";
import type { Shop } from "../../shop.ts";
import { embedderBaseOf, embedderNamed } from "./base.ts";
import { exportLessons, type Lesson, learnLessons, lessonFrom } from "./lessons.ts";
import { hasCollapsed, likenessOf } from "./likeness.ts";
import { recallMarks, recallsOf } from "./recall.ts";
import { type Graded, recalls, searchesIn, searching } from "./searches.ts";
import { LABELLED } from "./useful.ts";

const settings = z.strictObject({
  players: z.enum(["script", "model"]).default("script"),
  /** The most that are taken from one episode. */
  searches: z.int().min(1).max(10_000).default(4),
});

/** For one search with the default embedder, on one core: to test both models on it, and to learn it once. */
const SECONDS = { test: 0.6, learn: 0.4 };

const NO_NOTES =
  'Scripts play for the agents and write no reflections or reasoning, so the embedder meets none. "players: model" has the agents play.';
const COLLAPSED =
  "General likeness has collapsed. Use this embedder only for runs like its training, or train it for fewer steps or at a lower rate.";

/** The learners, and a mediator whose seat is left to the run's model. */
function seatsOf({ scenario, learners }: Setting): string[] {
  const { record, setup } = scenario.outset;
  const chairs = [...record.seats.values()].filter(
    ({ id, role, kind }) => role === "mediator" && kind === "model" && !setup.players[id],
  );
  return [...learners, ...chairs.map(({ id }) => id)];
}

function vetAgenda(setting: Setting): void {
  const { agenda, fault } = setting.brief;
  for (const [at, { procedure }] of agenda.entries()) {
    if (!LABELLED.some((one) => one === procedure)) {
      const cause = `The engine cannot tell which memories are useful in ${quoted(procedure)}.`;
      throw fault(["agenda", at], cause, `Give only ${LABELLED.map((one) => quoted(one)).join(" and ")} steps.`);
    }
  }
  const { setup } = setting.scenario.outset;
  if (agenda.some(({ procedure }) => seatsOf(setting).some((seat) => recalls(setup, seat, procedure)))) return;
  const fix = 'Give "mind: { memory: true }", and leave "context" on.';
  throw fault(["mind"], "The data set would be empty: no agent here searches its memory.", fix);
}

function keepsNotes({ scenario, learners, brief }: Setting): boolean {
  const isGame = brief.agenda.some(({ procedure }) => procedure === "play");
  const minds = learners.map((seat) => stagesOf(mindOf(scenario.outset.setup, seat), isGame));
  return minds.some(({ reflection, reasoning }) => reflection || reasoning);
}

/** `--model` is the agents' chat model, which decides how much they have in sight and how much they recall. */
async function memoryCasesOf(request: Request): Promise<Cases> {
  const { seen, unseen } = await settingsOf({ ...request, embedder: embedderNamed(request) });
  for (const setting of [...seen, ...unseen]) vetAgenda(setting);
  const model = request.model && modelSettings(request.model, ".", inModelFlag);
  const seated = (all: Setting[]): Promise<Setting[]> =>
    Promise.all(all.map((one) => (model ? withModel(one, model, request.host) : one)));
  return casesOf({ seen: await seated(seen), unseen: await seated(unseen) }, request, { train: 80, test: 30 });
}

/** Through the engine's own runtime. */
async function examined(
  shop: Shop,
  tuned: string | null,
  cases: readonly Graded[][],
  isGeneral: boolean,
): Promise<{ recalls: number[][]; likeness: number[] }> {
  const embedder = await openEmbedder(tuned === null ? shop.means.base.spec : `local:${tuned}`, shop.attendant);
  const embed: Instruments["embed"] = (texts) => embedder.embed(texts, shop.attendant.signal);
  try {
    const [advance, all] = [shop.begin(`${testing(tuned)} unseen searches`, cases.length), [] as number[][]];
    for (const searches of cases) advance(all.push(await recallsOf(searches, embed)));
    return { recalls: all, likeness: isGeneral ? await likenessOf(embed) : [] };
  } finally {
    await embedder.close();
  }
}

/** The embedder learns to bring back the memories that were of use to a seat, from the cues that it really had. */
export const memory = defineSignal({
  name: "memory",
  settings,
  usual: { epochs: 1, batch: 4, rate: 0.001, rank: 16 },
  async plan({ players, searches: most }, request) {
    const cases = await memoryCasesOf(request);
    const base = await embedderBaseOf(cases.settings[0]?.scenario.outset.setup.embedder ?? "local", request);
    const coaching = { name: ["memory", players], coach: searching(players) };
    const episodesFor = (some: Case[]): Promise<Episode[]> =>
      episodesOf(some, { tuned: null, coaching, seats: ({ setting }) => seatsOf(setting) }, request.host);
    const [episodes, tests] = [await episodesFor(cases.train), await episodesFor(cases.test)];
    const hasOwnModels = cases.settings.some(({ scenario }) =>
      Object.values(scenario.outset.setup.players).some(({ model }) => model),
    );
    const { general } = request.training;
    let [lessons, unseen, likenessBefore]: [Lesson[], Graded[][] | undefined, number[]] = [[], undefined, []];
    return {
      base,
      isChat: false,
      usage: (folder) => AS_CHAT.usage(folder).replace("--model", "--embedder"),
      method:
        "Contrastive tuning of low-rank adapters, with sentence-transformers and PEFT, to put the memories that were of use to a seat nearest to its cues.",
      identity: identityOf(cases),
      cases: { train: cases.train.length, test: cases.test.length },
      workload: {
        played: players === "model" || hasOwnModels ? [...episodes, ...tests] : [],
        learnt: [],
        seconds: {
          tests: Math.ceil(SECONDS.test * most * tests.length),
          epoch: Math.ceil(SECONDS.learn * most * episodes.length),
        },
      },
      notes: [...cases.notes, ...(players === "script" && cases.settings.some(keepsNotes) ? [NO_NOTES] : [])],
      async gather(shop) {
        if (shop.means.trainer) await base.folder(shop.attendant);
        const found = await shop.play("Gathering searches in", episodes, ({ record }, episode) => {
          const [folder, random] = [`runs/${episodeFolder(episode)}`, seeded(episode.seed, "lessons")];
          return searchesIn(record, most).map((search) => lessonFrom(search, folder, random));
        });
        lessons = found.flatMap((all) => all ?? []);
        refuseEmpty(
          lessons,
          "No seat had a useful memory that was out of its sight. Give more rounds, texts or turns.",
        );
        return exportLessons(shop, lessons);
      },
      fit: async (shop) => learnLessons(shop, lessons, await base.checkpoint(shop.attendant)),
      async examine(shop, tuned) {
        unseen ??= (
          await shop.play("Gathering unseen searches in", tests, ({ record }) => searchesIn(record, most))
        ).map((all) => all ?? []);
        const all = unseen;
        // The file's test cases may change between sittings, and its result stay.
        const name = `recall-${tuned === null ? "base" : "tuned"}-${digestOf([all, general]).slice(0, 12)}`;
        const { recalls: found, likeness } = await shop.once(name, () => examined(shop, tuned, all, general));
        if (tuned === null) likenessBefore = likeness;
        else if (general && hasCollapsed(likenessBefore, likeness)) shop.notes.add(COLLAPSED);
        const alike = { name: "General likeness, on sentence triples", sample: likeness };
        return [...recallMarks(all, found), ...(general ? [alike] : [])];
      },
    };
  },
});
