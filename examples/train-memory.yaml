title: Can the embedder learn which memories are of use?
# The embedder to start from.
model: local:sentence-transformers/all-MiniLM-L6-v2
signal: memory
brief:
  # Scripts play for the agents. The chat model is never asked: it decides how much a seat has in sight, and recalls.
  - question: Which action should you choose?
    model: &chat local:HuggingFaceTB/SmolLM2-135M-Instruct
    mind: &mind { memory: true, reflection: false, reasoning: false }
    seats: [{ name: Ann }, { name: Bob }]
    agenda: &game
      - play: { game: { generate: { actions: 3 } }, rounds: 12 }
  - question: Which deal should be made?
    model: *chat
    mind: *mind
    seats: [{ name: Builders }, { name: Council }, { name: Tenants }]
    agenda: &talks
      - negotiate: { game: { generate: { issues: 3, options: 4 } }, mediator: random, texts: 7, talk: false }
# The test has other payoffs and scores, and other names at the table.
unseen:
  - {
      question: Which action should you choose?,
      model: *chat,
      mind: *mind,
      agenda: *game,
      seats: [{ name: Cleo }, { name: Dev }],
    }
  - question: Which deal should be made?
    model: *chat
    mind: *mind
    seats: [{ name: Farmers }, { name: Anglers }, { name: Water board }]
    agenda: *talks
cases: { train: 80, test: 40 }
