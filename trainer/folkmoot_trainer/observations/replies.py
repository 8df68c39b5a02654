"""Answers a request: in prose, or in JSON whose frame is written here and whose values are the model's."""

import json
from typing import Any

import torch

from .frozen import END_OF_STRING, Frozen, drawn
from .projector import Projector
from .prompts import meanings_of, opening_of, prompt_for, scores_of
from .request import Refusal, Request, Shape


def check(shape: Shape, name: str) -> None:
    if shape.type not in ("object", "string"):
        raise Refusal(f'This server writes only single choices and texts, and "{name}" is of the type {shape.type}.')
    for field, inner in shape.properties.items():
        check(inner, field)


class Reply:
    def __init__(self, request: Request, frozen: Frozen, projector: Projector | None) -> None:
        self.request, self.frozen = request, frozen
        self.prompt = prompt_for(request.messages, frozen, projector)
        self.chance = torch.Generator().manual_seed(request.seed % 2**63)
        self.left = request.max_tokens

    def text(self, opening: str = "", length: int | None = None) -> str:
        """After an opening it is a JSON string's, and ends where that would."""
        prompt, tokens, text = self.prompt.followed_by(self.frozen.tokens(opening)), [], ""
        for token in self.frozen.write(prompt, self.left, self.request.temperature, self.chance):
            tokens.append(token)
            text = self.frozen.plain.decode(tokens)
            if opening and (END_OF_STRING.search(text) or (length is not None and len(text) >= length)):
                break
        self.left -= len(tokens)
        return END_OF_STRING.split(text)[0][:length] if opening else text

    def value(self, shape: Shape, field: str, opening: str) -> tuple[Any, str]:
        """The value, and the reply up to its end as the model reads it."""
        if shape.type == "object":
            fields, written = {}, f"{opening}{{"
            for name, inner in shape.properties.items():
                fields[name], written = self.value(inner, name, opening_of(written, name))
            return fields, f"{written}}}"
        if shape.enum is None:
            text = self.text(f'{opening}"', shape.max_length)
            return text, opening + json.dumps(text, ensure_ascii=False)
        meanings = meanings_of(shape.enum, field, self.request.messages)
        at = drawn(scores_of(self.frozen, self.prompt, opening, meanings), self.request.temperature, self.chance)
        return shape.enum[at], opening + meanings[at]


@torch.no_grad()
def completion_of(request: Request, frozen: Frozen, projector: Projector | None) -> dict[str, Any]:
    shape = request.response_format.json_schema.shape if request.response_format else None
    if shape:
        check(shape, "the reply")
    reply = Reply(request, frozen, projector)
    content = json.dumps(reply.value(shape, "", "")[0], ensure_ascii=False) if shape else reply.text()
    message, read, written = {"role": "assistant", "content": content}, len(reply.prompt), len(frozen.tokens(content))
    return {
        "object": "chat.completion",
        "choices": [{"index": 0, "message": message, "finish_reason": "stop" if reply.left > 0 else "length"}],
        "usage": {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written},
    }
