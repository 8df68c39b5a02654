import { type Command, InvalidArgumentError } from "commander";
import type { ServeOptions } from "../server/serve.ts";
import { databaseUrlIn } from "../store/sql/location.ts";
import { command, DATA, EMBEDDER, repeated, someText, wholeNumber } from "./flags.ts";
import { print } from "./output.ts";
import { asService, type ServiceFlags, stopSignal, withServiceFlags } from "./service.ts";

type Flags = Omit<ServeOptions, "models" | "say" | "monitor"> & ServiceFlags & { model?: string[]; json?: boolean };

export function port(typed: string): number {
  if (wholeNumber(0)(typed) < 65_536) return Number(typed);
  throw new InvalidArgumentError("Give a port up to 65535, or 0 for any.");
}

function factor(typed: string): number {
  if (Number(typed) > 0 && Number.isFinite(Number(typed))) return Number(typed);
  throw new InvalidArgumentError("Give a number above 0, such as 10.");
}

function seconds(typed: string): number {
  if (wholeNumber(0)(typed) <= 3600) return Number(typed);
  throw new InvalidArgumentError("Give at most 3600.");
}

export function serve(program: Command): void {
  const serving = command(
    program,
    "serve",
    "hold live rooms, in which people and agents deliberate in the browser",
    "serve --port 8420",
  )
    .option("--port <n>", "0 for any that is free (default: 8420)", port)
    .option("--host <address>", "where to listen; 0.0.0.0 lets in other machines (default: 127.0.0.1)", someText)
    .option(...DATA)
    .option("--runs <dir>", "runs made at the command line, to browse and fork (default: folkmoot-runs)", someText)
    .option("--origin <url>", "the address that people use, such as https://moot.example.org", someText)
    .option("--model <spec>", "a model that rooms may use; the first is the default (repeatable)", repeated)
    .option(...EMBEDDER)
    .option("--webhook <url>", "where to post openings, changes and reminders", someText)
    .option("--mail-from <address>", "the sender of mail, which goes through FOLKMOOT_SMTP_URL", someText)
    .option("--no-work", "on PostgreSQL, leave rooms, studies and other jobs to `folkmoot worker`")
    .option("--trust-proxy", "take each client's address from X-Forwarded-For")
    .option("--rate-limit <factor>", "multiplies every limit on rates (default: 1)", factor)
    .option("--oidc-issuer <url>", "an OpenID Connect provider, through which facilitators sign in", someText)
    .option("--oidc-client <id>", "this server's id there; its secret is in FOLKMOOT_OIDC_SECRET", someText)
    .option("--oidc-groups <claim>", "the claim that lists a person's groups (default: groups)", someText)
    .option(
      "--allow <who>",
      "who may sign in there: ann@example.org, @example.org or group:NAME (repeatable)",
      repeated,
    )
    .option("--drain <seconds>", "how long to go on serving after a signal to stop (default: 0)", seconds)
    .option("--grace <seconds>", "how long requests under way then get to finish (default: 3)", seconds);
  withServiceFlags(serving).action(({ model, ...flags }: Flags) => {
    const databaseUrl = databaseUrlIn(process.env);
    return asService(flags, databaseUrl, async ({ monitor, monitorUrl }) => {
      const { serve } = await import("../server/serve.ts");
      const { url, signIn, close } = await serve({
        ...flags,
        models: model,
        databaseUrl,
        smtp: process.env.FOLKMOOT_SMTP_URL || undefined,
        webhookSecret: process.env.FOLKMOOT_WEBHOOK_SECRET || undefined,
        oidcSecret: process.env.FOLKMOOT_OIDC_SECRET || undefined,
        monitor,
      });
      const stopped = stopSignal();
      const who = flags.oidcIssuer ? "the operator, who sees every facilitator's rooms" : "the facilitator";
      print(flags, {
        json: { url, signIn, monitor: monitorUrl },
        text: `Folkmoot is at ${url}\nSign in as ${who}, within a day: ${signIn}\nStop it with Ctrl+C. Rooms carry on when it starts again.`,
      });
      await stopped;
      await close();
    });
  });
}
