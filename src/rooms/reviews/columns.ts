import { join } from "node:path";
import { withoutContacts } from "../../formats/contacts.ts";
import { type Kind, profileColumns } from "../../formats/profile.ts";
import { readTable } from "../../formats/table.ts";
import { withUploads } from "../archive/uploads.ts";
import type { Columns, TableUpload } from "../shapes/consultations.ts";

const GROUPING: Kind[] = ["metadata", "closed", "short", "number", "code"];

/** What the form of a new consultation offers to choose from. */
export const columnsOf = ({ file, ...reading }: TableUpload): Promise<Columns> =>
  withUploads([file], async (folder) => {
    const table = await readTable(join(folder, file.name), reading);
    const columns = profileColumns(table).map(({ index, name, kind, idRank, filled }) => {
      const isId = idRank > 0 && new Set(table.rows.map(({ cells }) => cells[index])).size > filled / 2;
      return { name: withoutContacts(name), kind, isGrouping: GROUPING.includes(kind) && !isId };
    });
    return { rows: table.rows.length, columns };
  });
