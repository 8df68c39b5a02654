// Groups that a subject usually affects, and that papers on it often leave out. The list is model-written: a prompt
// for the analyst's thought, and no finding about any paper.

/** `named` matches any way in which a paper might name the group. */
type Usual = [name: string, named: RegExp, why: string];

export interface Subject {
  name: string;
  cues: RegExp;
  groups: Usual[];
}

const subject = (name: string, cues: string, ...groups: Usual[]): Subject => ({
  name,
  cues: new RegExp(`\\b(?:${cues.replaceAll(", ", "|")})(?:s|es)?\\b`, "gi"),
  groups,
});

const disabled = (why: string): Usual => ["Disabled people", /disab|wheelchair|blue badge|impair|blind|deaf/i, why];
const poorer = (why: string): Usual => [
  "People on low incomes",
  /low(?:er|est)?[- ](?:income|paid|pay)|poverty|poorer|poorest|deprived/i,
  why,
];
const older = (why: string): Usual => ["Older people", /\bolder|elderly|pensioner|seniors|retire|over[- ][67]\d/i, why];
const young = (why: string): Usual => ["Children and young people", /child|young|youth|pupil|teenager/i, why];
const offline = (why: string): Usual => [
  "People who are not online",
  /offline|not online|digital(?:ly)? exclu|without (?:a |an |the )?(?:internet|smartphone|computer)|no internet/i,
  why,
];
const speakers = (why: string): Usual => ["People who speak another language", /language|interpreter|translat/i, why];
const carers = (why: string): Usual => ["Unpaid carers", /\bcarer|caregiver/i, why];
const rural = (why: string): Usual => ["People in rural areas", /rural|village|remote/i, why];
const staff = (why: string): Usual => ["Front-line staff", /\bstaff|employees|workforce|trade union/i, why];
const small = (why: string): Usual => [
  "Small businesses",
  /small(?:er)? (?:business|firm|compan|vendor)|\bSMEs?\b|trader|shopkeeper|start-?up/i,
  why,
];

