"""Renders a page. Each kind of visitor has one way to get one, and it gives the template that visitor's view alone."""

import secrets
from typing import Any
from urllib.parse import unquote, urlsplit

from flask import render_template, request
from markupsafe import Markup

from referee.app import published
from referee.app.read_model import ReadModel
from referee.app.status import status
from referee.game.view import View
from referee.log.record import EVERYONE, GM
from referee.reports.markup import in_reading_order
from referee.web.console import Notice
from referee.web.visit import visit
from referee.web.words import Words


class Forms:
    """Gives a page's forms their hidden fields, and gives back what was typed in one that failed."""

    def __init__(self, notice: Notice) -> None:
        self._notice = notice
        self._action = ""
        self._given_back: set[str] = set()

    def begin(self, action: str) -> Markup:
        self._action = action
        back = request.form.get("back", "/") if request.method == "POST" else request.full_path.rstrip("?")
        fields = {"seal": visit.csrf_token(), "once": secrets.token_hex(8), "back": back}
        return Markup().join(Markup('<input type="hidden" name="{}" value="{}">').format(*x) for x in fields.items())

    def failed(self, action: str) -> bool:
        return action == self._notice.action

    def typed(self, name: str, usual: object = "") -> str:
        if not self.failed(self._action):
            return str(usual)
        self._given_back.add(name)
        return self._notice.typed.get(name, "")

    def left_over(self) -> list[str]:
        """What was written in a form that failed, and is no longer on the page. Ask once the page's forms are drawn."""
        typed = self._notice.typed
        return [typed[name] for name in typed.getlist("boxes") if name not in self._given_back and typed.get(name)]

    def ticked(self, name: str, value: object, usual: bool = False) -> bool:
        return str(value) in self._notice.typed.getlist(name) if self.failed(self._action) else usual


def is_a_look() -> bool:
    """Whether a page is only asking if anything is new. No one may read the answer, so nothing counts as seen."""
    return "Referee-Look" in request.headers


def show(template: str, /, notice: Notice | None = None, **values: Any) -> str:
    notice = notice or visit.console.notices.get(_reader(request.path), forget=not is_a_look()) or Notice()
    return in_reading_order(render_template(f"console/{template}.html", notice=notice, forms=Forms(notice), **values))


def leave(notice: Notice, address: str) -> None:
    visit.console.notices.put(_reader_of(address), notice)


def is_left(address: str) -> bool:
    return visit.console.notices.get(_reader_of(address)) is not None


def show_gm(template: str, /, **values: Any) -> str:
    model = visit.game.read()
    threads = sorted({*model.keys.threads.values(), *model.service.threads})  # beside the main one
    return _show_game(template, model, model.view(GM), status=status(model), threads=threads, **values)


def show_player(template: str, /, **values: Any) -> str:
    model = visit.game.read()
    return _show_game(template, model, published.view(model, visit.grant.seat), **values)


def show_public(template: str, /, **values: Any) -> str:
    model = visit.game.read()
    return _show_game(template, model, published.view(model, EVERYONE), **values)


def _show_game(template: str, model: ReadModel, view: View, /, **values: Any) -> str:
    words = Words(model, view, visit.console.read_at(visit.game.name))
    return show(template, view=view, w=words, kit=model.kit.name, **values)


def _reader_of(address: str) -> str:
    return _reader(unquote(urlsplit(address).path))


def _reader(path: str) -> str:
    """A notice is for one page of one browser, so that a GM's never turns up on a public page."""
    return f"{visit.session} {path}"
