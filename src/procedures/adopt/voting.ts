import { countVotes, speakerFor, type Vote } from "../../choice/adoption/count.ts";
import type { Part } from "../../core/events.ts";
import { choice } from "../../core/forms.ts";
import type { Table } from "../../core/procedure.ts";
import type { Words } from "../../core/words.ts";
import type { Fraction } from "../../maths/fraction.ts";
import type { Motion } from "./motions.ts";
import type { Amendment, Poll } from "./outcome.ts";
import { note, optionsOf, pollPaper } from "./papers.ts";
import * as say from "./prompts.ts";
import { type Body, isPersons, nameOf, seatsOf } from "./roster.ts";
import { minutesIn } from "./settings.ts";
import { stage } from "./stage.ts";
import { amended, type Edit, enacted, type Wording, wordsOf } from "./wording.ts";

interface Question {
  title: string;
  prompt: string;
  show: Part[];
  /** The share that carries it, if not a simple majority. */
  share?: Fraction;
}

export async function poll(table: Table, body: Body, { title, prompt, show, share }: Question): Promise<Poll> {
  const secret = body.rules.ballots === "secret";
  const { answers } = await table.askAll(
    "ballot",
    seatsOf(table, body, "voter", "alternate"),
    choice(optionsOf(say.VOTES), { prompt }),
    { title, show, minutes: minutesIn(body.rules.votingDays), ...(secret ? { secret } : { heardBy: "all" }) },
  );
  const cast = new Map(answers.filter(isPersons).map(({ seat, value }) => [seat.id, value[0] as Vote]));
  const speakers = new Set(body.places.map((place) => speakerFor(place, cast)));
  // Even who took part in a secret vote is left out: with a unanimous count it would tell how they voted.
  const ballots = secret ? null : Array.from(cast, ([seat, vote]) => ({ seat, vote, counts: speakers.has(seat) }));
  const count = countVotes(body.places, cast, body.counting, share);
  table.tell("count", pollPaper(title, { ...count, ballots }, body.rules));
  return { ...count, ballots };
}

function moverOf({ seat, reason, suggestedBy }: Motion): Part[] {
  const credit = suggestedBy === "model" ? say.MODELS_WORDING : say.MEDIATORS_WORDING;
  return [note(nameOf(seat), say.MOVER), reason ? note(reason, say.MOVERS_REASON) : note(credit)];
}

/** A carried amendment's wording is the group's. It is copied, so that it stays whole if its mover is erased. */
interface Decision {
  amendment: Amendment;
  edits: Edit[];
  wordingOf?: string;
}

/**
 * Decides each motion once its earlier rivals are decided, and shows it against the text as they have left it.
 * Motions that are not rivals are put at the same time, which comes to the same as putting them in turn.
 */
export async function takeAmendments(
  table: Table,
  body: Body,
  { wording, motions, first }: { wording: Wording; motions: readonly Motion[]; first: number },
): Promise<{ amendments: Amendment[]; next: Wording | null }> {
  const decided = new Map<number, Decision>();
  const fateOf = (place: number): Amendment["fate"] | undefined => decided.get(place)?.amendment.fate;
  const editsWith = (extra?: number): Edit[] =>
    motions.flatMap(({ edits }, place) => (place === extra ? edits : (decided.get(place)?.edits ?? [])));
  const present = new Set(table.members.flatMap(({ id, erased }) => (erased ? [] : id)));

  /** The later motions that carrying one would end. */
  function rivalsOf(place: number, before: Words): Part[] {
    return motions.flatMap(({ seat, clashes, repeats }, other): Part[] => {
      const isAlive = present.has(seat) && repeats === null && !clashes.some((rival) => fateOf(rival) === "carried");
      if (!isAlive || !clashes.includes(place)) return [];
      const after = wordsOf(amended(wording, editsWith(other)));
      return [{ kind: "difference", title: say.rivalWaits(first + other), before, after, notice: true }];
    });
  }

  function take(place: number): Promise<Decision> {
    const motion = motions[place] as Motion;
    const { seat, reason, suggestedBy, edits, rivals, clashes, repeats } = motion;
    const number = first + place;
    const moved = {
      number,
      seat,
      reason,
      suggestedBy,
      text: wordsOf(amended(wording, edits)),
      fellTo: null,
      poll: null,
    };
    const beaten =
      clashes.find((rival) => fateOf(rival) === "carried") ??
      rivals.find((rival) => (motions[rival]?.repeats ?? rival) === repeats && fateOf(rival) !== "withdrawn");
    return stage(table, `amendment-${number}`, async (floor): Promise<Decision> => {
      const title = say.amendment(number);
      if (!present.has(seat)) {
        floor.tell("fate", [note(say.AMENDMENT_FATES.withdrawn, title)]);
        return { amendment: { ...moved, text: wordsOf(wording), fate: "withdrawn" }, edits: [] };
      }
      if (beaten !== undefined) {
        const difference: Part = { kind: "difference", title, before: wordsOf(wording), after: moved.text };
        floor.tell("fate", [difference, note(say.fell(first + beaten))]);
        return { amendment: { ...moved, fate: "fell", fellTo: first + beaten }, edits: [] };
      }
      const [before, after] = [wordsOf(amended(wording, editsWith())), wordsOf(amended(wording, editsWith(place)))];
      const show: Part[] = [
        { kind: "difference", title, before, after },
        ...moverOf(motion),
        ...rivalsOf(place, before),
      ];
      const count = await poll(floor, body, { title: say.voteOnAmendment(number), prompt: say.AMEND, show });
      const fate = count.isCarried ? "carried" : count.isQuorate ? "lost" : "no-quorum";
      floor.tell("fate", [note(say.AMENDMENT_FATES[fate], title)]);
      if (!count.isCarried) return { amendment: { ...moved, fate, poll: count }, edits: [] };
      const carried = enacted(floor, edits);
      return {
        amendment: { ...moved, text: wordsOf(amended(wording, carried)), fate, poll: count },
        edits: carried,
        ...(suggestedBy === null && { wordingOf: seat }),
      };
    });
  }

  while (decided.size < motions.length) {
    const ready = motions.flatMap(({ rivals }, place) =>
      !decided.has(place) && rivals.every((rival) => decided.has(rival)) ? [place] : [],
    );
    for (const one of await Promise.all(ready.map(take))) decided.set(one.amendment.number - first, one);
  }
  const edits = editsWith();
  return {
    amendments: motions.map((_, place) => (decided.get(place) as Decision).amendment),
    next: edits.length > 0 ? amended(wording, edits) : null,
  };
}
