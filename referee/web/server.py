"""Serves the console on threads of its own, beside the scheduler."""

import logging
import socket
import threading
from collections.abc import Callable, Mapping
from urllib.parse import urlsplit

from waitress.server import create_server

from referee.app import Referee, RefereeError
from referee.app.access.grants import is_loopback
from referee.app.connecting.forum_list import ForumConfig
from referee.web.console import MAX_UPLOAD, ReadAt
from referee.web.site import create_app

log = logging.getLogger("referee.web")
_THREADS = 8


class Server:
    """`url` is where visitors reach it. `proxy` is the one address whose word on who a visitor is counts."""

    def __init__(
        self,
        referee: Referee,
        host: str,
        port: int,
        url: str = "",
        proxy: str = "127.0.0.1",
        forums: Mapping[str, ForumConfig] | None = None,
        nudge: Callable[[str], None] | None = None,
        read_at: ReadAt | None = None,
    ) -> None:
        if not url and not is_loopback(host):
            raise RefereeError(f"To listen on {host}, give --url with the address that people will use.")
        url = url and _checked(url)
        listener = _listener(host, port)
        self.port: int = listener.getsockname()[1]
        self.address = url or f"http://{f'[{host}]' if ':' in host else host}:{self.port}"
        self._server = create_server(
            create_app(referee, self.address, forums, nudge, read_at),
            sockets=[listener],
            threads=_THREADS,
            ident="referee",
            max_request_body_size=2 * MAX_UPLOAD,  # up to here, the console itself says what its limit is
            max_request_header_size=32_000,
            trusted_proxy=proxy,
            trusted_proxy_headers={"x-forwarded-for"},
        )
        # Its lines about a request that went wrong have the path, and so could have a token.
        logging.getLogger("waitress").setLevel(logging.CRITICAL)

    def start(self) -> None:
        threading.Thread(target=self._server.run, daemon=True).start()
        log.info("the console is at %s", self.address)
        parts = urlsplit(self.address)
        if parts.scheme == "http" and not is_loopback(parts.hostname or ""):
            log.warning("without HTTPS, others on the network can read the roles: see docs/how-to/host-for-others.md")

    def stop(self) -> None:
        """Lets each request that is under way finish."""
        self._server.task_dispatcher.shutdown()


def _listener(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = (error.strerror or "").partition(" (")[0]
        raise RefereeError(f"Cannot listen on {host}, port {port}: {cause}. Give another --port.") from error


def _checked(url: str) -> str:
    try:
        parts = urlsplit(url.strip())
        is_bare = parts.port != 0 and not (parts.path.strip("/") or parts.query or parts.fragment or parts.username)
        if parts.scheme in ("http", "https") and parts.hostname and is_bare:
            return f"{parts.scheme}://{parts.netloc.encode('idna').decode().lower()}"
    except ValueError:
        pass
    raise RefereeError("--url takes an address with no path, such as https://referee.example.org.")
