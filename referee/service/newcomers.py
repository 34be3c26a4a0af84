"""Looks a replacement's account up on the forum, however the GM gave the name."""

from referee.app import Game
from referee.app.unattended import operations, replacements
from referee.forums import Forum, LoginRefused, Refused


class Newcomers:
    """What it has found is kept in memory only. After a restart it looks again."""

    def __init__(self, game: Game, forum: Forum) -> None:
        self._game = game
        self._forum = forum
        self._found: set[int] = set()

    def unchecked(self) -> dict[int, str]:
        waiting = replacements.unannounced(self._game.read())
        return {entry: name for entry, name in waiting.items() if entry not in self._found}

    def check(self) -> None:
        for entry, name in self.unchecked().items():
            try:
                self._look_up(name)
            except LoginRefused:
                raise  # it says nothing about the name
            except Refused as error:
                replacements.take_back(self._game, entry, str(error))
            else:
                self._found.add(entry)

    def _look_up(self, name: str) -> None:
        found = self._forum.account(name)
        if found.id == self._forum.me().id:
            raise Refused("That is the referee's own account.")
        operations.note_accounts(self._game, [found])
