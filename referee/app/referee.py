"""The games in one database."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING, Self

from referee.app import gm_acts
from referee.app.access.grants import Access
from referee.app.game import Game
from referee.app.outbox.dispatch import dispatch
from referee.app.projections import Projections
from referee.app.receipt import Receipt
from referee.app.rulesets import load, ruleset, settings_from
from referee.app.unit_of_work import UnitOfWork
from referee.dice.draws import commitment
from referee.errors import RefereeError, nearest
from referee.game import inputs
from referee.game.acts import GmStartedGame
from referee.game.edition import EDITION
from referee.game.history import History
from referee.game.outcomes import GameEnded
from referee.game.put_away import GamePutAway
from referee.game.settings import Settings
from referee.log.record import EVERYONE, Overtaken, StoredRecord
from referee.log.tokens import Tokens
from referee.reading.tables import Table

if TYPE_CHECKING:
    from referee.app.connecting.forum_list import ForumConfig, ForumList
    from referee.app.summaries import Summaries
    from referee.log.services import ServiceTable

TEMPLATES = "referee-templates"
_MOST_NAMED = 30  # games, in an error


def read_game_file(path: Path) -> Settings:
    return settings_from(Table.read(path), path.stem)


def database_at(text: str) -> Path | str:
    return text if "://" in text else Path(text)


def templates_for(database: Path | str) -> Path:
    return database.with_name(TEMPLATES) if isinstance(database, Path) else Path(TEMPLATES)


class Referee:
    """`database` is the path of an SQLite file, a `postgresql://` URL, or None to keep games in memory only.

    `templates` is the GM's folder of overrides. By default it is `referee-templates` beside the database, or in the
    working folder for PostgreSQL.
    """

    def __init__(
        self,
        database: Path | str | None,
        *,
        templates: Path | None = None,
        clock: Callable[[], datetime] = lambda: datetime.now(UTC),
    ) -> None:
        from referee.log.store import Store  # slow to import, and not every command needs a database

        if templates and not templates.is_dir():
            raise RefereeError(f"There is no folder of templates at {templates}.")
        database = database_at(database) if isinstance(database, str) else database
        self.templates = templates or (templates_for(database) if database else None)
        self._store = Store(database)
        self._clock = clock
        self.access = Access(Tokens(self._store), clock)

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self._store.close()

    def now(self) -> datetime:
        return self._clock().astimezone(UTC)

    def forums(self, from_file: "Mapping[str, ForumConfig] | None" = None) -> "ForumList":
        """Those that organisers have added, and these."""
        from referee.app.connecting.forum_list import ForumList  # slow to import, and few commands need a forum

        return ForumList(self._store, from_file or {})

    def services(self) -> "ServiceTable":
        """Where the services on this database find one another."""
        from referee.log.services import ServiceTable  # only the service has a use for it

        return ServiceTable(self._store)

    @cached_property
    def summaries(self) -> "Summaries":
        from referee.app.summaries import Summaries  # a command about one game has no use for them

        catalogue = self._store.catalogue({GameEnded.topic, GamePutAway.topic})
        return Summaries(catalogue, lambda name: self._handle(name).read(), self.templates)

    def games(self) -> list[str]:
        """Oldest first."""
        return self.summaries.names()

    def has_game(self, name: str) -> bool:
        return self._store.has(name)

    def game(self, name: str | None = None) -> Game:
        """With no name, the only game there is."""
        found = self._store.only_game() if name is None else name
        if found and self.has_game(found):
            return self._handle(found)
        names = self.games()
        if not names:
            raise RefereeError(
                f"{self._store.why_empty()} "
                "For a first game, write its file with `referee new`, then `referee open` it."
            )
        if name is None and len(names) > _MOST_NAMED:
            raise RefereeError(f"There are {len(names):,} games. Name one with --game. `referee games` lists them.")
        if name is None and len(names) > 1:
            raise RefereeError(f"There are several games. Name one with --game: {', '.join(names)}.")
        if name is not None and name not in names:
            raise RefereeError(f'There is no game "{name}". {nearest(name, names)}')
        return self._handle(name or names[0])

    def open(self, settings: Settings, *, start: bool = False, at: datetime | None = None, secret: str = "") -> Game:
        """Create a game and open its sign-ups; with `start`, deal the roles too. `secret` is for repeatable runs."""
        rules, secret = ruleset(settings.ruleset), secret or secrets.token_hex(32)
        recorded = self._clock().astimezone(UTC).replace(microsecond=0)
        uow = UnitOfWork(
            Projections(History(rules)), self._overrides(settings.name), recorded, at and at.astimezone(UTC)
        )
        uow.write(inputs.GameCreated(settings, rules.version, EDITION))
        uow.write(inputs.SecretDrawn(secret))
        uow.write(inputs.SecretCommitted(commitment(secret)), to=EVERYONE)
        dispatch(uow, Receipt())
        if start:
            gm_acts.act(uow, Receipt(), GmStartedGame())
        advice = "To begin it, run `referee start` with no file. For a new game, use another --db or another `name`."
        return self._create(settings.name, uow.history.unsaved, advice)

    def restore(self, entries: Sequence[StoredRecord]) -> Game:
        """Store a whole log that was exported elsewhere, under the game's own name."""
        advice = "An import never replaces a game, so give it another --db."
        return self._create(load(entries).state.settings.name, entries, advice)

    def _create(self, name: str, entries: Sequence[StoredRecord], if_taken: str) -> Game:
        try:
            self._store.append(name, entries)
        except Overtaken:
            raise RefereeError(f'There is already a game "{name}". {if_taken}') from None
        return self._handle(name)

    def _handle(self, name: str) -> Game:
        return Game(name, self._store, self._clock, self._overrides(name), self.access)

    def _overrides(self, name: str) -> list[Path]:
        return [self.templates / name, self.templates] if self.templates else []
