import type { Event } from "./events.ts";

/** An entry in a collection, as it last stood. */
export interface Post {
  item: string;
  kind: string;
  seat: string;
  about?: string;
  /** How often it was sent. A response belongs to one version, and lapses when its author sends another. */
  version: number;
  event: Event<"answered">;
}

/** The entries in one collection, but for a crowd's, in the order in which they were first sent. */
export class Board {
  readonly posts = new Map<string, Post>();
  private readonly lists = new Map<string, Post[]>();

  add(event: Event<"answered">): void {
    const { item = "", kind = "", seat = "", about } = event;
    const known = this.posts.get(item);
    if (known) {
      known.version++;
      known.event = event;
      return;
    }
    const post = { item, kind, seat, about, version: 1, event };
    this.posts.set(item, post);
    for (const key of [JSON.stringify([kind]), JSON.stringify([kind, seat])]) {
      const list = this.lists.get(key) ?? [];
      this.lists.set(key, list);
      list.push(post);
    }
  }

  of(...kindAndSeat: [kind: string, seat?: string]): readonly Post[] {
    return this.lists.get(JSON.stringify(kindAndSeat)) ?? [];
  }
}
