"""Which of a game's threads a post is in, and which a public letter belongs in. The rules need not know."""

from collections.abc import Iterable, Iterator

from referee.app.read_model import ReadModel
from referee.game.history import History, Step
from referee.game.inputs import MessageReceived
from referee.game.outcomes import PhaseOpened
from referee.game.state import CONFIRMATION
from referee.reading.message import MAIN, THREAD
from referee.reading.names import account, valid_name


def named(model: ReadModel, name: str) -> str:
    """The thread that a GM means, spelt as it was at first. The main one has no name."""
    if not name or account(name) in (MAIN, model.service.thread):
        return ""
    return model.keys.threads.get(account(name)) or valid_name(name)


def of_step(history: History, position: int | None) -> str:
    """Where to tell of the step at this position, or with none, of the open phase."""
    first = next(_of_play(history, history.openers), None)
    if first and first.position == position:
        return ""  # the last player to confirm does not choose where the game is played
    if position and (thread := _of_post(history, getattr(history[position].event, "input", None))) is not None:
        return thread
    earlier = (step for step in reversed(history.openers) if position is None or step.position < position)
    return _of_run(history, _of_play(history, earlier), first) if first else ""


def _of_play(history: History, openers: Iterable[Step]) -> Iterator[Step]:
    return (step for step in openers if _opened(history, step) not in (None, CONFIRMATION))


def _of_run(history: History, latest_first: Iterable[Step], first: Step) -> str:
    """A phase that no post began goes on from the one before it, unless the game is back in its free play."""
    for step in latest_first:
        if step == first:
            break
        if (thread := _of_post(history, step.input)) is not None:
            return thread
        kind = _opened(history, step)
        if kind == _opened(history, first) and kind not in history.state.settings.phases:
            break
    return ""


def _of_post(history: History, position: int | None) -> str | None:
    """None if this input is no post."""
    event = history[position].event if position else None
    return event.message.thread if isinstance(event, MessageReceived) and event.message.channel == THREAD else None


def _opened(history: History, step: Step) -> str | None:
    """The kind of phase that a step left open."""
    events = (record.event for record in reversed(history.outcomes_of(step)))
    return next((event.kind for event in events if isinstance(event, PhaseOpened)), None)
