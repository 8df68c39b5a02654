import { type Acts, actOf } from "../../core/acts.ts";
import { type Event, idOf } from "../../core/events.ts";
import { formOf } from "../../core/kinds.ts";
import type { Instruments } from "../../core/procedure.ts";
import type { RecordIndex } from "../../core/record.ts";
import { isAloud } from "../../core/seeing.ts";
import { textsIn } from "../../core/texts.ts";
import { excerpt, type Quote, within } from "../../core/words.ts";
import { doubtAbout, type Embedded, isOffTopic } from "../../opinion/claims.ts";
import { sentencesOf } from "../../opinion/sentences.ts";
import { digest } from "../digest.ts";
import type { Watcher } from "./watcher.ts";

/** Sentences of the documents, and earlier posts, that a post is compared with. They bound the work for each. */
const MOST_PASSAGES = 5000;
const LATEST_POSTS = 2000;

type Quoted = Embedded & { quote: Quote };
type Doubt = Omit<Acts["flagged"], "answer">;

/** The answers that an event puts before other members or the facilitator, with their ask. Nothing else is checked. */
function postsAt(record: RecordIndex, event: Event): { asked: Event<"asked">; answer: Event<"answered"> }[] {
  const isEntry = event.type === "answered" && event.item !== undefined;
  if (!isEntry && event.type !== "closed") return [];
  const asked = record.find("asked", event.step, event.key, event.seats?.[0]);
  const answers = isEntry
    ? [event]
    : (event.seats ?? []).map((seat) => record.find("answered", event.step, event.key, seat));
  return answers.flatMap((answer) =>
    asked && answer && record.seats.get(answer.seat ?? "")?.role === "member" && isAloud(record, answer)
      ? [{ asked, answer }]
      : [],
  );
}

async function embedded(record: RecordIndex, quotes: readonly Quote[], { embed }: Instruments): Promise<Quoted[]> {
  const texts = record.spell(quotes);
  const vectors = texts.length > 0 ? await embed(texts) : [];
  return vectors.map((vector, at) => ({ vector, text: texts[at] as string, quote: quotes[at] as Quote }));
}

function sentencesIn(record: RecordIndex, quote: Quote): Quote[] {
  return sentencesOf(record.spell(quote)).map(({ from, text }) => excerpt(quote, from, from + text.length));
}

function documentsIn(record: RecordIndex): Quote[] {
  return record
    .all("told")
    .filter(({ step, content }) => step === "" && content?.topic === "background")
    .flatMap((event) =>
      (event.content?.parts ?? []).flatMap(({ kind }, at) =>
        kind === "text" ? sentencesIn(record, { $quote: idOf(event), path: ["parts", at, "text"] }) : [],
      ),
    )
    .slice(0, MOST_PASSAGES);
}

/** Flags posts that stray from the question, and claims that the background documents do not bear out. */
export function flagger(): Watcher {
  let next: number | undefined;
  let passages: Quoted[] | undefined;
  const earlier: (Quoted & { seat?: string })[] = [];

  async function doubtsOn(
    record: RecordIndex,
    { asked, answer }: ReturnType<typeof postsAt>[number],
    instruments: Instruments,
  ): Promise<Doubt[]> {
    if (!asked.content || !answer.content || !("value" in answer.content)) return [];
    const whole: Quote = { $quote: idOf(answer), path: ["value"] };
    const quotes = textsIn(formOf(asked.content.form, answer.kind), answer.content.value).flatMap(
      ({ path, initial }) => (initial === undefined ? [within(whole, ...path)] : []),
    );
    if (quotes.length === 0) return [];
    passages ??= await embedded(record, documentsIn(record), instruments);
    const shown = asked.content.show.flatMap(({ kind }, at): Quote[] =>
      kind === "text" ? [{ $quote: idOf(asked), path: ["show", at, "text"] }] : [],
    );
    const question: Quote = { $quote: idOf(record.events[0] as Event), path: ["question"] };
    const subject = [...(await embedded(record, [question, ...shown], instruments)), ...passages];
    const doubts: Doubt[] = [];
    for (const post of await embedded(record, quotes, instruments)) {
      // Someone cannot make a subject of their own by posting on it twice.
      const others = earlier.filter(({ seat }) => seat !== answer.seat);
      if (answer.about === undefined && isOffTopic(post, subject, others)) {
        doubts.push({ flag: "off-topic", claim: post.quote, passage: null });
      } else if (earlier.push({ ...post, seat: answer.seat }) > LATEST_POSTS) earlier.shift();
      if (passages.length === 0) continue;
      for (const claim of await embedded(record, sentencesIn(record, post.quote), instruments)) {
        const doubt = await doubtAbout(claim, passages, instruments.compare);
        const text = passages[doubt?.passage ?? -1]?.quote;
        const passage = text ? { title: { $quote: text.$quote, path: text.path.with(-1, "title") }, text } : null;
        if (doubt) doubts.push({ flag: doubt.flag, claim: claim.quote, passage });
      }
    }
    return doubts;
  }

  return async ({ journal, instruments, signal }) => {
    const { record } = journal;
    const [oldest] = record.openAsks.values();
    next ??= oldest ? record.positionOf(oldest) : record.events.length;
    for (; next < record.events.length && !signal.aborted && !record.standing.isPaused; next++) {
      for (const post of postsAt(record, record.events[next] as Event)) {
        const { answer } = post;
        const id = idOf(answer);
        const doubts = record.get(id) === answer ? await doubtsOn(record, post, instruments) : [];
        if (doubts.length === 0) continue;
        await journal.catchUp();
        if (record.get(id) !== answer) continue;
        const version = digest(id, answer.request ?? "");
        const place = { audience: answer.audience, source: "model" } as const;
        await journal.submit(
          ...doubts.map((doubt, at) =>
            actOf("flagged", { answer: id, ...doubt }, { ...place, key: `flag-${version}-${at}` }),
          ),
        );
      }
    }
  };
}
