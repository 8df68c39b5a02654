import { strToU8, zipSync } from "fflate";
import type { EndpointOptions } from "./endpoint.ts";

export const PAPER = `# Closing Bridge Street

The Northam Town Council proposes to close Bridge Street to cars at weekends. It is invented, as is all that follows.

## Views

Market traders fear that takings would fall by 20%. They ask for van access before eight.

The clerks' union supports the closure. Councillor Jane Price said that she was undecided.

Wheelchair users would lose six parking bays. Taxi drivers were not consulted.

## Options

1. Close the street all weekend.
2. Close it on Sundays only.

## Risks

It is not known whether the grant will be renewed.
`;

interface Offers {
  stakes?: { group: string; quote: string; interest: string }[];
  issues?: { text: string; quote: string }[];
  absent?: { group: string; why: string }[];
  question?: string;
}

/** A loopback model that says these things of any part of any paper, and picks as little as it may from any list. */
export const reader = ({ stakes = [], issues = [], absent = [], question = "" }: Offers): EndpointOptions => ({
  reply({ response_format }) {
    const { properties } = response_format.json_schema.schema;
    if (properties.issues) return JSON.stringify({ issues, options: [], question });
    const [[key, { items, minItems = 0 }]] = Object.entries(properties);
    const voiced = stakes.map((stake) => ({ ...stake, standing: "A" }));
    const { standing, why } = items.properties ?? {};
    return JSON.stringify({ [key]: standing ? voiced : why ? absent : (items.enum?.slice(0, minItems) ?? []) });
  },
});

/** Words, where they start from the bottom left of the page, and their size. A `~` is drawn as a soft hyphen. */
type Drawn = [text: string, x: number, y: number, size?: number];

/** A PDF with no table of offsets, which readers rebuild. A page of "scan" is one picture, under a stamp. */
export function pdfOf(pages: readonly (Drawn[] | "scan")[], trailer = ""): Buffer {
  const stream = (content: string, more = "") =>
    `<< ${more} /Length ${content.length} >>\nstream\n${content}\nendstream`;
  const written = (lines: Drawn[]) =>
    lines.map(([text, x, y, size = 10]) => `BT /F ${size} Tf ${x} ${y} Td (${text}) Tj ET`).join("\n");
  const resources = "/Resources << /Font << /F 3 0 R >> /XObject << /I 5 0 R >> >>";
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, at) => `${6 + 2 * at} 0 R`).join(" ")}] >>`,
    "<< /Type /Font /Subtype /Type1 /BaseFont /Courier /ToUnicode 4 0 R >>",
    stream("1 begincodespacerange <00> <FF> endcodespacerange 1 beginbfchar <7E> <00AD> endbfchar"),
    stream("x", "/Subtype /Image /Width 1 /Height 1 /ColorSpace /DeviceGray /BitsPerComponent 8"),
    ...pages.flatMap((page, at) => [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] ${resources} /Contents ${7 + 2 * at} 0 R >>`,
      stream(page === "scan" ? `${written([["Scanned", 9, 9]])} q 600 0 0 800 0 0 cm /I Do Q` : written(page)),
    ]),
  ];
  const body = objects.map((object, at) => `${at + 1} 0 obj\n${object}\nendobj\n`).join("");
  return Buffer.from(`%PDF-1.4\n${body}trailer\n<< /Root 1 0 R ${trailer} >>\n%%EOF\n`, "latin1");
}

export const paragraphOf = (text: string, style?: string): string =>
  `<w:p>${style ? `<w:pPr><w:pStyle w:val="${style}"/></w:pPr>` : ""}<w:r><w:t>${text}</w:t></w:r></w:p>`;

export function wordOf(body: string): Buffer {
  const space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
  const xml = `<w:document xmlns:w="${space}"><w:body>${body}</w:body></w:document>`;
  return Buffer.from(zipSync({ "word/document.xml": strToU8(xml) }));
}
