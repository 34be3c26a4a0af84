"""Raises and settles what the service cannot deal with itself, and alerts the GM to the inbox."""

import logging
from collections.abc import Collection, Sequence
from functools import partial

from referee.app import Game, inbox, log_text
from referee.app.console_words import without_commands
from referee.app.outbox import letters
from referee.app.outbox.queueing import queue
from referee.app.read_model import ReadModel
from referee.app.unit_of_work import UnitOfWork
from referee.game.outbox import Address
from referee.game.service_events import GmNotified, MatterRaised, MatterSettled
from referee.log.record import GM

log = logging.getLogger("referee.service")
LETTERS = letters.TROUBLE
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
    game.commit(lambda uow, _: key in uow.forum_state.matters and uow.write(MatterSettled(key)))


def settle_all(game: Game, prefix: str, but: Collection[str]) -> None:
    for key in [key for key in game.read().forum_state.matters if key.startswith(prefix) and key not in but]:
        settle(game, key)


def alert_by_pm(uow: UnitOfWork) -> None:
    if uow.state.settings.gms and (news := not_yet_told(uow, "pm")[:_MOST_IN_ONE_ALERT]):
        seen = uow.view(GM)
        uow.write(GmNotified("pm", tuple(item.entry for item in news)))
        body = uow.page(seen, excerpt=log_text.excerpts(uow)).render(
            "alert", matters=news, for_a_phone=partial(_for_a_phone, uow)
        )
        queue(uow, GM, uow.page(seen, "plain").line("subjects.alert"), body, occasion=f"alert/{news[0].entry}")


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
