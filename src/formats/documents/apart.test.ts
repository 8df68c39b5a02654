import { expect, it } from "vitest";
import { pdfOf } from "../../../test/papers.ts";
import { encryptedPdf, endlessPdf, flate, pdfWith } from "../../../test/readers/bombs.ts";
import { readPdfApart } from "./apart.ts";

// Bounds below the real ones, which `npm run bench limits` reaches.
const BOUNDS = { megabytes: 250, starts: 200 };

it("refuses a PDF that would fill the memory or never end, and reads those in line behind it", async () => {
  const claim = { more: "/Subtype /Image /Width 900000 /Height 900000" };
  const honest = (text: string) => readPdfApart(pdfOf([[[text, 50, 700]]]), "honest.pdf");
  const all = await Promise.allSettled([
    readPdfApart(encryptedPdf(flate(1000)), "encrypted.pdf", BOUNDS),
    readPdfApart(pdfWith("/Fl", flate(300), claim), "picture.pdf", BOUNDS),
    readPdfApart(endlessPdf(), "endless.pdf", { megabytes: 2000, starts: 1 }),
    honest("The bridge stays open."),
    honest("The bridge would close."),
  ]);
  expect(all.map((one) => (one.status === "fulfilled" ? one.value.text : String(one.reason)))).toEqual([
    expect.stringMatching(/^InputError: encrypted\.pdf: .* limit of 250 MB/),
    expect.stringMatching(/^InputError: picture\.pdf: .* limit of 250 MB/),
    expect.stringMatching(/^InputError: endless\.pdf: .* far more work/),
    expect.stringContaining("stays open"),
    expect.stringContaining("would close"),
  ]);
});
