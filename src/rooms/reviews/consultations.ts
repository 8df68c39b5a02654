import { createReadStream } from "node:fs";
import type { Hub } from "../hub.ts";
import type { Download } from "../ports.ts";
import { Refusal } from "../refusal.ts";
import type { Amendment, Overview, Saved } from "../shapes/consultations.ts";
import { downloadNamed } from "../studies/files.ts";

export async function overviewOf({ reviews, studies, withoutPaths }: Hub, id: string): Promise<Overview> {
  const { isMediated, notes, ...standing } = await reviews.call("standing", id);
  const mediation = { isDone: isMediated, study: (await studies.mediationsOf(id))[0]?.id ?? null };
  return { ...standing, mediation, notes: notes.map(withoutPaths) };
}

/** One server at a time changes a consultation, and none while it is being mediated. */
async function change<T>({ studies, peers }: Hub, id: string, work: () => Promise<T>): Promise<T> {
  if ((await studies.mediationsOf(id)).some(({ state }) => state === "running"))
    throw new Refusal("closed", "The mediation is under way. Wait for it, or stop it.");
  return peers?.relay.inTurn(`consultation ${id}`, work) ?? work();
}

export async function saveTo(hub: Hub, id: string, sent: Amendment): Promise<Saved> {
  const saved = await change(hub, id, () => hub.reviews.call("save", id, sent));
  return { ...saved, consultation: await overviewOf(hub, id) };
}

export async function eraseFrom(hub: Hub, id: string, response: string): Promise<void> {
  await change(hub, id, () => hub.reviews.call("erase", id, response));
  await hub.studies.sweep({ run: id });
}

export async function fileOfConsultation({ reviews }: Hub, id: string, name: string): Promise<Download> {
  const file = await reviews.call("file", id, name);
  return downloadNamed(name, typeof file === "string" ? createReadStream(file) : file);
}
