import { figure, shareOf } from "../phrases.ts";
import type { Consultation, Count } from "../shape.ts";
import { type Block, numbers, table } from "./blocks.ts";

/** Counts with their shares of a whole, and again without campaigns if there were any. */
export function countsTable(
  view: Consultation,
  { caption, head, whole }: { caption: string; head: string; whole: Count },
  rows: readonly { label: string; count: Count }[],
): Block[] {
  const hasCampaigns = view.campaigns.length > 0;
  return table({
    caption,
    columns: [
      { head },
      ...numbers("Responses"),
      { head: "Share" },
      ...(hasCampaigns ? numbers("Without campaigns") : []),
    ],
    rows: rows.map(({ label, count: { all, withoutCampaigns } }) => [
      label,
      figure(all),
      { text: shareOf(all, whole.all), share: whole.all > 0 ? all / whole.all : 0 },
      ...(hasCampaigns ? [`${figure(withoutCampaigns)} (${shareOf(withoutCampaigns, whole.withoutCampaigns)})`] : []),
    ]),
  });
}

export const answeredInWords = ({ all, withoutCampaigns }: Count, { respondents }: Consultation): string =>
  `Answered in ${figure(all)} of the ${figure(respondents.all)} responses${all === withoutCampaigns ? "" : `, or ${figure(withoutCampaigns)} without campaigns`}.`;
