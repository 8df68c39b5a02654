import type { Command } from "commander";

export function audit(_program: Command): void {}
