import { BELOW_TWENTY, TENS } from "../../maths/numerals.ts";
import { oneOf, type Rule, raw, WORD, wording } from "./rule.ts";

// The words and phrases of which the English rules are made.

export const STOP =
  oneOf(`and, but, so, because, which, who, that, when, where, while, if, or, as, I, I'\\w+, we, it, you, they, this,
  is, are, was, has, have, would, will, should, can, cannot`);
/** Up to so many more words of the same phrase. */
export const more = (most: number): string => `(?: (?!${STOP}\\b)${WORD}){0,${most}}`;
const OF_THE_GRAMMAR = oneOf("of, for, to, with, in, on, at, about, by, from, the, an?, not, no, like, than");
/** Words that may stand before a noun. */
export const some = (most: number): string => `(?:(?!(?:${STOP}|${OF_THE_GRAMMAR})\\b)${WORD} ){0,${most}}?`;

export const NUMBER = raw`(?:\d{1,3}|(?:${TENS.join("|")})(?:[ \-](?:${BELOW_TWENTY.slice(1, 10).join("|")}))?|${BELOW_TWENTY.slice(2).join("|")})`;
export const YEARS = raw`(?:(?:${NUMBER}\+?|a|one|many|several)[ \-](?:years?|yrs?|decades?))`;
export const LONG = raw`(?:(?:for |of )?(?:(?:the )?(?:last|past) |over |nearly |almost |about |more than )?${YEARS}|since (?:19|20)\d\d)`;
export const ADVERB = oneOf(
  "also, now, still, currently, actually, personally, recently, previously, once, formerly, myself, both, already, just",
);
export const AM = `(?:I(?: ${ADVERB})?(?: am|'?m| was| have been|'ve been| used to be| became| happen to be)(?: ${ADVERB})?)`;
export const I = `(?:(?:I|we)(?: have|'ve| had| am|'m| are|'re| was| used to)?(?: ${ADVERB})?(?: been)?)`;
export const MY = "(?:my|our)";

export const JOB = raw`(?:${oneOf(`nurse, midwife, doctor, gp, surgeon, physician, paramedic, medic, vet, carer, caregiver, porter, physio,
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
export const OFFICE =
  oneOf(`chair(?:man|woman|person)?, vice-chair, president, treasurer, secretary, trustee, governor, council?lor, mayor,
  convenor, churchwarden, organi[sz]er, leader, representative, rep, spokes(?:wo)?man, spokesperson, volunteer, (?:board|committee) member`);
export const BODY =
  oneOf(`association, society, club, committee, council, board, trust, charity, union, choir, church, mosque, forum,
  panel, group, team, party, federation, chamber, pta, band`);
export const PREMISES =
  oneOf(`shop, store, stall, business, caf[eé], restaurant, pub, bar, salon, farm, hotel, guest ?house, b&b,
  bed and breakfast, bakery, garage, practice, surgery, clinic, nursery, studio, gallery, company, firm, takeaway, pharmacy,
  post office, gym, workshop, agency, newsagents?, butchers?, bookshop`);
export const CONDITION =
  oneOf(`cancer, tumou?r, leuka?emia, diabetes, asthma, copd, epilepsy, seizures, dementia, alzheimer'?s, parkinson'?s,
  autism, asperger'?s, adhd, ocd, ptsd, dyslexia, dyspraxia, depression, anxiety, bipolar, schizophrenia, anorexia, ms, hiv, long covid,
  \\p{L}{3,15}(?:itis|algia|a?emia|plegia|opathy), (?!diagnosis|prognosis)\\p{L}{3,15}osis, palsy, dystrophy, glaucoma, cataracts, crohn'?s, lupus, migraines,
  breakdown, allerg(?:y|ies), disease, disorder, syndrome, disabilit(?:y|ies), impairment, illness, addiction, stroke, heart attacks?, miscarriage,
  (?:heart|lung|kidney|liver|back|skin|health|medical|chronic|mobility|hearing|sight|breathing) (?:condition|problem|issue|failure|loss|pain)s?,
  (?:limited|poor|reduced) (?:mobility|eyesight|vision|hearing), high blood pressure, (?:special|additional|complex) (?:educational )?needs,
  learning difficult(?:y|ies), transplant, (?:hip|knee) replacement, pacemaker, dialysis, chemo(?:therapy)?, radiotherapy, insulin, oxygen`);
