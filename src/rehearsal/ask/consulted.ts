import { idOf } from "../../core/events.ts";
import type { RecordIndex } from "../../core/record.ts";
import type { Block } from "../../report/consult/outline/blocks.ts";
import { outlineOf } from "../../report/consult/outline/outline.ts";
import type { Consultation } from "../../report/consult/shape.ts";
import { headOf } from "../../report/setup.ts";
import { type Material, textsOf } from "./source.ts";

// A consultation is read from its report, which holds the officer's corrections and only the words that may be published.

type Found = Pick<Material, "text"> & Partial<Material>;

const DRAFT = "From a draft, which no officer has signed off";

function foundIn(block: Block, title: string): Found[] {
  switch (block.kind) {
    case "heading":
    case "subheading":
      return [];
    case "quotation":
      return [{ kind: "said", voice: "person", speaker: block.by, text: block.text, caveat: undefined }];
    case "panel":
      return [{ text: block.text, title: `${title}, ${block.label}` }];
    case "list":
      return block.items.map((text) => ({ text }));
    case "facts":
      return block.facts.map((fact) => ({ text: fact.join(": ") }));
    case "table": {
      const rows = block.rows.map((row) => row.map((entry) => (typeof entry === "string" ? entry : entry.text)));
      const texts = textsOf({ kind: "table", columns: block.columns.map(({ head }) => head), rows });
      return texts.map((text) => ({ text, title: `${title}, ${block.caption}` }));
    }
    default:
      return [{ text: block.text }];
  }
}

export function reportedIn(record: RecordIndex, view: Consultation): Material[] {
  const { front, summary, chapters } = outlineOf(view, { head: headOf(record), notices: [] });
  const about = {
    kind: "finding",
    voice: "record",
    event: idOf({ type: "finished", step: "", key: "consult" }),
    caveat: view.signed ? undefined : DRAFT,
  } as const;
  const lead = summary.blocks.flatMap((block) => (block.kind === "quotation" ? [] : foundIn(block, "")));
  const result = { ...about, place: "the report's summary", text: lead.map(({ text }) => text).join(" ") };
  return [
    { ...result, isResult: true },
    ...[{ title: "Standing", blocks: front }, ...chapters].flatMap((chapter) => {
      let title = chapter.title;
      return chapter.blocks.flatMap((block) => {
        if (block.kind === "heading") title = block.text;
        const place = `the report, ${chapter.title}`;
        return foundIn(block, title).map((found) => ({ ...about, place, title, ...found }));
      });
    }),
  ];
}
