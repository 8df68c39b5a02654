# The real decision, for a room. Agents may argue the absent sides, and only the board votes.
question: Should the court service use an AI tool to summarise case files?
notice: The court service and its board are invented.
background: [paper.md]
level: ai-assists # or, once you have assessed it: assessment: assessment/assessment.json
seats:
  - { name: Chair, person: true }
  - { name: Senior judge, person: true }
  - { name: Lay member, person: true }
  - name: Advice charities
    persona: Help litigants who have no lawyer, and fear that summaries will leave out their side.
agenda:
  - debate: { rounds: 1 }
  - vote:
      among: [Chair, Senior judge, Lay member]
      rule: schulze
      options: [Keep reading by hand, Pilot in two courts, Use it in every court]
