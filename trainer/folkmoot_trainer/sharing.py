"""Computes the beginnings that a batch's prompts share only once.

Agents' prompts repeat the rules, a turn's calls repeat its scene, and a preference pair or a group of rollouts repeats
a whole prompt. So each distinct token of the batch goes through the layers once, and only attention sees the rows
apart. This lies beneath TRL, and leaves every loss and gradient as it was.
"""

from dataclasses import dataclass
from typing import Any

import torch
from transformers import AttentionInterface, PreTrainedModel

ATTENTION = "shared_beginnings"


@dataclass(frozen=True)
class Tree:
    """A batch's distinct tokens, which are its nodes. Each row adds a branch, unless an earlier one holds it whole."""

    tokens: torch.Tensor
    depths: torch.Tensor
    paths: list[torch.Tensor]
    """For each branch, the nodes from the root to its tip."""
    lengths: list[int]
    """For each branch, the nodes that are its own. They are numbered in this order."""
    places: torch.Tensor
    """The node at each place in the batch as it was given."""


def tree_of(input_ids: torch.Tensor, attention_mask: torch.Tensor) -> Tree:
    device = input_ids.device
    nodes: dict[tuple[int, int], int] = {}
    facts: list[tuple[int, int]] = []
    paths, lengths, places = [], [], torch.zeros(input_ids.shape, dtype=torch.long)
    for row, (ids, mask) in enumerate(zip(input_ids.cpu(), attention_mask.cpu().bool(), strict=True)):
        path: list[int] = []
        known = len(nodes)
        for depth, token in enumerate(ids[mask].tolist()):
            path.append(nodes.setdefault((path[-1] if path else -1, token), len(nodes)))
            if len(facts) < len(nodes):
                facts.append((token, depth))
        places[row, mask] = torch.tensor(path, dtype=torch.long)
        if len(nodes) > known:
            paths.append(torch.tensor(path, device=device))
            lengths.append(len(nodes) - known)
    tokens, depths = torch.tensor(facts, device=device).T
    return Tree(tokens, depths, paths, lengths, places.to(device))


def share_beginnings(model: PreTrainedModel) -> None:
    """Changes the model in place. It can then be trained, but no longer generate."""
    if getattr(model.config, "sliding_window", None):
        return
    decoder: Any = model.get_decoder()
    whole = decoder.forward

    def forward(input_ids: torch.Tensor, attention_mask: torch.Tensor | None = None, **_: Any) -> Any:
        tree = tree_of(input_ids, torch.ones_like(input_ids) if attention_mask is None else attention_mask)
        output = whole(input_ids=tree.tokens[None], position_ids=tree.depths[None], use_cache=False, tree=tree)
        output.last_hidden_state = output.last_hidden_state[0][tree.places]
        return output

    AttentionInterface.register(ATTENTION, _attend)
    model.set_attn_implementation(ATTENTION)
    decoder.forward = forward


def _attend(
    _module: torch.nn.Module,
    query: torch.Tensor,
    key: torch.Tensor,
    value: torch.Tensor,
    _mask: torch.Tensor | None,
    *,
    tree: Tree,
    scaling: float | None = None,
    **_: Any,
) -> tuple[torch.Tensor, None]:
    def along(path: torch.Tensor, asking: torch.Tensor) -> torch.Tensor:
        own, whole = asking.shape[2], len(path)
        mask = None if own == whole else query.new_ones(own, whole, dtype=torch.bool).tril(whole - own)
        keys, values = key.index_select(2, path), value.index_select(2, path)
        return torch.nn.functional.scaled_dot_product_attention(
            asking, keys, values, mask, is_causal=mask is None, scale=scaling, enable_gqa=True
        ).transpose(1, 2)

    branches = zip(tree.paths, query.split(tree.lengths, dim=2), strict=True)
    return torch.cat([along(*branch) for branch in branches], dim=1), None
