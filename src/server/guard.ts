import type { IncomingMessage } from "node:http";
import { isIP } from "node:net";
import { Refusal } from "../rooms/refusal.ts";

export interface Site {
  /** Where people reach the server. */
  origin: string;
  /** The address or name that it listens on. */
  host: string;
  trustProxy: boolean;
}

/** Checks where requests were sent, and from which site. */
export class Guard {
  readonly isSecure: boolean;
  private readonly names: Set<string>;

  constructor(private readonly site: Site) {
    this.isSecure = site.origin.startsWith("https:");
    this.names = new Set(["localhost", new URL(site.origin).hostname, site.host.toLowerCase()]);
  }

  /** Another site can point its own name at this machine, and so pass for the same origin. It cannot use an address. */
  checkHost({ headers: { host = "" } }: IncomingMessage): void {
    const name = host.replace(/:\d+$/, "").toLowerCase();
    if (this.names.has(name) || isIP(name.replace(/^\[(.*)\]$/, "$1"))) return;
    throw new Refusal("forbidden", "This server does not go by that name. Its operator can add it with --origin.");
  }

  /** Another port of this machine is the same site to a cookie, so only the same origin will do. */
  checkSite({ headers }: IncomingMessage): void {
    const { origin, host, "sec-fetch-site": from = "none" } = headers;
    const isOurs =
      origin === undefined || origin === this.site.origin || (!this.isSecure && origin === `http://${host}`);
    if (isOurs && (from === "same-origin" || from === "none")) return;
    throw new Refusal("forbidden", "Requests from other sites are refused.");
  }

  /** A proxy adds the client last. Whatever comes before that, the client wrote. */
  addressOf({ headers, socket }: IncomingMessage): string {
    const forwarded = this.site.trustProxy ? String(headers["x-forwarded-for"] ?? "").split(",") : [];
    const address = forwarded.at(-1)?.trim() || socket.remoteAddress || "";
    if (isIP(address) !== 6 || address.includes(".")) return address;
    // One household has a whole /64.
    const [head = [], tail = []] = address.split("::").map((half) => half.split(":").filter(Boolean));
    const groups = [...head, ...new Array<string>(8 - head.length - tail.length).fill("0"), ...tail];
    return groups.slice(0, 4).join(":");
  }
}
