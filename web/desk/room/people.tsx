import { type ReactNode, useEffect, useMemo, useState } from "react";
import type { Desk, People as Found } from "../../../src/rooms/shapes/desk.ts";
import { call } from "../../shared/api.ts";
import { plural, t } from "../../shared/language.ts";
import { Select, Text } from "../fields.tsx";
import { Pending, useLoaded } from "../loading.tsx";
import { personName } from "../names.tsx";
import { announce, More } from "../page.tsx";
import { Asking, Trouble } from "../sending.tsx";
import type { DeskProps } from "./acting.ts";
import type { Invitation } from "./links.ts";

type Seat = Found["items"][number];
type Sought = { search?: string; owes?: "true" | "false" };
type PeopleProps = DeskProps & { onLinks(links: Invitation[]): void; onRevoked(seat: string): void };

function SeatActions({ desk, refresh, onLinks, onRevoked, ...props }: PeopleProps & { seat: Seat }): ReactNode {
  const { id: seat, name, email, links } = props.seat;
  const room = desk.room.id;
  const revokeAll = async (): Promise<void> => {
    for (const link of links) await call("DELETE /api/rooms/{room}/links/{link}", { params: { room, link } });
    onRevoked(seat);
  };
  const reissue = async (body: { request: string }): Promise<void> => {
    await revokeAll().finally(refresh);
    const link = await call("POST /api/rooms/{room}/links", { params: { room }, body: { ...body, seat } });
    await refresh();
    // After the dialog has closed and given the focus back.
    setTimeout(() => onLinks([{ ...link, seat, name, email }]));
  };
  const revoke = async (): Promise<void> => {
    await revokeAll().finally(refresh);
    announce(t("The link no longer works."));
  };
  const erase = async (): Promise<void> => {
    await call("DELETE /api/rooms/{room}/people/{seat}", { params: { room, seat } });
    onRevoked(seat);
    await refresh();
    announce(t("Their name and answers are erased."));
  };
  const asked = { about: name, opener: "link small", body: {} };
  return (
    <div className="actions">
      <Asking
        {...asked}
        label={t("New link")}
        title={t("Make a new link for {name}?", { name })}
        submit={t("Make it")}
        sender={reissue}
      >
        <p>{t("Their old links stop working, and they are signed out. Their answers stay.")}</p>
      </Asking>
      {links.length > 0 && (
        <Asking
          {...asked}
          label={t("Revoke")}
          title={t("Revoke the links of {name}?", { name })}
          submit={t("Revoke it")}
          look="danger"
          sender={revoke}
        >
          <p>{t("Their old links stop working, and they are signed out. Their answers stay.")}</p>
        </Asking>
      )}
      <Asking
        {...asked}
        label={t("Erase")}
        title={t("Erase all that {name} gave?", { name })}
        submit={t("Erase for good")}
        look="danger"
        sender={erase}
      >
        <p>{t("Their name, address and answers are erased, and they lose their seat. This cannot be undone.")}</p>
        <p>{t("Steps that drew on the erased words may reopen, and others may have to answer them again.")}</p>
        <p>{t("Totals already counted, a model's paraphrases and copies already downloaded remain.")}</p>
        <p>{t("Wording of theirs that the group has taken into a text to adopt stays, without their name.")}</p>
        <label className="tick">
          <input type="checkbox" required />
          {t("They have asked me to")}
        </label>
      </Asking>
    </div>
  );
}

/** The most that the server lists or mails at once. */
const MOST = 5000;
const FIRST = 50;
const TYPING_MS = 250;

