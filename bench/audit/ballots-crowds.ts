import { blocIn } from "../../src/audit/crowds/bloc.ts";
import { burstIn } from "../../src/audit/crowds/burst.ts";
import { readSubject } from "../../src/audit/read.ts";
import { range } from "../../src/maths/lists.ts";
import { oneOf, type Random, sample, seeded } from "../../src/maths/random.ts";
import type { Conversation } from "../../src/opinion/votes/conversation.ts";
import { type Account, accountsIn, alliesOf, copiesOf, timed, withAccounts, yeaSayersLike } from "../../test/crowds.ts";
import { planted } from "../../test/planted-votes.ts";
import { publicData } from "../../test/public-data.ts";
import type { Figure } from "../figure.ts";
import { Rates } from "./ballots-rates.ts";

/** The checks were developed on the other three, but for the rule on handfuls, which came from bowling-green. */
const HELD_OUT = ["london-youth-policing", "nz-taxes", "austria-climate", "bowling-green"];
const DEVELOPED_ON = ["15-per-hour-seattle", "brexit-consensus", "vtaiwan-uberx"];
const PLANTED = 30;
const FEWEST_VOTES = 15;
const TRIALS = 5;

interface Real {
  name: string;
  conversation: Conversation;
  all: Account[];
  keen: Account[];
}

async function realOnes(names: readonly string[]): Promise<Real[]> {
  if (!publicData("polis")) return [];
  const subjects = await Promise.all(names.map((name) => readSubject(publicData("polis", name))));
  return subjects.map(({ conversations: [{ conversation }] }, at) => {
    const all = accountsIn(conversation);
    return { name: names[at], conversation, all, keen: all.filter(({ length }) => length >= FEWEST_VOTES) };
  });
}

/** Found means that the flag names most of the planted accounts, and that they are most of those it names. */
function isCaught({ figures }: ReturnType<typeof blocIn>): boolean {
  const groups = (figures?.blocs ?? figures?.bursts ?? []) as { accounts: string[] }[];
  return groups.some(({ accounts }) => {
    const theirs = accounts.filter((id) => id.startsWith("planted")).length;
    return 2 * theirs > Math.max(PLANTED, accounts.length);
  });
}

export async function benchBloc(): Promise<Figure[]> {
  const rates = new Rates();
  const copies = {
    exact: {},
    "10% noise": { noise: 0.1 },
    "70% overlap": { overlap: 0.7 },
    "noise and overlap": { noise: 0.1, overlap: 0.7 },
  };
  for (const { name, conversation, all, keen } of await realOnes(HELD_OUT)) {
    for (const trial of range(TRIALS)) {
      const random = seeded("copies", name, trial);
      const check = (added: Account[], own = all) => blocIn(withAccounts(conversation, own, added), trial);
      for (const [how, blur] of Object.entries(copies))
        rates.found(
          `bloc: copies, ${how}`,
          isCaught(check(copiesOf(oneOf(keen, random), PLANTED, random, blur))),
          name,
        );
      const real = trial === 0 ? all : sample(all, Math.round(0.8 * all.length), random);
      rates.alarm("bloc: real voters", check([], real).flagged, name);
      rates.alarm("bloc: honest allies", check(alliesOf(oneOf(keen, random), all, PLANTED, random)).flagged, name);
      rates.alarm("bloc: yea-sayers", check(yeaSayersLike(keen, PLANTED, random, (trial % 2) * 0.05)).flagged, name);
    }
  }
  for (const seed of range(30)) {
    const camps = {
      sizes: [
        [120, 80],
        [100, 60, 30],
        [150, 30],
      ][seed % 3],
      statements: 40,
      loyalty: [0.8, 0.9][seed % 2],
      seed: 100 + seed,
    };
    rates.alarm("bloc: generated camps", blocIn(planted(camps).conversation, seed).flagged);
  }
  return rates.figures();
}

const atRandom = (like: readonly Account[], random: Random): Account[] =>
  like.map((account) => account.map(({ statement }) => ({ statement, vote: random() < 0.5 ? 1 : -1 })));

export async function benchBurst(): Promise<Figure[]> {
  const rates = new Rates();
  for (const { name, conversation, all, keen } of await realOnes([...HELD_OUT, ...DEVELOPED_ON])) {
    if (!conversation.votes.times) continue;
    const isHeldOut = HELD_OUT.includes(name);
    for (const trial of range(isHeldOut ? 2 * TRIALS : 1)) {
      const random = seeded("burst", name, trial);
      const check = (added: Account[], own = all) => burstIn(withAccounts(conversation, own, added));
      const real = trial === 0 ? all : sample(all, Math.round(0.8 * all.length), random);
      rates.alarm(
        `burst: real voters${isHeldOut ? "" : ", in the conversations developed on"}`,
        check([], real).flagged,
        name,
      );
      if (!isHeldOut) continue;
      // At the time of some real vote, so mostly while the conversation is busy.
      const arriving = (accounts: Account[], over: number, pace: number) =>
        check(timed(accounts, oneOf(oneOf(keen, random), random).time, over, pace, random));
      const people = () => range(PLANTED).map(() => oneOf(keen, random));
      rates.found("burst: a script, over 10 minutes", isCaught(arriving(atRandom(people(), random), 600, 0.3)), name);
      rates.found(
        "burst: at a reader's pace, within 30 seconds",
        isCaught(arriving(atRandom(people(), random), 30, 5)),
        name,
      );
      const copies = copiesOf(oneOf(keen, random), PLANTED, random, { noise: 0.05 });
      rates.found("burst: one mind, over 5 minutes", isCaught(arriving(copies, 300, 5)), name);
      rates.alarm("burst: an audience, over 5 minutes", arriving(people(), 300, 5).flagged, name);
    }
  }
  return rates.figures();
}
