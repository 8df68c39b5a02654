import type { ReactNode } from "react";
import type { StoredEvent } from "../core/events.ts";
import { LEVEL_MEANINGS, LEVEL_NAMES } from "../core/level.ts";
import { SILENT } from "../core/mind.ts";
import type { RecordIndex } from "../core/record.ts";
import type { Spelled } from "../core/words.ts";
import { groupBy } from "../maths/lists.ts";
import { CITATIONS } from "../procedures/mediate/findings.ts";
import type { Mediation } from "../procedures/mediate/mediate.ts";
import { encodersInWords } from "./encoders.ts";
import { Facts, Section } from "./parts.tsx";
import { count, list, people, points, spendingInWords } from "./phrases.ts";
import { callsIn, proxyMethods, type Result } from "./result.ts";
import { setupOf } from "./setup.ts";

/** How many of the opinions that the mediator was handed fitted into any of its prompts. */
function opinionsRead(record: RecordIndex, step: string): number {
  const prompts = callsIn(record)
    .filter(({ event }) => event.step.startsWith(`${step}/`) && event.key.startsWith("draft-"))
    .map(({ call }) => record.spell(call.prompt).map(({ content }) => content))
    .join("\n");
  const handed = record.all("told").filter((event) => event.step === step && event.key.startsWith("opinion-"));
  const texts = handed.flatMap(({ content }) => record.spell(content?.parts ?? []));
  return texts.filter((part) => part.kind === "text" && prompts.includes(JSON.stringify(part.text))).length;
}

function mediationSteps(record: RecordIndex, step: string, outcome: Spelled<Mediation>): string[] {
  const { opinions, groups, support, debate } = outcome;
  const read = opinionsRead(record, step);
  const how = proxyMethods(record, "ballot").includes("reading")
    ? "The chat model is too small to put itself in someone's place, so a proxy compared its person's sentences with the drafts', using the sentence models below."
    : "A proxy is a model that is given one person's words and nothing else.";
  const answers = support.proxies?.answers ?? 0;
  const proxies =
    support.margin > 0
      ? `Proxies voted for ${people(answers)}, drawn from each group in proportion. That alone can move a share by ${points(support.margin)} either way.`
      : `${people(answers)} each had a proxy.`;
  const forecasts =
    "A proxy whose person voted goes by their vote where they cast one, and by a forecast elsewhere. No chat model has a part in that.";
  if (outcome.basis === "votes") {
    return [
      `People were sorted by their votes into ${count(groups.length, "group")}.`,
      "Drafts were put together from statements that most of every group voted for, and written by the mediator. A written sentence was cut unless a statement bore it out and every group was expected to agree.",
      ...(support.proxies ? [`${proxies} ${forecasts}`] : []),
    ];
  }
  return [
    `The ${count(opinions, "opinion")} were split into sentences and sorted by meaning into ${count(groups.length, "group")}. ` +
      "An argument that someone only reported was never taken for their view.",
    `Drafts were put together from participants' own sentences, and written by the mediator, who was shown the commonest points${debate ? ", the debate" : ""}` +
      ` and ${read > 0 ? `the main answers of ${people(read)}` : "no respondent's whole answer"}. A written sentence was cut unless people had said as much.`,
    ...(support.proxies ? [`${proxies} ${record.brought(null, "conversation") ? forecasts : how}`] : []),
    `Each sentence's sources were sought among the ${Math.min(CITATIONS, opinions)} opinions closest to it. Someone who is not cited may well agree.`,
  ];
}

/** What went wrong or was left out on the way, which a reader should not have to dig for. */
function shortfallsIn(record: RecordIndex): string[] {
  const failures = record
    .all("answered")
    .flatMap(({ content }) => (content && "failure" in content && content.failure !== SILENT ? [content.failure] : []));
  const [commonest] = [...groupBy(failures, (reason) => reason).values()].sort((a, b) => b.length - a.length);
  const cut = new Set(
    record.all("derived").flatMap(({ key, seat = "" }) => (key.includes("#extracts#") ? [seat] : [])),
  );
  const names = [...cut].map((id) => record.seats.get(id)?.name ?? id);
  return [
    ...(commonest
      ? [`${count(failures.length, "answer")} failed and counted for nothing. The commonest cause: ${commonest[0]}`]
      : []),
    ...(cut.size > 0
      ? [`For lack of room, these read only the most relevant passages of their briefing: ${list(names, 12)}.`]
      : []),
  ];
}

/** An index leaves a crowd's entries out, and they count too. */
const eventsIn = ({ events }: RecordIndex): number =>
  ((events.at(-1) as Partial<StoredEvent>).position ?? events.length - 1) + 1;

export function MethodSection({ record, result }: { record: RecordIndex; result: Result }): ReactNode {
  const setup = setupOf(record);
  const { level, assessment } = setup;
  const { seed, parent } = record.opening;
  const mediations = result.steps.filter(({ procedure }) => procedure === "mediate");
  const method = mediations.flatMap(({ step, outcome }) => mediationSteps(record, step, outcome as Spelled<Mediation>));
  const notes = [...setup.notes, ...shortfallsIn(record)];
  const models = result.usage.models.map(
    ({ model, versions }) => `${model}${versions.length > 0 ? ` (${list(versions)})` : ""}`,
  );
  const facts: [string, string | false][] = [
    ["Agenda", list(setup.agenda.map(({ key }) => key))],
    ["Level of AI use", !!level && `${LEVEL_NAMES[level]}. ${LEVEL_MEANINGS[level]}`],
    ["Assessed for", !!assessment && `${assessment.decision} (the assessment's hash is ${assessment.digest})`],
    ["Chat model", list(models) || "None was called"],
    ["Sentence models", encodersInWords(record)],
    ["People's words went to", list(setup.recipients) || "No outside service"],
    ["Use and cost", spendingInWords(result.usage)],
    ["Seed", String(seed)],
    ["Forked from", parent !== undefined && `${parent.head}, at the step ${parent.step}`],
    ["Record", `${count(eventsIn(record), "event")}, ending in the hash ${result.head}`],
  ];
  return (
    <Section id="method" title="Method, model and cost">
      {method.length > 0 && (
        <ol>
          {[...new Set(method)].map((line) => (
            <li key={line}>{line}</li>
          ))}
        </ol>
      )}
      <Facts facts={facts.filter(([, value]) => value)} />
      <p className="small">
        With the record, <code>folkmoot verify DIR --head HASH</code> shows that nothing in it has changed since this
        report.
      </p>
      {notes.length > 0 && (
        <>
          <h3>Notes on the input and the run</h3>
          <ul className="small">
            {[...new Set(notes)].map((note) => (
              <li key={note}>{note}</li>
            ))}
          </ul>
        </>
      )}
    </Section>
  );
}
