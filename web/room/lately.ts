import type { News, Post } from "../../src/rooms/shapes/seat.ts";

// What someone has heard since they last answered.

const isMine = ({ mine }: Post): boolean => mine;

/** The news since the close of the reader's last step. One that only revealed others' answers was not theirs. */
export function sinceOwnStep(news: readonly News[]): News[] {
  const isOwn = (item: News): boolean => item.type === "closed" && (item.posts.length === 0 || item.posts.some(isMine));
  return news.slice(news.findLastIndex(isOwn) + 1);
}

/** What a screen reader should say of the news after `start`. A step's deadline must not drown out its opening. */
export function toAnnounce(news: readonly News[], start: number): News[] {
  const last = news.filter(({ position, type }) => position > start && type !== "closed").slice(-2);
  const [first, second] = last;
  return first?.type === "opened" && second?.type === "acted" && second.act === "deadline" ? last : last.slice(-1);
}

/** The answers to steps of one name that closed one after another, such as a round of speeches. */
export interface Exchange {
  position: number;
  title: string;
  posts: Post[];
}

/**
 * The last exchange with others that the reader had a part in, whole, and those after it. `isFresh` says that they
 * have answered nothing else since.
 */
export function exchangesIn(news: readonly News[]): { exchanges: Exchange[]; isFresh: boolean } {
  const all: Exchange[] = [];
  for (const item of news) {
    if (item.type !== "closed" || item.posts.length === 0) continue;
    const last = all.at(-1);
    const goesOn = last?.title === item.title && !(last.posts.some(isMine) && item.posts.some(isMine));
    if (last && goesOn) last.posts.push(...item.posts);
    else all.push({ position: item.position, title: item.title, posts: [...item.posts] });
  }
  const shared = all.filter(({ posts }) => !posts.every(isMine));
  const own = shared.findLastIndex(({ posts }) => posts.some(isMine));
  return { exchanges: shared.slice(Math.max(own, 0)), isFresh: shared.at(-1) === all.at(-1) };
}
