import type { Case } from "./case.ts";

/** Invented, and model-labelled. The companion's thresholds were set on these questions. */
export const SCHOOL: Case = {
  question: "Should the county stop free buses for pupils over sixteen?",
  documents: {
    "transport.md": `# Transport to school and college after sixteen

## The present service

The county carries 3,850 students a day on 74 routes. It has no legal duty to do so once a pupil turns sixteen. Spending
has grown from £4.1 million to £6.8 million in four years, chiefly because drivers are scarce. The longest journey, from
Upper Haddon, takes 85 minutes.

## What would change

From September 2027 students would buy a pass for £620 a year. Families on income support would pay half. Students with
a disability would still travel free, after an assessment by the inclusion team. Those who have already begun a course
would keep their free pass until it ends.

The county would also:

- lend 200 electric bicycles;
- withdraw the nine least used routes;
- set up a hardship fund of £90,000.

## Likely effects

Officers expect one student in eight to switch to a car. Attendance fell by 3% in Westmarch after it brought in charges.
The equality assessment warns that rural girls are the most likely to drop out. Taxis are outside the scope of this paper.

Comments should be sent to Helen Okoro by 30 June. The full council takes the final decision in November.
`,
  },
  speeches: {
    "College principals": [
      "We are against charging, since each student who leaves costs us £4,800 in funding.",
      "We could start lessons at ten so that students can use off-peak fares.",
    ],
    "Bus operators": [
      "Our worry is that contracts will be ended at short notice. We ask for twelve months' warning.",
      "Spare seats could be sold to the public.",
    ],
    "Youth council": [
      "Cycling on unlit lanes in winter is not safe.",
      "We would accept a charge if it could be paid monthly.",
    ],
  },
  vote: { options: ["Keep it free", "Charge for passes"], ballots: [0, 1, 0] },
  answerable: [
    ["How many students use the buses?", "3,850"],
    ["Is the county legally obliged to provide the service?", "no legal duty"],
    ["Why has spending risen?", "drivers are scarce"],
    ["How long is the longest trip?", "85 minutes"],
    ["What is the price of a pass?", "£620"],
    ["When do charges begin?", "September 2027"],
    ["What would poorer families pay?", "pay half"],
    ["Would disabled students have to pay?", "still travel free"],
    ["Who assesses disabled students?", "inclusion team"],
    ["What about students who are part-way through a course?", "already begun"],
    ["How many routes would be cut?", "nine least"],
    ["How big is the hardship fund?", "£90,000"],
    ["What happened in Westmarch?", "fell by 3%"],
    ["Who is most at risk of dropping out?", "rural girls"],
    ["Does the paper cover taxis?", "outside the scope"],
    ["What is the deadline for comments?", "30 June"],
    ["Who makes the final decision?", "full council"],
    ["What are the likely effects?", "one student in eight"],
    ["How much notice do the operators want?", "twelve months"],
    ["What do the principals object to?", "£4,800"],
    ["On what terms would the youth council accept a charge?", "monthly"],
    ["Is cycling safe?", "unlit lanes"],
    ["How did the vote go?", "Keep it free won"],
    ["What are the main concerns?", "short notice"],
  ],
  unanswerable: [
    "How many drivers does the county employ?",
    "What does a pass cost in Westmarch?",
    "How much would the change save?",
    "How many students have a disability?",
    "Are the buses electric?",
    "Can the pass be used at weekends?",
    "Who supplies the bicycles?",
    "What time does the first bus leave Upper Haddon?",
    "What is Helen Okoro's job title?",
    "What did parents say about the charge?",
    "What did the operators say about fuel prices?",
    "Did Westmarch lend bicycles?",
    "How is a lost pass replaced?",
    "When did the free service begin?",
    "Why are drivers scarce?",
    "Which colleges are served?",
    "Will teachers be able to use the buses?",
    "What is the county's population?",
  ],
};
