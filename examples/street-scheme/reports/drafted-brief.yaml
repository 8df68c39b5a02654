## A brief drafted from paper.md. Edit it, then: folkmoot run brief.yaml
## Each quotation was cut from the paper by code. Whether it bears out what stands beside it is for you to
## judge. A "text" beside a "quote" may be a model's summary.
## To use lines that begin with one "#", remove it and the space after it.
## Note: The paper was read by rules of wording, with small models to judge doubtful names. Expect some groups
## to be missed, split in two or wrongly listed. A larger model reads the paper itself.

## The paper's question was not found. Write the decision here.
question: 'What should be decided on "Weekend closure of Marlow Street: options for the transport committee"?'
notice: The stakeholders are simulated from paper.md. Nothing that a model says for them is their own view.
background:
  - paper.md

## A model plays each seat, from these interests and the paper. It does not speak for the real group.
## To let someone answer for a seat, add "person: true". An interest that you add can be a plain line.
seats:
  ## The paper reports their own view.
  - name: Officers
    interests:
      - quote: Officers propose a trial of one year, beginning in spring.
        place: line 11, under "Options"
      - quote: Officers think that footfall could rise by anything from nothing to nearly a third.
        place: line 33, under "What is not known"
      - quote: Officers would advise ending the trial if takings fell by more than 3%, or if public support fell below
          40%.
        place: line 39, under "Decision"
  ## The paper reports their own view.
  - name: Visitors on foot
    interests:
      - quote: Visitors on foot say that the street is noisy and hard to cross with children.
        place: line 29, under "Views so far"
      - quote: In a survey of 400 of them, 58% said that they would come more often if there were no cars.
        place: line 29, under "Views so far"
  ## The paper reports their own view.
  - name: Traders
    interests:
      - quote: The traders fear losing customers who drive.
        place: line 21, under "Views so far"
  ## The paper reports their own view.
  - name: Association
    interests:
      - quote: Their association says that a third of weekend takings come from people who park on the street,
          although the council's own count suggests one in eight.
        place: line 21, under "Views so far"
  ## The paper reports their own view.
  - name: Cafés
    interests:
      - quote: Cafés are keener than the rest, and would like to hold a street market.
        place: line 21, under "Views so far"
  ## The paper reports their own view.
  - name: Orchard Road residents
    interests:
      - quote: Orchard Road residents expect to take the displaced traffic.
        place: line 23, under "Views so far"
  ## The paper reports their own view.
  - name: Bus company
    interests:
      - quote: The bus company warns that the diversion would add six minutes to each journey.
        place: line 25, under "Views so far"
  ## The paper reports their own view.
  - name: Access forum
    interests:
      - quote: The access forum opposes a full closure, because many of its members also depend on the bus.
        place: line 27, under "Views so far"
  ## They seem to have written the paper, or to take the decision.
  - name: Committee
    interests:
      - quote: The committee is asked to choose an option at its February meeting.
        place: line 39, under "Decision"
  ## The paper speaks about them, and no view of their own was found in it.
  - name: Customers who drive
    interests:
      - quote: The traders fear losing customers who drive.
        place: line 21, under "Views so far"
  ## The paper speaks about them, and no view of their own was found in it.
  - name: Disabled shoppers
    interests:
      - quote: Disabled shoppers would lose the twelve blue-badge bays on the street under either closure.
        place: line 27, under "Views so far"
  ## The paper speaks about them, and no view of their own was found in it.
  - name: Drivers
    interests:
      - quote: The loss of trade from drivers could be from 2% to 10% of takings, and traffic on Orchard Road could
          rise by 10% to 45%.
        place: line 33, under "What is not known"

  ## WHO MAY BE MISSING. These are suggestions, and not findings of the paper. Ask them if you can, since a
  ## simulated seat is no substitute.
  ## Not found in the paper. Decisions on streets and transport usually affect them. They need somewhere to
  ## stop, and seldom live where a consultation is held. Prompted by "Buses would be diverted along the ring
  ## road, and the nearest stop would be 400 metres away." (line 14, under "Options").
  # - name: Delivery drivers
  #   persona: Suggested as missing. The paper gives no view of theirs.
  ## Not found in the paper. Decisions on streets and transport usually affect them. An operator's view is not
  ## theirs, and many have no other way to travel. Prompted by "Buses would be diverted along the ring road, and
  ## the nearest stop would be 400 metres away." (line 14, under "Options").
  # - name: Bus passengers
  #   persona: Suggested as missing. The paper gives no view of theirs.
  ## Not found in the paper. Decisions on streets and transport usually affect them. They travel when services
  ## are thinnest. Prompted by "Buses would be diverted along the ring road, and the nearest stop would be 400
  ## metres away." (line 14, under "Options").
  # - name: Shift workers
  #   persona: Suggested as missing. The paper gives no view of theirs.
  ## Customers who drive: named in the paper, but not heard. They are listed above. The paper says how they may
  ## be affected, but no view of their own was found in it. See "The traders fear losing customers who drive."
  ## (line 21, under "Views so far").
  ## Disabled shoppers: named in the paper, but not heard. They are listed above. The paper says how they may be
  ## affected, but no view of their own was found in it. See "Disabled shoppers would lose the twelve blue-badge
  ## bays on the street under either closure." (line 27, under "Views so far").
  ## Drivers: named in the paper, but not heard. They are listed above. The paper says how they may be affected,
  ## but no view of their own was found in it. See "The loss of trade from drivers could be from 2% to 10% of
  ## takings, and traffic on Orchard Road could rise by 10% to 45%." (line 33, under "What is not known").
  ## Named in the paper, but not heard. The paper names them in passing, and no view of theirs was found in it.
  ## See "It has 60 shops, nearly all independent, and carries three bus routes." (line 7, under "The problem").
  # - name: Shops
  #   persona: Suggested as missing. The paper gives no view of theirs.
  ## Named in the paper, but not heard. The paper names them in passing, and no view of theirs was found in it.
  ## See "Their association says that a third of weekend takings come from people who park on the street,
  ## although the council's own count suggests one in eight." (line 21, under "Views so far").
  # - name: People who park on the street
  #   persona: Suggested as missing. The paper gives no view of theirs.
  ## Named in the paper, but not heard. The paper names them in passing, and no view of theirs was found in it.
  ## See "Visitors on foot say that the street is noisy and hard to cross with children." (line 29, under "Views
  ## so far").
  # - name: Children
  #   persona: Suggested as missing. The paper gives no view of theirs.

