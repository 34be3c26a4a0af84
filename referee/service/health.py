"""Answers `GET /health` on loopback. It tells how many games there are, and nothing about them."""

import threading
from collections.abc import Callable
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import msgspec

from referee.errors import RefereeError
from referee.service.scheduler import Health


def listen(port: int, health: Callable[[], Health]) -> ThreadingHTTPServer:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            if self.path != "/health":
                self.send_error(HTTPStatus.NOT_FOUND)
                return
            now = health()
            self.send_response(HTTPStatus.OK if now.ok else HTTPStatus.SERVICE_UNAVAILABLE)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(msgspec.json.encode(now))

        def log_message(self, format: str, *args: object) -> None:  # noqa: A002 - the base class's name
            """A check every few seconds would drown the log."""

    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), Handler)
    except OSError as error:
        raise RefereeError(f"Cannot listen on port {port} for the health check: {error.strerror}.") from error
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server
