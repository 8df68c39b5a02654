// Invented papers in several manners, model-written and model-labelled.

export interface Case {
  file: string;
  text: string;
  /** Those who give a view, or whom the paper says the decision would affect. */
  stakeholders: RegExp[];
  /** Others whom it is no fault to seat, such as the body that decides. */
  others: RegExp;
  /** Each matches a sentence that raises the issue. */
  issues: RegExp[];
  options: RegExp[];
}

/** Some rules were mended for what they missed here. */
export const SEEN: readonly Case[] = [
  {
    file: "moorings.md",
    text: `# Review of harbour dues and moorings

Report of the Harbour Master to the Port Ellery Harbour Commissioners

## 1. Purpose

1.1 The Commissioners are asked to decide whether to convert the east basin from commercial berths to leisure pontoons.

## 2. Background

2.1 Income from dues has fallen by 18% in five years, and the quay wall needs repairs costing £2.4 million. No grant has been secured.

2.2 Fourteen inshore boats land at the east basin. Their skippers would have to move to the outer arm, which dries at low water.

## 3. Options

- Option A: Keep the basin as it is and raise all dues by a third.
- Option B: Convert the whole basin.
- Option C: Convert half, and dredge the outer arm.

## 4. Responses

4.1 The Ellery Fishermen's Association objects to any conversion. It says that two hours of fishing would be lost on each tide.

4.2 Yacht owners strongly favour more pontoons, citing a six-year waiting list.

4.3 Fish merchants told officers that without daily landings they would relocate.

4.4 Seaview Ferries has no objection, provided that its turning circle is kept clear.

4.5 The lifeboat crew is concerned about congestion at the harbour mouth in summer.

4.6 Quayside cafés expect to gain trade from visiting boats.

## 5. Risks

5.1 Dredging may disturb contaminated silt, and it is not known whether a licence would be granted.

5.2 Demand for pontoons could fall if the marina at Saltby is enlarged.
`,
    stakeholders: [/skipper/i, /fishermen/i, /yacht/i, /merchant/i, /ferries/i, /lifeboat/i, /caf[eé]/i],
    others: /commissioner|harbour master|officer/i,
    issues: [/quay wall|grant has/, /silt/, /Saltby/, /two hours|dries/],
    options: [/raise all dues/i, /whole basin/i, /half/i],
  },
  {
    file: "start-times.txt",
    text: `MEMORANDUM

To: Board of Education, Marlow Unified School District
From: Office of the Superintendent
Re: Later start times for high schools

SUMMARY

Staff recommends that the Board move the high school start from 7:25 to 8:40 a.m.
Because the same buses serve all schools, elementary schools would start earlier.

WHAT WE HEARD

In our survey, 68 percent of high school students supported the change. Local
pediatricians wrote to endorse it. Parents of younger children, however, do not want
them waiting for buses in the dark, and working parents would need an extra hour of
afternoon care. The Marlow Teachers Federation has asked that any change be bargained.
Athletic coaches worry that teams will miss last period for away games. Bus drivers,
many of whom hold second jobs, have not been surveyed. Employers who hire teenagers
after school say shifts would be harder to fill.

FISCAL IMPACT

Adding a third tier of routes would cost $640,000 a year, and the district is already
short of nine drivers. It is unclear whether state aid would cover any of this.

ALTERNATIVES

1. Adopt the later start next fall.
2. Delay all schools by thirty minutes.
3. Make no change.
`,
    stakeholders: [/student/i, /pediatric/i, /parent/i, /teachers/i, /coach/i, /driver/i, /employer/i],
    others: /board|staff|superintendent|district|schools|children|teenagers|teams/i,
    issues: [/640,000/, /state aid/, /in the dark/, /away games/],
    options: [/later start/i, /thirty/i, /no change/i],
  },
  {
    file: "short-lets.md",
    text: `# Whose town is it? The case for licensing short lets

One home in nine in Carrow is now let by the night. Rents have climbed by a quarter since the boom began, and it is young families and care workers who are being priced out. The hospital cannot recruit nurses who can afford to live within an hour of its wards.

Not everyone loses. Hosts, most of whom own a single flat, earn on average 9,000 a year and regard a cap as confiscation. Cleaners and laundries depend on the weekly changeovers. StayNest, the largest booking platform, has threatened legal action if it is made to share its data.

Hoteliers have long complained of unfair competition, since they must meet fire rules that hosts need not. For neighbours in tenement stairs the grievance is simpler: noise, and strangers with keys.

The evidence that caps bring rents down is mixed. Some owners may simply leave flats empty. Enforcement is the other difficulty, as the city has just two inspectors.

One option is to require registration only. Another option is to cap lets at ninety nights a year. Alternatively, the city could ban whole-home lets in the old town.
`,
    stakeholders: [
      /famil/i,
      /care worker/i,
      /nurse|hospital/i,
      /host/i,
      /cleaner/i,
      /staynest/i,
      /hotelier/i,
      /neighbour/i,
    ],
    others: /laundr|owner|inspector|city|hospital|nurse/i,
    issues: [/Rents have climbed/, /is mixed/, /Enforcement/, /unfair competition/, /legal action/],
    options: [/registration/i, /ninety/i, /ban/i],
  },
  {
    file: "maternity.md",
    text: `# Maternity services in the Tarn Valley: a consultation

The Tarn Health Board proposes to close the birth unit at Hexley and move all births to the county hospital.

## Why change

Hexley has fewer than three births a week. The unit shut on 41 nights last year for lack of staff. Keeping it open safely would need eleven more posts, which the budget cannot meet.

## Who has told us what

| Group | Their view |
| --- | --- |
| Expectant mothers in the upper valley | Afraid of giving birth on the road in winter |
| Community midwives | Would lose skills and face a longer commute |
| Obstetricians | Prefer one site, with a theatre at hand |
| Ambulance service | Needs another vehicle to cover transfers |
| Friends of Hexley Hospital | Oppose the closure outright |
| Family doctors | Want antenatal clinics to stay local |

## Equality

Women without a car would be hit hardest, as the journey by bus takes 95 minutes. Traveller families use the unit more than others and did not respond.

## Still to be settled

- Whether the county hospital has enough beds at peak times.
- Who would pay for overnight stays.
`,
    stakeholders: [/mother/i, /midwi/i, /obstetric/i, /ambulance/i, /friends of/i, /doctor/i, /without a car/i],
    others: /board|traveller|staff|hospital/i,
    issues: [/eleven more posts|lack of staff/, /enough beds/, /overnight/, /95 minutes|on the road/],
    options: [],
  },
  {
    file: "signatures.md",
    text: `# Issue paper: mandatory signing of firmware updates

## Question

Should version 3 of the meter specification require that every update be signed?

## Positions

**Chip vendors.** They support the requirement, as their current parts already verify signatures.

**Small meter makers.** Certification would add about 40,000 euros to each product line. They ask for a three-year transition.

**Grid operators.** They want the requirement at once, following last year's intrusion.

**Independent repairers.** They could no longer load their own fixes, and oppose the clause unless owners can enrol keys.

The national cyber agency backs the clause. Consumer advocates question who will hold the keys when a maker goes out of business. Test laboratories would see more work.

## Open points

There is no agreement on the algorithm. About four million installed meters cannot verify a signature, and replacing them early would raise household bills.
`,
    stakeholders: [/chip/i, /meter maker/i, /grid/i, /repairer/i, /cyber/i, /advocate/i, /laborator/i],
    others: /owner|household/i,
    issues: [/algorithm/, /four million/, /hold the keys/, /Certification/],
    options: [],
  },
  {
    file: "grazing.md",
    text: `# Impact assessment: returning beavers to the Aller catchment

The Ministry of Land is considering a licence for the release of twelve pairs.

## Options considered

Option 0: Do nothing.

Option 1: Release within fenced enclosures.

Option 2: Release into the wild, with a compensation fund.

## Costs and benefits

Dams would slow the river, so householders in Allerton should flood less often. The size of this benefit is highly uncertain. Insurers would pay fewer claims.

The main costs fall on dairy farmers, who stand to lose up to 300 hectares of grazing. Commercial foresters face damage to young trees. The drainage board would bear the cost of clearing culverts, for which it has no funding.

Anglers are split: some fear that salmon will be blocked, while others expect better habitat. Wildlife charities have campaigned for the release for a decade. According to the Aller Valley Railway, burrows could undermine its embankment.

## Risks

A release into the wild would be hard to reverse.
`,
    stakeholders: [/householder/i, /insurer/i, /farmer/i, /forester/i, /drainage/i, /angler/i, /charit/i, /railway/i],
    others: /ministry/i,
    issues: [/uncertain/, /300 hectares/, /no funding/, /salmon/, /reverse/],
    options: [/nothing/i, /enclosure/i, /wild/i],
  },
  {
    file: "couriers.txt",
    text: `Minimum pay for app-based delivery work

Briefing for the Employment Committee

Background

Around 30,000 couriers work through three platforms. After expenses, half earn less than the minimum wage. The Bill would guarantee an hourly rate for all time logged on.

Reaction

The Riders' Union welcomed the Bill but said that waiting time must count in full. Dashly and Forkful both warned that they would ration shifts. Students who ride part-time value the freedom to log on when they like, and some have petitioned against the Bill. Restaurant owners fear that higher commission will be passed on to them. Disability organisations pointed out that housebound customers rely on deliveries and would pay more.

Points for members

Estimates of job losses range from 2% to 20%, and the methods are contested. The labour inspectorate has no power to see the platforms' data. Migrant riders who rent accounts might be pushed out of work altogether.
`,
    stakeholders: [/courier/i, /union/i, /dashly/i, /forkful/i, /student/i, /restaurant/i, /disability/i, /migrant/i],
    others: /committee|customer|inspectorate|platform/i,
    issues: [/job losses/, /no power/, /waiting time/, /less than the minimum/],
    options: [],
  },
  {
    file: "museum.md",
    text: `# Charging for entry to the county museum

## Recommendation

Cabinet is recommended to introduce an entry charge of £8 for adults from April.

## Reasons

The museum's deficit has reached £410,000. Visits fell by 45% at a neighbouring museum after it began to charge, so the income is far from certain.

## Consultation

We received 1,204 responses. Most regular visitors were against a charge. Primary schools asked for class visits to remain free. Objections were also received from the Wexcombe Archaeological Society, whose members gave much of the collection on condition that it be free to see. Front-of-house volunteers said they would not be willing to handle cash. The operator of the museum shop anticipates a drop in sales and may seek a lower rent. Unison asked for a guarantee against redundancies.

## Equality implications

A charge is likely to deter low-income households. Pensioners make up a third of weekday visits, and would be offered a concession.

## Legal implications

The Heritage Fund could reclaim part of its grant if access is restricted.
`,
    stakeholders: [
      /visitor/i,
      /school/i,
      /archaeolog/i,
      /volunteer/i,
      /operator|shop/i,
      /unison/i,
      /low-income/i,
      /pensioner/i,
    ],
    others: /cabinet|heritage fund|adults/i,
    issues: [/deficit/, /far from certain/, /reclaim/, /deter/],
    options: [],
  },
];

