const QUIET_MS = 60_000;

/** An outage would otherwise repeat one line several times a second. */
export function sparingly(say: (message: string) => void): (message: string) => void {
  const said = new Set<string>();
  return (message) => {
    if (said.has(message)) return;
    said.add(message);
    setTimeout(() => said.delete(message), QUIET_MS).unref();
    say(message);
  };
}
