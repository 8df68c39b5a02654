/** Work under one key goes one at a time. */
export class Turns {
  private readonly last = new Map<string, Promise<unknown>>();

  take<T>(key: string, work: () => Promise<T>): Promise<T> {
    const done = (this.last.get(key) ?? Promise.resolve()).then(work);
    const ended: Promise<unknown> = done
      .catch(() => {})
      .then(() => this.last.get(key) === ended && this.last.delete(key));
    this.last.set(key, ended);
    return done;
  }

  has(key: string): boolean {
    return this.last.has(key);
  }

  async settled(): Promise<void> {
    await Promise.all(this.last.values());
  }
}
