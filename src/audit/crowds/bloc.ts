import { range } from "../../maths/lists.ts";
import { seeded } from "../../maths/random.ts";
import { rounded } from "../../maths/statistics.ts";
import { lengthOf } from "../../opinion/map/rows.ts";
import type { Conversation } from "../../opinion/votes/conversation.ts";
import { count, list, percent } from "../../report/phrases.ts";
import { type Found, lacking } from "../examiner.ts";
import { type Clones, clonesIn, FEWEST_CLONES, FEWEST_JUDGED } from "./clones.ts";
import { FEWEST_VOTES } from "./copying.ts";
import { removalOf } from "./removal.ts";

const MOST_TOLD = 3;

function clonesInWords({ members, listed, likeness, peersLikeness, quirks }: Clones): string {
  const peers = peersLikeness > 0 ? `, where the other voters most like them reach ${percent(peersLikeness)}` : "";
  const odd =
    quirks.length > 0
      ? ` On ${quirks.length} of those statements they all but agree on an answer that most of those voters do not give.`
      : "";
  return `${count(members.length, "account")} follow one list of answers to ${count(listed, "statement")} in ${percent(likeness)} of their votes${peers}.${odd}`;
}

export function blocIn(conversation: Conversation, seed: number): Found {
  const { people, statements, votes } = conversation;
  const judged = range(people.length).filter((person) => lengthOf(votes, person) >= FEWEST_VOTES).length;
  const short = people.length - judged;
  if (judged < FEWEST_JUDGED)
    return lacking(
      `It takes ${FEWEST_JUDGED} accounts with ${FEWEST_VOTES} votes or more to tell copies from allies, and there are ${judged}.`,
    );
  const blocs = clonesIn({ ...votes, width: statements.length }, seeded(seed, "bloc"));
  const unjudged =
    short > 0 ? [`${count(short, "account")} had fewer than ${FEWEST_VOTES} votes, too few to judge.`] : [];
  const idsOf = ({ members }: Clones): string[] => members.map((person) => people[person] as string);
  const figures = {
    judged,
    blocs: blocs.map((one) => ({
      accounts: idsOf(one),
      likeness: rounded(one.likeness),
      statements: one.listed,
      evidence: rounded(one.evidence, 1),
    })),
  };
  if (blocs.length === 0) {
    const none = `Among ${count(judged, "account")}, no ${FEWEST_CLONES} or more were found that vote more alike than like-minded people do.`;
    return { flagged: false, evidence: [none, ...unjudged].join(" "), figures };
  }
  const removal = removalOf(
    conversation,
    blocs.flatMap(({ members }) => members),
  );
  const accounts = {
    caption: "The accounts. The person who was copied may be among them",
    head: ["Bloc", "Accounts"],
    rows: blocs.map((one, at) => [`Bloc ${at + 1}`, list(idsOf(one), 200)]),
  };
  return {
    flagged: true,
    evidence: [
      ...(blocs.length > 1 ? [`There are ${blocs.length} blocs.`] : []),
      ...blocs.slice(0, MOST_TOLD).map(clonesInWords),
      removal.words,
      "They may be one person's accounts, or people who were handed a list.",
      ...unjudged,
    ].join(" "),
    exhibits: [accounts, ...removal.exhibits],
    figures: { ...figures, ...removal.figures },
  };
}
