import { type About, outlineOf } from "./outline/outline.ts";
import type { Consultation } from "./shape.ts";

/** The report as a .docx file. The library that writes it is large, and is loaded only here. */
export async function wordOf(view: Consultation, about: About): Promise<Uint8Array> {
  const { documentOf } = await import("./word/document.ts");
  return documentOf(outlineOf(view, about), view.signed?.name ?? "Folkmoot");
}
