import { isDeepStrictEqual } from "node:util";
import { type Event, idOf } from "../../core/events.ts";
import { pastOf } from "../../core/fork.ts";
import { isObject } from "../../core/json.ts";
import { REMEMBERED } from "../../core/mind.ts";
import { RecordIndex } from "../../core/record.ts";
import { isQuote } from "../../core/words.ts";
import { setupOf } from "../../report/setup.ts";
import { type Eyes, isSecret } from "./eyes.ts";
import { isForWithheld } from "./heard.ts";

function addQuoted(value: unknown, ids: Set<string>): void {
  if (isQuote(value)) ids.add(value.$quote);
  else if (isObject(value) || Array.isArray(value)) for (const inner of Object.values(value)) addQuoted(inner, ids);
}

/** Spells out the quotations that readers see otherwise. The rest stay quotations, so that erasing still reaches them. */
function withMarks(value: unknown, shown: RecordIndex, whole: RecordIndex): unknown {
  if (isQuote(value)) return isDeepStrictEqual(shown.spell(value), whole.spell(value)) ? value : shown.spell(value);
  if (Array.isArray(value)) return value.map((one) => withMarks(one, shown, whole));
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, one]) => [key, withMarks(one, shown, whole)]));
}

/** All that a fork after the last finished step of the agenda keeps. */
async function finishedPast(whole: RecordIndex): Promise<Event[]> {
  const open = setupOf(whole).agenda.find(({ key }) => !whole.find("finished", "", key));
  const begun = open && whole.startOf(open.key);
  if (begun) {
    const isUnfinished = ({ step, key, type }: Event): boolean => step === "" && key === open.key && type === "started";
    return pastOf(whole, begun).filter((event) => !isUnfinished(event));
  }
  const content = { heard: { from: 0, ids: [] }, seed: 0, members: 0 };
  const end: Event<"started"> = { type: "started", step: "", key: "#end", audience: "all", content };
  return pastOf(await RecordIndex.of([...whole.events, end]), end);
}

/**
 * The past of a fork in which no seat hears anything that the user may not see. No check of a model's words could be
 * sure to catch a private fact that it had reworded, so it is not told any.
 */
export async function pastSeenBy(whole: RecordIndex, eyes: Eyes): Promise<Event[]> {
  const { record, isPrivate } = eyes;
  const past = (await finishedPast(whole)).flatMap((event): Event[] => {
    const { type, content } = event;
    if (type === "derived" && content) {
      const isKept = "value" in content || (isPrivate && !("call" in content) && !isForWithheld(record, event));
      return isKept ? [event] : [];
    }
    if (type !== "told" && type !== "answered" && type !== "asked" && type !== "joined") return [event];
    const isHidden = (type === "told" || type === "answered") && (isSecret(whole, event) || !eyes.sees(event));
    if (isHidden) return [{ ...event, audience: [] }];
    // Words that were secret, or have since been removed, may stand quoted in what was heard.
    const own = record.get(idOf(event));
    if (record === whole || !own?.content || own !== whole.get(idOf(event))) return [event];
    const { borrows: _, ...heading } = event;
    const marked = withMarks(own.content, record, whole);
    return [
      !event.borrows && isDeepStrictEqual(marked, own.content) ? event : ({ ...heading, content: marked } as Event),
    ];
  });
  const quoted = new Set<string>();
  for (const { content } of past) addQuoted(content, quoted);
  const isUnneeded = (event: Event): boolean =>
    event.type === "told" &&
    event.step === "" &&
    ["private", REMEMBERED].includes(event.content?.topic ?? "") &&
    event.audience.length === 0 &&
    !quoted.has(idOf(event));
  return past.filter((event) => !isUnneeded(event));
}
