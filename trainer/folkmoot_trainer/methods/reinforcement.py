"""Group relative policy optimisation (Shao and others, 2024), on episodes that the engine plays and scores.

Before each step the policy is written out, and the engine answers `play` with at most a batch of groups. A group is
one seat's call at one point in a case, from each rollout: `{prompt, reply, reward}`, in tokens. A rollout that ended
before that point has no tokens, and still counts towards the group's mean.
"""

import hashlib
import os
from pathlib import Path
from typing import Any

from datasets import Dataset
from trl import GRPOConfig, GRPOTrainer

from ..adapters import adapted, export
from ..job import Job
from ..line import Line
from ..loop import arguments_for, train

IDLE: dict[str, Any] = {"prompt": [], "reply": [], "reward": 0}


class Reinforcement(Job):
    policy: Path
    steps: int
    rollouts: int


def digest_of(model: Any) -> str:
    """Of the adapters, so that the engine can find episodes that this very policy has already played."""
    tuned = (weight.detach().float().cpu().numpy() for weight in model.parameters() if weight.requires_grad)
    return hashlib.sha256(b"".join(weight.tobytes() for weight in tuned)).hexdigest()


class Rollouts:
    """TRL's `rollout_func`, which gives one group each time."""

    def __init__(self, job: Reinforcement, line: Line) -> None:
        self.job, self.line, self.step = job, line, -1
        self.groups: list[list[dict[str, Any]]] = []

    def __call__(self, _prompts: list[str], trainer: Any) -> dict[str, Any]:
        if self.step != trainer.state.global_step:
            self.step = trainer.state.global_step
            export(trainer.model, self.job.base, self.job.policy)
            self.groups = self.line.ask("play", step=self.step, policy=digest_of(trainer.model))
        group = self.groups.pop() if self.groups else [IDLE] * self.job.rollouts
        return {
            "prompt_ids": [one["prompt"] or [0] for one in group],
            "completion_ids": [one["reply"] or [0] for one in group],
            "env_mask": [[1] * len(one["reply"]) or [0] for one in group],
            "logprobs": None,
            "earned": [one["reward"] for one in group],
        }


def reward(earned: list[float], **_: Any) -> list[float]:
    return earned


def run(given: str, line: Line) -> None:
    os.environ["TRL_EXPERIMENTAL_SILENCE"] = "1"
    job = Reinforcement.model_validate_json(given)
    places = job.steps * job.batch
    one_group_at_a_time = {
        "per_device_train_batch_size": job.rollouts,
        "gradient_accumulation_steps": job.batch,
        "steps_per_generation": 1,
        "num_generations": job.rollouts,
    }
    # Each call weighs the same, so that a choice of one token is not drowned by the talk around it.
    arguments = GRPOConfig(**arguments_for(job, places) | one_group_at_a_time, loss_type="grpo")
    trainer = GRPOTrainer(
        **adapted(job),
        args=arguments,
        train_dataset=Dataset.from_dict({"prompt": [""] * places}),
        reward_funcs=reward,
        rollout_func=Rollouts(job, line),
    )
    train(trainer, job, line)
    export(trainer.model, job.base, job.out)
