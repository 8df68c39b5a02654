import { InputError } from "../../core/errors.ts";
import { quoted } from "../../formats/wording.ts";

// Who may sign in. A rule is an address, `@` and a domain, or `group:` and a name.

const GROUP = "group:";

/** What a provider says of someone. */
export interface Identity {
  subject: string;
  name: string | null;
  /** Only one that the provider has verified. */
  email: string | null;
  groups: string[];
}

/** `toLowerCase` alone would turn the Kelvin sign into a k, and so one address into another. */
const folded = (address: string): string => address.replace(/[A-Z]/g, (letter) => letter.toLowerCase());

export const isGroup = (rule: string): boolean => rule.startsWith(GROUP);

export function ruleIn(typed: string): string {
  if (isGroup(typed) && typed !== GROUP) return typed;
  if (/^[^\s@,*:]*@[^\s@,*.]+(?:\.[^\s@,*.]+)*$/.test(typed)) return folded(typed);
  throw new InputError(`${quoted(typed)} is not an address, a domain or a group.`, {
    place: "--allow",
    fix: "Give one such as ann@example.org, @example.org or group:clerks, and repeat the flag for more.",
  });
}

export function rulesMetBy({ email, groups }: Identity, rules: readonly string[]): string[] {
  const addresses = email?.includes("@") ? [email, email.slice(email.lastIndexOf("@"))].map(folded) : [];
  return rules.filter((rule) => (isGroup(rule) ? groups.includes(rule.slice(GROUP.length)) : addresses.includes(rule)));
}
