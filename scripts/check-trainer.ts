// Runs one of the trainer's tools, such as `ruff check` or `pytest`, in its locked environment.
import { spawnSync } from "node:child_process";
import { environmentFor, TRAINER } from "../src/training/trainer/environment.ts";

const host = { env: process.env, say: console.error, progress(): void {} };
const python = await (await environmentFor(host)).python();
process.exit(spawnSync(python, ["-m", ...process.argv.slice(2)], { cwd: TRAINER, stdio: "inherit" }).status ?? 1);
