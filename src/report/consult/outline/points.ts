import { groupBy } from "../../../maths/lists.ts";
import { count, list } from "../../phrases.ts";
import { clipped } from "../../quoting.ts";
import { inline } from "../direction.ts";
import { TABLE_FILES } from "../files.ts";
import { type AskedPoint, concernsInWords, figure, HELD_BACK, named, pointsOf } from "../phrases.ts";
import type { Consultation } from "../shape.ts";
import { type Block, type Chapter, heading, note, panel, paragraph, subheading } from "./blocks.ts";

export const POINTS = "One-off points";

/** Points with no concern and no reply, shared among the questions. */
const MOST_PLAIN = 40;
const FEWEST_EACH = 3;

export const replyBlocks = (reply: string): Block[] => (reply ? [panel("official", "Reply", reply)] : []);

/** The point, or why its words are held back. */
export function pointBlocks(point: AskedPoint, { isBrief = false } = {}): Block[] {
  const { id, text, response, concern, heldBack, question, reply } = point;
  const name = `Point ${id}${concern ? `, about ${concern}` : ""}`;
  const reported = question.isReported ? ", reporting an argument that they do not hold" : "";
  const shown: Block[] =
    text === null
      ? paragraph(`${name}: not quoted, because ${HELD_BACK[heldBack ?? "flagged"]}.`)
      : [
          {
            kind: "quotation",
            text: isBrief ? clipped(text, 400) : text,
            by: `${name}.${response === null ? "" : ` Response ${inline(response)}${reported}`}`,
          },
        ];
  return isBrief ? shown : [...shown, ...replyBlocks(reply)];
}

function plainBlocks(points: readonly AskedPoint[], most: number): Block[] {
  const rest = points.filter(({ reply }) => !reply);
  const quotable = rest.filter(({ text }) => text !== null);
  const held = groupBy(
    rest.filter(({ text }) => text === null),
    ({ heldBack }) => HELD_BACK[heldBack ?? "flagged"],
  );
  const reasons = [...held].map(([reason, alike]) => `${figure(alike.length)} because ${reason}`);
  return [
    ...[...points.filter(({ reply }) => reply), ...quotable.slice(0, most)].flatMap((point) => pointBlocks(point)),
    ...note(
      quotable.length > most &&
        `${count(quotable.length - most, "more point is", "more points are")} in ${TABLE_FILES.points}, which has them all.`,
      reasons.length > 0 && `Counted but not quoted: ${list(reasons)}.`,
    ),
  ];
}

export function pointsChapter(view: Consultation): Chapter[] {
  const points = pointsOf(view);
  if (points.length === 0) return [];
  const pressing = points.filter(({ concern }) => concern !== null);
  const others = groupBy(
    points.filter(({ concern }) => concern === null),
    ({ question }) => question,
  );
  const most = Math.max(FEWEST_EACH, Math.floor(MOST_PLAIN / others.size));
  const blocks = [
    ...paragraph(
      `${count(points.length, "point")} that no theme covers ${points.length === 1 ? "was" : "were each"} made by one person, or by hardly anyone else (${view.coding.label}).`,
      "A point can matter however few people made it.",
      "The list can miss some, and is no substitute for reading the responses for risks.",
    ),
    ...(pressing.length > 0 ? [heading("Points that may need action")] : []),
    ...paragraph(concernsInWords(pressing)),
    ...pressing.flatMap((point) => pointBlocks(point)),
    ...(others.size > 0 ? [heading(pressing.length > 0 ? "Other points" : "The points")] : []),
    ...view.questions.flatMap((question) => {
      const own = others.get(question);
      const title = view.questions.length > 1 ? [subheading(`In answer to ${named(question.text, 150)}`)] : [];
      return own ? [...title, ...plainBlocks(own, most)] : [];
    }),
  ];
  return [{ id: "points", title: POINTS, blocks }];
}
