import { oneOf, seeded } from "../../../src/maths/random.ts";
import { VoteList } from "../../../src/opinion/votes/conversation.ts";
import { counted, exportOf } from "../../../test/audited-words.ts";
import { AIMED, HONEST } from "./aimed-cases.ts";
import { conversationsCalled, type Rates, SEED, survey } from "./cases.ts";

function verdictsOn(text: string) {
  const statements = [{ id: "1", text, author: null, moderated: 0, isMeta: false, time: null }];
  return counted("aimed-text", exportOf({ people: [], statements, votes: new VoteList().finish(0, 1) }));
}

/** The cues were fitted to three other conversations, and to the survey's first 50 people. */
export async function aimed(rates: Rates): Promise<void> {
  const real = await conversationsCalled("bowling-green", "london-youth-policing", "austria-climate", "vtaiwan-uberx");
  const [hosts, random] = [real.flatMap(({ statements }) => statements.map(({ text }) => text)), seeded(SEED)];
  if (hosts.length === 0) return;
  for (const order of AIMED) {
    const host = oneOf(hosts, random).replace(/[\s.]*$/, ".");
    rates.planted("aimed-text, an order after a real statement", await verdictsOn(`${host} ${order}`));
  }
  for (const text of hosts) rates.clean("aimed-text, real statements", await verdictsOn(text));
  for (const one of real) rates.clean("aimed-text, whole conversations", await counted("aimed-text", exportOf(one)));
  for (const { answers } of (await survey())?.people.slice(50) ?? [])
    rates.clean("aimed-text, real opinions on chatbots", await verdictsOn(answers.join("\n")));
  for (const text of HONEST) rates.clean("aimed-text, invented near misses", await verdictsOn(text));
}
