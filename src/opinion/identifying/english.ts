import { BELOW_TWENTY } from "../../maths/numerals.ts";
import {
  A,
  ADVERB,
  AFFECTED,
  AID,
  AM,
  AS,
  BESIDE,
  BODY,
  CONDITION,
  ENDS,
  HOME,
  I,
  IDENTITY,
  isPerson,
  JOB,
  KIN,
  LONG,
  MY,
  more,
  NUMBER,
  OFFICE,
  own,
  PREMISES,
  RELATIVE,
  SAYS,
  SELF,
  STOP,
  STREET,
  some,
  YEARS,
} from "./phrases.ts";
import { PROPER, type Rule, raw, WORD, wording } from "./rule.ts";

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
