import * as words from "./lexicon.ts";
import { capitalised } from "./paper.ts";
import { predicateAt, speaksAfter, speaksAt } from "./speaking.ts";
import { AUXILIARY, BETWEEN, isCapital, isContent, isVerb, isWord, type Token, tokensOf } from "./tokens.ts";

// The phrases of an English sentence that may name a group, found from word lists and word order.

export interface Mention {
  name: string;
  /** Its main noun, in the singular. */
  head: string;
  /** `short` is "the company" or "they", which stands for a group named before. */
  kind: "people" | "body" | "named" | "short";
  /** Otherwise it only looks like a group's name, and is yet to be judged. */
  isSure: boolean;
  /** It opens its sentence or clause. */
  isSubject: boolean;
  /** The sentence gives its view. */
  speaks: boolean;
  decides: boolean;
  /** As in "the Growers' Union (GU)". */
  initials?: string;
}

/** A phrase, as indices of tokens. A person's name has no head. */
type Span = Pick<Mention, "head" | "kind" | "isSure"> & { start: number; end: number };

const LINKS = /^(?:of|for|&)$/;
const CLAUSE = /^(?:[,;:|(–—]|and|but|while|whereas|although|though|because|since|that|if|when|so|yet)$/;
const HEARD_FROM =
  /\b(?:according to|(?<!no (?:\w+ )?)(?:responses?|objections?|opposition|support|criticism|concerns?|resistance|feedback|submissions?|complaints?|letters?|petition) (?:\w+ ){0,3}from|heard from|(?:un)?popular (?:with|among)|(?:raised|expressed|welcomed|opposed|supported|requested|criticised|criticized|told|backed|rejected) by)(?: \w+){0,2} $/i;
const VIEWS = /^(?:main |chief )?(?:concerns?|views?|objections?|position|fears?|response|preference)\b/;

const isPluralWord = (word: string): boolean => words.singularOf(word) !== word;
const isBody = (word: string): boolean => words.BODIES.has(word) || words.NAMED_BODIES.has(word);

/** Where a run of capitalised words ends, as in "Department for Work and Pensions". */
function endOfName(tokens: readonly Token[], start: number): number {
  let [end, isLinked] = [start, false];
  for (;;) {
    while (isCapital(tokens[end]) && isContent(tokens[end])) end++;
    const link = tokens[end]?.word ?? "";
    const next = end + (tokens[end + 1]?.word === "the" && link === "of" ? 2 : 1);
    if (end === start || !isCapital(tokens[next]) || !isContent(tokens[next])) return end;
    const isWhole = isBody(tokens[end - 1]?.word ?? "");
    if (!LINKS.test(link) && !(link === "and" && !isWhole && (isLinked || end - start === 1))) return end;
    [end, isLinked] = [next, true];
  }
}

function nameAt(tokens: readonly Token[], start: number): Span | undefined {
  const end = endOfName(tokens, start);
  const own = tokens.slice(start, end);
  const linked = own.findIndex(({ word }) => /^(?:of|for)$/.test(word));
  const last = (linked > 0 ? own[linked - 1] : own.at(-1))?.word;
  if (!last) return undefined;
  const head = words.singularOf(last);
  const isKnown = words.BODIES.has(head) || isBody(last) || words.PEOPLE.has(head) || words.COLLECTIVES.has(last);
  const isTitled =
    (own.length > 1 && words.TITLES.has(own[0]?.word ?? "")) ||
    (tokens[start - 1]?.text === "." && words.SHORT_TITLES.has(tokens[start - 2]?.word ?? ""));
  const isOfBody = own[linked]?.word === "of" && isBody(own.at(-1)?.word ?? "");
  // In "Ann Lee of the Tenants' Union", only the union may have a seat.
  if (isOfBody && (isTitled || (linked > 1 && !isKnown)))
    return { start, end: start + linked, head: "", kind: "named", isSure: false };
  if (isTitled) return { start, end, head: "", kind: "named", isSure: false };
  const isOpening = own.length === 1 && start === 0 && !/.\p{Lu}/u.test(own[0]?.text ?? "");
  if (linked > 0 && /^(?:city|county|town|borough|friends)$/.test(last))
    return { start, end, head, kind: "named", isSure: true };
  if (isKnown && own.length > 1)
    return { start, end, head, kind: isBody(head) && head === last ? "named" : "people", isSure: true };
  if (isKnown || words.PLACES_AND_PAPERS.has(head) || words.PLACES_AND_PAPERS.has(own[0]?.word ?? "")) return undefined;
  if (
    speaksAfter(tokens, end, start === 0 && !isOpening && tokens[end]?.text === ",") &&
    !(isOpening && words.DOERS.test(last))
  )
    return { start, end, head, kind: "named", isSure: !isOpening && own.length !== 2 };
  const isActing = start <= 1 && own.length > 1 && isVerb(tokens[end]);
  return isActing ? { start, end, head, kind: "named", isSure: false } : undefined;
}

/** Back over the words that say which, as in "independent taxi drivers", but not as far as a verb. */
function startOf(tokens: readonly Token[], head: number, floor: number): number {
  let start = head;
  for (; start > floor && head - start < 3; start--) {
    const [before, token] = [tokens[start - 2], tokens[start - 1]];
    if (!isContent(token) || words.IDLE.has(token.word) || /(?<!fami|elder|supp)ly$/.test(token.word)) break;
    const opens = !isWord(before) || /^(?:the|a|an|of|for|by|with|from|on|among|some|many|most|all)$/.test(before.word);
    const isParticiple = /\w{3}(?:ed|ing)$/.test(token.word) && !/-|^disabled$/.test(token.word);
    const looksLikeVerb = words.VERBS.has(token.word) || isParticiple || /[^s'’u]s$/.test(token.text);
    const isName = isCapital(token) && start > 1;
    const mayDescribe =
      opens &&
      (words.ALSO_NOUNS.has(token.word) || !words.VERBS.has(token.word)) &&
      !(before?.word === "by" && isParticiple);
    if (!isName && looksLikeVerb && !mayDescribe) break;
    if (
      !isName &&
      /^(?:will|would|shall|should|can|cannot|could|may|might|must|not|they|we|who)$/.test(before?.word ?? "")
    )
      break;
    if (!isName && before?.word === "to" && !/(?:al|er|ed|ic|ng|ent|ate|ll|-\w+)$/.test(token.word)) break;
  }
  // "Café and restaurant owners".
  const isPair =
    start === 2 &&
    start < head &&
    floor === 0 &&
    tokens[1]?.word === "and" &&
    isContent(tokens[0]) &&
    !/s$/.test(tokens[0].word);
  return isPair ? 0 : start;
}

/** On over "of Mill Lane", "with dyslexia" or "who rent". */
function endOf(tokens: readonly Token[], after: number, isSubject: boolean): number {
  const link = tokens[after]?.word ?? "";
  if (/^(?:of|in|at)$/.test(link) && isCapital(tokens[after + 1]) && isSubject) {
    const end = endOfName(tokens, after + 1);
    return /^(?:January|February|March|April|May|June|July|August|\w+ber)$/.test(tokens[after + 1]?.text ?? "") ||
      end === after + 1
      ? after
      : end;
  }
  const isTelling =
    /^(?:with|without|who|aged)$/.test(link) ||
    (link === "on" && /^(?:low|benefits|fixed)/.test(tokens[after + 1]?.word ?? ""));
  if (!isTelling && !(isSubject && /^(?:of|in|on|under|over|living|working|using)$/.test(link))) return after;
  const first = after + (link === "who" ? (tokens[after + 2]?.word === "not" ? 4 : 2) : 2);
  let end = Math.min(first, tokens.length);
  const endsOnNoun = (): boolean =>
    link !== "who" && isContent(tokens[end - 1]) && isPluralWord(tokens[end - 1]?.word ?? "");
  while (
    end < tokens.length &&
    !endsOnNoun() &&
    /^[\p{L}\p{N}]/u.test(tokens[end]?.text ?? "") &&
    !CLAUSE.test(tokens[end]?.word ?? "")
  ) {
    if (
      isVerb(tokens[end]) &&
      (isContent(tokens[end - 1]) || AUXILIARY.test(tokens[end]?.word ?? "") || !isWord(tokens[end - 1]))
    )
      break;
    end++;
  }
  while (
    end > after &&
    (words.GRAMMAR.has(tokens[end - 1]?.word ?? "") ||
      BETWEEN.test(tokens[end - 1]?.word ?? "") ||
      !/^[\p{L}\p{N}]/u.test(tokens[end - 1]?.text ?? ""))
  )
    end--;
  const isPassing =
    link === "who" &&
    /^(?:respond|repl|answer|wrote|took|attend|spoke|comment|are being)/.test(
      `${tokens[after + 1]?.word} ${tokens[after + 2]?.word}`,
    );
  return end > after + 1 && end - after <= 7 && !isPassing ? end : after;
}

function opensClause(tokens: readonly Token[], start: number): boolean {
  let at = start - 1;
  while (
    at >= 0 &&
    (/^(?:the|a|an|some|many|most|several|all|both|other|of|its|their|our|two|three|few|\d.*|%)$/.test(
      tokens[at]?.word ?? "",
    ) ||
      words.IDLE.has(tokens[at]?.word ?? ""))
  )
    at--;
  return at < 0 || (CLAUSE.test(tokens[at]?.word ?? "") && tokens[at + 1]?.word !== "of");
}

function nounAt(tokens: readonly Token[], at: number, floor: number): Span | undefined {
  const [token, next] = [tokens[at] as Token, tokens[at + 1]];
  const { word } = token;
  if (/^(?:they|it)$/.test(word) && opensClause(tokens, at))
    return { start: at, end: at + 1, head: word, kind: "short", isSure: true };
  const head = words.singularOf(word);
  const isPlural = head !== word;
  const isMany = isPlural || words.COLLECTIVES.has(word);
  const isService = head === "service" && words.SERVICES.has(tokens[at - 1]?.word ?? "");
  const kind = words.BODIES.has(head) || isService ? "body" : "people";
  const isSure = kind === "body" || words.PEOPLE.has(head) || words.COLLECTIVES.has(word);
  const speaks = speaksAt(tokens, at + 1);
  const isDoer = words.DOERS.test(word);
  // Any plural may name a group if it holds a view, or opens the sentence and would be affected.
  const isLikely = (): boolean => {
    const start = startOf(tokens, at, floor);
    const before = tokens.slice(0, start).map(({ text }) => `${text} `);
    return (
      HEARD_FROM.test(before.slice(-8).join("")) ||
      (opensClause(tokens, start) &&
        (speaks || (start === 0 && (isVerb(next) || /^(?:and|,)$/.test(next?.word ?? "")))))
    );
  };
  const isPossible = isContent(token) && !words.THINGS.has(head) && !words.PLACES_AND_PAPERS.has(head);
  if (!isSure && !(isPossible && (isDoer || (isPlural && !isVerb(token) && isLikely())))) return undefined;
  // The first half of a compound, as in "police station" or "school meals".
  const isOwning = token.word !== token.text.toLowerCase();
  const isCompounded = isContent(next) && !isVerb(next) && !BETWEEN.test(next.word) && !speaks && !isOwning;
  if (isCompounded && (!isPlural || words.PEOPLE.has(words.singularOf(next.word)))) return undefined;
  if (isOwning && isBody(words.singularOf(next?.word ?? ""))) return undefined;
  if (word === "public" && tokens[at - 1]?.word !== "the") return undefined;
  const start = startOf(tokens, at, floor);
  const isSubject = opensClause(tokens, start);
  if (!isMany) {
    const isDefinite = /^(?:the|its|our)$/.test(tokens[start - 1]?.word ?? "") || (isCapital(token) && at > 0);
    const isActing = (isSubject && (speaks || isVerb(next))) || (isCapital(token) && at > 0);
    const isAnyOne = (kind === "people" && (start === at || !isSubject)) || words.PREMISES.has(head);
    if (!isActing || !(speaks || (isDefinite && !isAnyOne))) return undefined;
    return { start, end: at + 1, head, kind: start === at ? "short" : kind, isSure };
  }
  if (
    start === at &&
    /^(?:member|advocate|representative|leader)$/.test(head) &&
    /^(?:its|their)$/.test(tokens[at - 1]?.word ?? "")
  )
    return { start, end: at + 1, head: "they", kind: "short", isSure };
  return { start, end: isOwning ? at + 1 : endOf(tokens, at + 1, isSubject), head, kind, isSure };
}

export function mentionsIn(sentence: string): Mention[] {
  const tokens = tokensOf(sentence);
  const mentions: Mention[] = [];
  for (let at = 0, floor = 0; at < tokens.length; at++) {
    const isStart = isCapital(tokens[at]) && !(at > floor && isCapital(tokens[at - 1]) && isContent(tokens[at - 1]));
    const span = (isStart ? nameAt(tokens, at) : undefined) ?? nounAt(tokens, at, floor);
    if (!span) continue;
    const { start, end, ...rest } = span;
    [at, floor] = [end - 1, end];
    if (span.head === "") continue;
    const [first, last] = [tokens[start] as Token, tokens[end - 1] as Token];
    const [before, after] = [sentence.slice(0, first.from), sentence.slice(last.from + last.text.length)];
    const isSubject = opensClause(tokens, start);
    const isOwning = /['’]s?$/.test(last.text);
    const name = sentence.slice(first.from, last.from + last.text.length).replace(/['’]s?$/, "");
    mentions.push({
      ...rest,
      name: capitalised(name),
      isSubject,
      speaks: HEARD_FROM.test(before) || (isOwning ? VIEWS.test(after.trim()) : speaksAfter(tokens, end, isSubject)),
      decides:
        rest.kind !== "people" || /^(?:officer|official|minister|councill?or|director)$/.test(rest.head)
          ? words.DECIDING.test(predicateAt(tokens, end).said) || words.AUTHORING.test(before)
          : false,
      initials: /^ \((?:the )?(\p{Lu}{2,8})\)/u.exec(after)?.[1],
    });
  }
  return mentions;
}
