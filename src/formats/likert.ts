import { plain } from "./wording.ts";

/** Each scale from its lowest point to its highest; `|` parts the wordings of one point. */
const agreement = [
  `strongly disagree|disagree strongly|completely disagree|totally disagree|strongly oppose|very dissatisfied|very poor|very bad|not at all|stimme uberhaupt nicht zu|stimme gar nicht zu|pas du tout d accord|totalmente en desacuerdo|muy en desacuerdo|helemaal oneens|非常不同意|全くそう思わない`,
  `disagree|oppose|dissatisfied|poor|poorly|bad|stimme nicht zu|pas d accord|en desacuerdo|oneens|不同意|反对|反対|そう思わない`,
  `somewhat disagree|slightly disagree|tend to disagree|somewhat oppose|tend to oppose|somewhat dissatisfied|stimme eher nicht zu|plutot pas d accord|あまりそう思わない`,
  `neutral|neither agree nor disagree|neither agree or disagree|neither support nor oppose|neither satisfied nor dissatisfied|neither|undecided|fair|average|teils teils|weder noch|neutre|ni d accord ni pas d accord|ni de acuerdo ni en desacuerdo|neutraal|中立|一般|普通|どちらともいえない|どちらでもない`,
  `somewhat agree|slightly agree|tend to agree|somewhat support|tend to support|somewhat satisfied|stimme eher zu|plutot d accord|ややそう思う`,
  `agree|support|satisfied|good|well|stimme zu|d accord|de acuerdo|eens|同意|赞成|賛成|そう思う`,
  `strongly agree|agree strongly|completely agree|totally agree|strongly support|very satisfied|very good|stimme voll zu|stimme voll und ganz zu|tout a fait d accord|totalmente de acuerdo|muy de acuerdo|helemaal eens|非常同意|とてもそう思う`,
];

const steps = new Map(
  agreement.flatMap((point, index) => point.split("|").map((words) => [words, index - 3] as const)),
);
for (const no of "no n disagreed against nein non nee nie нет 否 いいえ false".split(" ")) steps.set(no, -2);
for (const yes of "yes y agreed ja oui si sim tak да 是 はい true".split(" ")) steps.set(yes, 2);

/** From -3 (strongly against) to 3 (strongly for), or undefined if the words are not a point on a scale. */
export function likertStep(cell: string): number | undefined {
  return cell.length > 60 ? undefined : steps.get(plain(cell));
}

/** What people and programs write where there is no answer. */
export function isBlank(cell: string): boolean {
  return /^(?:[-–—.?_/]{0,5}|#?n\/a|n\.a\.?|na|nan|null|k\. ?a\.|not answered|no comments?\.?|kein kommentar|sans commentaire|sin comentarios|#(?:value|ref|name|div\/0)[!?]|\\N)$/i.test(
    cell,
  );
}
