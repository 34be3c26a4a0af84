"""A game's tie to its thread: making it, checking it, and choosing what the service does there."""

from flask import url_for
from msgspec.structs import replace

from referee.app import Game, RefereeError
from referee.app.access.grants import ORGANISER
from referee.app.connecting import checkup, linking
from referee.forums import Finding, ForumError
from referee.game.settings import Settings
from referee.reading.times import read_length
from referee.web import forms
from referee.web.auth import GuardedRoutes
from referee.web.console import Notice
from referee.web.forms import Done, acts
from referee.web.showing import show_gm
from referee.web.visit import visit
from referee.web.words import said

routes = GuardedRoutes("connecting", "gm")


@routes.get("/forum")
def page() -> str:
    known, service = visit.console.forums.all(), visit.game.read().service
    offered = [each.url for each in known.values() if each.in_console]
    reminders = "; ".join(
        f"{lead.total_seconds() // 60:.0f}m" if lead.seconds % 3600 else f"{lead.total_seconds() // 3600:.0f}h"
        for lead in service.remind
    )
    return show_gm(
        "gm/forum",
        bans_talk=visit.game.read().kit.ever_bans_talk(visit.game.settings),
        service=service,
        engine=known[service.forum].engine if service.forum in known else "",
        reminders=reminders,
        offered=offered,
        organises=ORGANISER in visit.grants,
    )


@routes.post("/forum")
@acts
def connect() -> Done:
    linking.tie(visit.game, looked_at(forms.needed("thread_link"), visit.game.settings), forms.signed()["by"])
    return checked(visit.game, "connected")


@routes.post("/forum/check")
@acts
def check() -> Done:
    _count_contact(visit.game.name)
    return checked(visit.game, "checked")


@routes.post("/forum/settings")
@acts
def change() -> Done:
    model = visit.game.read()
    service = replace(
        model.service,
        count_every=forms.number("count_every"),
        remind=tuple(read_length(each) for each in forms.text("remind").split(";") if each.strip()),
        **{switch: forms.ticked(switch) for switch in ("approve", "lock", "chats", "clear_inbox")},
    )
    visit.game.configure(replace(model.state.settings, service=service), by=forms.signed()["by"])
    return checked(visit.game, "saved")


@routes.post("/forum/disconnect")
@acts
def disconnect() -> Done:
    linking.untie(visit.game, forms.signed()["by"])
    return Done(Notice(said("disconnected")))


def looked_at(link: str, settings: Settings) -> linking.Link:
    """The account may be able to read threads that this GM cannot, so only an organiser may choose a stranger's."""
    _count_contact(settings.name)
    found = linking.look_at(visit.console.forums, link)
    if found.config.account and not (found.is_own(settings) or ORGANISER in visit.grants):
        raise RefereeError(said("not-your-thread"))
    return found


def checked(game: Game, key: str) -> Done:
    model = game.read()
    findings = list(
        checkup.examine(model.state.settings, model.service, model.state.players, visit.console.forums.all())
    )
    if model.mailboxes[-1].kind == "pages" and not visit.access.reaches_players:
        findings.append(Finding("pages", "failed", said("no-public-address")))
    return Done(Notice(said(key), findings=findings), url_for("connecting.page", game=game.name))


def doubts_about_players(game: Game) -> list[str]:
    """Who would get no letter, if referee is the one to send them."""
    model = game.read()
    config = visit.console.forums.all().get(model.service.forum)
    if model.state.seats or not (config and config.account):
        return []
    if not visit.console.contacts.count(game.name):
        return [said("accounts-unchecked", why=said("too-many"))]
    try:
        found = checkup.unreachable(config, model.state.players)
    except ForumError as error:
        return [said("accounts-unchecked", why=error)]
    doubts = [said("unreachable", name=name, why=why) for name, why in found.items()]
    return [*doubts, said("mend-the-list")] if doubts else []


def _count_contact(key: str) -> None:
    if not visit.console.contacts.count(key):
        raise RefereeError(said("too-many"))
