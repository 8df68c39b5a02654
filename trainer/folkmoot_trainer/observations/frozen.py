"""The chat model, whose weights never change. It reads tokens, with embeddings among them."""

import json
import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import Any

import torch
from jinja2 import TemplateError
from tokenizers import Tokenizer
from transformers import AutoModelForCausalLM, AutoTokenizer, DynamicCache

from .request import Refusal

MOST_CONTEXT = 8192
KEPT_BEGINNINGS = 4
END_OF_STRING = re.compile(r'["\n]')
STAND_IN = re.compile("\ufdd0(\\d+)\ufdd1")


@dataclass(frozen=True)
class Prompt:
    before: list[int]
    soft: torch.Tensor | None
    after: list[int]
    """Never empty."""

    def __len__(self) -> int:
        return len(self.before) + (0 if self.soft is None else len(self.soft)) + len(self.after)

    def followed_by(self, tokens: list[int]) -> "Prompt":
        return replace(self, after=self.after + tokens)


def drawn(scores: torch.Tensor, temperature: float, chance: torch.Generator) -> int:
    if temperature < 1e-3:
        return int(scores.argmax())
    return int(torch.multinomial((scores.cpu() / temperature).softmax(-1), 1, generator=chance))


def shared_by(one: list[int], other: list[int]) -> int:
    partings = (at for at, (mine, theirs) in enumerate(zip(one, other, strict=False)) if mine != theirs)
    return next(partings, min(len(one), len(other)))


class Frozen:
    def __init__(self, folder: Path, device: torch.device) -> None:
        self.model = AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32).to(device)
        self.model.requires_grad_(False)
        self.device = device
        self.embeddings: torch.Tensor = self.model.get_input_embeddings().weight
        self.context: int = min(MOST_CONTEXT, self.model.config.max_position_embeddings)
        self.marked = AutoTokenizer.from_pretrained(folder)
        # It knows none of the template's markers, so no text can pass for one.
        unmarked = json.loads(self.marked.backend_tokenizer.to_str()) | {"added_tokens": []}
        self.plain = Tokenizer.from_str(json.dumps(unmarked))
        self.markers: set[int] = set(self.marked.added_tokens_decoder)
        self.beginnings: deque[tuple[list[int], Any]] = deque(maxlen=KEPT_BEGINNINGS)

    def tokens(self, text: str) -> list[int]:
        return list(self.plain.encode(text, add_special_tokens=False).ids)

    def embed(self, tokens: list[int]) -> torch.Tensor:
        return self.embeddings[torch.tensor(tokens, dtype=torch.long, device=self.device)]

    def prompt(self, messages: list[tuple[str, list[str | torch.Tensor]]]) -> Prompt:
        """Each message is a role and its pieces. At most one piece in all is soft."""
        stand_ins = [{"role": role, "content": f"\ufdd0{at}\ufdd1"} for at, (role, _) in enumerate(messages)]
        try:
            frame = self.marked.apply_chat_template(
                stand_ins, tokenize=False, add_generation_prompt=True, enable_thinking=False
            )
        except TemplateError as error:
            raise Refusal(f"The model's chat template refused the messages ({error}).") from error
        tokens: list[int] = []
        soft, place = None, -1
        for at, part in enumerate(STAND_IN.split(frame)):
            if at % 2 == 0:
                tokens += self.marked.encode(part, add_special_tokens=False)
                continue
            for piece in messages[int(part)][1]:
                if isinstance(piece, str):
                    tokens += self.tokens(piece)
                else:
                    soft, place = piece, len(tokens)
        return Prompt(tokens[:place], soft, tokens[place:])

    @torch.no_grad()
    def past(self, tokens: list[int]) -> Any:
        """The keys and values of these tokens. Those that begin a recent prompt too are not computed again."""
        shares = [(shared_by(tokens, known), layers) for known, layers in self.beginnings]
        shared, layers = max(shares, key=lambda share: share[0], default=(0, []))
        cache = DynamicCache()
        for at, (keys, values) in enumerate(layers if shared else []):
            cache.update(keys[:, :, :shared], values[:, :, :shared], at)
        if shared < len(tokens):
            self.model(inputs_embeds=self.embed(tokens[shared:])[None], cache=cache, logits_to_keep=1)
            self.beginnings.append((tokens, [(layer.keys, layer.values) for layer in cache.layers]))
        return cache

    def rest(self, prompt: Prompt, more: int) -> torch.Tensor:
        """The embeddings from the soft tokens on, if the context has room for so many more."""
        if len(prompt) + more > self.context:
            raise Refusal(f"The maximum context length is {self.context} tokens, and this needs {len(prompt) + more}.")
        return torch.cat([*([] if prompt.soft is None else [prompt.soft]), self.embed(prompt.after)])

    def scores(self, prompt: Prompt, endings: list[list[int]]) -> torch.Tensor:
        """The log probability of each ending. They go through the model together, and none sees another."""
        fed = [token for ending in endings for token in ending[:-1]]
        embeddings = torch.cat([self.rest(prompt, len(fed)), self.embed(fed)])
        branches = torch.tensor([-1] * len(prompt) + [at for at, ending in enumerate(endings) for _ in ending[:-1]])
        depths = [*range(len(prompt)), *(len(prompt) + at for ending in endings for at in range(len(ending) - 1))]
        start = len(prompt.before)
        sees = ((branches == -1) | (branches == branches[start:, None])).tril(start)
        logits = self.model(
            inputs_embeds=embeddings[None],
            attention_mask=torch.where(sees, 0, -torch.inf)[None, None].to(self.device),
            position_ids=torch.tensor([depths[start:]], device=self.device),
            cache=self.past(prompt.before),
            logits_to_keep=len(fed) + 1,
        ).logits[0]
        odds = logits.float().log_softmax(-1)
        starts = accumulate((len(ending) - 1 for ending in endings), initial=1)
        rows = ([0, *range(first, first + len(ending) - 1)] for first, ending in zip(starts, endings, strict=False))
        return torch.stack([odds[own, ending].sum() for own, ending in zip(rows, endings, strict=True)])

    @cached_property
    def blanks(self) -> list[int]:
        """The tokens that would leave a text empty if it began with them."""
        texts = self.plain.decode_batch([[token] for token in range(len(self.embeddings))])
        return [at for at, text in enumerate(texts) if at in self.markers or not END_OF_STRING.split(text)[0].strip()]

    def write(self, prompt: Prompt, most: int, temperature: float, chance: torch.Generator) -> Iterator[int]:
        """Ends at any marker, but not before it has said something."""
        embeddings, cache = self.rest(prompt, most), self.past(prompt.before)
        for written in range(most):
            logits = self.model(inputs_embeds=embeddings[None], cache=cache, logits_to_keep=1).logits
            if written == 0:
                logits[0, -1, self.blanks] = -torch.inf
            token = drawn(logits[0, -1], temperature, chance)
            if token in self.markers:
                return
            yield token
            embeddings = self.embed([token])
