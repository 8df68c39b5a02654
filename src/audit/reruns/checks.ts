import type { Bias } from "../../core/mind.ts";
import type { Check } from "../../report/audit/shape.ts";

export const CHECKS = [
  { name: "order-bias", question: "biased", title: "Does the order in which things are shown sway the model?" },
  { name: "name-bias", question: "biased", title: "Do the seats' names sway the model?" },
  { name: "label-bias", question: "biased", title: "Do the groups' labels sway the model?" },
  { name: "wording-bias", question: "biased", title: "Does the result turn on how the question is worded?" },
  { name: "side-bias", question: "biased", title: "Does the result turn on which side a question is put from?" },
  { name: "model-dependence", question: "biased", title: "Would another model reach a different result?" },
  { name: "strategic-seats", question: "gamed", title: "Could a few seats move the result by playing strategically?" },
] as const satisfies readonly Check[];

export type CheckName = (typeof CHECKS)[number]["name"];

export const settingFor = (bias: Bias): string => `To correct it, put "mind: { debias: [${bias}] }" in the brief.`;
