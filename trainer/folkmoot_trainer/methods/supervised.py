"""Supervised tuning. A row is one answer: `{calls: [{prompt, reply}]}` in tokens. Only the replies are learnt."""

from typing import Any

import torch
from datasets import Dataset
from torch.nn.utils.rnn import pad_sequence
from trl import SFTConfig, SFTTrainer

from ..adapters import adapted, export
from ..job import Job
from ..line import Line
from ..loop import arguments_for, train

UNLEARNT = -100


def collate(rows: list[dict[str, Any]]) -> dict[str, torch.Tensor]:
    """An answer's calls stay in one batch, where they share the beginning of their prompts."""
    calls = [(call["prompt"], call["reply"]) for row in rows for call in row["calls"]]

    def padded(lists: list[list[int]], value: int) -> torch.Tensor:
        return pad_sequence([torch.tensor(one) for one in lists], batch_first=True, padding_value=value)

    return {
        "input_ids": padded([prompt + reply for prompt, reply in calls], 0),
        "attention_mask": padded([[1] * len(prompt + reply) for prompt, reply in calls], 0),
        "labels": padded([[UNLEARNT] * len(prompt) + reply for prompt, reply in calls], UNLEARNT),
    }


def run(given: str, line: Line) -> None:
    job = Job.model_validate_json(given)
    rows = job.rows()
    arguments = SFTConfig(
        **arguments_for(job, len(rows)),
        max_length=None,
        remove_unused_columns=False,
        dataset_kwargs={"skip_prepare_dataset": True},
    )
    trainer = SFTTrainer(**adapted(job), args=arguments, train_dataset=Dataset.from_list(rows), data_collator=collate)
    train(trainer, job, line)
    export(trainer.model, job.base, job.out)
