import { describe, expect, it } from "vitest";
import { committee, PROPOSAL, seated } from "../../../test/committee.ts";
import { eventsIn, without } from "../../../test/erasing.ts";
import { memoryStore } from "../../../test/table.ts";
import { planErasure } from "../../core/erasure/erasing.ts";
import { text } from "../../core/forms.ts";
import { Journal } from "../../core/journal.ts";
import { drive } from "../../core/table.ts";
import { followAgenda } from "../../run/agenda.ts";
import { companyOf } from "../../run/estimate.ts";

const ROSTER = [{ id: "ann", name: "Annika", traits: { organisation: "Initech" } }, "bob", "cy", "di"];
const AMENDED = PROPOSAL.replace("monthly", "fortnightly");
const REST_FOR = { bob: "for", cy: "for", di: "for" };

async function moved(...others) {
  const room = await committee(ROSTER);
  await room.amend("ann", AMENDED, "Zebra.");
  for (const seat of others) await room.amend(seat, AMENDED);
  await room.agree("bob", "cy", "di");
  await room.close("review");
  await room.open("amendment-1/ballot");
  return room;
}

async function erasing(room) {
  await room.stop();
  const { remains } = planErasure(await eventsIn(room.store), "ann");
  return { ...(await committee(ROSTER, {}, { store: await without(room.store, "ann") })), remains };
}

describe("a mover who is erased", () => {
  it("takes an undecided amendment with them, whatever votes it had", async () => {
    const first = await moved();
    for (const seat of ["bob", "cy", "di"]) await first.answer(seat, "ballot", "for");
    const room = await erasing(first);
    const { text, versions } = await room.outcome();
    expect([text, versions.length, room.remains]).toEqual([PROPOSAL, 1, ["tallies", "copies"]]);
    expect(versions[0].amendments).toMatchObject([{ fate: "withdrawn", poll: null }]);
    expect(JSON.stringify(room.store.entries)).not.toMatch(/fortnightly|Zebra|Annika|Initech/);
    expect((await room.done).record.openAsks.size).toBe(0);
  });

  it("makes way for the first member who moved the same", async () => {
    const room = await erasing(await moved("bob", "cy"));
    await room.vote("amendment-2", REST_FOR);
    await room.agree("bob", "cy", "di");
    await room.close("review");
    const { text, versions } = await room.outcome();
    expect(text).toBe(AMENDED);
    expect(versions[0].amendments).toMatchObject([{ fate: "withdrawn" }, { fate: "carried" }, { fellTo: 2 }]);
  });

  it("leaves carried wording whole, without their name or reasons, and the review of it open", async () => {
    const first = await moved();
    await first.vote("amendment-1", { ann: "for", ...REST_FOR });
    await first.agree("bob", "cy");
    const room = await erasing(first);
    await room.agree("di");
    await room.close("review");
    expect(await room.outcome()).toMatchObject({ result: "consensus", text: AMENDED });
    expect(room.remains).toContain("wording");
    expect(JSON.stringify(room.store.entries)).not.toMatch(/Zebra|Annika|Initech/);
  });
});

it("erasing the author of a proposal from an earlier step leaves it whole once it is under review", async () => {
  const agenda = [
    { key: "idea", procedure: "none", settings: {} },
    { key: "adopt", procedure: "adopt", settings: { proposal: { outcome: "idea" }, rounds: 1 } },
  ];
  const person = {
    source: "person",
    answer: ({ form }) => (form.kind === "text" ? PROPOSAL : { stand: "agree" }),
  };
  async function held(store) {
    const journal = await Journal.open(store);
    const { record } = journal;
    await drive(journal, { participantFor: () => person }, async (top) => {
      if (!record.startOf("idea")) {
        await top.step("idea", async (table) => (await table.ask("idea", table.members[0], text("Idea?"))).quote);
        return;
      }
      await followAgenda(top, agenda, record, () => companyOf(record));
    });
    return record;
  }
  const store = seated(ROSTER);
  await held(store);
  await held(store);
  const from = store.entries.findIndex(({ heading }) => heading.key === "review");
  for (let cut = from; cut <= store.entries.length; cut++) {
    const record = await held(await without(memoryStore(store.entries.slice(0, cut)), "ann"));
    expect(record.spell(record.find("finished", "", "adopt").content.outcome.text), `after ${cut}`).toBe(PROPOSAL);
  }
});
