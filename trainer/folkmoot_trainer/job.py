"""What the engine asks for. `src/training/shop.ts` writes it."""

import json
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel


class Job(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, frozen=True)

    base: Path
    out: Path
    checkpoints: Path
    data: Path
    seed: int
    epochs: int
    batch: int
    at_once: int
    """The part of a batch that memory holds. It divides the batch."""
    rate: float
    rank: int
    layers: int | None = None
    """How many of the last layers are tuned, if not all."""
    checkpoint_seconds: float = 30

    def rows(self) -> list[dict[str, Any]]:
        with self.data.open(encoding="utf-8", newline="\n") as lines:
            return [json.loads(line) for line in lines]
