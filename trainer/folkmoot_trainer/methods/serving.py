"""Serves a frozen model, with its projector if it has one, until the engine ends the process."""

from functools import partial
from pathlib import Path

import torch
from pydantic import BaseModel

from ..line import Line
from ..observations.frozen import Frozen
from ..observations.projector import Projector
from ..observations.replies import completion_of
from ..observations.server import Server


class Serving(BaseModel):
    name: str
    base: Path
    projector: Path | None
    port: int


def server_for(job: Serving) -> Server:
    frozen = Frozen(job.base, torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu"))
    projector = Projector.load(job.projector, frozen) if job.projector else None
    card = {
        "id": job.name,
        "object": "model",
        "meta": {"n_ctx": frozen.context, "n_params": frozen.model.num_parameters()},
        "capabilities": {"vision": projector is not None and projector.design.observe == "image"},
    }
    try:
        return Server(job.port, card, partial(completion_of, frozen=frozen, projector=projector))
    except OSError as error:
        raise OSError(f"The port {job.port} cannot be used ({error.strerror}). Give another --port.") from error


def run(given: str, line: Line) -> None:
    with server_for(Serving.model_validate_json(given)) as server:
        line.tell("listening", port=server.server_port)
        server.serve_forever()
