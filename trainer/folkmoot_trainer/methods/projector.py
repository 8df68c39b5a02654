"""Trains a projector for a frozen model. A row is a request as it is served, with the move that it should get.

A pass through the model costs hundreds of times as much as one through the projector. So one row of each step goes
through the model, whose loss is that of the served choice, and all rows give losses that need only the projector.
"""

from collections import defaultdict
from functools import cached_property

import torch
from pydantic import BaseModel
from torch.nn.functional import cross_entropy, mse_loss
from transformers import Trainer, TrainingArguments, set_seed

from ..job import Job
from ..line import Line
from ..loop import arguments_for, replacing, train
from ..observations.frozen import Frozen
from ..observations.projector import Design, Projector
from ..observations.prompts import meanings_of, observation_in, opening_of, prompt_for, scores_of
from ..observations.request import Message
from ..observations.tables import Table

FIELD = "answer"


class ProjectorJob(Job):
    design: Design


class Row(BaseModel):
    messages: list[Message]
    letters: list[str]
    letter: str
    """The right one."""
    names: list[str]
    move: int
    payoffs: list[list[tuple[float, float]]]
    """What the observation says, as `Numbers` has it. The projector is never given this."""

    @cached_property
    def figures(self) -> torch.Tensor:
        return torch.tensor(self.payoffs)


Example = tuple[Row, Table]


class Learner(torch.nn.Module):
    def __init__(self, projector: Projector) -> None:
        super().__init__()
        self.projector = projector

    def through_model(self, row: Row) -> torch.Tensor:
        frozen = self.projector.frozen
        prompt = prompt_for(row.messages, frozen, self.projector)
        scores = scores_of(frozen, prompt, opening_of("{", FIELD), meanings_of(row.letters, FIELD, row.messages))
        return -scores.log_softmax(-1)[row.letters.index(row.letter)]

    def in_projector(self, examples: list[Example]) -> torch.Tensor:
        """It should heed the right action, and read a picture's names and figures as they are."""
        projector, rows = self.projector, [row for row, _ in examples]
        made = projector.forward([table for _, table in examples])
        loss = cross_entropy(made.heed, torch.tensor([row.move for row in rows], device=made.heed.device))
        if projector.design.observe == "image":
            figures = torch.stack([row.figures for row in rows]).to(made.payoffs) / projector.design.unit
            names = torch.stack([projector.spelt(row.names) for row in rows])
            loss = loss + mse_loss(made.payoffs, figures) + mse_loss(made.names, names)
        return loss * len(rows)

    def forward(self, examples: list[Example]) -> dict[str, torch.Tensor]:
        loss = self.through_model(examples[0][0])
        if self.projector.design.blind:
            return {"loss": loss}
        by_shape: dict[torch.Size, list[Example]] = defaultdict(list)
        for example in examples:
            by_shape[example[0].figures.shape].append(example)
        return {"loss": (loss + sum(map(self.in_projector, by_shape.values()))) / len(examples)}


def table_of(row: Row, design: Design) -> Table:
    seen = observation_in(row.messages, design)
    if seen is None:
        raise ValueError("An example shows no payoffs.")
    return seen.table


def run(given: str, line: Line) -> None:
    job = ProjectorJob.model_validate_json(given)
    rows = [Row.model_validate(row) for row in job.rows()]
    examples = [(row, table_of(row, job.design)) for row in rows]
    unit = float(torch.cat([row.figures.flatten() for row in rows]).abs().mean()) or 1
    arguments = TrainingArguments(**arguments_for(job, len(rows)) | {"bf16": False}, remove_unused_columns=False)
    set_seed(job.seed % 2**32)
    projector = Projector(job.design.model_copy(update={"unit": unit}), Frozen(job.base, arguments.device))
    trainer = Trainer(
        Learner(projector),
        arguments,
        train_dataset=examples,
        data_collator=lambda batch: {"examples": batch},
    )
    train(trainer, job, line)
    with replacing(job.out) as draft:
        projector.save(draft)
