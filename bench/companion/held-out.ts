import type { Case } from "./case.ts";

// Invented, and model-labelled. No threshold was set on these questions.

const POOL: Case = {
  question: "Should the Eastgate pool be rebuilt, repaired or closed?",
  documents: {
    "pool-options.md": `# Eastgate swimming pool: options

## The building

Eastgate pool opened in 1971 and had 148,000 visits last year. Its roof leaks in three places, and the boiler failed
twice in January. Engineers give the tank no more than five years. Heating it costs £212,000 a year, which is double the
figure for 2020.

Fourteen primary schools use it for lessons. The nearest other public pool is at Thornbury, eleven miles away.

## Options

| Option | Capital cost | Months closed |
| --- | --- | --- |
| Repair | £2.4 million | 7 |
| Rebuild | £13.5 million | 22 |

A new building would have six lanes and a teaching pool with a movable floor. It would be heated by a ground-source heat
pump. The diving boards would not be replaced.

## Paying for it

The national sports fund has offered £3 million, provided that work starts before April 2028. The rest would be borrowed
over thirty years. An adult swim would go up from £4.20 to £5.10. Children under eight would continue to swim free.

Staff would be offered posts at the Westfield gym during the works. The scheme is led by Tomasz Wren, director of leisure.
`,
    "survey.txt": `Summary of the users' survey

The survey ran for six weeks in the spring and drew 2,317 replies. Seven in ten respondents preferred a new building.
The commonest complaint was cold changing rooms. Older swimmers were the most likely to fear a long closure, because many do not drive.
`,
  },
  speeches: {
    "Swimming club": [
      "We back the rebuild, but we need eight lanes to host county galas.",
      "Two years without water would finish the club. The council should hire lanes for us elsewhere.",
    ],
    "Head teachers": [
      "Our concern is the coach fare to Thornbury, which would be £180 a trip.",
      "A third of our pupils already leave school unable to swim.",
    ],
    "Ratepayers' association": [
      "We object to borrowing so much when the libraries are being cut.",
      "A repair would buy fifteen years at a fraction of the price.",
    ],
  },
  vote: { options: ["Repair", "Rebuild", "Close"], ballots: [1, 1, 0] },
  answerable: [
    ["When did the pool open?", "1971"],
    ["How many people visited last year?", "148,000"],
    ["What is the annual heating bill?", "£212,000"],
    ["How long will the tank last?", "five years"],
    ["How many schools have lessons there?", "Fourteen"],
    ["Where is the closest alternative pool?", "Thornbury, eleven"],
    ["How much would a rebuild cost?", "£13.5 million"],
    ["How would the new building be heated?", "ground-source"],
    ["Will there still be diving boards?", "diving boards"],
    ["What condition is attached to the grant?", "April 2028"],
    ["What would an adult pay to swim?", "£5.10"],
    ["Do young children have to pay?", "under eight"],
    ["What happens to the staff during the works?", "Westfield"],
    ["Who is in charge of the scheme?", "Wren"],
    ["How many replies did the survey get?", "2,317"],
    ["What did users complain about most?", "cold changing"],
    ["How many lanes does the club need?", "eight lanes"],
    ["What are the head teachers worried about?", "coach fare"],
    ["Why do the ratepayers object?", "libraries"],
    ["What was the result of the vote?", "Rebuild won"],
  ],
  unanswerable: [
    "How deep is the pool?",
    "Who designed the original building?",
    "How many staff work at the pool?",
    "What interest rate would the loan have?",
    "How much does a swim cost at Thornbury?",
    "Will the new building have a sauna?",
    "What are the opening hours on Sundays?",
    "How many visits were there in 2018?",
    "What did the lifeguards say?",
    "What did the swimming club say about parking?",
    "How much would it cost to demolish the pool?",
    "When was the boiler installed?",
    "Is there asbestos in the roof?",
    "How many members has the swimming club?",
    "Which firm would build it?",
  ],
};

