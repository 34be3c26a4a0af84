"""One request: who is asking, and the game that they have been let into."""

import hmac
from contextlib import ExitStack
from functools import cached_property
from typing import cast

from flask import g
from werkzeug.local import LocalProxy

from referee.app import Game
from referee.app.access.grants import holds
from referee.app.read_model import ReadModel
from referee.log.tokens import Grant, new_token
from referee.web.console import Console


class Visit:
    game: Game  # set by the auth check of any page about one game
    grant: Grant  # set by that of a GM's page or a player's

    def __init__(self, console: Console, cookie: str) -> None:
        self.console = console
        self.access = console.referee.access
        self.held = ExitStack()
        self.cookie = cookie
        self.session, _, self.earlier_csrf_token = cookie.partition(".")  # a sign-in changes both

    @property
    def next_cookie(self) -> str:
        return f"{self.session}.{self.earlier_csrf_token}" if self.session and self.earlier_csrf_token else self.session

    def sign_in(self, token: str) -> bool:
        """Forms in older tabs go on working, unless they were made for no one, or for someone whom this displaces."""
        before = set(self.grants)
        if (session := self.access.sign_in(token, self.session)) is None:
            return False
        is_same_person = before and before <= set(self.access.grants(session))
        self.session, self.earlier_csrf_token = session, self.csrf_token() if is_same_person else ""
        return True

    @cached_property
    def grants(self) -> list[Grant]:
        return self.access.grants(self.session) if self.session else []

    def grant_in(self, model: ReadModel, role: str) -> Grant | None:
        return next((grant for grant in self.grants if grant.role == role and holds(model, grant)), None)

    def csrf_token(self) -> str:
        """What a form must carry to show that it came from one of our pages. Only a form's page sets a cookie."""
        self.session = self.session or new_token()
        return self.earlier_csrf_token or hmac.new(self.session.encode(), b"form", "sha256").hexdigest()


visit = cast(Visit, LocalProxy(lambda: g.visit))
