import type { Command } from "commander";

export function ask(_program: Command): void {}
