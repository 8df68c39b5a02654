"""A chat model with low-rank adapters, and the whole checkpoint that the engine loads afterwards."""

import shutil
from pathlib import Path
from typing import Any

import torch
import trl.trainer.utils
from peft import LoraConfig, get_peft_model
from peft.tuners.lora import LoraLayer
from safetensors.torch import load_file, save_file
from transformers import AutoModelForCausalLM, AutoTokenizer, set_seed

from .job import Job
from .loop import replacing, uses_bfloat
from .sharing import share_beginnings

COPIED = (
    "config.json",
    "tokenizer.json",
    "tokenizer_config.json",
    "chat_template.jinja",
    "model.safetensors.index.json",
)


def adapted(job: Job) -> dict[str, Any]:
    """The `model` and `processing_class` for a TRL trainer."""
    set_seed(job.seed % 2**32)
    # Without Triton, TRL scores every place in every prompt against the whole vocabulary, to keep shapes fixed for
    # compilers. That triples a CPU's work. This name decides only that: its kernels ask another copy of it.
    trl.trainer.utils._use_triton = lambda _: True
    model = AutoModelForCausalLM.from_pretrained(job.base, dtype=torch.bfloat16 if uses_bfloat() else torch.float32)
    share_beginnings(model)
    depth = model.config.num_hidden_layers
    config = LoraConfig(
        task_type="CAUSAL_LM",
        r=job.rank,
        lora_alpha=2 * job.rank,
        target_modules=["q_proj", "k_proj", "v_proj", "o_proj"],
        layers_to_transform=list(range(depth))[-(job.layers or depth) :],
    )
    return {"model": get_peft_model(model, config), "processing_class": AutoTokenizer.from_pretrained(job.base)}


@torch.no_grad()
def export(model: Any, base: Path, out: Path) -> None:
    """Adds the adapters to the base's own files, which leaves the model in training as it was."""
    layers = {
        f"{name}.weight": layer
        for name, layer in model.get_base_model().named_modules()
        if isinstance(layer, LoraLayer)
    }
    with replacing(out) as draft:
        for shard in base.glob("model*.safetensors"):
            weights = load_file(shard)
            for name in layers.keys() & weights.keys():
                change = layers.pop(name).get_delta_weight("default").float().cpu()
                # In bfloat16 most of a small change would be rounded away.
                weights[name] = (weights[name].float() + change).half()
            save_file(weights, draft / shard.name, {"format": "pt"})
        if layers:
            raise KeyError(f"The checkpoint has no tensor called {min(layers)}.")
        for name in COPIED:
            if (base / name).exists():
                shutil.copyfile(base / name, draft / name)
