import { groupBy, ranked } from "../../../maths/lists.ts";
import { answerKey, type OneOff, STANCES, type Stance, type Written } from "../../../opinion/themes/shape.ts";
import type { Finding, PublishedPoint, PublishedQuestion, PublishedTheme } from "../shape.ts";
import type { Counter } from "./counts.ts";
import type { Ledger } from "./ledger.ts";
import type { Quoter } from "./quoting.ts";

const idsOf = (answers: readonly Written[]): string[] => [...new Set(answers.map(({ response }) => response))];

/** Those of responses that are still counted. */
export const pointsIn = ({ coding, answers, excluded }: Ledger): OneOff[] =>
  coding.oneOffs.filter((point) => answers.has(answerKey(point)) && !excluded.has(point.response));

function published(point: OneOff, ledger: Ledger, quoter: Quoter): PublishedPoint {
  const { id, concern } = point;
  const text = quoter.print(point);
  const response = text === null ? null : point.response;
  return { id, response, text, heldBack: quoter.heldBack(point), concern, reply: ledger.replies.get(id) ?? "" };
}

/** What was raised under each open question, and by whom. */
export function findingsIn(
  ledger: Ledger,
  quoter: Quoter,
  count: Counter,
): { questions: PublishedQuestion[]; themes: PublishedTheme[] } {
  const answers = ledger.returns.answers.filter(({ response }) => !ledger.excluded.has(response));
  const raising = new Map([...ledger.themes.keys()].map((id) => [id, [] as Written[]]));
  const bare = new Set<string>();
  for (const answer of answers) {
    const carried = ledger.carriedBy(answer);
    for (const theme of carried) raising.get(theme)?.push(answer);
    if (carried.length === 0) bare.add(answerKey(answer));
  }
  const points = pointsIn(ledger).filter(({ id }) => !ledger.dismissed.has(id) && !ledger.themeMadeOf(id));
  for (const point of points) bare.delete(answerKey(point));

  const findingOn = (theme: string, question: string): Finding => {
    const own = raising.get(theme)?.filter((answer) => answer.question === question) ?? [];
    const taken = groupBy(own, (answer) => ledger.stanceOf(answer, theme));
    const stances = Object.fromEntries(STANCES.map((stance) => [stance, taken.get(stance)?.length ?? 0]));
    return {
      theme,
      count: count(idsOf(own)),
      stances: stances as Record<Stance, number>,
      quotations: quoter.quotationsOn(theme, own),
    };
  };
  const questions = ledger.returns.open.map((question): PublishedQuestion => {
    const own = answers.filter((answer) => answer.question === question.id);
    const findings = ledger.themesOf(question.id).map(({ id }) => findingOn(id, question.id));
    return {
      ...question,
      answered: count(idsOf(own)),
      findings: ranked(findings, (finding) => finding.count.all),
      oneOffs: points.flatMap((point) => (point.question === question.id ? published(point, ledger, quoter) : [])),
      uncoded: own.filter((answer) => bare.has(answerKey(answer))).length,
    };
  });
  const themes = [...ledger.themes.values()].map((theme): PublishedTheme => {
    const responses = idsOf(raising.get(theme.id) ?? []);
    return { ...theme, responses, count: count(responses), reply: ledger.replies.get(theme.id) ?? "" };
  });
  return { questions, themes };
}
