"""No stand-in: scripted players on the real Misago that `.ci/services` starts, with the handles of `board.Board`.

The referee reaches it through a relay, so requests can be counted and faults injected. The board outlives a test, so
`inbox` holds earlier tests' messages too, and texts come back as HTML.
"""

import os
from functools import cache
from pathlib import Path
from tempfile import gettempdir

import httpx
import pytest

from tests.forums.standins.server import Response, Server

# As .ci/misago/board_seed.py makes them.
PLAYERS = ("Ann", "Ben", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ivy", "Jon", "Kim", "Lee", "Gamemaster")
PASSWORD = "s3cret-0f-the-referee"
_READ = {}  # private threads, until they have a new post


class Relay(Server):
    def __init__(self, upstream):
        self.upstream = upstream
        self._onward = httpx.HTTPTransport()
        super().__init__()

    def stop(self):
        self._onward.close()
        super().stop()

    def answer(self, request):
        headers = [(name, value) for name, value in request.headers.items() if name.lower() != "accept-encoding"]
        onward = httpx.Request(request.method, self.upstream + request.target, headers=headers, content=request.body)
        reply = self._onward.handle_request(onward)
        kept = [(name, value) for name, value in reply.headers.multi_items() if name in ("set-cookie", "location")]
        return Response(reply.read(), reply.status_code, kept, reply.headers.get("content-type", "text/plain"))


class Misago(Relay):
    engine = "misago"
    secret = PASSWORD

    def __init__(self, account="referee"):
        upstream = os.environ.get("REFEREE_TEST_MISAGO") or pytest.skip("Needs a Misago: see .ci/services.")
        # Tests share its accounts, and Misago deadlocks if one of them starts two threads at once.
        import fcntl  # only where there is a Misago, which is never on Windows

        self._turn = Path(gettempdir(), "referee-misago.lock").open("w")  # noqa: SIM115 - `stop` closes it
        fcntl.flock(self._turn, fcntl.LOCK_EX)
        self.account = account
        self._routes, self._first_names = {}, {}
        super().__init__(upstream)

    def stop(self):
        with self._turn:
            for name, first in reversed(list(self._first_names.items())):
                self.rename(name, first)
            super().stop()

    def is_write(self, request):
        return request.method != "GET" and request.path != "/api/auth/"

    def join(self, *names):
        assert set(names) <= set(PLAYERS), f"Choose from {PLAYERS}."

    def rename(self, old, new):
        user_id = self._as(old, "GET", "auth/")["id"]
        self._as("warden", "POST", f"users/{user_id}/moderate-username/", {"username": new})
        self._first_names[new] = self._first_names.pop(old, old)

    def new_thread(self, text="The opening post will be here soon.", by=None):
        category = self._as("warden", "GET", "threads/")["subcategories"][0]
        fields = {"category": category, "title": "A game of Mafia", "post": text}
        return str(self._as(by or self.account, "POST", "threads/", fields)["id"])

    def post(self, name, thread, text, held=False):
        """A held post is always the account Newcomer's."""
        post = self._as("Newcomer" if held else name, "POST", f"threads/{thread}/posts/", {"post": text})
        self._routes[str(post["id"])] = f"threads/{thread}/posts/{post['id']}/"
        return str(post["id"])

    def pm(self, name, text, conversation=None, also=()):
        if conversation:
            self._as(name, "POST", f"private-threads/{conversation}/posts/", {"post": text})
            return conversation
        fields = {"to": [self.account, *also], "title": "A message", "post": text}
        return str(self._as(name, "POST", "private-threads/", fields)["id"])

    def invite(self, conversation, name):
        change = [{"op": "add", "path": "participants", "value": name}]
        self._as(self.account, "PATCH", f"private-threads/{conversation}/", change)

    def edit(self, post, text):
        self._as("warden", "PUT", self._routes[post], {"post": text})

    def delete(self, post):
        self._as("warden", "DELETE", self._routes[post])

    def approve(self, post):
        self._as("warden", "PATCH", self._routes[post], [{"op": "replace", "path": "is-unapproved", "value": False}])

    def texts(self, thread, by=None):
        return [
            post["content"] for post in self._posts("Ann", f"threads/{thread}") if by in (None, post["poster_name"])
        ]

    def conversations_of(self, name):
        """Each private thread that this account can read, as Misago lists it, the latest active first."""
        found, start = [], 0
        while start is not None:
            page = self._as(name, "GET", f"private-threads/?start={start}")
            found, start = found + page["results"], page["next"]
        return found

    def inbox(self, name):
        posts = []
        for thread in self.conversations_of(name):
            if (key := (self.upstream, thread["id"], thread["last_post"])) not in _READ:
                _READ[key] = self._posts(name, f"private-threads/{thread['id']}")
            posts += _READ[key]
        return [post["content"] for post in sorted(posts, key=lambda p: p["id"]) if post["poster_name"] == self.account]

    def is_locked(self, thread):
        return self._as("warden", "GET", f"threads/{thread}/")["is_closed"]

    def end_sessions(self):
        """Logs out every session that has come through the relay."""
        for cookies in {request.headers["Cookie"] for request in self.requests} - {None}:
            token = dict(pair.split("=", 1) for pair in cookies.split("; "))["csrftoken"]
            httpx.post(f"{self.upstream}/logout/", headers={"Cookie": cookies, "X-CSRFToken": token})

    def connect_as_member(self):
        return self.connect(account="member")

    def connect_as_newcomer(self):
        return self.connect(account="Newcomer")

    def hermit(self):
        return "Hermit"

    def _posts(self, name, path):
        first = self._as(name, "GET", f"{path}/posts/")["post_set"]
        rest = (self._as(name, "GET", f"{path}/posts/?page={n}")["post_set"] for n in range(2, first["pages"] + 1))
        # The last post of one page is the first of the next.
        return list({p["id"]: p for page in (first, *rest) for p in page["results"] if not p["is_event"]}.values())

    def _as(self, name, method, path, body=None):
        client = _logged_in(self.upstream, self._first_names.get(name, name))
        reply = client.request(method, f"/api/{path}", json=body, headers={"X-CSRFToken": client.cookies["csrftoken"]})
        if reply.status_code == 403:
            raise PermissionError(reply.text)
        assert reply.is_success, reply.text[:300]
        return reply.json()


@cache
def _logged_in(url, name):
    client = httpx.Client(base_url=url, timeout=60)
    client.get("/")
    login = {"username": name, "password": PASSWORD}
    client.post("/api/auth/", json=login, headers={"X-CSRFToken": client.cookies["csrftoken"]}).raise_for_status()
    return client
