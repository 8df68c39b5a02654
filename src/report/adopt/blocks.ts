/** The decision record, before it is set as Markdown or HTML. Any string in it may be a user's. */
export type Block =
  | { kind: "heading" | "subheading" | "paragraph" | "lead"; text: string }
  | { kind: "quotation"; text: string; by?: string }
  | { kind: "difference"; before: string; after: string }
  | { kind: "table"; caption: string; head: string[]; rows: (string | number)[][] };

export interface Chapter {
  id: string;
  title: string;
  blocks: Block[];
}

export const paragraph = (text: string): Block => ({ kind: "paragraph", text });

/** Nothing if there are no rows. A column that is blank throughout is left out. */
export function table(caption: string, head: string[], rows: (string | number)[][]): Block[] {
  const used = <T>(cells: T[]): T[] => cells.filter((_, column) => rows.some((row) => row[column] !== ""));
  return rows.length > 0 ? [{ kind: "table", caption, head: used(head), rows: rows.map(used) }] : [];
}
