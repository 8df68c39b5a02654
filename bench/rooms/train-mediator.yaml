# Copy this beside the folder that survey-rooms.ts filled.
model: local:HuggingFaceTB/SmolLM2-135M-Instruct
signal:
  people: { from: survey-rooms, tune: mediator }
cases: { train: 4, test: 8 }
training: { batch: 2 }
