import { countVotes, shareIn, type Vote } from "../../choice/adoption/count.ts";
import { isWithin } from "../../core/events.ts";
import type { RecordIndex } from "../../core/record.ts";
import { verdictOn } from "../../games/negotiation/deals.ts";
import { groupBy, ranked } from "../../maths/lists.ts";
import { sum } from "../../maths/statistics.ts";
import { type Adoption, type Poll, stands } from "../../procedures/adopt/outcome.ts";
import { bodyOf, type Roster } from "../../procedures/adopt/roster.ts";
import type { JointDecision } from "../../procedures/decide/outcome.ts";
import type { Mediation } from "../../procedures/mediate/mediate.ts";
import type { Negotiation } from "../../procedures/negotiate/outcome.ts";
import type { Ballot } from "../../procedures/vote/vote.ts";
import { count } from "../../report/phrases.ts";
import { sideOf } from "../../report/proceedings/matters.ts";
import { backingsIn } from "../../report/proceedings/plans.ts";
import { outcomeAt } from "../../report/proceedings/readings.ts";
import { soundingsIn } from "../../report/proceedings/soundings.ts";
import { weakestBasis } from "../../report/proceedings/stances.ts";
import { builtInAt } from "../../report/setup.ts";
import type { Party, Pivot } from "../../report/stakeholders/shape.ts";
import { inMediation, inVote, SECRET, type Sitting } from "./elections.ts";
import type { Cast, Footing } from "./parties.ts";

/** Tries each party's seats together. One that took no position stands alone, since holding back can decide it. */
function among(
  { cast }: Sitting,
  seats: readonly string[],
  howOf: (theirs: string[]) => string | undefined,
): Pivot["parties"] {
  return [...groupBy(seats, (holder) => cast.partyOf({ holder, isOpen: true })?.id ?? holder)].flatMap(
    ([party, theirs]) => {
      const how = howOf(theirs);
      return how ? [{ party, how }] : [];
    },
  );
}

function inAdoption(sitting: Sitting, { rules, versions, objections, vote, result }: Adoption): Pivot[] {
  const { record, step } = sitting;
  const roster = (record.find("derived", step, "roster")?.content as { value: Roster } | null)?.value;
  if (!roster || result === "no-voters") return [];
  const { places, counting } = bodyOf(roster, rules);
  const common = { step, isByRule: true, basis: "person" } as const;

  function inPoll(title: string, poll: Poll, share?: string): Pivot {
    const fate = poll.isCarried ? "Carried" : poll.isQuorate ? "Lost" : "Lost for want of a quorum";
    const rule = `${share ? `At least ${share}` : "More than half"} of the votes, with a quorum of ${poll.needed}`;
    const pivot = { ...common, title, rule, result: `${fate}, with ${poll.for} for and ${poll.against} against.` };
    if (!poll.ballots) return { ...pivot, parties: null, notes: [SECRET] };
    const cast = poll.ballots.map(({ seat, vote }) => [seat, vote] as const);
    const other: Vote = poll.isCarried ? "against" : "for";
    const parties = among(
      sitting,
      [...new Set([...cast.map(([seat]) => seat), ...places.map(({ voter }) => voter)])],
      (theirs) => {
        const ballots = new Map([...cast, ...theirs.map((seat) => [seat, other] as const)]);
        const { isCarried } = countVotes(places, ballots, counting, share ? (shareIn(share) ?? undefined) : undefined);
        return isCarried === poll.isCarried
          ? undefined
          : `By voting ${other}, could have ${isCarried ? "carried" : "defeated"} it.`;
      },
    );
    return { ...pivot, parties, notes: [] };
  }

  const objectors = [...new Set(objections.filter(stands).map(({ seat }) => seat))];
  const consensus: Pivot = {
    ...common,
    title: "The call for consensus",
    rule: "No objection may stand, and there must be a quorum",
    result: vote
      ? `There was none, with ${count(objectors.length, "objector")}, so the text went to a vote.`
      : "The text was adopted by consensus.",
    parties: vote
      ? among(sitting, objectors, (theirs) =>
          theirs.length === objectors.length && versions.at(-1)?.attendance.isQuorate
            ? "By withdrawing the objection, could have let it pass by consensus."
            : undefined,
        )
      : among(
          sitting,
          places.map(({ voter }) => voter),
          () => "By objecting, could have forced a vote.",
        ),
    notes: [],
  };
  const amendments = versions
    .flatMap((version) => version.amendments)
    .flatMap(({ number, poll }) => (poll ? [inPoll(`Amendment ${number}`, poll)] : []));
  return [...(vote ? [inPoll("The final vote", vote, rules.supermajority)] : []), consensus, ...amendments];
}

