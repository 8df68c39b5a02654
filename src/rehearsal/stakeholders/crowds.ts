import type { RecordIndex } from "../../core/record.ts";
import type { Store } from "../../core/store.ts";
import { rounded } from "../../maths/statistics.ts";
import { countsOf, tallyOf, totalOf } from "../../opinion/map/counts.ts";
import { mapOf } from "../../opinion/map/map.ts";
import type { Counts } from "../../opinion/map/shape.ts";
import { type Conversation, isInPlay } from "../../opinion/votes/conversation.ts";
import { FEWEST } from "../../procedures/ground/agreement.ts";
import type { Listening } from "../../procedures/listen/listen.ts";
import { everyoneAt } from "../../procedures/opinions/crowd.ts";
import { type Camp, groupsIn } from "../../report/proceedings/camps.ts";
import { outcomeAt } from "../../report/proceedings/readings.ts";
import type { Moment } from "../../report/proceedings/stances.ts";
import type { Party } from "../../report/stakeholders/shape.ts";
import { conversationIn, listeningsIn } from "../../run/polis.ts";
import { type Footing, groupOf } from "./parties.ts";

// A crowd's votes on statements, by opinion group, as its map shows them.

const EVERYONE = "All who voted";

function footingOf(
  party: Party,
  moment: Moment,
  { id, text }: { id: string; text: string },
  counts: Counts,
): Footing[] {
  const answers = totalOf(counts);
  if (answers < FEWEST) return [];
  const ends: [string, string] = ["All disagree", "All agree"];
  const matter = { id: `statement ${moment.step} ${id}`, label: text || `Statement ${id}`, ends };
  return [
    { party, matter, moment, answers, basis: party.basis, value: rounded((counts.agree - counts.disagree) / answers) },
  ];
}

function footingsIn(conversation: Conversation, known: readonly Camp[], moment: Moment): Footing[] {
  const { people, statements, votes } = conversation;
  const places = new Map(people.map((id, at) => [id, at]));
  const groups = known.length > 0 ? known : people.length > 0 ? mapOf(conversation).groups : [];
  return (groups.length > 0 ? groups : [{ name: EVERYONE, members: people }]).flatMap(({ name, members }) => {
    const party = groupOf(moment.step ? `${name}, in ${moment.step}` : name, members.length, "person");
    const tally = tallyOf(
      votes,
      statements.length,
      members.flatMap((id) => places.get(id) ?? []),
    );
    return statements.flatMap((one, at) => (isInPlay(one) ? footingOf(party, moment, one, countsOf(tally, at)) : []));
  });
}

/** Where only agents voted, a finished step holds their map. */
function simulatedIn(record: RecordIndex, moment: Moment): Footing[] {
  const map = record.spell(outcomeAt<Listening>(record, moment.step)?.simulation);
  if (!map) return [];
  const parties = map.groups.map(({ name, members }) =>
    groupOf(`${name}, in ${moment.step}`, members.length, "simulated"),
  );
  const everyone = groupOf(`${EVERYONE}, in ${moment.step}`, map.participants, "simulated");
  return map.details
    .filter(({ state }) => state === "open")
    .flatMap((one) =>
      parties.length > 0
        ? parties.flatMap((party, at) => footingOf(party, moment, one, one.byGroup[at] as Counts))
        : footingOf(everyone, moment, one, one.all),
    );
}

export async function crowdsIn(record: RecordIndex, source: Pick<Store, "read">): Promise<Footing[]> {
  const brought = everyoneAt(record)?.conversation;
  const start = { step: "", title: "Votes brought to the table", position: -1 };
  const found = brought ? [footingsIn(brought, groupsIn(record), start)] : [];
  for (const asked of listeningsIn(record)) {
    const moment = { step: asked.step, title: "Votes on statements", position: record.positionOf(asked) };
    const conversation = await conversationIn(record, source, asked);
    found.push(conversation ? footingsIn(conversation, [], moment) : [], simulatedIn(record, moment));
  }
  return found.flat();
}
