const [LF, QUOTE, COMMA, OPEN_LIST, BACKSLASH, CLOSE_LIST, OPEN, CLOSE] = [10, 34, 44, 91, 92, 93, 123, 125];

/** Far past the limit on nesting, and far short of what costs a parser much. */
const BOTTOMLESS = 10_000;

/**
 * How deep JSON or JSON Lines goes, and about how many items its longest list has, found without building anything.
 * `outermost` counts the records of JSON Lines, or the items of the last value at the top.
 * It checks no syntax, and stops where the text is bottomless.
 */
export function extentOf(text: string): { depth: number; items: number; outermost: number } {
  // For each level that is open. At the top, records are counted as they begin.
  const counts = [0];
  let [depth, items] = [0, 0];
  for (let at = 0, level = 0; at < text.length && depth <= BOTTOMLESS; at++) {
    let code = text.charCodeAt(at);
    if (code === QUOTE) {
      if (level === 0) items = Math.max(items, ++(counts[0] as number));
      do {
        at += code === BACKSLASH ? 2 : 1;
        code = text.charCodeAt(at);
      } while (at < text.length && code !== QUOTE && code !== LF);
    } else if (code === OPEN || code === OPEN_LIST) {
      if (level === 0) items = Math.max(items, ++(counts[0] as number));
      counts[++level] = 1;
      depth = Math.max(depth, level);
    } else if (level > 0 && (code === CLOSE || code === CLOSE_LIST)) level--;
    else if (level > 0 && code === COMMA) items = Math.max(items, ++(counts[level] as number));
  }
  return { depth, items, outermost: Math.max(counts[0] as number, counts[1] ?? 0) };
}

/** `JSON.parse` has no limit on nesting, and takes some hundred bytes for each open bracket. */
export const isBottomless = (text: string): boolean => text.length > BOTTOMLESS && extentOf(text).depth > BOTTOMLESS;
