"""Contrastive tuning of a sentence model. A row is one search: `{cues, useful, useless}`, each a list of texts.

A text is the inputs that the engine makes of it, in tokens: one, or several if it is too long for the model.
"""

import shutil
from pathlib import Path
from typing import Any, ClassVar

import torch
from datasets import Dataset
from peft import LoraConfig
from peft.tuners.lora import LoraLayer
from safetensors.torch import load_file, save_file
from sentence_transformers import (
    SentenceTransformer,
    SentenceTransformerTrainer,
    SentenceTransformerTrainingArguments,
)
from torch.nn.functional import normalize, softplus
from torch.nn.utils.rnn import pad_sequence
from transformers import set_seed

from ..job import Job
from ..line import Line
from ..loop import arguments_for, replacing, train

Text = list[list[int]]
Features = dict[str, torch.Tensor]

SCALE = 20
"""Cosines are multiplied by this before the softmax."""
GROUP = 4
HOLD = 10
"""The weight of drift from the base, beside that of recall."""
BABBLE = (12, 8)
"""How many texts of how many random tokens are held still at each step."""

COPIED = (
    "config.json",
    "tokenizer*.json",
    "modules.json",
    "sentence_bert_config.json",
    "*.index.json",
    "[0-9]*/*.json",
)


def features_of(texts: list[Text], padding: int) -> Features:
    inputs = [torch.tensor(tokens) for text in texts for tokens in text]
    return {
        "input_ids": pad_sequence(inputs, batch_first=True, padding_value=padding),
        "attention_mask": pad_sequence([torch.ones_like(one) for one in inputs], batch_first=True),
        "owners": torch.tensor([at for at, text in enumerate(texts) for _ in text]),
    }


def embed(model: Any, features: Features) -> torch.Tensor:
    """As in the engine, a text's vector is the mean direction of its inputs."""
    owners, lengths = features["owners"], features["attention_mask"].sum(1)
    # Inputs of like length go together, or most of the work would be on padding.
    groups = lengths.argsort().split(GROUP)
    outputs = [
        model({key: features[key][group, : lengths[group].max()] for key in ("input_ids", "attention_mask")})
        for group in groups
    ]
    parts = normalize(torch.cat([output["sentence_embedding"] for output in outputs]).float())
    totals = parts.new_zeros(int(owners[-1]) + 1, parts.shape[1])
    return normalize(totals.index_add(0, owners[torch.cat(groups)], parts))


class Collator:
    """The label has a row for each cue and a column for each memory: 1 if useful, -1 if not, 0 if another search's."""

    valid_label_columns: ClassVar[list[str]] = []

    def __init__(self, padding: int) -> None:
        self.padding = padding

    def __call__(self, rows: list[dict[str, list[Text]]]) -> Features:
        columns = {
            "cue": [text for row in rows for text in row["cues"]],
            "memory": [text for row in rows for text in row["useful"] + row["useless"]],
        }
        blocks = [
            torch.tensor([[1] * len(row["useful"]) + [-1] * len(row["useless"])] * len(row["cues"])) for row in rows
        ]
        return {
            f"{column}_{key}": value
            for column, texts in columns.items()
            for key, value in features_of(texts, self.padding).items()
        } | {"label": torch.block_diag(*blocks)}


class OwnNegativesLoss(torch.nn.Module):
    """Each useful memory must beat the useless ones of its own search. The rest of the batch may be useful too."""

    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(self, features: list[Features], labels: torch.Tensor) -> torch.Tensor:
        cues, memories = (embed(self.model, one) for one in features)
        scores = SCALE * cues @ memories.T
        rivals = scores.masked_fill(labels >= 0, -torch.inf).logsumexp(1, keepdim=True)
        useful = labels > 0
        return ((softplus(rivals - scores) * useful).sum(1) / useful.sum(1)).mean()


class HeldLoss(OwnNegativesLoss):
    """Also keeps other texts where the base has them. Random tokens stand for those, in any language."""

    def forward(self, features: list[Features], labels: torch.Tensor) -> torch.Tensor:
        encoder, first = self.model.transformers_model, features[0]
        ends = first["input_ids"][0, [0, int(first["attention_mask"][0].sum()) - 1]].tolist()
        texts = [[[ends[0], *tokens, ends[1]]] for tokens in torch.randint(encoder.config.vocab_size, BABBLE).tolist()]
        babble = {key: value.to(labels.device) for key, value in features_of(texts, 0).items()}
        encoder.disable_adapters()
        with torch.no_grad():
            before = embed(self.model, babble)
        encoder.enable_adapters()
        drift = 1 - (embed(self.model, babble) * before).sum(1).mean()
        return super().forward(features, labels) + HOLD * drift


@torch.no_grad()
def export(encoder: Any, base: Path, out: Path) -> None:
    """Adds the adapters to the base's own files, so that the engine pools and cuts texts just as it did."""
    layers = {f"{name}.weight": layer for name, layer in encoder.named_modules() if isinstance(layer, LoraLayer)}
    with replacing(out) as draft:
        for shard in base.glob("model*.safetensors"):
            weights = load_file(shard)
            for name, weight in weights.items():
                if layer := layers.pop(name.removeprefix(f"{encoder.base_model_prefix}."), None):
                    weights[name] = weight.float() + layer.get_delta_weight("default").float().cpu()
            save_file(weights, draft / shard.name, {"format": "pt"})
        if layers:
            raise KeyError(f"The checkpoint has no tensor called {min(layers)}.")
        for file in (file for pattern in COPIED for file in base.glob(pattern)):
            copy = draft / file.relative_to(base)
            copy.parent.mkdir(exist_ok=True)
            shutil.copyfile(file, copy)


def run(given: str, line: Line) -> None:
    job = Job.model_validate_json(given)
    rows = job.rows()
    set_seed(job.seed % 2**32)
    model = SentenceTransformer(
        str(job.base),
        local_files_only=True,
        model_kwargs={"dtype": torch.float32},
        # Dropout would count as drift.
        config_kwargs={"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0},
    )
    model.model_card_data.generate_widget_examples = False
    encoder = model.transformers_model
    tuned = "|".join(str(at) for at in range(encoder.config.num_hidden_layers)[-(job.layers or 0) :])
    targets = rf"encoder\.layer\.({tuned})\..*\.(query|key|value|dense)"
    model.add_adapter(LoraConfig(r=job.rank, lora_alpha=2 * job.rank, target_modules=targets))
    trainer = SentenceTransformerTrainer(
        model=model,
        args=SentenceTransformerTrainingArguments(**arguments_for(job, len(rows))),
        train_dataset=Dataset.from_list(rows),
        loss=HeldLoss(model),
        data_collator=Collator(encoder.config.pad_token_id or 0),
    )
    train(trainer, job, line)
    export(encoder, job.base, job.out)
