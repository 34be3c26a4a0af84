"""Raises and settles what the service cannot deal with itself, and alerts the GM to the inbox."""

import logging
from collections.abc import Collection, Sequence
from functools import partial

from referee.app import inbox, log_text
from referee.app.console_words import without_commands
from referee.app.game import Game
from referee.app.outbox.queueing import queue
from referee.app.read_model import ReadModel
from referee.app.unit_of_work import UnitOfWork
from referee.game.outbox import Address, Letter, LetterRevised, LetterWithdrawn
from referee.game.service_events import TROUBLE, GmNotified, MatterRaised, MatterSettled
from referee.log.record import GM

log = logging.getLogger("referee.service")
LETTERS = TROUBLE
_ALERT = "alert/"  # and its first entry: the occasion of an alert
_MOST_IN_ONE_ALERT = 20


def of_letters(to: Address) -> str:
    """The key of any trouble with the letters to one reader."""
    return f"{LETTERS}{to}"


def report(game: Game, key: str, kind: str, detail: str = "", *, lasting: bool = True) -> None:
    """Put an item in the GM's inbox, unless it is there already."""

    def work(uow: UnitOfWork, _: object) -> None:
        if key not in uow.forum_state.matters:
            log.warning("%s: needs the GM (%s)", game.name, kind)
            uow.write(MatterRaised(key, kind, detail, lasting))

    game.commit(work)


def settle(game: Game, key: str) -> None:
    if key in game.read().forum_state.matters:
        game.commit(lambda uow, _: key in uow.forum_state.matters and uow.write(MatterSettled(key)))


def settle_all(game: Game, prefix: str, but: Collection[str]) -> None:
    for key in [key for key in game.read().forum_state.matters if key.startswith(prefix) and key not in but]:
        settle(game, key)


def alert_by_pm(uow: UnitOfWork, *, has_console: bool = False) -> None:
    if uow.state.settings.gms and (news := not_yet_told(uow, "pm")[:_MOST_IN_ONE_ALERT]):
        uow.write(GmNotified("pm", tuple(item.entry for item in news)))
        subject = uow.page(uow.view(GM), "plain").line("subjects.alert")
        queue(uow, GM, subject, _alert(uow, news, has_console), occasion=f"{_ALERT}{news[0].entry}")


def leave_out_settled(game: Game) -> None:
    """An alert that has waited lists only what still needs the GM, and is dropped if nothing does."""

    def work(uow: UnitOfWork, _: object) -> None:
        items = inbox.items(uow)
        by_pm = (each.event.entries for each in uow.history.every(GmNotified) if each.event.via == "pm")
        listed = {f"{_ALERT}{entries[0]}": entries for entries in by_pm}
        for letter in _waiting_alerts(uow):
            left = [item for item in items if item.entry in listed[letter.queued.occasion]]
            if not left:
                uow.write(LetterWithdrawn(letter.reference, stale=True))
            elif (body := _alert(uow, left, game.access.has_console)) != letter.queued.body:
                uow.write(LetterRevised(letter.reference, body))

    if _waiting_alerts(game.read()):
        game.commit(work)


def _waiting_alerts(model: ReadModel) -> list[Letter]:
    alerts = (each for each in model.outbox.unsent() if each.queued.occasion.startswith(_ALERT))
    return [each for each in alerts if not (each.may_be_read or each.edited)]


def _alert(model: ReadModel, items: Sequence[inbox.InboxItem], has_console: bool) -> str:
    page = model.page(model.view(GM), excerpt=log_text.excerpts(model))
    return page.render("alert", matters=items, has_console=has_console, for_a_phone=partial(_for_a_phone, model))


def _for_a_phone(model: ReadModel, item: inbox.InboxItem) -> str:
    """As the console's inbox words it, where there is a button in place of each command."""
    line = log_text.gm_page(model).line(
        f"matters.{item.kind}", entry=item.entry, detail=item.detail, edited=item.edited
    )
    return line if item.kind == "edited" else without_commands(line)  # that one quotes a player


def not_yet_told(model: ReadModel, via: str) -> list[inbox.InboxItem]:
    return [item for item in inbox.items(model) if (via, item.entry) not in model.forum_state.notified]


def mark_told(game: Game, via: str, items: Sequence[inbox.InboxItem]) -> None:
    game.commit(lambda uow, _: uow.write(GmNotified(via, tuple(item.entry for item in items))))
