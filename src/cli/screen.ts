import type { Host } from "../core/model.ts";
import type { Status } from "../run/progress.ts";

/** Users' text must not move the cursor, recolour the terminal or reverse the line. */
export function harmless(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, "");
}

export function duration(seconds: number): string {
  if (seconds < 55) return `${Math.max(5, Math.ceil(seconds / 5) * 5)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

function lineFor({ doing, detail, share, secondsLeft, calls }: Status): string {
  const left =
    share === null || share >= 1 ? "" : `: ${Math.floor(100 * share)}% done, about ${duration(secondsLeft ?? 0)} left`;
  const aside = detail ?? (calls > 0 ? `${calls} ${calls === 1 ? "call" : "calls"}` : "");
  return `${doing}${left}${aside && ` (${aside})`}`;
}

/** In a log, progress gets a line when its task changes, and otherwise this often. */
const LOG_EVERY_MS = 15_000;

/** Standard error: notes that stay, and one line of progress, which a terminal redraws and a log repeats. */
export class Screen {
  private readonly redraws: boolean;
  private isDrawn = false;
  private last = { task: "", at: 0 };
  private timer?: NodeJS.Timeout;
  /** While someone is typing. */
  isHeld = false;

  constructor(private readonly stream: NodeJS.WriteStream) {
    this.redraws = stream.isTTY === true && process.env.TERM !== "dumb";
  }

  say(message: string, end = "\n"): void {
    this.clear();
    this.stream.write(`${harmless(message)}${end}`);
  }

  progress(task: string, line: string): void {
    const now = performance.now();
    if (this.isHeld || (task === this.last.task && now - this.last.at < (this.redraws ? 200 : LOG_EVERY_MS))) return;
    this.last = { task, at: now };
    this.say(this.redraws ? line.slice(0, (this.stream.columns || 80) - 1) : line, this.redraws ? "" : "\n");
    this.isDrawn = this.redraws;
  }

  /** For work that has no run around it. */
  get host(): Host {
    return {
      env: process.env,
      say: (message) => this.say(message),
      progress: (task, done, total) => this.progress(task, `${task}: ${Math.floor((100 * done) / (total || 1))}%`),
    };
  }

  watch(status: () => Status): void {
    this.timer = setInterval(() => {
      const now = status();
      this.progress(now.doing, lineFor(now));
    }, 250).unref();
  }

  close(): void {
    clearInterval(this.timer);
    this.clear();
  }

  private clear(): void {
    if (this.isDrawn) this.stream.write(`\r${" ".repeat((this.stream.columns || 80) - 1)}\r`);
    this.isDrawn = false;
  }
}
