import {
  type AnswerId,
  answerKey,
  type Code,
  isCoded,
  type Lesson,
  type OneOff,
  type Stance,
  type Theme,
  type Written,
} from "../../../opinion/themes/shape.ts";
import type { Change, Decision } from "../../../procedures/consult/changes.ts";
import type { Coding, Respondent, Returns } from "../../../procedures/consult/shape.ts";

/** By theme, whether an answer raises it. */
type Verdicts = Map<string, boolean>;

/** Answers to one question in the very same words. A correction to one is a correction to all. */
export interface Wording {
  answers: Written[];
  /** What the officer said in recoding, which the model learns from. */
  taught: Verdicts;
  /** What the officer said in the random sample, without seeing the model's codes. */
  blind: Verdicts | null;
  /** The later of those two. */
  settled: Verdicts;
  stances: Map<string, Stance>;
  isReviewed: boolean;
}

export interface Split {
  from: string;
  into: string[];
  answers: AnswerId[];
}

type Label = Pick<Theme, "name" | "description">;

type Of<Kind extends Change["kind"]> = Extract<Change, { kind: Kind }>;

const NO_CODES: ReadonlyMap<string, Code> = new Map();

/** The model's coding with the officer's changes laid over it, one at a time. It takes them as already checked. */
export class Ledger {
  readonly themes = new Map<string, Theme>();
  /** The themes that are gone, each with those that took its place. */
  readonly heirs = new Map<string, string[]>();
  readonly respondents: ReadonlyMap<string, Respondent>;
  readonly answers = new Map<string, Written>();
  readonly wordings: Wording[] = [];
  readonly replies = new Map<string, string>();
  readonly dismissed = new Set<string>();
  readonly decisions = new Map<string, Decision>();
  readonly withheld = new Set<string>();
  readonly excluded = new Map<string, string>();
  statement: string | null = null;
  /** Every change so far, in order. */
  readonly applied: Change[] = [];
  /** The themes that review added, each as it first was. */
  readonly added: Theme[] = [];
  /** What the model has yet to learn from. */
  readonly unlearnt = { themes: new Set<string>(), splits: [] as Split[], described: new Map<string, Label>() };
  /** For a theme that has been renamed or described since, the words by which the model coded it. */
  private readonly codedAs = new Map<string, Label>();
  private readonly codes = new Map<string, Map<string, Code>>();
  private readonly wordingByAnswer = new Map<string, Wording>();
  /** By one-off point, the theme that was made of it. */
  private readonly promoted = new Map<string, string>();
  private lastTheme: number;

  constructor(
    readonly returns: Returns,
    readonly coding: Coding,
  ) {
    this.respondents = new Map(returns.respondents.map((one) => [one.id, one]));
    for (const theme of coding.themes) this.themes.set(theme.id, theme);
    this.lastTheme = coding.themes.reduce((last, { id }) => Math.max(last, Number(id.slice(1))), 0);
    const byText = new Map<string, Wording>();
    for (const answer of returns.answers) {
      const text = `${answer.question} ${answer.text}`;
      let wording = byText.get(text);
      if (!wording) {
        const verdicts = { taught: new Map(), blind: null, settled: new Map() };
        wording = { answers: [], ...verdicts, stances: new Map(), isReviewed: false };
        byText.set(text, wording);
        this.wordings.push(wording);
      }
      wording.answers.push(answer);
      this.answers.set(answerKey(answer), answer);
      this.wordingByAnswer.set(answerKey(answer), wording);
    }
    this.recode(coding.codes);
  }

  themesOf(question: string): Theme[] {
    return [...this.themes.values()].filter(({ questions }) => questions.includes(question));
  }

  /** The theme that stands in this one's place, after any merges. Undefined if it was split or removed. */
  successorOf(id: string): string | undefined {
    const heirs = this.heirs.get(id);
    if (!heirs) return id;
    return heirs.length === 1 ? this.successorOf(heirs[0] as string) : undefined;
  }

  /** The theme that a one-off point has become. If that is split or removed, the point is listed again. */
  themeMadeOf(point: string): string | undefined {
    const theme = this.promoted.get(point);
    return theme && this.successorOf(theme);
  }

  mayQuote(response: string): boolean {
    const { respondents, withheld, excluded } = this;
    return respondents.get(response)?.mayPublish === true && !withheld.has(response) && !excluded.has(response);
  }

