import { modelAgent } from "../../../agents/agent.ts";
import type { Tools } from "../../../core/participant.ts";
import { meanOrNull, sum } from "../../../maths/statistics.ts";
import { count } from "../../../report/phrases.ts";
import type { Exchange } from "../../coaching/attempts.ts";
import { BY_PREFERENCE, fromPreferences, refuseEmpty } from "../../datasets.ts";
import { testing } from "../../episodes/episodes.ts";
import type { Shop } from "../../shop.ts";
import { withTokeniser } from "../../tokens.ts";
import { type Drafting, type Judgement, majoritiesOf, type Room, roomOf } from "./draftings.ts";
import { withLikelihood } from "./likelihood.ts";
import { leftOutBy, messagesIn, withSeating } from "./seating.ts";
import { type Setting, type Tuner, tokensAmong } from "./tuner.ts";
import { creditFor } from "./verdicts.ts";

/** A drafting, with the call in which the mediator would write any given draft. */
interface Prompted {
  judgements: Judgement[];
  callFor(draft: string): Exchange;
}

/** The agent is stopped at its first call, since only the prompt is wanted. */
async function promptFor({ ask, view, judgements }: Drafting, tools: Tools): Promise<Prompted> {
  const model = await tools.model();
  const stop = new Error("The prompt has been taken.");
  let prompted: Prompted | undefined;
  const write: typeof model.write = (stage, prompt, { schema }) => {
    const replyOf = (draft: string): string => (schema ? JSON.stringify({ answer: draft }) : draft);
    const messages = messagesIn(prompt);
    prompted = { judgements, callFor: (draft) => ({ stage, messages, opening: "", reply: replyOf(draft) }) };
    throw stop;
  };
  try {
    await modelAgent.answer(ask, view, { ...tools, model: async () => ({ ...model, write }) });
  } catch (error) {
    if (error !== stop) throw error;
  }
  return prompted as Prompted;
}

/** For each room. The tuned model is asked as its base is, so the base's prompts serve for both. */
function promptsFor(rooms: readonly Room[], { base, encoders }: Setting, shop: Shop): Promise<Prompted[][]> {
  return withSeating(base.settings, encoders, shop, async ({ toolsFor }) => {
    const all: Prompted[][] = [];
    for (const { id, draftings } of rooms) {
      const made = await Promise.all(draftings.map((one) => promptFor(one, toolsFor(id)).catch(leftOutBy(shop))));
      all.push(made.filter((one) => one !== undefined));
    }
    return all;
  });
}

const draftsIn = (judgements: readonly Judgement[]): string[] => [
  ...new Set(judgements.flatMap(({ better, worse }) => [better, worse])),
];

const draftsOf = (rooms: readonly Room[]): string[] =>
  draftsIn(rooms.flatMap(({ draftings }) => draftings.flatMap(({ judgements }) => judgements)));

/** For each room, the share of its people's judgements in which the model is likelier to write the better draft. */
async function agreementIn(
  rooms: Prompted[][],
  base: string,
  tuned: string | null,
  shop: Shop,
): Promise<(number | null)[]> {
  const tokenised = await withTokeniser(base, shop.attendant, (tokenise) =>
    rooms.map((room) =>
      room.map(({ judgements, callFor }) => ({
        judgements,
        calls: draftsIn(judgements).map((draft) => ({ draft, ...tokenise(callFor(draft)) })),
      })),
    ),
  );
  const calls = tokenised.flat().flatMap((one) => one.calls);
  const longest = calls.reduce((most, { prompt, reply }) => Math.max(most, prompt.length + reply.length), 1);
  return withLikelihood(tuned === null ? base : `local:${tuned}`, longest, shop.attendant, async (likelihood) => {
    const advance = shop.begin(`${testing(tuned)} unseen rooms`, rooms.length);
    const shares: (number | null)[] = [];
    for (const [at, room] of tokenised.entries()) {
      const share = await shop.once(`${tuned === null ? "base" : "tuned"}-case-${at + 1}`, async () => {
        const credits: number[][] = [];
        for (const { judgements, calls } of room) {
          const odds = new Map<string, number>();
          for (const call of calls) odds.set(call.draft, await likelihood(call));
          credits.push(judgements.map(({ better, worse }) => creditFor(odds.get(better) ?? 0, odds.get(worse) ?? 0)));
        }
        return meanOrNull(credits.flat());
      });
      advance(shares.push(share));
    }
    return shares;
  });
}

/** The model learns to prefer, on the mediator's prompts, the drafts that people ranked higher or rewrote. */
export const mediator: Tuner<Room> = {
  nouns: ["room", "rooms"],
  needs:
    "a room whose mediator was asked for a draft, and someone who agreed and then ranked or rewrote drafts that hold only words that may be used",
  casesIn: roomOf,
  contentOf: ({ draftings }) =>
    draftings.map(({ ask, view, judgements }) => [ask, view.briefing, view.heard(), judgements]),
  tokensOf({ draftings }) {
    const promptOf = ({ ask, view }: Drafting): number =>
      tokensAmong([ask.form, ask.show, view.briefing, view.heard()]);
    // Each pair is read by the base too.
    const learnt = draftings.flatMap((one) =>
      majoritiesOf(one.judgements).map((pair) => 2 * (promptOf(one) + tokensAmong(pair))),
    );
    return {
      tested: sum(draftings.map((one) => promptOf(one) + tokensAmong(draftsIn(one.judgements)))),
      learnt: sum(learnt),
    };
  },
  callsOf: ({ draftings }) => sum(draftings.map(({ judgements }) => draftsIn(judgements).length)),
  courseOf({ train, test }, setting) {
    const [learnt, tested] = [new Set(draftsOf(train)), draftsOf(test)];
    const known = tested.filter((draft) => learnt.has(draft)).length;
    const repeated = `The rooms for training had ${known} of the test's ${count(tested.length, "draft")} too, so for those only the people are unseen.`;
    return {
      method: `${BY_PREFERENCE}, on drafts that people ranked or rewrote.`,
      notes: [
        "The figure says which of two given drafts the mediator is likelier to write. Nobody has judged the drafts that it now writes.",
        ...(known > 0 ? [repeated] : []),
      ],
      ...fromPreferences("people", async (shop) => {
        const pairs = (await promptsFor(train, setting, shop)).flatMap((room, at) =>
          room.flatMap(({ judgements, callFor }) =>
            majoritiesOf(judgements).map(({ better, worse, by }) => ({
              origin: { case: at + 1, by },
              chosen: callFor(better),
              rejected: callFor(worse),
            })),
          ),
        );
        refuseEmpty(pairs, "Those who agreed were evenly split on every pair of drafts that fits the model's context.");
        return pairs;
      }),
      async examine(shop, tuned) {
        const sample = await agreementIn(await promptsFor(test, setting, shop), setting.base.spec, tuned, shop);
        return [{ name: "Pairs of drafts that it orders as people did", sample }];
      },
    };
  },
};
