import type { Hub } from "../hub.ts";
import { linkOf } from "./tokens.ts";

const SIGN_IN = "sign-in";
const HOURS = 24;

/** The token that a starting server prints. Those of the servers that are no longer running end. */
export async function mintSignIn({ tokens, peers }: Hub): Promise<string> {
  const linkFor = (server?: string): string => (server ? `${SIGN_IN}@${server}` : SIGN_IN);
  // These are read first, since a server is connected before it has one.
  const earlier = [...(await tokens.ofLink(SIGN_IN)), ...(await tokens.under(`${SIGN_IN}@`))];
  const running = (await peers?.servers())?.map(linkFor) ?? [];
  await tokens.revoke(earlier.filter((grant) => !running.includes(linkOf(grant))));
  return tokens.mint({ kind: "sign-in", link: linkFor(peers?.id), use: "link", hours: HOURS });
}
