"""HTTP for every engine: pacing, retry of reads, and the sorting of failures into stored, not stored and unknown."""

import logging
import re
import ssl
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from functools import cache
from typing import Any, NamedTuple, TypeVar

import httpx
import msgspec

from referee.errors import RefereeError
from referee.forums.errors import NotFound, Refused, ResultUnknown, TryLater
from referee.forums.settings import Pace, Secret

MAX_BYTES = 20_000_000
_TRIES = 3
_REDIRECTS = 5
_OUTAGE = 15.0  # seconds to wait when a forum fails and does not say for how long
_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout, httpx.ProxyError)
_PLAIN_PATH = re.compile(r"[\w-]+(?:[./?=&#][\w-]+)*/?", re.ASCII)  # with nothing to resolve or to escape
_Shape = TypeVar("_Shape")

# At debug level httpcore logs the headers of replies, and those hold session cookies.
logging.getLogger("httpcore").setLevel(logging.INFO)


class Reply(NamedTuple):
    status: int
    headers: httpx.Headers
    body: bytes
    url: httpx.URL
    took: float
    wrote: bool

    @property
    def text(self) -> str:
        return self.body.decode(errors="replace")

    @property
    def is_json(self) -> bool:
        return "json" in self.headers.get("content-type", "")

    @property
    def place(self) -> str:
        """For an error message. It leaves out the query."""
        return f"{self.url.path} (HTTP {self.status})"

    def json(self, shape: type[_Shape]) -> _Shape:
        try:
            return msgspec.json.decode(self.body, type=shape)
        except msgspec.DecodeError:
            raise self.puzzling() from None

    @contextmanager
    def understood(self) -> Iterator[None]:
        """Around code that takes the reply apart, and trusts it to have the engine's usual shape."""
        try:
            yield
        except (LookupError, TypeError, ValueError, AttributeError, msgspec.ValidationError):
            raise self.puzzling() from None

    def refusal(self, engine: str, said: str, *, missing: bool = False) -> Refused:
        """`missing` is for an engine that has other ways than a 404 to say so."""
        kind = NotFound if missing or self.status == 404 else Refused
        return kind(f"{engine} refused {self.place}. {said}".strip())

    def puzzling(self) -> ResultUnknown | TryLater:
        """For a reply that the engine never gives, such as a maintenance page."""
        says = f"{self.url.host} gave an answer to {self.place} that cannot be read."
        return ResultUnknown(says) if self.wrote else TryLater(f"{says} Check its address and engine.", _OUTAGE)

    @property
    def clock(self) -> datetime:
        """The forum's time, no later than when it began on this request."""
        date = _http_date(self.headers.get("date", ""))
        if date is None:
            raise Refused(f"{self.url.host} sends no Date header, so deadlines cannot be judged by its clock.")
        age = self.headers.get("age", "")
        return date - timedelta(seconds=self.took + (int(age) if age.isdecimal() and len(age) < 9 else 0))


