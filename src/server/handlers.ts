import { takeAct, takeDemand } from "../rooms/acts.ts";
import { takeAnswer, takeChairsAnswer } from "../rooms/answers.ts";
import { idFor } from "../rooms/digest.ts";
import type { Hub } from "../rooms/hub.ts";
import { deskOf } from "../rooms/pages/desk.ts";
import { imageNamed } from "../rooms/pages/images.ts";
import { pageOf } from "../rooms/pages/page.ts";
import { peopleOf } from "../rooms/pages/people.ts";
import { postNamed } from "../rooms/pages/posts.ts";
import { noticeOf, whyShut } from "../rooms/pages/state.ts";
import { crowdNamed } from "../rooms/pages/steps.ts";
import { takeConsent } from "../rooms/people/consent.ts";
import { copyOfGiven, erase } from "../rooms/people/erasing.ts";
import {
  behind,
  holderOf,
  join,
  keepPerson,
  makeLink,
  mintBeside,
  personNamed,
  revokeLink,
  urlOf,
} from "../rooms/people/joining.ts";
import { checkMail, seatPeople } from "../rooms/people/roster.ts";
import { linkOf, purposeOf } from "../rooms/people/tokens.ts";
import type { Download } from "../rooms/ports.ts";
import { Refusal } from "../rooms/refusal.ts";
import { eraseFrom, fileOfConsultation, overviewOf, pageIn, saveTo } from "../rooms/reviews/consultations.ts";
import { fileName } from "../rooms/shapes/basics.ts";
import { assessmentIn, draftedIn, editIn, fileOfStudy } from "../rooms/studies/files.ts";
import { DESK_HOURS } from "./callers.ts";
import type { Handlers } from "./calls.ts";
import { ACCOUNT_HOURS, OPERATOR } from "./facilitators/accounts.ts";

function found<T>(thing: T | null | undefined | false, what: string): T {
  if (thing) return thing;
  throw new Refusal("missing", `There is no such ${what}.`);
}

async function fileIn({ archive }: Hub, run: string, name: string, seat?: string): Promise<Download> {
  return found(await archive.file(run, found(fileName.safeParse(name).data, "file"), seat), "file");
}

/** A new room is opened at once, so that it is followed from its start. */
async function made({ rooms }: Hub, making: Promise<string>): Promise<{ id: string }> {
  return { id: (await rooms.get(await making)).id };
}

