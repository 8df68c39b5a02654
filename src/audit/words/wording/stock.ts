import { readdirSync, readFileSync } from "node:fs";
import { literalsIn } from "./literals.ts";

/** Words alone are compared. Figures and punctuation are what templates vary. */
const WORD = /[\p{L}\p{M}]+/gu;

interface Branch {
  next?: Map<string, Branch>;
  isEnd?: true;
}

/** Phrases that are known, each only as a whole. */
export class Phrasebook {
  private readonly root: Branch = {};

  add(phrase: string): void {
    let branch = this.root;
    for (const word of phrase.toLowerCase().match(WORD) ?? []) {
      branch.next ??= new Map();
      const next = branch.next.get(word) ?? {};
      branch.next.set(word, next);
      branch = next;
    }
    branch.isEnd = true;
  }

  /** Where each known phrase that begins at this word ends. */
  *endsFrom(words: readonly string[], from: number): Generator<number> {
    let branch: Branch | undefined = this.root;
    for (let at = from; branch && at < words.length; at++) {
      branch = branch.next?.get(words[at] as string);
      if (branch?.isEnd) yield at + 1;
    }
  }
}

/** The stretches of a text that are left when as much of it as can be is covered with known phrases. */
export function strangeIn(text: string, books: readonly Phrasebook[]): { from: number; to: number }[] {
  const matches = [...text.matchAll(WORD)];
  const words = matches.map(([word]) => word.toLowerCase());
  const left = new Int32Array(words.length + 1);
  const ends = new Int32Array(words.length);
  for (let at = words.length - 1; at >= 0; at--) {
    // A lone letter names an option or a group.
    left[at] = (left[at + 1] as number) + Number(!/^[A-Z]{1,2}$|^[a-z]$/.test(matches[at]?.[0] ?? ""));
    for (const end of books.flatMap((book) => [...book.endsFrom(words, at)])) {
      if ((left[end] as number) > (left[at] as number)) continue;
      [left[at], ends[at]] = [left[end] as number, end];
    }
  }
  const strange: { from: number; to: number }[] = [];
  for (let at = 0; at < words.length; at = ends[at] || at + 1) {
    const { index, 0: word } = matches[at] as RegExpExecArray;
    if (!ends[at] && left[at] !== left[at + 1]) strange.push({ from: index, to: index + word.length });
  }
  return strange;
}

/** Beside the files of prompts: where forms, tools, games and generated tasks have their words. */
const WORDED = /(?:^|\/)prompts\.[jt]s$|^(?:procedures|agents|games)\/|^core\/(?:forms|answers|mind|words)\./;

let stock: Phrasebook | undefined;

/** The wording of this very Folkmoot, read from its own files, whether they are sources or built. */
export function stockWording(): Phrasebook {
  if (stock) return stock;
  const root = new URL("../../../", import.meta.url);
  stock = new Phrasebook();
  for (const name of readdirSync(root, { recursive: true, encoding: "utf8" })) {
    const path = name.replaceAll("\\", "/");
    if (!WORDED.test(path) || !/(?<!\.test|\.d)\.[jt]s$/.test(path)) continue;
    for (const literal of literalsIn(readFileSync(new URL(path, root), "utf8"))) stock.add(literal);
  }
  return stock;
}
