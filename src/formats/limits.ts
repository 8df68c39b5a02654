/** What Folkmoot reads at most. docs/input.md states the same figures. */
export const limits = {
  fileMegabytes: 100,
  unzippedMegabytes: 300,
  workbookCells: 100_000_000,
  workbookCharacters: 1_000_000_000,
  rows: 2_000_000,
  /** No file within the limit holds more records that have fields. */
  listItems: 5_000_000,
  columns: 5_000,
  cells: 30_000_000,
  cellCharacters: 100_000,
  nesting: 32,
} as const;

/** Votes in plain CSV are read as a stream, so there may be more. docs/conversations.md states the same figures. */
export const voteLimits = {
  fileMegabytes: 2_000,
  votes: 20_000_000,
  people: 2_000_000,
  statements: 50_000,
} as const;

export const megabyte = 1024 * 1024;
