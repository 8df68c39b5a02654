import type { Part } from "../../core/events.ts";
import type { Form } from "../../core/forms.ts";
import type { Answer, Failure, Table } from "../../core/procedure.ts";
import type { Voter } from "../opinions/panel.ts";
import * as say from "./prompts.ts";

/** Takes the ballots. The voters that it gives back include any who came late and voted. */
export async function poll(
  table: Table,
  voters: readonly Voter[],
  { form, show, latecomers }: { form: Form; show: readonly Part[]; latecomers: boolean },
): Promise<{ voters: Voter[]; answers: Answer<unknown>[]; failed: Failure[] }> {
  // A room's facilitator may download its record, and is not to read the ballots in it.
  const isRoom = table.chairIfAny("facilitator") !== undefined;
  const isOpen = latecomers && isRoom;
  const listed = voters.filter(({ seat, member }) => !isOpen || seat !== member);
  const manner = { show, ...(isRoom && { title: say.TITLE }) };
  const [{ answers, failed }, open] = await Promise.all([
    table.askAll(
      "ballot",
      listed.map(({ seat }) => seat),
      form,
      { ...manner, secret: isRoom },
    ),
    isOpen ? table.collect("open-ballot", { ballot: { title: say.TITLE, form, secret: true } }, manner) : null,
  ]);
  const cast = open?.entries("ballot") ?? [];
  return {
    voters: [...listed, ...cast.map(({ seat }) => ({ seat, member: seat }))],
    answers: [...answers, ...cast],
    failed,
  };
}
