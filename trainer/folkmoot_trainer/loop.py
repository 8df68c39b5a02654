"""What every method's training has in common: its arguments, its reports, its checkpoints and its output."""

import json
import math
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from transformers import PrinterCallback, TrainerCallback

from .job import Job
from .line import Line


def uses_bfloat() -> bool:
    return torch.cuda.is_available() and torch.cuda.is_bf16_supported(including_emulation=False)


def arguments_for(job: Job, rows: int) -> dict[str, Any]:
    steps = job.epochs * math.ceil(rows / job.batch)
    return {
        "output_dir": str(job.checkpoints),
        "seed": job.seed % 2**32,
        "num_train_epochs": job.epochs,
        "per_device_train_batch_size": job.at_once,
        "gradient_accumulation_steps": job.batch // job.at_once,
        "learning_rate": job.rate,
        "adam_beta2": 0.98,
        # Short runs learn most at the full rate, so it holds for the first half.
        "lr_scheduler_type": "warmup_stable_decay",
        "lr_scheduler_kwargs": {"num_decay_steps": steps // 2, "decay_type": "linear"},
        "warmup_steps": min(5, steps // 10),
        "bf16": uses_bfloat(),
        "activation_checkpointing": False,
        "dataloader_pin_memory": False,
        "logging_steps": 1,
        "logging_nan_inf_filter": False,
        "save_strategy": "no",
        "save_total_limit": 2,
        "report_to": "none",
        "disable_tqdm": True,
    }


class Reporter(TrainerCallback):
    """Tells the engine of each step, those before a checkpoint too, and has a checkpoint saved every so often."""

    def __init__(self, job: Job, line: Line) -> None:
        self.job, self.line, self.saved_at = job, line, time.monotonic()

    def on_train_begin(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        self.line.tell("began", device=args.device.type, step=state.global_step, steps=state.max_steps)
        for logs in state.log_history:
            self.report(logs["step"], logs)

    def on_step_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        if time.monotonic() - self.saved_at >= self.job.checkpoint_seconds:
            control.should_save, self.saved_at = True, time.monotonic()

    def on_log(self, args: Any, state: Any, control: Any, logs: dict[str, Any], **_: Any) -> None:
        self.report(state.global_step, logs)

    def report(self, step: int, logs: dict[str, Any]) -> None:
        if "loss" not in logs:
            return
        if not math.isfinite(float(logs["loss"])):
            raise ArithmeticError(f'The loss stopped being a number at step {step}. Give a lower "rate".')
        self.line.tell("step", step=step, loss=float(logs["loss"]))


def latest_checkpoint(folder: Path) -> str | None:
    """The state is a checkpoint's last file, so one that was cut short has none that can be read."""
    for checkpoint in sorted(folder.glob("checkpoint-*"), key=lambda path: -int(path.name.split("-")[1])):
        try:
            json.loads((checkpoint / "trainer_state.json").read_text(encoding="utf-8"))
        except (OSError, ValueError):
            shutil.rmtree(checkpoint)
        else:
            return str(checkpoint)
    return None


def train(trainer: Any, job: Job, line: Line) -> None:
    torch.set_flush_denormal(True)
    trainer.remove_callback(PrinterCallback)
    trainer.add_callback(Reporter(job, line))
    trainer.train(resume_from_checkpoint=latest_checkpoint(job.checkpoints))


@contextmanager
def replacing(folder: Path) -> Iterator[Path]:
    """Gives an empty folder, which takes this one's place once it is whole."""
    draft = folder.with_name(f"{folder.name}.new")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)
    yield draft
    # Safetensors writes for its owner alone, whatever the umask.
    for file in draft.rglob("*.safetensors"):
        file.chmod(draft.stat().st_mode & 0o666)
    shutil.rmtree(folder, ignore_errors=True)
    draft.rename(folder)
