import { expect, it } from "vitest";
import { exchangesIn, sinceOwnStep, toAnnounce } from "./lately.ts";

const closed = (title: string, ...names: string[]) => ({
  type: "closed",
  title,
  posts: names.map((name) => ({ name, mine: name === "me" })),
});
const heardIn = (news) =>
  exchangesIn(news).exchanges.map(({ title, posts }) => `${title}: ${posts.map(({ name }) => name)}`);
const SPEECHES = [closed("Position", "me", "Ann"), closed("Speech", "Ann"), closed("Speech", "me")];

it("gives the last speaker the whole round of speeches to reply to", () => {
  expect(heardIn(SPEECHES)).toEqual(["Speech: Ann,me"]);
  expect(exchangesIn(SPEECHES).isFresh).toBe(true);
});

it("keeps the replies in view across a private answer, with the speeches since", () => {
  const news = [...SPEECHES, closed("Reply", "me", "Ann"), closed("Stance", "me")];
  expect(exchangesIn(news).isFresh).toBe(false);
  expect(heardIn([...news, closed("Speech", "Ann")])).toEqual(["Reply: me,Ann", "Speech: Ann"]);
});

it("gives only the last round of a game", () => {
  expect(heardIn([closed("Move", "me", "Ann"), closed("Move", "me", "Bob")])).toEqual(["Move: me,Bob"]);
});

it("keeps an announcement fresh while others take their turns", () => {
  const told = { type: "told", parts: [] };
  expect(sinceOwnStep([closed("Position", "me"), told, closed("Speech", "Ann")])).toContain(told);
  expect(sinceOwnStep([told, closed("Speech", "me")])).toEqual([]);
});

it("announces that a step has opened, and not only its deadline", () => {
  const deadline = { type: "acted", act: "deadline" };
  const news = [{ type: "opened" }, deadline, closed("Review"), deadline].map((item, at) => ({
    ...item,
    position: at + 1,
  }));
  expect(toAnnounce(news.slice(0, 3), 0)).toEqual(news.slice(0, 2));
  expect(toAnnounce(news, 0)).toEqual([news[3]]);
  expect(toAnnounce(news, 4)).toEqual([]);
});
