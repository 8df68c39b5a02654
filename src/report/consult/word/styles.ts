import { BorderStyle, type IBorderOptions, type IParagraphStyleOptions, type IStylesOptions } from "docx";

// Lengths are in twentieths of a point, type in half points, and borders in eighths. The colours are the page's.

export const PAGE = { width: 11_906, height: 16_838, margin: 1304 };
export const TEXT_WIDTH = PAGE.width - 2 * PAGE.margin;

export const COLOURS = {
  ink: "1B2124",
  soft: "4D585D",
  rule: "D3D8DA",
  accent: "14545C",
  wash: "EEF5F5",
  amber: "7A4B00",
  amberWash: "FDF5E4",
};
const { ink, soft, rule, accent, wash, amber, amberWash } = COLOURS;

export const line = (color: string, size: number, space = 0): IBorderOptions => ({
  style: BorderStyle.SINGLE,
  color,
  size,
  space,
});

type Look = Pick<IParagraphStyleOptions, "run" | "paragraph">;

const style = (name: string, look: Look, basedOn = "Normal"): IParagraphStyleOptions => ({
  id: name.replaceAll(" ", ""),
  name,
  basedOn,
  quickFormat: true,
  ...look,
});

const heading = (outlineLevel: number, size: number, color: string, before: number, after: number): Look => ({
  run: { size, color, bold: true },
  paragraph: { outlineLevel, keepNext: true, keepLines: true, spacing: { before, after, line: 252, lineRule: "auto" } },
});

/** Borders in the colour of the fill give the text some room inside it. */
function panel(name: string, edge: string, fill: string): IParagraphStyleOptions[] {
  const border = { left: line(edge, 24, 8), top: line(fill, 4, 5), bottom: line(fill, 4, 5), right: line(fill, 4, 8) };
  const paragraph = { border, shading: { fill }, indent: { left: 220, right: 170 } };
  return [
    style(name, { paragraph: { ...paragraph, spacing: { after: 160 } } }),
    style(
      `${name} Label`,
      { run: { bold: true, color: edge }, paragraph: { keepNext: true, spacing: { before: 200, after: 20 } } },
      name,
    ),
  ];
}

const quoted = { border: { left: line(rule, 18, 8) }, indent: { left: 340, right: 340 } };

export const STYLES: IStylesOptions = {
  default: {
    document: {
      run: { font: "Arial", size: 21, color: ink, language: { value: "en-GB" } },
      paragraph: { spacing: { after: 120, line: 276, lineRule: "auto" } },
    },
    title: { run: { size: 40, bold: true }, paragraph: { spacing: { after: 120, line: 252, lineRule: "auto" } } },
    heading1: heading(0, 30, accent, 480, 140),
    heading2: heading(1, 24, ink, 320, 80),
    heading3: heading(2, 21, soft, 240, 80),
    listParagraph: { paragraph: { spacing: { after: 80 } } },
  },
  paragraphStyles: [
    { id: "Normal", name: "Normal", quickFormat: true },
    style("Kicker", { run: { bold: true, color: accent, size: 24 }, paragraph: { spacing: { after: 80 } } }),
    style("Note", { run: { size: 19, color: soft } }),
    style("Contents", { paragraph: { spacing: { after: 60 } } }),
    style("Quote", { paragraph: { ...quoted, spacing: { before: 60, after: 20 } } }),
    style("Quote Source", {
      run: { size: 18, color: soft },
      paragraph: { indent: quoted.indent, spacing: { after: 160 } },
    }),
    style("Caption", {
      run: { size: 19, bold: true },
      paragraph: { keepNext: true, spacing: { before: 200, after: 60 } },
    }),
    style("Table Text", { run: { size: 19 }, paragraph: { spacing: { after: 0, line: 240, lineRule: "auto" } } }),
    style("Table Heading", { run: { size: 18, bold: true } }, "TableText"),
    style("Header", { run: { size: 18, color: soft }, paragraph: { spacing: { after: 0 } } }),
    style("Footer", { run: { size: 18, color: soft }, paragraph: { spacing: { after: 0 }, alignment: "right" } }),
    ...panel("Caution", amber, amberWash),
    ...panel("Official", accent, wash),
  ],
};
