# The board's choice of a tool: folkmoot assess answers.yaml --audit audit --out assessment
decision: Whether the court service buys a tool that summarises case files (an invented case)
stakes: high
legal: general
reversibility: likely
affected: vulnerable
data: personal
appeal: limited
notes:
  stakes: A fact left out of a summary can lose someone their case.
  reversibility: The contract can be ended after twelve months.
  affected: The errors fall mostly on litigants with no lawyer.
  data: The board's own deliberation reads no case file.
