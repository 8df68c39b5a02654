import type { ReactNode } from "react";
import { type Event, idOf, isWithin, pathOf } from "../core/events.ts";
import type { RecordIndex } from "../core/record.ts";
import { InBatches } from "./minds-batches.tsx";
import { More, Name, Section, Tag } from "./parts.tsx";
import { isClosed } from "./proceedings/readings.ts";
import { callsIn, type Step } from "./result.ts";
import { Answers, Parts } from "./said.tsx";

const isHeardByAll = ({ audience }: Event): boolean => audience === "all";

/** What everyone was told, was shown or heard in a step, in the order of asking. */
function Proceedings({ record, step }: { record: RecordIndex; step: string }): ReactNode {
  return record.events.map((event) => {
    if (!isWithin(event.step, step)) return null;
    if (event.type === "told" && isHeardByAll(event)) {
      return <Parts key={idOf(event)} parts={record.spell(event.content?.parts ?? [])} />;
    }
    if (event.type !== "asked" || !event.content || !isClosed(record, event)) return null;
    const { kinds, among, show } = event.content;
    const asked = new Set(event.seats ?? among);
    // A collection that names nobody is put to all.
    const isPutToAll = (kinds && !among) || record.members.every(({ id }) => asked.has(id));
    return (
      <div key={idOf(event)}>
        {isPutToAll && <Parts parts={record.spell(show)} />}
        <Answers record={record} asked={event} test={isHeardByAll} />
      </div>
    );
  });
}

/** For a procedure that the report has no page for: its outcome, and what was said in everyone's hearing. */
export function StepSection({ record, step: { step, outcome } }: { record: RecordIndex; step: Step }): ReactNode {
  const sources = new Set(
    record.all("answered").flatMap((event) => (isWithin(event.step, step) ? [event.source] : [])),
  );
  return (
    <Section
      id={`${step}-outcome`}
      title={
        <>
          {step} {(sources.has("model") || sources.has("script")) && <Tag>Simulation</Tag>}
        </>
      }
    >
      {sources.has("model") && <p>Models gave answers in this step, so its outcome is not the view of real people.</p>}
      <pre>{JSON.stringify(outcome, null, 2)}</pre>
      <More summary="What was said in everyone's hearing">
        <Proceedings record={record} step={step} />
      </More>
    </Section>
  );
}

/** Beyond so many calls, whole prompts would make a page too large to open. */
const MOST_WHOLE = 300;
/** Fewer lines than this are shorter than saying that they are left out. */
const WORTH_SKIPPING = 3;

/** A prompt, without the runs of lines that the one before it had too. */
function withoutRepeats(prompt: string, before: string): string {
  const known = new Set(before.split("\n"));
  const runs: string[][] = [];
  for (const line of prompt.split("\n")) {
    const run = runs.at(-1);
    if (run && known.has(line) && known.has(run[0] as string)) run.push(line);
    else runs.push([line]);
  }
  return runs
    .map((run) => (run.length < WORTH_SKIPPING ? run.join("\n") : `[${run.length} lines from its last prompt]`))
    .join("\n");
}

function Calls({ record }: { record: RecordIndex }): ReactNode {
  const made = callsIn(record);
  const last = new Map<string | undefined, string>();
  const calls = made.map(({ event, call }) => {
    const { prompt, request, reply, fault } = record.spell(call);
    const messages = prompt.map(
      ({ role, content, images = [] }) => `[${role}]\n${"[image]\n".repeat(images.length)}${content}`,
    );
    const whole = [...messages, ...[request.questions ?? []].flat()].join("\n\n");
    const sent = made.length > MOST_WHOLE ? withoutRepeats(whole, last.get(event.seat) ?? "") : whole;
    last.set(event.seat, whole);
    return { event, text: `${sent}\n\n[reply]\n${JSON.stringify(reply ?? fault, null, 2)}` };
  });
  return (
    <>
      {made.length > MOST_WHOLE && <p>Lines that a seat's prompts repeat are left out. The record has them all.</p>}
      <InBatches items={calls} nameOf={({ event }) => pathOf(event.step, event.key.split("#")[0] as string)}>
        {({ event, text }) => (
          <More key={idOf(event)} summary={`${pathOf(event.step, event.key)}, for ${event.seat}`}>
            <pre>{text}</pre>
          </More>
        )}
      </InBatches>
    </>
  );
}

export function PrivateSection({ record }: { record: RecordIndex }): ReactNode {
  const secrets = record.all("told").filter(({ content }) => content?.topic === "private");
  return (
    <Section id="private" title="Private material">
      <h3>Private facts</h3>
      {secrets.length === 0 && <p>No seat had any.</p>}
      <ul>
        {secrets.map((event) => (
          <li key={idOf(event)}>
            <Name seat={event.seat ?? ""} />:{" "}
            {record.spell(event.content?.parts ?? []).map((part) => (part.kind === "text" ? `${part.text} ` : ""))}
          </li>
        ))}
      </ul>
      <More summary="Answers that not everyone heard">
        {record
          .all("asked")
          .filter((asked) => isClosed(record, asked))
          .map((asked) => (
            <Answers key={idOf(asked)} record={record} asked={asked} test={(answer) => !isHeardByAll(answer)} />
          ))}
      </More>
      <More summary="Every prompt and reply">
        <Calls record={record} />
      </More>
    </Section>
  );
}
