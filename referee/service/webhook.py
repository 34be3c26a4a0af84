"""Tells a chat channel that a game needs its GM."""

import logging

import httpx

from referee.app import Game
from referee.app.unattended import alerts
from referee.forums import Secret

log = logging.getLogger("referee.service")


def alert_by_webhook(game: Game, webhook: Secret) -> None:
    if (news := alerts.not_yet_told(game.read(), "webhook")) and call_webhook(webhook, game.name):
        alerts.mark_told(game, "webhook", news)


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
