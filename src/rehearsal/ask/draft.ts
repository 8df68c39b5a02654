import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { InputError } from "../../core/errors.ts";
import type { Event, Seat } from "../../core/events.ts";
import { withCrowds } from "../../core/fork.ts";
import type { Json } from "../../core/json.ts";
import type { MindSettings } from "../../core/mind.ts";
import { RecordIndex } from "../../core/record.ts";
import type { Store } from "../../core/store.ts";
import { withoutContacts } from "../../formats/contacts.ts";
import { ranked } from "../../maths/lists.ts";
import { KEY, type Objecting, objections } from "../../procedures/objections/objections.ts";
import type { Groups } from "../../procedures/opinions/delegates.ts";
import { SIMULATED_OBJECTIONS, stanceInWords } from "../../report/objections-words.ts";
import { count } from "../../report/phrases.ts";
import { resultOf, type Step, shapeOf } from "../../report/result.ts";
import { type AgendaItem, headOf, isModule, type Setup, setupOf } from "../../report/setup.ts";
import { freeFolder, loadRecord } from "../../run/folder.ts";
import { isInEnglish } from "../../run/outset.ts";
import { type Prospect, prospectIn } from "../../run/run.ts";
import type { Attendant } from "../../run/sitting.ts";
import type { Eyes } from "./eyes.ts";
import { setupFor } from "./means.ts";
import { pastSeenBy } from "./past.ts";
import type { AskRequest, Objection, Objections } from "./shape.ts";

/** The model seats, or none where the groups' delegates are all that it has. A person's seat is never asked. */
function stakeholdersIn(record: RecordIndex, past: readonly Event[], { trust, file }: AskRequest): Seat[] {
  const { players } = setupOf(record);
  const seated = new Set(past.flatMap(({ type, seat }) => (type === "joined" ? [seat] : [])));
  const members = record.members.filter(
    ({ id, kind, erased }) => kind === "model" && !erased && seated.has(id) && (trust || !players[id]?.participant),
  );
  const hasGroups = (step: Step): boolean =>
    ["debate 1", "mediate 1"].includes(shapeOf(step)) && (step.outcome as Groups).groups.length > 0;
  if (members.length > 0 || resultOf(record).steps.some(hasGroups)) return members;
  throw new InputError("This run has no simulated stakeholders to put a draft to.", {
    file,
    fix: "Run a brief that has seats with personas, or a mediation of written opinions. People's seats are never answered for, and scripts cannot read a draft.",
  });
}

/** Of the record's own choices, only a trusted one's models and code are used. */
function seatsSetup(own: Setup, asked: readonly Seat[], { trust, model }: AskRequest): Partial<Setup> {
  const safe = (mind: MindSettings): MindSettings =>
    trust ? mind : { ...mind, tools: mind.tools?.filter((tool) => !isModule(tool)) };
  const ids = new Set(asked.map(({ id }) => id));
  const players = Object.entries(trust ? own.players : {}).filter(([id]) => ids.has(id));
  return {
    players: Object.fromEntries(players.map(([id, player]) => [id, model ? { ...player, model: undefined } : player])),
    mind: own.mind && safe(own.mind),
    minds: own.minds && Object.fromEntries(Object.entries(own.minds).map(([id, mind]) => [id, safe(mind)])),
  };
}

function objectionsIn(fork: RecordIndex, step: string): Pick<Objections, "objections" | "failed"> {
  const found: Pick<Objections, "objections" | "failed"> = { objections: [], failed: [] };
  for (const id of fork.all("asked").find((asked) => asked.step === step)?.seats ?? []) {
    const { name, role } = fork.seats.get(id) as Seat;
    const content = fork.find("answered", step, KEY, id)?.content;
    if (content && "value" in content) {
      const { stance, objection, remedy } = fork.spell(content.value) as Objecting;
      const one: Objection = {
        seat: id,
        name,
        role,
        stance: stanceInWords(stance.draft),
        support: stance.draft,
        objection,
        remedy,
      };
      found.objections.push(one);
    } else found.failed.push({ seat: id, name, reason: content?.failure ?? "No answer." });
  }
  return { ...found, objections: ranked(found.objections, ({ support }) => -support) };
}

/** Puts a draft to a record's simulated stakeholders, as one more step in a fork of it. */
export async function planObjections(
  { record: whole, source }: { record: RecordIndex; source: Pick<Store, "read"> },
  eyes: Eyes,
  given: string,
  request: AskRequest,
  attendant: Attendant,
): Promise<Prospect<Objections>> {
  const kept = request.out === undefined ? "" : freeFolder(request.out, "objections");
  const [own, draft, past] = [setupOf(whole), withoutContacts(given), await pastSeenBy(whole, eyes)];
  const asked = stakeholdersIn(whole, past, request);
  const finished = own.agenda.filter(({ key }) =>
    past.some((one) => one.type === "finished" && one.step === "" && one.key === key),
  );
  let key = objections.name;
  for (let number = 2; finished.some((item) => item.key === key); number++) key = `${objections.name}-${number}`;
  const ids = asked.map(({ id }) => id);
  const item: AgendaItem = {
    key,
    procedure: objections.name,
    settings: { draft, confidential: !eyes.isPublic, ...(ids.length > 0 ? { among: ids } : { delegates: true }) },
  };
  const setup: Setup = {
    ...setupFor(whole, request, isInEnglish(eyes.record)),
    ...seatsSetup(own, asked, request),
    agenda: [...finished, item],
    room: undefined,
  };
  const { question, seed } = whole.opening;
  const opening = (ready: Setup): Event => ({
    type: "opened",
    step: "",
    key: "record",
    audience: "all",
    content: {
      question,
      seed: request.seed ?? seed,
      setup: ready as unknown as Json,
      parent: { head: whole.head, step: key },
    },
  });
  const record = await RecordIndex.of([opening(setup), ...past]);
  const outset = { record, setup, events: (ready: Setup) => withCrowds([opening(ready), ...past], source) };
  const planIn = (folder: string, watcher: Attendant): Promise<Prospect> => prospectIn(folder, outset, {}, watcher);
  const unheard = whole
    .all("told")
    .filter((told) => told.content?.topic === "private" && ids.includes(told.seat ?? "") && !eyes.sees(told));
  const notes = [
    setup.notice ?? [],
    unheard.length > 0
      ? `${count(unheard.length, "seat")} answered without ${unheard.length === 1 ? "its" : "their"} private facts, which you may not see.`
      : [],
    finished.length < own.agenda.length ? "The run has not finished. The seats heard only its finished steps." : [],
    setup.notes,
  ].flat();
  return {
    ...(await planIn(kept, attendant)),
    async carryOut() {
      const folder = kept || (await mkdtemp(join(tmpdir(), "folkmoot-objections-")));
      try {
        const began: Attendant["began"] = (_, status) => attendant.began?.(kept, status);
        await (await planIn(folder, { ...attendant, began })).carryOut();
        const fork = await loadRecord(folder);
        const { models: _, ...usage } = resultOf(fork).usage;
        const said = { kind: "objections", draft, simulated: true, caveat: SIMULATED_OBJECTIONS } as const;
        return {
          folder: kept,
          result: { ...said, ...objectionsIn(fork, key), scope: eyes.scope, notes, usage, head: headOf(whole) },
        };
      } finally {
        if (!kept) await rm(folder, { recursive: true, force: true });
      }
    },
  };
}
