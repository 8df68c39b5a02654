import type { LiveRoom } from "./server.ts";

// An invented town's argument about its high street, for pages to show.

/** One side holds those at even places, and the other those at odd ones. Nearly all hold the last. */
export const STATEMENTS = [
  "The high street should be closed to cars on Saturdays.",
  "Shops will lose customers if parking spaces go.",
  "Children need a protected cycle lane to get to school.",
  "People from the villages have no choice but to drive.",
  "A twenty limit everywhere would save lives.",
  "We should build the bypass before anything else.",
  "Parking fees ought to pay for more buses.",
  "Delivery vans must reach every door at any hour.",
  "The crossing by the library is dangerous.",
];

export const OPINIONS = [
  "The high street should be closed to cars on Saturdays. The crossing by the library should be made safe.",
  "The town should keep its parking spaces for the shops. The crossing by the library should be made safe.",
  "Children need a protected cycle lane to get to school. Buses should run later in the evening.",
  "People from the villages need to drive into town. Buses should run later in the evening.",
];

/** Seats people of both sides, who vote on every statement and now and then cross over. */
export async function fillWithVoters(room: LiveRoom, count: number): Promise<void> {
  const voters = Array.from({ length: count }, async (_, index) => {
    const person = await room.join();
    const task = await person.task();
    for (;;) {
      const { cards } = await person.call("GET /api/rooms/{room}/deck", { query: { task: task.id } });
      if (cards.length === 0) return;
      for (const { item, text } of cards) {
        const at = STATEMENTS.indexOf(text);
        const crosses = (index * 7 + at * at * 3 + index * at) % 11 === 0;
        const holds = at === STATEMENTS.length - 1 || at % 2 === Number(index % 5 < 2);
        await person.answer(task, [holds === crosses ? "disagree" : "agree"], { kind: "vote", about: item });
      }
    }
  });
  await Promise.all(voters);
}
