"""Raises and settles what the service cannot deal with itself, and alerts the GM to the inbox."""

import logging
from collections.abc import Collection

import httpx

from referee.app import Game, inbox, telling
from referee.app.desk import Desk
from referee.app.posting import queue
from referee.forums import Secret
from referee.game.dealings import GmNotified, MatterRaised, MatterSettled
from referee.game.outbox import Address
from referee.log.record import GM, Event

log = logging.getLogger("referee.service")
LETTERS = "letters/"
_MOST_IN_ONE_ALERT = 20


def of_letters(to: Address) -> str:
    """The key of any trouble with the letters to one reader."""
    return f"{LETTERS}{to}"


def note(game: Game, event: Event) -> None:
    game.commit(lambda desk, _: desk.write(event))


def report(game: Game, key: str, kind: str, detail: str = "", *, lasting: bool = True) -> None:
    """Put a matter in the GM's inbox, unless it is there already."""

    def work(desk: Desk, _: object) -> None:
        if key not in desk.dealings.matters:
            log.warning("%s: needs the GM (%s)", game.name, kind)
            desk.write(MatterRaised(key, kind, detail, lasting))

    game.commit(work)


def settle(game: Game, key: str) -> None:
    game.commit(lambda desk, _: key in desk.dealings.matters and desk.write(MatterSettled(key)))


def settle_all(game: Game, prefix: str, but: Collection[str]) -> None:
    for key in [key for key in game.desk().dealings.matters if key.startswith(prefix) and key not in but]:
        settle(game, key)


def alert_by_pm(desk: Desk) -> None:
    if desk.state.settings.gms and (news := _news(desk, "pm")[:_MOST_IN_ONE_ALERT]):
        seen = desk.view(GM)
        desk.write(GmNotified("pm", tuple(matter.entry for matter in news)))
        body = desk.page(seen, excerpt=telling.excerpt).render("alert", matters=news)
        queue(desk, GM, desk.page(seen, "plain").line("subjects.alert"), body, occasion=f"alert/{news[0].entry}")


def alert_by_webhook(game: Game, webhook: Secret) -> None:
    if (news := _news(game.desk(), "webhook")) and call_webhook(webhook, game.name):
        note(game, GmNotified("webhook", tuple(matter.entry for matter in news)))


def call_webhook(webhook: Secret, game: str) -> bool:
    """Others may read the channel behind it, so it says only that the GM is needed. A broken game has no templates."""
    text = f'The game "{game}" needs its GM. See `referee inbox`.'
    try:
        # Slack and its like read "text", and Discord reads "content".
        httpx.post(webhook.reveal(), json={"text": text, "content": text}, timeout=10).raise_for_status()
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        log.warning("%s: the webhook failed (%s)", game, type(error).__name__)  # its message has the address
        return False
    return True


def _news(desk: Desk, via: str) -> list[inbox.Matter]:
    return [matter for matter in inbox.matters(desk) if (via, matter.entry) not in desk.dealings.notified]
