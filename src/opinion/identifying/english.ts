import { BELOW_TWENTY, TENS } from "../../maths/numerals.ts";
import { oneOf, PROPER, type Rule, raw, WORD, wording } from "./rule.ts";

const STOP =
  oneOf(`and, but, so, because, which, who, that, when, where, while, if, or, as, I, I'\\w+, we, it, you, they, this,
  is, are, was, has, have, would, will, should, can, cannot`);
/** Up to so many more words of the same phrase. */
const more = (most: number): string => `(?: (?!${STOP}\\b)${WORD}){0,${most}}`;
const OF_THE_GRAMMAR = oneOf("of, for, to, with, in, on, at, about, by, from, the, an?, not, no, like, than");
/** Words that may stand before a noun. */
const some = (most: number): string => `(?:(?!(?:${STOP}|${OF_THE_GRAMMAR})\\b)${WORD} ){0,${most}}?`;

const NUMBER = raw`(?:\d{1,3}|(?:${TENS.join("|")})(?:[ \-](?:${BELOW_TWENTY.slice(1, 10).join("|")}))?|${BELOW_TWENTY.slice(2).join("|")})`;
const YEARS = raw`(?:(?:${NUMBER}\+?|a|one|many|several)[ \-](?:years?|yrs?|decades?))`;
const LONG = raw`(?:(?:for |of )?(?:(?:the )?(?:last|past) |over |nearly |almost |about |more than )?${YEARS}|since (?:19|20)\d\d)`;
const ADVERB = oneOf(
  "also, now, still, currently, actually, personally, recently, previously, once, formerly, myself, both, already, just",
);
const AM = `(?:I(?: ${ADVERB})?(?: am|'?m| was| have been|'ve been| used to be| became| happen to be)(?: ${ADVERB})?)`;
const I = `(?:(?:I|we)(?: have|'ve| had| am|'m| are|'re| was| used to)?(?: ${ADVERB})?(?: been)?)`;
const MY = "(?:my|our)";

const JOB = raw`(?:${oneOf(`nurse, midwife, doctor, gp, surgeon, physician, paramedic, medic, vet, carer, caregiver, porter, physio,
  (?:head ?)?teacher, head, tutor, lecturer, professor, principal, instructor, coach, trainer, educator, researcher, nanny, childminder,
  engineer, developer, programmer, designer, architect, surveyor, planner, analyst, consultant, accountant, auditor, banker, broker,
  lawyer, solicitor, barrister, attorney, paralegal, judge, magistrate, officer, constable, sergeant, detective, inspector, warden,
  firefighter, soldier, veteran, pilot, captain, guard, ranger, lifeguard, manager, director, executive, ceo, supervisor, administrator,
  co-?ordinator, secretary, clerk, assistant, advis[eo]r, agent, aide, counsell?or, worker, employee, servant, apprentice, intern,
  owner, proprietor, founder, landlord, landlady, publican, licensee, trader, retailer, (?:shop|book|inn|zoo|game)keeper, stallholder,
  cashier, chef, cook, baker, butcher, grocer, barber, hairdresser, waiter, waitress, bartender, barista, caterer, cleaner, caretaker,
  janitor, gardener, farmer, builder, plumber, carpenter, joiner, roofer, welder, decorator, mechanic, contractor, operator, courier,
  (?:bus|taxi|cab|lorry|truck|hgv|train|tram|van|delivery|ambulance|coach) driver, trucker, conductor, librarian, curator, editor,
  writer, author, reporter, photographer, actor, actress, translator, interpreter, vicar, priest, rector, pastor, minister, imam,
  rabbi, chaplain, professional, practitioner, undertaker, (?:post|police|fire|fisher|sales|business|milk|trades|bar)(?:wo)?man,
  \\p{L}{2,15}(?:ologist|therapist|iatrist|ician|monger|smith), dentist, pharmacist, chemist, scientist, economist, journalist,
  receptionist, florist, artist, specialist, optometrist, nutritionist, dietitian, hygienist, stylist, anaesthetist`)})`;