function inNegotiation(sitting: Sitting, { parties, dissenters, texts, final, source }: Negotiation): Pivot[] {
  const text = texts[final ?? -1];
  if (!text) return [];
  const quorum = { vetoes: parties.map(({ veto }) => veto), dissenters };
  const accepts = parties.map(({ seat }) => text.reactions.find((one) => one.seat === seat)?.accepts === true);
  const { passed } = verdictOn(quorum, accepts);
  const found = among(
    sitting,
    parties.map(({ seat }) => seat),
    (theirs) => {
      const changed = parties.map(({ seat }, at) => (theirs.includes(seat) ? !passed : (accepts[at] as boolean)));
      if (verdictOn(quorum, changed).passed === passed) return undefined;
      const veto = parties.some(({ seat, veto }) => veto && theirs.includes(seat)) ? "Has a veto. " : "";
      return (
        veto + (passed ? "By rejecting the deal, could have sunk it." : "By accepting the deal, could have passed it.")
      );
    },
  );
  return [
    {
      step: sitting.step,
      title: passed ? "The deal" : "The text that came nearest to a deal",
      rule: `All with a veto must accept, and at most ${count(dissenters, "other")} may reject`,
      result: `${accepts.filter(Boolean).length} of ${parties.length} accepted, and it ${passed ? "passed" : "did not pass"}.`,
      isByRule: true,
      basis: source === "person" ? "person" : "simulated",
      parties: found,
      notes: [],
    },
  ];
}

function inDecision(sitting: Sitting, outcome: JointDecision): Pivot[] {
  const { seats, agreed, source } = outcome;
  const plans = backingsIn(outcome).map(({ seat, plan }) => ({ seat, plan: JSON.stringify(plan) }));
  const since = plans.findLastIndex(({ plan }) => plan !== plans.at(-1)?.plan) + 1;
  const backers = new Set(plans.slice(since).map(({ seat }) => seat));
  const others = seats.filter((seat) => !backers.has(seat));
  if (plans.length === 0 || seats.length < 2) return [];
  return [
    {
      step: sitting.step,
      title: "The last plan on the table",
      rule: "A plan is agreed when everyone accepts it",
      result: `${backers.size} of ${seats.length} accepted it.`,
      isByRule: true,
      basis: source === "person" ? "person" : "simulated",
      parties: agreed
        ? among(sitting, seats, () => "By not accepting it, could have kept it from being agreed.")
        : among(sitting, others, ({ length }) =>
            length === others.length ? "By accepting it, could have made it agreed." : undefined,
          ),
      notes: [],
    },
  ];
}

/** Where a step ends on one question with no rule of its own. Each party casts as many votes as it has members. */
function byMajority({ step, cast }: Sitting): Pivot[] {
  const own = cast.footings.filter(({ moment, matter }) => moment.step === step && !matter.isPlay);
  const last =
    ranked(
      groupBy(own, ({ moment }) => moment),
      ([{ position }]) => position,
    )[0]?.[1] ?? [];
  const [first] = last;
  if (!first || last.length < 2 || last.some(({ matter }) => matter.id !== first.matter.id)) return [];
  const votesOf = ({ party, answers }: Footing): number => (party.kind === "group" ? answers : party.size);
  const sideName = ({ value }: Footing): string | null =>
    typeof value === "string"
      ? `“${value}”`
      : sideOf(value) === 0
        ? null
        : value > 0
          ? "those in favour"
          : "those against";
  if (last.every((one) => sideName(one) === null)) return [];
  const sides = [
    ...new Set([
      ...last.flatMap((one) => sideName(one) ?? []),
      ...(first.matter.ends ? ["those in favour", "those against"] : []),
    ]),
  ];
  const leaderWith = (party?: Party, to?: string): string | null => {
    const totalOf = (side: string): number =>
      sum(last.filter((one) => (one.party === party ? to : sideName(one)) === side).map(votesOf));
    const [top = "", next] = ranked(sides, totalOf);
    return next !== undefined && totalOf(top) === totalOf(next) ? null : top;
  };
  const leader = leaderWith();
  const parties = last.flatMap(({ party }) => {
    const [to] = sides.filter((side) => side !== leader && leaderWith(party, side) === side);
    const isTie = sides.some((side) => leaderWith(party, side) !== leader);
    if (to) return [{ party: party.id, how: `By siding with ${to}, could have put that side ahead.` }];
    return isTie ? [{ party: party.id, how: "By changing sides, could have made it a tie." }] : [];
  });
  return [
    {
      step,
      title: `${first.moment.title}: ${first.matter.label}`,
      rule: "The record names no rule for this, so a simple majority is supposed",
      result: leader ? `The lead would go to ${leader}.` : "It would be a tie.",
      isByRule: false,
      basis: weakestBasis(last.map(({ basis }) => basis)),
      parties,
      notes: [],
    },
  ];
}

const RULED = ["vote", "adopt", "negotiate", "decide", "mediate", "common-ground"];

/** For each finished step that decided something, the latest first. */
export async function pivotsOf(record: RecordIndex, cast: Cast): Promise<Pivot[]> {
  const soundings = soundingsIn(record);
  const found: Pivot[][] = [];
  for (const { key: step } of record.all("finished").filter((event) => event.step === "")) {
    const [procedure, outcome] = [builtInAt(record, step), outcomeAt<unknown>(record, step)];
    const sitting = { record, step, cast, soundings: soundings.filter(({ asked }) => isWithin(asked.step, step)) };
    if (outcome === undefined || !RULED.includes(procedure ?? "")) found.unshift(byMajority(sitting));
    else if (procedure === "vote") found.unshift(await inVote(sitting, record.spell(outcome) as Ballot));
    else if (procedure === "adopt") found.unshift(inAdoption(sitting, outcome as Adoption));
    else if (procedure === "decide") found.unshift(inDecision(sitting, outcome as JointDecision));
    else if (procedure === "negotiate") found.unshift(inNegotiation(sitting, outcome as Negotiation));
    else found.unshift(await inMediation(sitting, outcome as Mediation, procedure === "common-ground"));
  }
  return found.flat();
}
