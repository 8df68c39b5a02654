# Copy this beside the folder that survey-rooms.ts filled.
model: local:HuggingFaceTB/SmolLM2-135M-Instruct
signal:
  people: { from: survey-rooms, tune: proxies }
cases: { train: 12, test: 8 }
general: false
training: { batch: 2, rate: 0.001 }
