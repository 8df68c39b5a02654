import { z } from "zod";
import { LEVELS } from "../../core/level.ts";
import { counts, fileName, form, id, language, part, request, source, time, token } from "./basics.ts";

// What a participant sends and is shown. No reply holds the id of another person's seat.

const marker = z.object({
  marker: z.enum([
    "demand",
    "left-behind",
    "corrections",
    "no-progress",
    "participation",
    "unequal-voice",
    "few-reasons",
    "talking-past",
    "further-apart",
    "reason-index",
    "model-down",
    "embedder-down",
  ]),
  count: z.number(),
  of: z.number(),
  group: z.string().optional(),
});

export const roomState = z.object({
  id,
  question: z.string(),
  notice: z.string().nullable(),
  language,
  /** `waiting` until the facilitator opens it. */
  phase: z.enum(["waiting", "open", "finished"]),
  recipients: z.array(z.string()).describe("The services that receive people's words. Empty if none does."),
  level: z.enum(LEVELS).nullable().describe("How far models may take part, if that was set."),
  trainer: z
    .string()
    .nullable()
    .describe("Who would train models on the answers of those who agree, if people are asked."),
  people: z.int(),
  agents: z.array(z.string()).describe("The names of the members that are not people."),
  paused: z.boolean(),
  stopped: z.boolean().describe("Whether its agenda has met a dead end, so that no more steps will open."),
  mediator: z.enum(["model", "person"]).nullable().describe("Null if no step has a mediator."),
  markers: z.array(marker).describe("Why the room has asked for a human mediator."),
  demands: z.object({ count: z.int(), needed: z.int() }),
  files: z.array(fileName).describe("What the caller may download now."),
});

export const receipt = z.object({ position: z.int(), hash: z.string() });

export const post = z
  .object({
    id: id.describe("Names the answer, for moderating or translating it."),
    name: z.string().nullable().describe("Null if it is anonymous."),
    seed: z.literal(true).optional().describe("The step began with it, so it has no author."),
    source,
    mine: z.boolean(),
    form,
    value: z.unknown(),
    item: z.string().optional(),
    kind: z.string().optional(),
    about: z.string().optional().describe("The item that it responds to."),
    state: z.enum(["shown", "waiting", "removed"]),
    reason: z.string().nullable().describe("The moderator's."),
    ruled: z.literal(true).optional().describe("The moderator has accepted or removed it."),
    flags: z.array(
      z.object({
        flag: z.enum(["off-topic", "contradicted", "unsupported"]),
        claim: z.string(),
        passage: z.object({ title: z.string(), text: z.string() }).nullable(),
      }),
    ),
    tally: counts.optional().describe("People's votes on it, for its author and the facilitator."),
  })
  .meta({ id: "Post" });

const anyTask = {
  id,
  title: z.string().nullable(),
  chair: z.string().nullable().describe("For the facilitator: the role in which they are asked, if not their own."),
  open: z.boolean(),
  owed: z.boolean(),
  deadline: time.nullable(),
  overdue: z
    .literal(true)
    .optional()
    .describe("The deadline passed during an outage, so it waits for the facilitator."),
  secret: z.boolean(),
  show: z.array(part),
};

const hearing = {
  hearers: z.array(z.string()).optional().describe("If only some hear it: their names, unless there are many."),
  toAuthor: z.literal(true).optional().describe("Whoever began the thread hears it too."),
};

const askTask = z.object({
  ...anyTask,
  mode: z.literal("ask"),
  purpose: z.enum(["move", "talk"]).optional().describe("In a game."),
  heardBy: z.enum(["all", "some", "nobody"]).describe("Who else hears the answer."),
  ...hearing,
  form,
  given: z.unknown().describe("The caller's answer so far, or null."),
  estimate: z.unknown().describe("What the caller's proxy, a model, answered in their place, or null."),
});

const boardTask = z.object({
  ...anyTask,
  mode: z.literal("board"),
  kinds: z.array(
    z.object({
      kind: z.string(),
      title: z.string().nullable(),
      form,
      about: z.string().nullable(),
      heardBy: z.enum(["all", "some", "nobody"]),
      ...hearing,
      final: z.boolean(),
      anonymous: z.boolean(),
      secret: z.boolean(),
      crowd: z.boolean().describe("If so, what it responds to is dealt from the deck, and only one's own are posts."),
    }),
  ),
  posts: z.array(post).describe("Oldest first."),
  omitted: z.int().optional().describe("How many older posts by others were left out of a very long board."),
  offers: z
    .array(z.object({ kind: z.string(), about: z.string().optional(), item: z.string().optional(), owed: z.boolean() }))
    .describe("What the caller may send now. One with an item changes that post."),
});

export const task = z.discriminatedUnion("mode", [askTask, boardTask]).meta({ id: "Task" });

const anyNews = { position: z.int(), time };

