import type { RouteName } from "./routes.ts";

/** So many at once, and then so many a second. docs/serving.md states the same figures. */
const RATES = {
  usual: { burst: 200, perSecond: 10 },
  /** By address, so it must let in a hall that shares one. */
  entering: { burst: 4000, perSecond: 10 },
  /** What goes on the record and into every server's memory. A vote does only the first, and is `usual`. */
  writing: { burst: 100, perSecond: 0.5 },
  /** What takes a model's time, or is as heavy. */
  thinking: { burst: 40, perSecond: 0.5 },
  costly: { burst: 20, perSecond: 0.05 },
  facilitator: { burst: 2000, perSecond: 100 },
};
export type Rate = keyof typeof RATES;

const KB = 1024;
const USUAL_BYTES = 16 * KB;

const LIMITS: Partial<Record<RouteName, { rate?: Rate; bytes?: number }>> = {
  "POST /api/rooms/{room}/answers": { bytes: 512 * KB },
  "GET /api/rooms/{room}/images/{image}": { rate: "thinking" },
  "POST /api/rooms/{room}/similar": { rate: "thinking" },
  "POST /api/rooms/{room}/translations": { rate: "thinking" },
  "POST /api/rooms/{room}/me/links": { rate: "costly" },
  "GET /api/rooms/{room}/me/answers": { rate: "costly" },
  "GET /api/rooms/{room}/files/{file}": { rate: "costly" },
  "POST /api/rooms": { bytes: 64 * KB * KB },
  "POST /api/rooms/{room}/people": { bytes: 4 * KB * KB },
  "POST /api/rooms/{room}/acts": { bytes: 1024 * KB },
  "POST /api/runs/{run}/forks": { bytes: 256 * KB },
  "POST /api/studies": { bytes: 64 * KB * KB },
  "PUT /api/studies/{study}/brief": { bytes: 4 * KB * KB },
  "POST /api/columns": { bytes: 64 * KB * KB },
  "POST /api/consultations/{consultation}/changes": { bytes: 4 * KB * KB },
  "POST /api/consultations/{consultation}/sheets": { bytes: 64 * KB * KB },
};

export function limitsOf(name: RouteName): { rate: Rate; bytes: number } {
  return { rate: "usual", bytes: USUAL_BYTES, ...LIMITS[name] };
}

export class TooFast extends Error {
  constructor(readonly seconds: number) {
    super("That is too many requests. Wait a moment, and try again.");
  }
}

const SWEEP = 60_000;

/** A token bucket for each caller, kept as the time at which it will be full again. */
export class Limiter {
  private readonly fullAt = new Map<string, number>();
  private swept = 0;

  constructor(private readonly factor: number) {}

  /** Throws `TooFast` if the caller has none of this rate left. */
  spend(rate: Rate, caller: string, now = performance.now()): void {
    if (now - this.swept > SWEEP) {
      this.swept = now;
      for (const [key, time] of this.fullAt) if (time <= now) this.fullAt.delete(key);
    }
    const { burst, perSecond } = RATES[rate];
    const key = `${rate} ${caller}`;
    const cost = 1000 / (perSecond * this.factor);
    const debt = Math.max((this.fullAt.get(key) ?? 0) - now, 0) + cost;
    const over = debt - Math.max(1, burst * this.factor) * cost;
    if (over > 1e-6) throw new TooFast(Math.ceil(over / 1000));
    this.fullAt.set(key, now + debt);
  }
}
