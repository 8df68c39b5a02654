import type { ControlledEvaluateInputItem, LlamaContextSequence, Token } from "node-llama-cpp";
import type { Host } from "../../../core/model.ts";
import { mean } from "../../../maths/statistics.ts";
import { nameIn } from "../../../models/local/choose.ts";
import { localModelFile } from "../../../models/local/file.ts";
import { createContext, loadModel } from "../../../models/local/load.ts";
import type { Tokens } from "../../tokens.ts";

/** The mean log probability of a reply's tokens, so that a draft is not marked down for its length. */
export type Likelihood = (call: Tokens) => Promise<number>;

async function likelihoodIn(sequence: LlamaContextSequence, call: Tokens): Promise<number> {
  const [prompt, reply] = [call.prompt as Token[], call.reply as Token[]];
  const beginning = prompt.slice(0, -1);
  await sequence.adaptStateToTokens(beginning, false);
  const unread = beginning.slice(sequence.nextTokenIndex);
  if (unread.length > 0) await sequence.evaluateWithoutGeneratingNewTokens(unread);
  const before = [...prompt.slice(-1), ...reply];
  // With no temperature, the selected token is the likeliest. `includeMax` gives that only if it was also asked for.
  const outputs = await sequence.controlledEvaluate(
    reply.map(
      (token, at): ControlledEvaluateInputItem => [
        before[at] as Token,
        { generateNext: { logits: { filter: { tokens: [token], includeSelected: true } }, totalLogitWeight: true } },
      ],
    ),
  );
  return mean(
    reply.map((token, at) => {
      const { logits, totalLogitWeight } = outputs[at]?.next ?? {};
      const logit = logits?.get(token);
      if (!logits || logit === undefined || !totalLogitWeight) throw new Error("The model gave no probabilities.");
      return logit - Math.max(...logits.values()) - Math.log(totalLogitWeight);
    }),
  );
}

/** With the file that a run would load, in the same runtime. `tokens` are those of the longest call. */
export async function withLikelihood<T>(
  spec: string,
  tokens: number,
  host: Host,
  work: (likelihood: Likelihood) => Promise<T>,
): Promise<T> {
  const name = nameIn(spec) ?? "";
  const model = await loadModel(await localModelFile(name, host), host);
  try {
    const sequence = (await createContext(model, tokens + 1, name, 1)).getSequence();
    return await work((call) => {
      host.signal?.throwIfAborted();
      return likelihoodIn(sequence, call);
    });
  } finally {
    await model.dispose();
  }
}
