import type { Order } from "../shapes/studies.ts";
import type { Kind } from "./kind.ts";

/** Every kind of study. Each is loaded only by the process that works on one. */
export const KINDS: { [Name in Order["kind"]]: () => Promise<Kind<Name>> } = {
  audit: async () => (await import("./kinds/audits.ts")).ofRun,
  "file-audit": async () => (await import("./kinds/audits.ts")).ofFiles,
  stakeholders: async () => (await import("./kinds/stakeholders.ts")).stakeholders,
  question: async () => (await import("./kinds/replies.ts")).question,
  objections: async () => (await import("./kinds/replies.ts")).objections,
  draft: async () => (await import("./kinds/draft.ts")).draft,
  rehearsal: async () => (await import("./kinds/rehearsal.ts")).rehearsal,
  assessment: async () => (await import("./kinds/assessment.ts")).assessment,
  consultation: async () => (await import("./kinds/consultation.ts")).consultation,
  mediation: async () => (await import("./kinds/consultation.ts")).mediation,
};
