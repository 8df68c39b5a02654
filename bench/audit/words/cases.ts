import { readTable } from "../../../src/formats/table.ts";
import { readConversation } from "../../../src/formats/votes/read.ts";
import { groupBy } from "../../../src/maths/lists.ts";
import type { Conversation } from "../../../src/opinion/votes/conversation.ts";
import type { Verdict } from "../../../src/report/audit/shape.ts";
import { publicData } from "../../../test/public-data.ts";
import { atLeast, atMost, type Figure } from "../../figure.ts";

/** Thresholds were chosen on other seeds. */
export const SEED = process.env.FOLKMOOT_SEED ?? "measured";

export async function conversationsCalled(...names: string[]): Promise<(Conversation & { folder: string })[]> {
  const folders = names.map((name) => publicData("polis", name)).filter(Boolean);
  return Promise.all(folders.map(async (folder) => ({ ...(await readConversation(folder, {})).conversation, folder })));
}

/** The chatbot survey. Each person's last answer argues against their own view. */
export async function survey(): Promise<
  { statements: string[]; people: { answers: string[]; ratings: number[] }[] } | undefined
> {
  if (!publicData("chatbot-survey")) return undefined;
  const rowsOf = async (name: string): Promise<string[][]> =>
    (await readTable(publicData("chatbot-survey", name))).rows.map(({ cells }) => cells);
  const rated = await rowsOf("ratings.csv");
  const [statements, own] = [[...new Set(rated.map((row) => row[1] as string))], groupBy(rated, ([id]) => id)];
  const people = (await rowsOf("opinions.csv")).map(([id, ...answers]) => ({
    answers,
    ratings: statements.map((text) => Number(own.get(id)?.find((row) => row[1] === text)?.[2])),
  }));
  return { statements, people };
}

/** Collects cases by their names. One that could not be checked is missed if planted, and no alarm if clean. */
export class Rates {
  private readonly cases = new Map<string, { isPlanted: boolean; all: Pick<Verdict, "flagged">[][] }>();

  private add(name: string, isPlanted: boolean, verdicts: Pick<Verdict, "flagged">[]): void {
    this.cases.set(name, { isPlanted, all: [...(this.cases.get(name)?.all ?? []), verdicts] });
  }

  planted = (name: string, verdicts: Pick<Verdict, "flagged">[]): void => this.add(name, true, verdicts);
  clean = (name: string, verdicts: Pick<Verdict, "flagged">[]): void => this.add(name, false, verdicts);

  figures(): Figure[] {
    return Array.from(this.cases, ([name, { isPlanted, all }]) => {
      const flagged = all.filter((one) => one.some(({ flagged }) => flagged)).length;
      const unchecked = all.filter((one) => one.every(({ flagged }) => flagged === null)).length;
      const detail = `${flagged} of ${all.length}, ${unchecked} not checked`;
      return isPlanted
        ? atLeast(`${name}: found`, flagged / all.length, 0.9, detail)
        : atMost(`${name}: false alarms`, flagged / all.length, 0.05, detail);
    });
  }
}
