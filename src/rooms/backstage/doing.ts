import type { Journal } from "../../core/journal.ts";
import type { ModelInfo } from "../../core/model.ts";
import type { Cast } from "../../core/sitting.ts";
import { counted } from "../../formats/wording.ts";
import { setupOf } from "../../report/setup.ts";
import { estimateOf } from "../../run/estimate.ts";
import { Progress } from "../../run/progress.ts";
import { outlookWith } from "../../run/sitting.ts";

/** No time is shown, so the plan needs only its tasks' names, and no model is loaded to learn its speed. */
const ANY_MODEL: ModelInfo = { spec: "", recipient: null, contextTokens: 8192, price: null, small: false };

/** The same cast, and a line that says what it is at, or null while it waits for people. */
export async function followed(journal: Journal, cast: Cast): Promise<{ cast: Cast; doing(): string | null }> {
  const { record } = journal;
  const setup = setupOf(record);
  const progress = new Progress(estimateOf(setup.agenda, await outlookWith(record, setup, [ANY_MODEL])), record.events);
  journal.listen((event) => progress.see(event));
  const underWay = { answers: 0, readings: 0 };
  const counting =
    <Given extends unknown[], Value>(kind: keyof typeof underWay, work: (...given: Given) => Value) =>
    async (...given: Given): Promise<Awaited<Value>> => {
      underWay[kind]++;
      try {
        return await work(...given);
      } finally {
        underWay[kind]--;
      }
    };
  const { embed, compare, forecast } = cast.instruments;
  return {
    cast: {
      ...cast,
      participantFor(seat) {
        const { source, answer } = cast.participantFor(seat);
        return { source, answer: counting("answers", answer) };
      },
      instruments: {
        embed: counting("readings", embed),
        compare: counting("readings", compare),
        forecast: counting("readings", forecast),
      },
    },
    doing() {
      const { answers, readings } = underWay;
      if (answers + readings === 0) return null;
      return `${progress.status.doing}${answers > 0 ? `: ${counted(answers, "answer")} to go` : ""}`;
    },
  };
}
