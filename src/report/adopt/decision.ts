import type { RecordIndex } from "../../core/record.ts";
import { setupOf } from "../setup.ts";
import { chaptersOf } from "./chapters.ts";
import { inline, markdownOf } from "./markdown.ts";
import { adoptionsIn } from "./reading.ts";

/** `decision.md`, made from the record alone. Null until a step of `adopt` has finished. */
export function renderDecision(record: RecordIndex): string | null {
  const steps = adoptionsIn(record);
  if (steps.length === 0) return null;
  const { question, parent } = record.opening;
  const notices = [
    setupOf(record).notice,
    parent && `This is a fork of the record ${parent.head}, and not the original.`,
  ];
  const decisions = steps.flatMap((step, index) => [
    `# Decision record${steps.length > 1 ? ` ${index + 1}` : ""}: ${inline(question)}`,
    ...notices.flatMap((notice) => (notice ? inline(notice) : [])),
    ...chaptersOf(record, step).flatMap(({ title, blocks }) => [`## ${title}`, ...blocks.map(markdownOf)]),
  ]);
  const check = [
    "## The record",
    `This was made from a record that ends in the hash \`${record.head}\`. To check a copy of the record against it:`,
    `\`\`\`sh\nfolkmoot verify DIR --head ${record.head}\n\`\`\``,
  ];
  return `${[...decisions, ...check].join("\n\n")}\n`;
}
