import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { InputError } from "../../core/errors.ts";

// Where a deployment keeps its database: a PostgreSQL URL, or the path of a SQLite file.

export const USUAL_DATA = "folkmoot-data";

export const isUrl = (location: string): boolean => /^postgres(?:ql)?:\/\//i.test(location);

export const fileIn = (data: string): string => resolve(data, "folkmoot.db");

/** What `folkmoot move` leaves of it. */
export const movedIn = (data: string): string => join(data, "moved.db");

/** Without a password, wherever in the URL that stands. */
export const shown = (location: string): string =>
  isUrl(location) ? location.replace(/\/\/.*@/s, "//").replace(/[?#].*/s, "") : location;

export function databaseUrlIn(env: Record<string, string | undefined>): string | undefined {
  const url = env.DATABASE_URL?.trim();
  if (!url || isUrl(url)) return url || undefined;
  throw new InputError("DATABASE_URL is not a PostgreSQL address.", {
    fix: "Write it as postgres://USER:PASSWORD@HOST/NAME, or unset it to use SQLite.",
  });
}

/** For what cannot be done on SQLite. `what` is a command or a flag. */
export function databaseUrlFor(what: string, env: Record<string, string | undefined>): string {
  const url = databaseUrlIn(env);
  if (url) return url;
  throw new InputError(`${what} needs PostgreSQL, and DATABASE_URL is not set.`, {
    fix: "Set it to the deployment's database, as in postgres://USER:PASSWORD@HOST/NAME.",
  });
}

export const locationFor = (data: string, env: Record<string, string | undefined>): string =>
  databaseUrlIn(env) ?? fileIn(data);

/** For what only reads or changes a deployment, and must not make one. */
export function existing(location: string): string {
  if (isUrl(location) || existsSync(location)) return location;
  const fix = existsSync(movedIn(dirname(location)))
    ? "It was moved to PostgreSQL, which commands find by DATABASE_URL."
    : "Give the --data that `folkmoot serve` was given.";
  throw new InputError("There is no database here.", { file: location, fix });
}
