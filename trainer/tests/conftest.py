import json

import pytest
import torch
from tokenizers import Tokenizer, models
from transformers import LlamaConfig, LlamaForCausalLM, PreTrainedTokenizerFast

from folkmoot_trainer.line import Line

WORDS = 32


@pytest.fixture(scope="session")
def base(tmp_path_factory):
    """A checkpoint of a very small model with random weights."""
    folder = tmp_path_factory.mktemp("base")
    torch.manual_seed(0)
    config = LlamaConfig(
        vocab_size=WORDS,
        hidden_size=32,
        intermediate_size=64,
        num_hidden_layers=2,
        num_attention_heads=4,
        num_key_value_heads=2,
        initializer_range=0.2,
    )
    LlamaForCausalLM(config).save_pretrained(folder)
    words = Tokenizer(models.WordLevel({f"w{at}": at for at in range(WORDS)}, "w0"))
    PreTrainedTokenizerFast(tokenizer_object=words, pad_token="w0", eos_token="w2").save_pretrained(folder)
    return folder


@pytest.fixture
def job(base, tmp_path):
    """Writes rows, and gives a job as JSON."""

    def written(rows=(), name="run", **more):
        folder = tmp_path / name
        folder.mkdir(exist_ok=True)
        (folder / "data.jsonl").write_text("".join(f"{json.dumps(row)}\n" for row in rows))
        places = {"base": base, "data": folder / "data.jsonl", "out": folder / "model", "checkpoints": folder / "kept"}
        usual = {"seed": 1, "epochs": 1, "batch": 2, "atOnce": 2, "rate": 0.01, "rank": 4}
        return json.dumps(places | usual | more, default=str)

    return written


@pytest.fixture
def events():
    return []


@pytest.fixture
def line(events):
    return Line(events.append, lambda: None)
