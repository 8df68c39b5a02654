# A court service rehearses its options: folkmoot rehearse brief.yaml --out rehearsal
question: Should the court service use an AI tool to summarise case files?
notice: The court service and all its figures are invented. Every seat is simulated.
background: [paper.md]
level: ai-assists
seats:
  - name: Judges
    persona: Want less reading and a shorter backlog, but will not trust a summary that misses facts.
  - name: Clerks' union
    persona: Fear job losses and extra checking work.
  - name: Advice charities
    persona: Help litigants who have no lawyer, and fear that summaries will leave out their side.
agenda:
  - scenario:
      periods: [First half-year, Second half-year, Third half-year]
      options:
        - Keep reading by hand
        - { name: Pilot in two courts, description: A clerk checks every summary., set: { reach: 0.25, checked: 0.9 } }
        - { name: Use it in every court, description: Summaries get spot checks., set: { reach: 1, checked: 0.2 } }
      assumptions:
        saving: { label: Cases cleared in a half-year by the tool at full reach, low: 100, high: 700 }
        misses: { label: Summaries in 100 that miss a fact, low: 2, high: 12 }
      indicators:
        backlog:
          start: 4000
          min: 0
          max: 8000
          unit: cases
          formula: backlog + 100 - reach * saving
        errors:
          label: Missed facts that reach a judge
          start: 0
          min: 0
          max: 20
          unit: in 100 cases
          formula: reach * misses * (1 - checked)
        trust: { label: Public trust, start: 60, min: 0, max: 100, formula: trust - errors, referee: 2 }
        morale: { label: Clerks' morale, start: 55, min: 0, max: 100, formula: morale - 4 * reach }
      shocks:
        - { name: A surge in claims, chance: 0.25, effects: { backlog: 300 } }
      stakeholders:
        - name: Judges
          stakes: { backlog: -1, errors: -1 }
          actions:
            - name: Read every file in full anyway
              when: errors > 2
              effects: { backlog: 200 * reach, errors: -2 }
        - name: Clerks' union
          stakes: { morale: 1 }
          actions:
            - { name: Work to rule, when: morale < 52, effects: { backlog: 150, morale: 2 } }
        - name: Advice charities
          stakes: { errors: -1, trust: 1 }
          actions:
            - name: Publish cases of missed facts
              when: errors > 4
              effects: { errors: -2, trust: -1 }
        - name: Claimants who are waiting
          stakes: { backlog: -1 }
      badEnd: backlog > 4500 or trust < 45
