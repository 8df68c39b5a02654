import { oneOf, PROPER, type Rule, raw, WORD, wording } from "./rule.ts";

// The commonest ways to give one's job, age, health, family and home in six more languages. `#` stands for a number,
// and `~` for up to three words.

type Phrases = Partial<Record<Rule["reason"], string>> & { hint: RegExp };

const GERMAN: Phrases = {
  hint: /\b(?:ich|wir|meine?[mnrs]?|unsere?)\b/i,
  job: `(?:ich arbeite|arbeite ich|ich war|ich bin) ~(?:als|bei|beim) (?=\\p{L}), (?:ich|wir) (?:betreibe|leite|führe|besitze)n? (?:eine?n?|den|die|das),
    (?:ich bin|bin ich|ich war|^als) ~\\p{L}*(?:lehrer|arzt|ärzt|pfleger|schwester|fahrer|meister|leiter|inhaber|händler|erzieher|polizist|ingenieur|landwirt|apotheker|pfarrer|beamte?r?)(?:in)?`,
  organisation:
    "(?:ich bin|bin ich|^als) ~(?:vorsitzender?|vorstand|kassenwart(?:in)?|mitglied (?:im|des|der)|(?:stadt|gemeinde)r[aä]t(?:in)?)",
  age: "(?:ich bin|bin ich) ~# jahre alt, ich bin #(?= und|[,.]), mit meinen # jahren",
  health: `ich (?:habe|hatte|leide an|leide unter) ~(?:\\p{L}*krebs|diabetes|asthma|epilepsie|depressionen|multiple[r]? sklerose|schlaganfall|\\p{L}*behinderung),
    ich (?:bin|sitze) ~(?:\\p{L}*behindert|blind|gehörlos|schwanger|rollstuhl\\p{L}*)`,
  family: `(?:meine?|unsere?) ~(?:frau|mann|sohn|tochter|mutter|vater|kind|enkel\\p{L}*) (?:ist ~(?:#|\\p{L}*behindert|\\p{L}*krank|gestorben|autist\\p{L}*)|hat|leidet|starb|arbeitet|besucht),
    (?:ich bin|^als) ~(?:alleinerziehend\\p{L}*|witwer?|(?:mutter|vater) von)`,
  place:
    "(?:ich wohne|wir wohnen|wohne ich) ~(?:gegenüber|neben|über de[mr]|hinter|\\p{L}+(?:straße|strasse|weg|platz|gasse))",
  unique: "(?:ich bin|wir sind) (?:der|die) einzigen?",
};

