"""The trainer's line to the engine: one JSON object to a line, each way."""

import json
import os
import queue
import signal
import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Line:
    send: Callable[[dict[str, Any]], None]
    receive: Callable[[], Any]

    def tell(self, event: str, **facts: Any) -> None:
        self.send({"event": event, **facts})

    def ask(self, event: str, **facts: Any) -> Any:
        self.tell(event, **facts)
        return self.receive()

    @staticmethod
    def to_parent() -> "Line":
        """Whatever libraries print goes to standard error. The process ends with its parent, however that ends."""
        out = os.fdopen(os.dup(1), "w", encoding="utf-8")
        os.dup2(2, 1)
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        replies: queue.Queue[bytes] = queue.Queue()

        def listen() -> None:
            for reply in sys.stdin.buffer:
                replies.put(reply)
            os._exit(1)

        threading.Thread(target=listen, daemon=True).start()
        return Line(lambda event: print(json.dumps(event), file=out, flush=True), lambda: json.loads(replies.get()))
