"""A bundled 13-player game, played from its posts and PMs through a real database."""

from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, NamedTuple

from msgspec.structs import replace

from referee.app.game import Game
from referee.app.referee import Referee, read_game_file
from referee.game.outbox import OPENING, PUBLIC
from referee.game.state import SIGNUPS
from referee.reading.files import Defaults, read_messages
from referee.reading.message import THREAD

_HERE = Path(__file__).parent
_OPENED = datetime(2026, 3, 1, 18, tzinfo=UTC)
_SECRET = "the demo's secret, fixed so that its script fits the deal"


class Sent(NamedTuple):
    to: str
    public: bool
    subject: str
    text: str


def play(
    markup: Literal["bbcode", "markdown"] = "bbcode",
    templates: Path | None = None,
    keep: Callable[[Game], object] | None = None,
) -> Iterator[Sent]:
    """Each letter as it goes out. Of the opening post, only the first version with the roles dealt.

    `keep` is given the finished game, before its database is thrown away.
    """
    with TemporaryDirectory() as folder, Referee(Path(folder, "demo.db"), templates=templates) as referee:
        settings = replace(read_game_file(_HERE / "game.toml"), markup=markup)
        game = referee.open(settings, at=_OPENED, secret=_SECRET)
        yield from play_in(game)
        if keep:
            keep(game)


def play_in(game: Game) -> Iterator[Sent]:
    for script in sorted(_HERE.glob("*.txt")):
        history = game.desk().history
        settings, labels = history.state.settings, history.rules.labels(history.state)
        messages = read_messages(
            script.read_text("utf-8"), script.name, Defaults(THREAD, zone=settings.zone, labels=labels)
        )
        last = max(message.time for message in messages if message.time)
        game.at(last).feed(messages)
        phase = game.view().phase
        gm = game.at(phase.deadline or last)
        if phase.kind == SIGNUPS:
            gm.start()
        else:
            gm.close()
        yield from _send(gm, with_opening=phase.kind == SIGNUPS)


def _send(game: Game, *, with_opening: bool) -> Iterator[Sent]:
    while letters := game.outbox():
        desk = game.desk()
        for letter in letters:
            if with_opening or letter.to != OPENING:
                yield Sent(desk.address(letter.to), letter.to in PUBLIC, letter.subject, letter.text)
        game.mark_sent(*(letter.reference for letter in letters))
        with_opening = False
