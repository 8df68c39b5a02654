const OFF = /^(\s*)#(?: |$)/;
const isPassedOver = (line: string): boolean => /^\s*(?:##|$)/.test(line);

/**
 * Switches on the lines of YAML that a selection touches if all of them are off, and otherwise switches them off.
 * Blank lines and a drafted brief's `##` notes stay. Gives the text, and where those lines now are in it.
 */
export function switched(text: string, from: number, to: number): { text: string; from: number; to: number } {
  const start = text.slice(0, from).lastIndexOf("\n") + 1;
  const end = `${text}\n`.indexOf("\n", Math.max(from, to - 1));
  const lines = text.slice(start, end).split("\n");
  const own = lines.filter((line) => !isPassedOver(line));
  const indent = Math.min(...own.map((line) => line.search(/\S/)));
  const change = own.every((line) => OFF.test(line))
    ? (line: string): string => line.replace(OFF, "$1")
    : (line: string): string => `${line.slice(0, indent)}# ${line.slice(indent)}`;
  const changed = lines.map((line) => (isPassedOver(line) ? line : change(line))).join("\n");
  return { text: text.slice(0, start) + changed + text.slice(end), from: start, to: start + changed.length };
}
