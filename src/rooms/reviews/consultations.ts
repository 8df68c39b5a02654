import { createReadStream } from "node:fs";
import { isStudy } from "../../store/studies.ts";
import type { Hub } from "../hub.ts";
import type { Download } from "../ports.ts";
import { Refusal } from "../refusal.ts";
import type { Amendment, Overview, Saved } from "../shapes/consultations.ts";
import { downloadNamed } from "../studies/files.ts";
import type { Services } from "./line.ts";

/** One that is a study is fetched from its home first. A run of the command line is read where it lies. */
const reading = <T>({ studies }: Hub, id: string, work: () => Promise<T>): Promise<T> =>
  isStudy(id) ? studies.home.reading({ id, path: "paid" }, work) : work();

type Paged = "answers" | "sample" | "flags" | "points" | "history";

export const pageIn = <Name extends Paged>(
  hub: Hub,
  name: Name,
  ...given: Parameters<Services[Name]>
): Promise<Awaited<ReturnType<Services[Name]>>> => reading(hub, given[0], () => hub.reviews.call(name, ...given));

export async function overviewOf(hub: Hub, id: string): Promise<Overview> {
  const { reviews, studies, withoutPaths } = hub;
  const { isMediated, notes, ...standing } = await reading(hub, id, () => reviews.call("standing", id));
  const mediation = { isDone: isMediated, study: (await studies.mediationsOf(id))[0]?.id ?? null };
  return { ...standing, mediation, notes: notes.map(withoutPaths) };
}

/** One server at a time changes a consultation, and none while it is being mediated. */
async function change<T>({ studies }: Hub, id: string, work: () => Promise<T>): Promise<T> {
  if ((await studies.mediationsOf(id)).some(({ state }) => state === "running"))
    throw new Refusal("closed", "The mediation is under way. Wait for it, or stop it.");
  return studies.write({ id, path: "paid" }, work);
}

export async function saveTo(hub: Hub, id: string, sent: Amendment): Promise<Saved> {
  const saved = await change(hub, id, () => hub.reviews.call("save", id, sent));
  return { ...saved, consultation: await overviewOf(hub, id) };
}

export async function eraseFrom(hub: Hub, id: string, response: string): Promise<void> {
  await change(hub, id, () => hub.reviews.call("erase", id, response));
  await hub.studies.sweep({ run: id });
}

export const fileOfConsultation = (hub: Hub, id: string, name: string): Promise<Download> =>
  reading(hub, id, async () => {
    const file = await hub.reviews.call("file", id, name);
    return downloadNamed(name, typeof file === "string" ? createReadStream(file) : file);
  });
