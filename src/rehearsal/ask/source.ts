import type { Part, Seat, Source } from "../../core/events.ts";
import type { Spelled } from "../../core/words.ts";
import type { Voice } from "./shape.ts";

/** A text that the user may see, and whose it is. */
export interface Material {
  /** A `finding` is the engine's account of an outcome. It is cited whole, so that no figure loses its warning. */
  kind: "document" | "said" | "told" | "finding";
  text: string;
  place: string;
  event: string;
  voice: Voice;
  /** Who said it, with what they are, and without. */
  speaker?: string;
  name?: string;
  /** What it is, where its own words do not say. */
  title?: string;
  caveat?: string;
  /** A finding that says what its step came to. */
  isResult?: boolean;
}

export const CAVEATS = {
  simulated: "Simulated, and no real person's view",
  proxy: "A model's guess at a person's view, and not their words",
  counted: "Counts simulated seats, and is no evidence of what real people think",
  estimated: "Rests on a model's estimates of people's views",
  drafted: "Holds words that a model or a script wrote",
  reported: "An argument that the writer reports, and does not hold",
  supposed: "Supposed for this run, and not a fact",
  thought: "A model's private thought",
  prompt: "From a prompt to a model",
};

export type Attribution = Pick<Material, "voice" | "speaker" | "name" | "caveat">;

/** A seat that is not given is anonymous. */
export function attribution(seats: ReadonlyMap<string, Seat>, seat: Seat | undefined, source: Source): Attribution {
  if (seat?.speaksFor !== undefined && source !== "person") {
    const name = seats.get(seat.speaksFor)?.name ?? seat.speaksFor;
    return { voice: "proxy", speaker: `A model's guess for ${name}`, name, caveat: CAVEATS.proxy };
  }
  if (source === "person") return { voice: "person", speaker: seat?.name || "A participant", name: seat?.name };
  const speaker = `${seat?.name ?? "An agent"} (${source === "script" ? "scripted" : "simulated"})`;
  return { voice: "simulated", speaker, name: seat?.name, caveat: CAVEATS.simulated };
}

/** A part's texts, one for each row of a table. */
export function textsOf(part: Spelled<Part>): string[] {
  if (part.kind === "text") return [part.text];
  if (part.kind === "difference") return [`As it stands: ${part.before}`, `As it would be: ${part.after}`];
  if (part.kind === "image") return [];
  return part.rows.map((row) =>
    row
      .flatMap((cell, at) =>
        cell === "" ? [] : [[part.columns[at], cell].filter((one) => one !== undefined && one !== "").join(": ")],
      )
      .join("; "),
  );
}
