"""The part that is trained. It knows that a table has rows and columns, and nothing of any solution concept."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import torch
from pydantic import BaseModel
from safetensors.torch import load_file, save_file
from torch import nn

from .frozen import Frozen
from .tables import CELL, Pixels, Table

SPELLING = 4
"""So many of a name's tokens are passed on."""
DEPTH = 3


class Design(BaseModel):
    """`projector.json`."""

    base: str
    observe: Literal["numbers", "image"]
    blind: bool
    """A control, whose soft tokens are always the same and follow the observation's text."""
    tokens: int
    width: int
    unit: float = 1
    """The size of a usual payoff."""


@dataclass(frozen=True)
class Projection:
    """Of some tables of one shape."""

    soft: torch.Tensor
    heed: torch.Tensor
    """The logits of the attention that is paid to each of the player's actions."""
    names: torch.Tensor
    payoffs: torch.Tensor
    """Those two as they were read, in units of about 1."""


def reader(width: int, outputs: int) -> nn.Module:
    last = nn.Linear(width, outputs)
    return nn.Sequential(nn.Linear(math.prod(CELL), width), nn.LayerNorm(width), nn.GELU(), last)


def pooled(outcomes: torch.Tensor, axis: int) -> list[torch.Tensor]:
    return [outcomes.mean(axis, keepdim=True), outcomes.amax(axis, keepdim=True)]


class Projector(nn.Module):
    def __init__(self, design: Design, frozen: Frozen) -> None:
        super().__init__()
        self.design, self.frozen = design, frozen
        self.scale = float(frozen.embeddings.std())
        width, size = design.width, frozen.embeddings.shape[1]
        self.constant = nn.Parameter(0.1 * torch.randn(design.tokens, size))
        if design.blind:
            return
        if design.observe == "image":
            self.read_name, self.read_figure = reader(width, SPELLING * size), reader(width, 1)
        self.layers = nn.ModuleList(nn.Linear(5 * (width if at else 2), width) for at in range(DEPTH))
        self.heed = nn.Linear(2 * width, 1)
        self.spell = nn.Parameter(torch.eye(SPELLING)[torch.arange(design.tokens) % SPELLING])
        self.tell = nn.Parameter(torch.zeros(2 * width, design.tokens * size))

    def spelt(self, names: list[str]) -> torch.Tensor:
        """The model's own embeddings of each name."""
        each = (self.frozen.embed(self.frozen.tokens(name)[:SPELLING]) / self.scale for name in names)
        return torch.stack([nn.functional.pad(one, (0, 0, 0, SPELLING - len(one))) for one in each])

    def read(self, table: Table) -> tuple[torch.Tensor, torch.Tensor]:
        if not isinstance(table, Pixels):
            return self.spelt(table.names), table.payoffs.to(self.constant) / self.design.unit
        names = self.read_name(table.names.to(self.constant)).unflatten(-1, (SPELLING, -1))
        return names, self.read_figure(table.payoffs.to(self.constant)).squeeze(-1)

    def forward(self, tables: list[Table]) -> Projection:
        names, payoffs = (torch.stack(part) for part in zip(*map(self.read, tables), strict=True))
        # Both players' payoffs are moved and scaled alike, which changes no solution.
        outcomes = nn.functional.layer_norm(payoffs.detach(), payoffs.shape[1:], eps=1e-12)
        # Every outcome has the same weights, and sees its row and its column. So the order of actions means nothing.
        for layer in self.layers:
            around = torch.broadcast_tensors(outcomes, *pooled(outcomes, 1), *pooled(outcomes, 2))
            outcomes = nn.functional.gelu(layer(torch.cat(around, -1)))
        actions = torch.cat(pooled(outcomes, 2), -1).squeeze(2)
        heed = self.heed(actions).squeeze(-1)
        shares = heed.softmax(-1)
        named = torch.einsum("ba,base,ts->bte", shares, names, self.spell)
        gist = nn.functional.normalize(torch.einsum("ba,baw->bw", shares, actions), p=1, dim=-1)
        soft = self.constant + named + (gist @ self.tell).view_as(named)
        return Projection(self.scale * soft, heed, names, payoffs)

    def soft(self, table: Table) -> torch.Tensor:
        return self.scale * self.constant if self.design.blind else self.forward([table]).soft[0]

    def save(self, folder: Path) -> None:
        save_file(self.state_dict(), folder / "projector.safetensors")
        (folder / "projector.json").write_text(self.design.model_dump_json(indent=2), encoding="utf-8")

    @staticmethod
    def load(folder: Path, frozen: Frozen) -> "Projector":
        projector = Projector(Design.model_validate_json((folder / "projector.json").read_bytes()), frozen)
        projector.load_state_dict(load_file(folder / "projector.safetensors"))
        return projector.to(frozen.device)
