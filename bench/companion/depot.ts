import type { Case } from "./case.ts";

/** Invented, and model-labelled. The companion's thresholds were set on these questions. */
export const DEPOT: Case = {
  question: "Should the borough collect household rubbish every three weeks?",
  documents: {
    "waste-review.md": `# Review of household waste collection

## Background

The borough collects rubbish from 61,400 households every fortnight. The service costs £7.9 million a year, of which
£3.1 million is the charge for landfill and incineration. The recycling rate has been stuck at 38% since 2019. The
national target is 55% by 2028.

A survey of bins in March found that a third of what is thrown away is food. Only one household in five uses its food
caddy.

## The proposal

Rubbish would be collected every three weeks from October 2026. Recycling and food waste would still be collected
weekly. Households of five or more people could apply for a larger bin. Flats with shared bins are not affected.

Nappies and incontinence pads would have a free collection of their own, every week. Residents would book it by
telephone or online.

## Costs and savings

The change is expected to save £640,000 a year from the second year. Setting it up would cost £410,000, mostly for new
caddies and leaflets. No compulsory redundancies are planned, because the six surplus loaders would move to the food
waste rounds.

| Option | Yearly saving | Recycling rate |
| --- | --- | --- |
| No change | £0 | 38% |
| Smaller bins | £290,000 | 44% |
| Three-weekly | £640,000 | 51% |

## Evidence from elsewhere

Harlow Vale made the same change in 2022. Its recycling rate rose by eleven points within a year. Complaints about rats
did not increase, but fly-tipping went up by 9% for the first six months and then fell back.

## Risks

- The depot at Mill Lane has no room for more than four extra vehicles.
- The contract with Greenway Haulage ends in March 2027, and prices may then rise.
- People with poor sight may struggle to follow a three-week calendar.

The cabinet will decide on 14 January. Priya Nandakumar, the head of waste services, wrote this review.
`,
  },
  speeches: {
    "Parents' network": [
      "We oppose the change because a family with two babies fills a bin in ten days. The smell in summer would be unbearable.",
      "We could accept it if the nappy collection needed no booking.",
    ],
    "Crews' union": [
      "Our members worry about back injuries, since bins will be much heavier after three weeks. We want a weight limit of 40 kilos.",
      "The union welcomes the promise on jobs, but wants it in writing.",
    ],
    "Climate group": [
      "We support three-weekly collection. Burning rubbish is the borough's second largest source of carbon.",
      "The savings should be spent on a repair workshop.",
    ],
  },
  vote: { options: ["No change", "Smaller bins", "Three-weekly collection"], ballots: [1, 2, 1] },
  answerable: [
    ["How many households have their rubbish collected?", "61,400"],
    ["What does the service cost each year?", "£7.9 million"],
    ["What is the current recycling rate?", "38%"],
    ["When would the new timetable start?", "October 2026"],
    ["Who can get a bigger bin?", "five or more"],
    ["Are flats affected?", "Flats with shared"],
    ["How do residents book the nappy collection?", "telephone or online"],
    ["How much money would the change save?", "£640,000"],
    ["What are the set-up costs?", "£410,000"],
    ["Will anyone be made redundant?", "No compulsory"],
    ["How much would smaller bins save?", "£290,000"],
    ["What happened to fly-tipping in Harlow Vale?", "went up by 9%"],
    ["Did rats become more of a problem in Harlow Vale?", "did not increase"],
    ["When does the haulage contract expire?", "March 2027"],
    ["Who wrote the review?", "Nandakumar"],
    ["When is the cabinet's decision?", "14 January"],
    ["How much of the rubbish is food?", "a third"],
    ["Where is the depot?", "Mill Lane"],
    ["What are the risks?", "depot at Mill Lane"],
    ["Why do the parents oppose it?", "two babies"],
    ["What did the union say about injuries?", "back injuries"],
    ["What weight limit does the union want?", "40 kilos"],
    ["What does the climate group think?", "We support"],
    ["What should the savings be spent on?", "repair workshop"],
    ["Did anyone mention the smell?", "smell in summer"],
    ["Which option won the vote?", "Smaller bins"],
    ["What was decided?", "Smaller bins"],
    ["By how much did the winner win?", "Smaller bins"],
    ["Would food waste still be collected every week?", "still be collected"],
    ["national recycling target", "55%"],
    ["What does the review say about blind people?", "poor sight"],
    ["How many loaders would be redeployed?", "six surplus"],
  ],
  unanswerable: [
    "How many lorries does the borough own?",
    "What does a larger bin cost?",
    "How many households applied for a larger bin?",
    "What was the recycling rate in 2015?",
    "Who is the leader of the cabinet?",
    "How much did Harlow Vale save?",
    "When was the Mill Lane depot built?",
    "What is the fine for fly-tipping?",
    "Will garden waste be charged for?",
    "Is glass collected separately?",
    "How much are loaders paid?",
    "What did the landlords say about the change?",
    "What did the union say about pensions?",
    "What did the parents say about carbon?",
    "How many members does the union have?",
    "Which day of the week are bins collected?",
    "What is the telephone number for booking?",
    "How many people answered the consultation?",
    "Why did Greenway Haulage win the contract?",
    "What was agreed about school kitchens?",
    "Did Harlow Vale make anyone redundant?",
    "How much does the cabinet spend on libraries?",
    "What is the capital of Peru?",
    "Who won the World Cup?",
    "How do I renew my passport?",
    "How many complaints about rats were there last year?",
  ],
};
