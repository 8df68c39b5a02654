import { type Command, InvalidArgumentError, Option } from "commander";
import { InputError } from "../core/errors.ts";
import type { Limit } from "../jobs/limits.ts";
import { databaseUrlFor } from "../store/sql/location.ts";
import { command, wholeNumber } from "./flags.ts";
import { print } from "./output.ts";

type Flags = Partial<Omit<Limit, "name">> & { lift?: boolean; json?: boolean };

function amount(typed: string): number {
  if (wholeNumber(1)(typed) <= 1e9) return Number(typed);
  throw new InvalidArgumentError("Give at most 1000000000.");
}

function inWords({ name, perMinute, atOnce }: Limit): string {
  const parts = [perMinute && `${perMinute} a minute`, atOnce && `${atOnce} at once`];
  return `Requests to ${name}: ${parts.filter(Boolean).join(", ")}`;
}

export function limit(program: Command): void {
  const description = "limit all workers' requests to a provider or a model, or list the limits";
  command(program, "limit [provider]", description, "limit openai --per-minute 500 --at-once 32")
    .option("--per-minute <n>", "the most requests in a minute", amount)
    .option("--at-once <n>", "the most requests at a time", amount)
    .addOption(new Option("--lift", "remove its limit").conflicts(["perMinute", "atOnce"]))
    .action(async (name: string | undefined, flags: Flags) => {
      const { perMinute = null, atOnce = null, lift = false } = flags;
      if ((name !== undefined) !== (lift || perMinute !== null || atOnce !== null)) {
        throw new InputError("A limit needs a provider, and --per-minute, --at-once or --lift.", {
          fix: "To list the limits, give neither.",
        });
      }
      const url = databaseUrlFor("A limit", process.env);
      const [{ withDatabase }, { limitsIn, setLimit }] = await Promise.all([
        import("../store/sql/database.ts"),
        import("../jobs/limits.ts"),
      ]);
      const limits = await withDatabase(url, async ({ sql }) => {
        if (name !== undefined) await setLimit(sql, { name, perMinute, atOnce });
        return limitsIn(sql);
      });
      print(flags, { json: { limits }, text: limits.map(inWords).join("\n") || "There are no limits." });
    });
}
