import { spawnSync } from "node:child_process";
import { expect, it, onTestFinished, vi } from "vitest";
import { asService } from "./service.ts";

it("with a JSON log, what a library prints is logged without its words", async () => {
  const [{ error, warn }, listeners] = [console, process.listeners("uncaughtException")];
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => {
    write.mockRestore();
    Object.assign(console, { error, warn });
    for (const one of process.listeners("uncaughtException"))
      if (!listeners.includes(one)) process.off("uncaughtException", one);
  });
  await asService({ log: "json" }, undefined, async () => console.error(new TypeError("Ann wrote Zeppelins")));
  expect(write.mock.calls.map(([line]) => JSON.parse(line))).toMatchObject([{ event: "note", causes: ["TypeError"] }]);
  expect(String(write.mock.calls)).not.toContain("Zeppelins");
});

it("a service that has loaded a local model's libraries winds down at a signal, and dies at the second", () => {
  const script = `
    import { stopSignal } from "./src/cli/service.ts";
    const stopped = stopSignal();
    await import("proper-lockfile");
    setTimeout(() => {}, 60_000);
    process.kill(process.pid, "SIGTERM");
    await stopped;
    setTimeout(() => process.stdout.write("winding down", () => process.kill(process.pid, "SIGTERM")));`;
  const args = ["--import", "tsx", "--input-type=module", "--eval", script];
  const ended = spawnSync(process.execPath, args, { cwd: new URL("../..", import.meta.url), encoding: "utf8" });
  expect(ended).toMatchObject({ stdout: "winding down", signal: "SIGTERM" });
});
