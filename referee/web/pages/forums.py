"""The forums that this console may contact. Only an organiser adds one."""

from zoneinfo import available_timezones

from flask import request

from referee.app import RefereeError
from referee.app.connecting.forum_list import Login
from referee.forums import ENGINES
from referee.forums.kinds import KINDS
from referee.web import forms
from referee.web.auth import GuardedRoutes
from referee.web.console import Notice
from referee.web.forms import Done, acts
from referee.web.showing import show
from referee.web.visit import visit
from referee.web.words import said

routes = GuardedRoutes("forums", "organiser")


@routes.get("/forums")
def page() -> str:
    """The page is given no secret, so it can show none."""
    known = visit.console.forums
    listed = [
        {
            "name": name,
            "url": each.url,
            "kind": KINDS[each.engine].title,
            "account": each.account,
            "alerts": each.webhook is not None,
            "in_file": name in known.from_file,
        }
        for name, each in known.all().items()
        if each.in_console
    ]
    zones = sorted(zone for zone in available_timezones() if "/" in zone)
    return show("forums", forums=listed, kinds=KINDS, engines=[KINDS[each].title for each in ENGINES], zones=zones)


@routes.post("/forums")
@acts
def add() -> Done:
    if not visit.console.contacts.count():
        raise RefereeError(said("too-many"))
    given = {name: forms.text(name) for name in ("engine", "account", "time_zone", "webhook")}
    login = Login(forms.needed("address"), secret=request.form.get("secret", ""), **given)
    name = visit.console.forums.add(login)
    return Done(Notice(said("forum-added-with-account" if login.account else "forum-added", name=name)))


@routes.post("/forums/remove")
@acts
def remove() -> Done:
    visit.console.forums.remove(forms.needed("name"))
    return Done(Notice(said("forum-removed", name=forms.text("name"))))
