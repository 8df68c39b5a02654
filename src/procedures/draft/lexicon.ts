// The English words by which groups are found without a capable model.

const setOf = (words: string): Set<string> => new Set(words.trim().split(/\s+/));

/** Each verb with its regular forms. A form that is no word does no harm. */
function formsOf(verbs: string): Set<string> {
  const forms = [...setOf(verbs)].flatMap((verb) => {
    const [stem, long] = [verb.replace(/e$/, ""), verb.replace(/(?<![aeiou])y$/, "i")];
    return [verb, `${verb}s`, `${long}es`, `${long.replace(/e$/, "")}ed`, `${verb}${verb.at(-1)}ed`, `${stem}ing`];
  });
  return new Set(forms);
}

/** Kinds of people, in the singular. Nouns that are as often things, such as "carrier", are left to be judged. */
export const PEOPLE = setOf(`
  academic adult adviser advisor advocate applicant apprentice architect artist athlete attorney author baby barrister
  beneficiary borrower boy builder buyer campaigner candidate caregiver carer child citizen claimant cleaner clerk client
  clinician coach commuter constituent consultant consumer contractor councillor councilor couple creditor customer cyclist
  debtor defendant dentist detainee developer director doctor donor driver economist elector employee employer engineer
  entrepreneur examiner expert exporter family fan farmer father firefighter fisher fisherman freelancer girl governor gp
  graduate grower guardian guest headteacher holder homeowner household householder immigrant importer inhabitant inspector
  insurer interpreter investor journalist judge juror landlord landowner lawyer leader learner leaseholder lecturer lender
  librarian magistrate maker man manager manufacturer member merchant midwife migrant minister minority mother motorist
  musician neighbor neighbour newcomer nurse offender officer official operator organiser organizer owner parent passenger
  patient pedestrian pensioner person pharmacist physician planner player practitioner prisoner producer professional
  prosecutor provider publisher pupil ratepayer recipient refugee relative renter representative researcher resident respondent retailer
  retiree rider scientist seeker seller senior shareholder shopkeeper shopper smallholder solicitor specialist stakeholder stallholder
  student subscriber supplier supporter surgeon survivor taxpayer teacher teenager tenant tourist trader trainee traveler
  traveller trustee tutor user vendor veteran victim villager visitor volunteer voter walker witness woman worker writer`);

export const BODIES = setOf(`
  administration agency airline alliance assembly association authority bank board brigade bureau business cabinet
  campaign chamber charity church clinic club co-operative coalition college commission commissioner committee community
  company confederation congregation consortium cooperative corporation council court department enterprise farm
  federation firm forum foundation gmbh government group guild hospital hotel inc industry inspectorate institute laboratory league
  limited llc ltd mayor ministry mosque municipality nonprofit nursery ombudsman organisation organization parliament
  partnership pharmacy plc pub railway regulator restaurant school shop society start-up startup supermarket treasury trust union
  university utility`);

/** Bodies only as part of a name. */
export const NAMED_BODIES = setOf(
  "action centre center co collective concern fund nation network office panel service team tribe watch",
);
/** Bodies that are places too, so that one of them is mostly named for where it is. */
export const PREMISES = setOf(
  "bank church clinic court farm hospital hotel mosque nursery pharmacy pub restaurant school shop supermarket",
);
export const COLLECTIVES = setOf(
  "people staff police clergy personnel workforce youth public crew elderly homeless unemployed self-employed",
);
export const SERVICES = setOf("fire ambulance emergency rescue probation health prison");

/** These name nobody in particular without a word to say which. */
export const VAGUE = setOf(`
  administration adult agency association authority board campaign chamber committee community company couple department
  director enterprise expert firm group holder industry leader limited maker man member operator organisation
  official organization owner partnership person player professional provider recipient representative respondent
  seeker society specialist stakeholder supporter trust user`);

export const GRAMMAR = setOf(`
  a an the this that these those some any all both each every either neither many most more few fewer several other
  another such no not nor only also even just too very so as than then there here its their our your his her my we they it
  he she you i them us who whom whose which what when where why how whether if unless because since while whereas although
  though but and or yet however therefore thus of in on at to for from by with without within into onto over under about
  around across along among amongst between through throughout against toward towards per via after before during until
  near like unlike including especially is are was were be been being am has have had having do does did will would shall
  should can cannot could may might must one two three four five six seven eight nine ten eleven twelve twenty dozens
  hundred hundreds thousand thousands million half third cent percent certain various same own further additional overall
  meanwhile finally today now still often already again out up off down well less least much once instead given despite`);

/** These pick out no group of their own: "local residents" are the residents. */
export const IDLE = setOf(
  "local existing current affected individual relevant key main major nearby ordinary single largest remaining potential",
);

/** To have a view and give it. Things do none of these. */
export const SAYING = formsOf(`
  accept advise agree anticipate applaud argue ask assert back believe campaign caution claim comment complain
  condemn consider contend criticise criticize demand denounce disagree dislike dispute doubt emphasise emphasize endorse
  expect favor favour fear feel felt hope insist lobby object oppose petition praise prefer press protest question reject
  report request resent resist respond say said seek sought stress support tell testify told think thought threaten urge
  value want warn welcome wish worry wrote`);
