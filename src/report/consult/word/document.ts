import {
  BookmarkEnd,
  BookmarkStart,
  Document,
  Footer,
  Header,
  HeadingLevel,
  InternalHyperlink,
  type IParagraphOptions,
  Packer,
  PageNumber,
  Paragraph,
  type Table,
  TextRun,
} from "docx";
import { type Block, linesOf, type Outline } from "../outline/blocks.ts";
import { PAGE, STYLES } from "./styles.ts";
import { factsOf, gridOf } from "./tables.ts";
import { legible, paragraphOf, runsOf } from "./text.ts";

const BULLETS = "folkmoot-bullets";
/** A quotation this short is never parted from its source, nor split between pages. */
const SHORT = 700;

const paragraphsOf = (text: string, options: IParagraphOptions): Paragraph[] =>
  linesOf(text).map((line) => paragraphOf(line, options));

function setBlock(block: Block, index: number, blocks: readonly Block[]): (Paragraph | Table)[] {
  const [before, after] = [blocks[index - 1]?.kind, blocks[index + 1]?.kind];
  switch (block.kind) {
    case "heading":
    case "subheading":
      return [
        paragraphOf(block.text, {
          heading: block.kind === "heading" ? HeadingLevel.HEADING_2 : HeadingLevel.HEADING_3,
        }),
      ];
    case "paragraph":
    case "note":
      return paragraphsOf(block.text, {
        style: block.kind === "note" ? "Note" : "Normal",
        // What introduces something stays with it, and a table has no space of its own beneath it.
        keepNext:
          after === "quotation" ||
          (after !== undefined && (index === 0 || (before === "heading" && after !== "heading"))),
        ...(before === "table" && { spacing: { before: 160 } }),
      });
    case "list":
      return block.items.map(
        (item) => new Paragraph({ numbering: { reference: BULLETS, level: 0 }, children: runsOf(item) }),
      );
    case "quotation": {
      const isShort = block.text.length <= SHORT;
      return [
        ...paragraphsOf(block.text, { style: "Quote", keepNext: isShort, keepLines: isShort }),
        paragraphOf(block.by, { style: "QuoteSource" }),
      ];
    }
    case "panel": {
      const style = block.tone === "caution" ? "Caution" : "Official";
      return [paragraphOf(block.label, { style: `${style}Label` }), ...paragraphsOf(block.text, { style })];
    }
    case "facts":
      return [factsOf(block.facts)];
    case "table":
      return [paragraphOf(block.caption, { style: "Caption" }), gridOf(block)];
  }
}

function bodyOf({ kicker, title, byline, front, summary, contents, chapters }: Outline): (Paragraph | Table)[] {
  const anchor = (index: number): string => `chapter_${index + 1}`;
  return [
    paragraphOf(kicker, { style: "Kicker" }),
    paragraphOf(title, { heading: HeadingLevel.TITLE }),
    paragraphOf(byline, { style: "Note" }),
    ...front.flatMap(setBlock),
    paragraphOf(summary.title, { heading: HeadingLevel.HEADING_1 }),
    ...summary.blocks.flatMap(setBlock),
    paragraphOf(contents, { heading: HeadingLevel.HEADING_1 }),
    ...chapters.map(({ title }, index) => {
      const link = new InternalHyperlink({ anchor: anchor(index), children: runsOf(title) });
      return new Paragraph({ style: "Contents", keepNext: index < chapters.length - 1, children: [link] });
    }),
    ...chapters.flatMap(({ title, blocks }, index) => [
      new Paragraph({
        heading: HeadingLevel.HEADING_1,
        // The library's own Bookmark gives every one the same id.
        children: [new BookmarkStart(anchor(index), index), ...runsOf(title), new BookmarkEnd(index)],
      }),
      ...blocks.flatMap(setBlock),
    ]),
  ];
}

export async function documentOf(outline: Outline, author: string): Promise<Uint8Array> {
  const { width, height, margin } = PAGE;
  const pages = new TextRun({ children: ["Page ", PageNumber.CURRENT, " of ", PageNumber.TOTAL_PAGES] });
  const bullet = {
    level: 0,
    format: "bullet",
    text: "•",
    style: { paragraph: { indent: { left: 340, hanging: 340 } } },
  } as const;
  const document = new Document({
    title: legible(outline.title),
    creator: legible(author),
    lastModifiedBy: legible(author),
    styles: STYLES,
    numbering: { config: [{ reference: BULLETS, levels: [bullet] }] },
    sections: [
      {
        properties: {
          page: { size: { width, height }, margin: { top: 1440, bottom: margin, left: margin, right: margin } },
        },
        headers: { default: new Header({ children: [paragraphOf(outline.runningHead, { style: "Header" })] }) },
        footers: { default: new Footer({ children: [new Paragraph({ style: "Footer", children: [pages] })] }) },
        children: bodyOf(outline),
      },
    ],
  });
  return Packer.toBuffer(document);
}