  wordingOf(answer: AnswerId): Wording | undefined {
    return this.wordingByAnswer.get(answerKey(answer));
  }

  /** The model's, by theme. */
  codesOf(answer: AnswerId): ReadonlyMap<string, Code> {
    return this.codes.get(answerKey(answer)) ?? NO_CODES;
  }

  get allCodes(): Code[] {
    return [...this.codes.values()].flatMap((codes) => [...codes.values()]);
  }

  /** The themes that an answer carries: by the officer's word where there is one, and otherwise by the model's. */
  carriedBy(answer: AnswerId, verdicts = this.wordingOf(answer)?.settled): string[] {
    const coded = [...this.codesOf(answer).values()].filter(isCoded).map(({ theme }) => theme);
    const named = new Set([...coded, ...(verdicts?.keys() ?? [])]);
    return [...named].filter((theme) => this.themes.has(theme) && (verdicts?.get(theme) ?? true));
  }

  stanceOf(answer: AnswerId, theme: string): Stance {
    return this.wordingOf(answer)?.stances.get(theme) ?? this.codesOf(answer).get(theme)?.stance ?? "unclear";
  }

  get lessons(): Lesson[] {
    return this.wordings.flatMap(({ answers, taught }) => {
      const { response, question } = answers[0] as Written;
      return Array.from(taught, ([theme, has]) => ({ response, question, theme, has }));
    });
  }

  /** Takes in the model's fresh codes, which leaves it nothing to learn. */
  recode(codes: readonly Code[]): void {
    for (const { from } of this.unlearnt.splits.splice(0)) for (const own of this.codes.values()) own.delete(from);
    for (const id of this.unlearnt.described.keys()) this.codedAs.delete(id);
    this.unlearnt.described.clear();
    this.unlearnt.themes.clear();
    for (const code of codes) {
      const key = answerKey(code);
      if (!this.answers.has(key)) continue;
      const own = this.codes.get(key) ?? new Map<string, Code>();
      this.codes.set(key, own);
      if (code.chance > 0 || code.first) own.set(code.theme, code);
      else own.delete(code.theme);
    }
  }

  apply(change: Change): void {
    this.applied.push(change);
    switch (change.kind) {
      case "rename":
        this.rename(change);
        break;
      case "add":
        this.add({ ...change, questions: change.questions ?? this.returns.open.map(({ id }) => id) });
        break;
      case "merge":
        this.merge(change);
        break;
      case "split":
        this.split(change);
        break;
      case "remove":
        this.retire(change.theme, []);
        break;
      case "code":
      case "check":
        this.judge(change);
        break;
      case "reply":
        this.replies.set(change.to, change.text);
        break;
      case "dismiss":
        this.dismissed[change.isDismissed ? "add" : "delete"](change.point);
        break;
      case "promote":
        this.promote(change);
        break;
      case "statement":
        this.statement = change.text;
        break;
      case "flag":
        if (change.decision) this.decisions.set(change.flag, change.decision);
        else this.decisions.delete(change.flag);
        break;
      case "withhold":
        this.withheld[change.isWithheld ? "add" : "delete"](change.response);
        break;
      case "exclude":
        if (change.reason) this.excluded.set(change.response, change.reason);
        else this.excluded.delete(change.response);
        break;
      case "sign":
    }
  }

  private rename({ theme: id, name, description }: Of<"rename">): void {
    const theme = this.themes.get(id) as Theme;
    const label = this.codedAs.get(id) ?? { name: theme.name, description: theme.description };
    this.codedAs.set(id, label);
    if (description && description !== theme.description) {
      this.unlearnt.themes.add(id);
      this.unlearnt.described.set(id, label);
    }
    this.themes.set(id, { ...theme, name, description: description ?? theme.description });
  }

  private add({ name, description, questions }: Omit<Theme, "id" | "origin">): string {
    const id = `t${++this.lastTheme}`;
    const theme: Theme = { id, name, description, questions: [...new Set(questions)], origin: "added" };
    this.themes.set(id, theme);
    this.added.push(theme);
    this.unlearnt.themes.add(id);
    return id;
  }

