title: Does self-play make a small model a better negotiator?
model: local:HuggingFaceTB/SmolLM2-135M-Instruct
# One model takes both seats. Each seat is rewarded by its own score for the deal, or its threshold if there is none.
signal:
  rewards: { rollouts: 4, casesPerStep: 1 }
brief:
  question: On what terms should the lease be renewed?
  notice: The parties and their scores are invented.
  seats:
    - { name: Landlord, persona: Wants the most for the building and gives way slowly. }
    - { name: Tenant, persona: Wants the lowest costs and is ready to walk away. }
  agenda:
    - negotiate: { game: { generate: { issues: 2, options: 3, passing: 0.4 } }, texts: 2, talk: false }
cases: { train: 8, test: 16 }
training: { batch: 4, layers: 12 }
