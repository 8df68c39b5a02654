import { z } from "zod";
import { readJsonFile, resultIn } from "../json-file.ts";

const earlier = z.object({
  panel: z.array(z.string()),
  chances: z.record(z.string(), z.number()),
  replacement: z.object({ left: z.array(z.string()) }).nullish(),
  householdColumns: z.array(z.string()).optional(),
  rowsDigest: z.string().nullish(),
});

export type Earlier = z.infer<typeof earlier> & { file: string };

/** The result of a draw, or the folder that holds it. */
export async function readEarlier(path: string): Promise<Earlier> {
  const file = await resultIn(path);
  const fix = "Give --replace the folder that an earlier `folkmoot draw` wrote.";
  return { ...earlier.parse(await readJsonFile(file, earlier, { what: "the result of a draw", fix })), file };
}
