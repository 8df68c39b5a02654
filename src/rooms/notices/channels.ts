import { createHmac } from "node:crypto";
import type { Transporter } from "nodemailer";
import { InputError } from "../../core/errors.ts";

const PATIENCE = 15_000;

/** A refusal that trying again would only repeat. */
export class Undeliverable extends Error {
  override readonly name = "Undeliverable";
}

export interface Mailer {
  send(letter: { to: string; subject: string; text: string }): Promise<void>;
  close(): void;
}

function urlOf(given: string, protocols: readonly string[], name: string, example: string): URL {
  const url = URL.canParse(given) ? new URL(given) : null;
  if (url?.hostname && protocols.includes(url.protocol)) return url;
  // The address is not repeated, since it may hold a password.
  throw new InputError(`${name} is not an address that can be used.`, { fix: `Write it as in ${example}.` });
}

export function mailerAt(address: string, from: string | undefined): Mailer {
  const url = urlOf(address, ["smtp:", "smtps:"], "FOLKMOOT_SMTP_URL", "smtps://user:password@mail.example.org");
  if (!from?.includes("@")) {
    throw new InputError("Mail needs an address to come from.", { fix: "Give --mail-from, as in moot@example.org." });
  }
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(url.hostname);
  const open = async (): Promise<Transporter> =>
    (await import("nodemailer")).createTransport({
      pool: true,
      host: url.hostname.replace(/^\[|\]$/g, ""),
      port: Number(url.port) || (url.protocol === "smtps:" ? 465 : 587),
      secure: url.protocol === "smtps:",
      // Each letter holds a link that signs its reader in, so none leaves this machine in the clear.
      requireTLS: !isLocal,
      ignoreTLS: isLocal,
      ...(url.username && { auth: { user: decodeURIComponent(url.username), pass: decodeURIComponent(url.password) } }),
      connectionTimeout: PATIENCE,
      socketTimeout: PATIENCE,
    });
  let transport: ReturnType<typeof open> | undefined;
  return {
    async send({ to, subject, text }) {
      transport ??= open();
      const headers = { "Auto-Submitted": "auto-generated" };
      await (await transport)
        .sendMail({ from, to: { name: "", address: to }, subject, text, headers })
        .catch((error) => {
          throw error.command === "RCPT TO" && error.responseCode >= 500
            ? new Undeliverable(`The mail server refused a recipient (${error.responseCode}).`)
            : new Error(`The mail server took no mail (${error.responseCode ?? error.code}).`);
        });
    },
    close: () => void transport?.then((opened) => opened.close()),
  };
}

export interface Delivery {
  /** The same on each try, so that the receiver can drop a repeat. */
  id: string;
  event: string;
  room: string;
  url: string;
  text: string;
}

/** Chat services read `text` as markup, in which a question could call up a whole channel or hide a link. */
const inert = (text: string): string =>
  text
    .replace(/[&<>]/g, (sign) => ({ "&": "&amp;", "<": "&lt;", ">": "&gt;" })[sign] as string)
    .replace(/@|\](?=\()/g, "$&\u200b");

export function webhookAt(address: string, secret: string | undefined): (delivery: Delivery) => Promise<void> {
  const url = urlOf(address, ["http:", "https:"], "--webhook", "https://chat.example.org/hooks/abc");
  return async (delivery) => {
    const body = JSON.stringify({ ...delivery, plain: delivery.text, text: `${inert(delivery.text)} ${delivery.url}` });
    const signature = secret && `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`;
    const response = await fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json", ...(signature && { "x-folkmoot-signature": signature }) },
      body,
      redirect: "manual",
      signal: AbortSignal.timeout(PATIENCE),
    }).catch(() => {
      throw new Error("The webhook could not be reached.");
    });
    await response.body?.cancel();
    if (response.ok) return;
    const Fault = response.status < 500 && ![408, 429].includes(response.status) ? Undeliverable : Error;
    throw new Fault(`The webhook answered ${response.status}.`);
  };
}