  private merge({ theme: from, into }: Of<"merge">): void {
    const pair = [this.themes.get(from), this.themes.get(into)] as [Theme, Theme];
    for (const wording of this.wordings) {
      const [first] = wording.answers as [Written];
      const joined = pair.filter(({ questions }) => questions.includes(first.question)).map(({ id }) => id);
      if (joined.length === 0) continue;
      const stance = wording.stances.get(from);
      if (stance && !wording.stances.has(into)) wording.stances.set(into, stance);
      for (const verdicts of [wording.taught, wording.settled, wording.blind]) {
        const said = joined.map((id) => verdicts?.get(id));
        // The sample must not gain a verdict only where it happens to be yes.
        const isKnown = !said.includes(undefined) || (said.includes(true) && verdicts !== wording.blind);
        if (isKnown) verdicts?.set(into, said.includes(true));
        else verdicts?.delete(into);
      }
    }
    for (const own of this.codes.values()) {
      const code = own.get(from);
      if (code && code.chance > (own.get(into)?.chance ?? 0)) own.set(into, { ...code, theme: into });
    }
    const questions = this.returns.open.flatMap(({ id }) => (pair.some((one) => one.questions.includes(id)) ? id : []));
    this.themes.set(into, { ...pair[1], questions });
    const replies = new Set([into, from].flatMap((id) => this.replies.get(id) || []));
    this.replies.set(into, [...replies].join("\n\n"));
    this.retire(from, [into]);
  }

  private split({ theme: from, into: parts }: Of<"split">): void {
    const { questions } = this.themes.get(from) as Theme;
    const answers = this.returns.answers
      .filter((answer) => this.carriedBy(answer).includes(from))
      .map(({ response, question }) => ({ response, question }));
    const into = parts.map((part) => this.add({ ...part, questions }));
    for (const id of into) {
      this.replies.set(id, this.replies.get(from) ?? "");
      for (const { taught, settled, stances } of this.wordings) {
        for (const verdicts of [taught, settled]) if (verdicts.get(from) === false) verdicts.set(id, false);
        const stance = stances.get(from);
        if (stance) stances.set(id, stance);
      }
    }
    this.unlearnt.splits.push({ from, into, answers });
    this.retire(from, into);
  }

  private retire(id: string, heirs: string[]): void {
    const isShared = this.unlearnt.splits.some(({ from }) => from === id);
    if (!isShared) for (const own of this.codes.values()) own.delete(id);
    for (const { taught, settled, blind } of this.wordings)
      for (const said of [taught, settled, blind]) said?.delete(id);
    this.themes.delete(id);
    this.replies.delete(id);
    this.unlearnt.themes.delete(id);
    this.unlearnt.described.delete(id);
    this.heirs.set(id, heirs);
  }

  private promote({ point: id, name, description }: Of<"promote">): void {
    const theme = this.add({ name, description, questions: this.returns.open.map((question) => question.id) });
    this.promoted.set(id, theme);
    this.replies.set(theme, this.replies.get(id) ?? "");
    const wording = this.wordingOf(this.coding.oneOffs.find((point) => point.id === id) as OneOff);
    if (wording) this.settle(wording, [[theme, true]]);
  }

  /** The officer may have had themes before them that a colleague has since merged or taken away. */
  private judge(change: Of<"code" | "check">): void {
    const wording = this.wordingOf(change);
    // Its writer has since been erased.
    if (!wording) return;
    const now = (id: string): string => this.successorOf(id) as string;
    const themes = change.themes.map(now);
    const among =
      change.among?.filter((id) => this.themes.has(id)) ?? this.themesOf(change.question).map(({ id }) => id);
    const verdicts = [...among, ...themes].map((id) => [id, themes.includes(id)] as const);
    wording.isReviewed = true;
    if (change.kind === "check") wording.blind = new Map(verdicts);
    else for (const [theme, stance] of Object.entries(change.stances ?? {})) wording.stances.set(now(theme), stance);
    this.settle(wording, verdicts);
  }

  private settle(wording: Wording, verdicts: readonly (readonly [string, boolean])[]): void {
    for (const [theme, has] of verdicts) {
      wording.settled.set(theme, has);
      // A checked answer teaches nothing, or the model would be measured on what it was taught.
      if (wording.blind) continue;
      wording.taught.set(theme, has);
      this.unlearnt.themes.add(theme);
    }
  }
}
