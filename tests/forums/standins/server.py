"""An HTTP server on loopback that can be told to fail."""

import json
import random
import threading
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

from referee.forums import Pace, Secret, connect

QUICK = {"gap": 0, "patience": 0.5, "backoff": 0.005, "settling": 0, "typing": 0}
FAULTS = (
    "429",  # from the application: JSON
    "429-text",  # from the limiter in front of it: plain text
    "500",  # before anything is stored
    "500-stored",
    "dropped",  # the connection closes before anything is stored
    "lost",  # it closes after the forum has stored the post
)


class Request(NamedTuple):
    method: str
    target: str
    headers: object
    body: bytes

    @property
    def path(self):
        return urlsplit(self.target).path

    @property
    def query(self):
        return parse_qs(urlsplit(self.target).query, keep_blank_values=True)

    @property
    def form(self):
        return parse_qs(self.body.decode(), keep_blank_values=True)

    def arg(self, name, default=None):
        return self.query.get(name, [default])[-1]

    def field(self, name, default=None):
        return self.form.get(name, [default])[-1]


class Response(Exception):
    """A handler may return it or raise it."""

    def __init__(self, body, status=200, headers=(), kind="text/html; charset=UTF-8"):
        if isinstance(body, dict):
            body, kind = json.dumps(body), "application/json; charset=utf-8"
        self.body = body.encode() if isinstance(body, str) else body
        self.status = status
        self.headers = [("Content-Type", kind), *headers]


def too_many(wait):
    body = {"errors": ["You've performed this action too many times."], "error_type": "rate_limit"}
    extras = {"wait_seconds": wait, "time_left": f"{wait} seconds"}
    return Response({**body, "extras": extras}, 429, [("Retry-After", str(int(wait)))])


class Server:
    """Serves `answer`, which a subclass supplies, from the moment it is made until `stop` or the end of `with`."""

    engine = account = secret = None
    root = ""  # where the forum is on its host

    def __init__(self):
        self.requests = []
        self.skew = timedelta()  # how far the forum's clock is ahead
        self.stopped = None  # where its clock stands, if only `skew` is to move it
        self.in_turn = False  # it answers one request at a time, so none overtakes an earlier one
        self.wait = 0.01  # what an injected 429 asks for
        self.before = lambda request: None  # a test's chance to act between two requests, or to return a Response
        self.crashes = []
        self._faults = []
        self._chaos = None
        self._http = _Listener(("127.0.0.1", 0), _Handler)
        self._http.forum = self
        self.url = f"http://127.0.0.1:{self._http.server_port}{self.root}"
        threading.Thread(target=self._http.serve_forever, args=(0.005,), daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        self._http.shutdown()
        self._http.server_close()
        if self.crashes:
            raise self.crashes[0]

    def now(self):
        return (self.stopped or datetime.now(UTC)) + self.skew

    def connect(self, secret=None, account=None, **pace):
        login = account or self.account, Secret(secret or self.secret)
        return connect(self.engine, self.url, *login, Pace(**{**QUICK, **pace}))

    def fail(self, fault, on="write", times=1):
        """The next reads or writes meet one of `FAULTS`."""
        assert fault in FAULTS
        assert on in ("read", "write")
        self._faults += [(on, fault)] * times

    def chaos(self, share, seed=0):
        """From now on this share of all requests meets a random fault."""
        self._chaos = share, random.Random(seed)

    def is_write(self, request):
        return request.method != "GET"

    def answer(self, request):
        raise NotImplementedError

    def _fault(self, request):
        on = "write" if self.is_write(request) else "read"
        with suppress(StopIteration, ValueError):
            due = next(each for each in self._faults if each[0] == on)
            self._faults.remove(due)
            return due[1]
        if self._chaos and self._chaos[1].random() < self._chaos[0]:
            return self._chaos[1].choice(FAULTS)
        return None

    def _serve(self, request):
        self.requests.append(request)
        fault = self._fault(request)
        if fault == "429":
            return too_many(self.wait)
        if fault == "429-text":
            headers = [("Retry-After", str(self.wait)), ("Discourse-Rate-Limit-Error-Code", "ip_10_secs_limit")]
            return Response("Slow down, too many requests from this IP address.", 429, headers, "text/plain")
        try:
            response = None if fault in ("500", "dropped") else self.before(request) or self.answer(request)
        except Response as refusal:
            response = refusal
        except Exception as crash:
            self.crashes.append(crash)
            return None
        if fault in ("500", "500-stored"):
            return Response("<h1>Internal Server Error</h1>", 500)
        return None if fault == "lost" else response


class _Listener(ThreadingHTTPServer):
    request_queue_size = 64

    def process_request(self, request, client_address):
        serve = self.process_request_thread if self.forum.in_turn else super().process_request
        serve(request, client_address)

    def handle_error(self, request, client_address):
        pass  # a client that was killed or timed out


class _Handler(BaseHTTPRequestHandler):
    def serve(self):
        size = int(self.headers.get("Content-Length", 0))
        body = self.rfile.read(size)
        if len(body) < size:
            return
        response = self.server.forum._serve(Request(self.command, self.path, self.headers, body))
        if response is None:
            return
        self.send_response_only(response.status)
        date = format_datetime(self.server.forum.now(), usegmt=True)
        for name, value in [*response.headers, ("Date", date), ("Content-Length", len(response.body))]:
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(response.body)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = serve  # noqa: N815