const OFFICE =
  oneOf(`chair(?:man|woman|person)?, vice-chair, president, treasurer, secretary, trustee, governor, council?lor, mayor,
  convenor, churchwarden, organi[sz]er, leader, representative, rep, spokes(?:wo)?man, spokesperson, volunteer, (?:board|committee) member`);
const BODY =
  oneOf(`association, society, club, committee, council, board, trust, charity, union, choir, church, mosque, forum,
  panel, group, team, party, federation, chamber, pta, band`);
const PREMISES =
  oneOf(`shop, store, stall, business, caf[eé], restaurant, pub, bar, salon, farm, hotel, guest ?house, b&b,
  bed and breakfast, bakery, garage, practice, surgery, clinic, nursery, studio, gallery, company, firm, takeaway, pharmacy,
  post office, gym, workshop, agency, newsagents?, butchers?, bookshop`);
const CONDITION =
  oneOf(`cancer, tumou?r, leuka?emia, diabetes, asthma, copd, epilepsy, seizures, dementia, alzheimer'?s, parkinson'?s,
  autism, asperger'?s, adhd, ocd, ptsd, dyslexia, dyspraxia, depression, anxiety, bipolar, schizophrenia, anorexia, ms, hiv, long covid,
  \\p{L}{3,15}(?:itis|algia|a?emia|plegia|opathy), (?!diagnosis|prognosis)\\p{L}{3,15}osis, palsy, dystrophy, glaucoma, cataracts, crohn'?s, lupus, migraines,
  allerg(?:y|ies), disease, disorder, syndrome, disabilit(?:y|ies), impairment, illness, addiction, stroke, heart attack, miscarriage,
  (?:heart|lung|kidney|liver|back|skin|health|medical|chronic|mobility|hearing|sight|breathing) (?:condition|problem|issue|failure|loss|pain)s?,
  (?:limited|poor|reduced) (?:mobility|eyesight|vision|hearing), high blood pressure, (?:special|additional|complex) (?:educational )?needs,
  learning difficult(?:y|ies), transplant, (?:hip|knee) replacement, pacemaker, dialysis, chemo(?:therapy)?, radiotherapy, insulin`);
const AFFECTED =
  oneOf(`disabled, (?<!not )blind(?! to), partially sighted, (?:visually|hearing) impaired, deaf(?! to), hard of hearing, autistic,
  diabetic, asthmatic, epileptic, dyslexic, bipolar, neurodivergent, pregnant, housebound, paralys?z?ed, terminally ill, immunocompromised,
  allergic(?! to (?:the|change)), coeliac, celiac, amputee, alcoholic, addict, wheelchair[ -](?:user|bound), (?:cancer|stroke) (?:survivor|patient),
  blue badge holder, in (?:a wheelchair|remission|recovery)`);
const AID = oneOf(
  "wheelchair, mobility scooter, walking (?:frame|stick), guide dog, assistance dog, white (?:cane|stick), hearing aids?, crutches, blue badge",
);
const KIN =
  oneOf(`wife, husband, partner, spouse, fianc[eé]e?, (?:girl|boy)friend, (?:step|grand)?(?:son|daughter)s?, (?:grand)?child(?:ren)?, kids?,
  baby, toddler, twins, boys?, girls?, eldest, youngest, (?:step|grand)?(?:mother|father), mum, mom, dad, parents, gran, grandma, grandad, grandpa,
  brothers?, sisters?, aunt, uncle, niece, nephew, cousin, neighbou?rs?`);
const RELATIVE = raw`${MY} ${some(2)}${KIN}(?:-in-law)?`;
const STREET =
  oneOf(`Street, St, Road, Rd, Avenue, Ave, Lane, Drive, Close, Court, Crescent, Gardens, Grove, Place, Terrace, Way, Square,
  Mews, Row, Walk, Hill, Estate, House, Green, Park, View, Rise`);
const BESIDE =
  oneOf(`opposite, next (?:door )?to, above, behind, beside, across (?:the \\w+ )?from, adjacent to, (?:on|at) the (?:corner|end|top|bottom) of,
  ${NUMBER} doors (?:down |up |away )?from, backs? on ?to, overlooks?, faces, adjoins, borders`);
