title: Can a small model learn to play the equilibrium?
# The base and the tuned model are both tested with these settings.
model: { spec: "local:HuggingFaceTB/SmolLM2-135M-Instruct", temperature: 0 }
signal:
  actions: { concept: equilibrium }
brief:
  question: Which action should you choose?
  seats: [{ name: Ann }, { name: Bob }]
  # Each player reasons in one sentence, and then chooses.
  mind: { thinking: false, memory: false }
  agenda:
    # Each seed draws other payoffs and other names for the actions. Each game has one pure equilibrium.
    - play: { game: { generate: { actions: 2 } }, names: shuffled }
cases: { train: 200, test: 60 }
training: { layers: 20 }
