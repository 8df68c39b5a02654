import { count } from "../../phrases.ts";
import { clipped } from "../../quoting.ts";
import { inline } from "../direction.ts";
import { dayOf, signatureOf } from "../phrases.ts";
import type { Consultation } from "../shape.ts";
import { bullets, type Chapter, type Outline, panel, sentences } from "./blocks.ts";
import { breakdownsChapter } from "./breakdowns.ts";
import { historyChapter } from "./history.ts";
import { methodChapter } from "./method.ts";
import { pointsChapter } from "./points.ts";
import { closedChapter, respondentsChapter } from "./respondents.ts";
import { statementChapter } from "./statement.ts";
import { summaryChapter } from "./summary.ts";
import { overviewChapter, questionChapters } from "./themes.ts";

export interface About {
  /** The hash of the record's last event. */
  head: string;
  notices: readonly string[];
}

const OUTSTANDING = "Still to do before signing";

/** Every word of the report. The page and the Word file only set it. */
export function outlineOf(view: Consultation, { head, notices }: About): Outline {
  const signed = view.status === "signed" ? view.signed : null;
  // It comes last, so that signing changes no chapter's number.
  const outstanding: Chapter[] =
    signed || view.outstanding.length === 0
      ? []
      : [{ id: "outstanding", title: OUTSTANDING, blocks: bullets(view.outstanding) }];
  const chapters = [
    respondentsChapter(view),
    ...closedChapter(view),
    ...overviewChapter(view),
    ...questionChapters(view),
    ...pointsChapter(view),
    ...breakdownsChapter(view),
    ...statementChapter(view),
    methodChapter(view, head),
    historyChapter(view),
    ...outstanding,
  ];
  const standing = signed
    ? panel("official", "Signed off", `By ${signatureOf(signed)}`)
    : panel(
        "caution",
        "Draft",
        sentences(
          "No officer has signed this report off, and its themes, counts and quotations may change.",
          outstanding.length > 0 && `See “${OUTSTANDING}”, at the end.`,
        ),
      );
  const marked = (title: string): string => (signed ? title : `Draft: ${inline(title)}`);
  return {
    kicker: "Consultation report",
    title: marked(view.title),
    byline: `${count(view.respondents.all, "response")}, analysed on ${dayOf(view.date)}`,
    runningHead: marked(clipped(view.title, 85)),
    front: [standing, ...notices.map((notice) => panel("caution", "Notice", notice))],
    summary: summaryChapter(view),
    contents: "Contents",
    chapters: chapters.map((chapter, index) => ({ ...chapter, title: `${index + 1}. ${inline(chapter.title)}` })),
  };
}
