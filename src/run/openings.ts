/** Things that are costly to open, and so are opened once. With `retryMs`, a failure is forgotten after so long. */
export class Openings<Thing extends { close(): Promise<void> }> {
  private readonly opened = new Map<string, Promise<Thing>>();

  constructor(private readonly retryMs?: number) {}

  once(key: string, open: () => Promise<Thing>): Promise<Thing> {
    const known = this.opened.get(key);
    if (known) return known;
    const opening = open();
    this.opened.set(key, opening);
    opening.catch(() => {
      if (this.retryMs !== undefined) setTimeout(() => this.opened.delete(key), this.retryMs).unref();
    });
    return opening;
  }

  /** Another key for something that has been opened. */
  alias(key: string, opening: Promise<Thing>): void {
    if (!this.opened.has(key)) this.opened.set(key, opening);
  }

  async close(): Promise<void> {
    await Promise.allSettled([...new Set(this.opened.values())].map(async (thing) => (await thing).close()));
  }
}