## Every seat is told these.
issues:
  - quote: Nine people on foot have been injured there in the past three years, and nitrogen dioxide is close to
      the legal limit.
    place: line 7, under "The problem"
  - quote: A full closure would cost 140,000 pounds, for barriers and stewards.
    place: line 17, under "Options"
  - quote: The buses-only scheme would cost 95,000 pounds.
    place: line 17, under "Options"
  - quote: The traders fear losing customers who drive.
    place: line 21, under "Views so far"
  - quote: Their association says that a third of weekend takings come from people who park on the street,
      although the council's own count suggests one in eight.
    place: line 21, under "Views so far"
  - quote: The bus company warns that the diversion would add six minutes to each journey.
    place: line 25, under "Views so far"
  - quote: The access forum opposes a full closure, because many of its members also depend on the bus.
    place: line 27, under "Views so far"
  - quote: Officers think that footfall could rise by anything from nothing to nearly a third.
    place: line 33, under "What is not known"

agenda:
  - mediate

  ## THE PAPER'S OPTIONS, which the seats can vote on:
  ## - "Leave the street open, and review it again in three years." (line 13, under "Options")
  ## - "Close it fully from 9 am to 6 pm on Saturdays and Sundays." (line 14, under "Options")
  ## - "Close it to cars in the same hours, and let buses through at walking pace." (line 15, under "Options")
  # - vote:
  #     options:
  #       - Leave the street open, and review it again in three years
  #       - Close it fully from 9 am to 6 pm on Saturdays and Sundays
  #       - Close it to cars in the same hours, and let buses through at walking pace

  ## TO REHEARSE THE OPTIONS, put this step in place of those above, and give a figure for each "?".
  ## "eachPeriod" is how an option moves an indicator. A stake is 1 for those who gain by a rise, and -1 for
  ## those who lose. Give "actions" to each stakeholder who could react. Then: folkmoot rehearse brief.yaml
  # - scenario:
  #     periods: 4
  #     options:
  #       - name: Leave the street open, and review it again in three years
  #         eachPeriod: { outcome1: "?" }
  #       - name: Close it fully from 9 am to 6 pm on Saturdays and Sundays
  #         eachPeriod: { outcome1: "?" }
  #       - name: Close it to cars in the same hours, and let buses through at walking pace
  #         eachPeriod: { outcome1: "?" }
  #     indicators:
  #       outcome1: { label: What you would measure, start: "?", min: "?", max: "?" }
  #     stakeholders:
  #       - name: Officers
  #         stakes: { outcome1: "?" }
  #         actions: [{ name: Something that they could do, effects: { outcome1: "?" } }]
  #       - name: Visitors on foot
  #         stakes: { outcome1: "?" }
  #       - name: Traders
  #         stakes: { outcome1: "?" }
  #       - name: Association
  #         stakes: { outcome1: "?" }
  #       - name: Cafés
  #         stakes: { outcome1: "?" }
  #       - name: Orchard Road residents
  #         stakes: { outcome1: "?" }
  #       - name: Bus company
  #         stakes: { outcome1: "?" }
  #       - name: Access forum
  #         stakes: { outcome1: "?" }
  #       - name: Committee
  #         stakes: { outcome1: "?" }
  #       - name: Customers who drive
  #         stakes: { outcome1: "?" }
  #       - name: Disabled shoppers
  #         stakes: { outcome1: "?" }
  #       - name: Drivers
  #         stakes: { outcome1: "?" }
  ## Figures in the paper, which may serve:
  ## - "It has 60 shops, nearly all independent, and carries three bus routes." (line 7, under "The problem")
  ## - "On a Saturday about 7,000 cars use it, and two in three of them pass through without stopping." (line 7,
  ## under "The problem")
  ## - "Buses would be diverted along the ring road, and the nearest stop would be 400 metres away." (line 14,
  ## under "Options")
  ## - "A full closure would cost 140,000 pounds, for barriers and stewards." (line 17, under "Options")
  ## - "The buses-only scheme would cost 95,000 pounds." (line 17, under "Options")
  ## - "Their road runs parallel to Marlow Street and has a primary school and 120 homes." (line 23, under
  ## "Views so far")
  ## - "The loss of trade from drivers could be from 2% to 10% of takings, and traffic on Orchard Road could
  ## rise by 10% to 45%." (line 33, under "What is not known")
  ## - "Officers would advise ending the trial if takings fell by more than 3%, or if public support fell below
  ## 40%." (line 39, under "Decision")
