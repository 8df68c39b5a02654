title: Does a frozen model play better from soft tokens of a picture than from text?
# The model never changes. It is tested with these settings, first with text and then with the projector.
model: { spec: "local:HuggingFaceTB/SmolLM2-135M-Instruct", temperature: 0 }
signal:
  observations: { concept: equilibrium }
brief:
  question: Which action should you choose?
  seats: [{ name: Ann }, { name: Bob }]
  # Each player chooses at once.
  mind: { thinking: false, reasoning: false, memory: false }
  agenda:
    # Each seed draws other payoffs and other names for the actions. Each game has one pure equilibrium.
    - play: { game: { generate: { actions: 2 } }, names: shuffled, observe: image }
cases: { train: 300, test: 20 }
training: { epochs: 5 }
