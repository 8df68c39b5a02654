import type { Event } from "../core/events.ts";
import { isObject } from "../core/json.ts";
import { BY_WORDS } from "../core/model.ts";
import type { RecordIndex } from "../core/record.ts";
import { list } from "./phrases.ts";
import { isModule, type Setup, setupOf } from "./setup.ts";

// A record holds what was derived, and not the calls to sentence models. So their use is told from the stages that it has.

type Use = "embeds" | "compares" | "unknown";

const staged = (use: Use, stages: string): [string, Use][] => stages.split(" ").map((stage) => [stage, use]);

/** The built-in stages that are given the instruments. One that compares embeds too. */
export const STAGES = new Map([
  ...staged(
    "embeds",
    "groups points repeats leaks topics likeness distinct personal sentences memory extracts learning",
  ),
  ...staged("compares", "vetting amendments findings screening trial forecast stances reading grounding"),
  ...staged("unknown", "tool alike"),
]);

function useIn({ step, key, seat, content }: Event<"derived">, { agenda, players }: Setup): Use | undefined {
  if (!content || !("value" in content)) return undefined;
  const item = agenda.find((one) => one.key === step.split("/")[0]);
  if (isModule((seat === undefined ? item?.procedure : players?.[seat]?.participant) ?? "")) return "unknown";
  const stage = seat === undefined ? key.replace(/-\d+$/, "") : key.split("#").at(-2);
  // Groups that are drawn from votes have no sides, and nobody's words were read for them.
  if (stage === "groups" && !(isObject(content.value) && "sides" in content.value)) return undefined;
  return STAGES.get(stage ?? "");
}

function nameOf(spec: string): string {
  if (spec === BY_WORDS) return "Comparison by shared words, with no model";
  return spec === "local" ? "Folkmoot's default, run locally" : spec;
}

/** The sentence models that a record shows at work. It is empty if there are none. */
export function encodersInWords(record: RecordIndex): string {
  const setup = setupOf(record);
  const uses = new Set(record.all("derived").map((event) => useIn(event, setup)));
  const named = (specs: (string | null | false)[]): string[] =>
    // A room names an encoder once it has opened it, and till then calls it "local".
    [...new Set(specs.flatMap((spec) => (!spec || (setup.room && spec === "local") ? [] : nameOf(spec))))];
  const compares = uses.has("compares");
  const used = named([(compares || uses.has("embeds")) && setup.embedder, compares && setup.entailer]);
  const offered = uses.has("unknown") ? named([setup.embedder, setup.entailer]) : [];
  const unsure = offered.filter((name) => !used.includes(name));
  const caveat = unsure.length > 0 && `Available, though the record does not show any use: ${list(unsure)}`;
  return [list(used), caveat].filter(Boolean).join(". ");
}
