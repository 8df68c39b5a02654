// What a batch has spent and may spend, wherever that is kept.

export interface Caps {
  maxCalls?: number;
  /** In US dollars. */
  maxCost?: number;
}

export interface Sums {
  calls: number;
  cost: number;
  /** Calls to models of unknown price. */
  unpriced: number;
}

export interface Account extends Sums {
  caps: Caps;
  /** For each model that has answered, by how much a call has cost more than the most that was foreseen. */
  excess: Record<string, number>;
  /** The calls under way whose cost is held against a cap, and when each left. */
  flights: Record<string, { model: string; since: number }>;
  /** Why no more calls are made in this sitting. */
  refusal: string | null;
}

/** Amounts add up, and later caps replace earlier ones. */
export interface Charge extends Caps {
  model?: string;
  calls?: number;
  /** Null for a call to a model of unknown price. */
  cost?: number | null;
  unpriced?: number;
  excess?: number;
}

/** An account as it stands, while nobody else can change it. */
export interface Page {
  account: Account;
  /** In milliseconds, by the book's own clock. */
  now: number;
  enter(charge: Charge): void;
}

/** Where an account is kept. It fails only with a `RunStopped`, which no seat is blamed for. */
export interface Book {
  /** Resolves once what `work` entered is durable. */
  turn<T>(work: (page: Page) => T): Promise<T>;
  /** Resolves when a flight may have ended. */
  landing(): Promise<void>;
}

export const NOTHING: Readonly<Sums> = { calls: 0, cost: 0, unpriced: 0 };

export const newAccount = (): Account => ({ ...NOTHING, caps: {}, excess: {}, flights: {}, refusal: null });

export const less = (from: Sums, taken: Sums): Sums => ({
  calls: from.calls - taken.calls,
  cost: from.cost - taken.cost,
  unpriced: from.unpriced - taken.unpriced,
});

export function add(sums: Sums, { calls = 0, cost = 0, unpriced = cost === null ? calls : 0 }: Charge): void {
  sums.calls += calls;
  sums.cost += cost ?? 0;
  sums.unpriced += unpriced;
}

export function charge(account: Account, charged: Charge): void {
  const { model, excess, maxCalls, maxCost } = charged;
  add(account, charged);
  if (model && excess !== undefined) account.excess[model] = Math.max(excess, account.excess[model] ?? 0);
  if (maxCalls !== undefined) account.caps.maxCalls = maxCalls;
  if (maxCost !== undefined) account.caps.maxCost = maxCost;
}