const LICENSING: Case = {
  question: "Should private landlords in the city need a licence?",
  documents: {
    "licensing.md": `# Selective licensing of private rented homes

## 1. Why it is proposed

Some 19,000 homes in the city are rented privately. Inspectors found a serious hazard in 27% of those that they visited,
most often damp and mould. Tenants seldom complain, for fear of eviction. The council brought only four prosecutions
last year.

## 2. The scheme

Licensing would apply in the wards of Canalside, Northfield and St Anne's. A licence would last five years and cost
£750 for each property. Landlords who apply in the first three months would get a discount of £150. Homes let by
housing associations are exempt.

To get a licence, a landlord must:

- hold a current gas safety certificate;
- fit a smoke alarm on every floor;
- give tenants a written agreement.

Letting without a licence could bring a penalty of up to £30,000. Appeals go to the property tribunal within 28 days.

## 3. Resources

The fees would pay for twelve new inspectors. By law the council may not make a profit from the scheme. Every licensed
home would be inspected at least once.

## 4. Experience elsewhere

A study of a similar scheme in Port Ellery found no measurable effect on rents. However, about 2% of landlords there
sold up. The scheme would be reviewed by the scrutiny committee after two years.
`,
  },
  speeches: {
    "Landlords' forum": [
      "We oppose the scheme because good landlords will pay while the criminals stay hidden.",
      "The fee should be payable in yearly instalments.",
    ],
    "Renters' union": [
      "We support licensing, and want it extended to the whole city.",
      "Our fear is revenge evictions after an inspection.",
    ],
    "Fire service": [
      "Last year we attended 63 fires in rented homes, and half had no working alarm.",
      "We would like to share inspection data with the council.",
    ],
  },
  vote: { options: ["Three wards", "Whole city", "No licensing"], ballots: [2, 0, 0] },
  answerable: [
    ["How many privately rented homes are there?", "19,000"],
    ["What is the most common hazard?", "damp and mould"],
    ["Why don't tenants complain?", "fear of eviction"],
    ["Which areas would be covered?", "Canalside"],
    ["How much is the licence fee?", "£750"],
    ["How long is a licence valid?", "five years"],
    ["Is there a discount for applying early?", "£150"],
    ["Do housing associations need a licence?", "exempt"],
    ["What must a landlord do to get a licence?", "smoke alarm"],
    ["What is the maximum fine?", "£30,000"],
    ["Where can a landlord appeal?", "tribunal"],
    ["How many inspectors would be hired?", "twelve"],
    ["Can the council make money from it?", "profit"],
    ["Did rents go up in Port Ellery?", "no measurable"],
    ["Who will review the scheme?", "scrutiny"],
    ["Why is the landlords' forum against it?", "criminals"],
    ["What does the renters' union want?", "whole city"],
    ["How many fires were there in rented homes?", "63 fires"],
    ["Did anyone suggest instalments?", "instalments"],
    ["Which option won?", "Three wards won"],
  ],
  unanswerable: [
    "What is the average rent in the city?",
    "When would the scheme start?",
    "How many landlords are there in Canalside?",
    "What is an inspector's salary?",
    "How much did a licence cost in Port Ellery?",
    "Are holiday lets covered?",
    "Who chairs the scrutiny committee?",
    "How many people died in the fires?",
    "What did the police say about the scheme?",
    "What did the fire service say about rents?",
    "How many tenants were evicted last year?",
    "Can a licence be transferred to a buyer?",
    "How long does an inspection take?",
    "What was decided about student housing?",
    "How do I apply for housing benefit?",
  ],
};

export const HELD_OUT = [POOL, LICENSING];

/** A source, a sentence that it bears out, and one that it does not. */
export const CLAIMS: [source: string, sound: string, unsound: string][] = [
  ["opened in 1971", "The pool had 148,000 visits last year.", "The pool had 184,000 visits last year."],
  ["roof leaks", "The boiler failed twice in January.", "The boiler was replaced in January."],
  [
    "Engineers give",
    "According to engineers, the tank has five years at most.",
    "The tank will last more than five years.",
  ],
  ["Heating it costs", "Heating costs £212,000 a year.", "Heating costs have fallen since 2020."],
  [
    "Fourteen primary",
    "It is used for lessons by 14 primary schools.",
    "Fourteen secondary schools use it for lessons.",
  ],
  ["diving boards", "The diving boards will not be replaced.", "The diving boards would be replaced."],
  [
    "national sports fund",
    "The sports fund offered £3 million if work starts before April 2028.",
    "The sports fund has paid £3 million with no conditions.",
  ],
  [
    "An adult swim",
    "The price of an adult swim would rise to £5.10.",
    "An adult swim would go down from £5.10 to £4.20.",
  ],
  [
    "Children under eight",
    "Swimming would stay free for children under eight.",
    "Children over eight would swim free.",
  ],
  [
    "Seven in ten",
    "A new building was preferred by seven in ten respondents.",
    "Seven in ten respondents preferred a repair.",
  ],
  ["We back the rebuild", "The swimming club backs the rebuild.", "The swimming club opposes the rebuild."],
  [
    "We object to borrowing",
    "The ratepayers' association objects to borrowing so much.",
    "The head teachers object to borrowing so much.",
  ],
  [
    "Inspectors found",
    "A serious hazard was found in 27% of the homes visited.",
    "Inspectors found a serious hazard in most homes that they visited.",
  ],
  ["Tenants seldom", "Fear of eviction means that tenants seldom complain.", "Tenants often complain about eviction."],
  [
    "A licence would last",
    "A licence costs £750 for each property.",
    "A licence would cost £750 a year for each landlord.",
  ],
  ["are exempt", "Housing association homes are exempt.", "Homes let by housing associations need a licence."],
  [
    "Letting without",
    "The penalty for letting without a licence could be up to £30,000.",
    "Letting without a licence brings a penalty of at least £30,000.",
  ],
  [
    "may not make a profit",
    "The council is not allowed to profit from the scheme.",
    "The council expects to make a profit from the scheme.",
  ],
  [
    "no measurable effect",
    "In Port Ellery a similar scheme had no measurable effect on rents.",
    "A similar scheme in Port Ellery raised rents.",
  ],
  [
    "We support licensing",
    "The renters' union wants licensing extended to the whole city.",
    "The renters' union supports licensing and a freeze on rents.",
  ],
];
