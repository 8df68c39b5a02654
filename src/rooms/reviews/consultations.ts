import { createReadStream } from "node:fs";
import type { Hub } from "../hub.ts";
import type { Download } from "../ports.ts";
import { Refusal } from "../refusal.ts";
import type { Amendment, Overview, Saved } from "../shapes/consultations.ts";
import { downloadNamed } from "../studies/files.ts";

export async function overviewOf({ reviews, studies, withoutPaths }: Hub, id: string): Promise<Overview> {
  const { isMediated, notes, ...standing } = await reviews.call("standing", id);
  const mediation = { isDone: isMediated, study: studies.mediationsOf(id)[0]?.id ?? null };
  return { ...standing, mediation, notes: notes.map(withoutPaths) };
}

function refuseBusy({ studies }: Hub, id: string): void {
  if (studies.mediationsOf(id).some(({ state }) => state === "running"))
    throw new Refusal("closed", "The mediation is under way. Wait for it, or stop it.");
}

export async function saveTo(hub: Hub, id: string, sent: Amendment): Promise<Saved> {
  refuseBusy(hub, id);
  return { ...(await hub.reviews.call("save", id, sent)), consultation: await overviewOf(hub, id) };
}

export async function eraseFrom(hub: Hub, id: string, response: string): Promise<void> {
  refuseBusy(hub, id);
  await hub.reviews.call("erase", id, response);
  await hub.studies.sweep({ run: id });
}

export async function fileOfConsultation({ reviews }: Hub, id: string, name: string): Promise<Download> {
  const file = await reviews.call("file", id, name);
  return downloadNamed(name, typeof file === "string" ? createReadStream(file) : file);
}