export const news = z
  .discriminatedUnion("type", [
    z.object({ ...anyNews, type: z.literal("told"), parts: z.array(part) }),
    z.object({ ...anyNews, type: z.literal("opened"), title: z.string() }),
    z.object({ ...anyNews, type: z.literal("closed"), title: z.string(), posts: z.array(post) }),
    z.object({ ...anyNews, type: z.literal("finished"), parts: z.array(part).describe("The outcome, in brief.") }),
    z.object({
      ...anyNews,
      type: z.literal("acted"),
      act: z.enum([
        "began",
        "paused",
        "unpaused",
        "took-chair",
        "left-chair",
        "deadline",
        "overdue",
        "closed",
        "removed",
        "accepted",
        "seated-agent",
        "human-wanted",
        "erased",
        "set-aside",
      ]),
      subject: z.string().nullable().describe("The step's title, the chair's role, the agent's name or the marker."),
      at: time.nullable().describe("A new deadline."),
      reason: z.string().nullable(),
      steps: z.array(z.string()).optional().describe("The steps in which an erasure set the caller's answers aside."),
      times: z.int().optional().describe("How many posts were accepted in a row, if several."),
    }),
  ])
  .meta({ id: "News" });

const briefing = z.array(z.object({ topic: z.string(), parts: z.array(part) }));

const game = z.object({
  standing: briefing.describe("The rules, and the caller's payoffs and aim."),
  before: z.array(post).optional().describe("In a negotiation, what was said in the last round, oldest first."),
  result: z.array(part).describe("Of the last turn."),
  talk: z.array(post).describe("What has been said since, oldest first."),
});

export const page = z.object({
  room: roomState,
  position: z.int().describe("Of the last event that this page takes in."),
  me: z.object({
    name: z.string(),
    email: z.string().nullable(),
    canBeMailed: z.boolean().describe("Whether the server sends mail at all."),
    demands: z.boolean(),
    agreesToTraining: z.boolean(),
    seen: z.int().describe("News after this position is new to them."),
    persona: z.string().nullable(),
  }),
  briefing,
  game: game.nullable().describe("While the last thing asked of anyone was a move or a message in a game."),
  tasks: z.array(task).describe("Those that are open, then boards that have closed."),
  news: z.array(news).describe("Oldest first."),
});

export const door = z.object({
  question: z.string(),
  notice: z.string().nullable(),
  level: roomState.shape.level,
  language,
  recipients: z.array(z.string()),
  link: z.enum(["open", "personal"]).describe("A personal link has now signed its holder in."),
  name: z
    .string()
    .nullable()
    .describe("Whose seat a personal link leads to. Null if it is open or the seat is unnamed."),
  asksName: z.boolean(),
  trainer: roomState.shape.trainer,
  canBeMailed: z.boolean(),
});

const email = z.email().max(254);

export const joining = z.strictObject({
  token,
  request,
  name: z.string().trim().min(1).max(80).optional(),
  email: email.optional(),
});

export const answer = z.strictObject({
  task: id,
  kind: z.string().max(200).optional(),
  about: z.string().max(200).optional(),
  item: z.string().max(200).optional(),
  value: z.unknown(),
  request,
});

export const preferences = z.strictObject({
  email: email.nullable().optional(),
  seen: z.int().min(0).optional(),
  demands: z.boolean().optional(),
  agreesToTraining: z.boolean().optional(),
});

const card = z.object({ id, item: z.string(), text: z.string(), source, flags: post.shape.flags });

export const deck = z.object({
  cards: z.array(card).describe("The next few to vote on, drawn by priority."),
  left: z.int(),
  cast: z.array(card.extend({ value: z.unknown() })).describe("With `cast=true`, what the caller has voted on."),
  voted: z.int(),
});

export const similar = z.object({ cards: z.array(card).describe("Statements that say much the same, closest first.") });

const place = z.tuple([z.number(), z.number()]);
const voted = z.object({ id, text: z.string(), source, all: counts, byGroup: z.array(counts) });

export const picture = z.object({
  people: z.int(),
  votes: z.int(),
  agentVotes: z.int().describe("Counted apart, and in no tally or group."),
  finding: z.enum(["clear", "loose", "none"]),
  groups: z.array(
    z.object({
      name: z.string(),
      size: z.int(),
      centre: place,
      stands: z.array(voted.extend({ side: z.enum(["agree", "disagree"]) })),
    }),
  ),
  dots: z.array(z.tuple([z.number(), z.number(), z.int()])).describe("A sample of people: x, y, and a group or -1."),
  you: z.object({ place, group: z.string().nullable() }).nullable(),
  common: z.array(voted),
  divisive: z.array(voted),
  tallies: z.record(z.string(), counts).optional().describe("For the facilitator: by item."),
  stalled: z.literal(true).optional().describe("It is behind the votes, and no worker is drawing it."),
});

export const translation = z.object({ text: z.string(), model: z.string() });

export const erasure = z.object({
  events: z.int().describe("How many were blanked."),
  remains: z.array(z.enum(["tallies", "wording", "paraphrases", "copies"])).describe("What erasing cannot take back."),
});

export type RoomState = z.infer<typeof roomState>;
export type Post = z.infer<typeof post>;
export type Task = z.infer<typeof task>;
export type News = z.infer<typeof news>;
export type Game = z.infer<typeof game>;
export type Page = z.infer<typeof page>;
export type Card = z.infer<typeof card>;
export type Deck = z.infer<typeof deck>;
export type Picture = z.infer<typeof picture>;
export type Erasure = z.infer<typeof erasure>;
