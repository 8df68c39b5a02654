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
