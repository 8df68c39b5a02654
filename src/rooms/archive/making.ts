import { InputError } from "../../core/errors.ts";
import type { Event } from "../../core/events.ts";
import type { Host, ModelSettings } from "../../core/model.ts";
import type { RecordIndex } from "../../core/record.ts";
import type { Brief } from "../../formats/brief.ts";
import { quoted } from "../../formats/wording.ts";
import { customsOf } from "../../procedures/customs.ts";
import { PROCEDURES } from "../../procedures/list.ts";
import { isModule, type RoomSetup, type Setup } from "../../report/setup.ts";
import { joining } from "../../run/briefing.ts";
import { fitted } from "../../run/estimate.ts";
import { chooseInstruments } from "../../run/instruments.ts";
import { recipientsOf } from "../../run/models.ts";
import { domainFileOf } from "../../run/modules.ts";
import { forkOf, isInEnglish, type Outset, outsetOf } from "../../run/outset.ts";
import { outlookOf } from "../../run/sitting.ts";
import type { Records } from "../../store/sql/records.ts";
import type { Stock } from "../backstage/line.ts";
import { idFor } from "../digest.ts";
import { FACILITATOR } from "../room.ts";
import type { Upload } from "../shapes/basics.ts";
import { type Fork, type NewRoom, newRoom } from "../shapes/desk.ts";
import { briefFor, uploadsIn, withLevel } from "./briefs.ts";
import { counterpartOf, modelNamed, modelsIn } from "./models.ts";
import type { Shelf } from "./shelf.ts";
import { withoutFolder, withUploads } from "./uploads.ts";

export interface House {
  records: Records;
  shelf: Shelf;
  stock: Stock;
  host: Host;
}

function rulesOf(
  { language, minutes, humanShare, asksName, trainer }: Omit<NewRoom, "request" | "start">,
  setup: Setup,
): RoomSetup {
  const isAnonymous = setup.agenda.every(({ procedure }) => customsOf(procedure).isAnonymous);
  return {
    language,
    minutes: minutes ?? null,
    humanShare,
    asksName: asksName ?? !isAnonymous,
    ...(trainer && { trainer }),
  };
}

/** The seat that every room has, unless the record has it already. */
function facilitatorFor(record: RecordIndex): Event[] {
  const seated = record.seats.get(FACILITATOR.id);
  if (!seated) return [joining(FACILITATOR)];
  if (seated.role === FACILITATOR.role && seated.kind === FACILITATOR.kind) return [];
  throw new InputError(`A seat has the id ${quoted(FACILITATOR.id)}, which a room keeps for its own.`);
}

/** People are told who will receive their words before they write any, so that is settled here. */
async function open(
  { records, stock, host }: House,
  id: string,
  { record, events }: Outset,
  wanted: Setup & { room: RoomSetup },
  parent?: string,
): Promise<string> {
  // Its participants could download a report that nobody has reviewed.
  if (wanted.agenda.some(({ procedure }) => procedure === "consult"))
    throw new InputError("A consultation cannot be held in a room.", { fix: "Begin it under “New study”." });
  const isEnglish = /^en\b/.test(wanted.room.language) && isInEnglish(record);
  const setup = { ...wanted, ...chooseInstruments(stock.embedder, isEnglish) };
  const recipients = [...new Set([...setup.recipients, ...(await recipientsOf(setup, host))])];
  await records.create(id, events({ ...setup, recipients }), { parent });
  return id;
}

/** A table's run is cut down as at the command line, so that a local model finishes it in minutes. */
async function cutToFit({ record }: Outset, setup: Setup, host: Host): Promise<Setup> {
  if (!record.members.some(({ kind }) => kind === "respondent")) return setup;
  // A model that cannot be had is met again when it is needed.
  const outlook = await outlookOf(record, setup, host).catch(() => null);
  const { agenda = setup.agenda, notes = [] } = outlook ? fitted(setup.agenda, outlook, null) : {};
  return { ...setup, agenda, notes: [...setup.notes, ...notes] };
}

/** What is wrong with a brief that is being edited, if anything is. */
export function faultIn(stock: Stock, start: { brief: Upload; files: Upload[] }): Promise<string | null> {
  return withUploads(uploadsIn(start), async (folder) => {
    await outsetOf(await briefFor({ start, agents: [] }, folder, modelsIn(stock)), { moreToCome: true });
    return null;
  }).catch((error: unknown) => {
    if (error instanceof InputError) return error.message;
    throw error;
  });
}

