"""The games that cannot be loaded or run. One holds up no other, and each fault is told of once."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from referee.errors import RefereeError
from referee.forums import Secret
from referee.service.webhook import call_webhook

log = logging.getLogger("referee.service")


class BrokenGames:
    def __init__(self, webhook: Secret | None) -> None:
        self.faults: dict[str, str] = {}  # by game
        self._webhook = webhook
        self._told: dict[str, str] = {}

    @contextmanager
    def guarding(self, game: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if self.faults.get(game) != repr(error):
                log.error("%s: %s", game, error, exc_info=not isinstance(error, RefereeError))
            self.faults[game] = repr(error)
        else:
            self.forget(game)

    def alert(self, game: str) -> None:
        """Every service meets the fault, but only the one that runs the game calls this."""
        if self._webhook and (fault := self.faults.get(game)) and self._told.get(game) != fault:
            self._told[game] = fault
            call_webhook(self._webhook, game)

    def forget(self, game: str) -> None:
        self.faults.pop(game, None)
        self._told.pop(game, None)
