import type { AddressInfo } from "node:net";
import { simpleParser } from "mailparser";
import { SMTPServer } from "smtp-server";

/** A loopback mail server that keeps what it is sent. `options` point Folkmoot at it. */
export async function startMailbox() {
  const letters: { to: string; subject: string; text: string }[] = [];
  const smtp = new SMTPServer({
    authOptional: true,
    disableReverseLookup: true,
    disabledCommands: ["STARTTLS"],
    closeTimeout: 10,
    async onData(stream, { envelope }, done) {
      const { subject = "", text = "" } = await simpleParser(stream);
      letters.push({ to: envelope.rcptTo.map(({ address }) => address).join(), subject, text });
      done();
    },
  });
  // A sender that is stopped drops its connections.
  smtp.on("error", () => {});
  await new Promise<void>((resolve) => smtp.listen(0, "127.0.0.1", resolve));
  return {
    letters,
    options: {
      env: { FOLKMOOT_SMTP_URL: `smtp://127.0.0.1:${(smtp.server.address() as AddressInfo).port}` },
      flags: ["--mail-from", "moot@example.org"],
    },
    close: () => new Promise<void>((resolve) => smtp.close(resolve)),
  };
}
