import { saysMore, withoutContacts } from "./contacts.ts";
import { isDate, isNumber, isSentence, textLabel } from "./header.ts";
import { isBlank, likertStep } from "./likert.ts";
import { numberIn } from "./scale.ts";
import type { Table } from "./table.ts";
import { anyOf, plain, share, wordCount } from "./wording.ts";

export type Kind = "empty" | "contact" | "time" | "number" | "code" | "metadata" | "closed" | "short" | "text";

/** What a column holds, judged by its name and a sample of its cells. */
export interface Profile {
  index: number;
  name: string;
  kind: Kind;
  /** How strongly the name says "id": 0 for not at all. */
  idRank: number;
  /** How many rows have an answer in it. */
  filled: number;
}

const contactWord = anyOf(`names?, surname, (first|last|full|user|nick|fore)name, e ?mails?, mail, (tele)?phone, tel,
  mobile, cell, fax, address, street, post ?code, postal, zip(code)?, ip(addr)?, lat(itude)?, long(itude)?, lng, lon,
  coordinates, gps, contact, twitter, instagram, facebook, linked ?in, handle, signature, (vor|nach|familien)name,
  telefon(nummer|o|e)?, handy(nummer)?, adresse, anschrift, stra(ß|ss)e, plz, postleitzahl, kontakt, (pre)?nom, courriel,
  nombre, apellidos?, correo, direccion, movil, (cog|sobre)?nome, indirizzo, endereco, morada, (voor|achter)?naam, adres,
  telefoon(nummer)?, imie, nazwisko, na[mv]n, имя, фамилия, фио, телефон, адрес, почта, 이름, 성명, 이메일, 전화번호, 주소,
  姓名, 名字, 氏名, お?名前, 昵称, 暱稱, (电子|電子)?(邮箱|邮件|郵件|信箱), メール(アドレス)?, (联系|聯絡)?(电话|電話)(号码|號碼|番号)?,
  (手机|手機)(号码?|號碼)?, 联系方式, 聯絡方式, 連絡先, 地址, 住址, ご?住所, 邮编, 郵便番号, 微信号?`);
const contactFiller = anyOf(`your, what, s, is, please, enter, give, provide, the, and, or, of, optional, full, first,
  last, given, family, middle, home, work, user, recipient, respondent, participant, author, display, screen, location,
  number, no, code, line, details, info, information, id, \\d+, q\\d+, ihre?, deine?, und, nummer, votre, de, famille,
  numero, su, tu, y, e, i, completo, electronico, uw, ваше?, 您的, 你的`);
const asksForContact = anyOf(`your (full |first |last |home |postal )?(name|address|post ?code),
  your (e ?mail|(tele)?phone number|mobile number|contact), (we|to) (contact|reach) you, who are you,
  name of (the )?(person|respondent|participant), ihren? (namen?|e mail|adresse),
  votre (nom|adresse|e mail), (su|tu) (nombre|correo), [您你]的(姓名|名字|邮箱|电话|地址), お名前`);

const metadata = anyOf(`time ?stamp, date, time, datetime, created, updated, submitted, status, progress, duration,
  finished, language, locale, browser, agent, device, os, platform, referr?er, url, source, channel, collector, token, seed,
  tags?, category, theme, topic, type, moderated, consent, age, gender, sex, ethnicity, occupation, job, role, employer,
  organi[sz]ation, company, department, affiliation, city, town, ward, district, region, country, location, education,
  income, question, (internal|admin|staff|moderator|officer) (notes?|comments?), zeitstempel, datum, alter, geschlecht,
  beruf, wohnort, horodateur, sexe, profession, ville, fecha, edad, ciudad, 时间, 時間, 日期, 日時, 年龄, 年齢, 性别, 性別,
  职业, 職業, 地区, 地域, タイムスタンプ`);
const background = anyOf(`household, family size, children, dependants, salary, birth, born, nationality, religion,
  marital, employment, tenure, years, weight, wave`);
const backgroundFiller =
  anyOf(`your, the, of, in, at, by, and, or, my, s, seconds, minutes, ms, year, size, level, group,
  band, bracket, range, code, number, no, highest, annual, monthly, total, taken, spent, start, end, completion, response,
  respondent, participant, user, survey, home, title, identity, residence, random, q?\\d+`);
const asksForView = anyOf(`agree, support, oppose, favou?r, think, feel, believe, should, would, rate, rating, view,
  opinion, satisfied, happy, important, likely, concerned, worried, trust`);
const request = /^(?:please|bitte|veuillez|por favor|(?:enter|give|provide|state|select|indicate|tell us) your)\b/;
const aboutThePerson = anyOf(`your (\\S+ )?(age|gender|occupation|job|job title|role|organi[sz]ation|employer),
  where do you (live|work), how old, which (\\S+ )?organi[sz]ation`);

const idWord = "(?:id|uuid|pid|no|nr|num|number|nummer|numero|code|ref|reference|key|identifier|#)";
const person =
  "(?:participant|respondent|person|user|author|voter|resident|member|subject|rater|teilnehmer(?:in)?|befragter?|repondant|participante|encuestado|partecipante|deelnemer|uczestnik|участник|респондент)";
