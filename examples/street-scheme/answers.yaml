# The committee's choice of a trial: folkmoot assess answers.yaml --out assessment
decision: Whether to close Marlow Street to cars at weekends for a year (an invented case)
stakes: moderate
legal: general
reversibility: easy
affected: vulnerable
data: public
appeal: limited
notes:
  stakes: Shops' takings, bus journeys and traffic past a school may all change.
  reversibility: The order can be withdrawn at a week's notice.
  affected: Disabled shoppers would lose the nearest parking bays.
  appeal: Anyone may object for six months, but the same committee hears it.
