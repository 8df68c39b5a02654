"""Chat completions over HTTP, for this machine alone."""

import json
import threading
import traceback
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from pydantic import ValidationError

from .request import Refusal, Request

MOST_BYTES = 8_000_000


class Server(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, port: int, card: dict[str, Any], complete: Callable[[Request], dict[str, Any]]) -> None:
        """`card` is the model's entry in the list of models."""
        super().__init__(("127.0.0.1", port), Handler)
        self.card, self.complete, self.turn = card, complete, threading.Lock()


class Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 60

    def log_message(self, format: str, *args: Any) -> None:
        pass

    def do_GET(self) -> None:
        self.answer("/v1/models", lambda: {"object": "list", "data": [self.server.card]})

    def do_POST(self) -> None:
        self.answer("/v1/chat/completions", self.completion)

    def completion(self) -> dict[str, Any]:
        length = self.headers.get("content-length", "")
        if not length.isdecimal() or len(length) > 20 or int(length) > MOST_BYTES:
            raise Refusal(f"A request needs a Content-Length of at most {MOST_BYTES}.")
        body = self.rfile.read(int(length))
        # A web page may send other types to any address unasked.
        if self.headers.get_content_type() != "application/json":
            raise Refusal("A request needs the Content-Type application/json.")
        try:
            request = Request.model_validate_json(body)
        except ValidationError as error:
            fault = max(error.errors(), key=lambda one: len(one["loc"]))
            raise Refusal(f"{'.'.join(map(str, fault['loc'])) or 'The request'}: {fault['msg']}.") from error
        with self.server.turn:
            return {"model": self.server.card["id"], **self.server.complete(request)}

    def answer(self, path: str, work: Callable[[], dict[str, Any]]) -> None:
        try:
            if self.headers.get("host", "").partition(":")[0] not in ("127.0.0.1", "localhost"):
                raise Refusal("This server answers only as 127.0.0.1 or localhost.")
            if self.path.partition("?")[0] != path:
                return self.fail(404, "There is only GET /v1/models and POST /v1/chat/completions.")
            body = work()
        except Refusal as refusal:
            return self.fail(400, str(refusal))
        except Exception as error:
            traceback.print_exc()
            return self.fail(500, str(error) or type(error).__name__)
        self.send(200, body)

    def fail(self, status: int, message: str) -> None:
        self.send(status, {"error": {"message": message}})

    def send(self, status: int, body: dict[str, Any]) -> None:
        encoded = json.dumps(body).encode()
        self.send_response(status)
        self.send_header("content-type", "application/json")
        self.send_header("content-length", str(len(encoded)))
        self.end_headers()
        self.wfile.write(encoded)
