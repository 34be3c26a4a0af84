"""Plays batches of games on one kind of database, until the kills are used up."""

from collections import Counter
from contextlib import nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click

from benchmarks.soak import checks
from benchmarks.soak.forum import Forum
from benchmarks.soak.killing import KilledService
from benchmarks.soak.players import RULESETS, Players, players_of
from referee.app import Game, Referee
from referee.game.outbox import LetterReleased
from tests.postgres import scratch_database

_MOST_KILLS = 250  # in one batch, so that games which have stuck are found out
_TO_FINISH = 180  # seconds for the games to end once the service is left alive


@dataclass
class Result:
    kills: int = 0
    cut_short: Counter[str] = field(default_factory=Counter)
    totals: Counter[str] = field(default_factory=Counter)
    faults: list[tuple[str, str]] = field(default_factory=list)


def soak(name: str, server: str | None, kills: int, seed: int) -> Result:
    """On a PostgreSQL server, or with none on SQLite. Each batch has a new forum and a new database."""
    result, chance = Result(), Random(f"{name} {seed}")
    while (left := kills - result.kills) > 0:
        with (
            TemporaryDirectory() as folder,
            scratch_database(server) if server else nullcontext() as database,
            Forum() as forum,
        ):
            service = KilledService(Path(folder), forum, database)
            tables = [
                players_of(forum, each, tag, str(chance.random())) for each, tag in zip(RULESETS, "1234", strict=True)
            ]
            with Referee(service.database) as referee:  # closed again, so that each service meets what the last left
                for players in tables:
                    players.open_in(referee)
            for _ in range(min(left, _MOST_KILLS)):
                result.cut_short.update(service.live_and_die(chance))
                result.kills += 1
                if all(players.has_ended for players in tables):
                    break
            _finish_and_check(service, tables, result)
        click.echo(f"{name}: {result.kills} kills so far, and {len(result.faults)} faults.", err=True)
    return result


def _finish_and_check(service: KilledService, tables: list[Players], result: Result) -> None:
    with service, Referee(service.database) as referee:
        games = {players: referee.game(players.name) for players in tables}
        service.run_until(lambda: all(players.has_ended for players in tables), _TO_FINISH)
        for players, game in games.items():
            players.end(game)
        if not service.run_until(lambda: all(_is_done(*each) for each in games.items()), _TO_FINISH / 3):
            result.faults.append(
                ("unsound", f"A game has stuck. The service said: {service.output.read_text()[-2000:]}")
            )
        for players, game in games.items():
            result.faults += checks.faults(players, game)
            result.totals += _totals(players, game)
    result.totals["letters in doubt that had arrived"] += service.found
    result.faults += [("unsound", line) for line in service.output.read_text().splitlines() if " ERROR " in line]


def _is_done(players: Players, game: Game) -> bool:
    return bool(game.view().ending) and not (game.outbox() or players.forum.is_locked(players.thread))


def _totals(players: Players, game: Game) -> Counter[str]:
    model = game.read()
    return Counter(
        {
            "whole games": 1,
            "posts and PMs by players": len(players.written),
            "letters": sum(bool(letter.sent) for letter in model.outbox.letters.values()),
            "letters in doubt that had not arrived": len(list(model.history.every(LetterReleased))),
        }
    )
