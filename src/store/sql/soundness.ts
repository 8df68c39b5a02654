import { isUtf8 } from "node:buffer";
import Sqlite from "libsql";
import { InputError, messageOf } from "../../core/errors.ts";

// libsql ends the process on reading text that is not UTF-8, so here all text is read as bytes.

const named = (name: string): string => `"${name.replaceAll('"', '""')}"`;

function* bytesIn(sqlite: Sqlite.Database, column: string, source: string): Generator<Buffer> {
  const statement = sqlite.prepare(`select cast(${named(column)} as blob) as bytes from ${source}`);
  for (const row of statement.iterate())
    yield Buffer.from((row as { bytes: ArrayBuffer | null }).bytes ?? new ArrayBuffer(0));
}

function faultIn(sqlite: Sqlite.Database): string | undefined {
  const texts = (column: string, source: string): string[] => Array.from(bytesIn(sqlite, column, source), String);
  const [verdict = ""] = texts("integrity_check", "pragma_integrity_check(1)");
  if (verdict !== "ok") return verdict.split("\n").at(-1);
  const tables = texts("name", "sqlite_master where type = 'table'");
  if (!tables.includes("records")) return "it is empty, or another program's";
  for (const table of ["sqlite_master", ...tables]) {
    for (const column of texts("name", `pragma_table_info('${table.replaceAll("'", "''")}')`)) {
      for (const bytes of bytesIn(sqlite, column, `${named(table)} where typeof(${named(column)}) = 'text'`))
        if (!isUtf8(bytes)) return `a text in ${table}.${column} is damaged`;
    }
  }
  return undefined;
}

/** For a file from elsewhere. Merely opened, an empty one would be given tables, and pass for one with no records. */
export function checkSound(file: string): void {
  let [sqlite, fault]: [Sqlite.Database?, string?] = [];
  try {
    sqlite = new Sqlite(file);
    fault = faultIn(sqlite);
  } catch (error) {
    fault = messageOf(error);
  } finally {
    sqlite?.close();
  }
  if (fault === undefined) return;
  throw new InputError(`This is not a sound database of Folkmoot's (${fault.slice(0, 200)}).`, {
    file,
    fix: "Nothing was copied. Fetch the backup again, or use an earlier one.",
  });
}