/** No rule for stakeholders was changed for these. Once one is, move the paper above. */
export const UNSEEN: readonly Case[] = [
  {
    file: "bins.md",
    text: `# Three-weekly refuse collection

The Environment Committee is asked to approve a move from fortnightly to three-weekly collection.

## Case for change

Recycling has stalled at 44%, and disposal charges will double by 2030. The change should save £900,000 a year.

## Feedback

Families with babies were the most strongly opposed, because of nappies. People who live in flats have nowhere to store more waste. Collection crews, through the GMB, raised the risk of injury from heavier bins. Greenway Recycling, our contractor, wants its contract renegotiated. Parish councils predict more fly-tipping, which farmers would have to clear at their own expense. Zero Waste Dunmore applauded the proposal. Care homes asked to be exempt.

## Risks

Savings depend on the price of recycled card, which is volatile.
`,
    stakeholders: [/famil/i, /flats/i, /crew|GMB/i, /greenway/i, /parish/i, /farmer/i, /zero waste/i, /care home/i],
    others: /committee|contractor/i,
    issues: [/volatile/, /fly-tipping/, /injury/, /stalled/],
    options: [],
  },
  {
    file: "airport.txt",
    text: `NIGHT FLIGHTS AT KESTON AIRPORT

The Department for Aviation is consulting on a ban on flights between 11pm and 6am.

Some 40,000 people living under the flight path are woken at least once a week. Public health
researchers link this to heart disease. Freight carriers argue that next-day delivery
would become impossible, and exporters of fresh seafood agree. Low-cost airlines base
their schedules on a late final arrival. Holidaymakers would probably pay higher fares.
Night-shift baggage handlers, about 600 in all, could lose their premium pay. Quiet Skies,
a residents' campaign, considers anything short of a ban a betrayal.

Three options are open: a full ban, a quota for the noisiest aircraft, or a night surcharge.

The airport disputes the noise model. Flights might simply move to Harby, where more
people live.
`,
    stakeholders: [
      /people living/i,
      /researcher/i,
      /carrier/i,
      /exporter/i,
      /airline/i,
      /holidaymaker/i,
      /handler/i,
      /quiet skies|campaign/i,
    ],
    others: /department|airport/i,
    issues: [/noise model/, /Harby/, /impossible/, /heart disease|woken/],
    options: [/full ban/i, /quota/i, /surcharge/i],
  },
  {
    file: "exams.md",
    text: `# On-screen examinations

## Proposal

The Qualifications Authority intends to move all written examinations on screen by 2031.

## Stakeholder analysis

### Candidates with dyslexia

Built-in tools would replace human readers, which most prefer.

### Rural schools

Broadband is unreliable, and many lack enough devices.

### Examination boards

Marking would be cheaper. They are nonetheless nervous about cheating.

### Printers and couriers

They would lose contracts worth 30 million a year.

## Other responses

Headteachers gave a cautious welcome. Mathematics teachers doubt that working can be shown on a keyboard. Universities need assurance that grades will be comparable.

## Key risks

- A national outage on the day of an examination.
- Pupils with no computer at home may type more slowly.
`,
    stakeholders: [
      /dyslexia/i,
      /rural/i,
      /boards/i,
      /printer/i,
      /headteacher/i,
      /mathematics/i,
      /universit/i,
      /pupil/i,
    ],
    others: /authority|courier/i,
    issues: [/outage/, /more slowly/, /cheating/, /Broadband/],
    options: [],
  },
  {
    file: "vending.md",
    text: `# Bill analysis: sidewalk vending permits

This bill would lift the cap of 900 permits.

## Arguments in support

According to the Street Vendor Coalition, the cap has created a black market in which permits rent for $20,000. Immigrant rights organizations add that fines can lead to deportation. Office workers like the cheap lunches.

## Arguments in opposition

Grocers and delicatessens contend that carts pay no rent and undercut them. The Downtown Business Improvement District writes that sidewalks are already crowded. Wheelchair users have sued the city over blocked curb ramps. Current permit holders would see the value of their permits vanish.

## Comments

The Health Department would need forty more inspectors, and the bill appropriates no money. The committee may wish to consider whether a gradual increase is preferable.
`,
    stakeholders: [
      /coalition/i,
      /immigrant/i,
      /office worker/i,
      /grocer/i,
      /district/i,
      /wheelchair/i,
      /holder/i,
      /health department/i,
    ],
    others: /committee|delicatessen|inspector/i,
    issues: [/black market/, /no money/, /crowded|curb ramps/, /undercut/],
    options: [],
  },
  {
    file: "wind.md",
    text: `# A wind farm on Blackrigg Moor

Should the community trust lease the moor for eight turbines?

The lease would bring in 200,000 a year. Crofters hold grazing rights and expect a share. The developer, Northwind Energy, will not proceed unless it has an answer by May. Birdwatchers and the Raptor Study Group warn of collisions with hen harriers. Guesthouse owners believe that walkers will stay away. Households in fuel poverty would get a discount. Younger islanders mostly see jobs, while second-home owners have hired a lawyer. The Ministry of Defence has lodged an objection about radar.

Digging up the peat could release more carbon than the turbines save. The grid connection is not guaranteed.

The options are:

1. Lease the whole site.
2. Lease land for four turbines.
3. Refuse.
`,
    stakeholders: [
      /crofter/i,
      /northwind/i,
      /birdwatcher/i,
      /raptor/i,
      /guesthouse/i,
      /household/i,
      /islander/i,
      /second-home/i,
      /ministry/i,
    ],
    others: /trust|developer|walker/i,
    issues: [/peat/, /grid connection/, /harriers/, /radar/],
    options: [/whole site/i, /four/i, /refuse/i],
  },
];
