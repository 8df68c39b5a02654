import { type ReactNode, useState } from "react";
import type { Desk } from "../../../src/rooms/shapes/desk.ts";
import { call } from "../../shared/api.ts";
import { plural, t } from "../../shared/language.ts";
import { Select, Text } from "../fields.tsx";
import { personName } from "../names.tsx";
import { announce, matches, useFirst } from "../page.tsx";
import { Asking } from "../sending.tsx";
import { type DeskProps, peopleIn } from "./acting.ts";
import type { Invitation } from "./links.ts";

type Seat = Desk["seats"][number];
type PeopleProps = DeskProps & { onLinks(links: Invitation[]): void };

function SeatActions({ desk, refresh, onLinks, seat: { id: seat, name } }: PeopleProps & { seat: Seat }): ReactNode {
  const room = desk.room.id;
  const links = desk.links.filter((link) => link.seat === seat);
  const revokeAll = async (): Promise<void> => {
    for (const { id } of links) await call("DELETE /api/rooms/{room}/links/{link}", { params: { room, link: id } });
  };
  const reissue = async (body: { request: string }): Promise<void> => {
    await revokeAll().finally(refresh);
    const link = await call("POST /api/rooms/{room}/links", { params: { room }, body: { ...body, seat } });
    await refresh();
    // After the dialog has closed and given the focus back.
    setTimeout(() => onLinks([{ ...link, seat, name }]));
  };
  const revoke = async (): Promise<void> => {
    await revokeAll().finally(refresh);
    announce(t("The link no longer works."));
  };
  const erase = async (): Promise<void> => {
    await call("DELETE /api/rooms/{room}/people/{seat}", { params: { room, seat } });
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

/** The most that the server takes at once. */
const MOST_MAILED = 5000;

function Mailing({ desk, seats }: { desk: Desk; seats: string[] }): ReactNode {
  const mail = async ({ request }: { request: string }): Promise<void> => {
    for (let from = 0; from < seats.length; from += MOST_MAILED) {
      const body = { request: `${request}-${from}`, seats: seats.slice(from, from + MOST_MAILED) };
      await call("POST /api/rooms/{room}/invitations", { params: { room: desk.room.id }, body });
    }
    announce(t("Their links are on their way."));
  };
  return (
    <Asking
      label={t("Email these people their links")}
      opener="link"
      title={t("Email each person their link")}
      submit={t("Send")}
      body={{ seats }}
      sender={mail}
    >
      <p>{t("People listed who have an address: {n}.", { n: seats.length })}</p>
    </Asking>
  );
}

export function People({ canMail, ...props }: PeopleProps & { canMail: boolean }): ReactNode {
  const { desk } = props;
  const [sought, setSought] = useState("");
  const [wanted, setWanted] = useState("");
  const people = peopleIn(desk);
  const found = people.filter(
    ({ name, email, traits, owes }) =>
      (wanted === "" || wanted === String(owes)) && matches(sought, [name, email, traits.organisation]),
  );
  const [shown, more] = useFirst(found, 50);
  if (people.length === 0) return <p className="card">{t("Nobody has a seat yet.")}</p>;

  const mailable = found.flatMap(({ id, email }) => (email ? id : []));
  const hasRoster = people.some(
    ({ traits }) => traits.organisation || traits["alternate for"] || traits.standing === "observer",
  );
  const standingOf = ({ traits }: Seat): string => {
    const voter = traits["alternate for"];
    if (voter) return t("Alternate for {name}", { name: people.find(({ id }) => id === voter)?.name ?? "…" });
    return traits.standing === "observer" ? t("Observer") : t("Voter");
  };
  return (
    <>
      <search className="finding">
        <Text type="search" label={t("Search")} value={sought} onChange={setSought} />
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
        {plural(found.length, "{n} person", "{n} people")}
      </p>
      {canMail && mailable.length > 0 && <Mailing desk={desk} seats={mailable} />}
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
                <SeatActions {...props} seat={seat} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </>
  );
}
