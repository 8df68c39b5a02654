"""The payoffs of a game for two, as `play` shows them to one player: in numbers, or in a picture."""

import base64
import io
import json
import re
from dataclasses import dataclass

import numpy as np
import torch
from PIL import Image

from .request import Refusal

NUMBERS = re.compile(
    r"You: 1 = (?P<names>.*?)\. The other: 1 = .*\. "
    r"Each row is \[You choose, The other chooses, You get, The other gets\]: (?P<rows>\[\[[-+\d.,e\[\]]*\]\])",
    re.DOTALL,
)
MOST_ROWS = 2000
DATA_URL = "data:image/png;base64,"
LONGEST_SIDE = 2400
INK, PAPER = 64, 160
"""Darker than the one is ink, and lighter than the other is paper. Between them lie the table's rules."""
SHRINK = 3
CELL = (18, 96)
"""A cell's height and width once it is shrunk, which holds 15 letters."""


@dataclass(frozen=True)
class Numbers:
    names: list[str]
    """The player's own actions."""
    payoffs: torch.Tensor
    """By own action and the other's: what the player gets, and what the other gets."""


@dataclass(frozen=True)
class Pixels:
    """As `Numbers`, with a cell's ink in the place of each name and figure."""

    names: torch.Tensor
    payoffs: torch.Tensor


Table = Numbers | Pixels


def places_of(choices: list[tuple[object, object]]) -> torch.Tensor:
    """The row of each pair of actions. A player's actions are numbered as they first appear."""
    rows = {pair: at for at, pair in enumerate(choices)}
    own, other = (dict.fromkeys(pair[player] for pair in choices) for player in (0, 1))
    if not 0 < len(choices) == len(rows) == len(own) * len(other):
        raise Refusal("The payoffs must have one row for each pair of actions.")
    return torch.tensor([[rows[mine, theirs] for theirs in other] for mine in own])


def numbers_in(text: str) -> Numbers:
    found = NUMBERS.fullmatch(text)
    if not found:
        raise Refusal('This projector reads a game for two players in one period, shown with "observe: numbers".')
    try:
        rows = torch.tensor(json.loads(found["rows"]), dtype=torch.float32)
    except (ValueError, TypeError, OverflowError, RecursionError):
        rows = torch.empty(0)
    if rows.shape[1:] != (4,) or not rows.isfinite().all():
        raise Refusal("Each row of the payoffs must have four numbers.")
    if len(rows) > MOST_ROWS:
        raise Refusal(f"The payoffs have over {MOST_ROWS} rows.")
    places = places_of([(mine, theirs) for mine, theirs, *_ in rows.tolist()])
    names, rest = [], found["names"]
    for number in range(2, len(places) + 1):
        name, parted, rest = rest.partition(f", {number} = ")
        if not parted:
            raise Refusal(f"The payoffs give no name to the action {number}.")
        names.append(name)
    return Numbers([*names, rest], rows[places, 2:])


def greys_of(url: str) -> np.ndarray:
    if not url.startswith(DATA_URL):
        raise Refusal(f'A picture must be a URL that begins "{DATA_URL}". Nothing is fetched.')
    try:
        picture = Image.open(io.BytesIO(base64.b64decode(url.removeprefix(DATA_URL))), formats=["PNG"])
        if max(picture.size) <= LONGEST_SIDE:
            return np.asarray(picture.convert("L"))
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise Refusal("The picture is no PNG that can be read.") from error
    raise Refusal(f"The picture has a side of over {LONGEST_SIDE} pixels.")


def spans_of(is_open: np.ndarray) -> list[slice]:
    edges = np.flatnonzero(np.diff(is_open, prepend=False, append=False))
    return [slice(start, end) for start, end in edges.reshape(-1, 2)]


def shrunk(ink: np.ndarray, is_figure: bool) -> torch.Tensor:
    """Names are set to the left and figures to the right, so that the same letters fall on the same pixels."""
    height, width = (side * SHRINK for side in CELL)
    inked = np.flatnonzero(ink.any(axis=0))
    cut = ink[:height, inked[0] : inked[-1] + 1][:, :width] if len(inked) else ink[:0, :0]
    whole = torch.zeros(1, height, width)
    left = width - cut.shape[1] if is_figure else 0
    whole[0, : cut.shape[0], left : left + cut.shape[1]] = torch.from_numpy(cut)
    return torch.nn.functional.avg_pool2d(whole, SHRINK).flatten().half()


def pixels_in(url: str) -> Pixels:
    """Cuts the picture along its rules. What a cell says is left for the projector to learn."""
    greys = greys_of(url)
    rows, columns = (spans_of(greys.max(axis=axis) > PAPER) for axis in (1, 0))
    if len(columns) != 4 or not 2 <= len(rows) <= 64:
        raise Refusal("The picture is no ruled table of four columns, as `play` draws for a game of two players.")
    cells = [[greys[row, column] < INK for column in columns] for row in rows[1:]]
    places = places_of([(mine.tobytes(), theirs.tobytes()) for mine, theirs, *_ in cells])
    figures = torch.stack([torch.stack([shrunk(cell, True) for cell in row[2:]]) for row in cells])
    return Pixels(torch.stack([shrunk(cells[at][0], False) for at in places[:, 0].tolist()]), figures[places])