const idRanks = [
  /^(?:#|(?:unique )?id|identifier|identifiant|identificador|kennung|编号|編號)$/,
  new RegExp(
    `^(?:(?:response|submission|comment|opinion|record|entry|antwort) ?${idWord}|id de (?:la )?re\\S+|回答 ?id|答卷编号)$`,
  ),
  new RegExp(
    `^(?:${person} ?${idWord}?|id (?:d[eu]l? )?${person}|(?:参与者|參與者|受访者|回答者|参加者|用户) ?(?:id|编号|編號|番号)?)$`,
  ),
  new RegExp(`^(?:${idWord}|n|lfd nr|index|row|序号|序號|番号|번호|номер|.* (?:id|pid|uuid))$`),
];
const otherId = anyOf("collector, network, group, survey, form, question, conversation, parent, landing, statement");

export function profileColumns({ columns, rows }: Table): Profile[] {
  return columns.map(({ name, code }, index) => {
    const values = rows.map(({ cells }) => cells[index] ?? "").filter((cell) => !isBlank(cell));
    const step = Math.max(1, values.length / 500);
    const sample = Array.from({ length: Math.min(values.length, 500) }, (_, at) => values[Math.floor(at * step)] ?? "");
    // "Contact details - Name" and "author.email" say what they hold in their last part.
    const labels = [name, code ?? "", name.split(/ - |\.(?=\S)|\. |\[/).at(-1) ?? ""].map((each) =>
      plain(each.slice(0, 500)),
    );
    if (isStatement(name, sample)) {
      const kind = share(sample, isNumber) > 0.8 ? "number" : "closed";
      return { index, name, kind, idRank: 0, filled: values.length };
    }
    const idRank = otherId.test(plain(name))
      ? 0
      : Math.max(rankAsId(labels[0]), rankAsId(labels[1]), rankAsId(labels[2]) / 2);
    return { index, name, kind: kindOf(name, labels.filter(Boolean), sample, idRank), idRank, filled: values.length };
  });
}

/** A sentence above ratings is what was rated, though it speak of a town, an income, an address or an ID. */
function isStatement(name: string, sample: string[]): boolean {
  const isInGrid = /\[[^[\]]+\]$/.test(name);
  const text = (isInGrid ? name.slice(name.lastIndexOf("[") + 1, -1) : name).slice(0, 500);
  const label = plain(text);
  const isStopped = /[.!。！।]["'”’)]?$/.test(text);
  if (!isInGrid && wordCount(text) < (isStopped ? 2 : 3)) return false;
  if (request.test(label) || namesContact(label) || /[?？]/.test(text)) return false;
  if (namesBackground(label) && !(isInGrid && asksForView.test(plain(name)))) return false;
  // "Participant no." and "Panel member ID" head numbers that are each one person's.
  const isId = rankAsId(label) > 1 || (rankAsId(label) > 0 && !isStopped && new Set(sample).size > sample.length / 2);
  const most = isStopped && wordCount(text) > 2 ? 100 : 10;
  const isRating = (cell: string): boolean =>
    isNumber(cell) ? Math.abs(numberIn(cell) ?? Number.NaN) <= most : likertStep(cell) !== undefined;
  return !isId && (isStopped || !aboutThePerson.test(label)) && share(sample, isRating) > 0.8;
}

/** "Household income" is nothing but words for background data. "Raise income tax" is more. */
function namesBackground(label: string): boolean {
  // "Question 3" stands for a statement.
  if (!(metadata.test(label) || background.test(label)) || /^question \d+$/.test(label)) return false;
  const patterns = [metadata, background, backgroundFiller];
  return patterns.reduce((rest, pattern) => rest.replace(new RegExp(pattern, "gu"), " "), label).trim() === "";
}

/** "What is your level of education?" asks for a fact about the person. "Do you support more education?" does not. */
function asksForBackground(label: string): boolean {
  const asks = request.test(label) || /^(?:q?\d+ )?(?:(?:in )?(?:what|which)|where|how (?:many|long)) /.test(label);
  const isPersonal = asks && /\byour?\b/.test(label) && (metadata.test(label) || background.test(label));
  return (isPersonal || aboutThePerson.test(label)) && !asksForView.test(label);
}

/** Whether a heading asks for a fact about the person or the submission, whatever stands under it. */
export function isBackground(name: string): boolean {
  const label = plain(name.slice(0, 500));
  return namesBackground(label) || asksForBackground(label);
}

/** Whether a heading asks what people think. */
export const asksOpinion = (name: string): boolean => asksForView.test(plain(name.slice(0, 500)));

function rankAsId(label = ""): number {
  const position = idRanks.findIndex((pattern) => pattern.test(label));
  return position < 0 ? 0 : idRanks.length - position;
}

function kindOf(name: string, labels: string[], sample: string[], idRank: number): Kind {
  if (sample.length === 0) return "empty";
  const distinct = [...new Set(sample)];
  const words = distinct.reduce((sum, cell) => sum + wordCount(cell.slice(0, 400)), 0) / distinct.length;
  const named = (pattern: RegExp): boolean => labels.some((label) => pattern.test(label));
  const brief = wordCount(name) <= 3;
  const asks = /[?？]/.test(name) || wordCount(name) > 4;
  const invites = named(textLabel) && idRank === 0;
  const sentences = share(sample, isSentence) > 0.5;

  // "Email, if you would like updates" says what it holds before it says why.
  const opening = plain(
    name.split(/[(,:?]| [-–] | (?:if|so|wenn|falls|si|for (?:updates|follow|our records|the prize))\b/i)[0] ?? "",
  );
  if (labels.some(namesContact) || (words < 7 && (named(asksForContact) || (namesContact(opening) && !sentences)))) {
    return "contact";
  }
  if (share(sample, isContact) >= 0.5) return "contact";
  if (share(sample, isDate) > 0.8 && idRank === 0) return "time";
  if (share(sample, isNumber) > 0.8) {
    return idRank === 0 && (labels.some(namesBackground) || asksForBackground(plain(name))) ? "metadata" : "number";
  }
  if (share(sample, (cell) => likertStep(cell) !== undefined) > 0.7) return "closed";
  const described = (brief && named(metadata) && idRank === 0) || named(aboutThePerson);
  if (
    described &&
    ((words < 8 && !sentences) || /agent|notes?|comments?|question|browser/i.test(name)) &&
    !(invites && words >= 3 && !/^(int|adm|sta|mod|off)/i.test(name))
  ) {
    return "metadata";
  }
  const repeated = distinct.length <= sample.length / 2;
  if (!invites && !repeated && looksLikeNames(sample, idRank)) return "contact";
  if (share(sample, (cell) => /^(?=.*[\d/_])[!-~]+$|^(\{\s*["'}]|\[\s*["'{\]])/s.test(cell.slice(0, 300))) > 0.8)
    return "code";
  if (idRank > 0 && words < 3) return "code";
  if (isClosed(sample, distinct, words, invites)) return "closed";
  return words >= 4 || ((invites || asks) && words >= 2) ? "text" : "short";
}

/** "Your e-mail address" is nothing but contact words. "How should we address parking?" is more. */
function namesContact(label: string): boolean {
  if (!contactWord.test(label) || label === "long") return false;
  const rest = label.replace(new RegExp(contactWord, "gu"), " ").replace(new RegExp(contactFiller, "gu"), " ");
  return rest.trim() === "";
}

function isContact(cell: string): boolean {
  if (cell.length > 150) return false;
  if (/^(\d{1,3}\.){3}[\d*]{1,3}$|^(?=.*[a-f]|.*::)[\da-f]{0,4}(:[\da-f]{0,4}){3,7}$/i.test(cell)) return true;
  const rest = withoutContacts(cell);
  // What is left beside an address is at most a name or a town, which has no words in lower case.
  return (
    rest !== cell && (!saysMore(rest) || !/(?<!\p{L})\p{Ll}{2}|\p{Lo}{6}/u.test(rest.replace(/\[\w+ removed\]/g, "")))
  );
}

function looksLikeNames(sample: string[], idRank: number): boolean {
  const full =
    /^(?:\p{Lu}[\p{L}'’.-]{0,24},? (?:(?:van|von|de|der|den|da|di|la|bin|al) ){0,2}){1,3}\p{Lu}[\p{L}'’-]{1,24}\.?$/u;
  const single =
    /^(?:\p{Lu}\p{Ll}{1,20}|[a-z]{1,20}[._][a-z]{2,20}|\p{sc=Han}{1,3} ?\p{sc=Han}{1,3}|\p{sc=Hangul}{2,4})$/u;
  const labelled = new RegExp(`^${person} `, "i");
  const isName = (cell: string): boolean =>
    (full.test(cell) && !labelled.test(cell)) || (idRank === 2 && single.test(cell));
  // Ids are shown in the report, so a few names among them are too many.
  return share(sample, isName) > (idRank > 0 ? 0.3 : 0.7);
}

/** A closed question has few answers, each given often, though one cell may tick several. */
function isClosed(sample: string[], distinct: string[], words: number, invites: boolean): boolean {
  if (invites && words >= 3) return false;
  const ticks = sample.flatMap((cell) => cell.split(/[;|\n┋]|, /).map((tick) => tick.trim())).filter(Boolean);
  const counts = new Map<string, number>();
  for (const tick of ticks) counts.set(tick, (counts.get(tick) ?? 0) + 1);
  const common = share(ticks, (tick) => (counts.get(tick) ?? 0) > 1);
  // A campaign's letter is also sent often, but it is long or it stands among answers that people wrote themselves.
  if (words > 15 && distinct.length < counts.size) return false;
  if (words > 6) return words <= 20 && common > 0.97 && counts.size <= 12 && ticks.length >= 3 * counts.size;
  return common >= 0.7 && counts.size <= ticks.length / 2 && (words < 3 || counts.size <= 15);
}
