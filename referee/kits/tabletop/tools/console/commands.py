"""A campaign's forms. Each is put into the words of a command by a macro of its name, in a `commands.txt`."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from flask import abort, current_app
from jinja2 import TemplateNotFound
from jinja2.runtime import Macro

from referee.app import Receipt, RefereeError, log_text, published
from referee.game.outcomes import CommandRefused
from referee.kits.tabletop.tools import campaign
from referee.kits.tabletop.tools.console.fields import Fields
from referee.log.record import EVERYONE, Record, can_see
from referee.web import forms, submitting
from referee.web.auth import GuardedRoutes
from referee.web.console import Notice
from referee.web.forms import Done, acts
from referee.web.post_html import post_html
from referee.web.visit import visit
from referee.web.words import said

gm = GuardedRoutes("gm_commands", "gm", "tabletop")
player = GuardedRoutes("player_commands", "player", "tabletop")
ROUTES = (gm, player)


@gm.post("/command")
@acts
def gm_types() -> Done:
    return _give(_typed(), campaign.give_each_command)


@gm.post("/do/<name>")
@acts
def gm_taps(name: str) -> Done:
    if forms.ticked("timely"):
        forms.same_phase()
    return _give(_worded(name))


@player.post("/command")
@acts
def player_types() -> Done:
    return submit(_typed())


@player.post("/do/<name>")
@acts
def player_taps(name: str) -> Done:
    return submit(_worded(name))


def _typed() -> str:
    if not campaign.commands_in(visit.game.read(), forms.needed("text")):
        raise RefereeError(said("no-command"))
    return forms.text("text")


def _worded(name: str) -> str:
    """Where a page has several forms of a kind, their names differ after a hyphen."""
    macro = _macro(name.partition("-")[0]) or abort(404)
    return " ".join(macro(Fields()).split())


def _macro(name: str) -> Macro | None:
    """One that takes more than the form is only a part of others."""
    for folder in (visit.game.read().rules.name, "tabletop"):
        with suppress(TemplateNotFound):
            found = getattr(current_app.jinja_env.get_template(f"console/{folder}/commands.txt").module, name, None)
            if isinstance(found, Macro) and len(found.arguments) == 1:
                return found
    return None


def _as_asked(text: str) -> str:
    """For the character that the form names, and in secret if it says so."""
    text = f"{Fields().quoted('as', '/as')}\n{text}".strip()
    return campaign.in_secret(visit.game.read(), text) if forms.ticked("secret") else text


def _give(text: str, give: Callable[..., Receipt] = campaign.give_command) -> Done:
    game = visit.game
    if (answers := campaign.look_up(game, text)) is not None:
        return Done(Notice(letters=[post_html(each.body, game.settings.markup) for each in answers]))
    receipt = give(game, _as_asked(text), **forms.signed())
    refusals = [record for record in _own_step(receipt) if isinstance(record.event, CommandRefused)]
    done = forms.told(receipt, "partly-done" if refusals else "done")
    # As remarks, since a long list of what was done is folded away.
    lines = log_text.explain(log_text.gm_page(game.read()), refusals)
    shown = [line for line in lines if line in done.notice.lines]
    done.notice.lines = [line for line in done.notice.lines if line not in shown]
    done.notice.remarks = [*(line.text for line in shown), *done.notice.remarks]
    return done


def submit(text: str) -> Done:
    """A form of which any part was done has not failed, or sending it again would do that part twice."""
    receipt = submitting.hand_in(_as_asked(text))
    model, seat, letters = visit.game.read(), visit.grant.seat, submitting.answers(receipt)
    told = [record for record in _own_step(receipt) if model.templates.tells(record.topic)]
    refusals = [each for each in told if isinstance(each.event, CommandRefused) and can_see(seat, each.audience)]
    page = model.page(published.view(model, seat), "plain")
    # A private one is among the letters.
    reasons = [page.tell([each.event]) for each in refusals if each.audience == EVERYONE or not letters]
    if refusals and len(refusals) == len(told):
        notice = forms.failure(RefereeError(" ".join(reasons)))
    else:
        notice = Notice(said("partly-done" if refusals else "done"), remarks=reasons)
    notice.letters = letters
    return Done(notice)


def _own_step(receipt: Receipt) -> list[Record[Any]]:
    return [record for step in receipt.steps[-1:] for record in step]
