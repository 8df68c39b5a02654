# For contrast, a decision on a person's rights: folkmoot assess one-case.yaml
decision: Judgment in a single small claim (an invented case)
stakes: moderate
legal: individual
reversibility: likely
affected: participants
data: special
appeal: full
