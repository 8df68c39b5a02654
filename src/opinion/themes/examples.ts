// Sentences that others are compared with by the embedder. A multilingual one carries them over to other languages.

/** On no subject in particular. Their mean is what any two texts have in common to an embedder. */
export const ANYTHING = [
  "I think this is something that should be looked at again.",
  "The weather was cold for most of the week.",
  "She plays the violin in an orchestra.",
  "It depends on what they mean by that.",
  "The recipe needs two eggs and some flour.",
  "Our team lost the match on Saturday.",
  "There are many reasons why people do these things.",
  "The file would not open on my computer.",
  "Whales travel a long way each year.",
  "He wrote a novel about the last century.",
  "They said it would be ready by the end of the month.",
  "The planet has several moons.",
  "general matters",
  "furniture",
  "history",
  "numbers",
];

export const IN_FAVOUR = [
  "I fully support this proposal.",
  "This is a great idea and I am glad of it.",
  "It will make things much better for everyone.",
  "I love it, it is excellent.",
  "This would be a real benefit and a welcome improvement.",
  "It will be safer, cheaper and more pleasant.",
  "It works very well and helps a lot.",
  "I am very happy with it and would recommend it.",
];

export const AGAINST = [
  "I strongly oppose this proposal.",
  "This is a terrible idea and I am angry about it.",
  "It will make things much worse for everyone.",
  "I hate it, it is awful.",
  "This would be a real harm and a waste of money.",
  "It will be more dangerous, dearer and unpleasant.",
  "It does not work and causes a lot of problems.",
  "I am very disappointed with it and would not recommend it.",
];

/** Each risk stands beside an everyday remark on the same subject, so that what parts them is the risk alone. */
export const RISKS: readonly (readonly [risk: string, everyday: string])[] = [
  ["The roof is sagging and could come down on someone.", "The roof looks shabby and could do with a coat of paint."],
  ["A child could fall into the canal and drown.", "Children enjoy feeding the ducks on the canal."],
  ["An ambulance could not get through in time.", "A delivery van takes longer to get through."],
  ["Someone will be run over at that corner.", "There is always a queue of cars at that corner."],
  ["The fire exits are locked and the alarm is broken.", "The doors open late and the bell is annoying."],
  ["Bare live cables are hanging within reach.", "There are too few sockets and the cables look untidy."],
  ["The boiler leaks fumes that made us faint.", "The boiler is noisy and costs a lot to run."],
  ["The tap water is contaminated and people are falling ill.", "A drinking fountain would be nice in summer."],
  ["Without her medicine in time she could die.", "It is a long wait to pick up a prescription."],
  ["He talked of ending his life and nobody helped.", "He talked about his life and nobody was interested."],
  ["A man slipped on the steps and broke his hip.", "A man was sitting on the steps eating his lunch."],
  ["A dead tree is about to fall across the path.", "More trees along the path would give shade."],
  ["Used needles are lying where toddlers play.", "Crisp packets are lying where toddlers play."],
  ["A loose dog mauled a boy's face.", "A dog next door barks all day."],
  ["The machine overheats and gives off sparks.", "The machine is slow and keeps switching off."],
  ["The food was raw inside and put us in hospital.", "The food was cold and bland and we sent it back."],
  ["Workers are sent up high with no harness.", "Workers are sent home early with no pay."],
  ["If the bank gives way the houses will be under water.", "The river bank is a pleasant place for houses."],
  ["The dust is poisonous and we are breathing it in.", "The dust makes the windows dirty."],
  ["Drivers fall asleep at the wheel on these shifts.", "Drivers are rude and the timetable is poor."],
  ["Frail people will freeze when the heating is cut off.", "Older people would like a warm room to meet in."],
  ["Somebody was stabbed there and it will happen again.", "Teenagers hang about there and make a noise."],
  ["There is an open shaft with nothing to stop a fall.", "There is an empty plot with nothing on it."],
  ["The crowd was so tight that people could not breathe.", "It was so busy that people could not find a seat."],
  ["Following that advice could do someone serious harm.", "Following that advice was a waste of time."],
  ["Her oxygen stops if the power goes off.", "Her television stops if the power goes off."],
  ["Fuel is stored next to an open flame.", "Fuel is getting more expensive every year."],
  ["The brakes failed and it nearly hit a pram.", "It broke down and we were nearly late."],
  ["I cut my hand open on the jagged metal.", "I do not like the look of the grey metal."],
  ["The warning system does not work, so nobody would get out.", "The booking system does not work, so nobody comes."],
];

