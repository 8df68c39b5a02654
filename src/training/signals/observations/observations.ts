import { z } from "zod";
import { InputError } from "../../../core/errors.ts";
import { episodeFolder } from "../../../experiments/batch.ts";
import { CONCEPTS } from "../../../games/concepts.ts";
import { SMALL_PARAMETERS } from "../../../models/hosted/model.ts";
import { typed } from "../../../report/phrases.ts";
import { keptIn } from "../../coaching/attempts.ts";
import { defineSignal, type Request } from "../../course.ts";
import { exportOrigins, refuseEmpty } from "../../datasets.ts";
import { identityOf } from "../../episodes/cases.ts";
import { chatCasesOf, episodesOf } from "../../episodes/episodes.ts";
import { examineServed } from "./examining.ts";
import { chatOf, coachFor, type Example, tokensIn } from "./examples.ts";
import type { Design } from "./serving.ts";
import { kindOf, vetObserved } from "./vetting.ts";

const USUAL = { epochs: 7, batch: 32, rate: 0.01, rank: 64 };

const UNEVEN =
  'The base reads the payoffs as text and is not trained, so the change is that of the training and the soft tokens together. The projector finds the move, and the frozen model only names it. The control is a training with "blind: true".';
const BLIND =
  "This is a control. Its soft tokens do not see the payoffs, which the base and the tuned model both read as text.";

function refuseIgnored({ training, embedder }: Request): void {
  if (training.training.layers !== undefined) {
    throw training.fault(["training", "layers"], "The model stays frozen, so no layer is tuned.", "Remove it.");
  }
  if (embedder) throw new InputError('--embedder: The signal "observations" uses none.', { fix: "Leave it out." });
}

/** A projector learns to show a frozen model the payoffs, as a few embeddings from which it makes the solver's move. */
export const observations = defineSignal({
  name: "observations",
  settings: z.strictObject({
    concept: z.enum(CONCEPTS).default("equilibrium"),
    tokens: z.int().min(1).max(64).default(8),
    blind: z.boolean().default(false),
  }),
  usual: USUAL,
  async plan({ concept, tokens, blind }, request) {
    const { training, host } = request;
    refuseIgnored(request);
    let kind: Design["observe"] | undefined;
    const { base, cases } = await chatCasesOf(
      request,
      { train: 300, test: 50 },
      (one) => {
        kind ??= kindOf(one);
        return vetObserved(one, concept, kind);
      },
      { takesImages: true },
    );
    const observe = kind as Design["observe"];
    if (blind && observe === "image") {
      const cause = "The control reads the payoffs as text, and a picture has none.";
      throw training.fault(["signal", "observations", "blind"], cause, 'Give the brief "observe: numbers".');
    }
    const { batch, rank } = { ...USUAL, ...training.training };
    const design: Design = { base: base.spec, observe, blind, tokens, width: rank };
    const coach = coachFor(concept, base.billions * 1e9 < SMALL_PARAMETERS);
    const episodes = await episodesOf(
      cases.train,
      { tuned: null, coaching: { name: ["observations", concept], coach } },
      host,
    );
    const tests = await episodesOf(cases.test, { tuned: null }, host);
    const from = blind ? "that are always the same" : `from the ${observe} of the payoffs`;
    let examples: Example[] = [];
    return {
      base,
      method: `The model stays frozen. A projector makes soft tokens ${from}, ${tokens} to a prompt, and learns from the solver's moves for ${concept}.`,
      identity: identityOf(cases),
      cases: { train: cases.train.length, test: cases.test.length },
      // One example of each batch goes through the model.
      workload: { played: [...tests, ...tests], learnt: episodes.filter((_, at) => at % batch === 0) },
      notes: [...cases.notes, blind ? BLIND : UNEVEN],
      isChat: false,
      usage: (folder) => `folkmoot serve-model ${typed(folder)}`,
      async gather(shop) {
        const found = await shop.play("Making examples in", episodes, ({ record }, episode) =>
          keptIn<Example>(record).map(({ seat, ask, ...example }) => ({
            origin: { episode: `runs/${episodeFolder(episode)}`, seat, ask },
            example,
          })),
        );
        const all = found.flatMap((own) => own ?? []);
        examples = all.map(({ example }) => example);
        refuseEmpty(examples, "In no training case was the model's seat asked for a move that the solver could give.");
        const origins = all.map(({ origin }) => origin);
        const files = [
          await shop.export("chat.jsonl", examples.map(chatOf)),
          await exportOrigins(shop, origins, "solver"),
        ];
        return { examples: examples.length, labelledBy: "solver", files };
      },
      async fit(shop) {
        const longest = examples.reduce((most, one) => Math.max(most, tokensIn(one)), 0) + tokens;
        // Only one example at a time takes much memory, so no batch need be split.
        await shop.train({ method: "projector", rows: examples, tokens: longest, more: { design, atOnce: batch } });
        return undefined;
      },
      examine: (shop, tuned) => examineServed(shop, tuned, cases.test, concept),
    };
  },
});
