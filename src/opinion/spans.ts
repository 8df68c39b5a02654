/** A stretch of a text, in UTF-16 code units. */
export type Span = readonly [from: number, to: number];

export const overlaps = (a: Span, b: Span): boolean => a[0] < b[1] && b[0] < a[1];