const FRENCH: Phrases = {
  hint: /\b(?:je|j'|nous|mon|ma|mes|notre)/i,
  job: `je travaille ~(?:comme|chez|en tant que|à l[a']|au), (?:je|nous) (?:tiens|tenons|gère|dirige) (?:une?|l[ae]),
    (?:je suis|j'étais|en tant qu[e']) ?~(?:infirmi[eè]re?|médecin|enseignante?|professeure?|institut(?:eur|rice)|commerçante?|agricult(?:eur|rice)|chauffeur|direct(?:eur|rice)|gérante?|pharmacien(?:ne)?|polici[eè]re?|pompier|ingénieure?|avocate?|boulang[eè]re?)`,
  organisation: "(?:je suis|en tant que) ~(?:présidente?|trésori[eè]re?|secrétaire|conseill[eè]re?|maire|membre d[eu])",
  age: "j'ai # ans, à # ans,? je",
  health: `(?:je souffre d[e'u]|je suis atteinte? d[e'u]) ?, j'ai ~(?:cancer|diabète|sclérose|asthme|avc|handicap),
    je suis ~(?:handicapée?|aveugle|sourde?|enceinte|diabétique|autiste|fauteuil roulant)`,
  family: `(?:mon|ma|notre) (?:mari|femme|épouse?|fils|fille|mère|père|enfant) (?:de # ans|a # ans|souffre|travaille|est ~(?:handicapée?|malade|autiste|décédée?|morte?)),
    je suis ~(?:veuf|veuve|(?:mère|père) (?:de|célibataire))`,
  place: "(?:j'habite|nous habitons|je vis) ~(?:en face|à côté|au-dessus|derrière|rue|avenue|impasse|chemin)",
  unique: "(?:je suis|nous sommes) (?:le|la|les) seule?s?(?! à)",
};

const SPANISH: Phrases = {
  hint: /\b(?:soy|somos|tengo|trabajo|vivo|vivimos|mis?|estoy|padezco|sufro)\b/i,
  job: `(?<!(?:el|un|de|su|del) )trabajo ~(?:como|en el|en la|en una?), tengo (?:una?) (?:tienda|bar|negocio|farmacia|restaurante),
    soy ~(?:enfermer[oa]|médic[oa]|profesora?|maestr[oa]|comerciante|agricultora?|conductora? de|taxista|directora?|dueñ[oa]|policía|bomber[oa]|ingenier[oa]|abogad[oa]|farmacéutic[oa])`,
  organisation: "soy ~(?:president[ea]|tesorer[oa]|secretari[oa]|concejala?|alcalde(?:sa)?|miembro del?)",
  age: "tengo # años, a mis # años",
  health:
    "(?:tengo|padezco|sufro) ~(?:cáncer|diabetes|asma|epilepsia|esclerosis|depresión|discapacidad), (?:soy|estoy) ~(?:discapacitad[oa]|cieg[oa]|sord[oa]|embarazada|diabétic[oa]|silla de ruedas)",
  family:
    "mi (?:marido|mujer|espos[oa]|hij[oa]|madre|padre) (?:de # años|tiene|padece|trabaja|murió|falleció), soy ~(?:viud[oa]|(?:madre|padre) (?:de|solter[oa]))",
  place: "(?:vivo|vivimos) ~(?:enfrente|frente al?|al lado|encima|detrás|calle|plaza|avenida)",
  unique: "(?:soy|somos) (?:el|la|l[oa]s) únic[oa]s?(?! que)",
};

const ITALIAN: Phrases = {
  hint: /\b(?:sono|ho|lavoro|faccio|abito|abitiamo|mi[oa]|soffro|gestisco)\b/i,
  job: `(?<!(?:il|un|di|del) )lavoro ~(?:come|presso), gestisco (?:una?|il|la),
    (?:sono|faccio) (?:(?:una?|il|la) |l'|un')?(?:infermier[ea]|medico|insegnante|maestr[oa]|commerciante|autista|titolare|farmacista|avvocato|ingegnere)`,
  organisation: "sono (?:il |la )?(?:presidente|tesoriere|consiglier[ea]|sindac[oa])",
  age: "ho # anni",
  health:
    "soffro di, ho ~(?:cancro|tumore|diabete|sclerosi|disabilità), sono (?:disabile|ciec[oa]|sord[oa]|incinta|in sedia a rotelle)",
  family:
    "mi[oa] (?:marito|moglie|figli[oa]|madre|padre) (?:di # anni|ha|soffre|lavora|è (?:mort[oa]|disabile|malat[oa]))",
  place: "(?:abito|abitiamo) ~(?:di fronte|accanto|sopra|dietro|in via|in piazza)",
  unique: "sono l'unic[oa](?! a)",
};

const PORTUGUESE: Phrases = {
  hint: /\b(?:sou|tenho|trabalho|moro|moramos|meu|minha|sofro|estou)\b/i,
  job: "(?<!(?:o|um|de|do) )trabalho ~(?:como|n[oa]|numa?), sou ~(?:enfermeir[oa]|médic[oa]|professora?|comerciante|motorista|don[oa] d[eao]|advogad[oa]|engenheir[oa])",
  organisation: "sou ~(?:presidente|tesoureir[oa]|vereadora?)",
  age: "tenho # anos",
  health:
    "sofro de, tenho ~(?:c[aâ]nc(?:er|ro)|diabetes|asma|esclerose|deficiência), (?:sou|estou) (?:deficiente|ceg[oa]|surd[oa]|grávida|cadeirante)",
  family: "(?:meu|minha) (?:marido|mulher|esposa|filh[oa]|mãe|pai) (?:de # anos|tem|sofre|trabalha|morreu|faleceu)",
  place: "(?:moro|moramos) ~(?:em frente|ao lado|por cima|atrás|na rua|na avenida)",
  unique: "sou [oa] únic[oa](?! que)",
};

const DUTCH: Phrases = {
  hint: /\b(?:ik|mijn|wij|we|onze)\b/i,
  job: "(?:ik werk|werk ik) ~(?:als|bij), ik ben ~(?:verpleegkundige|\\p{L}*arts|leraar|lerares|docent|ondernemer|eigenaar|\\p{L}*chauffeur|boer|agent)",
  organisation: "ik ben ~(?:voorzitter|penningmeester|secretaris|raadslid|lid van)",
  age: "ik ben # jaar, ik ben #(?= en|[,.])",
  health:
    "ik (?:heb|lijd aan) ~(?:\\p{L}*kanker|diabetes|astma|epilepsie|reuma|handicap), ik (?:ben|zit) ~(?:gehandicapt|blind|slechtziend|doof|zwanger|rolstoel)",
  family:
    "(?:mijn|onze) (?:man|vrouw|zoon|dochter|moeder|vader) (?:van #|heeft|lijdt|werkt|is ~(?:#|overleden|ziek|gehandicapt))",
  place: "(?:ik woon|w(?:ij|e) wonen) ~(?:tegenover|naast|boven|achter|\\p{L}+(?:straat|laan|weg|plein|gracht))",
  unique: "ik ben de enige(?! die)",
};

function rulesOf({ hint, ...phrases }: Phrases): Rule[] {
  return Object.entries(phrases).map(([reason, list]) => {
    const source = oneOf(list).replaceAll("#", raw`\d{1,3}`).replaceAll("~", `(?:${WORD} ){0,3}?`);
    // A phrase that ends in a space or an apostrophe goes on with any word.
    const pattern = wording(raw`${source}(?:(?<=[ '])${WORD})?(?: ${WORD}){0,${reason === "age" ? 0 : 5}}`);
    return { reason: reason as Rule["reason"], hint, pattern };
  });
}

const TITLE = "(?:Herrn?|Frau|Monsieur|Madame|Mme|[Ss]eñora?|Sra?|[Ss]ignora?|Sig|[Ss]enhora?|[Mm]eneer|[Mm]evrouw)";

export const EUROPEAN: Rule[] = [
  ...[GERMAN, FRENCH, SPANISH, ITALIAN, PORTUGUESE, DUTCH].flatMap(rulesOf),
  {
    reason: "name",
    hint: new RegExp(TITLE),
    pattern: wording(
      raw`(?<!(?:[Gg]eehrter?|[Mm]eine|[Ee]ine|[Dd]ie|[Dd]er) )${TITLE}\.? (?!Bürgermeister|Alcalde|Presidente|Sindaco)(?<it>${PROPER}(?: ${PROPER})?)`,
      "",
    ),
  },
];
