import type { Command } from "commander";

export function mcp(_program: Command): void {}
