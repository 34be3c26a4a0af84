"""The act that a GM's command stands for. One that cannot be done is an error that says why."""

import re
from collections.abc import Iterator
from datetime import datetime

from referee.app import log_text, published
from referee.app.read_model import ReadModel
from referee.errors import RefereeError
from referee.game import acts
from referee.game.outcomes import ClockStarted
from referee.game.schedule import Length
from referee.reading.gm_commands import GmCommand
from referee.reading.times import read_time

_EXTENSION = re.compile(r"(?:(?:the )?(?:deadline|day|night) )?(?:(?P<until>to|until|till) |by )?(?P<words>.+)", re.I)
_DATE = re.compile(r"\d[-/.]\d+[-/.]\d|\b\d{4}\b")
_BETWEEN = ("with", "by", "->", "→")


def act_for(model: ReadModel, command: GmCommand) -> acts.GmAct | None:
    """`model.now` is when it was written. A count is no act."""
    if not command.verb:
        raise refusal(model, "unknown")
    if model.state.ending or not model.state.seats:
        raise refusal(model, "over" if model.state.ending else "not-started")
    if command.verb == "replace":
        return _replacement(model, command.words)
    if published.untold(model):
        raise refusal(model, "report-waiting")
    if model.now < _known_since(model):
        raise refusal(model, "earlier-phase")
    if command.verb == "extend":
        return acts.GmMovedDeadline(model.state.phase.number, _deadline(model, command.words))
    return {"pause": acts.GmPausedClock(), "resume": acts.GmResumedClock()}.get(command.verb)


def refusal(model: ReadModel, reason: str) -> RefereeError:
    return RefereeError(log_text.gm_page(model).line(f"gm-commands.{reason}"))


def _known_since(model: ReadModel) -> datetime:
    """When the open phase was announced. A command from before that was meant for the one before."""
    history = model.history
    starts = (each for each in history.every(ClockStarted, after=history.phase_began) if history.stands(each.position))
    return next((each.event.since for each in starts), model.state.phase.opened)


def _deadline(model: ReadModel, words: str) -> datetime:
    phase, zone = model.state.phase, model.state.settings.zone
    if phase.kind not in model.state.settings.phases:
        raise refusal(model, "untimed")
    if not (said := _EXTENSION.fullmatch(words)):
        raise refusal(model, "how-to-extend")
    if _DATE.search(said["words"]):
        return read_time(said["words"], zone)
    try:
        length = Length.parse(f"until {said['words']}" if said["until"] else said["words"])
    except RefereeError as error:
        raise refusal(model, "how-to-extend") from error
    if phase.deadline is None:
        raise refusal(model, "no-deadline")
    return length.added_to(phase.deadline, model.now, zone)


def _replacement(model: ReadModel, words: str) -> acts.GmReplacedPlayer:
    """Names may have spaces, so without "with" it is done only if the words can be parted in just one way."""
    ways, roster = list(_partings(words.split())), model.state.roster
    if len(ways) > 1:
        ways = [way for way in ways if roster.exact(way[0]) is not None]
    if len(ways) != 1:
        raise refusal(model, "how-to-replace")
    [(leaver, newcomer)] = ways
    return acts.GmReplacedPlayer(model.seat(leaver), newcomer)


def _partings(words: list[str]) -> Iterator[tuple[str, str]]:
    joined = [(at, at + 1) for at in range(1, len(words) - 1) if words[at].lower() in _BETWEEN]
    for end, start in joined or [(at, at) for at in range(1, len(words))]:
        leaver, newcomer = (" ".join(each).removeprefix("@") for each in (words[:end], words[start:]))
        if newcomer.lower() not in _BETWEEN:
            yield leaver, newcomer
