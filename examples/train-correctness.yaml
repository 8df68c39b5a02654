title: Can a small model learn to read a payoff table?
model: { spec: "local:HuggingFaceTB/SmolLM2-135M-Instruct", temperature: 0 }
signal: correctness
brief:
  question: Which action should you choose?
  seats: [{ name: Ann }, { name: Bob, strategy: random }]
  mind: { thinking: false, reasoning: false, memory: false }
  agenda:
    - play: { game: { generate: { actions: 2 } } }
cases: { train: 100, test: 30 }
training: { layers: 20, batch: 2 }
