import type { ReactNode } from "react";
import type { FileName } from "../../src/rooms/shapes/basics.ts";
import { pathOf } from "../shared/api.ts";
import { t } from "../shared/language.ts";
import type { RoomProps } from "./room.tsx";

export function Files({ room, page }: Omit<RoomProps, "refresh">): ReactNode {
  const names: Record<FileName, string> = {
    "report.html": t("The report"),
    "decision.md": t("The decision record"),
    "record.jsonl": t("Your copy of the record, to check your receipts"),
    "result.json": t("The result, as data"),
    "polis.zip": t("The votes, as Pol.is files"),
  };
  if (page.room.files.length === 0) return null;
  return (
    <>
      <h3>{t("Downloads")}</h3>
      <ul className="plain">
        {page.room.files.map((file) => (
          <li key={file}>
            <a
              className="download"
              href={pathOf("GET /api/rooms/{room}/files/{file}", { params: { room, file } })}
              download={file}
            >
              {names[file]}
            </a>
          </li>
        ))}
      </ul>
    </>
  );
}
