import { anyOf, RISKS } from "./risks.ts";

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

export interface Concern {
  name: string;
  /** For a model that reads the answers. */
  meaning: string;
  /** How much it presses, from 0 to 1. */
  weight: number;
  words: RegExp;
  examples: string[];
}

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
    examples: ["Someone could be killed or seriously injured.", ...RISKS.map(([risk]) => risk)],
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
