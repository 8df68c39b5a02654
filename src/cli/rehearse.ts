import type { Command } from "commander";

export function rehearse(_program: Command): void {}
