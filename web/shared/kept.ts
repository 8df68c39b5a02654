// What this device keeps: drafts, unsent answers and receipts. Where storage is refused or full, memory stands in.

const memory = new Map<string, string>();
let owner = "facilitator";

export function read<Value>(key: string): Value | undefined {
  try {
    const text = memory.get(key) ?? localStorage.getItem(key);
    return text === null ? undefined : (JSON.parse(text) as Value);
  } catch {
    return undefined;
  }
}

/** With `undefined`, it drops the key. */
export function keep(key: string, value: unknown): void {
  memory.delete(key);
  try {
    if (value === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
  } catch {
    if (value !== undefined) memory.set(key, JSON.stringify(value));
  }
}

export function keysUnder(prefix: string): string[] {
  const keys = [...memory.keys()];
  try {
    keys.push(...Object.keys(localStorage));
  } catch {
    // Only what is in memory, then.
  }
  return [...new Set(keys)].filter((key) => key.startsWith(prefix));
}

/** People share devices. What one of them left unsent must not be shown to the next, or sent in their name. */
export function keepFor(name: string): void {
  owner = `seat ${encodeURIComponent(name)}`;
}

export function keyIn(room: string, name: string): string {
  return `folkmoot/${room}/${owner}/${name}`;
}

export function forgetKept(room: string): void {
  for (const key of keysUnder(keyIn(room, ""))) keep(key, undefined);
}
