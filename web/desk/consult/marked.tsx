import { Fragment, type ReactNode } from "react";
import type { Span } from "../../../src/opinion/spans.ts";

export interface Marking {
  span: Span;
  /** False where the theme is nearly raised. */
  has: boolean;
  /** The theme's number in the list beside the text. */
  number?: string;
}

/** A text with passages highlighted. They may overlap. */
export function Marked({ text, markings }: { text: string; markings: Marking[] }): ReactNode {
  const cuts = [...new Set([0, text.length, ...markings.flatMap(({ span }) => span)])].sort((a, b) => a - b);
  return (
    <p className="words" dir="auto">
      {cuts.slice(1).map((to, at) => {
        const from = cuts[at] as number;
        const over = markings.filter(({ span }) => span[0] <= from && to <= span[1]);
        const piece = text.slice(from, to);
        return (
          <Fragment key={from}>
            {over.length === 0 ? piece : <mark className={over.some(({ has }) => has) ? "" : "nearly"}>{piece}</mark>}
            {over.map(({ span, number }) => span[1] === to && number && <sup key={number}>{number}</sup>)}
          </Fragment>
        );
      })}
    </p>
  );
}