/** `assessment` is the file of the study that the room names. */
export async function createRoom(house: House, room: NewRoom, assessment?: Upload): Promise<string> {
  const { records, stock, host } = house;
  const id = idFor("room", room.request);
  if (await records.has(id)) return id;
  const assessed = assessment && { ...assessment, name: `assessment-${id}.json` };
  const outset = await withUploads([...uploadsIn(room.start), ...(assessed ? [assessed] : [])], async (folder) => {
    const brief = withLevel(await briefFor(room, folder, modelsIn(stock)), room.level, assessed?.name);
    const made = await outsetOf(brief, { moreToCome: true, seats: [joining(FACILITATOR)] });
    // Models are the server's own, so that an upload with a local model's name is never taken for it.
    const own = (given: Brief["model"]): ModelSettings =>
      modelNamed(stock, typeof given === "object" ? given.spec : given);
    const players = brief.seats.flatMap((seat) =>
      "name" in seat && seat.model ? [[seat.name, { model: own(seat.model) }]] : [],
    );
    const strategies = Object.entries(made.setup.players).filter(([, { strategy }]) => strategy);
    const notes = made.setup.notes.map((note) => withoutFolder(note, folder));
    const setup = {
      ...made.setup,
      model: own(room.model ?? brief.model),
      players: Object.fromEntries([...strategies, ...players]),
      notes,
    };
    return { ...made, setup };
  });
  const setup = await cutToFit(outset, outset.setup, host);
  return open(house, id, outset, { ...setup, room: rulesOf(room, setup) });
}

/** A run of the command line may name modules and endpoints, and a room takes over none of them. */
async function tamed(house: House, { record, setup }: Outset, spec: string | undefined): Promise<Setup> {
  const fix = "Fork it at the command line.";
  const foreign = setup.agenda.find(
    (item) =>
      !record.find("finished", "", item.key) &&
      (domainFileOf(item) || !PROCEDURES.some(({ name }) => name === item.procedure)),
  );
  if (foreign)
    throw new InputError(`The step ${quoted(foreign.key)} needs a module, which a room cannot load.`, { fix });
  const tool = [setup.mind, ...Object.values(setup.minds ?? {})].flatMap((mind) => mind?.tools ?? []).find(isModule);
  if (tool) throw new InputError("An agent's tool is a module, which a room cannot load.", { fix });
  const offered = async (settings: ModelSettings): Promise<ModelSettings> => {
    const own =
      (await counterpartOf(settings, house.stock, house.host)) ?? (spec !== undefined && modelNamed(house.stock, spec));
    if (own) return own;
    const cause = `The run used ${quoted(settings.spec)}, which this server was not started with.`;
    throw new InputError(cause, { fix: "Choose a model for the fork." });
  };
  const players: Setup["players"] = {};
  for (const [seat, { model, participant, strategy }] of Object.entries(setup.players)) {
    if (participant) throw new InputError(`A module answers for ${quoted(seat)}, and a room cannot load one.`, { fix });
    if (model) players[seat] = { model: await offered(model) };
    if (strategy) players[seat] = { strategy };
  }
  return { ...setup, players, model: spec === undefined ? await offered(setup.model) : modelNamed(house.stock, spec) };
}

export async function forkRoom(house: House, parent: string, { request, model, ...forking }: Fork): Promise<string> {
  const id = idFor("fork", parent, request);
  if (await house.records.has(id)) return id;
  const run = await house.shelf.find(parent);
  if (!run) throw new InputError("There is no such run.");
  if (run.record.all("started").length === 0)
    throw new InputError("This run has not begun, so it has no step to fork.");
  const outset = await forkOf(run.record, run.source, { ...forking, seats: facilitatorFor(run.record) });
  // Whoever makes a fork can take any seat in it, and nobody in the first room would know.
  if (outset.record.events.some(({ secret, source }) => secret && source === "person")) {
    throw new InputError("A fork from here would hold what people said in secret.", {
      fix: "Fork at an earlier step.",
    });
  }
  const setup = await tamed(house, outset, model);
  // For the same reason nobody in a fork is asked about training.
  const { trainer: _, ...room } = setup.room ?? rulesOf(newRoom.omit({ request: true, start: true }).parse({}), setup);
  return open(house, id, outset, { ...setup, room }, parent);
}
