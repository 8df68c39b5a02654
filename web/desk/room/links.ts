import { textCell } from "../../../src/core/csv.ts";

export interface OpenLink {
  id: string;
  url: string;
}

export interface Invitation extends OpenLink {
  seat: string;
  name: string;
  email: string | null;
}

/** Whether a link works on this computer only. */
export function isLoopback(url: string): boolean {
  return /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(new URL(url).hostname);
}

/** With a byte-order mark, without which Excel garbles every name that is not ASCII. */
export const sheetOf = (rows: string[][]): string =>
  `\ufeff${rows.map((row) => `${row.map(textCell).join(",")}\r\n`).join("")}`;
