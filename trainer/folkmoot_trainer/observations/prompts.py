"""From a request to what the model reads and chooses among. Training and serving both go through here.

The engine writes all that others said as JSON strings, which hold no line break. So only the engine can begin a line,
and these patterns go by the beginnings of lines.
"""

import json
import re
from dataclasses import dataclass

import torch

from .frozen import Frozen, Prompt
from .projector import Design, Projector
from .request import Message, Refusal
from .tables import Table, numbers_in, pixels_in

QUOTED = r'"(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*"'
PAYOFFS = re.compile(rf"^The payoffs:\n({QUOTED}$)?", re.MULTILINE)
OPTION = re.compile(rf"^([A-Z]+): ({QUOTED})$", re.MULTILINE)


@dataclass(frozen=True)
class Observation:
    table: Table
    message: int
    span: tuple[int, int]
    """The text that the soft tokens replace."""


def observation_in(messages: list[Message], design: Design | None) -> Observation | None:
    pictures = [(at, url) for at, message in enumerate(messages) for url in message.pictures]
    if len(pictures) > (design is not None and design.observe == "image"):
        raise Refusal("This model takes no image but the one of a game's payoffs that its projector was trained on.")
    if pictures:
        return Observation(pixels_in(pictures[0][1]), pictures[0][0], (0, 0))
    found = PAYOFFS.search(messages[0].text) if messages[0].role == "system" else None
    if design is None or found is None:
        return None
    # An answer without the projector would pass for one with it.
    if design.observe == "image":
        raise Refusal('This projector reads payoffs that are shown with "observe: image".')
    table = numbers_in(json.loads(found[1] or '""'))
    return Observation(table, 0, (found.end(1) if design.blind else found.start(1), found.end(1)))


def prompt_for(messages: list[Message], frozen: Frozen, projector: Projector | None) -> Prompt:
    pieces: list[list[str | torch.Tensor]] = [[message.text] for message in messages]
    seen = observation_in(messages, projector.design if projector else None)
    if seen and projector:
        text, (start, end) = messages[seen.message].text, seen.span
        pieces[seen.message] = [text[:start], projector.soft(seen.table), text[end:]]
    return frozen.prompt([(message.role, own) for message, own in zip(messages, pieces, strict=True)])


def opening_of(written: str, field: str) -> str:
    """A JSON object so far, up to where this field's value begins."""
    return f"{written}{'' if written.endswith('{') else ', '}{json.dumps(field, ensure_ascii=False)}: "


def meanings_of(values: list[str], field: str, messages: list[Message]) -> list[str]:
    """As JSON strings. A small model cannot tie a letter to an option, so a letter counts as the option itself."""
    asked = messages[-1].text
    _, heading, rest = asked.partition(f'\nUnder "{field}": ')
    own = rest.partition('\nUnder "')[0]
    # Options that an earlier field has listed are not listed again.
    for listing in (own, asked.partition(heading)[0]) if heading else (asked,):
        options = dict(OPTION.findall(listing))
        if all(value in options for value in values):
            return [options[value] for value in values]
    return [json.dumps(value, ensure_ascii=False) for value in values]


def scores_of(frozen: Frozen, prompt: Prompt, opening: str, meanings: list[str]) -> torch.Tensor:
    """How likely the reply is to go on from its opening with each of these JSON strings."""
    opened = prompt.followed_by(frozen.tokens(f'{opening}"'))
    return frozen.scores(opened, [frozen.tokens(meaning[1:]) for meaning in meanings])
