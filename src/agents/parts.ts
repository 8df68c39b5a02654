import type { Reading } from "../core/answers.ts";
import type { Part } from "../core/events.ts";
import type { Image } from "../core/model.ts";
import type { SeatModel } from "../core/participant.ts";
import type { Said, Told } from "../core/reader.ts";
import type { Spelled } from "../core/words.ts";
import * as say from "./prompts.ts";

// How a model reads what its seat was shown or heard.

export function tokensIn(model: SeatModel, reading: Reading): number {
  return model.countTokens(asSent(reading));
}

/** As a model gets it. */
export function asSent(reading: Reading): string {
  return reading.map((part) => (typeof part === "string" ? part : JSON.stringify(part.quoted))).join("");
}

export function readPart(part: Spelled<Part>, extracts?: readonly string[]): Reading {
  const title: Reading = part.title ? [{ quoted: part.title }] : [];
  if (part.kind === "image") return [...title, say.AN_IMAGE, "\n"];
  if (part.kind === "table") {
    const rows = [part.columns, ...part.rows].flatMap(
      (row): Reading => [
        ...row
          .flatMap((cell): Reading => [typeof cell === "number" ? String(cell) : { quoted: cell }, " | "])
          .slice(0, -1),
        "\n",
      ],
    );
    return [...title, "\n", ...rows];
  }
  if (part.kind === "difference") {
    return [...title, "\n", say.BEFORE, { quoted: part.before }, "\n", say.AFTER, { quoted: part.after }, "\n"];
  }
  if (part.notice || extracts?.length === 0) return [];
  const notes = `${part.reported ? say.REPORTED : ""}${extracts ? say.EXTRACTS : ""}`;
  const texts = (extracts ?? [part.text]).flatMap((quoted): Reading => [{ quoted }, "\n"]);
  return [...title, part.title || notes ? `${notes}: ` : "", ...texts];
}

export function readHeard(item: Told | Said, seat: string): Reading {
  if (item.type === "told") return item.parts.flatMap((part) => readPart(part));
  const { id, name } = item.speaker;
  return [
    id === seat ? say.YOU_SAID : name ? { quoted: name } : say.SOMEONE,
    item.secret ? say.IN_CONFIDENCE : item.purpose ? say.DID[item.purpose] : ": ",
    ...item.reading,
    "\n",
  ];
}

export const partsOf = (item: Told | Said): Spelled<Part>[] => (item.type === "told" ? item.parts : []);

export const imagesAmong = (parts: readonly Spelled<Part>[]): Image[] =>
  parts.flatMap((part) => (part.kind === "image" ? [{ mediaType: part.mediaType, base64: part.base64 }] : []));
