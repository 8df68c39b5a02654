import type { ReactNode } from "react";
import type { Desk } from "../../../src/rooms/shapes/desk.ts";
import { call } from "../../shared/api.ts";
import { keep, keyIn, read } from "../../shared/kept.ts";
import { dateOf, t } from "../../shared/language.ts";
import { Link, pathTo } from "../address.tsx";
import { Copy } from "../copying.tsx";
import { announce, Page } from "../page.tsx";
import { Asking, Form } from "../sending.tsx";
import type { DeskProps } from "./acting.ts";
import { isLoopback, type OpenLink } from "./links.ts";
import { QrCode } from "./qr.tsx";

const keyOf = ({ room }: Desk): string => keyIn(room.id, "open link");

/** The server keeps only a link's hash, so this browser remembers the last that it made, until that is revoked. */
function keptLink(desk: Desk): OpenLink | undefined {
  const link = read<OpenLink>(keyOf(desk));
  return desk.links.some(({ id }) => id === link?.id) ? link : undefined;
}

export function LoopbackWarning({ url }: { url: string }): ReactNode {
  return (
    isLoopback(url) && (
      <p className="notice">
        <strong>{t("Phones cannot open this address: it works on this computer only.")}</strong>{" "}
        {t("Ask whoever runs the server to give it an address that others can reach, then make a new link.")}
      </p>
    )
  );
}

export function OpenLinks({ desk, refresh, isRostered }: DeskProps & { isRostered: boolean }): ReactNode {
  const room = desk.room.id;
  const link = keptLink(desk);
  const open = desk.links.filter(({ seat }) => seat === null);
  const make = async (body: { request: string }): Promise<void> => {
    keep(keyOf(desk), await call("POST /api/rooms/{room}/links", { params: { room }, body }));
    await refresh();
    announce(t("The link is ready."));
  };
  const revoke = async ({ link }: { link: string }): Promise<void> => {
    await call("DELETE /api/rooms/{room}/links/{link}", { params: { room, link } });
    await refresh();
    announce(t("The link no longer works."));
  };
  return (
    <section>
      <h3>{t("An open link")}</h3>
      <p className="hint">
        {isRostered
          ? t("Anyone who has it can take a seat. For a formal decision, use personal links.")
          : t("Anyone who has it can take a seat. Good for a hall, a poster or a newsletter.")}
      </p>
      {link && (
        <>
          <LoopbackWarning url={link.url} />
          <div className="card sharing">
            <QrCode text={link.url} label={t("QR code of the open link")} />
            <div>
              <p className="url">{link.url}</p>
              <div className="actions">
                <Copy text={link.url} label={t("Copy the link")} className="primary" />
                <Link to={pathTo("rooms", room, "poster")} className="button">
                  {t("Show large, or print")}
                </Link>
              </div>
            </div>
          </div>
        </>
      )}
      {!link && open.length > 0 && (
        <p>{t("A link is shown only in the browser that made it. Make another: earlier ones go on working.")}</p>
      )}
      <ul className="plain narrow">
        {open.map(({ id, created }) => (
          <li key={id} className="line">
            <span>
              {t("Made on {time}", { time: dateOf(created) })}{" "}
              {id === link?.id && open.length > 1 && <span className="badge">{t("Shown above")}</span>}
            </span>
            <Asking
              label={t("Revoke")}
              about={dateOf(created)}
              opener="link"
              title={t("Revoke this link?")}
              submit={t("Revoke it")}
              look="danger"
              body={{ link: id }}
              sender={revoke}
            >
              <p>{t("Nobody else can join by it. Those who have joined keep their seats.")}</p>
            </Asking>
          </li>
        ))}
      </ul>
      <Form
        submit={open.length > 0 ? t("Make another link") : t("Make an open link")}
        look={link ? "link" : isRostered ? "" : "primary"}
        body={{}}
        sender={make}
      />
    </section>
  );
}

/** For a hall's screen, and for paper. */
export function Poster({ desk }: { desk: Desk }): ReactNode {
  const link = keptLink(desk);
  return (
    <div className="poster">
      <Page title={desk.room.question} back={{ to: pathTo("rooms", desk.room.id, "invite"), label: t("Invite") }}>
        {link ? (
          <>
            <p className="call">{t("Scan the code with your phone's camera to take part.")}</p>
            <QrCode text={link.url} label={t("QR code of the open link")} />
            <p className="url">{link.url}</p>
            <div className="unprinted">
              <p role="status">{t("People seated so far: {n}.", { n: desk.room.people })}</p>
              <LoopbackWarning url={link.url} />
              <button type="button" onClick={() => print()}>
                {t("Print")}
              </button>
            </div>
          </>
        ) : (
          <p>{t("A link is shown only in the browser that made it. Make another: earlier ones go on working.")}</p>
        )}
      </Page>
    </div>
  );
}
