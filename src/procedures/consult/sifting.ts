import { fields, list, text } from "../../core/forms.ts";
import { joined } from "../../core/words.ts";
import { groupBy, ranked } from "../../maths/lists.ts";
import { codesFrom } from "../../opinion/themes/codes.ts";
import { discovered } from "../../opinion/themes/discovery.ts";
import { kindred } from "../../opinion/themes/finding.ts";
import { match } from "../../opinion/themes/matching.ts";
import type { Pool } from "../../opinion/themes/pool.ts";
import { answerKey, type Code, isCoded, type Passage, type Theme } from "../../opinion/themes/shape.ts";
import type { Desk } from "./desk.ts";
import * as say from "./prompts.ts";
import { keyOf } from "./settings.ts";
import { unnamed, vetted } from "./vetting.ts";

// Embeddings read every sentence, and find and code the themes.

export interface Sifted {
  themes: Theme[];
  codes: Code[];
}

/** Typical passages that a model is shown of each theme that it names. */
export const EXAMPLES = 6;

/** The codes of themes that are known by their names, with the log odds behind them. */
export async function matched(pool: Pool, themes: readonly Theme[]): Promise<{ codes: Code[]; odds: Float32Array[] }> {
  const odds = themes.length > 0 ? await match(pool, themes) : [];
  return { odds, codes: themes.flatMap((theme, at) => codesFrom(pool.sentences, theme, odds[at] ?? [])) };
}

/** Found themes of the same questions that have the same name become one. */
function withoutNamesakes({ themes, codes }: Sifted): Sifted {
  const groups = [
    ...groupBy(themes, ({ id, name, origin, questions }) =>
      origin === "found" ? `${questions} ${keyOf(name)}` : id,
    ).values(),
  ];
  const kept = new Map(groups.flatMap((same) => same.map(({ id }) => [id, same[0]?.id as string])));
  const joint = groupBy(codes, (code) => `${kept.get(code.theme)} ${answerKey(code)}`);
  return {
    themes: groups.map(([first]) => first as Theme),
    codes: Array.from(joint.values(), (same) => {
      const best = ranked(same, ({ chance }) => chance)[0] as Code;
      return { ...best, theme: kept.get(best.theme) as string };
    }),
  };
}

/** Codes the given themes and, if it `discovers`, finds others in what they leave. */
export function sifted(desk: Desk, given: readonly Theme[], discovers: boolean): Promise<Sifted> {
  const { table, voices, leave, returns } = desk;
  return desk.derive("themes", async (pool) => {
    const { codes, odds } = await matched(pool, given);
    const [themes, found] = [[...given], [codes]];
    const open = discovers ? returns.open.map(({ id }) => id) : [];
    // Questions that were given different lists are searched apart.
    const listOf = (id: string): string => `${given.map(({ questions }) => questions.includes(id))}`;
    for (const group of [...groupBy(open, listOf).values()].flatMap((same) => kindred(pool, voices, same))) {
      const theirs = odds.filter((_, at) => given[at]?.questions.includes(group[0] as string));
      const isOpen = (remark: number): boolean => theirs.every((one) => (one[remark] as number) < 0);
      const asked = [table.question, ...returns.open.flatMap(({ id, text }) => (group.includes(id) ? text : []))];
      for (const one of await discovered(pool, voices, group, {
        asked,
        isOpen,
        leave,
        random: table.random(`${group}`),
      })) {
        const id = `t${themes.length + 1}`;
        const { name, description } = one.name ? one : unnamed(id);
        const theme: Theme = { id, name, description, questions: group, origin: "found" };
        themes.push(theme);
        found.push(codesFrom(pool.sentences, theme, one.odds));
      }
    }
    return withoutNamesakes({ themes, codes: found.flat() });
  });
}

/** A theme's surest passages that may be published, no two the same. */
function examplesOf(desk: Desk, codes: readonly Code[]): Passage[] {
  const { sentences, voices, leave } = desk;
  const free = codes.filter((code) => isCoded(code) && sentences.within(code).every((use) => leave(use) === "freely"));
  const distinct = groupBy(
    ranked(free, ({ chance }) => chance),
    (code) => `${sentences.within(code).map((use) => voices.remarkFor(use))}`,
  );
  const firsts = Array.from(distinct.values(), ([first]) => first as Code);
  // From all over the surer half, since the very surest are alike.
  const step = Math.max(1, Math.floor(firsts.length / 2 / EXAMPLES));
  return firsts.filter((_, at) => at % step === 0).slice(0, EXAMPLES);
}

/** Has a capable model name the themes that were found. Where it fails, the key phrases stay. */
export async function named(desk: Desk, { themes, codes }: Sifted): Promise<Sifted> {
  const { table, returns } = desk;
  const byTheme = groupBy(codes, ({ theme }) => theme);
  const item = fields({
    group: text(say.GROUP, { maxLength: 12 }),
    name: text(say.NAME, { maxLength: 80 }),
    description: text(say.DESCRIPTION, { maxLength: 240 }),
  });
  const asks = returns.open.flatMap((question, number) => {
    const groups = themes
      .filter(({ origin, questions }) => origin === "found" && questions[0] === question.id)
      .map(({ id }) => ({ id, examples: examplesOf(desk, byTheme.get(id) ?? []) }))
      .filter(({ examples }) => examples.length > 0);
    if (groups.length === 0) return [];
    const show = groups.map(({ examples }, at) => ({
      kind: "text" as const,
      title: say.groupTitle(at + 1),
      text: joined(
        examples.map((one) => desk.quote(one)),
        " | ",
      ),
    }));
    const form = list(item, { prompt: say.NAME_GROUPS, least: 0, most: groups.length });
    const options = { show: [desk.asked(question), ...show], probe: true };
    return [{ groups, answer: table.ask(`names-${number + 1}`, table.chair("observer"), form, options) }];
  });
  const answers = await Promise.all(asks.map(({ answer }) => answer));
  const vet = vetted(desk);
  const offers = asks.flatMap(({ groups }, at) =>
    (answers[at]?.value ?? []).flatMap(({ group, ...offer }) => {
      const [{ id, examples } = {}, safe] = [groups[Number(/\d+/.exec(group)) - 1], vet(offer)];
      return id && examples && safe ? [{ id, examples, ...safe }] : [];
    }),
  );
  const fitting =
    offers.length === 0
      ? []
      : await desk.derive("fitting", async (pool) => {
          const odds = await match(pool, offers);
          return offers.map(({ examples }, at) =>
            examples
              .flatMap((one) => pool.sentences.within(one))
              .some(({ remark }) => (odds[at]?.[remark] as number) > -1),
          );
        });
  const names = new Map(
    offers.filter((_, at) => fitting[at]).map(({ id, name, description }) => [id, { name, description }]),
  );
  if (asks.some(({ groups }) => groups.some(({ id }) => !names.has(id))))
    desk.caveats.push("The chat model gave no usable name for some themes, which are named by their key phrases.");
  return withoutNamesakes({ themes: themes.map((theme) => ({ ...theme, ...names.get(theme.id) })), codes });
}
