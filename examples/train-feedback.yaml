title: Does an evaluator's feedback improve what a small model says in a debate?
model: local:HuggingFaceTB/SmolLM2-135M-Instruct
# The evaluator sits in the observer's seat. For a better judge, add to the seats of each brief, for example:
#   { name: Judge, role: observer, model: "anthropic:claude-sonnet-4-5" }
signal:
  feedback:
    by: evaluator
    criterion: Does the reply give a clear reason that fits its speaker?
brief:
  - &debate
    question: Should the high street close to cars at weekends?
    notice: The people are invented.
    seats:
      - { name: Trader, persona: Runs a small shop and watches every cost. }
      - { name: Parent, persona: Has two young children and no car. }
    agenda: [debate: { rounds: 1 }]
  - { <<: *debate, question: Should the library stay open on Sundays? }
  - { <<: *debate, question: Should parking in the town centre be free? }
  - { <<: *debate, question: Should the old market hall become a nursery? }
unseen:
  - { <<: *debate, question: Should buses run all night? }
  - { <<: *debate, question: Should the town raise its tax to mend the playgrounds? }
cases: { train: 4, test: 4 }
training: { layers: 12, batch: 2 }
