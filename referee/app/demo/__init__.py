"""Bundled games, played from their posts and PMs through a real database. Each has a folder, named for its ruleset."""

from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, NamedTuple

from msgspec.structs import replace

from referee.app.game import Game
from referee.app.referee import Referee, read_game_file
from referee.errors import RefereeError, nearest
from referee.game.outbox import OPENING, PUBLIC
from referee.game.state import SIGNUPS
from referee.reading.files import Defaults, read_messages
from referee.reading.message import THREAD, Message

_HERE = Path(__file__).parent
_OPENED = datetime(2026, 3, 1, 18, tzinfo=UTC)
_SECRET = "the demo's secret, fixed so that its script fits the deal"


class Sent(NamedTuple):
    to: str
    public: bool
    subject: str
    text: str
    author: str = ""  # empty for the referee's own


def play(
    markup: Literal["bbcode", "markdown"] = "bbcode",
    templates: Path | None = None,
    keep: Callable[[Game], object] | None = None,
    ruleset: str = "changeling-mafia",
) -> Iterator[Sent]:
    """Each letter as it goes out, and in a campaign what it answers. Of the opening post, only one version.

    `keep` is given the finished game, before its database is thrown away.
    """
    there = sorted(file.parent.name for file in _HERE.glob("*/game.toml"))
    if ruleset not in there:
        raise RefereeError(f'There is no demo of "{ruleset}". {nearest(ruleset, there)}')
    with TemporaryDirectory() as folder, Referee(Path(folder, "demo.db"), templates=templates) as referee:
        settings = replace(read_game_file(_HERE / ruleset / "game.toml"), markup=markup)
        game = referee.open(settings, at=_OPENED, secret=_SECRET)
        yield from play_in(game)
        if keep:
            keep(game)


def play_in(game: Game) -> Iterator[Sent]:
    scripts = sorted((_HERE / game.view().ruleset).glob("*.txt"))
    return (_post_by_post if game.read().kit.is_open_ended else _phase_by_phase)(game, scripts)


def _phase_by_phase(game: Game, scripts: list[Path]) -> Iterator[Sent]:
    for script in scripts:
        messages = _messages(game, script)
        last = max(message.time for message in messages if message.time)
        game.at(last).feed(messages)
        phase = game.view().phase
        gm = game.at(phase.deadline or last)
        if phase.kind == SIGNUPS:
            gm.start()
        else:
            gm.close()
        yield from _send(gm, with_opening=phase.kind == SIGNUPS)


def _post_by_post(game: Game, scripts: list[Path]) -> Iterator[Sent]:
    game.at(_OPENED).start()
    yield from _send(game.at(_OPENED), with_opening=True)
    for message in (each for script in scripts for each in _messages(game, script)):
        while (deadline := game.view().phase.deadline) and message.time and deadline < message.time:
            game.at(deadline).close()
            yield from _send(game.at(deadline))
        yield Sent(message.channel, message.channel == THREAD, "", message.text, message.author)
        game.at(message.time).feed([message])
        yield from _send(game.at(message.time))


def _messages(game: Game, script: Path) -> list[Message]:
    history = game.read().history
    defaults = Defaults(THREAD, zone=history.state.settings.zone, labels=history.rules.labels(history.state))
    return list(read_messages(script.read_text("utf-8"), script.name, defaults))


def _send(game: Game, *, with_opening: bool = False) -> Iterator[Sent]:
    while letters := game.outbox():
        model = game.read()
        for letter in letters:
            if with_opening or letter.to != OPENING:
                yield Sent(model.address(letter.to), letter.to in PUBLIC, letter.subject, letter.text)
        game.mark_sent(*(letter.reference for letter in letters))
        with_opening = False
