import { type ReactNode, useEffect, useRef } from "react";
import type { Desk } from "../../../src/rooms/shapes/desk.ts";
import { t } from "../../shared/language.ts";
import { Copy, download } from "../copying.tsx";
import { useFirst } from "../page.tsx";
import { type Invitation, sheetOf } from "./links.ts";
import { LoopbackWarning } from "./open-links.tsx";

/** Personal links that were just made. Each speaks for someone, so unlike the open link they are never stored. */
export function FreshLinks({ desk, links }: { desk: Desk; links: Invitation[] }): ReactNode {
  const rows = links.map((link) => ({ ...link, email: link.email ?? "" }));
  const [shown, more] = useFirst(rows, 10);
  const heading = useRef<HTMLHeadingElement>(null);
  const seen = useRef(links);
  useEffect(() => {
    if (links[0] && !seen.current.includes(links[0])) heading.current?.focus();
    seen.current = links;
  }, [links]);
  if (!rows[0]) return null;

  const sheet = (): string =>
    sheetOf([[t("Name"), t("Email"), t("Link")], ...rows.map(({ name, email, url }) => [name, email, url])]);
  const mailOf = (email: string, url: string): string => {
    const [to, subject, body] = [
      email,
      desk.room.question,
      `${t("This link is yours alone. Use it to take part:")}\r\n${url}`,
    ].map(encodeURIComponent);
    return `mailto:${to?.replace("%40", "@")}?subject=${subject}&body=${body}`;
  };
  return (
    <section className="card yours owed">
      <h3 ref={heading} tabIndex={-1}>
        {t("New personal links")}
      </h3>
      <p>
        {t(
          "Save them now: they cannot be shown again once you leave this room. Whoever has a link answers as that person.",
        )}
      </p>
      <LoopbackWarning url={rows[0].url} />
      <div className="actions">
        <button type="button" className="primary" onClick={() => download("links.csv", "text/csv", sheet())}>
          {t("Download as a spreadsheet")}
        </button>
        <Copy text={rows.map(({ name, url }) => `${name}: ${url}`).join("\n")} label={t("Copy all")} />
      </div>
      <ul className="plain">
        {shown.map(({ id, name, email, url }) => (
          <li key={id} className="line wraps">
            <div>
              <bdi className="lead">{name}</bdi>
              <p className="url small">{url}</p>
            </div>
            <div className="actions">
              <Copy text={url} label={t("Copy the link")} about={name} className="link" />
              {email && (
                <a href={mailOf(email, url)}>
                  {t("Write an email")}
                  <span className="unseen">: {name}</span>
                </a>
              )}
            </div>
          </li>
        ))}
      </ul>
      {more}
    </section>
  );
}
