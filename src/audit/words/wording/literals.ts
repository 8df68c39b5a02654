const TOKEN = /\/\/.*|\/\*[\s\S]*?\*\/|"(?:[^"\\\n]|\\[\s\S])*"|'(?:[^'\\\n]|\\[\s\S])*'|[\p{L}\p{N}_$]+|\s+|[\s\S]/uy;
const REGEX = /\/(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\])+\/[a-z]*/y;
const TEMPLATE = /((?:[^`\\$]|\\[\s\S]|\$(?!\{))*)(`|\$\{)/y;
/** After one of these a slash begins a pattern, and does not divide. */
const BEFORE_REGEX = /^(?:[(,=:[!&|?{;>+]|return|)$/;

const unescaped = (raw: string): string =>
  raw.replace(/\\(?:u\{([\da-f]+)\}|u([\da-f]{4})|([\s\S]))/gi, (_, long?: string, short?: string, one = "") => {
    const code = long ?? short;
    return code ? String.fromCodePoint(Number.parseInt(code, 16)) : "nrt".includes(one) ? " " : one;
  });

/**
 * The fixed text in some TypeScript or JavaScript: each string, and each stretch of a template between its blanks.
 * Those that are added together count as one, so that a text which has lost one of them is not taken for stock. One
 * that is split gives its words too.
 */
export function literalsIn(code: string): string[] {
  const found: string[] = [];
  /** For each brace that is open, whether it began a blank in a template. */
  const braces: boolean[] = [];
  let [at, last, isJoined] = [0, "", false];
  const take = (regex: RegExp): RegExpExecArray | null => {
    regex.lastIndex = at;
    const match = regex.exec(code);
    if (match) at = regex.lastIndex;
    return match;
  };
  const keep = (raw: string): void => {
    const literal = `${isJoined ? found.pop() : ""}${unescaped(raw)}`;
    found.push(...(code.startsWith(".split(", at) ? literal.split(/,|\s/) : []), literal);
    [last, isJoined] = ['"', false];
  };
  while (at < code.length) {
    const isSlash = code[at] === "/" && !"/*".includes(code[at + 1] ?? "");
    const token = isSlash && BEFORE_REGEX.test(last) && take(REGEX) ? "pattern" : (take(TOKEN)?.[0] ?? "");
    if (/^(?:\s|\/[/*])/.test(token)) continue;
    if (token.length > 1 && /^["']/.test(token)) keep(token.slice(1, -1));
    else if (token === "`" || (token === "}" && braces.pop())) {
      const [, raw = "", end] = take(TEMPLATE) ?? [];
      keep(raw);
      if (end === "`") continue;
      braces.push(true);
      last = "{";
    } else {
      if (token === "{") braces.push(false);
      [last, isJoined] = [token, token === "+" && last === '"'];
    }
  }
  return found;
}
