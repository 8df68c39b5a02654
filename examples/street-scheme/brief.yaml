# folkmoot rehearse brief.yaml --scripted    the formulas alone, on 100 seeds, with no model
# folkmoot rehearse brief.yaml               models take the seats
# folkmoot run brief.yaml --seat Traders     play one part yourself
question: Should Marlow Street close to cars at weekends?
notice: The council, the street, its people and every figure are invented.
background: [paper.md]
seats:
  - name: Traders
    persona: Sixty independent shops that fear losing customers who drive.
  - name: Orchard Road residents
    persona: Households on the side street that would take the displaced traffic.
  - name: Bus company
    persona: Runs three routes along the street, on thin margins.
agenda:
  - scenario:
      periods: [Spring, Summer, Autumn, Winter]
      options: # The first is the baseline. Formulas can name what an option sets.
        - name: Leave it open
        - name: Close it fully
          description: No traffic at weekends, and buses are diverted.
          set: { calm: 1, no_cars: 1, diverted: 1 }
          effects: { access: -25 }
        - name: Buses only
          description: No cars at weekends, but buses still run through.
          set: { calm: 0.6, no_cars: 1 }
          effects: { access: -10 }
      assumptions: # Each seed draws one value from each range. No seat is told it.
        walkers: { label: New visitors on foot, low: 0, high: 30, unit: points }
        drivers: { label: Trade lost with the cars, low: 2, high: 10, likely: 5, unit: points }
        displaced: { label: Traffic that moves to Orchard Road, low: 10, high: 45, unit: points }
      indicators: # In a formula, an indicator's own name is its last value.
        footfall:
          start: 100
          min: 60
          max: 150
          unit: index
          formula: footfall + (100 + calm * walkers - footfall) / 2 # Half way to its new level.
        takings:
          label: Shop takings
          start: 100
          min: 75
          max: 125
          unit: index
          formula: 100 + 0.6 * (footfall - 100) - no_cars * drivers
        side_traffic:
          label: Traffic on Orchard Road
          start: 100
          min: 60
          max: 180
          unit: index
          formula: side_traffic + (100 + no_cars * displaced - side_traffic) / 2
        bus_delay:
          start: 4
          min: 0
          max: 20
          unit: minutes
          formula: bus_delay + (4 + 6 * diverted - 2 * no_cars - bus_delay) / 2
        access:
          label: Access for disabled people
          start: 70
          min: 0
          max: 100
        support:
          label: Public support
          start: 50
          min: 0
          max: 100
          unit: "%"
          formula: support + (footfall - 100) / 4 - (side_traffic - 100) / 15
          referee: 1 # The referee may move it this far in a season.
      shocks:
        - name: A wet season
          chance: 0.25
          effects: { footfall: -3 - 5 * calm }
        - name: Roadworks on the bypass
          chance: 0.15
          once: true
          effects: { side_traffic: 10 + 15 * no_cars, bus_delay: 3 }
      stakeholders: # A negative stake is a loss when that indicator rises.
        - name: Traders
          stakes: { takings: 1 }
          actions:
            - name: Hold a street market
              when: no_cars and support >= 48
              effects: { footfall: 2 * calm, side_traffic: 3 }
            - name: Campaign for free parking
              when: no_cars and takings < 98
              effects: { takings: 1.5, support: -4 }
        - name: Orchard Road residents
          stakes: { side_traffic: -2, footfall: 1 }
          actions:
            - name: Petition for planters
              when: side_traffic > 115
              effects: { side_traffic: -10, support: -3 }
        - name: Bus company
          stakes: { bus_delay: -2, footfall: 1 }
          actions:
            - name: Cut a weekend route
              when: bus_delay > 7
              once: true
              effects: { bus_delay: -2, footfall: -4, access: -5 }
        - name: Disabled shoppers # No actions, so no seat, but their losses count.
          stakes: { access: 3, bus_delay: -1 }
        - name: Visitors on foot
          stakes: { footfall: 1 }
      badEnd: takings < 97 or support < 40
