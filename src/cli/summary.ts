import { count, list, money } from "../report/phrases.ts";
import type { Prospect } from "../run/run.ts";
import { duration } from "./screen.ts";

export function dryRunOf({ estimate, models, recipients }: Omit<Prospect, "carryOut">): { json: object; text: string } {
  const { calls, input, output, cost, seconds, unplanned } = estimate;
  const tokens = `${input.toLocaleString("en")} tokens in and ${output.toLocaleString("en")} out`;
  const figures = [
    `Estimate${models.length > 0 ? ` for ${list(models)}` : ""}: up to ${count(calls, "call")}, about ${tokens}, and ${duration(seconds)}.`,
    `Cost: ${cost === null ? "not known. Give the model a price in a brief" : money(cost)}.`,
  ];
  return {
    json: { dryRun: true, calls, tokens: { input, output }, cost, seconds, models, recipients, unplanned },
    text: [
      ...(calls === 0 && unplanned.length > 0 ? ["The calls and the cost cannot be estimated."] : figures),
      ...(unplanned.length > 0 ? [`Not counted, for want of a plan: ${list(unplanned)}.`] : []),
      recipients.length > 0
        ? `People's words would go to ${list(recipients)}.`
        : "People's words would stay on this machine.",
      "Nothing was sent or written.",
    ].join("\n"),
  };
}
