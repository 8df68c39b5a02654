import type { Command } from "commander";

export function stakeholders(_program: Command): void {}
