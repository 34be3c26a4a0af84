"""Acts that the rules allow, and that a GM is unlikely to mean.

The console and the command line ask about these before the act is logged. The rules know nothing of them, so a stored
act is decided as it always was, and a program that calls `Game.act` is never stopped.
"""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from referee.app import log_text
from referee.app.read_model import ReadModel
from referee.game import acts, waiting_lists
from referee.game import outcomes as o
from referee.game.settle import present, trial
from referee.reading.names import Roster

FAR_OFF = timedelta(days=14)  # beyond the present deadline


class Slip(NamedTuple):
    text: str
    is_wrong: bool  # and not merely unusual, so that even a script must say that it means it


def in_act(model: ReadModel, act: acts.GmAct) -> list[Slip]:
    outcomes = trial(model.history, act, present(model.history, model.now))
    if any(isinstance(event, o.ActLapsed) for event in outcomes):
        return []  # the rules will refuse it, and say why
    found = list(_in_fields(model, act))
    if not isinstance(act, acts.GmDeclaredEnding | acts.GmWords) and any(map(_decides_the_game, outcomes)):
        found.append(_slip(model, "decides-the-game"))
    return found


def in_deadline(model: ReadModel, deadline: datetime) -> list[Slip]:
    """A game whose phases last for weeks is not asked about each of them."""
    phase = model.state.phase
    usual = model.state.settings.deadline(phase.kind, phase.count, model.now)
    if deadline <= model.now:
        return [_slip(model, "deadline-passed", is_wrong=True, deadline=deadline)]
    if deadline > max(max(model.now, phase.deadline or model.now) + FAR_OFF, usual or model.now):
        return [_slip(model, "deadline-far-off", deadline=deadline, days=(deadline - model.now).days)]
    return []


def _in_fields(model: ReadModel, act: acts.GmAct) -> Iterator[Slip]:
    match act:
        case acts.GmMovedDeadline(_, deadline):
            yield from in_deadline(model, deadline)
        case acts.GmNotedAbsence(_, until) if until and until <= model.now:
            yield _slip(model, "absence-over", until=until)
        case acts.GmReplacedPlayer(seat) | acts.GmSoughtReplacement(seat, True) if model.kit.is_out(model, seat):
            yield _slip(model, "already-out", is_wrong=True, seat=seat)
        case acts.GmReplacedPlayer(seat, name) | acts.GmRenamedPlayer(seat, name):
            if (other := model.state.roster.spelt(name)) not in (None, seat):
                yield _slip(model, "like-a-player", newcomer=name, seat=other)
            elif isinstance(act, acts.GmReplacedPlayer) and (listed := _waiting_under_a_like_name(model, name)):
                yield _slip(model, "like-one-waiting", newcomer=name, listed=listed)


def _waiting_under_a_like_name(model: ReadModel, name: str) -> str | None:
    """A role card that goes to a misspelt name may reach a stranger."""
    state = model.state
    if waiting_lists.listed_as(state, name):
        return None
    waiting = [*(each.name for each in state.replacements), *state.spectators]
    place = Roster([[each] for each in waiting]).find(name)
    return None if place is None else waiting[place]


def _decides_the_game(event: o.Outcome) -> bool:
    return isinstance(event, o.GameEnded) or (isinstance(event, o.GmAlerted) and event.matter == "game-decided")


def _slip(model: ReadModel, key: str, *, is_wrong: bool = False, **values: Any) -> Slip:
    return Slip(log_text.gm_page(model).line(f"slips.{key}", **values), is_wrong)
