// What English wording shows of a writer's side. In other languages the embeddings go without it.

const anyOf = (words: string): string => `\\b(?:${words.split(/,\s+/).join("|")})\\b`;
const WRITER = "(?:I|we)(?:['’](?:m|re|d)| am| are| would| do)?(?: be)?(?: \\w+ly| very much| very| also| all| do)?";
const PLAN = "(?:idea|plan|proposal|scheme|move|thing|decision)s?";

const BACKS = new RegExp(
  anyOf(`${WRITER} (?:support|welcome|back|approve|agree|love|(?<!would |['’]d )like|in favou?r|glad|delighted|pleased),
    (?<!(?:not|n['’]t|hardly) (?:an? |such an? )?)(?:good|great|excellent|brilliant|sensible) ${PLAN}, long overdue, yes please`),
  "i",
);
const FIGHTS = new RegExp(
  anyOf(`${WRITER} (?:oppose|object|reject|disagree|against|opposed|hate|dislike),
    ${WRITER}(?: not|n['’]t| cannot| can['’]t| don['’]t| less) (?:support|agree|like|want|in favou?r|convinced|happy),
    (?:bad|terrible|awful|stupid|ridiculous|not a good) ${PLAN}, waste of`),
  "i",
);
const PRAISE =
  anyOf(`good, great, excellent, best, better, nice\\w*, love\\w*, wonderful, fantastic, amazing, perfect\\w*, happy,
  pleasant, enjoy\\w*, recommend\\w*, benefits?, improve[sd]?, safer, cleaner, easy, easier, worth, helpful, friendly`);
const BLAME =
  anyOf(`bad, worse, worst, poor\\w*, terrible, awful, horrible, ridiculous, useless, unfair, wrong, rude, ruin\\w*,
  destroy\\w*, damage\\w*, disappoint\\w*, worr\\w+, afraid, problems?, harder, lose, losing, fail\\w*, too (?:much|many|\\w+)`);
const VALUED = new RegExp(
  `(\\b(?:not|no|never|hardly|\\w+n['’]t)\\s+(?:\\w+\\s+){0,2}?)?(?:(${PRAISE})|${BLAME})`,
  "gi",
);

/** Whether the writer says in so many words that they are for something, and against something. */
export const declaredIn = (text: string): { backs: boolean; fights: boolean } => ({
  backs: BACKS.test(text),
  fights: FIGHTS.test(text),
});

/** Words of praise less words of blame, from -1 to 1. A denial turns either round. */
export function toneOf(text: string): number {
  let tone = 0;
  for (const [, denial, praise] of text.matchAll(VALUED)) tone += (praise ? 1 : -1) * (denial ? -1 : 1);
  return Math.sign(tone);
}

/** It asks what should be done, and so proposes nothing to be for or against. */
export const asksForIdeas = (question: string): boolean =>
  /\b(?:suggest\w*|differently|ideas|(?:what|which|how)(?: (?!you\b|do\b)\w+){0,2} (?:should|could|can|would(?! (?!you)| you (?:rate|describe|feel)))|what would you)\b/i.test(
    question,
  );

/** It would do away with something, so that blame of that thing is support. */
export const undoes = (question: string): boolean =>
  /\b(?:ban(?:ned)?|abolish\w*|abandon\w*|end(?:ed)?|stop(?:ped)?|scrap(?:ped)?|closed?|cut|removed?|prohibit\w*|restrict\w*|limit(?:ed)?)\b/i.test(
    question,
  );