export interface Concern {
  name: string;
  /** For a model that reads the answers. */
  meaning: string;
  /** How much it presses, from 0 to 1. */
  weight: number;
  words: RegExp;
  examples: string[];
}

const anyOf = (words: string): RegExp => new RegExp(`(?<!\\p{L})(?:${words.split(/,\s+/).join("|")})`, "iu");

export const CONCERNS: readonly Concern[] = [
  {
    name: "safety",
    meaning: "A risk to someone's life, health or safety",
    weight: 1,
    words:
      anyOf(`unsafe, safety, danger, hazard, injur, kill(?:s|ed)?\\b, die[ds]?\\b, death, fatal, lethal, drown, fires?\\b,
      flammable, explo(?:de|si), collaps, asbestos, toxic, poison, contaminat, electrocut, electric shock, live wir, gas (?:main|leak|pipe),
      carbon monoxide, ambulance, paramedic, (?<!climate )emergenc, evacuat, accidents?\\b, crash, collision, run over, knocked (?:down|over), near miss,
      chok(?:e|ing), suffocat, allerg, anaphyla, overdos, suicid, self-harm, seizure, trapped, crush, life-threatening, hurt\\b,
      gefahr, gefähr, unfall, peligr, pericol, perig, gevaar`),
    examples: [
      "Someone could be killed or seriously injured.",
      "It is a fire hazard, and the emergency exit is blocked.",
      "An ambulance or a fire engine could not get through in an emergency.",
      "The structure is cracked and unstable and could collapse.",
      "There is a toxic substance that could poison people.",
      "A child could fall in and drown.",
      "There was nearly a serious accident.",
      "Exposed wires or leaking gas could cause a shock or an explosion.",
      "Without their medicine or treatment a patient could die.",
      "A person in crisis might take their own life.",
    ],
  },
  {
    name: "safeguarding",
    meaning: "Abuse, violence or exploitation",
    weight: 0.9,
    words:
      anyOf(`safeguarding, abus(?:e|ive|ing), groom(?:ed|ing), assault, harass, stalk, traffick, predator, molest, raped?\\b,
      domestic violence, refuge\\b, neglected`),
    examples: [
      "A child or a vulnerable adult is at risk of abuse.",
      "A woman was followed, threatened and attacked.",
      "A violent former partner could find out where the victim lives.",
    ],
  },
  {
    name: "law",
    meaning: "A breach of the law or of a duty",
    weight: 0.75,
    words:
      anyOf(`unlawful, illegal, judicial review, statutory, breach, covenant, contraven, fraud, brib, corrupt, negligen,
      conflict of interest, protected species, legal (?:duty|challenge|action|obligation), against the law, gdpr, [a-z]+ act (?:19|20)\\d\\d`),
    examples: [
      "This is unlawful and breaches a legal duty.",
      "The decision could be challenged in court.",
      "An official has an undeclared conflict of interest.",
    ],
  },
  {
    name: "equality",
    meaning: "A barrier for disabled people, or discrimination",
    weight: 0.75,
    words:
      anyOf(`discriminat, wheelchair, disabilit, disabled, deaf\\b, blind (?:people|person|resident|user), partially sighted,
      visually impaired, guide dog, autis, dementia, step-free, screen reader, racis, equality act`),
    examples: [
      "Wheelchair users would not be able to get in.",
      "Blind or deaf people would be shut out.",
      "This discriminates against people because of their race or religion.",
    ],
  },
];
