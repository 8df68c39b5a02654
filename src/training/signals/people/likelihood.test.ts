import { expect, it } from "vitest";
import { HOST, SMALLEST } from "../../../../test/training.ts";
import { withTokeniser } from "../../tokens.ts";
import { withLikelihood } from "./likelihood.ts";

it("finds a fitting reply likelier than a muddled one, whatever was read before", async () => {
  const spec = `local:${SMALLEST}`;
  const messages = [{ role: "user", content: "What is the capital of France?" }];
  const [fitting, muddled] = await withTokeniser(spec, HOST, (tokenise) =>
    ["The capital of France is Paris.", "Of is France the turnip capital."].map((reply) =>
      tokenise({ stage: "answer", messages, opening: "", reply }),
    ),
  );
  const [first, other, again] = await withLikelihood(spec, 100, HOST, async (likelihood) => [
    await likelihood(fitting),
    await likelihood(muddled),
    await likelihood(fitting),
  ]);
  expect(first).toBeLessThan(0);
  expect(first).toBeGreaterThan(-1);
  expect(other).toBeLessThan(-4);
  expect(again).toBeCloseTo(first, 1);
});