class Wire:
    def __init__(self, url: str, secret: Secret, pace: Pace, gap: float) -> None:
        self.base = _base(url)
        self._root = str(self.base)
        self.pace = pace
        self._secret = secret
        self._least_gap = self._gap = gap if pace.gap is None else pace.gap
        self._next_turn = self._paused_until = 0.0
        self._turns = threading.Lock()
        self._writer = threading.Lock()
        self._last_start = 0.0
        self.client = httpx.Client(
            verify=_trusted(),
            timeout=pace.timeout,
            headers={"User-Agent": "referee", "Cache-Control": "no-cache"},
            # A kept connection that the forum has dropped would turn a write into an unknown result.
            limits=httpx.Limits(keepalive_expiry=2),
        )

    def url(self, path: str) -> str:
        """Each post that is read gets one, and joining in full would be half of the cost of reading it."""
        return self._root + path if _PLAIN_PATH.fullmatch(path) else str(self.base.join(path))

    def quote(self, said: str) -> str:
        """The forum's own words, fit for an error message."""
        return " ".join(said.replace(self._secret.reveal(), "***").split())[:300]

    def get(self, path: str, params: Mapping[str, Any] | None = None) -> Reply:
        """Reads are safe to repeat. They raise `TryLater` or `Refused`, and return any 2xx or 4xx but 429."""
        url = httpx.URL(self.url(path)).copy_merge_params(params) if params else httpx.URL(self.url(path))
        for _ in range(_REDIRECTS):
            reply = self._read(url)
            if reply.status // 100 != 3:
                return reply
            url = self._destination(reply)
        raise Refused(f"{self.base.host} redirects in a circle.")

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One write at a time, with the reads that lead up to it, and none begun after the caller's lease may end."""
        last_start = time.monotonic() + self.pace.last_start
        if not self._writer.acquire(timeout=self.pace.last_start):
            raise TryLater(f"Other messages to {self.base.host} are still being sent.", 1)
        try:
            self._last_start = last_start
            yield
        finally:
            self._writer.release()

    def write(self, method: str, path: str, **body: Any) -> Reply:
        """Sent once, within `writing`. Redirects are returned, not followed."""
        self._wait_for_turn()
        if time.monotonic() > self._last_start:
            raise TryLater(f"{self.base.host} is answering too slowly.", _OUTAGE)
        try:
            reply = self._exchange(method, httpx.URL(self.url(path)), wrote=True, **body)
        except _NEVER_SENT as error:
            raise self._unreachable(error) from None
        except httpx.HTTPError as error:
            raise ResultUnknown(f"{self.base.host} did not answer ({type(error).__name__}).") from None
        if reply.status >= 500:
            raise ResultUnknown(f"{self.base.host} failed with HTTP {reply.status}.")
        if reply.status == 429:
            raise self._rate_limit(reply)  # a daily cap on writing is no reason to stop reading
        return reply

    def ask(self, path: str, **body: Any) -> Reply:
        """A POST that stores no message, such as a login, so any failure is only a reason to try later."""
        self._wait_for_turn()
        return self._try("POST", self.base.join(path), **body)

    def _destination(self, reply: Reply) -> httpx.URL:
        """Where a redirect points. Credentials go to the forum's own scheme, host and port alone."""
        try:
            url = reply.url.join(reply.headers.get("location", ""))
        except httpx.InvalidURL:
            raise reply.puzzling() from None
        if _origin(url) != _origin(self.base):
            raise Refused(
                f"{self.base.host} redirects to {self.quote(_origin(url))}. If the forum is there, use that address."
            )
        return url.copy_remove_param("sid") if "sid" in url.params else url  # phpBB's session, which the cookie has too

    def _read(self, url: httpx.URL) -> Reply:
        for attempt in range(_TRIES - 1):
            self._wait_for_turn()
            with suppress(TryLater):
                return self._try("GET", url)
            if self._paused_until <= time.monotonic():
                time.sleep(self.pace.backoff * 2**attempt)
        self._wait_for_turn()
        return self._try("GET", url)

    def _try(self, method: str, url: httpx.URL, **body: Any) -> Reply:
        try:
            reply = self._exchange(method, url, wrote=False, **body)
        except httpx.HTTPError as error:
            raise self._unreachable(error) from None
        if reply.status >= 500:
            raise TryLater(f"{self.base.host} failed with HTTP {reply.status}.", _retry_after(reply) or _OUTAGE)
        if reply.status == 429:
            limit = self._rate_limit(reply)
            with self._turns:
                self._paused_until = time.monotonic() + limit.wait
                # A site with a lower limit than the default must still see the end of a long thread.
                self._gap = min(2 * self._gap, 8 * self._least_gap)
            raise limit
        return reply

    def _exchange(self, method: str, url: httpx.URL, *, wrote: bool, **body: Any) -> Reply:
        if _origin(url) != _origin(self.base):
            raise Refused(f"A page of {self.base.host} points to {self.quote(_origin(url))}. Use that address.")
        began, content = time.monotonic(), bytearray()
        with self.client.stream(method, url, **body) as response:
            for chunk in response.iter_bytes():
                content += chunk
                if len(content) > MAX_BYTES:
                    raise httpx.DecodingError("too long")
                if time.monotonic() - began > 3 * self.pace.timeout:
                    raise httpx.ReadTimeout("too slow")
        return Reply(response.status_code, response.headers, bytes(content), url, time.monotonic() - began, wrote)

    def _wait_for_turn(self) -> None:
        with self._turns:
            now = time.monotonic()
            if (pause := self._paused_until - now) > self.pace.patience:
                raise TryLater(f"{self.base.host} asks for a wait of {pause:.0f} s.", pause)
            turn = max(now, self._next_turn, self._paused_until)
            self._next_turn = turn + self._gap
            self._gap = max(self._least_gap, 0.999 * self._gap)
        if turn > now:  # even a sleep of no length sends the thread to the back of the queue
            time.sleep(turn - now)

    def _rate_limit(self, reply: Reply) -> TryLater:
        wait = _retry_after(reply)
        with suppress(ValueError, LookupError, TypeError):
            wait = max(wait or 0, float(msgspec.json.decode(reply.body)["extras"]["wait_seconds"]))
        wait = _OUTAGE if wait is None else wait
        return TryLater(f"{self.base.host} asks for a wait of {wait:.0f} s.", wait)

    def _unreachable(self, error: httpx.HTTPError) -> TryLater:
        # Only a failure to connect is quoted: other messages of httpx may hold a header.
        cause = self.quote(str(error)) if isinstance(error, httpx.ConnectError) else type(error).__name__
        return TryLater(f"{self.base.host} cannot be reached ({cause}).", _OUTAGE)


@cache
def _trusted() -> ssl.SSLContext:
    return httpx.create_ssl_context()  # slow to load, and the same for every forum


def _base(url: str) -> httpx.URL:
    with suppress(httpx.InvalidURL):
        base = httpx.URL(url.strip().rstrip("/") + "/")
        if base.scheme in ("http", "https") and base.host and not (base.userinfo or base.query or base.fragment):
            return base
    raise RefereeError("A forum's address looks like https://example.org/forum, with no password and no query in it.")


def _origin(url: httpx.URL) -> str:
    return f"{url.scheme}://{url.netloc.decode()}"


def _retry_after(reply: Reply) -> float | None:
    value = reply.headers.get("retry-after", "")
    if value.replace(".", "", 1).isdecimal():
        return float(value)
    until, now = _http_date(value), _http_date(reply.headers.get("date", ""))
    return max(0, (until - now).total_seconds()) if until and now else None


def _http_date(text: str) -> datetime | None:
    try:
        moment = parsedate_to_datetime(text)
    except ValueError:
        return None
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
