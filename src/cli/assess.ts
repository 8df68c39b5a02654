import type { Command } from "commander";

export function assess(_program: Command): void {}
