import { readFile } from "node:fs/promises";
import { extname } from "node:path";
import { promisify } from "node:util";
import { brotliCompress, constants, gzip } from "node:zlib";
import { Refusal } from "../rooms/refusal.ts";
import { type Headers, SAFE, takes } from "./replies.ts";

/** The same from src/server and from dist/server. */
const BUILT = new URL("../../dist/web/", import.meta.url);

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".woff2": "font/woff2",
};

const PAGE: Headers = {
  "content-security-policy":
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; font-src 'self'; " +
    "connect-src 'self'; frame-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
  "cross-origin-opener-policy": "same-origin",
  "permissions-policy": "camera=(), microphone=(), geolocation=()",
  "x-frame-options": "DENY",
};

type Packed = Record<"identity" | "gzip" | "br", Buffer>;

const missing = (): Refusal => new Refusal("missing", "There is no such page.");

async function packed(path: string): Promise<Packed> {
  const identity = await readFile(new URL(path, BUILT));
  const params = { [constants.BROTLI_PARAM_QUALITY]: 9 };
  return { identity, gzip: await promisify(gzip)(identity), br: await promisify(brotliCompress)(identity, { params }) };
}

/** The built pages. An asset's name holds a hash of it, so it is compressed once and cached for good. */
export class Pages {
  private readonly assets = new Map<string, Promise<Packed>>();

  constructor(private readonly isSecure: boolean) {}

  async page(name: "room" | "desk"): Promise<Response> {
    const body = await readFile(new URL(`${name}.html`, BUILT)).catch(() => {
      throw new Refusal("missing", "The pages have not been built. Run: npm run build");
    });
    const strict = this.isSecure && { "strict-transport-security": "max-age=31536000" };
    return new Response(body, { headers: { ...SAFE, ...PAGE, ...strict, "content-type": TYPES[".html"] as string } });
  }

  async asset(name: string, accepted: string | undefined): Promise<Response> {
    const type = TYPES[extname(name)];
    if (!type || !/^[\w-]+(?:\.[\w-]+)+$/.test(name)) throw missing();
    const found = this.assets.get(name) ?? packed(`assets/${name}`);
    this.assets.set(name, found);
    const bodies = await found.catch(() => {
      this.assets.delete(name);
      throw missing();
    });
    const coding = (["br", "gzip"] as const).find((one) => takes(accepted, one));
    const cached = { "cache-control": "public, max-age=31536000, immutable", vary: "accept-encoding" };
    const headers = { ...SAFE, ...cached, "content-type": type, ...(coding && { "content-encoding": coding }) };
    return new Response(bodies[coding ?? "identity"], { headers });
  }
}