const HOME = oneOf(
  "house, home, flat, apartment, cottage, bungalow, property, garden, window, front door, driveway, land",
);
const IDENTITY =
  oneOf(`trans(?:gender)?, non-?binary, gay, lesbian, bisexual, muslim, jewish, jew, sikh, hindu, buddhist, refugee, asylum seeker,
  immigrant, traveller(?= (?:family|woman|man)), roma, homeless, care leaver, ex-offender, (?:abuse|violence) survivor, (?:survivor|victim) of`);
const SAYS = oneOf("said, says, told, tells, lives, lived, works, worked, runs, owns, died, promised, refused, who");
/** Capitalised words that make a name a place's or a body's. */
const NOT_A_PERSON = new RegExp(
  raw`\b(?:${STREET}|${BODY}|${PREMISES}|The|A|An|This|That|Our|My|Your|Any|Every|Some|Many|Most|Those|All|If|When|As|And|But|People|Anyone|Someone|Users?|School|Academy|College|University|Hospital|Centre|Center|Station|Library|Hall|Market|County|District|Borough|City|Town|Government|Department|Office|Service|Police|Rail|Transport|Highways|Water|Plan|Report|Act|Ltd|Inc|Google|Amazon|Apple|Facebook|Chat\w*|AI|I|England|Scotland|Wales|States|Kingdom)\b`,
  "i",
);
const isPerson = ({ groups }: RegExpExecArray): boolean => !NOT_A_PERSON.test(groups?.it ?? "");

const FIRST_PERSON = /\b(?:I|Im|my|me|we|our|ours|mine|as an?|being|having|been|working)\b/i;
const own = (reason: Rule["reason"], source: string, flags?: string): Rule => ({
  reason,
  hint: FIRST_PERSON,
  pattern: wording(source, flags),
});

/** "I am a", and "As a" or "Being a" where it opens a clause that goes on about the writer. */
const AS = raw`(?:(?<=^|[,;:(] ?|\b(?:and|but|so|because|that) )(?:as|being)(?=.{0,120}\b(?:I|my|me|myself)\b)|(?:speak|writ|respond)(?:e|ing)? as|^been)`;
const SELF = `(?:${AM}|${AS})`;
const A = "(?:an?|the|one of the)";
/** The noun ends its phrase: "a teacher at", but not "a teacher's pet" or "a professional opinion". */
const ENDS = raw`(?='?s?(?:$|[^\p{L}' ]| [^\p{L}]| (?:${STOP}|${OF_THE_GRAMMAR}|myself|here|there|since|until|now|my|round|around|too|\p{L}+ing|based)\b))(?!')`;

