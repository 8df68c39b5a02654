import { defineProcedure } from "../../core/procedure.ts";
import { groupBy } from "../../maths/lists.ts";
import { campaignsIn } from "../../opinion/campaigns.ts";
import { personalIn } from "../../opinion/identifying/alike.ts";
import { flagsIn } from "../../opinion/identifying.ts";
import { FAINT } from "../../opinion/themes/codes.ts";
import { oneOffsIn } from "../../opinion/themes/lone.ts";
import { type Code, isCoded, type Theme } from "../../opinion/themes/shape.ts";
import { Desk } from "./desk.ts";
import { isDoubtful, judged } from "./judging.ts";
import { plan } from "./plan.ts";
import { proposed } from "./proposing.ts";
import { type Read, read } from "./reading.ts";
import { returnsIn } from "./returns.ts";
import { discovers, givenThemes, methodOf, misfitsOf, type Settings, settings } from "./settings.ts";
import type { Coding } from "./shape.ts";
import { named, type Sifted, sifted } from "./sifting.ts";
import { withStances } from "./stances.ts";
import { isUnnamed, unnamed } from "./vetting.ts";

type Coded = Sifted & Pick<Coding, "method" | "doubtful" | "judged"> & Partial<Pick<Read, "noted">>;

async function sift(desk: Desk, given: readonly Theme[], chosen: Settings): Promise<Coded> {
  const found = await sifted(desk, given, discovers(chosen));
  const isNamed = chosen.judge > 0 && !chosen.small;
  const { themes, codes: first } = isNamed ? await named(desk, found) : found;
  if (!isNamed && themes.length > given.length)
    desk.caveats.push(
      "Themes that were found are named by phrases that several people used. Read their quotations, and rename, merge or split them as needed.",
    );
  const verdicts = await judged(desk, { themes, codes: first }, chosen);
  return { themes, ...verdicts, method: "sift", doubtful: first.filter(isDoubtful).length };
}

async function readAll(desk: Desk, given: readonly Theme[], chosen: Settings): Promise<Coded> {
  const { themes, secret } = discovers(chosen)
    ? await proposed(desk, given, chosen.partLength)
    : { themes: given, secret: [] as string[] };
  const { codes, noted, isRead } = await read(desk, themes, chosen.partLength);
  const doubtful = codes.filter(isDoubtful);
  return {
    themes: themes.map((theme) => (secret.includes(theme.id) ? { ...theme, ...unnamed(theme.id) } : theme)),
    codes,
    noted,
    method: isRead ? "read" : "sift",
    doubtful: doubtful.length,
    judged: doubtful.filter((code) => code.judged).length,
  };
}

/** What was found in only one person's answers is no theme. Its codes are `lone`, and make one-off points. */
function shared({ themes, codes }: Sifted): Sifted & { lone: Code[] } {
  const raised = groupBy(codes.filter(isCoded), ({ theme }) => theme);
  const peopleOn = (id: string): number => new Set(raised.get(id)?.map(({ response }) => response)).size;
  const kept = themes.filter(({ id, origin }) => origin !== "found" || peopleOn(id) > 1);
  const ids = new Map(kept.map(({ id }, at) => [id, `t${at + 1}`]));
  return {
    lone: [...raised].flatMap(([id, own]) => (ids.has(id) ? [] : own)),
    themes: kept.map((theme) => {
      const id = ids.get(theme.id) as string;
      return { ...theme, id, ...(isUnnamed(theme) && unnamed(id)) };
    }),
    codes: codes.flatMap((code) =>
      ids.has(code.theme) && (code.chance >= FAINT || code.judged)
        ? [{ ...code, theme: ids.get(code.theme) as string }]
        : [],
    ),
  };
}

/** Finds the themes in a consultation's written answers, codes every answer, and lists the points made only once. */
export const consult = defineProcedure({
  name: "consult",
  version: 1,
  settings,
  async run(table, chosen): Promise<Coding> {
    const returns = returnsIn(table);
    const given = givenThemes(chosen, returns.open);
    const { answers } = returns;
    const personal =
      answers.length > 0 ? await table.derive("personal", ({ embed }) => personalIn(answers, embed)) : [];
    const [campaigns, flags, { minCell }] = [campaignsIn(answers), flagsIn(answers, personal), chosen];
    const desk = new Desk(table, returns, campaigns, flags);
    const { caveats } = desk;
    if (desk.sentences.remarks.length === 0)
      return {
        themes: given,
        codes: [],
        oneOffs: [],
        campaigns,
        flags,
        method: "sift",
        doubtful: 0,
        judged: 0,
        minCell,
        caveats,
      };

    await desk.derive("sentences", ({ vectors }) => ({ sentences: vectors.length }));
    const {
      noted = new Map(),
      method,
      doubtful,
      judged,
      ...coded
    } = await (methodOf(chosen) === "read" ? readAll : sift)(desk, given, chosen);
    const { themes, codes: plain, lone } = shared(coded);
    for (const use of lone.flatMap((code) => desk.sentences.within(code))) {
      const remark = desk.voices.wordingOf(use);
      if (!noted.has(remark)) noted.set(remark, null);
    }
    if (themes.some(isUnnamed))
      caveats.push(
        "A theme was left unnamed where its name would have used the words of someone who may not be quoted. Its answers are coded and counted as usual.",
      );
    const codes = await withStances(desk, plain, method === "read");
    const { oneOffs, unlisted } = await desk.derive("one-offs", (pool) =>
      oneOffsIn(pool, desk.voices, codes, { noted, leave: desk.leave, random: table.random("one-offs") }),
    );
    if (unlisted > 0)
      caveats.push(
        unlisted === 1
          ? "One more passage may raise a concern, less plainly than the one-off points that are listed."
          : `${unlisted.toLocaleString("en")} more passages may raise a concern, less plainly than the one-off points that are listed. So many suggest that the concern is a theme.`,
      );
    return { themes, codes, oneOffs, campaigns, flags, method, doubtful, judged, minCell, caveats };
  },
  misfits(chosen, members, _, record) {
    if (!members.some(({ kind }) => kind === "respondent"))
      return [{ cause: "consult needs a table of responses. Add a seat such as { from: responses.csv }." }];
    if (!record || chosen.themes.every(({ question }) => !question)) return [];
    const source = { members, brought: record.brought.bind(record), spell: record.spell.bind(record) };
    return misfitsOf(chosen, returnsIn(source).open);
  },
  plan,
  suited: ({ small, contextTokens }) =>
    small
      ? { small, method: "sift" as const, judge: 100 }
      : contextTokens < 16_000
        ? { partLength: Math.max(600, Math.floor(contextTokens / 4)) }
        : {},
  savings: [{ method: "sift" }, ...[100, 40, 10, 0].map((judge) => ({ method: "sift" as const, judge }))],
});
