"""Direct preference optimisation (Rafailov and others, 2023). A row is `{prompt, chosen, rejected}` in tokens."""

from typing import Any

from datasets import Dataset
from trl import DPOConfig, DPOTrainer

from ..adapters import adapted, export
from ..job import Job
from ..line import Line
from ..loop import arguments_for, train


class TokenisedDPOTrainer(DPOTrainer):
    def _prepare_dataset(self, dataset: Any, *_: Any, **__: Any) -> Any:
        return dataset.rename_columns({name: f"{name}_ids" for name in ("prompt", "chosen", "rejected")})


def run(given: str, line: Line) -> None:
    job = Job.model_validate_json(given)
    rows = job.rows()
    arguments = DPOConfig(**arguments_for(job, len(rows)), max_length=None)
    trainer = TokenisedDPOTrainer(**adapted(job), args=arguments, train_dataset=Dataset.from_list(rows))
    train(trainer, job, line)
    export(trainer.model, job.base, job.out)