export const HANDLERS: Handlers = {
  "GET /healthz": () => ({ ok: true }),
  async "GET /readyz"({ monitor }) {
    const why = await monitor.whyUnready();
    if (why) throw new Refusal("unavailable", why);
    return { ok: true as const };
  },

  async "POST /api/session"({ hub: { tokens }, body, setCookie }) {
    if ((await tokens.find(body.token))?.kind !== "sign-in") {
      throw new Refusal(
        "signed-out",
        "This link has expired, or was not copied whole. The server prints a new one each time it starts.",
      );
    }
    const token = await tokens.mint({ kind: "facilitator", link: OPERATOR, use: "session", hours: DESK_HOURS });
    setCookie(null, token);
    return { token };
  },
  async "DELETE /api/session"({ hub, grant, setCookie }) {
    await hub.tokens.revoke([grant]);
    setCookie(null, null);
    return {};
  },
  "GET /api/sign-in": ({ accounts }) => ({ provider: accounts.provider?.settings.issuer.host ?? null }),
  async "POST /api/sign-in"({ accounts, body, attempt }) {
    const begun = await found(accounts.provider, "way to sign in").begin(body.afresh);
    attempt.set(begun.attempt);
    return { url: begun.url };
  },
  async "POST /api/sign-in/return"({ hub, accounts, body, attempt, setCookie }) {
    const provider = found(accounts.provider, "way to sign in");
    const link = await accounts.admit(provider, await provider.finish(attempt.get(), body.query));
    const token = await hub.tokens.mint({ kind: "facilitator", link, use: "session", hours: ACCOUNT_HOURS });
    attempt.set(null);
    setCookie(null, token);
    return { token };
  },

  async "POST /api/rooms/{room}/door"({ hub, params, body, setCookie }) {
    const { grant, room } = await behind(hub, params.room, body.token);
    const shut = grant.kind === "open" && whyShut(room);
    if (shut) throw new Refusal("closed", shut);
    if (grant.kind === "personal") setCookie(room.id, await mintBeside(hub, grant, "session"));
    const { level = null, recipients } = room.setup;
    const { language, asksName, trainer = null } = room.rules;
    const { question } = room.record.opening;
    const link = grant.kind === "open" ? "open" : "personal";
    const canBeMailed = hub.notices.sends.mail;
    const [notice, name] = [noticeOf(room), holderOf(room, grant)];
    return { question, notice, level, language, recipients, link, name, asksName, trainer, canBeMailed };
  },
  async "POST /api/rooms/{room}/join"({ hub, params, body, setCookie }) {
    const { grant, room } = await behind(hub, params.room, body.token);
    const token = await join(hub, room, grant, body);
    setCookie(room.id, token);
    return { token };
  },
  "GET /api/rooms/{room}/page": ({ hub, room, seat }) => pageOf(hub, room, seat),
  "GET /api/rooms/{room}/images/{image}": ({ room, seat, params }) =>
    found(imageNamed(room, seat, params.image), "image"),
  "GET /api/rooms/{room}/live": () => undefined,
  "POST /api/rooms/{room}/answers"({ hub: { crowds }, room, seat, body, spend }) {
    return seat ? takeAnswer(crowds, room, seat, body, () => spend("writing")) : takeChairsAnswer(crowds, room, body);
  },
  "GET /api/rooms/{room}/deck": ({ hub, room, seat, query }) =>
    hub.crowds.deck(room, crowdNamed(room, query.task, seat), seat, query.cast === "true"),
  "POST /api/rooms/{room}/similar": async ({ hub, room, seat, body }) => ({
    cards: await hub.crowds.similar(room, crowdNamed(room, body.task, seat), seat, body.text),
  }),
  "GET /api/rooms/{room}/map": ({ hub, room, seat, query }) =>
    hub.crowds.picture(room, crowdNamed(room, query.task, seat), seat),
  "POST /api/rooms/{room}/translations"({ hub, room, seat, body }) {
    const post = postNamed(room, body.post, seat ? [seat] : room.chairs, !seat);
    return hub.translations.of(room.id, found(post, "post"), body.language);
  },
  async "PATCH /api/rooms/{room}/me"({
    hub,
    room,
    seat,
    grant,
    body: { email, seen, demands, agreesToTraining },
    spend,
  }) {
    // No limit stands in the way of withdrawing.
    if (agreesToTraining) spend("writing");
    if (agreesToTraining !== undefined) await takeConsent(room, seat, grant, agreesToTraining);
    if (email) spend("costly");
    if (demands !== undefined) spend("writing");
    if (demands !== undefined) await takeDemand(room, seat, demands);
    if (email !== undefined) await keepPerson(hub, room, seat.id, { email });
    if (seen !== undefined) await keepPerson(hub, room, seat.id, { seen: Math.min(seen, room.position) });
    return {};
  },
  "POST /api/rooms/{room}/me/links": async ({ hub, room, grant }) => ({
    id: linkOf(grant),
    url: urlOf(hub, room.id, await mintBeside(hub, grant, "link")),
  }),
  async "DELETE /api/rooms/{room}/me/session"({ hub, room, grant, setCookie }) {
    if (purposeOf(grant) === "session") await hub.tokens.revoke([grant]);
    setCookie(room.id, null);
    return {};
  },
  "GET /api/rooms/{room}/me/answers": ({ hub, room, seat }) => copyOfGiven(hub, room, seat),
  async "DELETE /api/rooms/{room}/me"({ hub, room, seat, setCookie }) {
    const erasure = await erase(hub, room, seat);
    setCookie(room.id, null);
    return erasure;
  },
  "GET /api/rooms/{room}/files/{file}": ({ hub, room, seat, params }) => fileIn(hub, room.id, params.file, seat.id),

  "GET /api/home": async ({ hub, owners, account }) => {
    const home = await hub.archive.home();
    return {
      ...home,
      runs: await owners.among(account, home.runs),
      studies: await owners.among(account, await hub.studies.list()),
      sends: hub.notices.sends,
      account: account && { name: account.name, email: account.email },
    };
  },
  async "POST /api/rooms"({ hub, body }) {
    const assessment = body.assessment === undefined ? undefined : await assessmentIn(hub.studies, body.assessment);
    return made(hub, hub.archive.create(body, assessment));
  },
  "GET /api/rooms/{room}/desk": ({ hub, room, query }) => deskOf(hub, room, Number(query.people ?? Infinity)),
  "POST /api/rooms/{room}/acts": ({ hub, room, body }) => takeAct(hub, room, body).then(() => ({})),
  "GET /api/rooms/{room}/people": ({ hub, room, query }) => peopleOf(hub, room, query),
  "POST /api/rooms/{room}/people": ({ hub, room, body }) => seatPeople(hub, room, body),
  async "POST /api/rooms/{room}/invitations"({ hub, room, body }) {
    checkMail(hub);
    const seats = [...new Set(body.seats)].map((seat) => personNamed(room, seat).id);
    await hub.notices.invite(room, seats, body.request);
    return {};
  },
  "DELETE /api/rooms/{room}/people/{seat}": ({ hub, room, params }) => erase(hub, room, personNamed(room, params.seat)),
  "POST /api/rooms/{room}/links": ({ hub, room, body }) => makeLink(hub, room, body.request, body.seat),
  "DELETE /api/rooms/{room}/links/{link}": ({ hub, room, params }) =>
    revokeLink(hub, room, params.link).then(() => ({})),
  "GET /api/runs/{run}": async ({ hub, params }) => found(await hub.archive.describe(params.run), "run"),
  "GET /api/runs/{run}/files/{file}": ({ hub, params }) => fileIn(hub, params.run, params.file),
  "POST /api/runs/{run}/forks": ({ hub, params, body }) => made(hub, hub.archive.fork(params.run, body)),

  async "POST /api/studies"({ hub, owners, body }) {
    // A mediation is part of its consultation, even if the operator ordered it.
    const owner = body.order.kind === "mediation" && (await owners.ownerOf(body.order.consultation));
    if (owner) await owners.give(idFor("study", body.request), owner);
    return { id: await hub.studies.create(body) };
  },
  "GET /api/studies/{study}": ({ hub, params }) => hub.studies.describe(params.study),
  "POST /api/studies/{study}/acts": ({ hub, params, body }) => hub.studies.act(params.study, body).then(() => ({})),
  "DELETE /api/studies/{study}": ({ hub, params }) => hub.studies.remove(params.study).then(() => ({})),
  "GET /api/studies/{study}/files/{file}": ({ hub, params }) => fileOfStudy(hub.studies, params.study, params.file),
  "GET /api/studies/{study}/report": async ({ hub, params }) => ({
    ...(await fileOfStudy(hub.studies, params.study, "report.html")),
    isFramed: true,
  }),
  "GET /api/studies/{study}/brief": ({ hub, params }) => draftedIn(hub.studies, params.study),
  "PUT /api/studies/{study}/brief": async ({ hub, params, body }) => ({
    fault: await hub.archive.faultIn(await editIn(hub.studies, params.study, body.text)),
  }),

  "POST /api/columns": ({ hub, body }) => hub.reviews.call("columns", body),
  "GET /api/consultations/{consultation}": ({ hub, params }) => overviewOf(hub, params.consultation),
  "GET /api/consultations/{consultation}/answers": ({ hub, params, query }) =>
    pageIn(hub, "answers", params.consultation, query),
  "GET /api/consultations/{consultation}/sample": ({ hub, params, query }) =>
    pageIn(hub, "sample", params.consultation, query),
  "GET /api/consultations/{consultation}/flags": ({ hub, params, query }) =>
    pageIn(hub, "flags", params.consultation, query),
  "GET /api/consultations/{consultation}/points": ({ hub, params, query }) =>
    pageIn(hub, "points", params.consultation, query),
  "GET /api/consultations/{consultation}/history": ({ hub, params, query }) =>
    pageIn(hub, "history", params.consultation, query),
  "POST /api/consultations/{consultation}/changes": ({ hub, params, body }) => saveTo(hub, params.consultation, body),
  "POST /api/consultations/{consultation}/sheets": ({ hub, params, body }) => saveTo(hub, params.consultation, body),
  "POST /api/consultations/{consultation}/erasures": ({ hub, params, body }) =>
    eraseFrom(hub, params.consultation, body.response).then(() => ({})),
  "GET /api/consultations/{consultation}/files/{file}": ({ hub, params }) =>
    fileOfConsultation(hub, params.consultation, params.file),
  "GET /api/consultations/{consultation}/report": async ({ hub, params }) => ({
    ...(await fileOfConsultation(hub, params.consultation, "report.html")),
    isFramed: true,
  }),
};