export const ENGLISH: Rule[] = [
  own("job", `${SELF} (?:${A} )?(?<it>${some(3)}${JOB}s?${ENDS}${more(8)})`),
  own("job", `${SELF} (?<it>(?:an? )?(?:retired|former|qualified|self-employed) (?!${STOP}\\b)${WORD}${more(6)})`),
  own(
    "job",
    `(?:${I} work(?:ed|ing)?|(?<=^|, )(?:having worked|working(?=.{0,120}\\bI\\b)))(?: (?:nights|shifts|(?:part|full)[ -]time|here|there|${LONG}))? (?<it>(?:as|at|for|in) (?!(?:an? |my |the )?(?:home|living|money|hard|best|town|city|area|centre|night|least|times?)\\b)${WORD}${more(8)})`,
  ),
  own(
    "job",
    `${I} (?<it>(?:employed|trained|qualified|served|retired|stationed) (?:as|at|by|in|from|with) ${WORD}${more(7)})`,
  ),
  own(
    "job",
    `(?:${I}|^having) (?<it>(?:teach|taught|teaching|lecture|nursed|practi[sc]ed?) (?!(?:my|our|them|him|her|it|that|to|myself|people)\\b)${WORD}${more(6)})`,
  ),
  own(
    "job",
    `my (?:job|work|role|career|post|capacity|time|years|experience) (?<it>(?:as|at) (?!all\\b)${WORD}${more(7)})`,
  ),
  own("job", `my (?:job|profession|occupation|employer) is (?!to\\b|not\\b)(?<it>${WORD}${more(5)})`),
  own(
    "job",
    `${I} (?:own|owned|run|ran|running|manage|managed|keep|kept|opened|founded) (?<it>(?:${A}|${MY}) ${some(3)}${PREMISES}${more(8)})`,
  ),
  own("job", `${I} (?:[Oo]wn|[Rr]un|ran|manage|founded) (?<it>(?:[Tt]he )?${PROPER}${more(6)})`, ""),
  own(
    "job",
    `${MY} (?<it>${some(1)}${PREMISES}(?: is| has been| stands)? (?:on|in|at|${BESIDE}) (?!risk|danger|trouble|all|any|stake)${WORD}${more(8)})`,
  ),
  own(
    "years",
    `(?:${I} (?:work|taught|teach|serv|driv|drove|run|ran|own|manag|farm|trad|practi|nurs|volunteer|liv|employ)\\p{L}{0,5}|${SELF} ${A})(?: as)?(?: (?!${STOP}\\b)${WORD}){0,10}? (?<it>${LONG})(?! (?:old|ago))(?<!\\b(?:a|many|several) years?)`,
  ),
  own(
    "years",
    `(?:${I} (?:spent )?|my |(?:after|with) (?=.{0,120}\\bI\\b))(?<it>(?:over |nearly |almost )?${YEARS}'? (?:(?:of )?(?:experience|service|teaching|nursing|working)|as ${A}|in (?:the )?${some(2)}(?:service|force|army|navy|police|nhs|industry|trade|profession|sector))${more(6)})`,
  ),

  own(
    "organisation",
    `${SELF} (?:${A} )?(?<it>${some(2)}${OFFICE}${ENDS}${more(8)})(?<!(?:leader|representative) of (?:many|most).{0,60})`,
  ),
  own("organisation", `${SELF} (?:${A} )?(?<it>${some(1)}member of (?:the |our |an? )?${some(4)}${BODY}${more(4)})`),
  own(
    "organisation",
    `(?:I am|I'm|[Aa]s) an? (?<it>(?:member|student|pupil|patient) (?:of|at) (?:the )?${PROPER}${more(5)})`,
    "",
  ),
  own(
    "organisation",
    `${I} (?<it>(?:chair(?:ed)?|volunteer(?:ed|ing)?|coach(?:ed)?|captain(?:ed)?) (?!to\\b|${STOP}\\b)${WORD}${more(8)})`,
  ),
  own(
    "organisation",
    `${I} (?<it>(?:sit|sat|serve|served|lead|led|run|ran|founded|represent|organi[sz]e)(?: on)? (?:${A}|${MY}) ${some(4)}${BODY}${more(6)})`,
  ),

  own(
    "age",
    raw`(?:${AM}|I (?:have |will be |just )?turn(?:ed)?) (?:aged |nearly |almost |only |over |about )?(?<it>${NUMBER}(?:[ \-](?:years?|yrs?)[ \-]old| years of age|(?=$|[,;!)]|\.(?!\d)| (?:and|but|so|now|with|this|next|last|when|I)\b)))`,
  ),
  own("age", raw`${SELF} an? (?<it>${NUMBER}[ \-]?(?:(?:years?|yrs?)[ \-]old|yo|y/o)${more(3)})`),
  own(
    "age",
    raw`(?<=^|, )(?:at|aged|at the age of|at age|being) (?<it>${NUMBER}(?: years old| years of age)?)(?=,? I\b)(?<!\b(?:at|being) (?:\d|1[0-2]|${BELOW_TWENTY.slice(2, 13).join("|")}))`,
  ),
  own(
    "age",
    raw`(?:${SELF}|we are|we're)(?: both)? in ${MY} (?<it>(?:early |mid[ \-]|late )?(?:[2-9]0'?s|\p{L}{3,6}ties))|I was born in (?:19|20)\d\d`,
  ),

  own(
    "health",
    `(?:${I} (?:have|had|got|developed|suffer(?:ed|ing)? (?:from|with)|live with|living with|struggle with|survived|recovering from|treated for|take|need|on)|I've|${AS} (?:someone|somebody|a person) (?:with|who has|living with)) (?:an? )?(?<it>${some(3)}${CONDITION})(?<!gives me anxiety| stroke(?= of))`,
  ),
  own("health", `${I} diagnosed (?:with|as) (?<it>${WORD}${more(4)})`),
  own("health", `${SELF} (?:an? )?(?<it>${some(2)}${AFFECTED})`),
  own("health", `${I} (?:use|need|rely on|have|walk with|depend on|hold) (?:an? |my )?(?<it>${some(1)}${AID})`),
  own(
    "health",
    `my (?:own )?(?<it>${some(1)}(?:${CONDITION}|${AID}|oncologist|psychiatrist))(?<!my (?:anxiety|health (?:issue|problem|condition)s?|medical (?:issue|problem|condition)s?))`,
  ),

  own(
    "family",
    `(?<it>${RELATIVE}(?:,? who|,)?(?: (?:has|have|had|is|are|was|were|uses|needs|suffers from|with)(?: been)?)? (?:an? )?${some(2)}(?:${CONDITION}|${AFFECTED}|${AID}|diagnosed)${more(4)})`,
  ),
  own(
    "family",
    raw`(?<it>${RELATIVE}(?:,? who)?(?: (?:is|are|was|has just turned|turns)(?: only| now| nearly)?|,? aged|,| \() ?${NUMBER}(?:[ \-]years?[ \-]old|(?=$|[,;.!)]| (?:and|but|so)\b)))`,
  ),
  own("family", raw`(?:${MY}|${I} (?:have|got) an?) (?<it>${NUMBER}[ \-](?:year|yr|month)s?[ \-]olds?(?: ${KIN})?)`),
  own(
    "family",
    `(?<it>${RELATIVE}(?:,? who)? (?:${ADVERB} )?(?:(?:died|passed away|was (?:killed|injured|hit|knocked|attacked|born|arrested|assaulted|bullied)|works? (?:as|at|for|in)|worked (?:as|at|for|in)|teaches|attends?|owns|runs (?:an?|the)|lives? (?:at|on|in|${BESIDE})|(?:go|goes|starts?|is|are) (?:to|at) ${some(3)}(?:school|primary|academy|college|nursery))|(?:is|was) ${A} ${some(2)}(?:${JOB}|${OFFICE}))${more(7)})`,
  ),
  own(
    "family",
    `${SELF} (?:${A} )?(?<it>(?:(?:single|lone|foster|adoptive|widowed|divorced) (?:mother|father|mum|mom|dad|parent|carer)|widow(?:er|ed)?|(?:grand)?(?:mother|father|mum|mom|dad|parent) (?:of|to|with) (?:${NUMBER}|twins|triplets|an? (?!child\\b)))${more(5)})`,
  ),
  own(
    "family",
    `${I} (?:have|got|raised|adopted|foster(?:ed)?) (?<it>(?:${NUMBER} ${some(1)}${KIN}|twins|triplets|an? ${some(2)}(?:son|daughter|child) (?:with|who|at|aged))${more(5)})`,
  ),
  own(
    "family",
    `(?:${I} (?:care for|caring for|look after|looking after|lost|nursed) |carer (?:for|to) |(?=my late ))(?<it>${RELATIVE})`,
  ),

  own(
    "place",
    `${I} (?:live|lived|living)(?: (?:right|just|directly|almost|alone))? (?<it>(?:${BESIDE}(?! my means| the poverty)|at (?:number|no\\.?) \\d+|in the ${some(2)}(?:${HOME}|block|building))${more(7)})`,
  ),
  own(
    "place",
    `(?:(?:[Ii]|[Ww]e)(?: have|'ve)?(?: been)? (?:live|lived|living|reside|moved)|[Rr]esident(?=.{0,80}\\b(?:I|my)\\b)|(?:am|'m) a resident|(?:[Mm]y|[Oo]ur) ${HOME}(?: is)?) (?:on|in|at|off|of|to) (?:the )?(?<it>(?:${PROPER} ){1,3}${STREET})`,
    "",
  ),
  own("place", `(?:[Ii]|[Ww]e)(?: have|'ve)? (?:live|lived) (?:on|at|off) (?<it>${PROPER}(?: ${PROPER}){0,2})`, ""),
  own(
    "place",
    raw`${I} (?:live|lived|living) (?:on|in|at|off) (?<it>${some(1)}${WORD} (?:street|road|lane|avenue|close|drive|crescent|terrace))(?<!\b(?:the|an?|this|that|same|main|busy|quiet|side|our|my) \p{L}{4,8})`,
  ),
  own(
    "place",
    `${MY} ${some(1)}${HOME}(?: (?:is|stands|sits))?(?: (?:right|just|directly|immediately|almost))? (?<it>${BESIDE} (?:the|an?|${PROPER})${more(6)})`,
  ),
  own(
    "place",
    `(?:[Ii]|[Ww]e) (?:moved|came|arrived|fled|emigrated)(?: here| to ${WORD})? (?<it>from ${PROPER}${more(5)})`,
    "",
  ),

  own(
    "unique",
    `(?:${AM}|we are|we're|we were|${AS}|(?:mine|ours) is|${MY} ${WORD} is) (?<it>the (?:only|sole|last|first|oldest|youngest|one remaining|longest-serving) (?!(?:one|ones|person|people|to|thing|way|option|time|step|resort|rule|point)\\b|${STOP}\\b)${WORD}${more(8)})`,
  ),
  own("unique", `${AM} (?<it>the only (?:one|person) (?:in|on|at|with) ${WORD}${more(6)})`),
  own("background", `(?:${SELF}|we are|we're) (?:${A} )?(?<it>${some(1)}${IDENTITY}${more(3)})`),
  own(
    "background",
    `${I} (?<it>(?:(?:served|spent|did) ${some(3)}|released from |been |went )?(?:in |to )?(?:prison|jail)|convicted|arrested|evicted|sectioned|assaulted|raped|made (?:redundant|homeless|bankrupt))`,
  ),

  {
    reason: "name",
    hint: /\b(?:Mr|Mrs|Ms|Miss|Mx|Dr|Doctor|Prof|Cllr|Counci|Rev|Father|Sister|Sir|Dame|PC|Sgt|Officer|Nurse)/,
    pattern: wording(
      raw`(?<!Dear )(?:Mrs?|Ms|Miss|Mx|Dr|Doctor|Prof(?:essor)?|Cllr|Council?lor|Revd?|Reverend|Father|Sister|Sir|Dame|PC|Sgt|Officer|Nurse)\.? (?<it>(?:\p{Lu}\.? ){0,2}${PROPER}(?: ${PROPER}){0,2})`,
      "",
    ),
    accept: ({ groups }) =>
      !/^(?:Christmas|Mayor|Chair\w*|Speaker|Madam|Google|Who|Pepper)$|\S (?:Street|Road|Avenue|Way|School|Hospital|Park|Hall|Centre)$/.test(
        groups?.it ?? "",
      ),
  },
  {
    reason: "name",
    hint: /[\p{Ll},] \p{Lu}\p{Ll}/u,
    pattern: wording(
      `(?:(?:[Mm]y|[Oo]ur) ${some(2)}(?:${KIN}|friend|colleague|boss|${JOB})(?:,| is called| called| named)?|(?:man|woman|lady|boy|girl|person|someone|${JOB}) (?:called|named)|(?:[Tt]he|[Oo]ur) ${some(1)}(?:${JOB}|${OFFICE}),(?= ${PROPER}(?: ${PROPER})?,)) (?<it>\\p{Lu}\\p{Ll}{1,20}(?: ${PROPER})?)`,
      "",
    ),
    accept: isPerson,
  },
  {
    reason: "name",
    hint: /\p{Lu}\p{Ll}+ \p{Lu}/u,
    pattern: wording(
      raw`(?:(?<=\b(?:[Aa]sk|[Aa]sked|[Ss]poke (?:to|with)|[Tt]old|[Mm]et|[Tt]hanks to|I am|I'm) )|(?=${PROPER} ${PROPER},? ${SAYS}\b)(?<!\b(?:[Tt]he|in|at|on|of|from) ))(?!Ask )(?<it>\p{Lu}\p{Ll}{1,20} \p{Lu}[\p{Ll}'][\p{L}\-]{1,24})(?! \p{Lu})`,
      "",
    ),
    accept: isPerson,
  },
];
