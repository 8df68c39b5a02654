import pytest
import torch
from safetensors.torch import load_file
from transformers import AutoModelForCausalLM
from trl.kernels.chunked_logprob import ChunkedLogProbFunction

from folkmoot_trainer.line import Line
from folkmoot_trainer.methods import preferences, reinforcement, supervised

PROMPT = [5, 6, 7]
ANSWERS = [
    {"calls": [{"prompt": PROMPT, "reply": [8]}, {"prompt": [5, 6, 20 + at], "reply": [9, 2]}]} for at in range(6)
]


def chances(folder, prompt=PROMPT):
    with torch.no_grad():
        return AutoModelForCausalLM.from_pretrained(folder)(torch.tensor([prompt])).logits[0, -1].softmax(-1)


def losses(events):
    return [(event["step"], event["loss"]) for event in events if event["event"] == "step"]


def test_the_exported_model_gives_the_taught_replies(job, line, events, base, tmp_path):
    supervised.run(job(ANSWERS, epochs=8), line)
    tuned = tmp_path / "run/model"
    assert chances(base).argmax() != 8
    assert (chances(tuned).argmax(), chances(tuned, [5, 6, 21]).argmax()) == (8, 9)
    assert [step for step, _ in losses(events)] == list(range(1, 25))


def test_only_the_replies_are_scored(job, line, monkeypatch):
    scored, apply = [], ChunkedLogProbFunction.apply
    monkeypatch.setattr(ChunkedLogProbFunction, "apply", lambda *given: scored.append(len(given[0])) or apply(*given))
    supervised.run(job(ANSWERS[:2]), line)
    assert scored == [6]


def test_only_the_last_layers_change(job, line, base, tmp_path):
    supervised.run(job(ANSWERS, layers=1), line)
    before, after = (load_file(folder / "model.safetensors") for folder in (base, tmp_path / "run/model"))
    changed = {name for name in before if not torch.equal(before[name], after[name].float())}
    assert changed == {f"model.layers.1.self_attn.{part}_proj.weight" for part in "qkvo"}


def test_a_resumed_training_equals_an_unbroken_one(job, line, events, tmp_path):
    supervised.run(job(ANSWERS, "whole", epochs=2), line)
    unbroken = losses(events)

    def break_off(event):
        if event["event"] == "step" and event["step"] == 5:
            raise InterruptedError

    broken = job(ANSWERS, "broken", epochs=2, checkpointSeconds=0)
    with pytest.raises(InterruptedError):
        supervised.run(broken, Line(break_off, line.receive))
    (tmp_path / "broken/kept/checkpoint-5").mkdir()
    events.clear()
    supervised.run(broken, line)
    assert events[0] | {"device": ""} == {"event": "began", "device": "", "step": 4, "steps": 6}
    assert dict(losses(events)) == pytest.approx(dict(unbroken))
    torch.testing.assert_close(chances(tmp_path / "broken/model"), chances(tmp_path / "whole/model"))


def test_a_batch_in_parts_learns_as_a_whole_one(job, line, tmp_path):
    for name, size in ("whole", 2), ("parts", 1):
        supervised.run(job(ANSWERS, name, atOnce=size), line)
    torch.testing.assert_close(chances(tmp_path / "parts/model"), chances(tmp_path / "whole/model"), atol=1e-3, rtol=0)


def test_preferences_move_the_odds_to_the_chosen_reply(job, line, base, tmp_path):
    preferences.run(job([{"prompt": PROMPT, "chosen": [8, 2], "rejected": [9, 2]}] * 8, epochs=2), line)
    before, after = chances(base), chances(tmp_path / "run/model")
    assert after[8] / after[9] > 3 * before[8] / before[9]


def test_each_step_plays_the_latest_policy_and_moves_it_to_the_reward(job, events, base, tmp_path):
    odds = []

    def play():
        now = chances(tmp_path / "policy")
        odds.append(float(now[8] / now[9]))
        ended = {"prompt": [], "reply": [], "reward": 0.5}
        return [[{"prompt": PROMPT, "reply": [8], "reward": 1}, {"prompt": PROMPT, "reply": [9], "reward": 0}, ended]]

    reinforcement.run(job(policy=tmp_path / "policy", steps=4, rollouts=3), Line(events.append, play))
    assert [event["step"] for event in events if event["event"] == "play"] == [0, 1, 2, 3]
    assert odds[0] == pytest.approx(float(chances(base)[8] / chances(base)[9]), rel=0.02)
    assert len({event["policy"] for event in events if event["event"] == "play"}) == 4
    assert odds == sorted(set(odds))
