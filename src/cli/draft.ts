import type { Command } from "commander";

export function draft(_program: Command): void {}
