import type { Command } from "commander";
import { command } from "./flags.ts";
import { print } from "./output.ts";
import { port } from "./serve.ts";

const USUAL_PORT = 8421;

export function serveModel(program: Command): void {
  const description = "serve a frozen model with its trained projector, as a compatible: endpoint on this machine";
  command(program, "serve-model <dir>", description, "serve-model tuned --port 8421")
    .option("--port <n>", `0 for any that is free (default: ${USUAL_PORT})`, port)
    .action(async (dir: string, flags: { json?: boolean; port?: number }) => {
      const [{ atTerminal }, { serveTrained }] = await Promise.all([
        import("./attend.ts"),
        import("../training/signals/observations/serving.ts"),
      ]);
      await atTerminal((attendant) =>
        serveTrained(dir, flags.port ?? USUAL_PORT, attendant, (served) => {
          const { endpoint, model, observe } = served;
          const lines = [
            `The model is at ${endpoint}`,
            `It reads games with "observe: ${observe}". Set FOLKMOOT_BASE_URL to that address, and give --model ${model}`,
            "Stop it with Ctrl+C.",
          ];
          print(flags, { json: served, text: lines.join("\n") });
        }),
      );
    });
}