function Mailing({ desk, sought, count }: { desk: Desk; sought: Sought; count: number }): ReactNode {
  const params = { room: desk.room.id };
  const mail = async ({ request }: { request: string }): Promise<void> => {
    for (let from = 0; from < count; from += MOST) {
      const query = { ...sought, addressed: "true", offset: String(from), limit: String(MOST) } as const;
      const { items } = await call("GET /api/rooms/{room}/people", { params, query });
      const body = { request: `${request}-${from}`, seats: items.map(({ id }) => id) };
      if (items.length > 0) await call("POST /api/rooms/{room}/invitations", { params, body });
    }
    announce(t("Their links are on their way."));
  };
  return (
    <Asking
      label={t("Email these people their links")}
      opener="link"
      title={t("Email each person their link")}
      submit={t("Send")}
      body={{ sought, count }}
      sender={mail}
    >
      <p>{t("People listed who have an address: {n}.", { n: count })}</p>
    </Asking>
  );
}

function standingOf({ traits, alternateFor }: Seat): string {
  if (traits["alternate for"]) return t("Alternate for {name}", { name: alternateFor ?? "…" });
  return traits.standing === "observer" ? t("Observer") : t("Voter");
}

/** A text as it stood when the typing last paused. */
function useSettled(typed: string): string {
  const [settled, setSettled] = useState(typed);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(typed), TYPING_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  return settled;
}

export function People({ canMail, ...props }: PeopleProps & { canMail: boolean }): ReactNode {
  const { desk } = props;
  const [typed, setTyped] = useState("");
  const [wanted, setWanted] = useState("");
  const [count, setCount] = useState(FIRST);
  const search = useSettled(typed.trim().slice(0, 500));
  const sought = { ...(search && { search }), ...(wanted && { owes: wanted }) } as Sought;
  const query = { ...sought, limit: String(count) };
  const load = () => call("GET /api/rooms/{room}/people", { params: { room: desk.room.id }, query });
  const version = useMemo(() => ({ desk, search, wanted, count }), [desk, search, wanted, count]);
  const loaded = useLoaded(load, version);
  if (desk.room.people === 0) return <p className="card">{t("Nobody has a seat yet.")}</p>;
  if (!loaded.data) return <Pending {...loaded} />;

  const { items: shown, total, addressed } = loaded.data;
  const hasRoster = shown.some(
    ({ traits }) => traits.organisation || traits["alternate for"] || traits.standing === "observer",
  );
  const refresh = (): Promise<void> => props.refresh().then(loaded.refresh);
  return (
    <>
      <search className="finding">
        <Text type="search" label={t("Search")} value={typed} onChange={setTyped} />
        <Select
          label={t("Show")}
          options={[
            ["", t("Everyone")],
            ["true", t("Yet to answer")],
            ["false", t("Up to date")],
          ]}
          value={wanted}
          onChange={setWanted}
        />
      </search>
      <p className="small" role="status">
        {plural(total, "{n} person", "{n} people")}
      </p>
      <Trouble failure={loaded.failure} />
      {canMail && addressed > 0 && <Mailing desk={desk} sought={sought} count={addressed} />}
      <table className="stacks people">
        <thead>
          <tr>
            <th scope="col">{t("Name")}</th>
            {hasRoster && <th scope="col">{t("Standing")}</th>}
            <th scope="col">{t("Answers")}</th>
            <th scope="col">
              <span className="unseen">{t("Actions")}</span>
            </th>
          </tr>
        </thead>
        <tbody>
          {shown.map((seat) => (
            <tr key={seat.id}>
              <td>
                <bdi>{personName(seat.name)}</bdi>
                <div className="small">
                  <bdi>{[seat.traits.organisation, seat.email].filter(Boolean).join(" · ")}</bdi>
                </div>
              </td>
              {hasRoster && <td>{standingOf(seat)}</td>}
              <td>
                {seat.owes && <span className="badge waiting">{t("Yet to answer")}</span>}
                {seat.owes === false && <span className="badge open">{t("Up to date")}</span>}
                {seat.owes === null && <span className="small">{t("Nothing asked")}</span>}
              </td>
              <td>
                <SeatActions {...props} refresh={refresh} seat={seat} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {shown.length < Math.min(total, MOST) && (
        <More left={total - shown.length} onClick={() => setCount(Math.min(count + 4 * FIRST, MOST))} />
      )}
    </>
  );
}