export const SAYING_PHRASE =
  /^(?:(?:call|push|point|sp[eo]a?k)\w* (?:for|on|out|against|in)|(?:raise|express|voice)\w* |(?:worried|concerned|afraid|opposing|anxious|keen|unhappy|sceptical|skeptical|supportive|opposed|divided|split|angry|content|enthusiastic|hostile|wary|against|in favou?r)\b|no objection|like to|signed (?:a|the) (?:petition|letter)|(?:note|state|explain|suggest|estimate|propose|highlight|maintain|counter|confirm|describe|cite|see|regard)(?:s|e?d)? )/;

export const VERBS = new Set([
  ...SAYING,
  ...formsOf(`
    affect allow apply arrive assist attend attract become became benefit bring brought buy call carry cause charge choose
    come compensate consult continue cost cover depend deter disadvantage discourage draw employ enable encourage engage
    ensure exclude exempt face find found fund gain get give gave go harm help hit hold held hurt include increase inform
    interview invite involve keep know lack leave left let live lose lost make made mean meet met move need offer oblige
    operate pay paid permit prevent propose protect provide put raise reach receive recommend recruit reduce rely remain
    replace represent require retain run save see saw seek sell send serve show sit spend stop struggle suffer suggest suit
    survey take took treat use visit walk work`),
]);
/** Verbs that are as often the first half of a name, as in "support workers". */
export const ALSO_NOUNS = setOf("support benefit permit care campaign charge call fund");

export const PLACES_AND_PAPERS = setOf(`
  act analysis annex appendix avenue bill bridge chapter clause close code data day directive drive estate evidence
  exchange experience figure framework guidance hall hill house lane law model modelling option order paper park phase
  place plan policy programme project proposal quay regulation report research review river road row rule scheme section
  square stage station strategy street study survey table valley way`);

const IRREGULAR: Record<string, string> = { children: "child", people: "person", midwives: "midwife" };

export function singularOf(word: string): string {
  if (Object.hasOwn(IRREGULAR, word)) return IRREGULAR[word] as string;
  return word
    .replace(/men$/, "man")
    .replace(/ies$/, "y")
    .replace(/(?<=ss|ch|sh)es$|(?<![su]|si)s$/, "");
}

/** Endings that people's names have, and many things' too. */
export const DOERS = /^\p{L}{3,}(?:[eo]rs|ists|ians|ants|ees|men|folk)$/u;
export const THINGS = setOf(`
  answer barrier border centre center chapter computer corner corridor disaster factor indicator letter manner matter
  meter monitor number offer order other paper power quarter register river sector tier transfer water error plant grant
  degree guarantee behavior bill cost fare fee home income job loss price profit rate rent salary sale saving service
  tax wage`);

export const BEARS_ON =
  /\b(?:would|will|could|may|might|must|cannot|can't|unable|lose|loses|lost|losing|gain\w*|benefit\w*|affect\w*|impact\w*|rel(?:y|ies|iant)|depend\w*|needs?|fac(?:e|es|ing)|struggl\w+|suffer\w*|at risk|likely|harder|difficult|pays?|costs?|bear|burden\w*|exempt\w*|exclud\w+|disadvantag\w+|disproportionate\w*|lower|higher|worse|better|ha(?:ve|s) (?:to|no)|required)\b/i;
/** A heading, a table's header or a sentence that sets out who has a stake. */
export const LISTS_GROUPS =
  /\b(?:stakeholders?|(?:interested|affected) (?:parties|groups)|who (?:is|are|would be|will be) affected|consultees?)\b/i;
export const GIVES_VIEWS = /\b(?:views?|concerns?|positions?|respon\w+|comments?|said|feedback|reactions?)\b/i;
/** These may be written with a full stop. */
export const SHORT_TITLES = setOf("cllr dr mr mrs ms prof rev sen");
/** A seat must not put words in the mouth of a named person. */
export const TITLES = new Set([
  ...SHORT_TITLES,
  ...setOf("councillor councilor dame lady lord miss professor senator sir"),
]);
export const NOT_ASKED =
  /\b(?:(?:not|never)(?: yet)?(?: been)? (?:consulted|asked|surveyed|heard|invited|represented|involved|contacted)|(?:not|never)(?: yet)? (?:respond|repl|comment|take part|taken part)\w*|no (?:responses?|repl(?:y|ies)|views|submissions?)\b)/i;
export const DECIDING =
  /^(?:propos(?:es|ing)|considering|consulting|recommends?|intends|plans to|invites|seeking views|(?:asked|invited|recommended) to|decide|to decide)\b/;
export const AUTHORING =
  /\b(?:(?:issued|published|prepared|written|presented) (?:by|for)|report (?:of|to)|(?:from|to|author):)[^.]{0,60}$/i;
