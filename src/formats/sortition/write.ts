import type { Drawing, Volunteer } from "../../choice/sortition/shape.ts";
import { textCell } from "../../core/csv.ts";

/** The byte-order mark makes Excel read it as UTF-8. */
export function panelCsv({ panel, chances, quotas, replacement }: Drawing, pool: readonly Volunteer[]): string {
  const features = [...new Set(quotas.map(({ feature }) => feature))];
  const traitsOf = new Map(pool.map(({ id, traits }) => [id, traits]));
  const rows = panel.map((id) => [
    id,
    ...features.map((feature) => traitsOf.get(id)?.[feature] ?? ""),
    (chances[id] as number).toFixed(6),
    ...(replacement ? [replacement.added.includes(id) ? "new" : "kept"] : []),
  ]);
  const head = ["id", ...features, "chance", ...(replacement ? ["seat"] : [])];
  const line = (cells: string[]): string =>
    cells.map((text) => (/^\w[\w.-]*$/.test(text) ? text : textCell(text))).join(",");
  return `\ufeff${[head, ...rows].map(line).join("\r\n")}\r\n`;
}