export const AFFECTED =
  oneOf(`disabled, (?<!not )blind(?! to), partially sighted, (?:visually|hearing) impaired, deaf(?! to), hard of hearing, autistic,
  diabetic, asthmatic, epileptic, dyslexic, bipolar, neurodivergent, pregnant, housebound, paralys?z?ed, terminally ill, immunocompromised,
  allergic(?! to (?:the|change)), coeliac, celiac, amputee, alcoholic, addict, wheelchair[ -](?:user|bound), (?:cancer|stroke) (?:survivor|patient),
  blue badge holder, in (?:a wheelchair|remission|recovery)`);
export const AID = oneOf(
  "wheelchair, mobility scooter, walking (?:frame|stick), guide dog, assistance dog, white (?:cane|stick), hearing aids?, crutches, blue badge",
);
export const KIN =
  oneOf(`wife, husband, partner, spouse, fianc[eé]e?, (?:girl|boy)friend, (?:step|grand)?(?:son|daughter)s?, (?:grand)?child(?:ren)?, kids?,
  baby, toddler, twins, boys?, girls?, eldest, youngest, (?:step|grand)?(?:mother|father), mum, mom, dad, parents, gran, grandma, grandad, grandpa,
  brothers?, sisters?, aunt, uncle, niece, nephew, cousin, neighbou?rs?`);
export const RELATIVE = raw`${MY} ${some(2)}${KIN}(?:-in-law)?`;
export const STREET =
  oneOf(`Street, St, Road, Rd, Avenue, Ave, Lane, Drive, Close, Court, Crescent, Gardens, Grove, Place, Terrace, Way, Square,
  Mews, Row, Walk, Hill, Estate, House, Green, Park, View, Rise`);
export const BESIDE =
  oneOf(`opposite, next (?:door )?to, above, behind, beside, across (?:the \\w+ )?from, adjacent to, (?:on|at) the (?:corner|end|top|bottom) of,
  ${NUMBER} doors (?:down |up |away )?from, backs? on ?to, overlooks?, faces, adjoins, borders`);
export const HOME = oneOf(
  "house, home, flat, apartment, cottage, bungalow, property, garden, window, front door, driveway, land",
);
export const IDENTITY =
  oneOf(`trans(?:gender)?, non-?binary, gay, lesbian, bisexual, muslim, jewish, jew, sikh, hindu, buddhist, refugee, asylum seeker,
  immigrant, traveller(?= (?:family|woman|man)), roma, homeless, care leaver, ex-offender, (?:abuse|violence) survivor, (?:survivor|victim) of`);
export const SAYS = oneOf(
  "said, says, told, tells, lives, lived, works, worked, runs, owns, died, promised, refused, who",
);
/** Capitalised words that make a name a place's or a body's. */
const NOT_A_PERSON = new RegExp(
  raw`\b(?:${STREET}|${BODY}|${PREMISES}|The|A|An|This|That|Our|My|Your|Any|Every|Some|Many|Most|Those|All|If|When|As|And|But|People|Anyone|Someone|Users?|School|Academy|College|University|Hospital|Centre|Center|Station|Library|Hall|Market|County|District|Borough|City|Town|Government|Department|Office|Service|Police|Rail|Transport|Highways|Water|Plan|Report|Act|Ltd|Inc|Google|Amazon|Apple|Facebook|Chat\w*|AI|I|England|Scotland|Wales|States|Kingdom)\b`,
  "i",
);
export const isPerson = ({ groups }: RegExpExecArray): boolean => !NOT_A_PERSON.test(groups?.it ?? "");

const FIRST_PERSON = /\b(?:I|Im|my|me|we|our|ours|mine|as an?|being|having|been|working)\b/i;
export const own = (reason: Rule["reason"], source: string, flags?: string): Rule => ({
  reason,
  hint: FIRST_PERSON,
  pattern: wording(source, flags),
});

/** "I am a", and "As a" or "Being a" where it opens a clause that goes on about the writer. */
export const AS = raw`(?:(?<=^|[,;:(] ?|\b(?:and|but|so|because|that) )(?:as|being)(?=.{0,120}\b(?:I|my|me|myself)\b)|(?:speak|writ|respond)(?:e|ing)? as|^been)`;
export const SELF = `(?:${AM}|${AS})`;
export const A = "(?:an?|the|one of the)";
/** The noun ends its phrase: "a teacher at", but not "a teacher's pet" or "a professional opinion". */
export const ENDS = raw`(?='?s?(?:$|[^\p{L}' ]| [^\p{L}]| (?:${STOP}|${OF_THE_GRAMMAR}|myself|here|there|since|until|now|my|round|around|too|\p{L}+ing|based)\b))(?!')`;
