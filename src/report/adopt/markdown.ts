import { changedPassages, passagesOf } from "../../opinion/edits.ts";
import type { Block } from "./blocks.ts";

// Blocks as GitHub-flavoured Markdown, in which no text can become markup.

const BREAK = /\r\n|[\n\r\v\f\u0085\u2028\u2029]/;
/** Control characters, and those that make text display backwards. */
const UNSEEN = /(?![\t\n\r\v\f\u0085])[\p{Cc}\u202d\u202e]/gu;
/** Renderers link addresses and mentions even when they are escaped, but never in a code span. */
const ADDRESS = /:\/\/|www\.|@.|\w\.[a-z]{2}/i;

const linesOf = (text: string): string[] => text.replace(UNSEEN, "\ufffd").split(BREAK);

export function inline(text: string): string {
  return linesOf(text)
    .join(" ")
    .trim()
    .replace(/[^\s`|\\]+|[`|\\]/g, (word) =>
      ADDRESS.test(word) ? `\`${word}\`` : word.replace(/[\\`*_[\]<>|~#$]|&(?=.)/g, "\\$&"),
    )
    .replace(/^[-+=:]/, "\\$&")
    .replace(/^(\d+)([.)])(?=\s|$)/, "$1\\$2");
}

function quotation(text: string): string {
  const lines = linesOf(text.trim()).map((line) => {
    const indent = line.trim() ? line.length - line.trimStart().length : 0;
    return "&nbsp;".repeat(indent) + inline(line);
  });
  return lines.map((line, index) => (line ? `> ${line}${lines[index + 1] ? "  " : ""}` : ">")).join("\n");
}

/** The sentences that differ. Those that are only added follow the one that they come after. */
function difference(before: string, after: string): string {
  const passages = passagesOf(before);
  const marked = (mark: string, text: string): string[] =>
    linesOf(text).flatMap((line) => (line.trim() ? `${mark} ${line.trim()}` : []));
  const lines = changedPassages(before, after).flatMap((change) => {
    const [from, to] = change.before;
    const [was, is] = [before.slice(from, to), after.slice(...change.after)];
    const context = was.trim() ? undefined : passages.findLast(([, end]) => end <= from);
    const changed = [...marked("-", was), ...marked("+", is)];
    return [
      ...marked(" ", context ? before.slice(...context) : ""),
      ...(changed.length > 0 ? changed : ["! Spacing only"]),
    ];
  });
  const longest = Math.max(2, ...Array.from(lines.join("\n").matchAll(/`+/g), ([run]) => run.length));
  const fence = "`".repeat(longest + 1);
  return [`${fence}diff`, ...lines, fence].join("\n");
}

export function markdownOf(block: Block): string {
  switch (block.kind) {
    case "heading":
      return `### ${inline(block.text)}`;
    case "subheading":
      return `#### ${inline(block.text)}`;
    case "lead":
      return `**${inline(block.text)}**`;
    case "paragraph":
      return inline(block.text);
    case "quotation":
      return `${block.by ? `${inline(block.by)}:\n\n` : ""}${quotation(block.text)}`;
    case "difference":
      return difference(block.before, block.after);
    case "table": {
      const row = (cells: readonly string[]): string => `| ${cells.join(" | ")} |`;
      const [head = "", ...rows] = [block.head, ...block.rows].map((cells) =>
        row(cells.map((cell) => inline(String(cell)))),
      );
      return [`${inline(block.caption)}:`, "", head, row(block.head.map(() => "---")), ...rows].join("\n");
    }
  }
}
