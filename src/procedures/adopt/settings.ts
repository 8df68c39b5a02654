import { z } from "zod";
import { delegationsOf, quorumOf, shareIn } from "../../choice/adoption/count.ts";
import type { Seat } from "../../core/events.ts";
import type { Company, Misfit, Table, Work } from "../../core/procedure.ts";
import { rosterOf } from "./roster.ts";

/** In YAML a quorum of 5 or a share of 0.75 is a number. */
const figure = (isValid: (text: string) => boolean, error: string, usual: string): z.ZodType<string> =>
  z.preprocess(
    (given) => (typeof given === "number" ? String(given) : given),
    z.string().trim().max(20).refine(isValid, { error }).default(usual),
  );

function isSupermajority(text: string): boolean {
  const share = shareIn(text);
  return share !== null && 2n * share.top > share.bottom && share.top <= share.bottom;
}

const days = z.number().positive().max(365);

export const settings = z.strictObject({
  proposal: z.string().trim().min(1).max(20_000).meta({ title: "Proposal", description: "The text to adopt." }),
  quorum: figure(
    (text) => quorumOf(text, 1) !== null,
    "Give majority, a number of votes such as 5, or a share such as 2/3 or 60%.",
    "majority",
  ).meta({
    title: "Quorum",
    description: "How many must take part: majority, a number of votes such as 5, or a share such as 2/3 or 60%.",
  }),
  silence: z.enum(["absent", "consent", "against"]).default("absent").meta({
    title: "Silence counts as",
    description:
      "Absent: for nothing. Consent: toward the quorum of a review, but not of a vote. Against: as a vote against, but not toward the quorum.",
  }),
  abstention: z.enum(["present", "absent", "against"]).default("present").meta({
    title: "Abstention counts as",
    description:
      "Present: toward the quorum only. Absent: for nothing. Against: toward the quorum, and as a vote against.",
  }),
  ballots: z.enum(["named", "secret"]).default("named").meta({
    title: "Ballots",
    description: "Secret ballots show only totals. Positions and objections are always named.",
  }),
  supermajority: figure(isSupermajority, "Give a share above one half, such as 3/4, 2/3 or 60%.", "3/4").meta({
    title: "Supermajority",
    description: "The share of votes that adopts a text without consensus, such as 3/4, 2/3 or 60%.",
  }),
  perOrganisation: z.boolean().default(false).meta({
    title: "One vote per organisation",
    description: "An organisation votes as more of its voters do, and abstains if they are evenly split.",
  }),
  reviewDays: days.default(14).meta({ title: "Review period in days", description: "For each version of the text." }),
  votingDays: days.default(7).meta({
    title: "Voting period in days",
    description: "For each vote, and for objectors to answer. It ends sooner if all have answered.",
  }),
  order: z.enum(["earliest", "furthest"]).default("earliest").meta({
    title: "Order of rival amendments",
    description: "Earliest: as they were moved. Furthest: the one that changes most is taken first.",
  }),
  rounds: z.int().min(1).max(20).default(3).meta({
    title: "Most rounds of review",
    description: "Each change to the text opens another. The last takes no amendments.",
  }),
});

export type Settings = z.infer<typeof settings>;
export type Rules = Omit<Settings, "proposal">;

export const minutesIn = (period: number): number => Math.max(1, Math.round(period * 24 * 60));

export function misfits(
  { quorum, perOrganisation }: Settings,
  members: readonly Seat[],
  _: unknown,
  record?: Pick<Table, "brought" | "spell">,
): Misfit[] {
  const { places, faults } = rosterOf(
    members,
    record ?? { brought: () => undefined, spell: (value) => value as never },
  );
  const found = faults.map((cause) => ({ cause }));
  if (places.length === 0) {
    return [...found, { cause: "The roster has no voters. Add people who vote: agents and observers do not count." }];
  }
  const votes = delegationsOf(places, perOrganisation).length;
  const needed = quorumOf(quorum, votes) as number;
  const cause = `A quorum of ${needed} cannot be reached, as the roster has only ${votes === 1 ? "1 vote" : `${votes} votes`}. Lower it, or add voters.`;
  return needed > votes ? [...found, { setting: "quorum", cause }] : found;
}

export function plan({ proposal, rounds }: Settings, { present, backgroundTokens }: Company): Work[] {
  const reads = 900 + backgroundTokens + Math.ceil(proposal.length / 2);
  return [{ key: "review", doing: "Reviewing the text", answers: present * rounds, reads, writes: 150 }];
}
