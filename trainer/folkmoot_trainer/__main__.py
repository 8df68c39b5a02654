"""`python -m folkmoot_trainer METHOD JOB.json` calls `run` in the module of that name, in `methods`."""

import importlib
import os
import sys
import traceback
from pathlib import Path

from .line import Line


def main() -> int:
    method, job = sys.argv[1:]
    line = Line.to_parent()
    try:
        importlib.import_module(f"{__package__}.methods.{method}").run(Path(job).read_text(encoding="utf-8"), line)
    except Exception as error:
        traceback.print_exc()
        is_memory = isinstance(error, MemoryError) or any(
            words in str(error) for words in ("out of memory", "allocate memory")
        )
        line.tell("failed", cause=str(error) or type(error).__name__, isMemory=is_memory)
        return 1
    line.tell("done")
    return 0


if __name__ == "__main__":
    status = main()
    sys.stderr.flush()
    # A thread is still waiting on standard input.
    os._exit(status)