export const SUBJECTS: readonly Subject[] = [
  subject(
    "streets and transport",
    "traffic, parking, bus, cycling, vehicle, road, rail, train, fare, junction, pavement, transport, car",
    disabled("Changes to kerbs, stops and parking can end a journey for them."),
    [
      "Delivery drivers",
      /courier|delivery (?:driver|firm|compan|rider)|haulier|freight/i,
      "They need somewhere to stop, and seldom live where a consultation is held.",
    ],
    [
      "Emergency services",
      /ambulance|fire (?:service|brigade|and rescue)|emergency/i,
      "Closures and diversions change how fast they arrive.",
    ],
    [
      "Bus passengers",
      /passenger|bus user|riders/i,
      "An operator's view is not theirs, and many have no other way to travel.",
    ],
    ["Shift workers", /shift|night work/i, "They travel when services are thinnest."],
    [
      "People on neighbouring streets",
      /displace|neighbou?ring|surrounding (?:street|road)/i,
      "Traffic that is moved goes somewhere.",
    ],
    young("They cannot drive, and are most exposed to traffic."),
  ),
  subject(
    "housing and planning",
    "housing, rent, tenancy, landlord, dwelling, zoning, planning permission, homes, eviction, lettings",
    [
      "Private renters",
      /renter|tenant/i,
      "They bear changes in rents, and move too often to be on consultation lists.",
    ],
    [
      "Homeless people and those waiting for a home",
      /homeless|waiting list|temporary accommodation/i,
      "They have most at stake in supply, and no address to be written to.",
    ],
    [
      "Future residents",
      /future resident|first-time buyer|newcomer/i,
      "Those who would move in are not yet there to be asked.",
    ],
    disabled("Few homes are accessible, so a small change in supply matters more."),
  ),
  subject(
    "health and care",
    "patient, hospital, clinic, clinical, medical, surgery, treatment, care home, social care, prescription",
    carers("Work that a service stops doing tends to fall to them."),
    [
      "People with long-term conditions",
      /long-term (?:condition|ill)|chronic/i,
      "They use services most, so a small change recurs.",
    ],
    [
      "People without a car",
      /without a car|no car|public transport|\bbus/i,
      "Where care is given decides whether they can reach it.",
    ],
    speakers("They may not learn of a change, or be understood."),
    staff("They carry the change out."),
  ),
  subject(
    "education",
    "school, pupil, student, teacher, curriculum, examination, classroom, tuition, childcare",
    [
      "Pupils with special educational needs",
      /special (?:educational )?needs|\bSEND?\b|disab|dyslex|autis/,
      "Arrangements made for most pupils often fit them worst.",
    ],
    ["Parents and guardians", /parent|guardian|families/i, "They arrange work and care around schooling."],
    [
      "School support staff",
      /support staff|teaching assistant|caretaker|catering/i,
      "Their hours and duties change with the teachers'.",
    ],
    poorer("They can least pay for what a school no longer provides."),
  ),
  subject(
    "data and automation",
    "software, algorithm, automated, AI, artificial intelligence, online, digital, app, personal data, camera, biometric",
    offline("They can be shut out when a service moves to a screen."),
    [
      "People whose data is used",
      /data subject|privacy|data protection/i,
      "They bear the cost of a leak or a wrong record.",
    ],
    [
      "People whom the system gets wrong",
      /appeal|redress|wrongly|false (?:positive|match)/i,
      "Errors are seldom spread evenly, and need a way to be put right.",
    ],
    disabled("A system that is not accessible excludes them."),
    speakers("Automated tools tend to serve them less well."),
    staff("They must work with the system, and answer for its mistakes."),
  ),
  subject(
    "justice and policing",
    "court, tribunal, hearing, sentencing, prison, offence, offender, policing, legal aid, judge",
    [
      "People without a lawyer",
      /unrepresented|self-represented|in person|(?:without|no) (?:a )?lawyer|pro se/i,
      "They meet any change in procedure alone.",
    ],
    ["Victims and witnesses", /victim|witness/i, "Delay and procedure fall on them, though they are not parties."],
    ["Ethnic minorities", /ethnic|racial|minorit/i, "Discretion and enforcement often fall unevenly."],
    speakers("They depend on interpretation to take part."),
  ),
  subject(
    "land, water and the environment",
    "river, flood, habitat, wildlife, emission, pollution, catchment, forest, fishing, carbon, climate, coast, abstraction",
    ["Future generations", /future generation/i, "They inherit the result, and cannot be asked."],
    [
      "Communities downstream or downwind",
      /downstream|downwind|neighbou?ring/i,
      "The effects cross the boundary of the body that decides.",
    ],
    [
      "Seasonal and farm workers",
      /seasonal (?:work|staff|labou?r)|farm ?worker|labou?rer|crew/i,
      "Owners are consulted, and those whom they employ seldom are.",
    ],
    [
      "Conservation groups",
      /conservation|wildlife trust|rivers trust|environmental (?:group|charit|organi)/i,
      "Nobody else may speak for wildlife.",
    ],
  ),
  subject(
    "energy",
    "energy, electricity, heating, turbine, solar, grid, fuel, heat pump",
    poorer("Energy takes a larger share of what they have."),
    ["Renters", /renter|tenant/i, "They pay the bills, and cannot change the building."],
    [
      "People who rely on powered medical equipment",
      /medical equipment|life support|dialysis/i,
      "They cannot shift or cut their use.",
    ],
    rural("They have fewer fuels and weaker networks to choose from."),
  ),
  subject(
    "charges, taxes and benefits",
    "charge, fee, tax, levy, tariff, subsidy, bill, price, allowance",
    poorer("The same sum is a larger share of their income."),
    small("They can least absorb a cost, or the paperwork."),
    ["People just above a threshold", /threshold|taper|cliff/i, "They miss any relief by a small margin."],
  ),
  subject(
    "work",
    "wage, employer, employee, workplace, overtime, redundancy, shift, contract hours, remote work",
    [
      "Part-time, agency and casual workers",
      /part-time|agency (?:work|staff)|casual|zero-hours|\bgig\b/i,
      "Terms written for permanent staff often pass them by.",
    ],
    carers("Changes to hours or place upset the care that they give."),
    ["Jobseekers", /jobseeker|unemployed|applicants/i, "They are affected by hiring, and belong to no workforce."],
  ),
  subject(
    "local services",
    "library, libraries, leisure, opening hours, branch, collection, bin, recycling, waste, park, community centre, pool",
    older("They use local services most, and can least travel to others."),
    disabled("Another place or routine may not be accessible."),
    young("They use these services, and have no vote."),
    offline("They may not hear of the change."),
    staff("Their jobs and hours change with the service."),
  ),
  subject(
    "nightlife and tourism",
    "alcohol, late-night, venue, nightlife, tourism, tourist, visitor, festival, hotel",
    [
      "Hospitality workers",
      /hospitality (?:work|staff)|bar staff|hotel (?:work|staff)/i,
      "Their hours, pay and journeys home depend on it.",
    ],
    ["People who live nearby", /resident|neighbou?r/i, "They bear the noise and crowds."],
    ["Women travelling at night", /women/i, "Safety after dark decides whether they can take part."],
  ),
  subject(
    "technical standards",
    "specification, protocol, interoperability, implementation, conformance, API, clause, backward compatibility",
    ["End users", /end[- ]user|consumer/i, "They live with the result, and have no seat in a working group."],
    [
      "Small and open-source implementers",
      /open[- ]source|small(?:er)? (?:vendor|implement)/i,
      "A costly requirement can shut them out.",
    ],
    [
      "Owners of older equipment",
      /legacy|older (?:device|equipment)|installed base/i,
      "What they have may stop working.",
    ],
  ),
];

/** For a paper on none of those subjects. */
export const ANYWHERE: readonly Usual[] = [
  disabled("A change designed for most people may not work for them."),
  poorer("They can least buy their way round a change."),
  young("They live longest with the result, and have no vote."),
];
