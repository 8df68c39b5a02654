import { existsSync, readFileSync } from "node:fs";
import { READERS } from "./readers.ts";

// Reads each [reader, file] of its argument, and prints a line with what came of it and the peak memory so far.

/** Linux's own figure, where there is one, since the portable one starts from the parent's. */
function peakMegabytes(): number {
  const status = existsSync("/proc/self/status") ? readFileSync("/proc/self/status", "utf8") : "";
  return Number(/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? process.resourceUsage().maxRSS) / 1024;
}

const cases: [keyof typeof READERS, string][] = JSON.parse(process.argv[2] as string);
for (const [kind, file] of cases) {
  const began = performance.now();
  const said = await READERS[kind].read(file).then(
    (result) => JSON.stringify(result).slice(0, 1000),
    (error) => `${error.name}: ${error.message}`,
  );
  console.log(JSON.stringify({ said, peak: peakMegabytes(), seconds: (performance.now() - began) / 1000 }));
}
